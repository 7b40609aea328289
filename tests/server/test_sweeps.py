"""A sweep's campaign: its bound is verified only by all of its shards."""

import json
import re

import pytest

SWEEP = ["collatz-sweep", "--bound-bits", 32, "--shards", 4, "--report-bits", 55]
TITLE = "Path records that reach 2^55"
RECORDS = ["319804831", "1410123943"]


def records_on_the_page(project):
    project.admin("report", "--out", "page.html")
    page = (project.folder / "page.html").read_text()
    return re.findall("<caption>(.*?)<", page), re.findall(r"<tr><td>(\d+)", page)


def test_the_bound_and_its_records_wait_for_the_last_shard(grid, project):
    grid.start(*SWEEP)
    *others, last = project.jobs()
    assert len(others) == 3
    for job in others:
        grid.answer(job, 1, 2)
    assert project.campaign("test")["verified"] == "shards 0 to 2 of 4"
    assert records_on_the_page(project)[0] == [TITLE + ", among the results so far"]

    grid.answer(last, 1, 2)
    assert project.campaign("test")["verified"] == "starts below 2^32"
    assert records_on_the_page(project) == ([TITLE], RECORDS)


def test_no_new_record_is_shown_until_the_highest_is_released(grid, project):
    grid.start(*SWEEP)
    lower, higher, *_ = project.jobs()
    # No real start this small sets a new record, so the ledger is told of two.
    for job, start, bits in [(lower, 5, 140), (higher, 7, 141)]:
        grid.answer(job, 1, 2)
        project.ledger(
            "UPDATE claims SET outcome = json_set(outcome, '$.reports', json(?)) WHERE job = ?",
            f'[{{"n": "{start}", "peak": "{2**bits}"}}]', job["id"])
    project.ledger("INSERT INTO discoveries (job, what, height, state) "
                   "VALUES (?, 'A record', ?, 'confirmed')", higher["id"], str(2**141))
    assert records_on_the_page(project)[1] == []
    project.admin("release", higher["name"])
    assert records_on_the_page(project)[1] == ["5", "7"]


def test_a_sweep_from_a_power_of_two_says_what_it_rests_on(grid, project):
    def finish(name, *options):
        project.admin("campaign", "start", name, "collatz-sweep", "--shards", 1, *options)
        grid.settle()
        grid.answer(project.jobs()[-1], 1, 2)
        return project.campaign("upper")

    upper = finish("upper", "--bound-bits", 33, "--from-bits", 32)
    assert upper["verified"] == "starts from 2^32 to below 2^33"
    assert "Every start below 2^33 reaches 1, given David Barina's" in upper["statement"]
    assert finish("lower", "--bound-bits", 32)["statement"].endswith(
        "Every start below 2^33 reaches 1, given the campaign lower.")


def test_a_new_campaign_reports_whatever_could_be_a_record(grid):
    job = grid.start("collatz-sweep", "--bound-bits", 75, "--shards", 2**26)
    assert json.loads(job["work"])["report_bits"] == 138


def test_a_spot_check_refutes_colluders(grid, project):
    grid.lie(grid.start(*SWEEP), 1, 2)
    assert project.campaign("test")["verified"] == "nothing yet"
    assert not project.jobs("state = 'done'")


@pytest.mark.parametrize("options, named", [
    (["--bound-bits", 60], "shards"),
    (["--shards", 4], "bound_bits"),
    (["--bound-bits", 40, "--shards", 2, "--from-bits", 40], "from_bits"),
    (["--bound-bits", 40, "--shards", 2, "--report-bits", 62], "68 or more"),
    (["--bound-bits", 40, "--shards", 2, "--from", 0, "--to", 2], "--to"),
])
def test_a_campaign_that_could_not_work_is_refused(project, options, named):
    assert named in project.admin("campaign", "start", "test", "collatz-sweep", *options, status=2)
