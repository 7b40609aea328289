"""Attacks in which every account that is asked takes part, until an honest one comes along."""

import json

import pytest

from support.lies import falsify
from support.project import INVALID, VALID
from support.proofs import (cert_outcome, proof_of_a_false_prime, prove, prp_outcome,
                            with_a_false_middle, with_a_root_of_unity)

COMPOSITE, PRIME = 9697, 9941
N = 2**COMPOSITE - 1
LL_PRIME = {"res64": "0" * 16, "prime": True}


def campaign(exponent, power=1):
    return ["prp", "--from", exponent, "--to", exponent, "--proof-power", power]


def claim(grid, job, user, outcome, proof):
    grid.upload(job, user, lambda result: {**result, "outcome": outcome}, lambda honest: proof)
    grid.settle()


def settle_well(grid):
    for _ in range(3):
        grid.settle()


def accomplice_answers(grid, check, user, squarings, forge):
    """Gives the hash that the server expects, which takes only so many squarings."""
    work = json.loads(check["work"])
    start = int.from_bytes(grid.start_value(check).read_bytes(), "little")
    outcome = cert_outcome(pow(start, 2**squarings, N), COMPOSITE)
    assert outcome["sha3"] in str(grid.project.ledger("SELECT folded FROM proofs"))
    proof = prove(COMPOSITE, work.get("proof_power", 1), squarings=squarings, start=start,
                  claimed=work["squarings"], middle=forge or (lambda value: value))
    grid.upload(check, user, lambda result: {**result, "outcome": outcome},
                forge and (lambda honest: proof))
    settle_well(grid)


def assert_paid_once(project, job, user):
    assert project.marks(job)[user] == VALID
    assert project.credit(user) == pytest.approx(job["credit"])


FORGERIES = {
    "a prime": (prp_outcome(1), proof_of_a_false_prime(COMPOSITE), 1),
    "a short cut": (prp_outcome(pow(3, 2**41 - 2, N)), prove(COMPOSITE, 1, squarings=41), 21),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_server_that_can_run_the_certificate_asks_nobody(grid, project, forgery):
    job = grid.start(*campaign(COMPOSITE))
    claim(grid, job, 1, *FORGERIES[forgery][:2])
    settle_well(grid)
    assert (project.marks(job), project.jobs("purpose = 'check'")) == ({1: INVALID}, [])
    grid.answer(job, 2)
    assert_paid_once(project, job, 2)


@pytest.mark.parametrize("forgery", FORGERIES)
def test_no_number_of_certifiers_gets_a_forgery_accepted(grid, project, forgery):
    project.set(server_check_seconds=0, server_dispute_seconds=0)
    outcome, proof, squarings = FORGERIES[forgery]
    job = grid.start(*campaign(COMPOSITE))
    claim(grid, job, 1, outcome, proof)
    (check,) = grid.open_checks()
    for user, forge in [(2, None), (3, None), (4, None), (5, lambda middle: middle),
                        (6, lambda middle: 0)]:
        accomplice_answers(grid, check, user, squarings, forge)
        assert (grid.state(job), grid.discoveries()) == ("issued", [])

    grid.answer(check, 7)
    settle_well(grid)
    assert [project.credit(user) for user in range(1, 7)] == [0] * 6
    assert project.marks(job) == {1: INVALID}
    assert_paid_once(project, check, 7)
    project.set(server_check_seconds=5)
    grid.answer(job, 8)
    assert_paid_once(project, job, 8)
    assert grid.basis(job) == "proved"


def test_no_number_of_certifiers_harms_an_honest_prover(grid, project):
    project.set(server_check_seconds=0, server_dispute_seconds=0)
    job = grid.start(*campaign(COMPOSITE))
    grid.answer(job, 1)
    (check,) = grid.open_checks()
    for user in (2, 3, 4):
        grid.lie(check, user)
    grid.upload(check, 5, falsify)
    settle_well(grid)
    grid.answer(check, 6)
    grid.settle()
    assert_paid_once(project, job, 1)
    assert project.marks(check) == {2: INVALID, 3: INVALID, 4: INVALID, 5: INVALID, 6: VALID}


def test_a_certifiers_root_of_unity_harms_no_honest_prover(grid, project):
    project.set(server_check_seconds=0, server_dispute_seconds=0)
    job = grid.start(*campaign(COMPOSITE))
    grid.answer(job, 1)
    (check,) = grid.open_checks()
    start = int.from_bytes(grid.start_value(check).read_bytes(), "little")
    squarings = json.loads(check["work"])["squarings"]
    # 2 has the order p. The tries that would make the equation hold are left out.
    claim(grid, check, 2, cert_outcome(2 * pow(start, 2**squarings, N) % N, COMPOSITE),
          prove(COMPOSITE, 1, lambda value: 2 * value % N, squarings=squarings, start=start))
    assert [row["state"] for row in project.ledger("SELECT state FROM proofs")] == [
        "certifying", "useless"]
    grid.answer(check, 3)
    grid.settle()
    assert (project.marks(job), project.marks(check)) == ({1: VALID}, {2: INVALID, 3: VALID})


def test_the_audit_of_a_false_prime_comes_to_an_end(grid, project):
    project.set(server_check_seconds=0, server_dispute_seconds=0, third_user_share=1,
                server_certificate_seconds=5)
    job = grid.start("ll", "--from", COMPOSITE, "--to", COMPOSITE)
    grid.lie(job, 1, 2, outcome=LL_PRIME)
    grid.answer(grid.open_checks()[0], 3)
    grid.settle()
    assert project.marks(job) == {1: INVALID, 2: INVALID}


@pytest.mark.parametrize("spoil, change", [
    (lambda proof: proof, falsify),
    (with_a_false_middle, lambda result: result),
    (lambda proof: proof[:-1213] + bytes(1213), lambda result: result),
    (lambda proof: prove(COMPOSITE, 1), lambda result: result),
], ids=["another outcome", "a false middle", "a zero", "another power"])
def test_a_forged_proof_earns_nothing_even_with_the_true_residue(grid, project, spoil, change):
    job = grid.start(*campaign(COMPOSITE, 3))
    grid.upload(job, 1, change, spoil)
    settle_well(grid)
    assert (project.marks(job), grid.open_checks()) == ({1: INVALID}, [])


def test_a_root_of_unity_of_a_large_order_hides_no_prime(grid, project):
    job = grid.start(*campaign(PRIME))
    proof, residue = with_a_root_of_unity(PRIME)
    claim(grid, job, 1, prp_outcome(residue), proof)
    assert [proof["state"] for proof in project.ledger("SELECT state FROM proofs")] == ["useless"]
    grid.answer(job, 2)
    assert project.marks(job) == {1: INVALID, 2: VALID}


@pytest.mark.parametrize("kind, options, outcome", [
    ("prp", ["--proof-power", 0], prp_outcome(1)), ("prp", ["--proof-power", 1], prp_outcome(1)),
    ("ll", [], LL_PRIME)])
def test_a_prime_is_never_confirmed_on_volunteers_word(grid, project, kind, options, outcome):
    project.set(server_check_seconds=0, server_dispute_seconds=0)
    job = grid.start(kind, "--from", COMPOSITE, "--to", COMPOSITE, *options)
    for user in (1, 2):
        grid.lie(job, user, outcome=outcome)
    for user in (3, 4, 5, 6):
        (check,) = grid.open_checks()
        is_ll = check["name"].startswith("ll")
        grid.lie(check, user, outcome=LL_PRIME if is_ll else prp_outcome(1))
        assert grid.discoveries() == [("claimed", "agreed")]
    project.admin("release", job["name"], status=2)
    assert project.admin("export", "--gimps").count("\n") == 0

    project.set(server_check_seconds=5)
    (check,) = grid.open_checks()
    grid.answer(check, 7)
    grid.settle()
    assert (grid.discoveries()[0][0], grid.state(job)) == ("retracted", "retracted")
    assert_paid_once(project, check, 7)
    assert [project.credit(user) for user in (1, 2)] == pytest.approx([0, 0])


def test_pairs_without_proofs_hide_a_prime_only_until_one_proof_comes(grid, project):
    project.set(server_dispute_seconds=0)
    job = grid.start(*campaign(PRIME))
    for user in (1, 2):
        grid.lie(job, user)
    assert project.campaign("test")["basis"] == "agreed"
    (check,) = grid.open_checks()
    grid.answer(check, 3)
    grid.settle()
    assert project.campaign("test").items() >= {"state": "finished", "basis": "proved"}.items()
    line = json.loads(project.admin("export", "--gimps"))
    assert (line["status"], line["user"]) == ("P", "Cat")
    assert [project.credit(user) for user in (1, 2, 3)] == pytest.approx([0, 0, job["credit"]])


@pytest.mark.parametrize("options, outcome", [([], prp_outcome(1)), (["--ll"], LL_PRIME)])
def test_a_proved_claim_is_not_outvoted(grid, project, options, outcome):
    project.set(server_dispute_seconds=0)
    job = grid.start(*campaign(COMPOSITE))
    grid.answer(job, 1)
    for check in grid.open_checks():
        grid.answer(check, 2)
        grid.settle()
    project.admin("recheck", job["name"], *options)
    grid.settle()
    (check,) = grid.open_checks()
    for user in (3, 4, 5, 6):
        grid.lie(check, user, outcome=outcome)
        assert project.campaign("test")["verified_through"] == str(COMPOSITE)
    assert (grid.basis(job), project.credit(3)) == ("proved", 0)
