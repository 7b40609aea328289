"""Campaigns of every kind, with one liar among the users, while the daemons suffer faults."""

import json
import os
import subprocess
from unittest import mock

from support.grid import Grid
from support.lies import falsify
from support.programs import ADMIN
from support.project import INVALID, SUCCESS, UNCHECKED, VALID, VALIDATE_ERROR

CAMPAIGNS = [
    ["prp", "--from", 9689, "--to", 9720, "--proof-power", 3, "--factor-first", "--b1", 5,
     "--b2", 20, "--bits-to", 0],
    ["tf", "--from", 9689, "--to", 9700, "--bits-to", 32],
    ["ll", "--from", 9689, "--to", 9720],
    ["prp1", "--from", 9689, "--to", 9700, "--b1", 5, "--b2", 20],
    ["collatz", "--from", 5, "--to", 8, "--task-size", 24, "--sieve-bits", 20, "--seconds", 0],
    ["collatz-sweep", "--bound-bits", 32, "--shards", 2],
    ["clump", "--from", 6567, "--to", 6567],
]
FAULTS = ["kill", "kill", "full-disk", "short-write", "failed-write", "lost-database"]
HONEST, LIAR = [1, 2, 3, 4], 5


class Volunteers:
    def __init__(self, grid):
        self.grid, self.project = grid, grid.project
        self.truths = {}

    def truth(self, job):
        """With its proof, if it has one."""
        if job["work"] not in self.truths:
            self.truths[job["work"]] = self.grid.truth_and_proof(job)
        return self.truths[job["work"]]

    def work(self, user):
        for replica in self.project.send(user):
            (job,) = self.project.jobs("name = ?", replica["name"].rpartition("_")[0])
            result, proof = self.truth(job)
            if proof:
                self.project.upload_of(replica, 1).write_bytes(proof)
            self.project.upload_of(replica).write_text(
                json.dumps(lie_about(result) if user == LIAR else result))
            self.project.mark_returned(replica)


def lie_about(result):
    if "stage1_res64" in result["outcome"]:
        return {**result, "outcome": {**result["outcome"], "stage1_res64": "0123456789ABCDEF"}}
    return falsify(result)


def make_a_pass(project, daemon, environment):
    """BOINC starts a daemon again when it has died, and repeats a failed assimilation."""
    with mock.patch.dict(os.environ, environment):
        try:
            if daemon == "assimilate":
                project.tick()
            else:
                subprocess.run([ADMIN, daemon, "--once"], cwd=project.folder, check=True)
        except subprocess.CalledProcessError:
            return False
    return True


def make_a_pass_under_a_fault(project, daemon, dice):
    fault = dice.choice(FAULTS)
    moment = [0, 0, int(2 ** dice.uniform(0, 4 if daemon == "assimilate" else 7)) - 1]
    has_passed = make_a_pass(project, daemon, dice.environment(fault, moment, project.folder))
    assert has_passed or dice.has_struck()
    if dice.has_struck():
        dice.count_fault(daemon, fault)


def is_finished(project):
    return (not project.jobs("state IN ('planned', 'issued', 'disputed')")
            and not project.ledger("SELECT 1 FROM in_validation")
            and not project.sql("SELECT 1 FROM result WHERE outcome = %s AND validate_state = %s",
                                SUCCESS, UNCHECKED)
            and not project.ledger("SELECT 1 FROM campaigns WHERE cursor < span"))


def has_work(campaign, offset):
    position = int(campaign["origin"]) + offset
    is_mersenne = json.loads(campaign["fields"])["kind"] in ("prp", "ll", "prp1", "tf")
    return not is_mersenne or all(position % divisor for divisor in range(2, position))


def assert_no_gap_or_duplicate(project):
    assert project.ledger("PRAGMA integrity_check") == [{"integrity_check": "ok"}]
    assert {campaign["state"] for campaign in project.status()["campaigns"]} == {"finished"}
    for campaign in project.ledger("SELECT * FROM campaigns"):
        jobs = project.jobs("campaign = ? AND purpose = 'campaign'", campaign["id"])
        assert {job["state"] for job in jobs} == {"done"}
        assert len({job["work"] for job in jobs}) == len(jobs)
        spans = sorted({(job["first"], job["stop"]) for job in jobs if job["stop"] is not None})
        assert [first for first, _ in spans] == [0, *(stop for _, stop in spans[:-1])]
        rest = range(spans[-1][1], campaign["span"])
        assert not any(has_work(campaign, offset) for offset in rest)
    names = [row["name"] for row in project.sql("SELECT name FROM workunit")]
    assert sorted(names) == sorted(job["name"] for job in project.jobs())


def assert_just_the_truth_is_recorded_and_paid(project, volunteers, dice):
    records = [json.loads(line) for line in project.admin("export", "jsonl").splitlines()]
    jobs = {job["name"]: job for job in project.jobs()}
    assert sorted(record["job"] for record in records) == sorted(jobs)
    for record in records:
        truth = volunteers.truth(jobs[record["job"]])[0]["outcome"]
        assert record["outcome"] == {name: truth[name] for name in truth if name != "witnesses"}
    for replica in project.sql("SELECT * FROM result WHERE hostid > 0"):
        if replica["userid"] == LIAR:
            assert replica["validate_state"] == INVALID or replica["outcome"] == VALIDATE_ERROR
            assert replica["granted_credit"] == 0
        else:
            assert replica["validate_state"] == VALID, replica["name"]
            assert replica["granted_credit"] > 0
        dice.count("lies sent, each refused" if replica["userid"] == LIAR
                   else "right replicas sent, each paid")
    assert project.sql("SELECT 1 FROM result WHERE hostid = %s", LIAR)
    for user in HONEST:
        (paid,) = project.sql("SELECT IFNULL(SUM(granted_credit), 0) AS sum FROM result "
                              "WHERE userid = %s", user)
        assert abs(project.credit(user) - paid["sum"]) < 1e-6


def test_the_server_under_faults(stock_project, chance):
    project, dice = stock_project, chance(0.3)
    volunteers = Volunteers(Grid(project))
    project.set(queue_depth=2, spot_slices=1, third_user_share=0.3)
    started, calm_rounds = 0, 0
    while dice.faults_left > 0 or started < len(CAMPAIGNS) or not is_finished(project):
        if started < len(CAMPAIGNS) or (dice.faults_left > 0 and len(project.jobs(
                "state = 'issued'")) < 4):
            project.admin("campaign", "start", f"c{started}", *CAMPAIGNS[started % len(CAMPAIGNS)],
                          "--again")
            project.set(server_check_seconds=dice.choice([0, 5]))
            started += 1
        for daemon in ["generate", "assimilate", "validate", "fold", "assimilate"]:
            if dice.faults_left > 0:
                make_a_pass_under_a_fault(project, daemon, dice)
            else:
                assert make_a_pass(project, daemon, {})
            if daemon == "assimilate":
                volunteers.work(dice.choice([*HONEST, LIAR]))
        if started == len(CAMPAIGNS):
            volunteers.work(LIAR)  # However the dice fall.
        calm_rounds += dice.faults_left <= 0
        assert calm_rounds < 100, "the campaigns do not finish"
    assert_no_gap_or_duplicate(project)
    assert_just_the_truth_is_recorded_and_paid(project, volunteers, dice)
