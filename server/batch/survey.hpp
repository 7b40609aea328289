// Checks a batch's results and its audits, and adds up those that stand.
#pragma once

#include "server/batch/batch.hpp"

namespace residuum::server {

// An audit that disagrees with a result. Neither counts, since either may be wrong.
struct Dispute {
  std::filesystem::path audit_result;
  Unit subject = 0;
};

struct Survey {
  // In order. A unit is done also if another follows from its outcome.
  std::vector<Unit> done;
  std::vector<Unit> missing;
  std::map<Unit, std::string> invalid;  // Of the missing: why, with the file's name.
  std::vector<Dispute> disputes;

  std::vector<std::pair<std::string, std::uint64_t>> totals;
  std::map<Unit, std::string> finds;
  Heights heights;
  std::optional<Exhibit> best;
  Unit first_unverified = 0;  // All planned units below it, and what follows them, are settled.
  Unit files_read = 0;

  struct Audit {
    Batch batch;
    Unit agreeing = 0;
    std::vector<Unit> missing;
    std::map<Unit, std::string> invalid;
  };
  std::vector<Audit> audits;

  std::map<Unit, std::uint64_t> hashes_of_follow_ups;
  std::uint64_t hash_of_unit(const Batch& batch, Unit unit) const {
    return unit < batch.plan.size() ? batch.plan.hashes[unit] : hashes_of_follow_ups.at(unit);
  }
};

// Also writes the work of any unit that follows from a result, and is missing.
Survey survey_of(const Batch& batch);

}  // namespace residuum::server
