"""The server's benchmark. It fills a new project with made-up work.
Run it with pytest's -s to see the figures."""

import concurrent.futures
import json
import os
import re
import subprocess
import threading
import time

import pytest

from made_up_host import MadeUpHost, fetch, idle_gpu
from support.programs import ADMIN, wait_until
from support.project import IN_PROGRESS, UNSENT, VALID

RECORDED = 1_000_000
OPEN = 10_000
USERS = 10_000
TIMED_JOBS = 500


def fill_ledger(project, outcome):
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
                   "? FROM jobs WHERE state = 'done'", json.dumps({**outcome, "slices": None}))
    # One user has had a hand in every job.
    for result, user in enumerate(["1", f"2 + id % {USERS}"]):
        project.ledger(f"INSERT INTO replicas SELECT id, ?, {user}, 1, 100, finished_at, "
                       "'_0_r1_0', verdict FROM jobs WHERE state = 'done'", result)
    project.sql("INSERT IGNORE INTO user (id, name, email_addr, authenticator, show_hosts) "
                f"SELECT seq, seq, seq, seq, 1 FROM seq_1_to_{USERS + 1}")


def made_up_prp(work):
    return {"format": 1, "work": json.loads(work),
            "outcome": {"res64": "0123456789ABCDEF", "prime": False,
                        "res2048": "0123456789ABCDEF" * 32}}


def slowest_page_seconds(project):
    start = time.monotonic()
    generator = subprocess.Popen([ADMIN, "generate"], cwd=project.folder, stderr=subprocess.DEVNULL)
    try:
        wait_until(lambda: not project.ledger("SELECT job FROM unpublished LIMIT 1"), seconds=1800,
                   pause=2)
    finally:
        generator.kill()
    print(f"publishing them all: {time.monotonic() - start:.0f} s")
    assert project.sql("SELECT COUNT(*) AS n FROM residuum_result")[0]["n"] >= 2 * RECORDED
    times = []
    for page, words in [("residuum.html", "past"), ("residuum_leaders.php", "1,000,"),
                        ("residuum_leaders.php?period=month", "Rank"),
                        ("residuum_volunteer.php?id=1", "Earlier"),
                        (f"residuum_volunteer.php?id=1&time={time.time() - 4e6:.0f}", "Earlier"),
                        (f"residuum_volunteer.php?id={USERS}", "Earlier"),
                        ("residuum_exponent.php?p=140000041", "composite")]:
        start = time.monotonic()
        assert words in fetch(project.url + page)
        times.append(time.monotonic() - start)
        print(f"{page}: {times[-1]:.3f} s")
    return max(times)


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
        project.sql("INSERT IGNORE INTO user SET id = %s, email_addr = id, authenticator = id, "
                    "name = id, show_hosts = 1", user)
        project.sql("INSERT IGNORE INTO host SET id = %s, userid = id", user)

    # A known answer needs no spot check, and this one has all 4,096 slices.
    collatz = programs.result("collatz", 2**39, "--task-size", 32, "--sieve-bits", 26, "--json",
                              "--device", "host")
    project.admin("known", *[programs.folder / programs.write("known.json", collatz)] * TIMED_JOBS)
    issue(project, "collatz")
    project.admin("campaign", "start", "wave", "prp", "--from", 140000000, "--to", 141000000,
                  "--proof-power", 0)
    issue(project, "prp")
    fill_ledger(project, collatz["outcome"])

    rates = [results_a_second(project, "residuum_prp_long",
                              lambda job: made_up_prp(project.jobs("name = ?", job)[0]["work"])),
             results_a_second(project, "residuum_collatz_short", lambda job: collatz)]
    assert len(project.jobs("id <= ? AND state = 'done'", 2 * TIMED_JOBS)) == 2 * TIMED_JOBS
    assert seconds_and_mebibytes(project, "status")[0] < 1
    seconds, mebibytes = seconds_and_mebibytes(project, "recheck", "--since", "2020-01-01",
                                               "--dry-run")
    assert seconds < 10 and mebibytes < 100
    seconds, mebibytes = seconds_and_mebibytes(project, "report")
    assert seconds < 10 and mebibytes < 256
    assert slowest_page_seconds(project) < 0.5
    assert min(rates) >= 50


@pytest.mark.parametrize("tasks_at_once", [1, 10])
def test_speed_of_the_whole_server(new_project, tasks_at_once):
    """With BOINC's own settings, but that a host may ask at any time."""
    project = new_project
    config = project.folder / "config.xml"
    config.write_text(re.sub(r"(<min_sendwork_interval>)\d+", r"\g<1>0", config.read_text()))
    project.set(queue_depth=1000, third_user_share=0)
    project.admin("campaign", "start", "wave", "prp", "--from", 140000000, "--to", 150000000,
                  "--proof-power", 0)
    is_over = threading.Event()

    def work(user):
        host, reports = MadeUpHost(project, user), []
        while not is_over.is_set():
            reply = host.ask(*idle_gpu("cuda", 6e13, tasks_at_once), *reports)
            reports = host.work_on(reply, lambda work: json.dumps(made_up_prp(work)))
            time.sleep(0 if reports else 1)

    def counts_after(seconds):
        time.sleep(seconds)
        return (project.sql("SELECT COUNT(*) AS n FROM result WHERE outcome = 1")[0]["n"],
                project.sql("SELECT COUNT(*) AS n FROM residuum_result")[0]["n"])

    with concurrent.futures.ThreadPoolExecutor(8) as pool:
        hosts = [pool.submit(work, user) for user in range(1, 9)]
        before, after = counts_after(60), counts_after(120)
        is_over.set()
    for host in hosts:
        host.result()
    returned, shown = ((end - start) / 120 for start, end in zip(before, after))
    print(f"{tasks_at_once} at once: {returned:.0f} results returned a second, "
          f"and {shown:.0f} paid, recorded and published")
    assert shown >= 25
