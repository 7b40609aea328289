// The lines of work that are under way. While one waits for a gcd, a second has the device.
#pragma once

#include <list>

#include "client/frontends/gimps/work_list.hpp"
#include "core/platform/clock.hpp"

namespace residuum::gimps {

class JobScheduler {
 public:
  struct Entry {
    Task task;
    std::unique_ptr<TerminalRun> run;
  };

  bool empty() const { return entries_.empty(); }
  // Whether a line should be looked for: when there is none, and once in a lone one's wait.
  bool take_vacancy();

  // Those of the job that has the device. Some drivers allow a device only one session.
  const JobSettings& settings() const { return entries_.front().run->settings(); }

  void add(Entry entry) { entries_.push_back(std::move(entry)); }
  void remove(const Entry& entry);
  // The one to take a step. It keeps the device until it has to wait.
  Entry& next();
  void save_all();

 private:
  std::list<Entry> entries_;  // The first has the device.
  std::optional<Stopwatch> wait_;
  bool has_offered_vacancy_ = false;
};

}  // namespace residuum::gimps
