#include "client/mersenne/test_job.hpp"

#include <algorithm>

#include "client/log.hpp"
#include "core/errors.hpp"
#include "core/integer.hpp"
#include "core/mersenne/residue.hpp"

namespace residuum::mersenne {
namespace {

// In the order of Fault.
constexpr std::array kFaultNames = {"gerbicz", "jacobi", "roundoff", "zero", "transfer"};
constexpr int kMostRecentFaults = 4;

constexpr std::uint64_t kFirstCheckInterval = 128;
constexpr std::uint64_t kCheckIntervalGrowth = 8;
constexpr double kLongestCheckIntervalSeconds = 120;

}  // namespace

TestJob::TestJob(const TestWork& work, RingChoices rings)
    : exponent_(work.exponent()),
      last_iteration_(work.last_iteration()),
      is_whole_(work.is_whole()),
      ring_(exponent_, std::move(rings)),
      check_interval_(kFirstCheckInterval) {
  for (const char* name : kFaultNames) fault_counts_[name] = 0;
}

void TestJob::restore(const Json& state) {
  for (const char* name : kFaultNames) {
    fault_counts_[name] = state.at("errors").at(name).get<std::uint64_t>();
  }
  iteration_ = last_check_ = restore_good_state(state);
  if (iteration_ > last_iteration_) throw BadState("it lies past the last iteration");
}

Steps TestJob::run() {
  while (outcome_.is_null()) {
    try {
      co_await ring_.open(last_iteration_ - std::min(iteration_, last_iteration_));
      co_await attempt();
    } catch (const FailedCheck& failure) {
      recover(failure);
    } catch (const TransferFault& failure) {
      recover({Fault::kTransfer, failure.what()});
    }
  }
}

double TestJob::fraction_done() const {
  return std::min(1.0, static_cast<double>(iteration_) / static_cast<double>(last_iteration_));
}

Json TestJob::save() const {
  Json state = save_good_state();
  state["errors"] = fault_counts_;
  return state;
}

Json TestJob::details() const {
  Json details = ring_.details();
  details["errors"] = fault_counts_;
  return details;
}

bool TestJob::check_is_due() const {
  return asked_to_settle() || iterations_until_check() == 0;
}

std::uint64_t TestJob::iterations_until_check() const {
  const auto longest =
      static_cast<std::uint64_t>(kLongestCheckIntervalSeconds / ring_.seconds_per_squaring()) + 1;
  return std::max(last_check_ + std::min(check_interval_, longest), iteration_) - iteration_;
}

void TestJob::check_passed() {
  check_interval_ = std::max(check_interval_, (iteration_ - last_check_) * kCheckIntervalGrowth);
  last_check_ = iteration_;
}

void TestJob::finish(const mpz_class& residue, bool prime) {
  outcome_ = {{"res64", res64(residue)}};
  if (is_whole_) outcome_["prime"] = prime;
}

Json TestJob::store_residue(const mpz_class& residue) const {
  Bytes bytes = to_bytes(residue);
  bytes.resize((exponent_ + 7) / 8);
  return Json::binary(std::move(bytes));
}

mpz_class TestJob::load_residue(const Json& stored) const {
  mpz_class residue = from_bytes(stored.get_binary());
  if (residue >= modulus(exponent_)) throw BadState("a residue is out of range");
  return residue;
}

void TestJob::recover(const FailedCheck& failure) {
  Json& count = fault_counts_[kFaultNames.at(static_cast<std::size_t>(failure.fault()))];
  count = count.get<std::uint64_t>() + 1;
  const bool expected = failure.fault() == Fault::kRoundoff && ring_.was_overfull();
  if (!expected && ++recent_faults_ > kMostRecentFaults) {
    throw MachineError(fmt::format(
        "errors keep coming; the last was that {}. The device is not reliable: undo any "
        "overclocking, check its cooling, and run `residuum selftest`",
        failure.what()));
  }
  // A word that went wrong unseen would do so at every attempt.
  if (recent_faults_ > 1) ring_.leave_first_choice();
  const std::uint64_t noticed_at = iteration_;
  iteration_ = last_check_ = roll_back(failure.fault());
  check_interval_ = kFirstCheckInterval;
  log("At iteration {}, {}; going back to iteration {}", with_commas(noticed_at), failure.what(),
      with_commas(iteration_));
}

}  // namespace residuum::mersenne
