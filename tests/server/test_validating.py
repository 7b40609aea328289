"""Who gets credit, and what enters the ledger."""

import json

import pytest

from support.lies import falsify
from support.project import CLIENT_ERROR, INCONCLUSIVE, INVALID, NO_REPLY, UNCHECKED, VALID

PRP = ["prp", "--from", 9697, "--to", 9697, "--proof-power", 0]
COLLATZ = ["collatz", "--from", 999, "--to", 999, "--task-size", 22, "--sieve-bits", 18]


def test_a_liar_is_outvoted_and_earns_nothing(grid, project):
    job = grid.start(*PRP)
    grid.lie(job, 3)
    grid.answer(job, 1)
    assert project.marks(job) == {3: INCONCLUSIVE, 1: INCONCLUSIVE}
    grid.answer(job, 2)
    assert project.marks(job) == {3: INVALID, 1: VALID, 2: VALID}
    assert [project.credit(user) for user in [1, 2, 3]] == pytest.approx([job["credit"]] * 2 + [0])
    assert [(job["finder"], job["confirmer"]) for job in project.jobs()] == [(1, 2)]
    assert grid.basis(job) == project.campaign("test")["basis"] == "agreed"
    assert 'host 3 of user 3 "Cat": 1' in project.admin("status")
    assert project.campaign("test")["state"] == "finished"


@pytest.mark.parametrize("forge", [
    lambda result: "[" * 100000,
    lambda result: {**result, "work": {**result["work"], "exponent": 9719}},
], ids=["garbage", "other work"])
def test_agreeing_on_a_flawed_result_is_not_enough(grid, project, forge):
    job = grid.start(*PRP)
    for user in [1, 2]:
        grid.upload(job, user, forge)
    grid.settle()
    assert project.marks(job) == {1: INVALID, 2: INVALID}


def test_one_account_cannot_fill_a_quorum(grid, project):
    job = grid.start(*PRP)
    grid.upload(job, 1)
    grid.upload(job, 2)
    project.sql("UPDATE result SET userid = 1")
    grid.settle()
    assert (grid.state(job), project.credit(1)) == ("issued", 0)


def test_the_server_catches_colluders(grid, project):
    job = grid.start(*COLLATZ)
    grid.lie(job, 1, 2)
    assert project.marks(job) == {1: INVALID, 2: INVALID}
    grid.answer(job, 3, 4)
    assert grid.state(job) == "done"
    assert not project.jobs("purpose = 'check'")


def test_credit_waits_for_slices_that_go_to_another_user(grid, project):
    project.set(server_check_seconds=0, spot_slices=2)
    job = grid.start(*COLLATZ)
    grid.answer(job, 1, 2)
    first, second = grid.open_checks()
    assert not project.send(1) and not project.send(2)
    grid.answer(first, 3)
    assert project.marks(job) == {1: UNCHECKED, 2: UNCHECKED}

    project.sql("UPDATE workunit SET error_mask = 4 WHERE name = %s", second["name"])
    grid.settle()
    (again,) = grid.open_checks()
    assert again["work"] == second["work"]
    grid.answer(again, 3)
    assert project.marks(job) == {1: VALID, 2: VALID}
    assert (grid.state(job), project.credit(3) > 0) == ("done", True)


@pytest.mark.parametrize("campaign", [PRP, COLLATZ], ids=["third user", "slice"])
@pytest.mark.parametrize("server_decides", [True, False])
@pytest.mark.parametrize("pair_lies", [True, False])
def test_a_disputed_check_finds_the_liar(grid, project, campaign, server_decides, pair_lies):
    project.set(server_check_seconds=0, spot_slices=1, third_user_share=1,
                server_dispute_seconds=60 * server_decides)
    job = grid.start(*campaign)
    (grid.lie if pair_lies else grid.answer)(job, 1, 2)
    (check,) = grid.open_checks()
    (grid.answer if pair_lies else grid.lie)(check, 3)
    if not server_decides:
        (grid.answer if pair_lies else grid.lie)(check, 4)
        assert project.marks(job) == {1: UNCHECKED, 2: UNCHECKED}
        grid.answer(check, 5)
    assert set(project.marks(job).values()) == {INVALID if pair_lies else VALID}
    assert project.marks(check)[3] == (VALID if pair_lies else INVALID)


def test_a_known_answer_looks_like_other_work_and_catches_colluders(grid, project):
    ordinary = grid.start(*PRP)
    (project.folder / "trusted.json").write_text(json.dumps(grid.truth(ordinary)))
    project.admin("known", "trusted.json")
    grid.settle()
    known = project.jobs()[1]
    seen = project.sql("SELECT LEFT(name, 10), LENGTH(name), appid, min_quorum, canonical_credit, "
                       "delay_bound, REPLACE(xml_doc, name, '') FROM workunit")
    assert seen[0] == seen[1]
    grid.lie(known, 1, 2)
    assert project.marks(known) == {1: INVALID, 2: INVALID}
    grid.answer(known, 3, 4)
    assert grid.basis(known) == "trusted"


@pytest.mark.parametrize("was_false", [True, False])
def test_a_recheck_that_disagrees_retracts_the_bound(grid, project, was_false):
    project.set(server_dispute_seconds=0)
    job = grid.start(*PRP)
    dissent = grid.answer if was_false else grid.lie
    (grid.lie if was_false else grid.answer)(job, 1, 2)
    assert project.campaign("test")["verified_through"] == "9697"
    project.admin("recheck", "--host", 1)
    grid.settle()
    (check,) = grid.open_checks()
    dissent(check, 3)
    assert project.campaign("test")["verified_through"] is None
    assert project.campaign("test")["gaps"][0]["state"] == "disputed"

    dissent(check, 4)
    grid.answer(check, 5)
    assert grid.state(job) == ("retracted" if was_false else "done")
    if was_false:
        assert project.campaign("test")["verified_through"] is None
        grid.answer(project.jobs()[-1], 3, 4)
    assert project.campaign("test")["verified_through"] == "9697"


def test_a_retracted_outcome_is_not_accepted_again_by_chance(grid, project):
    job = grid.start(*PRP)
    grid.lie(job, 1, 2)
    project.admin("recheck", job["name"])
    grid.settle()
    grid.answer(grid.open_checks()[0], 3)
    successor = project.jobs()[-1]
    assert (grid.state(job), project.send(1), project.send(2)) == ("retracted", [], [])
    grid.lie(successor, 4, 5)
    assert project.marks(successor) == {4: INVALID, 5: INVALID}


def test_an_audit_that_the_server_cannot_run_is_not_drawn_again(grid, project):
    project.set(third_user_share=1)
    job = grid.start(*PRP)
    (project.folder / "residuum/worker/residuum").write_text("#!/bin/sh\nexit 1")
    grid.lie(job, 1, 2)
    project.set(third_user_share=0)
    grid.settle()
    assert (project.marks(job), len(grid.open_checks())) == ({1: UNCHECKED, 2: UNCHECKED}, 1)


def test_a_host_is_rechecked_for_the_audits_that_it_answered(grid, project):
    project.set(third_user_share=1, server_check_seconds=0)
    grid.answer(grid.start(*PRP), 1, 2)
    grid.answer(grid.open_checks()[0], 3)
    grid.settle()
    assert "1 of the 1" in project.admin("recheck", "--dry-run", "--host", 3)
    assert "0 of the 0" in project.admin("recheck", "--dry-run", "--host", 4)

    project.admin("recheck", "--host", 3)
    grid.settle()
    assert [len(project.send(user)) for user in (1, 2, 3, 4)] == [0, 0, 0, 1]


def test_rechecks_choose_their_jobs(grid, project):
    job = grid.start(*PRP)
    grid.answer(job, 1, 2)
    for choice, count in [([job["name"]], 1), (["--user", 2], 1), (["--user", 3], 0),
                          (["--app-version", "1.00"], 1), (["--app-version", "1.01"], 0),
                          (["--basis", "agreed"], 1), (["--basis", "proved"], 0),
                          (["--since", "2020-01-01"], 1), (["--until", "2020-01-01"], 0)]:
        assert f": {count} of" in project.admin("recheck", "--dry-run", *choice)
    assert "--since" in project.admin("recheck", "--since", "1/2/2026", status=2)
    assert "choose jobs" in project.admin("recheck", status=2)


def test_a_record_peak_is_a_discovery(grid, project):
    last = 2**64 - 1
    job = grid.start("collatz", "--from", last, "--to", last, "--task-size", 24, "--sieve-bits", 16)
    grid.answer(job, 1, 2)
    grid.answer(grid.open_checks()[0], 3)
    (discovery,) = project.status()["discoveries"]
    assert f"of {2**88 - 1} climbs" in discovery["what"]
    assert grid.discoveries() == [("confirmed", "proved")]


@pytest.mark.parametrize("part, broken", [
    ("bin/residuum-admin", "#!/bin/sh\nkill -SEGV $$"),
    ("bin/residuum_check", "#!/bin/sh\nexit 127"),
    ("bin/script_validator", "#!/bin/sh\nexit 1"),
    ("residuum/worker/residuum", "#!/bin/sh\nkill -SEGV $$"),
], ids=lambda value: value.split("/")[-1][:16])
def test_a_crash_on_the_server_costs_nobody_credit(grid, project, part, broken):
    job = grid.start(*COLLATZ)
    sound = (project.folder / part).read_bytes()
    (project.folder / part).write_text(broken)
    grid.answer(job, 1, 2)
    assert project.credit(1) == 0
    (project.folder / part).write_bytes(sound)
    grid.settle()
    assert (project.marks(job), grid.state(job)) == ({1: VALID, 2: VALID}, "done")


def test_an_upload_that_the_disk_damaged_is_never_invalid(grid, project):
    job = grid.start(*PRP)
    replica = grid.upload(job, 1)
    project.upload_of(replica).write_text(json.dumps(falsify(grid.truth(job))))
    grid.answer(job, 2)
    assert project.marks(job) == {1: UNCHECKED, 2: UNCHECKED}
    project.sql("UPDATE result SET received_time = received_time - 90000")
    grid.settle()
    assert project.replicas(job)[0]["outcome"] != NO_REPLY
    project.ledger("UPDATE unreadable SET since = since - 90000")
    grid.settle()
    assert (project.replicas(job)[0]["outcome"], project.marks(job)[1]) == (NO_REPLY, UNCHECKED)
    grid.answer(job, 3)
    assert grid.state(job) == "done"


def test_without_its_ledger_the_hook_asks_for_a_later_try(grid, project):
    upload = project.upload_of(grid.upload(grid.start(*PRP), 1))
    project.admin("check", "--project", ".", upload)
    (project.folder / "residuum/ledger.sqlite").write_text("damaged" * 1000)
    project.admin("check", "--project", ".", upload, status=3)


def test_a_lasting_script_fault_wastes_one_replica_at_most(grid, project):
    job = grid.start(*PRP)
    script = project.folder / "bin/residuum_compare"
    sound = script.read_text()
    script.write_text("#!/bin/sh\nexit 3")
    grid.answer(job, 1, 2)
    grid.answer(job, 3)
    assert not project.send(4)
    script.write_text(sound)
    grid.settle()
    assert project.marks(job) == {1: VALID, 2: VALID, 3: VALID}


def test_a_restored_ledger_does_not_revive_refuted_replicas(grid, project):
    job = grid.start(*PRP)
    grid.back_up()
    project.set(third_user_share=1)
    grid.lie(job, 1, 2)
    grid.restore()
    project.set(third_user_share=0)
    grid.answer(job, 3)
    project.sql("UPDATE workunit SET need_validate = 1")
    grid.settle()
    grid.answer(job, 4)
    assert project.marks(job) == {1: INVALID, 2: INVALID, 3: VALID, 4: VALID}


def test_what_the_server_computes_whole_is_proved(grid, project):
    project.set(third_user_share=1)
    job = grid.start(*PRP)
    grid.answer(job, 1, 2)
    assert grid.basis(job) == "proved"


def test_an_aborted_task_is_no_invalid_result(grid, project):
    grid.start(*PRP)
    (replica,) = project.send(1)
    project.mark_returned(replica, CLIENT_ERROR)
    project.sql("UPDATE result SET validate_state = %s WHERE hostid = 1", INVALID)  # As BOINC does.
    assert project.status()["invalid_hosts"] == []
