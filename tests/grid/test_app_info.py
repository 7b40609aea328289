"""The app_info.xml of the packages, under the distribution's BOINC client."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from support.boinc_formats import PLATFORM
from support.programs import BUILD, wait_until
from support.project import SUCCESS
from volunteer import Volunteer

APP_INFO = Path(__file__).parents[2] / "packaging/app_info.py"


def test_a_client_runs_the_volunteers_own_copy_of_the_worker(project, programs):
    project.admin("campaign", "start", "test", "ll", "--from", 9689, "--to", 9689)
    volunteer = Volunteer("Ann", project, programs, may_lie=False)
    shutil.copytree(BUILD / "bundle", volunteer.project_folder)
    (volunteer.project_folder / "app_info.xml").write_bytes(
        subprocess.check_output([sys.executable, APP_INFO, BUILD / "bundle", "1.0.0", PLATFORM]))

    def returned():
        volunteer.tell("update")
        return project.sql("SELECT * FROM result WHERE outcome <> 0")

    with volunteer:
        volunteer.join()
        volunteer.tell("allowmorework")
        (replica,) = wait_until(returned, pause=2)
    assert replica["outcome"] == SUCCESS
    assert json.loads(project.upload_of(replica).read_text())["outcome"]["prime"]
    assert "download of residuum" not in (volunteer.folder / "client.log").read_text()
