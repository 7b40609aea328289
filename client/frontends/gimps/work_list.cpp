#include "client/frontends/gimps/work_list.hpp"

#include <ctime>

#include "client/runtime/checkpoints.hpp"
#include "client/runtime/log.hpp"
#include "core/base/digest.hpp"
#include "core/base/typed.hpp"
#include "core/mersenne/gimps/assignment.hpp"
#include "core/mersenne/gimps/result_line.hpp"
#include "core/mersenne/proof_power.hpp"
#include "core/platform/files.hpp"

namespace residuum::gimps {
namespace {

namespace fs = std::filesystem;

// Every line is work on a Mersenne number.
std::uint32_t exponent_of(const WorkUnit& unit) {
  return unit.identity().require<std::uint32_t>("exponent");
}

bool is_begun(const WorkUnit& unit, const fs::path& state_folder) {
  const Checkpoints checkpoints(state_folder, unit);
  return fs::exists(checkpoints.newest_path()) || fs::exists(checkpoints.older_path());
}

// A test that is under way keeps its power, which is part of its checkpoints' name.
WorkUnit as_it_was_begun(const WorkUnit& unit, const fs::path& state_folder) {
  for (unsigned power = 0; unit.identity().has("proof_power") && power <= mersenne::kMaxProofPower;
       ++power) {
    WorkUnit begun = unit.with("proof_power", power);
    if (is_begun(begun, state_folder)) return begun;
  }
  return unit;
}

// The lines that have the same exponent as the unit. Others are not parsed, which can take
// milliseconds.
std::vector<std::pair<std::string, WorkUnit>> lines_on(const WorkUnit& unit, const TextFile& file,
                                                       std::optional<unsigned> proof_power) {
  std::vector<std::pair<std::string, WorkUnit>> found;
  const std::uint32_t exponent = exponent_of(unit);
  const std::string digits = decimal(exponent);
  const std::string grouped = with_commas(digits);
  for (const std::string_view line : file.lines()) {
    if (line.find(digits) == std::string::npos && line.find(grouped) == std::string::npos) continue;
    try {
      const auto assignment = parse_assignment(line, proof_power);
      if (assignment && assignment->exponent() == exponent)
        found.emplace_back(line, assignment->unit);
    } catch (const InputError&) {
      continue;  // It gets its message when its turn comes.
    }
  }
  return found;
}

bool tests_whole_number(const WorkUnit& unit) {
  return unit.kind_name() == "ll" ||
         (unit.kind_name() == "prp" &&
          unit.identity().require<std::vector<mpz_class>>("known_factors").empty());
}

using Deletions = std::vector<Change::Deletion>;

// A run removes its own checkpoints, unless a kill comes first. A dropped test has no run to do so.
void add_checkpoints(Deletions& files, const fs::path& state_folder, const WorkUnit& unit,
                     const std::optional<Bytes>& input = std::nullopt) {
  const Checkpoints checkpoints(fs::absolute(state_folder), unit, input);
  files.insert(
      files.end(),
      {{checkpoints.newest_path()}, {checkpoints.older_path()}, {checkpoints.scratch_folder()}});
}

// Their indexes, with any that may be certificates first.
std::vector<std::size_t> order_of_lines(const TextFile& file) {
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < file.lines().size(); ++i) {
    if (!file.lines()[i].empty()) order.push_back(i);
  }
  std::stable_partition(order.begin(), order.end(), [&](std::size_t i) {
    return in_lower_case(trimmed(file.lines()[i]).substr(0, 4)) == "cert";
  });
  return order;
}

void announce(const Result& result) {
  const std::string rule(78, '*');
  log("{0}\n\n  {1} SEEMS TO BE A NEW MERSENNE PRIME!\n\n  Keep this folder as it is, and tell "
      "GIMPS before anyone else. The other work waits.\n\n{0}",
      rule, result.work.work().slug());
}

}  // namespace

WorkList::WorkList(const GimpsOptions& options, std::function<void()> wait)
    : options_(options),
      names_(options.folder, options.worker),
      folder_(options.folder, names_, std::move(wait)) {}

// The file is read anew each time, since others may have changed it.
std::optional<Task> WorkList::take(std::size_t device) {
  const std::scoped_lock lock(mutex_);
  const bool has_task = std::ranges::any_of(
      running_, [&](const Running& other) { return other.task.device == device; });
  // A line that is under way must not wait for another program.
  if (has_new_prime_ || (has_task && folder_.has_locked_work())) return std::nullopt;
  const TextFile file = folder_.read_work();
  for (const std::size_t i : order_of_lines(file)) {
    auto task = task_of(file.lines()[i], i + 1, device);
    if (!task) continue;
    // No other kind gives the device back before it ends.
    if (has_task && task->unit.kind_name() != "pm1") break;
    running_.push_back({*task});
    is_status_stale_ = true;
    return task;
  }
  return std::nullopt;
}

std::optional<Task> WorkList::task_of(std::string_view line, std::size_t number,
                                      std::size_t device) try {
  if (bad_lines_.contains(line) || failed_lines_[device].contains(line)) return std::nullopt;
  const auto assignment = parse_assignment(line, options_.proof_power);
  if (!assignment) return std::nullopt;
  Task task{std::string(line), number, assignment->unit,
            as_it_was_begun(assignment->unit, options_.state_folder()), device};
  if (assignment->prospect && !fs::exists(factored_mark(task.assigned)) &&
      !is_begun(task.unit, options_.state_folder()))
    task.unit = assignment->factoring_first().value();
  const bool is_taken = std::ranges::any_of(running_, [&](const Running& other) {
    return other.task.device == device ? other.task.unit.identity() == task.unit.identity()
                                       : exponent_of(other.task.unit) == assignment->exponent();
  });
  return is_taken ? std::nullopt : std::optional(task);
} catch (const InputError& error) {
  leave_line(line, number, error.what());
  bad_lines_.emplace(line);
  return std::nullopt;
}

void WorkList::give_back(const Task& task) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(running_, [&](const Running& other) {
    return other.task.device == task.device && other.task.line == task.line;
  });
  is_status_stale_ = true;
}

void WorkList::give_back_all(std::size_t device) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(running_, [&](const Running& other) { return other.task.device == device; });
  write_status();
}

void WorkList::pass_over(const Task& task, const char* reason, bool is_bad) {
  const std::scoped_lock lock(mutex_);
  leave_line(task.line, task.line_number, reason);
  (is_bad ? bad_lines_ : failed_lines_[task.device]).insert(task.line);
}

void WorkList::leave_line(std::string_view line, std::size_t number, const char* reason) const {
  log("{}, line {}: {}. The line {} stays", names_.work(), number, reason, excerpt(line));
}

void WorkList::record(const Task& task, const Result& result,
                      const std::optional<Bytes>& start_value) {
  const std::scoped_lock lock(mutex_);
  const fs::path state_folder = options_.state_folder();
  log_line(result.summary());
  if (tells_of_new_prime(result)) {
    announce(result);
    has_new_prime_ = true;
  }
  const TextFile file = folder_.read_work();
  std::vector<std::string> finished = {present_form_of(task, file)};
  const Origin origin{std::time(nullptr), parse_assignment(finished[0]).value().id, options_.user,
                      options_.computer};
  const std::string result_text = result_line(result, origin).value();
  has_result_ = true;
  if (task.is_factoring_first() && result.factors().empty())
    return folder_.add_result(result_text, factored_mark(task.assigned));

  Deletions spent = {{factored_mark(task.assigned)}};
  add_checkpoints(spent, state_folder, task.unit, start_value);
  // AutoPrimeNet fetches a start value only if none is there, so it would serve the next line too.
  if (start_value)
    spent.push_back(
        {fs::absolute(start_value_path(task.unit)), fingerprint(text_of(*start_value))});
  if (!result.factors().empty()) {
    for (const auto& [other, unit] : lines_on(task.assigned, file, options_.proof_power)) {
      if (!tests_whole_number(unit) || other == finished[0]) continue;
      finished.push_back(other);
      spent.push_back({factored_mark(unit)});
      add_checkpoints(spent, state_folder, as_it_was_begun(unit, state_folder));
    }
  }
  folder_.replace_by_result(finished, result_text, std::move(spent));
  for (const std::string& test : std::span(finished).subspan(task.is_factoring_first() ? 0 : 1))
    log("The line {} is dropped, since M{} has a factor", excerpt(test), exponent_of(task.unit));
}

// AutoPrimeNet rewrites a line when it registers it.
std::string WorkList::present_form_of(const Task& task, const TextFile& file) const {
  if (std::ranges::count(file.lines(), task.line) > 0) return task.line;
  for (const auto& [other, unit] : lines_on(task.assigned, file, options_.proof_power)) {
    if (unit.identity() == task.assigned.identity()) return other;
  }
  return task.line;
}

// Says that the P-1 before a test is done. The line itself is AutoPrimeNet's to rewrite.
fs::path WorkList::factored_mark(const WorkUnit& test) const {
  return fs::absolute(options_.state_folder()) /
         fmt::format("{}-{:.12}.factored", test.work().slug(), fingerprint(test.question().line()));
}

void WorkList::note_progress(const Task& task, double fraction_done) {
  // Another device may be waiting for a lock, and this one must not wait with it.
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return;
  const auto is_on_device = [&](const Running& other) { return other.task.device == task.device; };
  const auto first = std::ranges::find_if(running_, is_on_device);
  const auto own = std::find_if(first, running_.end(), [&](const Running& other) {
    return is_on_device(other) && other.task.line == task.line;
  });
  own->fraction_done = fraction_done;
  std::iter_swap(first, own);
  if (is_status_stale_ || first != own || since_status_.seconds() >= 30) write_status();
}

bool WorkList::is_busy() {
  const std::scoped_lock lock(mutex_);
  return !running_.empty();
}

// It is only for onlookers, and no reason to stop.
void WorkList::write_status() try {
  const std::scoped_lock lock(mutex_);
  is_status_stale_ = false;
  since_status_.restart();
  std::vector<Fields> all;
  all.reserve(running_.size());
  for (const auto& [task, fraction_done] : running_) {
    all.push_back(Fields()
                      .with("line", task.line)
                      .with("work", task.unit.identity())
                      .with("fraction_done", fraction_done));
  }
  Fields status = Fields()
                      .with("format", 1)
                      .with("time", timestamp(std::time(nullptr)))
                      .with("running", all.empty() ? std::nullopt : std::optional(all.front()));
  if (all.size() > 1) status = status.with("all_running", all);
  platform::write_durably(options_.folder / names_.own("-status.json"), bytes_of(status.text()));
} catch (const MachineError& error) {
  log("Going on without the status file: {}", error.what());
}

int WorkList::close(std::optional<int> stop_status) {
  if (!stop_status || !folder_.has_locked_work()) folder_.close_gaps();
  if (stop_status) return *stop_status;
  if (!has_new_prime_) log("No work is left that can be done");
  if (std::ranges::any_of(failed_lines_, [](const auto& lines) { return !lines.second.empty(); }))
    return kExitMachineFailed;
  return bad_lines_.empty() || has_result_ ? kExitDone : kExitBadInput;
}

}  // namespace residuum::gimps
