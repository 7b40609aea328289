"""Devices that are missing, unsuitable or failing."""

import json

import pytest

from support.kinds import for_each_kind

PRP = ["prp", 4423, "--iterations", 100]
COLLATZ = ["collatz", 0, "--task-size", 24, "--sieve-bits", 16]


def test_without_a_driver_the_host_computes(programs):
    programs.remove_opencl()
    assert "No OpenCL driver" in programs.run("devices").stdout
    assert programs.result(*PRP, "--json")["run"]["device"] == "host"
    done = programs.run(*PRP, "--device", "gpu")
    assert done.returncode == 1
    assert "Install" in done.stderr


@pytest.mark.parametrize(
    "mock, work, advice",
    [
        ("small-memory", ["prp", 6972593], "too little memory"),
        ("stall", PRP, "has stalled"),
        ("stall", COLLATZ, "has stalled"),
        ("no-groups", PRP, "use another device"),
        ("small-groups", ["clump", 0, 1], "use another device"),
        ("lost", PRP, "update the driver"),
        ("segv-listing", PRP, "an OpenCL driver crashed"),
        ("segv-compiler", COLLATZ, "crashed while using"),
        ("abort-compiler", PRP, "crashed while using"),
        ("exit-compiler", PRP, "crashed while using"),
        ("deep-compiler", PRP, "crashed while using"),
        ("segv-kernel", PRP, "crashed while using"),
        ("dropped-reads", ["ll", 4423, "--iterations", 4000], "known-answer test"),
    ],
)
def test_a_bad_device_gets_no_work_and_the_user_gets_advice(programs, mock, work, advice):
    programs.mock_opencl(mock)
    if mock == "stall":
        programs.environment["RESIDUUM_STALL_SECONDS"] = "0.3"
    done = programs.run(*work, "--device", "cpu")
    assert (done.returncode, done.stdout) == (1, "")
    assert advice in done.stderr


@for_each_kind("short")
def test_a_device_that_computes_wrongly_gets_no_work(programs, kind, short):
    programs.mock_opencl("wrong")
    done = programs.run(kind, *short, "--device", "cpu")
    assert (done.returncode, done.stdout) == (1, "")
    assert "known-answer test" in done.stderr and "selftest" in done.stderr


@pytest.mark.parametrize("work", [["prp", 216091, "--iterations", 100], COLLATZ])
def test_a_kernel_that_takes_only_small_groups_gets_them(programs, work):
    right = programs.result(*work, "--json", "--device", "plain")["outcome"]
    programs.mock_opencl("small-groups")
    done = programs.run(*work, "--json", "--device", "cpu")
    assert "smaller groups" in done.stderr
    assert json.loads(done.stdout)["outcome"] == right


def test_collatz_needs_no_fp64(programs):
    programs.mock_opencl("no-fp64")
    assert programs.result(*COLLATZ, "--json", "--device", "cpu")["outcome"]["tested"] == "244632"


def test_selftest_fails_a_bad_device(programs):
    programs.mock_opencl("wrong")
    done = programs.run("selftest", "--device", "cpu")
    assert done.returncode == 1
    assert f"passed 0 of {done.stdout.count('FAILED')} " in done.stdout


def test_compiled_kernels_are_cached_for_one_device_and_driver(programs):
    def cached_after_a_run(mock, device):
        programs.mock_opencl(mock)
        result = programs.result(*COLLATZ, "--json", "--device", device)
        assert result["outcome"]["checksum"] == "4789986"
        return {path: path.stat().st_mtime_ns for path in programs.cache.glob("kernels-*")}

    first = cached_after_a_run("two-gpus", 0)
    assert len(first) == 1
    assert cached_after_a_run("two-gpus", 0) == first
    path = next(iter(first))
    path.write_bytes(path.read_bytes()[:-1])
    assert cached_after_a_run("two-gpus", 0) != first
    assert len(cached_after_a_run("two-gpus", 1)) == 2
    assert len(cached_after_a_run("two-gpus new-driver", 1)) == 3


@pytest.mark.parametrize("devices", [(0, 0), (0, 1)], ids=["one GPU", "two GPUs"])
def test_tasks_that_start_together_share_the_cache(programs, devices):
    def run_together():
        tasks = [programs.start(*COLLATZ, "--json", "--device", device, "--state", f"slot{slot}")
                 for slot, device in enumerate(devices)]
        for out, err in [task.communicate() for task in tasks]:
            assert json.loads(out)["outcome"]["checksum"] == "4789986"
            assert "damaged" not in err and "without the cache" not in err
        return {path.name: path.stat().st_mtime_ns for path in programs.cache.iterdir()}

    programs.mock_opencl("two-gpus")
    cached = run_together()
    assert sum(name.startswith("kernels-") for name in cached) == len(set(devices))
    assert run_together() == cached
