"""A stand-in project that only hands a client the signed worker and a fixed list of tasks."""

import json

from support.boinc_formats import PLATFORM, SigningKey, file_info, tag
from support.programs import WORKER
from support.stand_in_scheduler import StandInScheduler


class TaskList(StandInScheduler):
    def __init__(self, folder, tasks, on_nvidia_gpu):
        self.uploads = {}
        self.reports = {}
        self._on_gpu = on_nvidia_gpu
        self._plan_class = "opencl_nvidia" if on_nvidia_gpu else "opencl_cpu"
        self._key = SigningKey(folder / "signing.pem")
        self._files = {f"{name}_work": json.dumps(work).encode() for name, work in tasks.items()}
        self._files["residuum"] = WORKER.read_bytes()
        self._unsent = list(tasks)
        super().__init__(self._key)

    def download(self, name):
        return self._files.get(name)

    def take_upload(self, name, content):
        self.uploads[name.split("_")[0]] = json.loads(content)

    def take_report(self, name, report):
        self.reports[name] = report

    def reply_to(self, request):
        parts = self._app() if self._unsent else []
        while self._unsent:
            parts += self._task(self._unsent.pop(0))
        return parts

    def _file(self, name, *more):
        return file_info(name, self._files[name], self.url + name, *more)

    def _app(self):
        signature = tag("file_signature", "\n" + self._key.sign(self._files["residuum"]))
        gpu = [tag("coproc", type="NVIDIA", count=1)] if self._on_gpu else []
        return [
            tag("app", name="residuum", user_friendly_name="Residuum"),
            self._file("residuum", "<executable/>", signature),
            tag("app_version", tag("file_ref", "<main_program/>", file_name="residuum"), *gpu,
                app_name="residuum", api_version="7.20.5", avg_ncpus=0.1 if self._on_gpu else 1,
                flops=1e9, cmdline="--device cpu", version_num=100, platform=PLATFORM,
                plan_class=self._plan_class),
        ]

    def _task(self, name):
        return [
            self._file(f"{name}_work"),
            tag("workunit", tag("file_ref", file_name=f"{name}_work", open_name="work.json"),
                name=name, app_name="residuum", version_num=100, rsc_fpops_est=1e11,
                rsc_fpops_bound=1e14, rsc_memory_bound=1e8, rsc_disk_bound=1e8),
            *self.replica(name, name, self._plan_class),
        ]
