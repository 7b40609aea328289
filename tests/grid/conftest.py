import os
import re

import pytest

from support.boinc_client import free_port
from support.project import Project


@pytest.fixture
def new_project(programs):
    """As `create` leaves it."""
    assert os.geteuid() != 0, "start pytest by tests/grid/offline.sh --not-root"
    folder = programs.folder / "project"
    try:
        done = programs.admin("create", folder, "--url", f"http://127.0.0.1:{free_port()}/lab",
                              "--name", "Bob's R&D", "--description", "<b>Ours</b> <?php die ?>")
        assert done.returncode == 0, done.stderr
        yield Project(folder)
    finally:
        programs.admin("stop", "--project", folder)
        for log in [*folder.glob("log_*/residuum_[gvf]*.log"), *folder.glob("services/web/*.log")]:
            print(log.read_text()[-20_000:])


@pytest.fixture
def project(new_project):
    """With no rests that only spare a server, and no audits by chance, which change a basis."""
    new_project.admin("stop")
    path = new_project.folder / "config.xml"
    config = re.sub(r"<cmd>(feeder|transitioner)", r"\g<0> --sleep_interval 1", path.read_text())
    path.write_text(re.sub(r"(<min_sendwork_interval>)\d+", r"\g<1>0", config))
    new_project.set(sleep_seconds=0.3, third_user_share=1e-9)  # `doctor` objects to 0.
    new_project.admin("start")
    return new_project
