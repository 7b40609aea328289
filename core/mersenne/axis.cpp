#include "core/mersenne/axis.hpp"

#include <fmt/format.h>

#include "core/mersenne/work.hpp"

namespace residuum::mersenne {
namespace {

class ExponentAxis final : public Axis {
 public:
  explicit ExponentAxis(Json fields) : fields_(std::move(fields)) {}

  Bounds bounds() const override { return {3, kMaxExponent}; }

  std::optional<Piece> first_piece(Bounds rest, double /*gpu_seconds*/) const override {
    mpz_class prime = to_mpz(rest.least - 1);
    mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
    if (prime > rest.most) return std::nullopt;
    Piece piece{fields_, low_64_bits(prime)};
    piece.fields["exponent"] = piece.last;
    return piece;
  }

  std::string describe(Bounds positions) const override {
    return fmt::format("exponents {} to {}", with_commas(positions.least),
                       with_commas(positions.most));
  }

 private:
  Json fields_;
};

}  // namespace

std::unique_ptr<Axis> exponent_axis(const Json& fields) {
  return std::make_unique<ExponentAxis>(fields);
}

}  // namespace residuum::mersenne
