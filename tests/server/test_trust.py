"""What a trusted account's word is worth. tests/grid/test_lab.py has how it gets its jobs."""

import pytest

from support.lies import falsify
from support.project import CLIENT_ERROR, INVALID, NO_REPLY, VALID, VALIDATE_ERROR

SMALL_TASK = ["collatz", "--from", 9, "--to", 9, "--task-size", 24, "--sieve-bits", 20]


@pytest.fixture(autouse=True)
def upload_key(project):
    (project.folder / "keys/upload_private").touch(0o600)


def answer_on(grid, job, *hosts, change=lambda result: result):
    """All of these hosts are user 1's."""
    for host in hosts:
        replica = grid.upload(job, 100 + host, change)
        grid.project.sql("UPDATE result SET userid = 1, hostid = %s WHERE id = %s", host,
                         replica["id"])
    grid.settle()


def marks_by_host(project, job):
    return {replica["hostid"]: replica["validate_state"] for replica in project.replicas(job)}


def test_trust_is_given_by_id_or_address_and_taken_back(project):
    project.sql("UPDATE user SET email_addr = 'bob@example.org' WHERE id = 2")
    for unsafe in ["Bob", "2x", "1 OR 1"]:
        assert "no account has" in project.admin("trust", unsafe, status=2)
    assert '"Bob" is trusted' in project.admin("trust", "Bob@Example.org")
    assert "work unreplicated" in project.admin("trust", 2, "--unreplicated")
    project.set(third_user_share=0.05)
    project.admin("doctor", "--fix")
    (project.folder / "keys/upload_private").chmod(0o600)
    assert "Trusted accounts get no second replicas" in project.admin("doctor", status=1)
    assert project.admin("trust", 2, "--revoke") == "No account is trusted\n"
    project.admin("doctor")


def test_two_machines_of_an_account_count_only_once_it_is_trusted(grid, project):
    job = grid.start("ll", "--from", 9697, "--to", 9697)
    answer_on(grid, job, 1, 2)
    assert grid.state(job) == "issued"
    project.admin("trust", 1)
    answer_on(grid, job, 3)
    assert grid.basis(job) == project.campaign("test")["basis"] == "trusted"


def test_a_faulty_pair_can_still_be_overturned(grid, project):
    project.admin("trust", 1)
    job = grid.start("ll", "--from", 9697, "--to", 9697)
    answer_on(grid, job, 1, 2, change=falsify)
    assert "planned: 1 of" in project.admin("recheck", "--basis", "trusted")
    grid.settle()
    (check,) = grid.open_checks()
    answer_on(grid, check, 2, change=falsify)
    assert grid.state(check) == "issued", "a machine vouched for its own work"
    answer_on(grid, check, 3)
    assert grid.state(job) == "retracted"


@pytest.mark.parametrize("server_seconds", [5, 0])
def test_unreplicated_work_is_audited(grid, project, server_seconds):
    project.set(server_check_seconds=server_seconds, spot_slices=1)
    project.admin("trust", 1, "--unreplicated")
    job = grid.start(*SMALL_TASK)
    for host, change in [(1, falsify), (3, lambda result: result)]:
        answer_on(grid, job, host, change=change)
        grid.settle()
        assert len(grid.open_checks()) == (server_seconds == 0)
        for check in grid.open_checks():
            answer_on(grid, check, 2)
        grid.settle()
    assert marks_by_host(project, job) == {1: INVALID, 3: VALID}
    assert grid.basis(job) == "trusted"


def test_an_ll_test_always_has_a_replica(grid, project):
    project.admin("trust", 1, "--unreplicated")
    job = grid.start("ll", "--from", 9697, "--to", 9697)
    answer_on(grid, job, 1)
    grid.settle()
    assert grid.state(job) == "issued"
    answer_on(grid, job, 2)
    assert grid.basis(job) == "trusted"


def test_a_replica_is_waived_also_after_the_first_was_judged(grid, project):
    job = grid.start(*SMALL_TASK)
    grid.upload(job, 2, lambda result: "broken")
    answer_on(grid, job, 1)
    project.admin("trust", 1, "--unreplicated")
    for _ in range(3):
        grid.settle()
    assert grid.basis(job) == "trusted"


@pytest.mark.parametrize("outcome, days_late, is_sent_again", [
    (CLIENT_ERROR, 0, True), (VALIDATE_ERROR, 0, True), (NO_REPLY, 0, False), (NO_REPLY, 2, True)])
def test_the_only_other_machine_gets_another_try(grid, project, outcome, days_late, is_sent_again):
    project.admin("trust", 1)
    project.sql("INSERT INTO host (userid, rpc_time) SELECT 1, UNIX_TIMESTAMP() FROM seq_1_to_2")
    job = grid.start("ll", "--from", 9697, "--to", 9697)
    (lost,) = project.send(102)
    grid.upload(job, 1)
    project.sql("UPDATE result SET userid = 1, hostid = 2, server_state = 5, outcome = %s, "
                "report_deadline = UNIX_TIMESTAMP() - %s WHERE id = %s",
                outcome, days_late * 86400, lost["id"])
    grid.settle()
    assert bool(project.sql("SELECT * FROM assignment WHERE target_id = 1")) == is_sent_again
    assert bool(project.sql("SELECT * FROM result WHERE hostid = 2")) != is_sent_again
