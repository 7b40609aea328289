"""What BOINC's own feeder and scheduler hand out."""

import os
import re
import time

import pytest

from made_up_host import LINUX, MadeUpHost, idle_gpu
from support.boinc_client import BoincClient
from support.boinc_formats import PLATFORM, tag
from support.programs import is_idle, wait_until

IDLE_CPU = [tag("work_req_seconds", 1e7), tag("cpu_req_secs", 1e7)]
WINDOWS = {"os_name": "Microsoft Windows 10", "os_version": "Core x64 Edition, (10.00.19045.00)"}


def reply_to(project, user, wishes, platform=PLATFORM, system=LINUX, cores=64):
    """Each request comes from a new host, which BOINC has no reason to hold back."""
    return MadeUpHost(project, user, platform, system, cores).ask(*wishes)


def tasks_for(*request):
    return reply_to(*request).count("<result>")


def start(project, replicas, *campaigns):
    for campaign in campaigns:
        project.admin("campaign", "start", *campaign)
    wait_until(lambda: len(project.sql("SELECT id FROM result")) == replicas, pause=1)


def test_a_fast_user_gets_every_job_and_a_slow_gpu_no_long_test(project):
    start(project, 201, ["short", "ll", "--from", 10000, "--to", 10939],
          ["long", "prp", "--from", 136279841, "--to", 136279841])

    def replicas_of(user):
        return project.sql("SELECT name FROM result WHERE userid = %s", user)

    wait_until(lambda: tasks_for(project, 1, IDLE_CPU) == 0 and len(replicas_of(1)) == 100,
               seconds=60, pause=1)
    assert tasks_for(project, 1, idle_gpu("intel_gpu", 4e11)) == 0
    assert tasks_for(project, 1, idle_gpu("intel_gpu", 4e12)) == 1
    assert tasks_for(project, 2, idle_gpu("intel_gpu", 4e11)) > 0


@pytest.mark.skipif("RESIDUUM_BUNDLE" not in os.environ, reason="it takes the bundle of all ports")
def test_each_platform_gets_its_own_version(project):
    project.admin("install", "--bundle", os.environ["RESIDUUM_BUNDLE"])
    project.admin("stop")
    project.admin("start")
    # These take a core about ten hours.
    start(project, 64, ["tests", "ll", "--from", 12000000, "--to", 12000600])
    one_task = [tag("work_req_seconds", 1), tag("cpu_req_secs", 1)]
    arm, windows = "aarch64-unknown-linux-gnu", "windows_x86_64"

    def version_for(*request, **more):
        text = reply_to(project, 1, *request, **more)
        version = re.search("<app_version>.*</app_version>", text, re.DOTALL)
        return version and [re.search(f"<{name}>(.*?)<", version[0])[1] for name in
                            ["platform", "plan_class", "file_name", "avg_ncpus"]]

    wait_until(lambda: version_for(one_task), pause=1)
    for request, plan_class, program, cores in [
        ([idle_gpu("cuda", 1e13), windows, WINDOWS], "windows_opencl_nvidia_256mb", ".exe", 0.1),
        ([idle_gpu("ati", 1e13), windows, WINDOWS], "windows_opencl_ati_256mb", ".exe", 0.1),
        ([one_task, windows, WINDOWS], "windows_cpu", ".exe", 4),
        ([one_task, arm, LINUX], "cpu", "aarch64", 4),
        ([one_task, PLATFORM, {**LINUX, "os_version": "CentOS [3.10|libc 2.17]"}], "cpu", "", 4),
    ]:
        platform, name, file, given = version_for(*request)
        assert (platform, name) == (request[1], f"residuum_{plan_class}")
        assert program in file and float(given) == pytest.approx(cores)
    assert float(version_for(one_task, cores=1)[3]) == 1
    assert not version_for(one_task, windows, {**WINDOWS, "os_version": "7, (06.01.7601.00)"})


def test_a_real_client_runs_a_task_on_the_cores_that_it_has(project, programs):
    start(project, 2, ["tiles", "clump", "--from", 0, "--to", 999])
    with BoincClient(programs.folder / "client", programs.environment) as client:
        project.sql("INSERT IGNORE INTO user SET id = 1, email_addr = id, authenticator = 'key'")
        client.command("--project_attach", project.url, "key")
        log = wait_until(lambda: next(client.folder.glob("slots/*/stderr.txt"), None))
        wait_until(lambda: "Computing on host, with 2 threads" in log.read_text())
        (task,) = project.sql("SELECT * FROM result WHERE hostid > 0")
        assert client.task(task["name"])["resources"] == "2 CPUs"

        worker = client.task(task["name"])["PID"]
        client.command("--task", project.url, task["name"], "suspend")
        time.sleep(2)  # The client passes an order on within a second.
        assert is_idle(worker)
        client.command("--task", project.url, task["name"], "resume")
        wait_until(lambda: project.sql("SELECT id FROM result WHERE outcome = 1"), pause=1)
