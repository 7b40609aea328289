#include "server/issuing/validation_work.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/errors.hpp"
#include "core/result.hpp"
#include "server/boinc/terms.hpp"
#include "server/journal.hpp"
#include "server/ledger/claims.hpp"

namespace residuum::server {
namespace {

std::int64_t start_of_day(Database& ledger, const char* option, const std::string& date) {
  const std::int64_t time = ledger.integer("SELECT strftime('%s', ?)", {date});
  if (utc_date(time) != date) {
    throw InputError(
        fmt::format("{} must be a date such as 2026-12-31, not {}", option, excerpt(date)));
  }
  return time;
}

std::vector<Job> chosen_jobs(Database& ledger, const RecheckRequest& request) {
  std::string condition = "state = 'done' AND purpose IN ('campaign', 'submitted')";
  Values values;
  const auto require = [&](const std::string& test, const Value& value) {
    condition += " AND " + test;
    values.push_back(value);
  };
  // The replica may be of the job itself, of a check of it, or of its certificate.
  const auto require_of_replica = [&](const char* column, const Value& value) {
    require(fmt::format("id IN (SELECT COALESCE(c.job, p.job, j.id) FROM replicas r "
                        "JOIN jobs j ON j.id = r.job AND j.verdict = r.digest "
                        "LEFT JOIN claims c ON c.id = j.tests "
                        "LEFT JOIN proofs p ON p.certificate = j.work WHERE r.{} = ?)",
                        column),
            value);
  };
  for (const std::string& name : request.names) {
    if (find_jobs(ledger, condition + " AND name = ?", {name}).empty()) {
      throw InputError(fmt::format("{} is not the name of a finished job", excerpt(name)));
    }
  }
  if (!request.names.empty())
    require("name IN (SELECT value FROM json_each(?))", Json(request.names).dump());
  if (request.host) require_of_replica("host", request.host);
  if (request.user) require_of_replica("user", request.user);
  if (request.version) require_of_replica("version", std::lround(100 * *request.version));
  if (!request.since.empty())
    require("finished_at >= ?", start_of_day(ledger, "--since", request.since));
  if (!request.until.empty())
    require("finished_at < ?", start_of_day(ledger, "--until", request.until) + kDay);
  if (values.empty())
    throw InputError("choose jobs by name, --host, --user, --app-version, --since or --until");
  return find_jobs(ledger, condition, values);
}

// Returns whether the job gets one.
bool plan_recheck(Database& ledger, const Job& job, const RecheckRequest& request) {
  const auto second_method = job.unit.work().second_method();
  if (request.by_second_method && !second_method) return false;
  const WorkUnit unit = request.by_second_method ? WorkUnit(*second_method) : job.unit;
  const Claim claim = find_claim(ledger, job, job.verdict.value()).value();
  const bool is_under_way =
      ledger.integer(
          "SELECT id FROM jobs WHERE tests = ? AND work = ? AND +state IN ('planned', 'issued')",
          {claim.id, unit.identity().dump()}) != 0;
  if (is_under_way) return false;
  // Anyone can say "composite", so that answer by a second method needs a replica of its own.
  const bool is_easily_guessed =
      request.by_second_method && !job.unit.work().finding(claim.outcome(ledger));
  if (!request.dry_run) plan_check(ledger, claim, unit, is_easily_guessed ? 2 : 1);
  return true;
}

}  // namespace

void plan_known_answers(Project& project, const std::vector<std::filesystem::path>& results) {
  Database& ledger = project.ledger();
  ledger.atomically([&] {
    for (const std::filesystem::path& file : results) {
      const Result result = Result::read(file);
      with_source(file.string(), [&] {
        check_result(result.work, result);
        refuse_if_it_needs_input(result.work);
      });
      const Job job = plan_job(ledger, {result.work, "known"});
      ledger.run("UPDATE jobs SET verdict = ? WHERE id = ?",
                 {add_claim(ledger, job, result.outcome, "upheld").digest, job.id});
    }
  });
  fmt::print("Known-answer jobs planned: {}\n", results.size());
}

void plan_rechecks(Project& project, const RecheckRequest& request) {
  Database& ledger = project.ledger();
  const std::vector<Job> jobs = chosen_jobs(ledger, request);
  std::size_t planned = 0;
  for (const Job& job : jobs) {
    ledger.atomically([&] { planned += plan_recheck(ledger, job, request) ? 1U : 0U; });
  }
  fmt::print("Rechecks {}: {} of the {} jobs chosen\n",
             request.dry_run ? "that would be planned" : "planned", planned, jobs.size());
}

}  // namespace residuum::server
