"""Campaigns in an admin's terms: ranges of starts, estimates, repeats and deletion."""

import json
import re

import pytest

from support.project import UNSENT


def start(project, name, *options, status=0):
    return project.admin("campaign", "start", name, *options, status=status)


def test_starts_are_rounded_out_to_whole_tasks(project):
    for first, last, expected in [
        ("2^71", "2^71+2^60", (2**71, 2**71 + 2**60 - 1)),
        (2**71, f"{2**71 + 2**60 - 1:,}", (2**71, 2**71 + 2**60 - 1)),
        ("2**71 - 1", "2^71 + 1", (2**71 - 2**40, 2**71 + 2**40 - 1)),
        (1, "10^6", (0, 2**40 - 1)),
        ("2^71", "2^71", (2**71, 2**71 + 2**40 - 1)),
    ]:
        said = start(project, "a", "collatz", "--from-start", first, "--to-start", last,
                     "--dry-run")
        assert "starts {:,} to {:,}\n".format(*expected) in said
    start(project, "a", "collatz", "--from-start", "2^71", "--to-start", "2^71+2^41")
    project.admin("generate", "--once")
    (work,) = (json.loads(job["work"]) for job in project.jobs())
    assert (int(work["task_id"]), work["task_size"]) == (2**30, 41)


def test_bad_starts_are_refused_with_the_cause(project):
    for options, cause in [
        (["collatz", "--from-start", "2e71", "--to-start", "2^72"], "such as 2^71"),
        (["collatz", "--from-start", "2^72", "--to-start", "2^71"], "--to-start must be from"),
        (["collatz", "--from-start", "2^71", "--to-start", "2^999"], "--to-start must be from"),
        (["collatz", "--from-start", "2^71"], "give both"),
        (["collatz", "--from-start", "2^71", "--to", 5], "excludes"),
        (["ll", "--from-start", 5, "--to-start", 7], "are for collatz"),
    ]:
        assert cause in start(project, "a", *options, status=2)


def estimate(project, *options):
    said = start(project, "a", *options, "--dry-run")
    return [float(re.search(pattern, said)[1].replace(",", ""))
            for pattern in [r"jobs +(\S+)", r"(\S+) GPU-days", r"(\S+) CPU-years"]]


def test_a_dry_run_counts_the_work_and_starts_nothing(project):
    jobs, days, years = estimate(project, "collatz", "--from-start", "2^71", "--to-start", "2^72")
    assert jobs == 2**21
    assert (days, years) == pytest.approx((2 * 2**31 * 0.032 / 86400, 2 * 2**31 * 29 / 3.15e7), 0.1)
    # There are 664,579 primes below 10^7, and 78,498 below 10^6.
    assert estimate(project, "ll", "--from", 10**6, "--to", 10**7)[0] == 664_579 - 78_498
    assert estimate(project, "ll", "--from", 10, "--to", 100, "--factor-first")[0] == 3 * 21
    (project.folder / "list").write_text("11\n13\n17\n")
    assert estimate(project, "ll", "--list", "list")[0] == 3
    assert estimate(project, "ll", "--from", 10, "--to", 100, "--exclude", "list")[0] == 18
    one = ["prp", "--from", 136279841, "--to", 136279841]
    assert estimate(project, *one)[1] == pytest.approx(136279841 * 156e-6 / 86400, 0.1)
    assert "153 MB of proofs" in start(project, "a", *one, "--dry-run")
    assert not project.status()["campaigns"]


def test_work_that_another_campaign_covers_is_refused(project):
    (project.folder / "list").write_text("101\n")
    start(project, "tests", "ll", "--from", 90, "--to", 110, "--exclude", "list")
    start(project, "starts", "collatz", "--from", 8, "--to", 9)
    start(project, "sweep", "collatz-sweep", "--bound-bits", 40, "--shards", 4)
    for options, other in [
        (["prp", "--from", 109, "--to", 200], "tests"),
        (["prp", "--from", 110, "--to", 200], None),
        (["ll", "--list", "list"], None),
        (["pm1", "--from", 90, "--to", 110], None),
        (["collatz", "--from", 19, "--to", 19, "--task-size", 39], "starts"),
        (["collatz", "--from", 20, "--to", 20, "--task-size", 39], None),
        (["collatz-sweep", "--bound-bits", 40, "--shards", 7], "sweep"),
        (["collatz-sweep", "--bound-bits", 41, "--shards", 4], None),
    ]:
        said = start(project, "new", *options, "--dry-run", status=2 if other else 0)
        assert not other or f"campaign {other}," in said and "--again" in said
    start(project, "again", "prp", "--from", 109, "--to", 200, "--again")


def test_a_cancelled_campaign_covers_only_what_it_finished(grid, project):
    job = grid.start("ll", "--from", 9697, "--to", 9721)
    for user in [1, 2]:
        grid.upload(job, user)
    grid.settle()
    project.admin("campaign", "cancel", "test")
    start(project, "all", "ll", "--from", 9697, "--to", 9721, status=2)
    start(project, "rest", "ll", "--from", 9698, "--to", 9721)


def test_only_a_campaign_that_never_ran_can_be_deleted(grid, project):
    grid.start("ll", "--from", 9697, "--to", 9721)
    project.admin("campaign", "delete", "test")
    grid.settle()
    assert not project.jobs() and not project.status()["campaigns"]
    assert not project.sql("SELECT id FROM result WHERE server_state = %s", UNSENT)

    grid.start("ll", "--from", 9697, "--to", 9721)
    project.send(1, project.jobs()[-1]["name"])
    assert "Cancel it instead" in project.admin("campaign", "delete", "test", status=2)
    assert len(project.sql("SELECT id FROM result WHERE server_state = %s", UNSENT)) == 5
