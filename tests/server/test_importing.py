"""A batch's results in a project's ledger, and the campaigns that pass over them."""

import json

import pytest

from support.batches import SWEEP, TASKS, Batch

EXPONENTS = ["ll", "--from", 9690, "--to", 9725]  # 9697, 9719 and 9721.


def issued(project, field):
    return [int(json.loads(job["work"])[field]) for job in project.jobs("state = 'issued'")]


def spoil(result):
    result["outcome"]["res64"] = "0123456789ABCDEF"
    del result["run"]


def test_a_campaign_passes_over_what_was_imported(grid, project, programs):
    batch = Batch(programs).plan(*EXPONENTS).run(0, 2)
    assert "Units missing: 1" in project.admin("import", batch.folder)
    grid.settle()
    assert issued(project, "exponent") == []
    assert project.campaign("batch")["jobs_by_basis"] == {"trusted": 2}
    assert batch.run().status()["missing"] == []
    assert "batch: 1\n" in project.admin("import", batch.folder)
    assert "batch: 0\n" in project.admin("import", batch.folder)
    assert project.campaign("batch")["state"] == "finished"

    assert "has been imported" in project.admin("campaign", "start", "same", *EXPONENTS)
    assert [project.campaign("same")[field] for field in ["state", "basis", "share_done"]] == [
        "finished", "trusted", 1]
    project.admin("campaign", "start", "again", *EXPONENTS, "--again")
    grid.settle()
    assert issued(project, "exponent") == [9697, 9719, 9721]


def test_jobs_of_another_size_are_cut_around_it(grid, project, programs):
    batch = Batch(programs).plan(*TASKS, "--from", 2, "--to", 5, "--seconds", 0).run(0, 1, 3)
    project.admin("campaign", "start", "test", *TASKS, "--from", 0, "--to", 7)
    project.admin("import", batch.folder)
    grid.settle()
    works = [json.loads(job["work"]) for job in project.jobs("state = 'issued'")]
    assert [(int(work["task_id"]), work["task_size"]) for work in works] == [
        (0, 21), (4, 20), (3, 21)]
    for job in project.jobs("state = 'issued'"):
        grid.answer(job, 1, 2)
    assert project.campaign("test")["statement"] == "Every start below 2^23 reaches 1."


def test_volunteers_finish_a_batch_that_is_resumed(grid, project, programs):
    project.admin("import", Batch(programs).plan(*SWEEP).run(1).folder, "--name", "sweep")
    project.admin("campaign", "resume", "sweep")
    grid.settle()
    assert sorted(issued(project, "shard")) == [0, 2, 3]


def test_a_retraction_reopens_what_rested_on_it(grid, project, programs):
    batch = Batch(programs).plan(*EXPONENTS).run()
    batch.change_result(1, spoil)
    project.admin("import", batch.folder)
    project.admin("campaign", "start", "test", *EXPONENTS)
    assert project.campaign("test")["verified_through"] == "9725"

    project.set(server_check_seconds=0, server_dispute_seconds=0)
    project.admin("recheck", project.jobs("name LIKE 'll-M9719%'")[0]["name"])
    grid.settle()
    grid.answer(grid.open_checks()[0], 1)
    assert project.campaign("test")["verified_through"] == "9697"
    for user in [2, 3]:
        for job in grid.open_checks():
            grid.answer(job, user)
    assert [job["name"][:8] for job in project.jobs("state = 'retracted'")] == ["ll-M9719"]
    assert project.campaign("test")["verified_through"] == "9697"
    grid.answer(project.jobs("state = 'issued'")[0], 4, 5)
    assert [project.campaign("test")[field] for field in ["state", "basis"]] == [
        "finished", "agreed"]


@pytest.mark.parametrize("is_audited", [True, False])
def test_what_the_batch_has_taken_back_leaves_the_ledger(grid, project, programs, is_audited):
    batch = Batch(programs).plan(*EXPONENTS).run()
    batch.change_result(1, spoil)
    project.admin("import", batch.folder)
    project.admin("campaign", "start", "test", *EXPONENTS)
    if is_audited:
        batch.admin("audit", "--slices", 3)
        Batch(programs, "batch/audits/1").run()
        assert "Retracted" in project.admin("import", batch.folder, status=1)
        grid.settle()
        assert (project.campaign("test")["verified_through"], issued(project, "exponent")) == (
            "9697", [])
    batch.result_path(1).unlink()
    assert "batch: 1\n" in project.admin("import", batch.run().folder)
    grid.settle()
    assert [job["state"] for job in project.jobs("name LIKE 'll-M9719%'")] == ["retracted", "done"]
    assert project.campaign("test")["state"] == "finished"


def test_a_statement_names_the_test_that_was_run(project, programs):
    project.admin("import", Batch(programs).plan("prp", *EXPONENTS[1:]).run().folder)
    project.admin("campaign", "start", "test", *EXPONENTS)
    assert project.campaign("test")["statement"].endswith(
        "the import batch, this holds instead: For each prime exponent p, 2^p - 1 has the verdict "
        "of a PRP test.")


def test_what_is_invalid_or_contradicts_the_ledger_is_left_out(grid, project, programs):
    project.set(server_check_seconds=0, server_dispute_seconds=0)
    grid.lie(grid.start("ll", "--from", 9697, "--to", 9697), 1, 2)
    batch = Batch(programs).plan(*EXPONENTS).run()
    batch.result_path(1).write_text("{")
    said = project.admin("import", batch.folder, status=1)
    assert "0.json: the ledger contradicts it" in said and "1.json" in said
    assert project.campaign("batch")["jobs_done"] == 1


def test_each_stage_of_factoring_is_entered_when_it_is_done(grid, project, programs):
    batch = Batch(programs).plan("ll", "--from", 10007, "--to", 10069, "--factor-first",
                                 "--bits-to", 25, "--b1", 20, "--b2", 50)
    for _ in range(3):
        project.admin("import", batch.run().folder)
        grid.settle()
        assert issued(project, "exponent") == []
    assert project.campaign("batch")["state"] == "finished"
    assert project.campaign("batch")["jobs_done"] == batch.status()["done"]


def test_tests_are_not_issued_again_for_their_proofs(grid, project, programs):
    batch = Batch(programs).plan("prp", *EXPONENTS[1:], "--proof-power", 2).run()
    project.admin("import", batch.folder)
    grid.settle()
    assert [job["state"] for job in project.jobs()] == ["done"] * 3
