#include "server/batch/import.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/platform/stamp.hpp"
#include "server/common/log.hpp"
#include "server/ledger/imports.hpp"
#include "server/planning/campaign_request.hpp"

namespace residuum::server {
namespace {

constexpr Unit kUnitsAtOnce = 500;

class Importer {
 public:
  Importer(Ledger& ledger, const Batch& batch, const Survey& survey, Imported& imported)
      : ledger_(ledger),
        batch_(batch),
        survey_(survey),
        imported_(imported),
        campaign_(imported.campaign) {}

  // The project's daemons wait for each transaction, so they are short.
  void run() {
    if (campaign_.cursor > 0) review_earlier_imports();
    const auto planned_done = std::ranges::lower_bound(survey_.done, batch_.plan.size());
    const Unit stop = planned_done == survey_.done.begin() ? 0 : *std::prev(planned_done) + 1;
    for (Unit first = 0; first < stop; first += kUnitsAtOnce) {
      ledger_.atomically([&] {
        campaign_ = campaign_with_id(ledger_, campaign_.id);
        for (Unit unit = first; unit < std::min(stop, first + kUnitsAtOnce); ++unit) {
          add_job_if_next(unit);
          enter_with_follow_ups(unit);
        }
        move_cursor(ledger_, campaign_, campaign_.cursor);
      });
    }
  }

 private:
  bool is_done(Unit unit) const { return std::ranges::binary_search(survey_.done, unit); }

  // Since then an audit may have disagreed, or a unit have been run again.
  void review_earlier_imports() {
    for (const Dispute& dispute : survey_.disputes) {
      const Unit unit = dispute.subject;
      ledger_.atomically([&] {
        review(unit, batch_.read_work(unit, survey_.hash_of_unit(batch_, unit)), nullptr);
      });
    }
    for (std::span rest(survey_.done); !rest.empty();) {
      const std::span some = rest.first(std::min<std::size_t>(rest.size(), kUnitsAtOnce));
      ledger_.atomically([&] {
        for (const Unit unit : some) {
          const Result& result = result_of(unit);
          review(unit, result.work, result.outcome.get());
          is_refused(unit, result);
        }
      });
      rest = rest.subspan(some.size());
    }
  }

  void review(Unit unit, const WorkUnit& work, const Outcome* kept) {
    if (retract_imported(ledger_, campaign_, work, kept)) imported_.retracted.push_back(unit);
  }

  bool is_refused(Unit unit, const Result& result) {
    if (!is_contradicted(ledger_, result.work, *result.outcome)) return false;
    imported_.refused.insert(unit);
    return true;
  }

  // Once the campaign has been resumed, the generator may have got further.
  void add_job_if_next(Unit unit) {
    const BatchPlan& plan = batch_.plan;
    if (plan.first_offset(unit) != campaign_.cursor) return;
    plan_job(ledger_, {.unit = is_done(unit) ? result_of(unit).work
                                             : batch_.read_work(unit, plan.hashes[unit]),
                       .campaign = campaign_.id,
                       .first = campaign_.cursor,
                       .stop = plan.stops[unit],
                       .state = JobState::kAbandoned});
    campaign_.cursor = unit + 1 == plan.size() ? campaign_.span : plan.stops[unit];
  }

  // A follow-up is abandoned until its result comes, or else the project would issue it.
  void enter_with_follow_ups(Unit planned) {
    const std::int64_t first = batch_.plan.first_offset(planned);
    std::optional<JobRecord> job = job_awaiting_import(ledger_, campaign_, first);
    for (Unit unit = planned; job && is_done(unit); unit += batch_.plan.size()) {
      if (hash_of(job->unit) != survey_.hash_of_unit(batch_, unit)) continue;
      const Result& result = result_of(unit);
      if (is_refused(unit, result)) return;
      const auto path = batch_.result_path(unit);
      enter_imported(ledger_, *job, *result.outcome,
                     platform::stamp_of(path).value_or(platform::Stamp{0, now()}).written_at);
      ++imported_.entered;
      job = job_awaiting_import(ledger_, campaign_, first);
      if (job) set_state(ledger_, *job, JobState::kAbandoned);
    }
  }

  const Result& result_of(Unit unit) {
    if (!last_read_ || last_read_->first != unit)
      last_read_.emplace(unit, batch_.read_result(unit, survey_.hash_of_unit(batch_, unit)));
    return last_read_->second;
  }

  Ledger& ledger_;
  const Batch& batch_;
  const Survey& survey_;
  Imported& imported_;
  Campaign& campaign_;
  std::optional<std::pair<Unit, Result>> last_read_;
};

}  // namespace

Imported enter_batch(Ledger& ledger, const Batch& batch, const Survey& survey,
                     const std::string& name) {
  if (batch.plan.is_audit()) throw InputError("that is an audit; name the batch that holds it");
  NewCampaign wanted = batch.plan.whole;
  wanted.campaign.name = name;
  Imported imported{imported_campaign(ledger, batch.plan.fingerprint(), wanted)};
  Importer(ledger, batch, survey, imported).run();
  return imported;
}

int import_batch(Ledger& ledger, const std::filesystem::path& folder, const std::string& name) {
  const Batch batch = Batch::open(folder);
  const std::string campaign_name = name.empty() ? batch.name() : name;
  with_source("give another --name", [&] { check_campaign_name(campaign_name); });
  const Survey survey = survey_of(batch);
  const Imported imported = enter_batch(ledger, batch, survey, campaign_name);
  for (const auto& entry : survey.invalid) fmt::print("Left out {}\n", entry.second);
  for (const Unit unit : imported.retracted)
    fmt::print("Retracted what was imported before from {}\n", batch.result_path(unit).string());
  for (const Unit unit : imported.refused)
    fmt::print("Left out {}: the ledger contradicts it\n", batch.result_path(unit).string());
  fmt::print("Results entered into the campaign {}: {}\n", imported.campaign.name,
             with_commas(imported.entered));
  if (!imported.refused.empty())
    fmt::print("`residuum-admin confirm RESULT` would retract the ledger's outcome instead\n");
  if (!survey.missing.empty()) {
    fmt::print(
        "Units missing: {}. Import again later, or give them to volunteers with `campaign resume "
        "{}`\n",
        with_commas(survey.missing.size()), imported.campaign.name);
  }
  return survey.invalid.empty() && imported.refused.empty() ? kExitDone : kExitMachineFailed;
}

}  // namespace residuum::server
