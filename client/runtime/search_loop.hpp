// The loop that all searches share: batches, the checks of the device, and rollback.
//
// A fault loses a given counterexample only if it hits that very path, so the checks are for wide
// faults. What a device has found is good once its tables, the repeats of a random sample and its
// known answers have all been checked after it.
#pragma once

#include "client/runtime/checks.hpp"
#include "client/runtime/job.hpp"
#include "client/runtime/pacer.hpp"
#include "core/base/thread_pool.hpp"

namespace residuum {

// A search's code and tables on one device, which may be the CPU. The checks throw FailedCheck.
class SearchDevice {
 public:
  virtual ~SearchDevice() = default;

  virtual Steps upload_tables() = 0;
  virtual Steps check_tables() const = 0;
  virtual bool has_batch_of_repeats() const = 0;
  virtual void check_repeats() = 0;
  // Whether the launches that follow are for checks, which are shorter than batches.
  virtual void set_checking(bool is_checking) = 0;
};

struct SearchSettings {
  std::optional<std::string> device;  // Its name. Without one, the CPU runs the plain reference.
  double batch_seconds = 0;
  unsigned threads = 1;
};

// A search derives from SearchJob, which supplies the functions on its state.
class SearchLoop : public Job {
 public:
  // A thread of the CPU needs `units_per_thread` of a batch to be busy.
  SearchLoop(const SearchSettings& settings, double units_per_thread);

  void restore(Fields& state) final;
  Steps run() final;
  void save(FieldWriter& state) const final;
  bool is_ready_to_save() const final { return is_ready_to_save_; }
  void describe(FieldWriter& run) const final;

 protected:
  // The CPU's own start-up.
  virtual Steps prepare() { co_return; }
  // At the start, and anew after an error. Never called without a device.
  virtual SearchDevice& open_device() = 0;
  virtual Steps check_known_answers() = 0;

  // Takes up to so many units of work, and leaves in `units` how many it took.
  virtual Steps search_batch(std::uint64_t& units) = 0;
  virtual bool is_done() const = 0;
  virtual bool is_at_saveable_place() const = 0;

  // Makes the present state the good one, and the reverse.
  virtual void keep() = 0;
  virtual void roll_back() = 0;
  virtual void restore_good_state(Fields& state) = 0;
  virtual void save_good_state(FieldWriter& state) const = 0;

  bool is_plain() const { return !device_name_; }

  ThreadPool pool_;

 private:
  Steps open_and_test_device();
  Steps search();
  Steps check_device();
  std::string device_name() const { return device_name_.value_or("host"); }
  void recover(const FailedCheck& failure);

  std::optional<std::string> device_name_;
  SearchDevice* device_ = nullptr;
  Pacer pacer_;
  ErrorCounts errors_{Fault::kSeal, Fault::kTable, Fault::kRepeat};
  bool has_failed_repeat_ = false;
  bool is_ready_to_save_ = true;
};

// Throws FailedCheck unless it is right.
void check_known_answer(bool is_right);

}  // namespace residuum
