"""The real BOINC client runs our worker. RESIDUUM_TEST_DEVICE=gpu gives it an NVIDIA GPU's work."""

import os

import pytest

from support.boinc_client import BoincClient
from support.programs import wait_until
from support.task_list import TaskList

ON_GPU = os.environ.get("RESIDUUM_TEST_DEVICE") == "gpu"

# Each takes long enough to be interrupted twice.
CPU_TASKS = {
    "prp": {"kind": "prp", "exponent": 4441, "iterations": 300000},
    "collatz": {"kind": "collatz", "task_id": 2**38, "task_size": 34, "sieve_bits": 20},
}
GPU_TASKS = {
    "prp": {"kind": "prp", "exponent": 1257787},
    "ll": {"kind": "ll", "exponent": 1257787},
    "collatz": {"kind": "collatz", "task_id": 2**25, "task_size": 46},
}
TASKS = GPU_TASKS if ON_GPU else CPU_TASKS


@pytest.fixture
def project(tmp_path):
    running = TaskList(tmp_path, TASKS, ON_GPU)
    yield running
    running.close()


def progress(client, name):
    return float(client.task(name).get("fraction done", 0))


def has_checkpoint(client, name):
    return list(client.folder.glob(f"slots/*/{name}-*.checkpoint"))


def test_tasks_are_suspended_restarted_and_uploaded(programs, project):
    client = BoincClient(programs.folder / "client", programs.environment)
    with client:
        client.command("--project_attach", project.url, "key")
        waiting = set(TASKS)
        while waiting:
            name = wait_until(lambda: next((n for n in waiting if has_checkpoint(client, n)), None))
            client.command("--task", project.url, name, "suspend")
            wait_until(lambda: client.task(name)["active_task_state"] != "EXECUTING")
            assert progress(client, name) < 1
            waiting.remove(name)
        for name in TASKS:
            client.command("--task", project.url, name, "resume")
        wait_until(lambda: "active_task_state: EXECUTING" in client.command("--get_tasks"))
    assert not project.uploads

    with client:
        wait_until(lambda: len(project.reports) == len(TASKS), 900)

    for name, work in TASKS.items():
        assert "<exit_status>0<" in project.reports[name]
        assert "Resuming at" in project.reports[name]
        device = "gpu" if ON_GPU else "host"
        expected = programs.result("run", programs.write("unit.json", work), "--device", device)
        uploaded = project.uploads[name]
        assert uploaded["outcome"] == expected["outcome"]
        assert uploaded["run"]["device"] != "host"
        if ON_GPU:
            assert uploaded["run"]["device"] == expected["run"]["device"]
            assert uploaded["outcome"].get("prime", True)
