#include "client/jobs/mersenne/factoring/prp1_job.hpp"

#include "core/mersenne/residue.hpp"

namespace residuum::mersenne {
namespace {

constexpr Register kBase{GerbiczChain::kRegisters};
constexpr Register kRunningProduct{GerbiczChain::kRegisters + 1};

auto search_of(const mpz_class& value, std::uint64_t bound, const Number& number) {
  return [value, bound, number] { return findings_in(value, bound, number); };
}

}  // namespace

Prp1Job::Prp1Job(const FactoringWork& work, RingChoices rings, const JobSettings& /*settings*/)
    : RingJob(work, std::move(rings)),
      work_(work),
      stage_one_(*this, work.bounds().b1),
      test_(*this),
      running_product_(*this, kRunningProduct, GerbiczChain::kFreeBetweenChecks) {}

void Prp1Job::describe(FieldWriter& run) const {
  RingJob::describe(run);
  describe_findings(findings_, run);
}

double Prp1Job::fraction_done() const {
  const double rest = number_.exponent + stage_two_cost(Method::kPrp1, work_.bounds());
  return std::min(1.0, (stage_one_.squarings_done() + rest * test_.share_of(number_.exponent)) /
                           work_.extent().amount);
}

Steps Prp1Job::attempt() {
  const auto list = [exponent = number_.exponent, bounds = work_.bounds()] {
    return orders_of_two(exponent, bounds);
  };
  orders_.start(list);
  co_await stage_one_.run();
  const mpz_class& x = stage_one_.x();
  co_await orders_.wait();
  ring_->load(kBase, x);
  running_product_.load(product_);
  const Exponentiation exponentiation{x, number_.exponent};
  const std::function is_pointless = [this] { return has_factor(); };
  co_await unless(is_pointless, test_.run(exponentiation, this));

  has_factor();
  co_await first_gcd_.wait();
  findings_ = *first_gcd_.value();
  if (findings_.gcd > 1) {
    finish(std::make_shared<FactoringOutcome>(work_, x, std::nullopt, findings_.gcd));
    co_return;
  }
  co_await second_gcd_.wait();
  findings_ = *second_gcd_.value();
  const auto outcome = std::make_shared<FactoringOutcome>(work_, x, product_, findings_.gcd);
  if (findings_.gcd == 1)
    outcome->set_verdict(*test_.end() == reduce(x * x, number_.exponent), *test_.end());
  finish(outcome);
}

void Prp1Job::roll_back(Fault /*fault*/) {
  stage_one_.chain().rewind();
  test_.rewind();
}

void Prp1Job::restore_good_state(Fields& state) {
  stage_one_.chain().read(state.require<Fields>("stage_one"));
  if (!state.has("test")) return;
  test_.read(state.require<Fields>("test"));
  product_ = take_residue(state, "product");
}

void Prp1Job::save_good_state(FieldWriter& state) const {
  state.put("stage_one", stage_one_.chain());
  if (!stage_one_.chain().end()) return;
  state.put("test", test_);
  state.put("product", encoded(product_));
}

std::uint64_t Prp1Job::stop_after(std::uint64_t iteration) const {
  const auto next = std::ranges::upper_bound(orders_.get(), iteration);
  return next != orders_.get().end() ? *next : kNever;
}

Steps Prp1Job::visit(std::uint64_t /*iteration*/) {
  ring_->subtract(GerbiczChain::kFreeAtStops, GerbiczChain::kData, kBase);
  co_await running_product_.multiply(GerbiczChain::kFreeAtStops);
}

void Prp1Job::keep() {
  if (stop_after(test_.checked()) == kNever) return;
  if (ring_->read(kBase) != stage_one_.x())
    throw FailedCheck(Fault::kRepeat, "a value that stage 2 keeps had changed");
  product_ = running_product_.read();
}

bool Prp1Job::has_factor() {
  const StageBounds bounds = work_.bounds();
  if (!first_gcd_.is_started()) first_gcd_.start(search_of(stage_one_.x() - 1, bounds.b1, number_));
  if (!second_gcd_.is_started() && stop_after(test_.checked()) == kNever) {
    second_gcd_.start(search_of(product_, bounds.b2, number_));
  }
  const auto has_found = [](const BackgroundGcd<Findings>& gcd) {
    return gcd.value() != nullptr && gcd.value()->gcd > 1;
  };
  return has_found(first_gcd_) || has_found(second_gcd_);
}

}  // namespace residuum::mersenne
