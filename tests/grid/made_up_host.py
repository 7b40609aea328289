"""A host that talks to a real project as BOINC's client does, but computes nothing."""

import hashlib
import re
import time
import urllib.request

from support.boinc_formats import PLATFORM, tag
from support.stand_in_scheduler import field

VERSION = {"core_client_major_version": 8, "core_client_minor_version": 0, "core_client_release": 4}
LINUX = {"os_name": "Linux", "os_version": "Debian [6.1|libc 2.99]"}
GPU_DETAILS = {
    "cuda": {"totalGlobalMem": 8 << 30, "major": 8, "minor": 6, "have_cuda": 1,
             "cudaVersion": 12000, "drvVersion": 55000},
    "ati": {"localRAM": 8192},
    "intel_gpu": {},
}


def idle_gpu(vendor, peak_flops, count=1):
    opencl = tag("coproc_opencl", name="Graphics", available=1, global_mem_size=8 << 30,
                 opencl_device_version="OpenCL 3.0")
    return [tag("work_req_seconds", 1), tag("coprocs", tag(
        f"coproc_{vendor}", opencl, count=count, name="Graphics", available_ram=8 << 30,
        have_opencl=1, req_secs=1, req_instances=count,
        peak_flops=peak_flops, **GPU_DETAILS[vendor]))]


def fetch(address, text=None):
    with urllib.request.urlopen(address, text and text.encode(), timeout=60) as reply:
        return reply.read().decode()


class MadeUpHost:
    def __init__(self, project, user, platform=PLATFORM, system=LINUX, cores=64):
        project.sql("INSERT IGNORE INTO user SET id = %s, email_addr = id, authenticator = id, "
                    "name = id, show_hosts = 1", user)
        self._url = project.url
        self._fields = {"authenticator": user, "platform_name": platform, "hostid": 0,
                        "rpc_seqno": 0, "client_cap_plan_class": 1, **VERSION}
        self._info = tag("host_info", host_cpid=time.time_ns(), p_ncpus=cores, p_fpops=5e9,
                         m_nbytes=6e10, d_total=1e12, d_free=1e12, **system)

    def ask(self, *parts):
        reply = fetch(self._url + "cgi/cgi",
                      tag("scheduler_request", *parts, self._info, **self._fields) + "\n")
        self._fields["rpc_seqno"] += 1
        if "<hostid>" in reply:
            self._fields["hostid"] = field(reply, "hostid")
        return reply

    def work_on(self, reply, result_for):
        """Downloads and uploads the files of the reply's tasks, and returns their reports."""
        files = re.findall(r"<file_info>.*?</file_info>", reply, re.DOTALL)
        reports = []
        for task in re.findall(r"<result>.*?</result>", reply, re.DOTALL):
            work, output = (next(file for file in files if f"<name>{name}<" in file) for name in
                            [field(task, "wu_name") + ".json", field(task, "file_name")])
            content = result_for(fetch(field(work, "url")))
            digest = hashlib.md5(content.encode()).hexdigest()
            head = tag("data_server_request", tag("file_upload", output, nbytes=len(content),
                                                  md5_cksum=digest, offset=0), **VERSION)
            assert "<status>0<" in fetch(
                field(output, "url"), head[:head.index("</file_upload>")] + "\n<data>\n" + content)
            reports.append(tag(
                "result", tag("file_info", name=field(output, "name"), md5_cksum=digest),
                name=field(task, "name"), final_cpu_time=1, final_elapsed_time=20000, exit_status=0,
                state=5, app_version_num=100))
        return reports
