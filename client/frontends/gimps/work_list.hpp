// The lines of a work file, as the devices take them and finish them. Each device has a thread, and
// they all call this.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <set>

#include "client/frontends/gimps/options.hpp"
#include "client/frontends/gimps/work_folder.hpp"
#include "core/platform/clock.hpp"

namespace residuum::gimps {

// The next work of a line.
struct Task {
  std::string line;
  std::size_t line_number = 0;
  WorkUnit assigned;  // As the line has it.
  WorkUnit unit;      // That as it was begun, or the P-1 that comes before it.
  std::size_t device = 0;

  bool is_factoring_first() const { return unit.kind_name() != assigned.kind_name(); }
};

class WorkList {
 public:
  // `wait` is called again and again while another program holds a lock, and may throw.
  WorkList(const GimpsOptions& options, std::function<void()> wait);

  // Certificates go first. No two devices get work on one number, since a factor may spare the
  // second. A device that has a task already gets another only if that is P-1.
  std::optional<Task> take(std::size_t device);
  void give_back(const Task& task);
  void give_back_all(std::size_t device);
  // The line stays in the file. Unless it is bad, the other devices may still try it.
  void pass_over(const Task& task, const char* reason, bool is_bad);
  void record(const Task& task, const Result& result, const std::optional<Bytes>& start_value);
  void note_progress(const Task& task, double fraction_done);

  // Whether a line may yet become free.
  bool is_busy();
  bool has_new_prime() const { return has_new_prime_; }
  void write_status();
  // Once every device has ended. Returns the exit code.
  int close(std::optional<int> stop_status);

  std::filesystem::path start_value_path(const WorkUnit& unit) const {
    return options_.folder / (unit.work().slug() + ".cert");
  }

 private:
  struct Running {
    Task task;
    double fraction_done = 0;
  };

  std::optional<Task> task_of(std::string_view line, std::size_t number, std::size_t device);
  void leave_line(std::string_view line, std::size_t number, const char* reason) const;
  std::string present_form_of(const Task& task, const TextFile& file) const;
  std::filesystem::path factored_mark(const WorkUnit& test) const;

  const GimpsOptions& options_;
  FileNames names_;
  WorkFolder folder_;
  std::recursive_mutex mutex_;
  std::vector<Running> running_;  // The last to have made progress on its device comes first.
  std::set<std::string, std::less<>> bad_lines_;
  std::map<std::size_t, std::set<std::string, std::less<>>> failed_lines_;  // By device.
  Stopwatch since_status_;
  bool is_status_stale_ = true;
  bool has_result_ = false;
  std::atomic<bool> has_new_prime_ = false;
};

}  // namespace residuum::gimps
