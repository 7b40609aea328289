import os
import subprocess
import tempfile

import pytest

from support.programs import BUILD, Programs

EXE = BUILD / "windows/bin/residuum.exe"
# Wine would offer to download the first two.
QUIET = {"WINEDLLOVERRIDES": "mscoree,mshtml=", "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}


class Wine(Programs):
    def __init__(self, folder):
        super().__init__(folder)
        self.environment.update(QUIET)

    def start(self, *arguments, program=EXE, **options):
        return super().start(program, *arguments, program="wine", **options)

    def run(self, *arguments):
        """Through files, since Wine's desktop may outlive the program and hold a pipe open."""
        with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
            status = self.start(*arguments, stdout=out, stderr=err).wait(300)
            out.seek(0)
            err.seek(0)
            return subprocess.CompletedProcess(arguments, status, out.read(), err.read())


@pytest.fixture(scope="session")
def wine_server():
    """One that stays spares each command seconds."""
    environment = {**os.environ, **QUIET}
    os.makedirs(environment["WINEPREFIX"], exist_ok=True)
    silent = {"env": environment, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wineserver", "--persistent"], check=True, **silent)
    subprocess.run(["wine", "wineboot"], check=True, **silent)
    yield
    subprocess.run(["wineserver", "--kill"], **silent)


@pytest.fixture
def wine(tmp_path, wine_server):
    made = Wine(tmp_path)
    yield made
    made.end_all()
