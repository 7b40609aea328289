#include "server/site/publisher.hpp"

#include "server/common/embedded.hpp"
#include "server/common/log.hpp"
#include "server/ledger/publications.hpp"
#include "server/ledger/terms.hpp"
#include "server/site/finders.hpp"

namespace residuum::server {
namespace {

void set_number(Database& boinc, std::int64_t number) {
  boinc.run("REPLACE INTO residuum_publication VALUES (1, ?)", {number});
}

// As after a restore of either, or a kill between their commits.
void start_anew_if_out_of_step(Ledger& ledger, Database& boinc) {
  const std::int64_t count = count_publications(ledger);
  if (boinc.row("SELECT 1 FROM residuum_publication WHERE number = ?", {count})) return;
  boinc.run("TRUNCATE residuum_result");
  boinc.run("TRUNCATE residuum_total");
  mark_all_unpublished(ledger);
  set_number(boinc, count);
}

void add_to_totals(Database& boinc, const std::string& jobs, int sign) {
  for (const char* month : {"month", "0"}) {
    boinc.run(fmt::format("INSERT INTO residuum_total SELECT search, {}, user, ? * COUNT(*), "
                          "? * SUM(r.credit) FROM residuum_result r WHERE job IN ({}) "
                          "GROUP BY 1, 2, 3 ON DUPLICATE KEY UPDATE "
                          "results = results + VALUES(results), "
                          "residuum_total.credit = residuum_total.credit + VALUES(credit)",
                          month, jobs),
              {sign, sign});
  }
}

void insert_result(Database& boinc, const PublicResult& shown) {
  const WorkUnit& unit = shown.result.work;
  for (const auto& [user, credit] : shown.credit_by_user) {
    boinc.run("INSERT INTO residuum_result VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
              {shown.job, user, search_of(unit.kind_name()),
               unit.identity().peek<std::int64_t>("exponent"), shown.finished_at,
               fmt::format("{:%Y%m}", fmt::gmtime(shown.finished_at)), credit, shown.basis,
               shown.result.public_summary()});
  }
}

}  // namespace

bool has_site_tables(Project& project) {
  return project.boinc().row("SHOW TABLES LIKE 'residuum_publication'").has_value();
}

void add_site_tables(Project& project) {
  project.boinc().run_script(asset_file("site/tables.sql"));
}

bool publish_results(Project& project) {
  Ledger& ledger = project.ledger();
  Database& boinc = project.boinc();
  start_anew_if_out_of_step(ledger, boinc);
  if (!has_unpublished_jobs(ledger)) return false;
  publish_some_jobs(ledger, [&](const Publication& publication) {
    const std::string jobs = fmt::format("{}", fmt::join(publication.jobs, ", "));
    boinc.atomically([&] {
      add_to_totals(boinc, jobs, -1);
      boinc.run(fmt::format("DELETE FROM residuum_result WHERE job IN ({})", jobs));
      for (const PublicResult& result : publication.results) insert_result(boinc, result);
      add_to_totals(boinc, jobs, 1);
      honour_finders(project);
      set_number(boinc, publication.number);
    });
  });
  return has_unpublished_jobs(ledger);
}

}  // namespace residuum::server
