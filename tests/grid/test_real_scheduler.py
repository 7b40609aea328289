"""What BOINC's own feeder and scheduler hand out, in the project that RESIDUUM_PROJECT names."""

import subprocess
import time
import urllib.request

from support.boinc_formats import PLATFORM, tag
from support.programs import wait_until

IDLE_CPU = [tag("work_req_seconds", 1e7), tag("cpu_req_secs", 1e7)]


def idle_intel_gpu(peak_flops):
    opencl = tag("coproc_opencl", name="Graphics", vendor="Intel", available=1,
                 global_mem_size=8 << 30, opencl_device_version="OpenCL 3.0")
    return [tag("work_req_seconds", 1), tag("coprocs", tag(
        "coproc_intel_gpu", opencl, count=1, name="Graphics", available_ram=8 << 30, have_opencl=1,
        req_secs=1, req_instances=1, peak_flops=peak_flops))]


def tasks_for(project, user, wishes):
    """Each request comes from a new host, which BOINC has no reason to hold back."""
    project.sql("INSERT IGNORE INTO user SET id = %s, email_addr = id, authenticator = id", user)
    host = tag("host_info", host_cpid=time.time_ns(), p_ncpus=64, p_fpops=5e9, m_nbytes=6e10,
               d_total=1e12, d_free=1e12, os_name="Linux", os_version="Debian [6.1|libc 2.99]")
    request = tag("scheduler_request", *wishes, host, authenticator=user, platform_name=PLATFORM,
                  core_client_major_version=8, core_client_minor_version=0, core_client_release=4,
                  client_cap_plan_class=1)
    address = project.url.rstrip("/") + "_cgi/cgi"
    with urllib.request.urlopen(address, (request + "\n").encode(), timeout=60) as reply:
        return reply.read().count(b"<result>")


def test_a_fast_user_gets_every_job_and_a_slow_gpu_no_long_test(real_project):
    project = real_project
    project.admin("install")
    project.admin("doctor", "--fix")
    project.admin("campaign", "start", "short", "ll", "--from", 10000, "--to", 10939)
    project.admin("campaign", "start", "long", "prp", "--from", 136279841, "--to", 136279841)
    project.admin("generate", "--once")
    assert len(project.jobs()) == 101
    subprocess.run(["bin/start"], cwd=project.folder, check=True, stdout=subprocess.DEVNULL,
                   stderr=subprocess.DEVNULL)
    wait_until(lambda: len(project.sql("SELECT id FROM result")) == 201, pause=1)

    def replicas_of(user):
        return project.sql("SELECT name FROM result WHERE userid = %s", user)

    wait_until(lambda: tasks_for(project, 1, IDLE_CPU) == 0 and len(replicas_of(1)) == 100,
               seconds=60, pause=1)
    assert tasks_for(project, 1, idle_intel_gpu(4e11)) == 0
    assert tasks_for(project, 1, idle_intel_gpu(4e12)) == 1
    assert tasks_for(project, 2, idle_intel_gpu(4e11)) > 0
