#include "core/collatz/range/search_space.hpp"

#include <fmt/format.h>

#include "core/collatz/range/work.hpp"

namespace residuum::collatz {
namespace {

class TaskSpace final : public SearchSpace {
 public:
  explicit TaskSpace(Fields shared) : shared_(std::move(shared)) {
    Fields first = shared_.with("task_id", 0);
    const RangeWork task(first);
    if (task.range().only_slice) refuse_field("slice", "has no place in a campaign");
    task_size_ = task.range().task_size;
    task_cost_ = task.cost();
  }

  std::string_view position_name() const override { return "task"; }
  Bounds bounds() const override {
    const Uint128 count = Uint128{1} << std::min(kMaxStartBits - task_size_, 64U);
    return {0, static_cast<std::uint64_t>(count - 1)};
  }

  std::optional<Chunk> first_chunk(Bounds rest, double gpu_seconds) const override {
    double most_tasks = gpu_seconds / task_cost_.gpu_seconds;
    // Unless the campaign asks for longer jobs, CPUs are to get them too.
    if (gpu_seconds <= kUsualJobSeconds)
      most_tasks = std::min(most_tasks, kMaxShortCpuSeconds / task_cost_.cpu_seconds);
    const auto fits = [&](unsigned doublings) {
      const std::uint64_t tasks = std::uint64_t{1} << doublings;
      return task_size_ + doublings <= kMaxTaskSize && rest.min % tasks == 0 &&
             tasks - 1 <= rest.max - rest.min && static_cast<double>(tasks) <= most_tasks;
    };
    unsigned doublings = 0;
    while (fits(doublings + 1)) ++doublings;
    const Fields task =
        shared_.with("task_id", rest.min >> doublings).with("task_size", task_size_ + doublings);
    return Chunk{WorkUnit::parse(task), rest.min + ((std::uint64_t{1} << doublings) - 1)};
  }

  std::string describe(Bounds positions) const override {
    const Uint128 first = Uint128{positions.min} << task_size_;
    const Uint128 last = ((Uint128{positions.max} + 1) << task_size_) - 1;
    return fmt::format("starts {} to {}", with_commas(to_mpz(first).get_str()),
                       with_commas(to_mpz(last).get_str()));
  }

  bool cuts_jobs_by_time() const override { return true; }

  std::string what_is_shown() const override {
    return "Each start above 1 falls below itself, or joins the path of a smaller one.";
  }

  std::optional<Interval> starts_covered(Bounds positions) const override {
    return interval_of(positions);
  }

  Interval interval_of(Bounds positions) const override {
    return {to_mpz(positions.min) << task_size_, (to_mpz(positions.max) + 1) << task_size_};
  }

 private:
  Fields shared_;
  unsigned task_size_ = 0;
  Cost task_cost_;
};

}  // namespace

std::unique_ptr<SearchSpace> task_space(const Fields& shared) {
  return std::make_unique<TaskSpace>(shared);
}

}  // namespace residuum::collatz
