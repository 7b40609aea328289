"""Honest campaigns with proofs, and the mishaps that can befall them."""

import hashlib
import itertools
import json
import os
import signal
import subprocess

import pytest

from support.fault_plan import kill_before_change
from support.programs import ADMIN
from support.project import INCONCLUSIVE, INVALID, UNCHECKED, VALID
from support.proofs import cert_outcome, encoded, prove

EXPONENT = 9697
CAMPAIGN = ["prp", "--from", EXPONENT, "--to", EXPONENT]


@pytest.fixture
def slow_server(project):
    project.set(server_check_seconds=0, server_dispute_seconds=0)


def certificate(grid):
    grid.settle()
    (check,) = grid.open_checks()
    return check


def proof_states(project):
    return [proof["state"] for proof in project.ledger("SELECT state FROM proofs ORDER BY result")]


def test_by_default_one_user_proves_a_test_and_the_server_checks_it(grid, project):
    job = grid.start(*CAMPAIGN)
    grid.answer(job, 1)
    assert (project.marks(job), project.send(2)) == ({1: VALID}, [])
    assert grid.basis(job) == project.campaign("test")["basis"] == "proved"
    assert "(proved: " in grid.page() and "9,697 (proved)" in project.admin("status")
    line = json.loads(project.admin("export", "--gimps"))
    assert line.items() >= {"status": "C", "user": "Ann", "basis": "proved"}.items()
    assert line["proof"]["md5"] == hashlib.md5(prove(EXPONENT, 3)).hexdigest()

    assert list((project.folder / "residuum/proofs").iterdir())
    project.set(proof_keep_days=0)
    grid.settle()
    assert not list((project.folder / "residuum/proofs").iterdir())


@pytest.mark.parametrize("exponent, options, power", [
    (4441, [], 0), (136279841, [], 8), (332192831, [], 7), (999999937, [], 5),
    (136279841, ["--proof-power", 0], 0), (136279841, ["--iterations", 10], 0),
    (136279841, ["--proof-power", 13], 13), (999999937, ["--proof-power", 13], 7)])
def test_the_power_suits_the_exponent_the_disk_and_the_upload(grid, exponent, options, power):
    job = grid.start("prp", "--from", exponent, "--to", exponent, *options)
    assert (json.loads(job["work"])["proof_power"], job["quorum"]) == (power, 1 if power else 2)


def test_a_gpu_that_is_fast_enough_runs_the_certificate(grid, project):
    worker = project.folder / "residuum/worker/residuum"
    worker.rename(worker.with_name("real"))
    worker.write_text(f"""#!/bin/bash
echo "$1 ${{@: -1}}" >> {project.folder}/calls
[ "$1" = bench ] && exec cat {project.folder}/timing
exec {worker.with_name("real")} "${{@:1:$#-1}}" host
""")
    worker.chmod(0o755)
    project.set(fold_device="gpu", server_certificate_seconds=0.001)
    grid.start("prp", "--from", 9697, "--to", 9719)
    for job, microseconds in zip(project.jobs(), [0.2, 2]):
        (project.folder / "timing").write_text(json.dumps([{"figure": microseconds}]))
        grid.answer(job, 1)
    assert proof_states(project) == ["upheld", "certifying"]
    assert (project.folder / "calls").read_text().splitlines()[:3] == [
        "fold gpu", "bench gpu", "run gpu"]


def test_else_a_certifier_proves_the_certificate(grid, project, slow_server):
    job = grid.start(*CAMPAIGN)
    grid.upload(job, 1)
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
    assert (done["finder"], done["confirmer"], grid.basis(job)) == (1, 2, "proved")

    assert "1 of the 1" in project.admin("recheck", "--user", 2)
    grid.settle()
    assert [len(project.send(user)) for user in (1, 2, 3)] == [0, 0, 1]


def test_a_certifier_without_a_proof_is_paid_with_the_one_who_brings_it(grid, project, slow_server):
    job = grid.start(*CAMPAIGN)
    grid.upload(job, 1)
    check = certificate(grid)
    for user in (2, 3):
        grid.answer_without_proof(check, user)
    assert project.marks(job) == {1: UNCHECKED}
    grid.answer(check, 4)
    grid.settle()
    assert set(project.marks(check).values()) == set(project.marks(job).values()) == {VALID}


@pytest.mark.parametrize("is_given_up", [False, True])
def test_a_certificate_that_nobody_proves_gives_the_test_a_replica(grid, project, slow_server,
                                                                   is_given_up):
    job = grid.start(*CAMPAIGN)
    grid.upload(job, 1)
    check = certificate(grid)
    for user in range(2, 5 if is_given_up else 7):
        if is_given_up:
            project.sql("UPDATE workunit SET error_mask = 2 WHERE name LIKE 'cert%%'")
            grid.settle()
        else:
            grid.answer_without_proof(check, user)
    grid.settle()
    assert (project.marks(job), grid.open_checks()) == ({1: INCONCLUSIVE}, [])
    assert set(project.marks(check).values()) <= {VALID}


def test_damage_to_the_servers_copy_blames_nobody(grid, project, slow_server):
    job = grid.start(*CAMPAIGN)
    grid.upload(job, 1)
    certificate(grid)
    next(project.folder.glob("residuum/proofs/*/test.proof")).write_bytes(b"damaged")
    project.ledger("UPDATE proofs SET state = 'received', folded = NULL")
    grid.settle()
    assert proof_states(project) == ["useless"]


@pytest.mark.parametrize("fate", ["never made", "lost", "damaged", "too large"])
def test_a_result_without_a_proof_gets_a_replica(grid, project, fate):
    job = grid.start(*CAMPAIGN)
    if fate == "never made":
        grid.upload(job, 1, lambda result: {**result, "run": 5})
    else:
        path = project.upload_of(grid.upload(job, 1), 1)
        content = b"damaged" if fate == "damaged" else path.read_bytes() + bytes(10**6)
        path.unlink() if fate == "lost" else path.write_bytes(content)
    grid.settle()
    assert project.credit(1) == 0
    grid.answer(job, 2)
    assert (project.marks(job), grid.basis(job)) == ({1: VALID, 2: VALID}, "proved")


def test_a_pair_without_a_proof_is_paid_and_the_test_goes_out_again(grid, project, slow_server):
    job = grid.start(*CAMPAIGN)
    for again, users in [(lambda: job, (1, 2)), (lambda: grid.open_checks()[0], (3, 4))]:
        test = again()
        for user in users:
            grid.answer_without_proof(test, user)
        assert (set(project.marks(test).values()), grid.basis(job)) == ({VALID}, "agreed")
    assert not any(project.send(user) for user in (1, 2, 3, 4))
    project.set(server_check_seconds=5)
    grid.answer(grid.open_checks()[0], 5)
    assert (grid.basis(job), grid.open_checks()) == ("proved", [])


def test_a_fold_that_went_wrong_blames_nobody(grid, project, slow_server):
    job = grid.start(*CAMPAIGN)
    grid.upload(job, 1)
    check = certificate(grid)
    wrong = cert_outcome(12345, EXPONENT)["sha3"]
    (next(project.folder.glob("residuum/proofs/*")) / wrong).write_bytes(encoded(12345, EXPONENT))
    project.ledger("UPDATE proofs SET folded = json_set(folded, '$.sha3', ?)", wrong)
    grid.answer(check, 2)
    assert proof_states(project) == ["suspect", "upheld"]
    grid.settle()
    assert (project.marks(job), project.marks(check)) == ({1: VALID}, {2: VALID})


@pytest.mark.parametrize("is_mended", [False, True])
def test_a_fold_that_always_fails_is_shown_and_gets_a_replica(grid, project, is_mended):
    project.set(fold_device="99")
    job = grid.start(*CAMPAIGN)
    grid.answer(job, 1)
    assert f"that of {job['name']} has failed 1 times" in project.admin("status")
    assert project.send(2) == []
    for _ in range(4):
        grid.settle()
    assert project.marks(job) == {1: INCONCLUSIVE}
    if is_mended:
        project.set(fold_device="host")
        grid.settle()
    else:
        grid.answer_without_proof(job, 2)
    assert (project.marks(job)[1], grid.basis(job)) == (VALID, "proved" if is_mended else "agreed")
    assert project.status()["failing_proofs"] == []


def test_the_fold_survives_a_kill_at_any_step(grid, project):
    job = grid.start(*CAMPAIGN)
    grid.upload(job, 1)
    project.tick()
    project.admin("validate", "--once")
    for moment in itertools.count(1):
        environment = {**os.environ, **kill_before_change(moment, project.folder)}
        status = subprocess.run([ADMIN, "fold", "--once"], cwd=project.folder,
                                env=environment).returncode
        assert status in (0, -signal.SIGKILL)
        assert INVALID not in project.marks(job).values()
        if proof_states(project) == ["upheld"]:
            break
    assert moment > 2
    grid.settle()
    assert project.marks(job) == {1: VALID}
