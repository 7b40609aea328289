// What is known of a batch's valid results. It is kept in the folder, so that only files that have
// changed are read again. Deleting it costs only time.
#pragma once

#include "core/platform/clock.hpp"
#include "server/batch/batch.hpp"

namespace residuum::server {

// What only some outcomes have.
struct Extras {
  std::optional<std::string> find = std::nullopt;
  Heights heights = {};
  bool leaves_unsettled = false;
  std::optional<WorkUnit> follow_up = std::nullopt;

  bool empty() const { return !find && heights.empty() && !leaves_unsettled && !follow_up; }
};

struct CheckedResult {
  std::uint64_t stamp = 0;  // Of all that the check depended on.
  std::uint64_t rank = 0;   // Of its exhibit.
  std::vector<std::uint64_t> totals = {};
  std::shared_ptr<const Extras> extras = nullptr;
};

class CheckedResults {
 public:
  explicit CheckedResults(const Batch& batch);
  // From the fields of its file. Throws InputError.
  explicit CheckedResults(Fields fields) { read(std::move(fields)); }

  // Null unless it was checked under that stamp.
  const CheckedResult* find(Unit unit, std::uint64_t stamp) const;
  // Also saves now and then, in case the run is interrupted.
  const CheckedResult& add(Unit unit, std::uint64_t stamp, const Outcome& outcome, Extras extras);
  const std::vector<std::string>& names_of_totals() const { return names_of_totals_; }
  // A folder that cannot be written is no reason to stop.
  void save();

 private:
  void read(Fields fields);

  std::filesystem::path path_;
  std::string key_;
  std::vector<std::string> names_of_totals_;
  std::map<Unit, CheckedResult> results_;
  std::optional<Stopwatch> since_unsaved_change_;
};

}  // namespace residuum::server
