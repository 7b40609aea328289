"""Runs the built programs as a user would, in a folder and a home of their own."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

BUILD = Path(os.environ.get("RESIDUUM_BUILD", Path(__file__).parents[2] / "build"))
WORKER = BUILD / "bin/residuum"
ADMIN = BUILD / "bin/residuum-admin"


def wait_until(condition, seconds=900, pause=0.01):
    """The limit only ends a test that has failed, so it leaves room for a very busy machine."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return value


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def is_idle(pid, seconds=0.5):
    before = cpu_seconds(pid)
    time.sleep(seconds)
    return cpu_seconds(pid) - before < 0.1 * seconds


class Programs:
    stop_signal = signal.SIGTERM

    def __init__(self, folder):
        self.folder = folder
        self.state = folder / "state/residuum"
        self.cache = folder / "cache/residuum"
        self.environment = {
            # Else PoCL would follow XDG_CACHE_HOME, and compile every kernel anew in each test.
            "POCL_CACHE_DIR": str(BUILD / "pocl"),
            **os.environ,
            "RESIDUUM_RETRY_SECONDS": "0",
            "XDG_STATE_HOME": str(self.state.parent),
            "XDG_CACHE_HOME": str(self.cache.parent),
        }
        self.worker = [WORKER]
        self._started = []

    def mock_opencl(self, words):
        """See mock_opencl.cpp for the words."""
        self.environment["LD_PRELOAD"] = str(BUILD / "lib/libmock_opencl.so")
        self.environment["MOCK_OPENCL"] = words
        if "two-gpus" in words:
            self.environment["POCL_DEVICES"] = "pthread pthread"

    def remove_opencl(self):
        self.environment["OCL_ICD_VENDORS"] = str(self.folder)
        self.environment.pop("OCL_ICD_FILENAMES", None)

    def start(self, *arguments, program=None, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        command = [*([program] if program else self.worker), *map(str, arguments)]
        self._started.append(
            subprocess.Popen(command, cwd=self.folder, env=self.environment, text=True, **options)
        )
        return self._started[-1]

    def run(self, *arguments, **options):
        process = self.start(*arguments, **options)
        out, err = process.communicate(timeout=300)
        return subprocess.CompletedProcess(process.args, process.returncode, out, err)

    def admin(self, *arguments):
        return self.run(*arguments, program=ADMIN)

    def result(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def write(self, name, content):
        (self.folder / name).write_text(json.dumps(content))
        return name

    def files(self):
        return sorted(path.name for path in self.folder.rglob("*"))

    def end_all(self):
        for process in self._started:
            process.kill()
            process.wait()
