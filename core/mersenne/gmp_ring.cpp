#include "core/mersenne/gmp_ring.hpp"

#include "core/mersenne/residue.hpp"

namespace residuum::mersenne {

void GmpRing::load(Register target, const mpz_class& value) {
  store(target, value);
}

void GmpRing::copy(Register target, Register source) {
  store(target, registers_.at(source));
}

void GmpRing::subtract(Register target, Register from, Register term) {
  store(target, registers_.at(from) - registers_.at(term));
}

void GmpRing::square(Register target, std::uint64_t times, Affine then) {
  const mpz_class& x = registers_.at(target);
  for (; times > 0; --times, then = then.after(1))
    store(target, x * x * then.multiplier + (mpz_class(then.addend) << then.addend_bit()));
}

void GmpRing::prepare(Multiplicand target, Register source) {
  multiplicands_[target] = registers_.at(source);
}

void GmpRing::multiply_prepared(Register target, Multiplicand factor) {
  store(target, registers_.at(target) * multiplicands_.at(factor));
}

void GmpRing::multiply(Register target, Register factor) {
  store(target, registers_.at(target) * registers_.at(factor));
}

void GmpRing::store(Register target, mpz_class value) {
  // A copy, since the value may still hold the room of a product.
  const mpz_class reduced = reduce(std::move(value), exponent_);
  registers_[target] = reduced;
}

}  // namespace residuum::mersenne
