#include "core/mersenne/kinds/search_space.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/base/errors.hpp"
#include "core/base/narrow.hpp"
#include "core/base/primes.hpp"
#include "core/mersenne/factoring/work.hpp"
#include "core/mersenne/primality/work.hpp"
#include "core/mersenne/trial/work.hpp"

namespace residuum::mersenne {
namespace {

// Less Euler's constant. Not every C++ library has std::expint.
double logarithmic_integral(std::uint64_t x) {
  const double log = std::log(static_cast<double>(x));
  double sum = std::log(log);
  double power = 1;
  for (int k = 1; k < 200; ++k) sum += (power *= log / k) / k;
  return sum;
}

constexpr const char* kChoosesProofPower = "chooses_proof_power";
constexpr const char* kTriesFirst = "tries_first";

using trial::TrialWork;

class ExponentSpace final : public SearchSpace {
 public:
  explicit ExponentSpace(const Fields& shared)
      : kind_(shared.peek<std::string>("kind").value()),
        shared_(shared.without(kChoosesProofPower).without(kTriesFirst).without("factor_first")),
        chooses_proof_power_(shared.has(kChoosesProofPower)) {
    for (const char* field : {"known_factors", "slice"}) {
      if (shared.has(field)) refuse_field(field, "has no place in a campaign");
    }
    if (!shared.has("factor_first")) return;
    if (kind_ != PrpWork::kName && kind_ != LlWork::kName)
      throw InputError("--factor-first is for prp and ll campaigns");
    factoring_ = Fields()
                     .with("kind", FactoringWork::kPm1Name)
                     .with("b1", shared.peek<std::string>("b1"))
                     .with("b2", shared.peek<std::string>("b2"));
    shared_ = shared_.without("b1").without("b2");
    if (shared.has(kTriesFirst)) {
      trial_ = Fields()
                   .with("kind", TrialWork::kName)
                   .with("bits_from", shared.peek<std::string>("bits_from"))
                   .with("bits_to", shared.peek<std::string>("bits_to"));
      shared_ = shared_.without("bits_from").without("bits_to");
    }
    // The later stages come much later, so their fields are tried now.
    WorkUnit::parse(factoring_->with("exponent", 3));
    is_proved_ =
        test_of(3).work().max_proof_bytes() > 0 || (chooses_proof_power_ && gives_verdicts());
  }

  std::string_view position_name() const override { return "exponent"; }
  Bounds bounds() const override {
    return {3, kind_ == TrialWork::kName ? UINT32_MAX : kMaxExponent};
  }

  std::optional<Chunk> first_chunk(Bounds rest, double /*gpu_seconds*/) const override {
    mpz_class prime = to_mpz(rest.min - 1);
    mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
    if (prime > to_mpz(rest.max)) return std::nullopt;
    const auto exponent = static_cast<std::uint32_t>(low_64_bits(prime));
    return Chunk{trial_       ? trial_of(exponent)
                 : factoring_ ? factoring_of(exponent)
                              : test_of(exponent),
                 exponent};
  }

  std::optional<WorkUnit> follow_up(std::uint64_t exponent, const WorkUnit& done,
                                    const Outcome& outcome) const override {
    // A `prp1` that finds all of the number at once ends with no verdict.
    if (done.kind_name() == FactoringWork::kPrp1Name && !outcome.is_prime().has_value())
      return WorkUnit::of(PrpWork(Number{static_cast<std::uint32_t>(exponent)}, 0));
    return outcome.factors().empty() ? usual_follow_up(exponent, done) : std::nullopt;
  }

  std::optional<double> job_count(Bounds positions) const override {
    constexpr std::uint64_t kMaxSieved = 1 << 20;
    if (positions.min == positions.max) return is_prime(positions.min) ? 1 : 0;
    double count = 0;
    if (positions.max - positions.min < kMaxSieved) {
      for_each_prime(positions.min, positions.max, [&](std::uint64_t /*prime*/) { ++count; });
      return count;
    }
    return logarithmic_integral(positions.max) - logarithmic_integral(positions.min);
  }

  std::string subject() const override { return gives_verdicts() ? "verdicts" : shared_.line(); }

  std::optional<WorkUnit> usual_follow_up(std::uint64_t exponent,
                                          const WorkUnit& done) const override {
    if (!factoring_) return std::nullopt;
    if (done.kind_name() == TrialWork::kName) return factoring_of(to_uint32(exponent));
    return done.kind_name() == FactoringWork::kPm1Name ? std::optional(test_of(exponent))
                                                       : std::nullopt;
  }

  bool allows_exclusions() const override { return true; }

  std::string describe(Bounds positions) const override {
    return fmt::format("exponents {} to {}{}", with_commas(positions.min),
                       with_commas(positions.max), gives_verdicts() ? "" : ", without verdicts");
  }

  std::string what_is_shown() const override {
    if (kind_ == FactoringWork::kPm1Name) return "P-1 was run for each prime exponent.";
    if (kind_ == TrialWork::kName) return "Trial factoring was run for each prime exponent.";
    if (!gives_verdicts()) return "Each prime exponent has a residue, but no verdict.";
    return fmt::format("For each prime exponent p, 2^p - 1 has {}the verdict of a {} test.",
                       factoring_ || kind_ == FactoringWork::kPrp1Name ? "a factor or " : "",
                       kind_ == LlWork::kName ? "Lucas-Lehmer" : "PRP");
  }

 private:
  WorkUnit test_of(std::uint64_t exponent) const {
    const WorkUnit test = WorkUnit::parse(shared_.with("exponent", exponent));
    const WorkPtr proved = chooses_proof_power_ ? test.work().proving_work() : nullptr;
    return proved ? WorkUnit(proved) : test;
  }

  WorkUnit trial_of(std::uint32_t exponent) const {
    return WorkUnit::parse(trial_->with("exponent", exponent));
  }

  WorkUnit factoring_of(std::uint32_t exponent) const {
    const Fields fields = factoring_->with("exponent", exponent);
    if (fields.has("b1") || fields.has("b2")) return WorkUnit::parse(fields);
    // Factoring is done twice over, and a test with a proof only once.
    Prospect prospect{.exponent = exponent, .tests_saved = is_proved_ ? 0.5 : 1};
    if (trial_) prospect.factored_bits = trial_of(exponent).identity().require<double>("bits_to");
    const StageBounds best = best_bounds(Method::kPm1, prospect);
    return WorkUnit::parse(fields.with("b1", best.b1).with("b2", best.b2));
  }

  bool gives_verdicts() const {
    return kind_ != FactoringWork::kPm1Name && kind_ != TrialWork::kName &&
           !shared_.has("iterations");
  }

  std::string kind_;
  Fields shared_;
  // What comes before each test, if anything does.
  std::optional<Fields> trial_;
  std::optional<Fields> factoring_;
  bool chooses_proof_power_ = false;
  bool is_proved_ = false;
};

}  // namespace

std::unique_ptr<SearchSpace> exponent_space(const Fields& shared) {
  return std::make_unique<ExponentSpace>(shared);
}

Fields with_proofs(const Fields& fields) {
  return fields.has("proof_power") ? fields : fields.with(kChoosesProofPower, true);
}

Fields with_trial_first(const Fields& fields) {
  if (!fields.has("factor_first")) return fields;
  return fields.peek<std::string>("bits_to") == "0" ? fields.without("bits_to")
                                                    : fields.with(kTriesFirst, true);
}

}  // namespace residuum::mersenne
