"""The ports to Linux. Their other tests run on CentOS 7's C library."""

import re
import subprocess

import pytest

from support.ports import PORT_WORKER

HEADERS = subprocess.check_output(["readelf", "--file-header", "--dynamic", "--version-info",
                                   PORT_WORKER], text=True)


def test_it_needs_only_glibc_2_17():
    needed = set(re.findall(r"Shared library: \[([a-z-]+)", HEADERS))
    assert {"libc"} <= needed <= {"libc", "libm", "libdl", "libpthread", "librt", "ld-linux-x",
                                  "ld-linux-aarch"}
    assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", HEADERS))) <= 17
    assert "RUNPATH" not in HEADERS


@pytest.mark.skipif("X86-64" not in HEADERS, reason="there is no OpenCL driver for Arm here")
def test_it_finds_the_opencl_driver_of_a_newer_system(programs):
    done = programs.run("ll", 4423, "--device", "cpu", program=PORT_WORKER)
    assert "M4423 is prime" in done.stdout, done.stderr
