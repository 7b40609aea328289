"""What is particular to residuum.exe."""

import json
import os
import pty
import re
import select
import subprocess
import termios
import time

import pytest

from support.ports import PORT_WORKER
from support.programs import is_idle, wait_until

LONG = ["prp", 216091, "--iterations", 8000, "--device", "plain", "--json"]
WM_CLOSE, WM_ENDSESSION = 0x10, 0x16


def test_it_needs_only_the_libraries_of_windows():
    headers = subprocess.check_output(["objdump", "-p", PORT_WORKER], text=True)
    needed = {name.lower() for name in re.findall(r"DLL Name: (\S+)\.dll", headers, re.I)}
    assert "kernel32" in needed
    assert needed <= {"advapi32", "bcrypt", "kernel32", "msvcrt", "psapi", "shell32", "user32"}


@pytest.mark.parametrize("message", [WM_CLOSE, WM_ENDSESSION])
def test_a_log_off_or_a_request_to_close_saves(programs, message):
    process = programs.start(*LONG)
    wait_until(lambda: "Computing" in process.stderr.readline())
    programs.start_helper("send", message)
    assert process.wait(5) == 128 + 15
    assert list(programs.state.glob("*.checkpoint"))


def test_a_result_waits_for_a_program_that_holds_its_file(programs):
    (programs.folder / "results.txt").touch()
    (programs.folder / "worktodo.txt").write_text("Test=44497\n")
    process = programs.start("gimps", "--device", "plain")
    wait_until(lambda: "Computing" in process.stderr.readline())
    holder = programs.start_helper("hold", "results.txt")
    wait_until(lambda: is_idle(process.pid, 2))
    assert process.poll() is None
    holder.communicate()
    assert process.wait(60) == 0, process.stderr.read()
    assert json.loads((programs.folder / "results.txt").read_text())["status"] == "P"


def test_a_checkpoint_waits_for_a_program_that_holds_the_last_one(programs):
    del programs.environment["RESIDUUM_RETRY_SECONDS"]
    process = programs.start(*LONG, "--checkpoint-seconds", 1)
    (path,) = wait_until(lambda: list(programs.state.glob("*.checkpoint")))
    holder = programs.start_helper("hold", path)
    held = path.read_bytes()
    time.sleep(5)
    assert path.read_bytes() == held
    holder.communicate()
    assert process.wait(120) == 0, process.stderr.read()


def in_a_console(programs, *words):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(ours, (50, 120))
    process = programs.start(*words, stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)
    return ours, process


def read_until(console, word):
    shown, seen = b"", ""
    while word not in seen:
        assert select.select([console], [], [], 60)[0] and len(seen) < 20_000, seen
        shown += os.read(console, 10_000)
        seen = re.sub(r"\x1b\[[0-9?]*\w", "", shown.decode(errors="replace"))
    return seen


def test_a_console_gets_a_bar(programs):
    console, _ = in_a_console(programs, "prp", 1398269, "--device", "host")
    assert re.search(r"\[#*\.+\]", read_until(console, "left"))


def test_a_double_click_explains_itself_and_waits(programs):
    console, process = in_a_console(programs)
    assert "86243" in read_until(console, "Enter")
    time.sleep(0.5)
    assert process.poll() is None
    os.write(console, b"\r")
    process.wait(10)


def test_paths_may_be_in_any_script(programs):
    folder = programs.folder / "Zoë 李"
    folder.mkdir()
    programs.environment["LOCALAPPDATA"] = f"Z:{folder}"
    # As PowerShell's > writes it.
    (folder / "работа.json").write_text('{"kind": "ll", "exponent": 4423}\r\n', encoding="utf-16")
    done = programs.run("run", "Zoë 李\\работа.json", "--out", "Zoë 李\\結果.json", "--device", "host")
    assert done.returncode == 0, done.stderr
    text = (folder / "結果.json").read_bytes()
    assert json.loads(text)["outcome"]["prime"] and b"\r" not in text
    assert (folder / "Residuum/state").is_dir()
    assert "Zoë 李\\无.json" in programs.run("run", "Zoë 李\\无.json").stderr


def test_gimps_works_through_its_file_and_reports_the_port_of_windows(programs):
    (programs.folder / "worktodo.txt").write_bytes(b"Test=4423\r\n; kept\r\n")
    (programs.folder / "worktodo.add").write_bytes(b"PRP=1,2,2203,-1\r\n")
    done = programs.run("gimps", "--device", "host")
    assert done.returncode == 0, done.stderr
    lines = map(json.loads, (programs.folder / "results.txt").read_text().splitlines())
    assert [(line["exponent"], line["status"], line["program"]["port"]) for line in lines] == [
        (4423, "P", 4), (2203, "P", 4)]
    assert (programs.folder / "worktodo.txt").read_bytes() == b"; kept\r\n"
    assert not list(programs.folder.glob("*.lck"))


def test_nothing_waits_on_an_atomic():
    """GCC 12's library for Windows can miss the wake-up, also of a latch or a semaphore."""
    build = PORT_WORKER.parents[1]
    files = [*build.glob("c*/*.a"), *build.glob("bin/*_tests.exe")]
    assert any(b"condition_variable" in file.read_bytes() for file in files)
    assert [file.name for file in files if b"__waiter_pool" in file.read_bytes()] == []
