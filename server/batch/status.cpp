#include "server/batch/status.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/platform/files.hpp"
#include "server/batch/import.hpp"
#include "server/batch/slurm.hpp"
#include "server/common/embedded.hpp"
#include "server/common/log.hpp"
#include "server/ledger/discoveries.hpp"
#include "server/ledger/records.hpp"
#include "server/report/html.hpp"
#include "server/report/sections.hpp"
#include "server/report/statements.hpp"

namespace residuum::server {
namespace {

constexpr std::size_t kMaxShown = 20;

void append(std::vector<std::string>& lines, const std::map<Unit, std::string>& of_units) {
  for (const auto& entry : of_units) lines.push_back(entry.second);
}

struct Status {
  const Batch& batch;
  const Survey& survey;
  Coverage coverage = {batch.campaign()};

  Status(const Batch& of, const Survey& found) : batch(of), survey(found) {
    const BatchPlan& plan = batch.plan;
    if (plan.is_audit()) return;
    coverage.verified_stop = survey.first_unverified == plan.size()
                                 ? batch.campaign().span
                                 : plan.first_offset(survey.first_unverified);
    if (batch.campaign().is_list) return;
    coverage.excluded = std::ranges::count_if(plan.whole.excluded, [&](std::uint64_t position) {
      return std::cmp_less(position - batch.campaign().origin, coverage.verified_stop);
    });
  }

  std::string range() const {
    return (batch.plan.is_audit() ? "an audit of " : "") +
           range_of(batch.campaign(), batch.campaign().span);
  }
  std::string verified() const {
    return coverage.verified_stop == 0 ? "nothing yet"
                                       : range_of(batch.campaign(), coverage.verified_stop);
  }

  std::vector<std::string> finds() const {
    std::vector<std::string> all;
    append(all, survey.finds);
    if (survey.best) all.push_back(survey.best->caption);
    for (const auto& [start, peak] : records_among(survey.heights))
      all.push_back(fmt::format("{} reaches {}", start.get_str(), peak.get_str()));
    return all;
  }

  std::vector<std::string> flaws() const {
    std::vector<std::string> all;
    append(all, survey.invalid);
    for (const Survey::Audit& audit : survey.audits) append(all, audit.invalid);
    return all;
  }

  // They are run one after another.
  std::vector<std::string> commands() const {
    std::vector<std::string> all;
    // The worker would take either result for done.
    const Batch whole = batch.plan.is_audit() ? batch.audited() : Batch{batch.folder, {}};
    std::set<std::filesystem::path> disputed;
    for (const Dispute& dispute : survey.disputes)
      disputed.insert({dispute.audit_result, whole.result_path(dispute.subject)});
    all.reserve(disputed.size());
    for (const std::filesystem::path& path : disputed)
      all.push_back(fmt::format("mv {0} {0}.disputed", in_quotes(path)));
    if (!survey.missing.empty()) all.push_back(sbatch_command(batch, survey.missing));
    for (const Survey::Audit& audit : survey.audits) {
      if (!audit.missing.empty()) all.push_back(sbatch_command(audit.batch, audit.missing));
    }
    return all;
  }

  void write(FieldWriter& out) const {
    out.put("kind", batch.campaign().kind_name());
    out.put("range", range());
    out.put("done", survey.done.size());
    out.put("missing", survey.missing);
    out.put("invalid", flaws());
    out.put("totals", [&](FieldWriter& totals) {
      for (const auto& [name, count] : survey.totals) totals.put(name, std::to_string(count));
    });
    out.put("finds", finds());
    out.put("verified", verified());
    out.put("statement", statement_of(coverage, {}));
    std::vector<Fields> audits;
    audits.reserve(survey.audits.size());
    for (const Survey::Audit& audit : survey.audits) {
      audits.push_back(Fields()
                           .with("folder", audit.batch.folder.string())
                           .with("done", audit.agreeing)
                           .with("missing", audit.missing));
    }
    out.put("audits", audits);
    out.put("commands", commands());
    out.put("files_read", survey.files_read);
  }
};

void print_some(std::string_view label, const std::vector<std::string>& lines) {
  for (const std::string& line : std::span(lines).first(std::min(lines.size(), kMaxShown)))
    fmt::print("  {:<10}{}\n", label, line);
  if (lines.size() > kMaxShown)
    fmt::print("  {:<10}{} in all; --json lists them\n", label, with_commas(lines.size()));
}

void print(const Status& status) {
  const Survey& survey = status.survey;
  const Unit units = survey.done.size() + survey.missing.size();
  fmt::print("{} ({}): {}\n  done      {} of {} units\n", status.batch.name(),
             status.batch.campaign().kind_name(), status.range(), with_commas(survey.done.size()),
             with_commas(units));
  for (const auto& [name, count] : survey.totals)
    fmt::print("  {:<9} {}\n", name, with_commas(count));
  print_some("found", status.finds());
  print_some("invalid", status.flaws());
  for (const Survey::Audit& audit : survey.audits) {
    fmt::print("  audit {:<4}{} of {} units agree\n", audit.batch.name(),
               with_commas(audit.agreeing), with_commas(audit.batch.plan.size()));
  }
  if (!status.batch.plan.is_audit()) fmt::print("  verified  {}\n", status.verified());
  if (status.coverage.verified_stop > 0)
    fmt::print("            {}\n", statement_of(status.coverage, {}));
  if (const std::vector<std::string> commands = status.commands(); !commands.empty())
    fmt::print("For what is missing, once none of it is in Slurm's queue:\n  {}\n",
               fmt::join(commands, "\n  "));
}

// By way of a ledger, so that it is drawn as a project's is.
void write_batch_report(const Status& status, const std::filesystem::path& file) {
  Ledger ledger;
  const Campaign campaign =
      enter_batch(ledger, status.batch, status.survey, status.batch.name()).campaign;
  release_all_discoveries(ledger);
  std::vector<Coverage> all = coverage_of_campaigns(ledger);
  all.at(0).campaign.state = "running";
  std::string finds;
  for (int shown = 0; const auto& entry : status.survey.finds) {
    if (++shown > 1000) break;
    finds += fmt::format("<li>{}</li>\n", escaped(entry.second));
  }
  const std::string body = fmt::format(
      fmt::runtime(asset_file("batch/report.html")), fmt::arg("time", utc_time(now())),
      fmt::arg("legend", asset_file("report/legend.html")),
      fmt::arg("campaign", campaign_section(ledger, all.at(0), {}, {})),
      fmt::arg("finds", finds.empty() ? "" : "<h2>Finds</h2>\n<ul>\n" + finds + "</ul>"),
      fmt::arg("throughput", throughput_section(ledger)));
  platform::write_durably(file, bytes_of(framed(escaped(campaign.name), "", "Progress", body)));
}

}  // namespace

int print_batch_status(const std::filesystem::path& folder, bool as_json,
                       const std::optional<std::filesystem::path>& report) {
  const Batch batch = Batch::open(folder);
  const Survey survey = survey_of(batch);
  const Status status(batch, survey);
  if (report) write_batch_report(status, *report);
  as_json ? fmt::print("{}", Fields::of(status).text()) : print(status);
  return status.commands().empty() ? kExitDone : kExitMachineFailed;
}

}  // namespace residuum::server
