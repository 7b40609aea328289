// The Ring seam: a register machine for arithmetic modulo 2^p - 1. Tests are short texts over it
// and know nothing of transforms.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "core/mersenne/shift.hpp"

namespace residuum::mersenne {

// Each comes into being when it is first written. Number them from 0 up.
enum class Register : std::uint32_t {};
enum class Multiplicand : std::uint32_t {};

// Applied after each squaring at no cost: x^2 * multiplier + addend.
struct Affine {
  std::int32_t multiplier = 1;
  std::int32_t addend = 0;
  Shift shift = {};  // That of x. The addend takes that of its square.

  Affine after(std::uint64_t squarings) const {
    return {multiplier, addend, shift.after(squarings)};
  }
  std::uint32_t addend_bit() const { return shift.after(1).bits; }

  void require_small_terms() const {
    if (std::abs(multiplier) > 3 || (shift.bits != 0 && std::abs(addend) > 3))
      throw std::invalid_argument("a term is too large to fold into the carry");
  }
};

struct RingInfo {
  std::string transform;
  std::size_t length = 0;  // In words; 0 where there is no such thing.
  bool overfull = false;   // The words hold more bits than is known to be safe.
  double roundoff_limit = 0;
  std::size_t register_bytes = 0;
  std::size_t other_bytes = 0;  // With two multiplicands.
  std::uint64_t device_bytes = UINT64_MAX;
};

// Two copies between CPU and device disagreed, so the registers are not to be trusted.
class TransferFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Operations may be queued. Those that return a value wait for all before them.
class Ring {
 public:
  virtual ~Ring() = default;

  virtual RingInfo info() const = 0;

  virtual void load(Register target, const mpz_class& value) = 0;
  // In [0, 2^p - 1).
  virtual mpz_class read(Register source) = 0;
  virtual bool equal(Register a, Register b) = 0;

  virtual void copy(Register target, Register source) = 0;
  // Cheapest if the target is neither of the others.
  virtual void subtract(Register target, Register from, Register term) = 0;
  virtual void square(Register target, std::uint64_t times, Affine then) = 0;
  // Up to 64 squarings. Each is followed by a tripling if its bit is set; the last has bit 0.
  virtual void square_and_triple(Register target, unsigned times, std::uint64_t triplings) {
    while (times > 0) square(target, 1, {.multiplier = (triplings >> --times) % 2 == 1 ? 3 : 1});
  }

  // Does once the part of a multiplication that depends on one factor alone.
  virtual void prepare(Multiplicand target, Register source) = 0;
  virtual void multiply_prepared(Register target, Multiplicand factor) = 0;
  virtual void multiply(Register target, Register factor) {
    constexpr Multiplicand kOwn{UINT32_MAX};
    prepare(kOwn, factor);
    multiply_prepared(target, kOwn);
  }

  // Whether copies, subtractions and multiplications in a row may share a launch, which spares the
  // CPU. At first they may not.
  virtual void launch_together(bool /*may*/) {}

  // The largest distance from an integer that was rounded away since the last call. At 0.5 the
  // result is surely wrong.
  virtual double take_roundoff() = 0;

  // Waits for what was queued before the previous call, so that the device always has work but
  // never much of it.
  virtual void keep_pace() = 0;
};

}  // namespace residuum::mersenne
