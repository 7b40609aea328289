"""Which tests are left out. A stand-in for ctest prints its arguments."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts/affected.py"
FILES = {"a/job.cpp": "", "b/job.cpp": "", "common.cpp": "",
         "tests/parts.ini": "[parts]\na = a/\nb = b/\n[tests]\nx/A y/A = a\nx/B = b\n"}


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "clone"
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    assert left_out(folder) == ""
    return folder


def left_out(clone, setup="gcc", status=0):
    done = subprocess.run([sys.executable, SCRIPT, "--cache", "../cache", "--setup", setup,
                           "sh", "-c", f'echo "$1"; exit {status}'],
                          cwd=clone, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout.splitlines()[-1]


@pytest.mark.parametrize("file, pattern", [
    ("a/job.cpp", "^x/B"), ("b/new.cpp", "^x/A|^y/A"), ("common.cpp", ""), ("c.cpp", "")])
def test_a_change_reaches_the_tests_of_its_part(clone, file, pattern):
    (clone / file).write_text("// New.\n")
    assert [left_out(clone), left_out(clone)] == [pattern, "^x/A|^y/A|^x/B"]


def test_other_packages_reach_every_test(clone):
    assert left_out(clone, setup="clang") == ""


def test_a_failure_is_never_remembered(clone):
    (clone / "a/job.cpp").unlink()
    assert [left_out(clone, status=8), left_out(clone)] == ["^x/B"] * 2
