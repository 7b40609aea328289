"""What a program takes in time and memory."""

import os
import resource
from typing import NamedTuple

MOST_BYTES = 500 << 20
# Only to end a runaway: the tests judge the time themselves. Ten tiles take a slow core over 20 s.
MOST_SECONDS = 90


class Usage(NamedTuple):
    status: int
    message: str
    cpu_seconds: float
    kilobytes: int


def set_caps():
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def run_capped(programs, *arguments, **options):
    with (programs.folder / "said").open("w+") as said:
        process = programs.start(*arguments, preexec_fn=set_caps, stdout=said, stderr=said,
                                 **options)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        said.seek(0)
        return Usage(process.returncode, said.read(), usage.ru_utime + usage.ru_stime,
                     usage.ru_maxrss)


def assert_grows_in_step(usage_at, size):
    """Ten times the size may take up to thirty times as much; a square law would take a hundred."""
    small, large = usage_at(size), usage_at(10 * size)
    assert (small.status, large.status) == (0, 0), large.message[-500:]
    assert large.cpu_seconds < 30 * max(small.cpu_seconds, 0.02)
    assert large.kilobytes < 10 * small.kilobytes


def make_huge(path):
    with path.open("wb") as file:
        file.truncate(1 << 36)
