"""Runs a port's worker in place of this machine's. tests/ports/CMakeLists.txt names it."""

import os
import signal
import subprocess
from pathlib import Path

from support.programs import Programs

PORT_WORKER = Path(os.environ.get("RESIDUUM_PORT_WORKER", ""))
IS_PORT = "RESIDUUM_PORT_WORKER" in os.environ
IS_WINDOWS = PORT_WORKER.suffix == ".exe"
NOT_ON_WINDOWS = Path(__file__).parents[1] / "ports/windows/not_run.txt"


class Port(Programs):
    def __init__(self, folder):
        super().__init__(folder)
        self.worker = [os.environ["RESIDUUM_PORT_RUN"], PORT_WORKER]


class Windows(Port):
    stop_signal = signal.SIGINT  # Wine makes a Ctrl-C of it.

    def __init__(self, folder):
        super().__init__(folder)
        self.state = folder / "Residuum/state"
        self.cache = folder / "Residuum/cache"
        self.environment["LOCALAPPDATA"] = f"Z:{folder}"

    def remove_opencl(self):
        self.environment["WINEDLLOVERRIDES"] += ";opencl="

    def start_helper(self, *words):
        """Returns it once it is ready, with its id in Windows. See helper.cpp."""
        helper = self.start(PORT_WORKER.with_name("windows_helper.exe"), *words,
                            program=self.worker[0], stdin=subprocess.PIPE)
        helper.windows_id = int(helper.stdout.readline())
        return helper


def programs_in(folder):
    return (Windows if IS_WINDOWS else Port if IS_PORT else Programs)(folder)


def is_left_out(test):
    lines = NOT_ON_WINDOWS.read_text().splitlines() if IS_WINDOWS else []
    return any(test.startswith(line) for line in lines if line and not line.startswith("#"))
