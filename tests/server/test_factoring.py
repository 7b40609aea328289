"""Campaigns that factor first, and leave exponents out."""

import json

import pytest

from support.project import INVALID, VALID

BOUNDS = ["--b1", 50, "--b2", 211]
NO_TRIAL = ["--bits-to", 0]


def open_work(project):
    return [(work["kind"], work["exponent"])
            for work in (json.loads(job["work"]) for job in project.jobs("state = 'issued'"))]


@pytest.mark.parametrize("positions", [["--from", 10061, "--to", 10093], ["--list", "wanted.txt"]])
def test_only_survivors_are_tested(grid, project, positions):
    (project.folder / "wanted.txt").write_text("10061\n10067\n10093\n")
    (project.folder / "factored.txt").write_text("11\nM10067\n10069\n10079\n10091\n")
    grid.start("prp", *positions, "--factor-first", *NO_TRIAL, *BOUNDS, "--exclude", "factored.txt")
    assert open_work(project) == [("pm1", 10061), ("pm1", 10093)]
    for job in project.jobs():
        grid.answer(job, 1, 2)
    assert open_work(project) == [("prp", 10061)]
    assert project.campaign("test")["verified"] == "nothing yet"
    assert 0.4 < project.campaign("test")["share_done"] < 1

    grid.answer(project.jobs()[-1], 1)
    assert project.campaign("test").items() >= {
        "state": "finished", "share_done": 1, "basis": "proved",
        "jobs_by_basis": {"agreed": 1, "proved": 2}}.items()
    assert "2 of the 3" in project.admin("recheck", "--dry-run", "--since", "2020-01-01")
    lines = [json.loads(line) for line in project.admin("export", "--gimps").splitlines()]
    assert [(line["status"], line.get("factors")) for line in lines] == [
        ("NF", None), ("F", ["306665713"]), ("C", None)]


def test_the_generator_chooses_bounds(grid, project):
    work = json.loads(grid.start("prp", "--from", 136279841, "--to", 136279841,
                                 "--factor-first")["work"])
    assert (work["kind"], work["bits_from"]) == ("tf", 1) and 74 <= work["bits_to"] <= 78


def test_the_bounds_of_p_minus_1_know_the_depth_of_trial(grid, project):
    for bits in [30, 48]:
        project.admin("campaign", "start", f"to-{bits}", "prp", "--from", 1257787, "--to", 1257787,
                      "--factor-first", "--bits-to", bits, "--again")
        grid.settle()
        grid.answer(project.jobs()[-1], 1)
    shallow, deep = (json.loads(job["work"]) for job in project.jobs("name LIKE 'pm1-%'"))
    assert 100 < shallow["b1"] < shallow["b2"] and shallow != deep


def test_a_campaign_of_1_0_0_goes_on_without_trial(grid, project):
    project.admin("campaign", "start", "old", "ll", "--from", 10061, "--to", 10061,
                  "--factor-first")
    project.ledger("""UPDATE campaigns SET fields = '{"factor_first":"true","kind":"ll"}'""")
    grid.settle()
    assert open_work(project) == [("pm1", 10061)]


def test_a_host_that_skips_stage_2_is_caught(grid, project):
    job = grid.start("pm1", "--from", 10061, "--to", 10061, *BOUNDS)
    only_stage_1 = grid.truth({"work": json.dumps({**json.loads(job["work"]),
                                                   "b2": 50})})["outcome"]
    assert only_stage_1["factors"] == grid.truth(job)["outcome"]["factors"]
    grid.upload(job, 1, lambda result: {**result, "outcome": only_stage_1})
    grid.answer(job, 2)
    grid.answer(job, 3)
    assert project.marks(job) == {1: INVALID, 2: VALID, 3: VALID}


def test_a_factor_beyond_the_bounds_is_kept_and_spares_the_test(grid, project):
    job = grid.start("prp", "--from", 10007, "--to", 10007, "--factor-first", *NO_TRIAL, "--b1", 2,
                     "--b2", 2)
    assert grid.truth(job)["outcome"]["factors"] == []
    grid.upload(job, 1, lambda result: {**result, "run": {"extra_factor": "240169"}})
    grid.upload(job, 2, lambda result: {**result, "run": {"factors": ["240171", 7, "1", {}]}})
    grid.settle()
    assert json.loads(project.admin("export", "jsonl"))["extra_factors"] == ["240169"]
    line = json.loads(project.admin("export", "--gimps"))
    assert (line["status"], line["factors"]) == ("F", ["240169"])
    assert (project.campaign("test")["state"], open_work(project)) == ("finished", [])


@pytest.mark.parametrize("kind, said, exported",
                         [("ll", 17, 17), ("ll", 4441, 0), ("ll", "=1+1", 0), ("prp", 17, 0)])
def test_the_export_has_the_shift_of_the_finder(grid, project, kind, said, exported):
    job = grid.start(kind, "--from", 4441, "--to", 4441)
    grid.upload(job, 1, lambda result: {**result, "run": {"shift": said}})
    grid.upload(job, 2, lambda result: {**result, "run": {"shift": 99}})
    grid.settle()
    line = json.loads(project.admin("export", "--gimps"))
    assert (line["user"], line["shift-count"]) == ("Ann", exported)


def test_a_new_prime_is_not_exported_before_its_release(grid, project):
    job = grid.start("ll", "--from", 4441, "--to", 4441)
    grid.answer(job, 1, 2)
    assert project.admin("export", "--gimps")
    project.ledger("UPDATE claims SET outcome = json_set(outcome, '$.prime', json('true'))")
    assert project.admin("export", "--gimps") == ""


@pytest.mark.parametrize("options, named", [
    (["collatz", "--from", 1, "--to", 2, "--exclude", "config.xml"], "--exclude"),
    (["collatz", "--from", 1, "--to", 2, "--factor-first"], "factor_first"),
    (["pm1", "--from", 11, "--to", 13, "--factor-first"], "--factor-first"),
    (["prp", "--from", 11, "--to", 13, "--factor-first", "--proof-power", 14], "proof_power"),
    (["prp", "--from", 11, "--to", 13, "--known-factors", 23], "known_factors"),
    (["cert", "--from", 11, "--to", 13], "--proof-power"),
])
def test_a_campaign_that_could_not_work_is_refused(project, options, named):
    assert named in project.admin("campaign", "start", "test", *options, status=2)


def test_a_prp1_without_a_verdict_is_followed_by_a_test(grid, project):
    grid.answer(grid.start("prp1", "--from", 61, "--to", 61, "--b1", 2000, "--b2", 2000), 1, 2)
    assert project.campaign("test")["verified_through"] is None
    grid.settle()
    grid.answer(project.jobs()[-1], 1, 2)
    assert project.campaign("test")["verified"] == "exponents 61 to 61"


@pytest.mark.parametrize("work", [["pm1", *BOUNDS], ["prp", "--iterations", 10]])
def test_a_campaign_that_decides_nothing_says_so(grid, project, work):
    grid.answer(grid.start(*work, "--from", 9689, "--to", 9689), 1, 2)
    assert project.campaign("test")["verified"] == "exponents 9,689 to 9,689, without verdicts"
