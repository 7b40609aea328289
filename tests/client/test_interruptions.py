"""Signals, kill -9 and full disks: none may cost the result, or much work."""

import json
import random
import re
import resource
import signal
import time

import pytest

from support.fault_plan import run_with_fault
from support.programs import wait_until
from support.usage import run_capped

WORK = {
    "prp": {"kind": "prp", "exponent": 4441, "iterations": 20000},
    "ll": {"kind": "ll", "exponent": 4441, "iterations": 20000},
    "pm1": {"kind": "pm1", "exponent": 4423, "b1": 3000, "b2": 100000},
    "collatz": {"kind": "collatz", "task_id": 99999, "task_size": 30, "sieve_bits": 16},
    "sweep": {"kind": "collatz-sweep", "bound_bits": 64, "shard": 7, "shards": 2**28},
}
RUN = ["run", "unit.json", "--device", "cpu", "--out", "out.json", "--checkpoint-seconds"]


def newest_checkpoint(programs):
    try:
        return next(programs.state.glob("*.checkpoint")).read_bytes()
    except (StopIteration, FileNotFoundError):
        return None


def assert_right_result(programs):
    expected = programs.result("run", "unit.json", "--device", "host", "--state", "other")
    assert json.loads((programs.folder / "out.json").read_text())["outcome"] == expected["outcome"]
    assert not list(programs.state.iterdir())


@pytest.mark.parametrize("kind", WORK)
def test_kill_at_any_moment(programs, kind):
    programs.write("unit.json", WORK[kind])
    moments = random.Random(kind)
    resumed = 0
    for _ in range(5):
        before = newest_checkpoint(programs)
        process = programs.start(*RUN, 0)
        wait_until(lambda: newest_checkpoint(programs) not in (before, None)
                   or process.poll() is not None)
        time.sleep(moments.uniform(0, 0.03))
        process.kill()
        resumed += "Resuming" in process.communicate()[1]
    assert programs.run(*RUN, 1).returncode == 0
    assert resumed >= 2
    assert_right_result(programs)


def handling(number, handler):
    return {"preexec_fn": lambda: signal.signal(number, handler)}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1,
                                    signal.SIGUSR2, signal.SIGXCPU])
def test_a_signal_leaves_a_checkpoint(programs, number):
    programs.write("unit.json", WORK["prp"])
    process = programs.start(*RUN, 1000, **handling(number, signal.SIG_DFL))
    wait_until(lambda: "Computing" in process.stderr.readline())
    process.send_signal(number)
    assert process.wait() == 128 + number
    assert "Resuming" in programs.run(*RUN, 1000).stderr
    assert_right_result(programs)


def test_a_hangup_that_nohup_ignores_stays_ignored(programs):
    programs.write("unit.json", WORK["prp"])
    process = programs.start(*RUN, 1000, **handling(signal.SIGHUP, signal.SIG_IGN))
    while process.poll() is None:
        process.send_signal(signal.SIGHUP)
        time.sleep(0.05)
    assert process.returncode == 0


def test_a_signal_leaves_a_checkpoint_of_a_verification(programs):
    programs.result("prp", 44497, "--proof-power", 1, "--device", "host", "--json")
    process = programs.start("verify", "44497-1.proof", "--device", "cpu")
    wait_until(lambda: "Certificate" in process.stderr.readline())
    process.send_signal(programs.stop_signal)
    assert process.wait() == 128 + programs.stop_signal
    assert newest_checkpoint(programs)


def test_a_failure_of_the_device_saves_the_work_that_was_checked(programs):
    programs.write("unit.json", WORK["prp"])
    done, _ = run_with_fault(programs, "failed-call", [0, 0, 20_000], *RUN, 1000)
    assert done.returncode == 1
    assert re.search(r"Resuming at (?!0\.00)", programs.run(*RUN, 1000).stderr)
    assert_right_result(programs)


def test_too_little_memory_says_how_much_is_needed(programs):
    usage = run_capped(programs, "prp", 999999937, "--iterations", 40, "--device", "host")
    assert usage.status == 1
    assert re.search(r"needs up to \d{4} MiB", usage.message)


def test_a_full_disk_says_what_to_do(programs):
    done = programs.run(
        "prp", 9689, "--device", "host", "--checkpoint-seconds", 0,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert done.returncode == 1
    assert "Free some disk space" in done.stderr


def test_a_result_that_cannot_be_stored_is_not_lost(programs):
    done = programs.run("ll", 4423, "--device", "host", "--out", "/dev/full")
    assert done.returncode == 1
    assert "M4423 is prime" in done.stderr
    assert "Resuming at 100" in programs.run("ll", 4423, "--device", "host").stderr
