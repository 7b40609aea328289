"""The worker under BOINC's API. The tests play the client, so that they can time its messages."""

import os
import time

import pytest

from support.boinc_formats import tag
from support.boinc_slot import ABORTED_BY_CLIENT, ON_POCL, Slot
from support.kinds import for_each_kind
from support.programs import is_idle, wait_until
from support.usage import set_caps

SMALL_RANGE = {"kind": "collatz", "task_id": 0, "task_size": 24, "sieve_bits": 20}


@pytest.mark.parametrize("gpu, name", [("NVIDIA", "Mock GeForce"), ("intel_gpu", "Mock Arc")])
def test_the_assigned_gpu_is_used(programs, gpu, name):
    programs.mock_opencl("two-gpus")
    slot = Slot(programs, SMALL_RANGE, gpu)
    assert programs.run().returncode == 0
    assert slot.result()["run"]["device"] == name
    assert name in slot.file("stderr.txt").read_text()
    assert slot.file("boinc_finish_called").exists()
    assert list(slot.project.glob("residuum-cache/collatz-sieve-*"))


@pytest.mark.parametrize("options, cores, threads", [
    ([], 1, 1), ([], 3, 3), (["--nthreads", 4], 1, 4), (["--nthreads", 1, "--threads", 2], 1, 2)])
@for_each_kind("long", but="prp")
def test_a_search_takes_the_threads_that_it_is_granted(programs, kind, long, options, cores,
                                                       threads):
    slot = Slot(programs, {"kind": kind, **long}, cores=cores)
    process = programs.start(*options)
    wait_until(lambda: "Computing on host" in slot.log())
    timer_thread = 1
    seen = set()
    for _ in range(500):
        seen.add(len(os.listdir(f"/proc/{process.pid}/task")) - timer_thread)
        time.sleep(0.002)
    slot.tell("quit")
    assert process.wait() == 0
    # A thread that has just been joined may still be listed.
    assert threads in seen and max(seen) < 2 * threads


@pytest.mark.parametrize("options, gentle, percent, conduct", [
    ([], 0, 100, "30 ms, for up to 100%"),
    ([], 1, 50, "4 ms, for up to 50%"),
    ([], 0, 3, "30 ms, for up to 10%"),
    (["--gentle", "--duty-cycle", 40], 0, 70, "4 ms, for up to 40%"),
])
def test_the_gentler_of_the_volunteers_wishes_holds(programs, options, gentle, percent, conduct):
    slot = Slot(programs, SMALL_RANGE, preferences=tag(
        "project_specific", residuum_gentle=gentle, residuum_duty_cycle=percent))
    assert programs.run(*ON_POCL, *options).returncode == 0
    assert conduct in slot.log()
    assert slot.result()["outcome"]["tested"] != "0"


@pytest.mark.parametrize("mock", ["", "two-gpus"])
def test_a_cpu_task_takes_one_core_and_no_gpu(programs, mock):
    programs.mock_opencl(mock)
    slot = Slot(programs, SMALL_RANGE)
    assert programs.run().returncode == 0
    assert slot.result()["run"]["device"] == "host"


def test_the_log_ends_with_the_answer_but_no_whole_residue(programs):
    slot = Slot(programs, {"kind": "ll", "exponent": 9697})
    assert programs.run().returncode == 0
    residue = slot.result()["outcome"]["res64"]
    before, answer = slot.file("stderr.txt").read_text().split("Answer: ")
    assert answer.startswith("M9697 is composite") and f"res64 {residue[:8]}...)" in answer
    assert "composite" not in before and residue not in before + answer


@pytest.mark.parametrize("mock, gpu", [("two-gpus", "ATI"), ("lost", "")])
def test_a_missing_or_lost_device_asks_for_a_later_try(programs, mock, gpu):
    programs.mock_opencl(mock)
    slot = Slot(programs, SMALL_RANGE, gpu)
    assert programs.run(*ON_POCL).returncode == 0
    assert slot.file("boinc_temporary_exit").exists()
    assert not slot.file("boinc_finish_called").exists()


def delay_asked_for(slot):
    """As the client does, it removes the note."""
    note = slot.file("boinc_temporary_exit")
    seconds = int(note.read_text().split()[0])
    note.unlink()
    return seconds


def test_a_device_that_is_lost_at_every_start_fails_the_task_in_the_end(programs):
    programs.mock_opencl("lost")
    slot = Slot(programs, SMALL_RANGE)
    for failures in range(8):
        assert programs.run(*ON_POCL).returncode == 0
        assert delay_asked_for(slot) == 600 << failures
    assert programs.run(*ON_POCL).returncode == 1
    assert "update the driver" in slot.file("boinc_finish_called").read_text()


@pytest.mark.parametrize("mock", ["segv-compiler", "segv-kernel"])
def test_a_crash_of_the_driver_fails_a_task_that_has_nothing_to_lose(programs, mock):
    programs.mock_opencl(mock)
    slot = Slot(programs, SMALL_RANGE)
    assert programs.run(*ON_POCL).returncode == 1
    assert "crashed while using" in slot.log()


def test_a_crash_of_the_driver_postpones_a_task_that_is_under_way(programs):
    def work_a_little(beyond):
        programs.mock_opencl("")
        process = slot.start_working(beyond)
        reached = slot.next_progress()
        slot.tell("quit")
        assert process.wait(30) == 0
        return reached

    def delay_after_a_crash():
        programs.mock_opencl("segv-compiler")
        assert programs.run(*ON_POCL).returncode == 0  # The client starts it again at once.
        assert programs.run(*ON_POCL).returncode == 0
        assert "driver crashed" in slot.file("boinc_temporary_exit").read_text()
        return delay_asked_for(slot)

    slot = Slot(programs, {"kind": "prp", "exponent": 216091})
    reached = work_a_little(1e-6)
    assert [delay_after_a_crash(), delay_after_a_crash()] == [600, 1200]
    work_a_little(reached)
    assert "Resuming" in slot.log()
    assert delay_after_a_crash() == 600


def test_a_crash_while_other_plans_compile_does_not_fail_the_task(programs):
    programs.mock_opencl("segv-rival")
    slot = Slot(programs, {"kind": "prp", "exponent": 2203, "iterations": 2**40})
    assert programs.run(*ON_POCL, "--length", 96).returncode == 0
    assert "crashed while using" in slot.log()


def test_a_task_takes_the_plan_that_tune_found(programs):
    options = [*ON_POCL, "--length", 96]
    assert programs.run("tune", 2203, "--seconds", 0, *options).returncode == 0
    slot = Slot(programs, {"kind": "prp", "exponent": 2203})
    assert programs.run(*options).returncode == 0
    assert "remembered as the fastest" in slot.log()


def test_the_last_word_of_the_command_line_holds(programs):
    slot = Slot(programs, {"kind": "ll", "exponent": 4423})
    assert programs.run("--trickle-seconds", 9, "--trickle-seconds", 60, "--duty-cycle", 20,
                        "--duty-cycle", 90, *ON_POCL, "--transform", "m61",
                        "--checkpoint-seconds", 5).returncode == 0
    assert "for up to 90%" in slot.log()
    run = slot.result()["run"]
    assert (run["transform"], run["iterations_run_once"]) == ("m61", 4421)


@pytest.mark.parametrize("options", [["--gentel"], ["gentle"], ["--duty-cycle", 5],
                                     ["--transform", "slow"]])
def test_a_mistake_in_the_command_line_postpones_the_task(programs, options):
    slot = Slot(programs, {"kind": "ll", "exponent": 4423})
    assert programs.run(*options).returncode == 0
    notice = slot.file("boinc_temporary_exit").read_text()
    assert "app_config.xml" in notice and options[0] in notice


def test_too_little_memory_postpones_the_task(programs):
    slot = Slot(programs, {"kind": "prp", "exponent": 999999937})
    assert programs.run(preexec_fn=set_caps).returncode == 0
    assert "needs up to" in slot.file("boinc_temporary_exit").read_text()


@pytest.mark.parametrize("mock, work, status", [
    ("wrong", SMALL_RANGE, 1), ("no-groups", {"kind": "ll", "exponent": 4423}, 1),
    ("", {"kind": "?"}, 2)])
def test_a_failure_fails_the_task(programs, mock, work, status):
    programs.mock_opencl(mock)
    slot = Slot(programs, work)
    assert programs.run(*ON_POCL).returncode == status
    assert slot.file("boinc_finish_called").read_text().split()[0] == str(status)
    assert not (slot.project / "output").exists()


def test_the_device_is_released_before_the_client_hears_of_the_end(programs):
    programs.mock_opencl("tell-releases")
    slot = Slot(programs, SMALL_RANGE)
    assert programs.run(*ON_POCL).returncode == 0
    before, after = slot.log().split("called boinc_finish")
    assert "A context is released" in before and "released" not in after
    assert not list(programs.folder.glob("*.checkpoint*"))


def test_a_stored_result_survives_a_kill_before_the_finish(programs):
    slot = Slot(programs, SMALL_RANGE)
    process = programs.start()
    wait_until((slot.project / "output").exists)
    process.kill()
    process.wait()
    stored = slot.result()
    assert programs.run().returncode == 0
    assert slot.result() == stored


@for_each_kind("long")
def test_suspend_resume_quit_and_abort(programs, kind, long):
    slot = Slot(programs, {"kind": kind, **long})
    process = slot.start_working()
    slot.tell("suspend")
    wait_until(lambda: list(programs.folder.glob("*.checkpoint")), 5)
    time.sleep(0.2)
    assert is_idle(process.pid)
    slot.tell("resume")
    wait_until(lambda: not is_idle(process.pid))

    # No checkpoint has been due, so only the one written on quitting can hold this progress.
    reached = slot.next_progress()
    slot.tell("quit")
    assert process.wait(30) == 0
    assert not slot.file("boinc_finish_called").exists()
    process = programs.start()
    assert wait_until(slot.next_progress) >= reached
    assert "Resuming" in slot.file("stderr.txt").read_text()

    slot.tell("abort")
    assert process.wait(30) == ABORTED_BY_CLIENT
