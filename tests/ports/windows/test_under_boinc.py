"""residuum.exe under a stand-in for BOINC's client, which speaks through its shared memory."""

import os
import time

import pytest

from support.boinc_slot import ABORTED_BY_CLIENT, Slot
from support.ports import PORT_WORKER
from support.programs import is_idle, wait_until


class WindowsSlot(Slot):
    def __init__(self, programs, work, gpu=""):
        super().__init__(programs, work, gpu)
        name = f"boinc_{os.urandom(4).hex()}"
        self.client = programs.start_helper("share", "boinc_mmap_file", f"shm_{name}")
        self.edit(b"<shm_key>-1</shm_key>", f"<comm_obj_name>{name}</comm_obj_name>".encode())
        self.edit(f">{os.getpid()}</client".encode(), f">{self.client.windows_id}</client".encode())

    def edit(self, old, new):
        path = self.file("init_data.xml")
        path.write_bytes(path.read_bytes().replace(old, new))


def test_a_task_is_suspended_quits_resumes_and_is_aborted(programs):
    slot = WindowsSlot(programs, {"kind": "prp", "exponent": 216091})
    process = slot.start_working()
    slot.tell("suspend")
    wait_until(lambda: list(programs.folder.glob("*.checkpoint")), 30)
    time.sleep(0.2)
    assert is_idle(process.pid)
    slot.tell("resume")
    wait_until(lambda: not is_idle(process.pid))

    reached = slot.next_progress()
    slot.tell("quit")
    assert process.wait(30) == 0
    assert not slot.file("boinc_finish_called").exists()
    process = programs.start()
    assert wait_until(slot.next_progress) >= reached
    slot.tell("abort")
    assert process.wait(30) == ABORTED_BY_CLIENT


def test_a_task_saves_and_ends_once_its_client_is_gone(programs):
    slot = WindowsSlot(programs, {"kind": "prp", "exponent": 1398269})
    process = programs.start()
    wait_until(lambda: slot.next_progress() > 1e-6)
    slot.client.communicate()
    assert process.wait(60) == 0
    assert list(programs.folder.glob("*.checkpoint"))
    assert not slot.file("boinc_finish_called").exists()


@pytest.mark.parametrize("gpu, name", [("NVIDIA", "Mock GeForce"), ("intel_gpu", "Mock Arc")])
def test_a_task_finishes_on_its_gpu_though_the_client_writes_in_a_code_page(programs, gpu, name):
    slot = WindowsSlot(programs, {"kind": "collatz", "task_id": 0, "task_size": 24,
                                  "sieve_bits": 20}, gpu)
    slot.edit(b"/project<", "/Zoë<".encode("cp1252"))
    programs.mock_opencl("two-gpus")
    # Wine ends the last threads by SIGQUIT, which PoCL's compiler can turn on the whole process. A
    # parent in Windows sees the true exit code.
    programs.worker = [programs.worker[0], "cmd", "/c", f"Z:{PORT_WORKER}".replace("/", "\\")]
    assert programs.run().returncode == 0
    assert slot.result()["run"]["device"] == name
    assert slot.file("boinc_finish_called").exists()
