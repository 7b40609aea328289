"""A retraction puts credit right, and outlives a restore."""

import pytest

from support.project import INVALID, NO_CHECK, VALID
from support.proofs import with_a_false_middle

PRP = ["prp", "--from", 9697, "--to", 9697, "--proof-power", 0]
COLLATZ = ["collatz", "--from", 999, "--to", 999, "--task-size", 22, "--sieve-bits", 18]


def outvote_user_3(grid, job):
    grid.answer(job, 3)
    grid.lie(job, 1)
    grid.lie(job, 2)
    assert grid.project.marks(job) == {3: INVALID, 1: VALID, 2: VALID}


def recheck(grid, job):
    grid.project.admin("recheck", job["name"])
    grid.settle()
    return grid.open_checks()[0]


@pytest.mark.parametrize("is_purged", [False, True])
def test_the_liars_lose_their_credit_and_the_outvoted_gets_it(grid, project, is_purged):
    job = grid.start(*PRP)
    outvote_user_3(grid, job)
    project.sql("UPDATE user SET teamid = 1 WHERE id < 3")
    project.sql("INSERT INTO team VALUES (1, %s)", 10 + 2 * job["credit"])
    project.sql("INSERT INTO host (id, total_credit) VALUES (1, %s), (3, 0)", job["credit"])
    if is_purged:
        project.sql("DELETE FROM result")
        project.sql("DELETE FROM workunit")
    grid.answer(recheck(grid, job), 4)
    project.ledger("INSERT OR IGNORE INTO in_validation VALUES (?)", job["id"])  # As after a kill.
    grid.settle()

    assert grid.state(job) == "retracted"
    assert [project.credit(user) for user in (1, 2, 3)] == pytest.approx([0, 0, job["credit"]])
    assert [row["total_credit"] for table in ["host", "team"]
            for row in project.sql(f"SELECT * FROM {table} ORDER BY id")] == pytest.approx(
        [0, job["credit"], 10])
    assert project.marks(job) == ({} if is_purged else {1: INVALID, 2: INVALID, 3: VALID})


def test_the_outvoted_is_paid_once_the_truth_is_known(grid, project):
    job = grid.start(*PRP)
    grid.answer(job, 3)
    grid.lie(job, 1, outcome=(lie := {"res64": f"{1:016}", "prime": True, "res2048": f"{1:0512}"}))
    grid.lie(job, 2, outcome=lie)
    project.admin("recheck", "--ll", job["name"])
    grid.settle()
    grid.answer(grid.open_checks()[-1], 4, 5)
    assert project.marks(job) == {1: INVALID, 2: INVALID, 3: NO_CHECK}
    grid.answer(project.jobs("purpose = 'campaign'")[-1], 4, 5)
    grid.settle()
    assert (project.marks(job)[3], project.credit(3)) == (VALID, pytest.approx(job["credit"]))


def test_a_third_liar_loses_the_credit_for_his_audit(grid, project):
    project.set(third_user_share=1, server_check_seconds=0)
    job = grid.start(*PRP)
    grid.lie(job, 1, 2)
    grid.lie(grid.open_checks()[0], 3)
    assert project.credit(3) > 0
    grid.answer(recheck(grid, job), 4)
    assert [project.credit(user) for user in (1, 2, 3)] == pytest.approx([0, 0, 0])


def test_a_false_retraction_is_made_good(grid, project):
    project.set(server_dispute_seconds=0)
    job = grid.start(*COLLATZ)
    grid.answer(job, 1, 2)
    check = recheck(grid, job)
    for user in (3, 4, 5):
        grid.lie(check, user)
    assert (grid.state(job), project.credit(1)) == ("retracted", pytest.approx(0))
    grid.answer(project.jobs()[-1], 6, 7)
    grid.settle()
    assert project.credit(1) == pytest.approx(job["credit"])


def test_a_restore_loses_no_retraction(grid, project):
    job = grid.start(*PRP)
    outvote_user_3(grid, job)
    grid.back_up()
    grid.answer(recheck(grid, job), 4)
    grid.restore()
    assert project.campaign("test")["verified_through"] is None
    assert grid.state(job) == "retracted"
    grid.settle()
    successor = project.jobs()[-1]
    grid.lie(successor, 5, 6)
    assert project.marks(successor) == {5: INVALID, 6: INVALID}
    grid.answer(successor, 7, 8)
    grid.settle()
    assert [project.credit(user) for user in (1, 2, 3)] == pytest.approx([0, 0, job["credit"]])


def test_a_backup_from_before_the_lie_does_not_let_it_in_again(grid, project):
    job = grid.start(*PRP)
    grid.back_up()
    grid.lie(job, 1, 2)
    grid.answer(recheck(grid, job), 3)
    grid.restore()
    grid.settle()
    again = project.jobs("purpose = 'campaign' AND state = 'issued'")[-1]
    grid.lie(again, 1, 2)
    assert project.marks(again) == {1: INVALID, 2: INVALID}


def test_a_restore_does_not_pay_for_a_forged_proof(grid, project):
    job = grid.start("prp", "--from", 9697, "--to", 9697)
    grid.back_up()
    grid.upload(job, 1, spoil=with_a_false_middle)
    for _ in range(2):
        grid.settle()
    grid.restore()
    grid.answer(job, 2)
    grid.settle()
    assert project.marks(job) == {1: INVALID, 2: VALID}
