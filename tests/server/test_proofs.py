"""A campaign with proofs: one test, a fold, and a certificate by another user."""

import hashlib
import itertools
import json
import os
import signal
import subprocess

import pytest

from support.fault_plan import kill_before_change
from support.lies import falsify
from support.programs import ADMIN
from support.project import INVALID, UNCHECKED, VALID
from support.proofs import encoded, prove, vouched_for, with_a_false_middle

EXPONENT = 9697
CAMPAIGN = ["prp", "--from", EXPONENT, "--to", EXPONENT, "--proof-power", 3]


def upload_proof(grid, job, user, spoil=lambda proof: proof, change=lambda result: result):
    grid.truth(job)
    proof = spoil((grid.project.folder / f"{EXPONENT}-3.proof").read_bytes())
    replica = grid.upload(job, user, lambda result: change(vouched_for(result, proof)))
    grid.project.upload_of(replica, 1).write_bytes(proof)
    return replica


def certificate(grid):
    grid.settle()
    grid.settle()
    (check,) = grid.open_checks()
    return check


def proof_states(project):
    return [proof["state"] for proof in project.ledger("SELECT state FROM proofs ORDER BY result")]


def test_the_prover_and_the_certifier_are_paid_once_the_certificate_matches(grid, project):
    job = grid.start(*CAMPAIGN)
    upload_proof(grid, job, 1)
    assert project.send(2) == []
    check = certificate(grid)
    assert (project.marks(job), project.send(1)) == ({1: UNCHECKED}, [])

    key = json.loads(project.ledger("SELECT folded FROM proofs")[0]["folded"])
    public = [path.read_bytes() for area in ["download", "html"]
              for path in (project.folder / area).rglob("*") if path.is_file()]
    public.append(str([project.sql(f"SELECT * FROM {table}")
                       for table in ["workunit", "result"]]).encode())
    assert not any(key[secret].encode() in text for text in public for secret in ["sha3", "secret"])

    grid.answer(check, 2)
    grid.settle()
    assert (project.marks(job), project.marks(check)) == ({1: VALID}, {2: VALID})
    (done,) = project.jobs("purpose = 'campaign' AND state = 'done'")
    assert (done["finder"], done["confirmer"]) == (1, 2)
    line = json.loads(project.admin("export", "--gimps"))
    assert line.items() >= {"status": "C", "exponent": EXPONENT, "user": "Ann"}.items()
    assert line["proof"]["md5"] == hashlib.md5(prove(EXPONENT, 3)).hexdigest()

    assert list((project.folder / "residuum/proofs").iterdir())
    project.set(proof_keep_days=0)
    grid.settle()
    assert not list((project.folder / "residuum/proofs").iterdir())


@pytest.mark.parametrize("dispute_seconds, liars, honest", [
    (60, [2], [3]), (60, [2, 3], []), (0, [2], [3, 4])])
def test_false_certifiers_do_not_harm_the_prover(grid, project, dispute_seconds, liars, honest):
    project.set(server_dispute_seconds=dispute_seconds)
    job = grid.start(*CAMPAIGN)
    upload_proof(grid, job, 1)
    check = certificate(grid)
    for user in liars + honest:
        assert (project.marks(job), proof_states(project)) == ({1: UNCHECKED}, ["certifying"])
        (grid.lie if user in liars else grid.answer)(check, user)
    grid.settle()
    assert project.marks(job) == {1: VALID}
    assert project.marks(check) == {user: VALID if user in honest else INVALID
                                    for user in liars + honest}


@pytest.mark.parametrize("settings, honest", [
    ({}, []),
    ({"server_check_seconds": 0, "server_dispute_seconds": 0, "third_user_share": 1}, [3, 4, 5])])
def test_an_accomplice_who_gives_the_expected_hash_is_audited(grid, project, settings, honest):
    project.set(**settings)
    job = grid.start(*CAMPAIGN)
    # A true proof of 41 squarings folds into a claim about 6, and blinding keeps that.
    n = 2**EXPONENT - 1
    residue = f"{pow(3, 2**41 - 2, n) % 2**2048:0512X}"
    outcome = {"res64": residue[-16:], "prime": False, "res2048": residue}
    upload_proof(grid, job, 1, lambda proof: prove(EXPONENT, 3, squarings=41),
                 lambda result: {**result, "outcome": outcome})
    check = certificate(grid)
    start = int.from_bytes(project.path_in("download", f"{check['name']}.bin").read_bytes(),
                           "little")
    answer = {"sha3": hashlib.sha3_256(encoded(pow(start, 2**6, n), EXPONENT)).hexdigest()}
    assert answer["sha3"] in project.ledger("SELECT folded FROM proofs")[0]["folded"]
    grid.upload(check, 2, lambda result: {**result, "outcome": answer})
    grid.settle()
    for user in honest:
        grid.answer(check, user)
    grid.settle()
    assert (project.marks(job), project.marks(check)[2]) == ({1: INVALID}, INVALID)


def test_a_certifier_answers_for_the_test_and_may_not_check_it(grid, project):
    upload_proof(grid, grid.start(*CAMPAIGN), 1)
    grid.answer(certificate(grid), 2)
    grid.settle()
    assert "1 of the 1" in project.admin("recheck", "--user", 2)
    grid.settle()
    assert [len(project.send(user)) for user in (1, 2, 3)] == [0, 0, 1]


def test_damage_to_the_servers_copy_blames_nobody(grid, project):
    job = grid.start(*CAMPAIGN)
    upload_proof(grid, job, 1)
    certificate(grid)
    next(project.folder.glob("residuum/proofs/*/test.proof")).write_bytes(b"damaged")
    project.ledger("UPDATE proofs SET state = 'received', folded = NULL")
    grid.settle()
    assert proof_states(project) == ["useless"]


def test_a_forged_proof_earns_nothing_even_with_the_true_residue(grid, project):
    job = grid.start(*CAMPAIGN)
    upload_proof(grid, job, 1, with_a_false_middle)
    check = certificate(grid)
    grid.answer(check, 2)
    assert project.marks(job) == {1: UNCHECKED}
    grid.answer(check, 3)
    grid.settle()
    assert (project.marks(job), project.marks(check)) == ({1: INVALID}, {2: VALID, 3: VALID})

    upload_proof(grid, job, 4)
    grid.answer(certificate(grid), 5)
    grid.settle()
    assert (project.marks(job), project.credit(1)) == ({1: INVALID, 4: VALID}, 0)


@pytest.mark.parametrize("spoil, change", [
    (lambda proof: proof, falsify),
    (lambda proof: proof[:-1213] + bytes(1213), lambda result: result),
    (lambda proof: prove(EXPONENT, 1), lambda result: result),
], ids=["another outcome", "a zero", "another power"])
def test_a_plain_forgery_needs_no_certificate(grid, project, spoil, change):
    job = grid.start(*CAMPAIGN)
    upload_proof(grid, job, 1, spoil, change)
    for _ in range(3):
        grid.settle()
    assert (project.marks(job), grid.open_checks()) == ({1: INVALID}, [])


@pytest.mark.parametrize("fate", ["never made", "lost", "damaged", "too large"])
def test_a_result_without_a_proof_gets_a_replica(grid, project, fate):
    job = grid.start(*CAMPAIGN)
    if fate == "never made":
        grid.upload(job, 1, lambda result: {**result, "run": 5})
    else:
        path = project.upload_of(upload_proof(grid, job, 1), 1)
        content = b"damaged" if fate == "damaged" else path.read_bytes() + bytes(10**6)
        path.unlink() if fate == "lost" else path.write_bytes(content)
    grid.settle()
    grid.settle()
    assert project.credit(1) == 0
    grid.upload(job, 2, lambda result: {**result, "run": {}})
    grid.settle()
    assert project.marks(job) == {1: VALID, 2: VALID}


def test_a_fold_that_went_wrong_blames_nobody(grid, project):
    job = grid.start(*CAMPAIGN)
    upload_proof(grid, job, 1)
    check = certificate(grid)
    project.ledger("UPDATE proofs SET folded = json_set(folded, '$.sha3', ?)", "0" * 64)
    grid.answer(check, 2)
    grid.answer(check, 3)
    grid.settle()
    assert (proof_states(project), project.marks(check)) == (["useless"], {2: VALID, 3: VALID})
    assert project.marks(job)[1] != INVALID


def test_the_fold_survives_a_kill_at_any_step(grid, project):
    job = grid.start(*CAMPAIGN)
    upload_proof(grid, job, 1)
    project.tick()
    project.admin("validate", "--once")
    for moment in itertools.count(1):
        environment = {**os.environ, **kill_before_change(moment, project.folder)}
        status = subprocess.run([ADMIN, "fold", "--once"], cwd=project.folder,
                                env=environment).returncode
        assert status in (0, -signal.SIGKILL)
        if proof_states(project) == ["certifying"]:
            break
    assert moment > 2
    grid.answer(certificate(grid), 2)
    grid.settle()
    assert project.marks(job) == {1: VALID}


def test_a_ledger_of_version_1_is_upgraded(grid, project):
    job = grid.start("ll", "--from", 4441, "--to", 4441)
    for statement in ["DROP TABLE proofs", "DROP TABLE excluded", "PRAGMA user_version = 1"]:
        project.ledger(statement)
    grid.answer(job, 1, 2)
    assert (grid.state(job), proof_states(project)) == ("done", [])
