"""What `status` and the page say is done, and verified."""

import json

import pytest

SMALL = ["--task-size", 20, "--sieve-bits", 16, "--seconds", 0]
FALLS = "Each start above 1 falls below itself, or joins the path of a smaller one."


def finish_range(grid, name, first, last):
    grid.project.admin("campaign", "start", name, "collatz", "--from", first, "--to", last, *SMALL)
    grid.settle()
    for job in grid.project.jobs("state = 'issued' AND purpose = 'campaign'"):
        grid.answer(job, 1, 2)
    return grid.project.campaign(name)["statement"]


def test_a_range_says_on_whose_work_it_rests(grid, project):
    published = "David Barina's published verification below 2^71"
    assert finish_range(grid, "low", 2, 2) == (
        f"{FALLS} Every start below 3,145,728 reaches 1, given {published}.")
    assert finish_range(grid, "first", 0, 1) == "Every start below 2^21 reaches 1."
    assert project.campaign("low")["statement"].endswith("given the campaign first.")

    assert finish_range(grid, "beyond", 2**51 + 1, 2**51 + 1) == (
        f"{FALLS} That they reach 1 is not shown, for want of the starts from 2^71 up to them.")
    finish_range(grid, "between", 2**51, 2**51)
    assert project.campaign("beyond")["statement"].endswith(
        f"reaches 1, given {published} and the campaign between.")
    assert "and the campaign between." in grid.page()


def test_a_start_that_did_not_fall_is_a_gap(grid, project):
    first = grid.start("collatz", "--from", 5, "--to", 7, *SMALL)
    _, second, third = project.jobs()
    grid.answer(first, 1, 2)
    grid.answer(third, 1, 2)
    # No such start is known, so the ledger is told that one has passed the checks.
    for user in (1, 2):
        grid.upload(second, user)
    project.tick()
    project.admin("validate", "--once")
    project.ledger("UPDATE claims SET outcome = json_set(outcome, '$.unsettled', json(?)) "
                   "WHERE job = ?", json.dumps([str(6 << 20)]), second["id"])
    grid.settle()
    status = project.campaign("test")
    assert (status["state"], status["verified_through"]) == ("running", "5")
    assert [gap["state"] for gap in status["gaps"]] == ["unsettled"]
    assert '<rect class="gap"' in grid.page()


def test_shares_are_of_the_work_and_unsent_work_is_not_in_progress(grid, project):
    job = grid.start("prp", "--from", 21690, "--to", 21720)
    assert (len(project.jobs()), project.campaign("test")["share_done"]) == (2, 0)
    assert '<rect class="open"' not in grid.page()
    assert '<rect class="done" x="199"' not in grid.page()
    project.send(2, project.jobs()[1]["name"])
    assert '<rect class="open" x="199"' in grid.page()
    grid.answer(job, 1)
    assert project.campaign("test")["share_done"] == 0.5


@pytest.mark.parametrize("last, primes", [(10_000, 34), (3_000_000, 215_621)])
def test_work_that_has_no_job_yet_counts(grid, project, last, primes):
    project.set(queue_depth=1)
    grid.answer(grid.start("ll", "--from", 9688, "--to", last), 1, 2)
    assert project.campaign("test")["share_done"] == pytest.approx(1 / primes, rel=0.002)


def test_excluded_exponents_are_not_passed_off_as_tested(grid, project):
    (project.folder / "factored.csv").write_text("Exponent,Factor\n37,223\n")
    grid.answer(grid.start("ll", "--from", 32, "--to", 41, "--exclude", "factored.csv"), 1, 2)
    assert [json.loads(job["work"])["exponent"] for job in project.jobs()] == [41]
    assert project.campaign("test")["statement"].endswith("that were excluded: 1.")
