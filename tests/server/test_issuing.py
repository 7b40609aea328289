"""Campaigns, the generator, and deadlines."""

import contextlib
import json
import random
import sqlite3
import subprocess
import time

import pytest

from support.programs import ADMIN
from support.stand_in_tools import insert

DAY = 86400


def works(project, field):
    return [json.loads(job["work"])[field] for job in project.jobs()]


def test_a_killed_generator_leaves_no_gap_and_no_duplicate(project):
    project.admin("campaign", "start", "test", "ll", "--from", "M10,000", "--to", 10300)
    moments = random.Random(1)
    for _ in range(15):
        process = subprocess.Popen([ADMIN, "generate"], cwd=project.folder)
        time.sleep(moments.uniform(0, 0.3))
        process.kill()
        process.wait()
    assert 0 < len(project.jobs())
    project.admin("generate", "--once")
    project.admin("generate", "--once")
    primes = [p for p in range(10000, 10301) if all(p % d for d in range(2, 102))]
    assert works(project, "exponent") == primes
    assert sorted(row["name"] for row in project.sql("SELECT name FROM workunit")) == sorted(
        job["name"] for job in project.jobs("state = 'issued'"))


def test_searches_are_sized_to_the_target_and_cover_the_range(grid, project):
    grid.start("collatz", "--from", 2**31 + 1020, "--to", 2**31 + 3100, "--seconds", 25)
    pieces = [(int(task) << size, size)
              for task, size in zip(works(project, "task_id"), works(project, "task_size"))]
    assert [size for _, size in pieces] == [42, 49, 49, 49, 49, 44, 43, 42, 40]
    ends = [first + 2**size for first, size in pieces]
    assert [first for first, _ in pieces] == [(2**31 + 1020) << 40, *ends[:-1]]
    assert ends[-1] == (2**31 + 3101) << 40


def test_cpus_are_offered_what_takes_a_core_half_a_day_and_credit_is_by_the_reference(project):
    for size, task in [(50, 2**31), (51, 2**32)]:
        project.admin("campaign", "start", f"size{size}", "collatz", "--from", task,
                      "--to", task + 2**(size - 40) - 1, "--seconds", 1000)
    project.admin("generate", "--once")
    queues = project.status()["queues"]
    assert (queues["residuum_collatz_short"], queues["residuum_collatz_long"]) == (1, 1)
    starts = 2**50 * 33_880_411 / 2**32 * 5 / 9
    as_in_release_1 = (starts * 1.6e-7 + 33_880_411 * 5e-9 + 10) * 5e9 * 200 / 8.64e13
    assert project.jobs()[0]["credit"] == pytest.approx(as_in_release_1)


def test_the_queue_is_topped_up_unless_paused(grid, project):
    project.set(queue_depth=2)
    job = grid.start("ll", "--from", 9690, "--to", 9800)
    assert len(project.jobs()) == 2
    project.admin("campaign", "pause", "test")
    grid.answer(job, 1, 2)
    assert len(project.jobs()) == 2
    assert "verified  exponents 9,690 to 9,697" in project.admin("campaign", "list")
    project.admin("campaign", "resume", "test")
    grid.settle()
    assert len(project.jobs()) == 3


def test_cancelling_spares_work_that_has_been_started(grid, project):
    started = grid.start("ll", "--from", 9690, "--to", 9720)
    grid.upload(started, 1)
    project.admin("campaign", "cancel", "test")
    grid.settle()
    grid.answer(started, 2)
    assert [job["state"] for job in project.jobs()] == ["done", "abandoned"]


def test_a_failing_job_is_tried_again_and_then_shows_as_a_gap(grid, project):
    grid.start("ll", "--from", 9697, "--to", 9697)
    for _ in range(3):
        project.sql("UPDATE workunit SET error_mask = 2")
        grid.settle()
    assert [job["state"] for job in project.jobs()] == ["failed", "failed", "abandoned"]
    assert "gap       exponents 9,697 to 9,697 (abandoned)" in project.admin("status")
    project.admin("campaign", "resume", "test")
    grid.settle()
    grid.answer(project.jobs()[-1], 1, 2)
    assert project.campaign("test")["state"] == "finished"


@pytest.mark.parametrize("state", ["planned", "issued"])
def test_a_restored_ledger_has_lost_jobs_done_again(grid, project, state):
    job = grid.start("ll", "--from", 9697, "--to", 9697)
    grid.back_up()
    grid.answer(job, 1, 2)
    grid.restore()
    project.ledger("UPDATE jobs SET state = ?", state)
    grid.settle()
    assert [job["state"] for job in project.jobs()] == ["failed", "issued"]


def test_a_reader_of_a_restored_ledger_holds_up_nothing(grid, project):
    grid.start("ll", "--from", 9697, "--to", 9697)
    grid.back_up()
    grid.restore()
    project.admin("status")
    with contextlib.closing(sqlite3.connect(project.folder / "residuum/ledger.sqlite")) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM jobs").fetchone()
        assert "paused" in project.admin("campaign", "pause", "test")


def test_numbers_in_the_settings_may_be_quoted(grid, project):
    project.set(queue_depth="1", third_user_share="0.5")
    grid.start("ll", "--from", 9690, "--to", 9800)
    assert len(project.jobs()) == 1
    project.set(queue_depth="1,000")
    assert "queue_depth" in project.admin("generate", "--once", status=2)


@pytest.mark.parametrize("is_given_up", [False, True])
def test_the_uploads_of_submitted_jobs_are_deleted_in_time(grid, project, is_given_up):
    job = grid.submit({"kind": "ll", "exponent": 9697}, "ll-M9697-1")
    uploads = [project.upload_of(grid.upload(job, user)) for user in [1, 2][is_given_up:]]
    project.sql("UPDATE workunit SET error_mask = %s", 2 * is_given_up)
    grid.settle()
    assert all(path.exists() for path in uploads)
    project.set(upload_keep_days=0)
    grid.settle()
    assert not any(path.exists() for path in uploads)


def test_a_list_campaign(grid, project):
    (project.folder / "list").write_text("Exponent\r\nM9,719\r\n\r\n9697\r\n9719\r\n", "utf-16")
    grid.answer(grid.start("ll", "--list", "list"), 1, 2)
    assert works(project, "exponent") == [9697, 9719]
    assert project.campaign("test")["share_done"] == 0.5


@pytest.mark.parametrize("arguments, named", [
    (["bad name", "prp", "--from", 3, "--to", 9], "name"),
    (["test", "trial", "--from", 3, "--to", 9], "prp, ll, tf"),
    (["test", "prp", "--from", 9, "--to", 3], "--to"),
    (["test", "prp", "--from", 24, "--to", 28], "no work"),
    (["test", "prp", "--from", 3, "--to", 9, "--task-size", 30], "task_size"),
    (["test", "collatz", "--from", 0, "--to", 2**56], "--to"),
    (["test", "prp", "--list", "list"], "line 2"),
    (["test", "prp", "--from", 3, "--to", 9, "--seconds", 5], "--seconds"),
    (["test", "collatz-sweep", "--bound-bits", 72, "--shards", 65536, "--seconds", 5], "--seconds"),
    (["test", "clump", "--list", "list", "--seconds", 5], "--seconds"),
])
def test_a_bad_campaign_is_refused_whole(project, arguments, named):
    (project.folder / "list").write_text("7\n9\n")
    assert named in project.admin("campaign", "start", *arguments, status=2)
    assert not project.status()["campaigns"]


def test_a_trickle_that_the_database_refuses_holds_nothing_up(grid, project):
    project.sql("ALTER TABLE result CONVERT TO CHARACTER SET latin1")
    insert(project, "msg_from_host", hostid=1, variety="residuum_progress",
           xml="<result_name>&#x1F600;</result_name><fraction_done>0.5</fraction_done>")
    assert grid.start("ll", "--from", 9697, "--to", 9697)["state"] == "issued"
    assert not project.sql("SELECT id FROM msg_from_host")


def test_only_an_advancing_task_gets_more_time(grid, project):
    job = grid.start("ll", "--from", 9697, "--to", 9697)
    (replica,) = project.send(1)

    def days_left_after(fraction, host=1, age=0):
        project.sql("UPDATE result SET report_deadline = UNIX_TIMESTAMP(), "
                    "sent_time = UNIX_TIMESTAMP() - %s", age * DAY)
        insert(project, "msg_from_host", hostid=host, variety="residuum_progress",
               xml=f"<result_name>{replica['name']}</result_name>\n"
                   f"<fraction_done>{fraction}</fraction_done>")
        project.admin("generate", "--once")
        return round((project.replicas(job)[0]["report_deadline"] - time.time()) / DAY)

    assert days_left_after(1e-320) == 14
    assert days_left_after(0.1) == 14
    assert days_left_after(0.1) == 0
    assert days_left_after(0.2, host=2) == 0
    assert days_left_after("nan") == 0
    assert days_left_after(0.3, age=20) == 1
