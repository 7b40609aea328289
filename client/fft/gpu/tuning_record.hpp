// What the cache knows of the tuning of one list of candidates, on one device and driver.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/fft/gpu/planner.hpp"
#include "client/opencl/device.hpp"
#include "client/runtime/cache.hpp"

namespace residuum::mersenne {

struct Winner {
  std::string plan;  // As it describes itself.
  std::string reason;
};

class TuningRecord {
 public:
  // A winner is looked for in each cache in turn. Only the last is written to.
  TuningRecord(const std::vector<Candidate>& candidates, const opencl::Device& device,
               std::vector<Cache> caches);
  TuningRecord(const TuningRecord&) = delete;
  TuningRecord& operator=(const TuningRecord&) = delete;
  ~TuningRecord();

  std::optional<Winner> winner() const;
  void store(const Winner& winner) const;

  // A tuning stays counted if this object is never destroyed, as when a plan crashes the driver.
  void count_start();
  void leave_start_counted() { has_started_ = false; }
  std::size_t starts_without_end() const;

 private:
  void store_starts(std::size_t count) const;

  std::string name_;
  std::vector<Cache> caches_;
  bool has_started_ = false;
};

}  // namespace residuum::mersenne
