"""residuum.exe under Wine, whose OpenCL passes through to PoCL."""

import json
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from support.programs import BUILD, wait_until

RELEASES = sorted((Path(__file__).parents[1] / "samples").glob("[0-9]*"))
LONG = ["prp", 216091, "--iterations", 12000, "--device", "host", "--state", "state", "--json"]


def test_it_needs_only_the_libraries_of_windows():
    headers = subprocess.check_output(["objdump", "-p", BUILD / "windows/bin/residuum.exe"],
                                      text=True)
    needed = {name.lower() for name in re.findall(r"DLL Name: (\S+)\.dll", headers, re.I)}
    assert "kernel32" in needed
    assert needed <= {"advapi32", "bcrypt", "kernel32", "msvcrt", "psapi", "shell32", "user32",
                      "ws2_32"}


@pytest.mark.parametrize("options", [["--device", "host"], ["--device", "cpu"]], ids=" ".join)
def test_it_passes_selftest(wine, options):
    done = wine.run("selftest", *options)
    assert (done.returncode, "passed 10 of 10" in done.stdout) == (0, True), done.stderr


def test_without_opencl_it_computes_on_the_cpu(wine):
    wine.environment["WINEDLLOVERRIDES"] += ";opencl="
    result = wine.result("prp", 4423, "--json", "--state", "state")
    assert (result["outcome"]["prime"], result["run"]["device"]) == (True, "host")


@pytest.mark.parametrize("work", [path for release in RELEASES
                                  for path in sorted(release.glob("work/*.json"))],
                         ids=lambda path: f"{path.parents[1].name}-{path.stem}")
def test_a_checkpoint_of_each_release_resumes_to_its_outcome(wine, work):
    release = work.parents[1]
    shutil.copytree(release / "checkpoint", wine.folder / "state")
    start = ["--input", release / "cert.bin"] if work.stem == "cert" else []
    done = wine.run("run", work, *start, "--device", "host", "--state", "state")
    assert "Resuming at" in done.stderr and "going back" not in done.stderr
    stored = json.loads((release / "result" / work.name).read_text())
    assert json.loads(done.stdout)["outcome"] == stored["outcome"]
    if "proof_power" in work.read_text():
        (proof,) = (release / "proof").iterdir()
        assert (wine.folder / proof.name).read_bytes() == proof.read_bytes()


def test_ctrl_c_saves_a_checkpoint_that_linux_resumes(wine, programs):
    expected = programs.result(*LONG)["outcome"]
    process = wine.start(*LONG, "--checkpoint-seconds", 0.1)
    wait_until(lambda: list(wine.folder.glob("state/*.checkpoint")))
    second = wine.run(*LONG)
    assert (second.returncode, "another copy" in second.stderr) == (1, True)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 128 + signal.SIGINT
    done = programs.run(*LONG)
    assert "Resuming at" in done.stderr
    assert json.loads(done.stdout)["outcome"] == expected


def test_paths_may_be_in_any_script(wine):
    folder = wine.folder / "Zoë 李"
    folder.mkdir()
    # As PowerShell's > writes it.
    (folder / "работа.json").write_text('{"kind": "ll", "exponent": 4423}\r\n', encoding="utf-16")
    done = wine.run("run", "Zoë 李\\работа.json", "--out", "Zoë 李\\結果.json", "--state",
                    "Zoë 李\\état", "--device", "host")
    assert done.returncode == 0, done.stderr
    text = (folder / "結果.json").read_bytes()
    assert json.loads(text)["outcome"]["prime"] and b"\r" not in text
    assert "Zoë 李\\无.json" in wine.run("run", "Zoë 李\\无.json").stderr


def test_gimps_works_through_its_file_and_reports_the_port_of_windows(wine):
    (wine.folder / "worktodo.txt").write_bytes(b"Test=4423\r\n; kept\r\n")
    (wine.folder / "worktodo.add").write_bytes(b"PRP=1,2,2203,-1\r\n")
    done = wine.run("gimps", "--device", "host")
    assert done.returncode == 0, done.stderr
    lines = [json.loads(line) for line in (wine.folder / "results.txt").read_text().splitlines()]
    assert [(line["exponent"], line["status"], line["program"]["port"]) for line in lines] == [
        (4423, "P", 4), (2203, "P", 4)]
    assert (wine.folder / "worktodo.txt").read_bytes() == b"; kept\r\n"
    assert not list(wine.folder.glob("*.lck"))


def test_it_finishes_a_task_in_a_boinc_slot(wine):
    wine.write("work.json", {"kind": "ll", "exponent": 4423})
    assert wine.run().returncode == 0
    assert json.loads((wine.folder / "result.json").read_text())["outcome"]["prime"]
    assert (wine.folder / "boinc_finish_called").exists()
