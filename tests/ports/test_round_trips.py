"""A job of every kind is stopped or killed, and goes on from its checkpoint."""

import json
import random
import signal
import time

import pytest

from support.programs import wait_until

HOST = ["--device", "host", "--state", "state"]
SLOWLY = ["--checkpoint-seconds", 0, "--duty-cycle", 30]
WORK = {
    "prp": {"exponent": 44497, "proof_power": 2},
    "ll": {"exponent": 44497},
    "tf": {"exponent": 1000003, "bits_to": 49},
    "pm1": {"exponent": 10253, "b1": 20000, "b2": 600000},
    "prp1": {"exponent": 44497, "b1": 1000, "b2": 20000},
    "cert": {"exponent": 9941, "squarings": 60000},
    "collatz": {"task_id": 2**41, "task_size": 31, "sieve_bits": 16},
    "collatz-sweep": {"bound_bits": 64, "shard": 7, "shards": 2**27},
    "clump": {"start": 6560, "end": 6572},
}
MOST_KILLS = 25


def command_for(programs, kind):
    (programs.folder / "start").write_bytes(bytes(range(1, 114)) * 10 + bytes(113))
    return ["run", programs.write("unit.json", {"kind": kind, **WORK[kind]}), *HOST,
            *(["--input", "start"] if kind == "cert" else [])]


def checkpoints_of(programs):
    try:
        return [path.read_bytes() for path in programs.folder.glob("state/*.checkpoint")]
    except FileNotFoundError:
        return []


def wait_for_a_checkpoint(programs, process, before):
    wait_until(lambda: checkpoints_of(programs) not in ([], before) or process.poll() is not None,
               pause=0.001)


@pytest.mark.parametrize("kind", WORK)
def test_a_job_goes_to_the_port_and_back(programs, native, kind):
    command = command_for(programs, kind)
    expected = native.result(*command)["outcome"]
    for worker, resumes in [(native, False), (programs, True)]:
        before = checkpoints_of(programs)
        process = worker.start(*command, *SLOWLY)
        wait_for_a_checkpoint(programs, process, before)
        process.send_signal(signal.SIGINT)
        assert ("Resuming at" in process.communicate()[1]) == resumes
        assert process.returncode == 128 + signal.SIGINT
    done = native.run(*command)
    assert "Resuming at" in done.stderr and "going back" not in done.stderr
    assert json.loads(done.stdout)["outcome"] == expected


@pytest.mark.parametrize("kind", WORK)
def test_a_job_that_is_killed_again_and_again_gets_there(programs, native, kind):
    command = command_for(programs, kind)
    expected = native.result(*command)["outcome"]
    moments = random.Random(kind)
    for kills in range(MOST_KILLS):
        before = checkpoints_of(programs)
        process = programs.start(*command, *SLOWLY)
        wait_for_a_checkpoint(programs, process, before)
        time.sleep(moments.uniform(0, 0.02))
        process.kill()
        log = process.communicate()[1]
        assert ("Resuming at" in log) == (kills > 0) and "damaged" not in log
        if process.returncode == 0 or not list(programs.folder.glob("state/*.checkpoint*")):
            break
    assert kills > 1
    assert programs.result(*command)["outcome"] == expected
