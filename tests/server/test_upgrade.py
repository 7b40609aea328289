"""A project that 1.0.0 left running. Its campaign `proofs` has four tests: one certified; one
honest and one forged, whose certificates user 2 holds; and one that user 1 holds."""

import json
import shutil
from pathlib import Path

import pytest

from support.project import INVALID, VALID
from support.proofs import vouched_for
from support.stand_in_tools import insert

OLD = Path(__file__).with_name("project-1.0.0")


def schema_of(project):
    tables = [row["name"] for row in project.ledger(
        "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")]
    return ({table: project.ledger(f"PRAGMA table_info({table})") for table in tables},
            project.ledger("SELECT name FROM sqlite_master ORDER BY name"))


@pytest.fixture
def new_schema(grid, project):
    schema = schema_of(project)
    shutil.copytree(OLD, project.folder, dirs_exist_ok=True)
    for table, rows in json.loads((OLD / "boinc.json").read_text()).items():
        for row in rows:
            insert(project, table, **row)
    project.status()
    return schema


def job_on(project, name):
    return project.jobs("name LIKE ?", f"{name}-%")[0]


def return_task(grid, job, user, change=lambda result: result):
    (replica,) = [r for r in grid.project.replicas(job) if r["userid"] == user]
    result, proof = grid.truth_and_proof(job)
    if proof:
        grid.project.upload_of(replica, 1).write_bytes(proof)
        result = vouched_for(result, proof)
    grid.project.upload_of(replica).write_text(json.dumps(change(result)))
    grid.project.mark_returned(replica)


def test_it_gets_the_schema_of_a_new_ledger(project, new_schema):
    assert schema_of(project) == new_schema
    assert project.ledger("PRAGMA foreign_key_check") == []


def test_what_rested_on_volunteers_is_only_agreed(grid, project, new_schema):
    assert grid.basis(job_on(project, "prp-M9697")) == "agreed"
    assert json.loads(project.admin("export", "--gimps").splitlines()[0])["proof"]["power"] == 2
    assert grid.discoveries() == [("claimed", "agreed")]
    assert "is prime" not in grid.page() and "9739" not in project.admin("export", "--gimps")
    grid.settle()
    grid.answer(job_on(project, "prp-M9739"), 7)
    assert grid.discoveries()[0][0] == "retracted"


@pytest.mark.parametrize("server_seconds", [5, 0])
def test_tasks_that_are_out_are_paid_and_campaigns_carry_on(grid, project, new_schema,
                                                            server_seconds):
    project.set(server_check_seconds=server_seconds, spot_slices=1)
    honest, forged, out = [job_on(project, f"prp-M{p}") for p in (9719, 9721, 9733)]
    certificates = [job_on(project, f"cert-M{p}") for p in (9719, 9721)]
    for job, user in [(certificates[0], 2), (certificates[1], 2), (out, 1)]:
        return_task(grid, job, user)
    for user in [7, 8, 4, 5, 6] * 3:
        grid.settle()
        for replica in project.send(user):
            return_task(grid, project.jobs("name = ?", replica["name"].rpartition("_")[0])[0], user)
    assert [project.marks(job) for job in [honest, out, *certificates]] == [
        {1: VALID}, {1: VALID}, {2: VALID}, {2: VALID}]
    assert project.marks(forged)[3] == INVALID
    assert [grid.basis(job) for job in [honest, forged, out]] == ["proved"] * 3
    assert [project.campaign(name)["state"] for name in ["proofs", "range"]] == ["finished"] * 2


def test_an_accomplice_with_an_old_certificate_gains_nothing(grid, project, new_schema):
    forged, certificate = job_on(project, "prp-M9721"), job_on(project, "cert-M9721")
    (proof,) = project.ledger("SELECT folded FROM proofs WHERE job = ?", forged["id"])
    expected = {"sha3": json.loads(proof["folded"])["sha3"]}
    return_task(grid, certificate, 2, lambda result: {**result, "outcome": expected})
    grid.settle()
    grid.settle()
    assert (project.marks(forged), project.marks(certificate)) == ({3: INVALID}, {2: INVALID})
