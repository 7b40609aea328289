#include "server/site/finders.hpp"

#include "server/common/log.hpp"
#include "server/ledger/discoveries.hpp"

namespace residuum::server {
namespace {

// BOINC drops a notice whose sender is no user, so the finder is the sender too.
void send_notice(Project& project, Id user, const std::string& what) {
  constexpr int kPrivateMessage = 3;
  Database& boinc = project.boinc();
  const std::string text = fmt::format(
      "Congratulations! Your computer made this discovery, which is now public:\n\n"
      "{}\n\n[url={}residuum.html]See the announcement.[/url]",
      what, project.option("master_url"));
  if (boinc.run("INSERT INTO private_messages (userid, senderid, date, subject, content) "
                "SELECT id, id, ?, 'You have made a discovery', LEFT(?, 10000) FROM user "
                "WHERE id = ? AND LEFT(authenticator, 7) <> 'deleted'",
                {now(), text, user}) == 0)
    return;
  boinc.run(
      "INSERT INTO notify (userid, create_time, type, opaque) VALUES (?, ?, ?, LAST_INSERT_ID())",
      {user, now(), kPrivateMessage});
}

// IGNORE gives zeros to the columns that have no default.
void hand_out_badges(Database& boinc) {
  const auto badge = [&] {
    return boinc.integer("SELECT id FROM badge WHERE name = 'residuum_finder'");
  };
  if (badge() == 0) {
    boinc.run(
        "INSERT IGNORE INTO badge (create_time, name, title, description, image_url) VALUES "
        "(?, 'residuum_finder', 'Finder', 'Has made a discovery', 'residuum_badge.svg')",
        {now()});
  }
  // It would give away one who has chosen to be anonymous.
  const std::string finders =
      "SELECT user FROM residuum_find JOIN user ON id = user "
      "WHERE stands AND show_hosts AND LEFT(authenticator, 7) <> 'deleted'";
  boinc.run("DELETE FROM badge_user WHERE badge_id = ? AND user_id NOT IN (" + finders + ")",
            {badge()});
  boinc.run(
      "INSERT IGNORE INTO badge_user (badge_id, user_id, create_time) SELECT ?, user, ? FROM (" +
          finders + ") f",
      {badge(), now()});
}

}  // namespace

void honour_finders(Project& project) {
  Database& boinc = project.boinc();
  boinc.run("UPDATE residuum_find SET stands = 0");
  for (const Discovery& found : all_discoveries(project.ledger())) {
    if (!found.is_public() || !found.finder) continue;
    if (boinc.run("INSERT IGNORE INTO residuum_find VALUES (?, ?, ?, ?, 0)",
                  {found.job, found.finder, found.what, found.found_at}) > 0)
      send_notice(project, *found.finder, found.what);
    boinc.run("UPDATE residuum_find SET stands = 1 WHERE job = ?", {found.job});
  }
  if (boinc.row("SELECT 1 FROM residuum_find LIMIT 1")) hand_out_badges(boinc);
}

}  // namespace residuum::server
