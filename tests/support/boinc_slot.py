"""A task's slot, with the client's end of BOINC's shared memory."""

import json
import mmap
import os
import re

from support.programs import wait_until

CHANNEL_BYTES = 1024
CONTROL, STATUS = 0, 5 * CHANNEL_BYTES
ABORTED_BY_CLIENT = 194
ON_POCL = ["--device", "cpu"]


class Slot:
    def __init__(self, programs, work, gpu="", cores=1, preferences=""):
        self.programs = programs
        self.project = programs.folder / "project"
        self.project.mkdir()
        (self.project / "input").write_text(json.dumps(work))
        for logical, physical in [("work.json", "input"), ("result.json", "output")]:
            self.file(logical).write_text(f"<soft_link>project/{physical}</soft_link>\n")
        self.file("init_data.xml").write_text(
            f"<app_init_data>\n<project_dir>{self.project}</project_dir>\n"
            f"<client_pid>{os.getpid()}</client_pid>\n<shm_key>-1</shm_key>\n"
            f"<checkpoint_period>1000</checkpoint_period>\n<gpu_type>{gpu}</gpu_type>\n"
            "<gpu_device_num>0</gpu_device_num>\n<gpu_opencl_dev_index>0</gpu_opencl_dev_index>\n"
            f"<project_preferences>\n{preferences}\n</project_preferences>\n"
            f"<ncpus>{cores}</ncpus>\n<fraction_done_end>1</fraction_done_end>\n</app_init_data>\n"
        )
        self.file("boinc_mmap_file").write_bytes(bytes(8 * CHANNEL_BYTES))
        with self.file("boinc_mmap_file").open("r+b") as file:
            self._channels = mmap.mmap(file.fileno(), 0)

    def file(self, name):
        return self.programs.folder / name

    def tell(self, order):
        message = f"<{order}/>\0".encode()
        self._channels[CONTROL + 1:CONTROL + 1 + len(message)] = message
        self._channels[CONTROL] = 1

    def next_progress(self):
        self._channels[STATUS] = 0
        wait_until(lambda: self._channels[STATUS])
        status = self._channels[STATUS + 1:STATUS + CHANNEL_BYTES].partition(b"\0")[0]
        found = re.search(rb"<fraction_done>(.*?)<", status)
        return float(found[1]) if found else 0

    def start_working(self, beyond=1e-6):
        process = self.programs.start(*ON_POCL)
        wait_until(lambda: self.next_progress() > beyond)
        return process

    def log(self):
        return self.file("stderr.txt").read_text() if self.file("stderr.txt").exists() else ""

    def result(self):
        return json.loads((self.project / "output").read_text())
