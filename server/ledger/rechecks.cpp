#include "server/ledger/rechecks.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/base/errors.hpp"
#include "server/common/log.hpp"
#include "server/ledger/claims.hpp"
#include "server/ledger/queries.hpp"

namespace residuum::server {
namespace {

std::int64_t start_of_day(Ledger& ledger, const char* option, const std::string& date) {
  const std::int64_t time = ledger.integer("SELECT strftime('%s', ?)", {date});
  if (utc_date(time) != date) {
    throw InputError(
        fmt::format("{} must be a date such as 2026-12-31, not {}", option, excerpt(date)));
  }
  return time;
}

// A condition on the table of jobs, and its values.
std::pair<std::string, Values> chosen_jobs(Ledger& ledger, const RecheckRequest& request) {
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
                        "LEFT JOIN proofs p ON p.result = j.certifies WHERE r.{} = ?)",
                        column),
            value);
  };
  for (const std::string& name : request.names) {
    if (find_jobs(ledger, condition + " AND name = ?", {name}).empty()) {
      throw InputError(fmt::format("{} is not the name of a finished job", excerpt(name)));
    }
  }
  if (!request.names.empty())
    require("name IN (SELECT value FROM json_each(?))", FieldWriter::as_text(request.names));
  if (!request.basis.empty()) require("basis = ?", request.basis);
  if (!request.kind.empty()) require("json_extract(work, '$.kind') = ?", request.kind);
  if (request.host) require_of_replica("host", request.host);
  if (request.user) require_of_replica("user", request.user);
  if (request.version) require_of_replica("version", std::lround(100 * *request.version));
  if (!request.since.empty())
    require("finished_at >= ?", start_of_day(ledger, "--since", request.since));
  if (!request.until.empty())
    require("finished_at < ?", start_of_day(ledger, "--until", request.until) + kDay);
  if (values.empty())
    throw InputError(
        "choose jobs by name, --host, --user, --app-version, --basis, --since or --until");
  return {condition, values};
}

// A repeat without a proof could not overturn what is proved, or what the admin has confirmed.
constexpr const char* kCanBeOverturned =
    " AND (basis = 'agreed' OR takes_proof OR "
    "(SELECT basis FROM claims WHERE job = jobs.id AND digest = verdict) = 'agreed')";

// Those that have no such check under way, and that the method suits.
std::vector<Id> jobs_to_recheck(Ledger& ledger, const std::string& condition, const Values& values,
                                bool by_second_method) {
  std::vector<Id> ids;
  ledger.each(fmt::format("SELECT id, {} FROM jobs WHERE {} AND id NOT IN (SELECT j.id FROM jobs k "
                          "JOIN claims c ON c.id = k.tests JOIN jobs j ON j.id = c.job "
                          "WHERE k.state IN ('planned', 'issued') AND {})",
                          by_second_method ? "work" : "NULL",
                          condition + (by_second_method ? "" : kCanBeOverturned),
                          by_second_method ? "k.name GLOB 'll-*'" : "k.work = j.work"),
              values, [&](const Row& row) {
                if (!by_second_method || work_in(row.text(1)).work().second_method())
                  ids.push_back(row.integer(0));
              });
  return ids;
}

void plan_recheck(Ledger& ledger, const JobRecord& job, bool by_second_method) {
  const Claim claim = accepted_claim(ledger, job);
  if (by_second_method) {
    // Anyone can guess the verdict, so the answer needs a replica of its own.
    plan_check(ledger, claim, WorkUnit(job.unit.work().second_method()), 2);
  } else {
    plan_check(ledger, claim, job.unit);
  }
}

}  // namespace

RecheckCounts plan_rechecks(Ledger& ledger, const RecheckRequest& request) {
  constexpr std::size_t kJobsPerTransaction = 1000;
  const auto [condition, values] = chosen_jobs(ledger, request);
  const std::int64_t chosen =
      ledger.integer("SELECT COUNT(*) FROM jobs WHERE " + condition, values);
  const std::vector<Id> ids = jobs_to_recheck(ledger, condition, values, request.by_second_method);
  for (std::size_t first = 0; first < ids.size() && !request.dry_run;
       first += kJobsPerTransaction) {
    ledger.atomically([&] {
      for (std::size_t i = first; i < std::min(first + kJobsPerTransaction, ids.size()); ++i)
        plan_recheck(ledger, job_with_id(ledger, ids[i]), request.by_second_method);
    });
  }
  return {chosen, ids.size()};
}

}  // namespace residuum::server
