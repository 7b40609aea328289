"""One account with many PCs, on the real server."""

import contextlib

from support.project import CLIENT_ERROR, IN_PROGRESS, VALID
from volunteer import Volunteer, wait_for, work_until

SMALL_TASKS = ["--task-size", 24, "--sieve-bits", 20]


def all_finished(project):
    return not project.jobs("state IN ('planned', 'issued')") and all(
        campaign["state"] == "finished" for campaign in project.status()["campaigns"])


def abort_a_task(project, pc):
    """Its app hangs meanwhile, so that no task can end first."""
    def tasks(column, value):
        return [task["name"] for task in project.sql(
            f"SELECT name FROM result WHERE {column} = %s", value) if pc.task(task["name"])]

    app = pc.project_folder / "app"
    text = app.read_text()
    app.write_text("#!/bin/sh\nexec sleep 600\n")
    before = len(project.sql("SELECT id FROM result WHERE outcome = %s", CLIENT_ERROR))
    work_until(lambda: tasks("server_state", IN_PROGRESS), pc)
    while names := tasks("server_state", IN_PROGRESS):
        pc.command("--task", project.url, names[0], "abort")
        wait_for(lambda: names[0] not in tasks("server_state", IN_PROGRESS), pc)
    assert len(project.sql("SELECT id FROM result WHERE outcome = %s", CLIENT_ERROR)) > before
    app.write_text(text)


def hosts_paid_for(project, job):
    return [replica["hostid"] for replica in project.replicas(job)
            if replica["validate_state"] == VALID]


def two_pcs_finish_a_job_that_one_has_aborted(project, first, second):
    project.admin("campaign", "start", "pair", "ll", "--from", 9697, "--to", 9697)
    work_until(lambda: "that you `trust`" in project.admin("status"), first)
    project.admin("trust", "lab@example.org")
    abort_a_task(project, second)
    work_until(lambda: all_finished(project), first, second)
    assert len(set(hosts_paid_for(project, *project.jobs()))) == 2


def ten_finish_every_kind(project, pcs):
    project.set(server_check_seconds=0, server_certificate_seconds=0)
    project.admin("campaign", "start", "proved", "prp", "--from", 9719, "--to", 9721)
    project.admin("campaign", "start", "starts", "collatz", "--from", 5, "--to", 8, *SMALL_TASKS)
    project.admin("campaign", "start", "sweep", "collatz-sweep", "--bound-bits", 32, "--shards", 2)
    project.admin("campaign", "start", "bedrock", "clump", "--from", 6566, "--to", 6567)
    abort_a_task(project, pcs[1])
    work_until(lambda: all_finished(project), *pcs)
    assert [campaign["basis"] for campaign in project.status()["campaigns"]] == [
        "trusted", "proved", "trusted", "trusted", "trusted"]
    for job in project.jobs("NOT takes_proof"):
        # Hosts that ask at the same moment may each be sent a targeted job.
        assert len(set(hosts_paid_for(project, job))) >= 2
    wait_for(lambda: not project.sql("SELECT id FROM assignment"))


def unreplicated_work_is_audited_by_another(project, pcs):
    project.set(spot_slices=1)
    project.admin("trust", "lab@example.org", "--unreplicated")
    project.admin("campaign", "start", "alone", "collatz", "--from", 20, "--to", 20, *SMALL_TASKS)
    work_until(lambda: all_finished(project), *pcs)
    (worker,), auditors = (hosts_paid_for(project, job) for job in project.jobs()[-2:])
    assert auditors and worker not in auditors
    assert project.campaign("alone")["basis"] == "trusted"


def a_newcomer_gets_what_no_trusted_machine_may(project, pc, newcomer):
    project.admin("campaign", "start", "shared", "ll", "--from", 9733, "--to", 9733)
    work_until(lambda: project.sql("SELECT id FROM assignment"), pc)
    project.admin("trust", "lab@example.org", "--revoke")
    newcomer.join()
    work_until(lambda: all_finished(project), pc, newcomer)
    assert project.campaign("shared")["basis"] == "agreed"


def test_a_lab_of_one_account_finishes_every_campaign(project, programs):
    with contextlib.ExitStack() as stack:
        *pcs, newcomer = [
            stack.enter_context(Volunteer(f"pc{number}", project, programs, may_lie=number == 1))
            for number in range(11)]
        for pc in pcs[:2]:
            pc.join("lab")
        two_pcs_finish_a_job_that_one_has_aborted(project, *pcs[:2])
        for pc in pcs[2:]:
            pc.join("lab")
        wait_for(lambda: len(project.sql("SELECT id FROM host")) == 10, *pcs)
        ten_finish_every_kind(project, pcs)
        unreplicated_work_is_audited_by_another(project, pcs)
        a_newcomer_gets_what_no_trusted_machine_may(project, pcs[0], newcomer)
