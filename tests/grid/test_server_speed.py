"""The server's benchmark. It fills a new project with made-up work.
Run it with pytest's -s to see the figures."""

import json
import os
import subprocess
import time

from support.programs import ADMIN, wait_until
from support.project import IN_PROGRESS, UNSENT, VALID

RECORDED = 1_000_000
OPEN = 10_000
TIMED_JOBS = 500


def fill_ledger(project):
    """Each job has its outcome and two replicas. They finished over the last 60 days."""
    project.admin("campaign", "start", "past", "collatz", "--from", 2**31, "--to", 2**31 + 2**21)
    project.ledger("UPDATE campaigns SET state = 'paused', cursor = ? WHERE name = 'past'",
                   RECORDED + OPEN)
    project.ledger(
        "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?1 + ?2) "
        "INSERT INTO jobs (name, work, purpose, quorum, credit, campaign, first, stop, state, "
        "verdict, finder, confirmer, finished_at) "
        "SELECT 'collatz-' || i, json_object('kind', 'collatz', 'task_id', 2147483648 + i), "
        "'campaign', 2, 5, (SELECT id FROM campaigns WHERE name = 'past'), i, i + 1, "
        "IIF(i < ?1, 'done', 'issued'), hex(randomblob(16)), 1, 2, "
        "IIF(i < ?1, ?3 - (?1 - i) * (?1 - i) / 200000, NULL) FROM n",
        RECORDED, OPEN, int(time.time()))
    project.ledger("INSERT INTO claims (job, digest, state, outcome) SELECT id, verdict, 'upheld', "
                   "json_object('peak', hex(randomblob(64))) FROM jobs WHERE state = 'done'")
    for user in [1, 2]:
        project.ledger("INSERT INTO replicas SELECT id, ?1, ?1, ?1, 100, finished_at, "
                       "'_0_r1_0', verdict FROM jobs WHERE state = 'done'", user)


def seconds_and_mebibytes(project, *command):
    start = time.monotonic()
    process = subprocess.Popen([ADMIN, *command], cwd=project.folder, stdout=subprocess.DEVNULL,
                               stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    figures = time.monotonic() - start, usage.ru_maxrss / 1024
    print("{}: {:.2f} s, {:.0f} MiB".format(command[0], *figures))
    return figures


def issue(project, label):
    seconds, _ = seconds_and_mebibytes(project, "generate", "--once")
    print(f"{label}: {TIMED_JOBS / seconds:.0f} jobs issued a second")
    time.sleep(2)  # The transitioner passes over workunits that were made this second.
    subprocess.run(["bin/transitioner", "--one_pass", "-d", "1"], cwd=project.folder, check=True)


def return_all(project, app, result_for):
    users = {}
    for replica in project.sql(
            "SELECT r.*, w.name AS job, v.id AS version FROM result r "
            "JOIN workunit w ON w.id = workunitid JOIN app ON app.id = r.appid "
            "JOIN app_version v ON v.appid = app.id AND plan_class LIKE '%%nvidia%%' "
            "WHERE server_state = %s AND app.name = %s", UNSENT, app):
        user = users[replica["job"]] = users.get(replica["job"], 0) + 1
        project.sql("UPDATE result SET server_state = %s, userid = %s, hostid = %s, "
                    "app_version_id = %s, sent_time = create_time, elapsed_time = 1, "
                    "flops_estimate = 1e9 WHERE id = %s",
                    IN_PROGRESS, user, user, replica["version"], replica["id"])
        project.upload_of(replica).write_text(json.dumps(result_for(replica["job"]), indent=2))
        project.mark_returned(replica)
    return 2 * len(users)


def results_a_second(project, app, result_for):
    def count(condition):
        return project.sql(f"SELECT COUNT(*) AS n FROM {condition} "
                           "AND appid = (SELECT id FROM app WHERE name = %s)", app)[0]["n"]

    results = return_all(project, app, result_for)
    (project.folder / "tmp_residuum").mkdir(exist_ok=True)
    start = time.monotonic()
    daemons = [subprocess.Popen(command.split(), cwd=project.folder / "tmp_residuum",
                                stderr=subprocess.DEVNULL)
               for command in ["../bin/transitioner --sleep_interval 1",
                               "../bin/residuum-admin validate --project ..",
                               f"../bin/script_assimilator --app {app} --sleep_interval 1 "
                               "--script residuum_assimilate"]]
    try:
        wait_until(lambda: time.sleep(0.3) or not count("workunit WHERE assimilate_state < 2"))
    finally:
        for daemon in daemons:
            daemon.kill()
    rate = results / (time.monotonic() - start)
    assert count(f"result WHERE validate_state = {VALID}") == results == 2 * TIMED_JOBS
    print(f"{app}: {rate:.0f} results checked and recorded a second")
    return rate


def test_speed_with_a_million_results(new_project, programs):
    project = new_project
    project.run_tool("stop")  # The benchmark starts the daemons that it times.
    wait_until(lambda: " locked " not in subprocess.check_output(
        ["bin/status", "-v"], cwd=project.folder, text=True), pause=1)
    (project.folder / "stop_daemons").unlink()
    project.set(queue_depth=TIMED_JOBS, third_user_share=0, sleep_seconds=0.2)
    for user in [1, 2]:
        project.sql("INSERT IGNORE INTO user SET id = %s, email_addr = id, authenticator = id",
                    user)
        project.sql("INSERT IGNORE INTO host SET id = %s, userid = id", user)

    # A known answer needs no spot check, and this one has all 4,096 slices.
    collatz = programs.result("collatz", 2**39, "--task-size", 32, "--sieve-bits", 26, "--json",
                              "--device", "host")
    project.admin("known", *[programs.folder / programs.write("known.json", collatz)] * TIMED_JOBS)
    issue(project, "collatz")
    project.admin("campaign", "start", "wave", "prp", "--from", 140000000, "--to", 141000000,
                  "--proof-power", 0)
    issue(project, "prp")
    fill_ledger(project)

    def made_up_prp(job):
        return {"format": 1, "work": json.loads(project.jobs("name = ?", job)[0]["work"]),
                "outcome": {"res64": "0123456789ABCDEF", "prime": False,
                            "res2048": "0123456789ABCDEF" * 32}}

    rates = [results_a_second(project, "residuum_prp_long", made_up_prp),
             results_a_second(project, "residuum_collatz_short", lambda job: collatz)]
    assert len(project.jobs("id <= ? AND state = 'done'", 2 * TIMED_JOBS)) == 2 * TIMED_JOBS
    assert seconds_and_mebibytes(project, "status")[0] < 1
    seconds, mebibytes = seconds_and_mebibytes(project, "recheck", "--since", "2020-01-01",
                                               "--dry-run")
    assert seconds < 10 and mebibytes < 100
    seconds, mebibytes = seconds_and_mebibytes(project, "report")
    assert seconds < 10 and mebibytes < 256
    assert min(rates) >= 50
