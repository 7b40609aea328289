import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts/changed_sources.sh"
FILES = {
    "core/inner.hpp": f'#include "core/{"long" * 20}.hpp"\n',  # The compiler's list then wraps.
    "core/outer.hpp": '#include "core/inner.hpp"\n',
    "core/user.cpp": '#include "core/outer.hpp"\n',
    "tests/user_test.cpp": '#include "../core/outer.hpp"\n',
    "tests/alone_test.cpp": "#include <gtest/gtest.h>\n",
    "README.md": "",
}
USERS = {"core/user.cpp", "tests/user_test.cpp"}
ALL = USERS | {"tests/alone_test.cpp"}


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)


def commit(folder):
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    subprocess.run([*git, "add", "."], check=True)
    subprocess.run([*git, "commit", "-qm", "Change"], check=True)


def listed(folder, since):
    sources = "".join(f"{path.relative_to(folder)}\n" for path in folder.rglob("*.cpp"))
    output = subprocess.check_output([SCRIPT, since], input=sources, cwd=folder, text=True)
    return set(output.split())


@pytest.fixture
def clone(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    for name, text in FILES.items():
        write(tmp_path / name, text)
    commit(tmp_path)
    return tmp_path


@pytest.mark.parametrize("name, expected", [
    ("README.md", set()),
    ("core/user.cpp", {"core/user.cpp"}),
    ("core/new.cpp", {"core/new.cpp"}),
    ("core/inner.hpp", USERS),
    ("tests/.clang-tidy", ALL),
    ("core/CMakeLists.txt", ALL),
    ("cmake/flags.cmake", ALL),
])
def test_lists_what_a_change_reaches_before_and_after_its_commit(clone, name, expected):
    write(clone / name, "// Changed\n")
    assert listed(clone, "HEAD") == expected
    commit(clone)
    assert listed(clone, "HEAD~") == expected


def test_a_renamed_header_lists_those_that_still_ask_for_it(clone):
    (clone / "core/inner.hpp").rename(clone / "core/moved.hpp")
    commit(clone)
    assert listed(clone, "HEAD~") == USERS


def test_an_unchanged_clone_lists_nothing(clone):
    assert listed(clone, "HEAD") == set()


def test_a_commit_that_the_clone_lacks_lists_everything(clone):
    assert listed(clone, "1" * 40) == ALL
