"""Which sources the linter looks at again. A stand-in for clang-tidy objects to the word "bad"."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts/tidy.py"
FILES = {".clang-tidy": "Checks: one\n", "a.cpp": '#include "near.hpp"\n', "b.cpp": "\n",
         "near.hpp": '#include "far.hpp"\n', "far.hpp": "\n"}


@pytest.fixture
def clone(tmp_path):
    (tmp_path / "clone/build").mkdir(parents=True)
    for name, text in FILES.items():
        (tmp_path / "clone" / name).write_text(text)
    (tmp_path / "tidy").write_text(
        '#!/bin/sh\n[ "$1" = --version ] && exit\necho "$4" >>../seen\n! grep -q bad "$4"\n')
    (tmp_path / "tidy").chmod(0o755)
    assert lint(tmp_path / "clone") == (0, ["a.cpp", "b.cpp"])
    return tmp_path / "clone"


def lint(clone, flags=""):
    (clone / "build/compile_commands.json").write_text(json.dumps([
        {"directory": str(clone / "build"), "file": str(clone / name),
         "command": f"g++ {flags} -o x.o -c {clone / name}"} for name in ["a.cpp", "b.cpp"]]))
    (clone.parent / "seen").write_text("")
    done = subprocess.run([sys.executable, SCRIPT, "--tidy", "../tidy", "--build", "build",
                           "--record", "passed", "a.cpp", "b.cpp"], cwd=clone)
    return done.returncode, sorted((clone.parent / "seen").read_text().split())


def test_another_clone_of_the_same_files_needs_no_look(clone):
    assert lint(shutil.copytree(clone, clone.parent / "other")) == (0, [])


@pytest.mark.parametrize("file, seen", [
    ("b.cpp", ["b.cpp"]), ("far.hpp", ["a.cpp"]), (".clang-tidy", ["a.cpp", "b.cpp"])])
def test_a_change_reaches_all_that_read_the_file(clone, file, seen):
    (clone / file).write_text("// New.\n")
    assert lint(clone) == (0, seen)


def test_other_flags_reach_every_source(clone):
    assert lint(clone, "-DNEW") == (0, ["a.cpp", "b.cpp"])


def test_a_failure_is_never_remembered(clone):
    (clone / "b.cpp").write_text("// bad\n")
    assert [lint(clone), lint(clone)] == [(1, ["b.cpp"])] * 2
