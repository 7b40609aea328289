"""Trial factoring is paid for on its witnesses, and whoever skips work is caught."""

import json

import pytest

from support.lies import without_witnesses
from support.project import INVALID, VALID

NO_FACTOR = ["tf", "--from", 31005631, "--to", 31005631, "--bits-from", 43, "--bits-to", 46]


def skipping_the_last_fifth(result):
    count = result["outcome"]["witness_count"]
    return without_witnesses(result, lambda place: place > 0.8 * count)


def test_one_honest_result_will_do_and_its_list_is_not_kept(grid, project):
    job = grid.start(*NO_FACTOR)
    grid.answer(job, 1)
    assert project.marks(job) == {1: VALID}
    assert grid.basis(job) == project.campaign("test")["basis"] == "witnessed"
    kept = json.loads(project.admin("export", "jsonl"))["outcome"]
    assert kept == {name: value for name, value in grid.truth(job)["outcome"].items()
                    if name != "witnesses"}
    line = json.loads(project.admin("export", "--gimps"))
    assert line.items() >= {"worktype": "TF", "status": "NF", "bitlo": 43, "bithi": 46}.items()


def test_a_skipped_fifth_gets_a_replica(grid, project):
    job = grid.start(*NO_FACTOR)
    grid.upload(job, 1, skipping_the_last_fifth)
    grid.settle()
    assert grid.state(job) == "issued" and INVALID not in project.marks(job).values()
    grid.answer(job, 2)
    assert project.marks(job) == {1: INVALID, 2: VALID}


def test_two_who_skip_alike_are_audited(grid, project):
    project.set(spot_slices=64)
    job = grid.start(*NO_FACTOR)
    for user in [1, 2]:
        grid.upload(job, user, skipping_the_last_fifth)
        grid.settle()
    assert project.marks(job) == {1: INVALID, 2: INVALID}


def test_an_invented_witness_is_refused(grid, project):
    def inventing(result):
        witnesses = result["outcome"]["witnesses"]
        witnesses[-1] = str(int(witnesses[-1]) + 8 * 31005631)
        return result

    job = grid.start(*NO_FACTOR)
    grid.upload(job, 1, inventing)
    grid.settle()
    assert project.marks(job) == {1: INVALID}


def test_the_server_finds_a_small_factor_that_was_hidden(grid, project):
    def hiding(result):
        outcome = result["outcome"]
        place = outcome["witnesses"].index(outcome["factors"].pop())
        return without_witnesses(result, lambda other: other == place)

    job = grid.start("tf", "--from", 29117381, "--to", 29117381, "--bits-to", 46)
    grid.upload(job, 1, hiding)
    grid.settle()
    grid.answer(job, 2)
    assert (project.marks(job), grid.basis(job)) == ({1: INVALID, 2: VALID}, "proved")


def test_a_small_exponent_has_no_witnesses_and_needs_a_replica(grid, project):
    job = grid.start("tf", "--from", 127, "--to", 127, "--bits-to", 24)
    grid.answer(job, 1)
    assert grid.state(job) == "issued"
    grid.answer(job, 2)
    assert grid.basis(job) == "agreed"


@pytest.mark.parametrize("is_trusted", [False, True])
def test_only_one_who_skims_a_little_of_every_job_is_rechecked(grid, project, is_trusted):
    if is_trusted:
        project.ledger("INSERT INTO trusted_accounts VALUES (1, 0)")
    project.set(server_check_seconds=0, server_dispute_seconds=0)
    grid.start("tf", "--from", 31005631, "--to", 31006500, "--bits-from", 44, "--bits-to", 47)
    jobs = project.jobs()
    assert len(jobs) > 45
    for job in jobs[:15]:
        grid.upload(job, 2)
    grid.settle()
    assert not grid.open_checks()
    for job in jobs[15:]:
        grid.upload(job, 1, lambda result: without_witnesses(result, lambda place: place % 33 == 0))
    grid.settle()
    grid.settle()
    check = grid.open_checks()[0]
    (skimmed,) = [job for job in jobs[15:] if job["work"] == check["work"]]
    assert project.marks(skimmed) == {1: VALID}
    grid.answer(check, 3)
    grid.settle()
    assert (grid.state(skimmed), project.marks(skimmed)) == ("retracted", {1: INVALID})
    assert grid.basis(check) == "witnessed"
    assert project.jobs("id = ?", check["id"])[0]["purpose"] == "campaign"
