#include "server/batch/planning.hpp"

#include <fmt/format.h>

#include <random>
#include <set>

#include "core/base/errors.hpp"
#include "core/platform/random.hpp"
#include "server/batch/survey.hpp"
#include "server/common/figures.hpp"
#include "server/planning/estimate.hpp"
#include "server/report/statements.hpp"

namespace residuum::server {
namespace {

std::string as_duration(double seconds) {
  constexpr std::array<std::pair<const char*, double>, 4> kUnits = {
      {{"years", 365.25 * 86'400}, {"days", 86'400}, {"hours", 3600}, {"minutes", 60}}};
  for (const auto& [name, size] : kUnits) {
    if (seconds >= 2 * size) return fmt::format("{} {}", rounded(seconds / size), name);
  }
  return rounded(seconds) + " s";
}

void print_cost(const Estimate& total) {
  constexpr double kBytesPerFile = 4096;
  // As JSON, the checksum of a slice takes about four times what it does in a ledger.
  const double bytes = total.jobs * 2 * kBytesPerFile + 4 * total.ledger_bytes + total.proof_bytes;
  fmt::print(
      "  time   {} of an H100, or {} of one core\n  each   {}, or {}\n"
      "  disk   about {}, and up to {} for each unit while it runs\n",
      as_duration(total.gpu_seconds), as_duration(total.cpu_seconds),
      as_duration(total.gpu_seconds / total.jobs), as_duration(total.cpu_seconds / total.jobs),
      in_megabytes(bytes), in_megabytes(total.max_volunteer_bytes));
}

void finish_folder(const Batch& batch, const SlurmOptions& options) {
  write_script(batch, options);
  fmt::print("  units  {}, in an array of {}\nSubmit it with\n  sbatch {}{}{}\n",
             with_commas(batch.plan.size()), with_commas(batch.plan.tasks),
             options.partition.empty() ? "--partition=NAME " : "",
             options.account.empty() ? "--account=NAME " : "", in_quotes(batch.script_path()));
}

template <typename Visit>
void each_job(Ledger& ledger, Campaign campaign, const Visit& visit) {
  while (const auto job = next_job(ledger, campaign)) {
    visit(*job);
    campaign.cursor = job->stop.value();
  }
}

void refuse_if_too_many(double units) {
  if (units <= kMaxUnits) return;
  throw InputError(
      fmt::format("that makes about {} units, and a batch holds {}. Plan less, or longer units",
                  rounded(units), with_commas(kMaxUnits)));
}

}  // namespace

void plan_batch(const std::filesystem::path& folder, const CampaignRequest& request,
                const SlurmOptions& options) {
  check_fit_for_slurm(folder, options);
  BatchPlan plan{campaign_for(request, kUsualJobSeconds)};
  Ledger ledger;
  Campaign campaign;
  ledger.atomically([&] { campaign = add_campaign(ledger, plan.whole); });
  first_job(ledger, campaign);
  const Estimate cost = estimate_of(campaign, positions_of(ledger, campaign), false);
  refuse_if_too_many(cost.jobs);
  const std::string range = range_of(campaign, campaign.span);
  if (request.dry_run) {
    fmt::print("Would plan {}\n", range);
    print_cost(cost);
    return fmt::print("  units  {}\n", with_commas(fmt::format("{:.0f}", cost.jobs)));
  }

  each_job(ledger, campaign, [&](const JobRecord& job) {
    plan.hashes.push_back(hash_of(job.unit));
    plan.stops.push_back(job.stop.value());
    refuse_if_too_many(static_cast<double>(plan.size()));
  });
  plan.tasks = std::min(plan.size(), options.array_size);
  const Batch batch = Batch::create(folder, std::move(plan));
  Unit unit = 0;
  each_job(ledger, campaign, [&](const JobRecord& job) { batch.write_work(unit++, job.unit); });
  fmt::print("Planned {}\n", range);
  print_cost(cost);
  finish_folder(batch, options);
}

void plan_audit(const std::filesystem::path& folder, Unit count, const SlurmOptions& options) {
  check_fit_for_slurm(folder, options);
  const Batch audited = Batch::open(folder);
  if (audited.plan.is_audit())
    throw InputError("that is an audit itself; name the batch that holds it");
  const Survey survey = survey_of(audited);
  if (survey.done.empty()) throw InputError("no unit is done yet, so there is nothing to audit");

  // Each unit is drawn once before any is drawn twice.
  std::mt19937_64 random(platform::secret_random());
  std::vector<Unit> order = survey.done;
  std::ranges::shuffle(order, random);
  BatchPlan plan{{audited.campaign(), audited.plan.whole.listed}};
  std::vector<WorkUnit> works;
  std::set<std::uint64_t> drawn;
  Estimate cost;
  for (Unit i = 0; i < count; ++i) {
    const Unit subject = order[i % order.size()];
    const WorkUnit whole = audited.read_result(subject, survey.hash_of_unit(audited, subject)).work;
    const std::uint32_t slices = whole.work().slice_count();
    const WorkUnit work =
        slices > 0 ? whole.with("slice", random() % slices) : WorkUnit::parse(whole.question());
    if (!drawn.insert(hash_of(work)).second) continue;
    works.push_back(work);
    plan.hashes.push_back(hash_of(work));
    plan.subjects.push_back(subject);
    cost.add(work, 1, false);
  }
  plan.tasks = std::min(plan.size(), options.array_size);
  unsigned number = 1;
  while (std::filesystem::exists(audited.audit_folder(number))) ++number;
  const Batch audit = Batch::create(audited.audit_folder(number), std::move(plan));
  for (Unit unit = 0; unit < works.size(); ++unit) audit.write_work(unit, works[unit]);
  fmt::print("Planned an audit of {}\n", audited.name());
  print_cost(cost);
  finish_folder(audit, options);
}

}  // namespace residuum::server
