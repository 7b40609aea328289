#include "server/batch/survey.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/platform/stamp.hpp"
#include "server/batch/checked_results.hpp"

namespace residuum::server {
namespace {

std::optional<std::string> find_in(const Outcome& outcome) {
  if (const auto finding = outcome.finding()) return finding->what;
  if (outcome.is_prime() != true && outcome.factors().empty()) return std::nullopt;
  const std::string summary = outcome.summary();
  return summary.substr(0, summary.find('\n'));
}

// Reads the results of one batch, unless it has done so before.
class Reader {
 public:
  Reader(const Batch& batch, Survey& survey) : batch_(batch), survey_(survey), checked_(batch) {}

  CheckedResults& checked() { return checked_; }

  // Null if the unit is missing. `examine` gives the result's extras, or throws InputError; what it
  // depends on besides is in `context`.
  const CheckedResult* read(Unit unit, std::uint64_t hash, std::uint64_t context,
                            const std::function<Extras(const Result&)>& examine) {
    try {
      if (const auto file = platform::stamp_of(batch_.result_path(unit))) {
        const std::uint64_t stamp = file->value + hash + context;
        if (const CheckedResult* known = checked_.find(unit, stamp)) return known;
        ++survey_.files_read;
        const Result result = batch_.read_result(unit, hash);
        return &checked_.add(unit, stamp, *result.outcome, examine(result));
      }
    } catch (const InputError& flaw) {
      survey_.invalid[unit] = flaw.what() + flaw_of_work(unit, hash);
    }
    survey_.missing.push_back(unit);
    return nullptr;
  }

 private:
  // Running such a unit again would give the same.
  std::string flaw_of_work(Unit unit, std::uint64_t hash) const try {
    if (unit < batch_.plan.size()) batch_.read_work(unit, hash);
    return "";
  } catch (const InputError& flaw) {
    return fmt::format(". {}. Plan the batch again to mend that", flaw.what());
  }

  const Batch& batch_;
  Survey& survey_;
  CheckedResults checked_;
};

// A result that is invalid by itself, or of other work than the audit, contradicts nothing.
bool contradicts(const Result& audit, const std::filesystem::path& subject_path) try {
  const UncheckedResult given = UncheckedResult::read(subject_path);
  const Result subject = given.unaltered(given.work);
  return subject.work.question() == audit.work.question().without("slice") &&
         !supports_claim(subject.work, *subject.outcome, audit.work, *audit.outcome);
} catch (const InputError&) {
  return false;
}

Survey survey_of_audit(const Batch& audit, const Batch& audited) {
  Survey survey;
  Reader reader(audit, survey);
  for (Unit unit = 0; unit < audit.plan.size(); ++unit) {
    const Unit subject = audit.plan.subjects[unit];
    const auto path = audited.result_path(subject);
    const auto stamp = platform::stamp_of(path);
    const auto compare = [&](const Result& result) {
      if (!stamp || !contradicts(result, path)) return Extras{};
      survey.disputes.push_back({audit.result_path(unit), subject});
      throw InputError(
          fmt::format("{}: it disagrees with {}", audit.result_path(unit).string(), path.string()));
    };
    if (reader.read(unit, audit.plan.hashes[unit], stamp ? stamp->value : 0, compare) != nullptr)
      survey.done.push_back(unit);
  }
  reader.checked().save();
  return survey;
}

class CampaignSurveyor {
 public:
  explicit CampaignSurveyor(const Batch& batch)
      : batch_(batch), space_(batch.campaign().search_space()), reader_(batch, survey_) {}

  Survey run() {
    take_audits();
    survey_.first_unverified = batch_.plan.size();
    for (Unit unit = 0; unit < batch_.plan.size(); ++unit) {
      if (!take_with_follow_ups(unit))
        survey_.first_unverified = std::min(survey_.first_unverified, unit);
    }
    reader_.checked().save();
    std::ranges::sort(survey_.done);
    std::ranges::sort(survey_.missing);
    for (std::size_t i = 0; i < totals_.size(); ++i)
      survey_.totals.emplace_back(reader_.checked().names_of_totals().at(i), totals_[i]);
    if (best_rank_ > 0)
      survey_.best =
          batch_.read_result(best_, survey_.hash_of_unit(batch_, best_)).outcome->exhibit();
    return std::move(survey_);
  }

 private:
  void take_audits() {
    for (Batch& audit : batch_.audits()) {
      Survey found = survey_of_audit(audit, batch_);
      for (const Dispute& dispute : found.disputes) {
        survey_.disputes.push_back(dispute);
        disputed_[dispute.subject] =
            fmt::format("{}: its audit {} disagrees", batch_.result_path(dispute.subject).string(),
                        dispute.audit_result.string());
      }
      survey_.files_read += found.files_read;
      survey_.audits.push_back({std::move(audit), found.done.size(), std::move(found.missing),
                                std::move(found.invalid)});
    }
  }

  // Returns whether its positions are settled.
  bool take_with_follow_ups(Unit planned) {
    const std::uint64_t position = batch_.campaign().positions(0, batch_.plan.stops[planned]).max;
    std::optional<WorkUnit> work;
    for (Unit unit = planned;; unit += batch_.plan.size()) {
      if (work) survey_.hashes_of_follow_ups[unit] = hash_of(*work);
      const CheckedResult* result = take(unit, position);
      if (result == nullptr && work) batch_.write_work(unit, *work);
      if (result == nullptr || !result->extras) return result != nullptr;
      work = result->extras->follow_up;
      if (!work) return !result->extras->leaves_unsettled;
    }
  }

  const CheckedResult* take(Unit unit, std::uint64_t position) {
    if (const auto dispute = disputed_.find(unit); dispute != disputed_.end()) {
      survey_.invalid.insert(*dispute);
      survey_.missing.push_back(unit);
      return nullptr;
    }
    const CheckedResult* result =
        reader_.read(unit, survey_.hash_of_unit(batch_, unit), 0, [&](const Result& read) {
          const Outcome& outcome = *read.outcome;
          return Extras{find_in(outcome), outcome.heights(), outcome.leaves_unsettled(),
                        space_->follow_up(position, read.work, outcome)};
        });
    if (result != nullptr) count(unit, *result);
    return result;
  }

  void count(Unit unit, const CheckedResult& result) {
    survey_.done.push_back(unit);
    totals_.resize(result.totals.size());
    std::ranges::transform(totals_, result.totals, totals_.begin(), std::plus());
    if (result.rank > best_rank_) std::tie(best_, best_rank_) = std::pair(unit, result.rank);
    if (!result.extras) return;
    if (result.extras->find) survey_.finds[unit] = *result.extras->find;
    survey_.heights.insert(result.extras->heights.begin(), result.extras->heights.end());
  }

  const Batch& batch_;
  std::unique_ptr<SearchSpace> space_;
  Survey survey_;
  Reader reader_;
  std::map<Unit, std::string> disputed_;
  std::vector<std::uint64_t> totals_;
  Unit best_ = 0;
  std::uint64_t best_rank_ = 0;
};

}  // namespace

Survey survey_of(const Batch& batch) {
  return batch.plan.is_audit() ? survey_of_audit(batch, batch.audited())
                               : CampaignSurveyor(batch).run();
}

}  // namespace residuum::server
