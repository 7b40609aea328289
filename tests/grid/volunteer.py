"""An account with a real BOINC client, which asks for work only when told to."""

import json
import re
import sys
import time
from pathlib import Path

from support.boinc_client import BoincClient
from support.boinc_formats import tag
from support.programs import WORKER

APP_LIST = Path(__file__).parents[2] / "server-config/apps.json"
APPS = [app["name"] for app in json.loads(APP_LIST.read_text()) if app["cpus"]]


class Volunteer(BoincClient):
    def __init__(self, name, project, programs, may_lie):
        super().__init__(programs.folder / name, programs.environment)
        self.name = name
        self._project = project
        self._lying_flag = self.folder / "lying"
        address = project.url.split("//")[1].rstrip("/")
        self.project_folder = self.folder / "projects" / re.sub(r"[^\w.-]", "_", address)
        if may_lie:
            self._install_own_app()

    def join(self, account_name=None):
        url, name = self._project.url, account_name or self.name
        self.command("--create_account", url, f"{name}@example.org", "secret", name)
        (account,) = self._project.sql("SELECT * FROM user WHERE name = %s", name)
        self.id, self.key = account["id"], account["authenticator"]
        self.command("--project_attach", url, self.key)
        self.tell("nomorework")

    def tell(self, operation):
        self.command("--project", self._project.url, operation)

    def set_lying(self, is_lying):
        self._lying_flag.touch() if is_lying else self._lying_flag.unlink(missing_ok=True)

    def _install_own_app(self):
        """By the anonymous platform, as a real cheat would."""
        folder = self.project_folder
        folder.mkdir(parents=True)
        (folder / "app").write_text(
            f"#!{sys.executable}\nimport sys\n"
            f"sys.path.insert(0, {str(Path(__file__).parents[1])!r})\n"
            "from support.lies import run_task\n"
            f"run_task({str(WORKER)!r}, {str(self._lying_flag)!r})\n")
        (folder / "app").chmod(0o755)
        parts = [tag("file_info", "<executable/>", name="app")]
        for app in APPS:
            parts += [tag("app", name=app),
                      tag("app_version", tag("file_ref", "<main_program/>", file_name="app"),
                          app_name=app, version_num=100, plan_class="residuum_cpu", avg_ncpus=1)]
        (folder / "app_info.xml").write_text(tag("app_info", *parts) + "\n")


def wait_for(condition, *volunteers):
    deadline = time.monotonic() + 480
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        for volunteer in volunteers:
            volunteer.tell("update")
        time.sleep(0.7)


def work_until(condition, *volunteers):
    for volunteer in volunteers:
        volunteer.tell("allowmorework")
    wait_for(condition, *volunteers)
    for volunteer in volunteers:
        volunteer.tell("nomorework")
