#include "core/mersenne/axis.hpp"

#include <fmt/format.h>

#include "core/errors.hpp"
#include "core/factoring/work.hpp"
#include "core/work_unit.hpp"

namespace residuum::mersenne {
namespace {

class ExponentAxis final : public Axis {
 public:
  explicit ExponentAxis(Json fields) : fields_(std::move(fields)) {
    if (fields_.contains("known_factors"))
      refuse_field("known_factors", "has no place in a campaign");
    if (fields_.erase("factor_first") == 0) return;
    if (fields_.at("kind") != "prp" && fields_.at("kind") != "ll") {
      throw InputError("--factor-first is for prp and ll campaigns");
    }
    factoring_ = {{"kind", "pm1"}};
    for (const char* bound : {"b1", "b2"}) {
      factoring_[bound] = fields_.value(bound, Json());
      fields_.erase(bound);
    }
    // The test comes much later, so its fields are tried now.
    Json test = fields_;
    test["exponent"] = 3;
    is_proved_ = WorkUnit(test).work().most_proof_bytes() > 0;
  }

  Bounds bounds() const override { return {3, kMaxExponent}; }

  std::optional<Piece> first_piece(Bounds rest, double /*gpu_seconds*/) const override {
    mpz_class prime = to_mpz(rest.least - 1);
    mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
    if (prime > rest.most) return std::nullopt;
    Piece piece{factoring_.is_null() ? fields_ : factoring_, low_64_bits(prime)};
    piece.fields["exponent"] = piece.last;
    if (!factoring_.is_null() && factoring_.at("b1").is_null() && factoring_.at("b2").is_null()) {
      // Factoring is done twice over, and a test with a proof only once.
      const StageBounds best =
          best_bounds(Method::kPm1, {.exponent = static_cast<std::uint32_t>(piece.last),
                                     .tests_saved = is_proved_ ? 0.5 : 1});
      piece.fields.update({{"b1", best.b1}, {"b2", best.b2}});
    }
    return piece;
  }

  std::optional<Json> sequel(const Work& done, const Json& outcome) const override {
    // A `prp1` that finds all of the number at once ends with no verdict.
    const bool lacks_verdict = fields_.at("kind") == "prp1" && outcome.value("gcd_is_n", false);
    const bool has_survived =
        !factoring_.is_null() && outcome.value("factors", Json()) == Json::array();
    if (!lacks_verdict && !has_survived) return std::nullopt;
    std::optional<Json> test(std::in_place, lacks_verdict ? Json{{"kind", "prp"}} : fields_);
    (*test)["exponent"] = dynamic_cast<const MersenneWork&>(done).exponent();
    return test;
  }

  bool allows_exclusions() const override { return true; }

  std::string describe(Bounds positions) const override {
    return fmt::format("exponents {} to {}{}", with_commas(positions.least),
                       with_commas(positions.most), gives_verdicts() ? "" : ", without verdicts");
  }

 private:
  bool gives_verdicts() const {
    return fields_.at("kind") != "pm1" && fields_.value("iterations", Json()).is_null();
  }

  Json fields_;
  Json factoring_;  // The fields of what comes first, if anything does.
  bool is_proved_ = false;
};

}  // namespace

std::unique_ptr<Axis> exponent_axis(const Json& fields) {
  return std::make_unique<ExponentAxis>(fields);
}

}  // namespace residuum::mersenne
