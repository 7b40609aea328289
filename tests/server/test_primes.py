"""True primes, from the claim to the page. A cofactor stands in for a new Mersenne prime."""

import json

import pytest

from support.project import VALID

COFACTOR = {"kind": "prp", "exponent": 7673, "known_factors": ["184153", "13918823"]}
NEWS = "The cofactor M7673/184153/13918823 is a probable prime"


@pytest.fixture
def claimed(grid, project):
    project.set(notify_command='echo "$1, $4: $2" >> notices', server_dispute_seconds=0)
    job = grid.submit(COFACTOR, "prp-M7673-1")
    grid.answer(job, 1, 2)
    grid.settle()
    assert grid.discoveries() == [("claimed", "agreed")]
    project.admin("release", job["name"], status=2)
    return job


def own_result(grid, work, name="own.json", **changes):
    result = grid.truth({"work": json.dumps(work)})
    result["outcome"].update(changes)
    (grid.project.folder / name).write_text(json.dumps(result))
    return name


def test_a_proof_confirms_it_and_is_kept_for_good(grid, project, claimed):
    project.set(proof_keep_days=0)
    (check,) = grid.open_checks()
    for user in (3, 4, 5):
        grid.lie(check, user)
    grid.answer(check, 6)
    grid.settle()
    assert (grid.discoveries(), project.marks(check)[6]) == ([("confirmed", "proved")], VALID)
    assert (project.folder / "notices").read_text() == (
        f"claimed, agreed: {NEWS}\nconfirmed, proved: {NEWS}\n")
    assert len(list(project.folder.glob("residuum/proofs/*/test.proof"))) == 1
    assert NEWS not in grid.page()
    project.admin("release", claimed["name"])
    assert f"{NEWS}</h3><p>Found on" in grid.page() and "It is proved" in grid.page()


def test_so_does_the_admins_own_result(grid, project, claimed):
    assert "borne out" in project.admin("confirm", own_result(grid, COFACTOR))
    assert (grid.discoveries(), grid.basis(claimed)) == ([("confirmed", "trusted")], "trusted")


@pytest.mark.parametrize("kind", ["prp", "ll"])
def test_the_admins_own_result_retracts_a_false_prime(grid, project, kind):
    job = grid.start("ll", "--from", 9697, "--to", 9697)
    grid.lie(job, 1, 2, outcome={"res64": "0" * 16, "prime": True})
    result = own_result(grid, {"kind": kind, "exponent": 9697})
    assert f"{job['name']} is retracted" in project.admin("confirm", result)
    grid.settle()
    assert (grid.discoveries()[0][0], project.credit(1)) == ("retracted", pytest.approx(0))
    assert project.campaign("test")["basis"] == ("trusted" if kind == "ll" else None)


def test_a_result_of_no_job_or_against_a_proof_is_refused(grid, project):
    job = grid.start("prp", "--from", 9697, "--to", 9697)
    result = own_result(grid, {"kind": "ll", "exponent": 9697}, res64="0" * 16, prime=True)
    assert "no finished job" in project.admin("confirm", result, status=2)
    grid.answer(job, 1)
    assert "which is proved" in project.admin("confirm", result, status=2)
    assert grid.basis(job) == "proved"


def test_a_known_prime_is_no_discovery(grid, project):
    grid.answer(grid.start("ll", "--from", 9689, "--to", 9689), 1, 2)
    assert (grid.discoveries(), grid.open_checks()) == ([], [])
    assert json.loads(project.admin("export", "--gimps"))["status"] == "P"


def test_a_verdict_is_rechecked_once_by_lucas_lehmer(grid, project):
    job = grid.start("prp", "--from", 9697, "--to", 9697, "--proof-power", 0)
    grid.answer(job, 1, 2)
    project.admin("recheck", "--ll", job["name"])
    assert ": 0 of" in project.admin("recheck", "--ll", job["name"])
    grid.settle()
    (check,) = grid.open_checks()
    grid.answer(check, 3, 4)
    assert [(j["name"][:3], j["agrees"]) for j in project.jobs("tests")] == [("ll-", 1)]
