"""The CPU without OpenCL: what it chooses by default, its threads and its instruction sets."""

import json
import os
import re
import time

import pytest

from support.programs import cpu_seconds, wait_until

PRP = ["prp", 6972593, "--iterations", 4, "--json"]


def test_it_is_the_default_without_a_gpu(programs):
    assert "cpu" in programs.run("devices").stdout
    run = programs.result(*PRP)["run"]
    assert (run["device"], run["transform"]) == ("host", "fp64")
    assert programs.run("tune", 6972593).stdout == f"M6972593: fp64 at {run['length']} words\n"


@pytest.mark.parametrize("option", [["--transform", "m61"], ["--no-fp64"]])
def test_an_option_that_only_kernels_have_takes_an_opencl_cpu(programs, option):
    assert programs.result("prp", 2203, "--json", *option)["run"]["device"] != "host"


def test_the_references_stay_at_hand(programs):
    expected = programs.result(*PRP)["outcome"]
    for options in [["--device", "plain"], ["--device", "host", "--transform", "gmp"]]:
        result = programs.result(*PRP, *options)
        assert (result["outcome"], result["run"]["transform"]) == (expected, "gmp")


def test_it_takes_as_many_threads_as_it_may_and_as_help(programs):
    def threads(*words, **options):
        return int(re.search(r"(\d+) thread", programs.run(*words, **options).stderr)[1])

    one_cpu = {min(os.sched_getaffinity(0))}
    assert threads(*PRP, preexec_fn=lambda: os.sched_setaffinity(0, one_cpu)) == 1
    assert threads(*PRP, "--threads", 3) == 3
    assert threads("prp", 23209, "--iterations", 4, "--threads", 3) == 1


@pytest.mark.parametrize("options, reason", [
    (["--simd", "mmx"], "is not among this CPU's"),
    (["--device", "host", "--transform", "m61"], "needs an OpenCL device"),
    (["--device", "plain", "--length", "384K"], "uses GMP"),
    (["--length", "100K"], "these can: 368640,"),
    (["--threads", 0], "--threads"),
])
def test_options_that_cannot_work_are_bad_input(programs, options, reason):
    done = programs.run(*PRP, *options)
    assert (done.returncode, reason in done.stderr) == (2, True), done.stderr


def test_a_duty_cycle_leaves_the_cpu_idle(programs):
    process = programs.start("prp", 1398269, "--threads", 1, "--duty-cycle", 10)
    while "Computing" not in process.stderr.readline():
        assert process.poll() is None
    before = cpu_seconds(process.pid)
    time.sleep(3)
    assert 0 < cpu_seconds(process.pid) - before < 0.5


@pytest.mark.parametrize("work", [
    ["prp", 216091, "--iterations", 10000], ["collatz", 5, "--task-size", 33, "--sieve-bits", 16],
    ["collatz-sweep", 40, "--shards", 16], ["clump", 0, 24]], ids=lambda work: work[0])
def test_a_checkpoint_moves_to_an_opencl_device_and_back(programs, work):
    expected = programs.result(*work, "--json")["outcome"]
    for device in ["host", "cpu"]:
        for older in programs.state.glob("*.old"):
            older.unlink()
        process = programs.start(*work, "--device", device, "--checkpoint-seconds", 0,
                                 "--duty-cycle", 10 if device == "host" else 100)
        wait_until(lambda: list(programs.state.glob("*.old")))
        process.send_signal(programs.stop_signal)
        assert ("Resuming at" in process.communicate()[1]) == (device == "cpu")
        assert process.returncode == 128 + programs.stop_signal
    done = programs.run(*work, "--json")
    assert "Resuming at" in done.stderr and json.loads(done.stdout)["outcome"] == expected
