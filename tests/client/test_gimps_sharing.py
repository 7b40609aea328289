"""worktodo.txt and results.txt, while others append to them, link to them, and kill us."""

import itertools
import json
import os
import shutil
import signal
import time

import pytest

from support.fault_plan import run_with_fault
from support.gimps import GIMPS, exponents_done, work_file
from support.programs import wait_until
from support.proofs import encoded

PRIMES = [p for p in range(3, 1000) if all(p % d for d in range(2, p))]


def lines_for(exponents):
    return "".join(f"Test={p}\n" for p in exponents)


def bytes_moved_by(programs, *arguments):
    process = programs.start(*arguments, stderr=None)
    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
    with open(f"/proc/{process.pid}/io") as file:
        counts = dict(line.split(": ") for line in file)
    assert process.wait() == 0
    return int(counts["rchar"]), int(counts["wchar"])


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_two_folders_share_one_file_of_results(programs, link):
    (programs.folder / "results.txt").touch()
    for name, exponents in [("a", PRIMES[:52]), ("b", PRIMES[52:104])]:
        (programs.folder / name).mkdir()
        (programs.folder / name / "worktodo.txt").write_text(lines_for(exponents))
        link(programs.folder / "results.txt", programs.folder / name / "results.txt")
    assert [run.wait() for run in [programs.start(*GIMPS, name) for name in "ab"]] == [0, 0]
    assert sorted(exponents_done(programs)) == PRIMES[:104]


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_a_linked_work_file_stays_linked_and_has_one_worker(programs, link):
    work_file(programs).write_text("Test=61\nTest=1257787\n")
    (programs.folder / "other").mkdir()
    link(work_file(programs), programs.folder / "other/worktodo.txt")
    programs.start(*GIMPS, "other")
    wait_until(lambda: work_file(programs).read_text() == "Test=1257787\n", 20)
    done = programs.run(*GIMPS)
    assert done.returncode == 1 and "another copy" in done.stderr


@pytest.mark.parametrize("name", ["worktodo.txt", "worktodo.add"])
@pytest.mark.parametrize("keeps_it_open", [False, True])
def test_no_appended_line_is_lost(programs, name, keeps_it_open):
    first, later = (PRIMES[:3], PRIMES[3:60]) if keeps_it_open else (PRIMES[:40], PRIMES[40:])
    work_file(programs).write_text(lines_for(first))
    path = programs.folder / name
    held = path.open("a", buffering=1) if keeps_it_open else None
    process = programs.start(*GIMPS, stderr=None)
    for exponent in later:
        file = held or path.open("a")
        file.write(lines_for([exponent]))
        if not held:
            file.close()
        time.sleep(0.02 if held else 0.003)
    if held:
        held.close()
    assert (process.wait(), programs.run(*GIMPS).returncode) == (0, 0)
    assert exponents_done(programs) == first + later
    assert work_file(programs).read_text() == ""


def test_what_a_result_costs_does_not_grow_with_the_files(programs):
    comments = "# A comment of some length\n" * 100_000
    work_file(programs).write_text(lines_for(PRIMES[:30]) + comments)
    _, written = bytes_moved_by(programs, *GIMPS)
    assert written < 5 * len(comments)
    assert work_file(programs).read_text() == comments

    earlier = '{"exponent": 2}\n' * 10**6
    (programs.folder / "results.txt").write_text(earlier)
    work_file(programs).write_text(lines_for(PRIMES[:30]))
    assert sum(bytes_moved_by(programs, *GIMPS)) < len(earlier) / 10


@pytest.mark.parametrize("encoding, end", [("utf-8", "\r\n"), ("utf-16", "\n")])
def test_a_result_follows_the_form_of_its_file(programs, encoding, end):
    path = programs.folder / "results.txt"
    path.write_bytes(f"one{end}two".encode(encoding))
    work_file(programs).write_text("Test=61\n")
    assert programs.run(*GIMPS).returncode == 0
    one, two, result, nothing = path.read_bytes().decode(encoding).split(end)
    assert (one, two, json.loads(result)["exponent"], nothing) == ("one", "two", 61, "")


def test_additions_that_another_program_takes_first_are_no_failure(programs):
    additions, lock = programs.folder / "worktodo.add", programs.folder / "worktodo.add.lck"
    additions.write_text("Test=61\n")
    lock.touch()
    process = programs.start(*GIMPS)
    wait_until(lambda: "Waiting for" in process.stderr.readline())
    additions.rename(work_file(programs))
    lock.unlink()
    assert (process.wait(), exponents_done(programs)) == (0, [61])


@pytest.mark.parametrize("fault, least_moments", [
    ("kill-at-change", 50), ("kill-in-write", 15), ("full-disk", 15)])
@pytest.mark.parametrize("appended", ["", "Test=61\n"], ids=["alone", "with an append"])
def test_a_fault_at_any_point_leaves_one_result_for_each_line(programs, fault, least_moments,
                                                              appended):
    for moment in itertools.count():
        (programs.folder / "results.txt").unlink(missing_ok=True)
        work_file(programs).write_text("Test=61\n# A note\nCert=1,2,127,-1,9\n")
        (programs.folder / "M127.cert").write_bytes(encoded(5, 127))
        (programs.folder / "worktodo.add").write_text("Pminus1=1,2,67,-1,3000,3000\nTest=67\n")
        first, has_struck = run_with_fault(programs, fault, [0, 0, moment], *GIMPS)
        assert first.returncode in [0, 1 if fault == "full-disk" else -signal.SIGKILL]
        # Half a line is left only by a fault within a write, and an append would join it.
        later = appended if work_file(programs).read_text().endswith("\n") else ""
        with work_file(programs).open("a") as file:
            file.write(later)
        assert programs.run(*GIMPS).returncode == 0
        assert sorted(exponents_done(programs)) == [61] * bool(later) + [61, 67, 127], moment
        assert work_file(programs).read_text() == "# A note\n", moment
        assert not [*programs.folder.glob("*.lck"), *programs.folder.glob("*.cert"),
                    *programs.folder.glob("residuum-state/*.checkpoint")], moment
        shutil.rmtree(programs.folder / "residuum-state")
        if not has_struck:
            break
    assert moment > least_moments


def test_a_line_goes_once_though_its_file_was_edited_after_a_kill(programs):
    for moment in itertools.count():
        (programs.folder / "results.txt").unlink(missing_ok=True)
        work_file(programs).write_text("Test=61\nTest=61\n")
        _, has_struck = run_with_fault(programs, "kill-at-change", [0, 0, moment], *GIMPS)
        work_file(programs).write_text("# A note\n" + work_file(programs).read_text())
        assert programs.run(*GIMPS).returncode == 0
        assert exponents_done(programs) == [61, 61], moment
        if not has_struck:
            break
