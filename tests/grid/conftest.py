import os
import subprocess
import threading
from pathlib import Path

import pytest


@pytest.fixture
def real_project():
    """A new project on a real BOINC server, whose folder RESIDUUM_PROJECT names."""
    if "RESIDUUM_PROJECT" not in os.environ:
        pytest.skip("RESIDUUM_PROJECT is not set")
    from support.project import Project

    project = Project(Path(os.environ["RESIDUUM_PROJECT"]))
    assert not project.sql("SELECT id FROM workunit"), "the tests need a project with no jobs"
    yield project
    subprocess.run(["bin/stop"], cwd=project.folder)


@pytest.fixture
def running_stand_in(stock_project):
    def tick():
        while not finished.wait(0.5):
            stock_project.tick()

    finished = threading.Event()
    ticker = threading.Thread(target=tick)
    ticker.start()
    yield stock_project
    finished.set()
    ticker.join()
    subprocess.run(["bin/stop"], cwd=stock_project.folder)
    for log in stock_project.folder.glob("tmp_host/*.log"):
        print(log.read_text())


@pytest.fixture
def any_project(request):
    is_real = "RESIDUUM_PROJECT" in os.environ
    return request.getfixturevalue("real_project" if is_real else "running_stand_in")
