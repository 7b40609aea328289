"""Four real clients, a real BOINC server and the admin's guide."""

import contextlib
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support.programs import BUILD
from support.project import INVALID, OVER, UNCHECKED, VALID
from visitor import Visitor
from volunteer import Volunteer, wait_for, work_until

GUIDE = Path(__file__).parents[2] / "docs/admin.md"
SMALL_TASKS = ["--task-size", 24, "--sieve-bits", 20]


def follow_the_guide(project, section):
    text = GUIDE.read_text().split(f"## {section}\n")[1].split("\n## ")[0]
    script = "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL))
    # The daemons that it starts would hold a pipe open.
    with (project.folder / "guide.log").open("a") as log:
        subprocess.run(["sh", "-ec", script], cwd=BUILD.parent, check=True, stdout=log, stderr=log,
                       env={**os.environ, "PROJECT": str(project.folder),
                            "PATH": f"{BUILD}/bin:{os.environ['PATH']}"})


def have_two_returns(project, jobs):
    return jobs and all(
        sum(replica["server_state"] == OVER for replica in project.replicas(job)) >= 2
        for job in jobs)


def all_done(project):
    return not project.jobs("state IN ('planned', 'issued')")


def jobs_of(project, campaign):
    return project.jobs("campaign = (SELECT id FROM campaigns WHERE name = ?)", campaign)


def a_liar_is_outvoted(project, ann, bob, cat):
    cat.set_lying(True)
    follow_the_guide(project, "Start a campaign")
    work_until(lambda: have_two_returns(project, project.jobs()), ann, cat)
    assert project.credit(ann.id) == 0
    work_until(lambda: all_done(project), bob)
    status = project.status()
    assert [(c["kind"], c["state"]) for c in status["campaigns"]] == [
        ("ll", "finished"), ("collatz", "finished")]
    for job in project.jobs():
        assert project.marks(job) == {ann.id: VALID, bob.id: VALID, cat.id: INVALID}
    assert project.credit(ann.id) == pytest.approx(sum(j["credit"] for j in project.jobs()), 0.01)
    assert project.credit(cat.id) == 0
    assert [host["name"] for host in status["invalid_hosts"]] == ["Cat"]
    cat.set_lying(False)


def validation_work_is_done(project, programs, ann, bob, cat):
    project.set(server_check_seconds=0, spot_slices=2, third_user_share=1)
    project.admin("campaign", "start", "prime", "ll", "--from", 9689, "--to", 9689)
    project.admin("campaign", "start", "audited", "collatz", "--from", 7, "--to", 7, *SMALL_TASKS)
    programs.run("ll", 9697, "--device", "host", "--out", "known.json")
    project.admin("known", programs.folder / "known.json")
    work_until(lambda: len(project.jobs("purpose = 'check'")) == 3
               and project.jobs("purpose = 'known' AND state = 'done'"), ann, bob)
    (audited,) = jobs_of(project, "audited")
    assert project.marks(audited) == {ann.id: UNCHECKED, bob.id: UNCHECKED}

    work_until(lambda: all(project.campaign(name)["state"] == "finished"
                           for name in ["prime", "audited"]), ann, bob, cat)
    project.admin("recheck", audited["name"])
    with Volunteer("Dan", project, programs, may_lie=False) as dan:
        dan.join()
        work_until(lambda: all_done(project), ann, bob, cat, dan)
    checks = project.jobs("purpose = 'check'")
    assert [(job["agrees"], project.marks(job)) for job in checks] == [
        (1, {user.id: VALID}) for user in [cat, cat, cat, dan]]


def a_bound_is_swept(project, ann, bob):
    project.set(server_check_seconds=5, third_user_share=0)
    project.admin("campaign", "start", "sweep", "collatz-sweep", "--bound-bits", 32, "--shards", 3)
    work_until(lambda: project.campaign("sweep")["state"] == "finished", ann, bob)
    assert project.campaign("sweep")["verified"] == "starts below 2^32"
    assert [project.marks(job) for job in jobs_of(project, "sweep")] == [
        {ann.id: VALID, bob.id: VALID}] * 3
    project.admin("report", "--out", "page.html")
    assert "<td>1410123943</td>" in (project.folder / "page.html").read_text()


def bedrock_is_searched(project, ann, bob):
    project.admin("campaign", "start", "bedrock", "clump", "--from", 6566, "--to", 6567)
    work_until(lambda: project.campaign("bedrock")["state"] == "finished", ann, bob)
    assert project.marks(*jobs_of(project, "bedrock")) == {ann.id: VALID, bob.id: VALID}
    project.admin("report", "--out", "page.html")
    assert "42 blocks at (336477, -274407)" in (project.folder / "page.html").read_text()


def each_stage_finds_a_factor(project, ann, bob):
    """P-1 to these bounds finds 306665713, which is beyond this trial."""
    project.admin("campaign", "start", "life", "prp", "--from", 10061, "--to", 10093,
                  "--factor-first", "--bits-to", 28, "--b1", 50, "--b2", 211)
    work_until(lambda: project.campaign("life")["state"] == "finished", ann, bob)
    lines = [json.loads(line) for line in project.admin("export", "--gimps").splitlines()]

    def life_of(exponent):
        return [(line["worktype"], line["status"])
                for line in lines if line["exponent"] == exponent]

    assert life_of(10091) == [("TF", "F")]
    assert life_of(10093) == [("TF", "NF"), ("P-1", "F")]
    assert life_of(10061) == [("TF", "NF"), ("P-1", "NF"), ("PRP-3", "C")]
    wait_for(lambda: not project.ledger("SELECT job FROM unpublished"))
    page = Visitor(project.url).get("residuum_exponent.php?p=10093")
    assert "to 2^28: no factor" in page and "witnessed" in page and "306665713" in page


def run_one_task(project, name, volunteer):
    """The volunteer stops asking once the task is sent. To ask until it is returned could win the
    job that follows from it, which is meant for someone else."""
    def states():
        return [replica["server_state"] for job in project.jobs("name LIKE ?", f"{name}-%")
                for replica in project.replicas(job) if replica["userid"] == volunteer.id]

    earlier = len(states())
    work_until(lambda: len(states()) > earlier, volunteer)
    wait_for(lambda: set(states()) == {OVER}, volunteer)


def back_up(project):
    (project.folder / "backup").unlink(missing_ok=True)
    project.ledger("VACUUM INTO ?", str(project.folder / "backup"))


def restore(project):
    project.admin("stop")
    for file in project.folder.glob("residuum/ledger.sqlite*"):
        file.unlink()
    shutil.copy(project.folder / "backup", project.folder / "residuum/ledger.sqlite")
    project.admin("start")


def granted(project, job):
    return {replica["userid"]: replica["granted_credit"] for replica in project.replicas(job)}


def proofs_survive_a_liar_and_a_restore(project, ann, bob, cat):
    project.set(server_certificate_seconds=0)
    project.admin("campaign", "start", "proved", "prp", "--from", 9697, "--to", 9697,
                  "--factor-first", "--bits-to", 0, "--b1", 5, "--b2", 20)
    for volunteer in [ann, bob]:
        run_one_task(project, "pm1-M9697", volunteer)
    cat.set_lying(True)
    run_one_task(project, "prp-M9697", cat)
    run_one_task(project, "cert-M9697", bob)
    test = jobs_of(project, "proved")[-1]
    wait_for(lambda: project.marks(test)[cat.id] == INVALID)

    run_one_task(project, "prp-M9697", ann)
    wait_for(lambda: len(project.jobs("name LIKE 'cert%' AND state <> 'planned'")) == 2)
    certificate = project.jobs()[-1]
    back_up(project)
    run_one_task(project, "cert-M9697", cat)
    cat.set_lying(False)
    wait_for(lambda: project.marks(certificate)[cat.id] == INVALID)
    restore(project)
    assert project.marks(test)[ann.id] == UNCHECKED
    work_until(lambda: project.campaign("proved")["state"] == "finished" and all_done(project), ann,
               bob)
    assert project.campaign("proved")["basis"] == "proved"
    assert [granted(project, job) for job in [test, certificate]] == [
        pytest.approx({cat.id: 0, ann.id: test["credit"]}, 0.01),
        pytest.approx({cat.id: 0, bob.id: certificate["credit"]}, 0.01)]


def a_retraction_outlives_a_restore(project, ann, bob, cat):
    before = [project.credit(liar.id) for liar in (bob, cat)]
    project.admin("campaign", "start", "false", "ll", "--from", 9721, "--to", 9721)
    work_until(lambda: project.campaign("false")["state"] == "finished", bob, cat)
    (job,) = jobs_of(project, "false")
    assert project.credit(bob.id) > before[0]
    back_up(project)
    project.admin("recheck", job["name"])
    run_one_task(project, "ll-M9721", ann)
    wait_for(lambda: set(project.marks(job).values()) == {INVALID})
    project.admin("campaign", "cancel", "false")
    restore(project)
    assert project.campaign("false")["verified_through"] is None
    assert [project.credit(liar.id) for liar in (bob, cat)] == pytest.approx(before)
    project.admin("campaign", "cancel", "false")


def remote_work_is_validated_and_paid(project, programs, ann, bob):
    project.set(third_user_share=0)
    project.run_tool("manage_privileges", "grant", ann.id, "residuum_ll_short")
    programs.environment["RESIDUUM_KEY"] = ann.key
    command = ["submit", programs.write("unit.json", {"kind": "ll", "exponent": 9719}),
               "--url", project.url, "--poll-seconds", 1]
    assert programs.admin(*command, "--no-wait").returncode == 0
    waiting = programs.start(*command, program=BUILD / "bin/residuum-admin")
    work_until(lambda: waiting.poll() is not None and all_done(project), ann, bob)
    out, err = waiting.communicate()
    assert waiting.returncode == 0, err
    fetched = json.loads((programs.folder / out.strip()).read_text())
    assert fetched["outcome"] == programs.result("run", "unit.json", "--device", "host")["outcome"]
    (job,) = project.jobs("purpose = 'submitted' AND state = 'done'")
    assert [replica["granted_credit"] for replica in project.replicas(job)] == pytest.approx(
        [job["credit"]] * 2, 0.01)


def colluders_are_caught(project, name, witnesses, bob, cat):
    project.set(server_check_seconds=0 if witnesses else 5)
    checks_before = len(project.jobs("purpose = 'check'"))
    project.admin("campaign", "start", name, "collatz", "--from", 9, "--to", 9, *SMALL_TASKS,
                  "--again")
    work_until(lambda: have_two_returns(project, jobs_of(project, name)), bob, cat)
    (job,) = jobs_of(project, name)
    work_until(lambda: all(project.marks(job)[liar.id] != UNCHECKED for liar in (bob, cat)),
               *witnesses)
    assert [project.marks(job)[liar.id] for liar in (bob, cat)] == [INVALID, INVALID]
    assert project.campaign(name)["verified_through"] is None
    assert (len(project.jobs("purpose = 'check'")) > checks_before) == bool(witnesses)


def a_long_task_gets_more_time(project, ann):
    project.set(trickle_seconds=1)
    project.admin("campaign", "start", "slow", "ll", "--from", 1257787, "--to", 1257787)

    def days_allowed():
        return max([(replica["report_deadline"] - replica["sent_time"]) / 86400
                    for job in jobs_of(project, "slow") for replica in project.replicas(job)],
                   default=0)

    work_until(lambda: days_allowed() >= 14, ann)


def every_kind_is_validated(project, programs, ann, bob, cat):
    a_liar_is_outvoted(project, ann, bob, cat)
    validation_work_is_done(project, programs, ann, bob, cat)
    a_bound_is_swept(project, ann, bob)
    bedrock_is_searched(project, ann, bob)
    each_stage_finds_a_factor(project, ann, bob)
    remote_work_is_validated_and_paid(project, programs, ann, bob)


def subtler_lies_are_caught(project, programs, ann, bob, cat):
    project.set(server_check_seconds=5, spot_slices=2, third_user_share=0)
    proofs_survive_a_liar_and_a_restore(project, ann, bob, cat)
    bob.set_lying(True)
    cat.set_lying(True)
    a_retraction_outlives_a_restore(project, ann, bob, cat)
    colluders_are_caught(project, "on-the-server", [], bob, cat)
    colluders_are_caught(project, "by-a-user", [ann], bob, cat)
    a_long_task_gets_more_time(project, ann)


@pytest.mark.parametrize("part", [every_kind_is_validated, subtler_lies_are_caught])
def test_only_right_answers_earn_credit(project, programs, part):
    with contextlib.ExitStack() as stack:
        volunteers = [
            stack.enter_context(Volunteer(name, project, programs, may_lie=name != "Ann"))
            for name in ["Ann", "Bob", "Cat"]]
        for volunteer in volunteers:
            volunteer.join()
        part(project, programs, *volunteers)
