"""`backup` and `restore`, on the real server."""

import fcntl
import os
import tarfile

from support.project import Project
from visitor import Visitor
from volunteer import Volunteer, work_until


def is_finished(project, name):
    return project.campaign(name)["state"] == "finished"


def bad_requests_change_nothing(project, programs, backup):
    before = sorted(programs.folder.iterdir())
    assert "is there already" in project.admin("backup", backup, status=2)
    assert "outside the project's folder" in project.admin("backup", "html/user/x.tar", status=2)
    assert "is not empty" in project.admin("restore", backup, programs.folder / "Ann", status=2)
    other_backup = os.open(project.folder, os.O_RDONLY)
    fcntl.flock(other_backup, fcntl.LOCK_EX)
    project.admin("backup", programs.folder / "second.tar", status=1)
    os.close(other_backup)
    with tarfile.open(project.folder / "other.tar", "w") as other:
        other.add(project.folder / "config.xml", "config.xml")
    assert "is no backup" in project.admin("restore", "other.tar", ".", status=2)
    with tarfile.open(backup) as whole:
        largest, last = max(whole, key=lambda member: member.size), whole.getmembers()[-1]
    for size, status in (largest.offset_data + 1024, 1), (last.offset, 2):
        (project.folder / "cut.tar").write_bytes(backup.read_bytes()[:size])
        project.admin("restore", "cut.tar", ".", status=status)
    assert sorted(programs.folder.iterdir()) == before
    assert Visitor(project.url).status("") == 200


def test_a_project_comes_back_in_place_and_elsewhere(project, programs):
    backup, elsewhere = programs.folder / "backup.tar", programs.folder / "elsewhere"
    with Volunteer("Ann", project, programs, may_lie=True) as ann, \
            Volunteer("Bob", project, programs, may_lie=True) as bob:
        for volunteer in ann, bob:
            volunteer.join()
            volunteer.set_lying(True)
        project.admin("campaign", "start", "false", "ll", "--from", 9697, "--to", 9697)
        work_until(lambda: is_finished(project, "false"), ann, bob)
        project.sql("UPDATE user SET url = %s", "Zoë's 李")
        project.admin("backup", backup)
        assert backup.stat().st_mode & 0o077 == 0
        bad_requests_change_nothing(project, programs, backup)

        programs.run("ll", 9697, "--device", "host", "--out", "mine.json")
        assert "retracted" in project.admin("confirm", programs.folder / "mine.json")
        project.admin("campaign", "start", "later", "ll", "--from", 9719, "--to", 9719)
        project.admin("restore", backup, project.folder)
        project = Project(project.folder)
        assert [(entry["name"], entry["verified_through"])
                for entry in project.status()["campaigns"]] == [("false", None)]
        assert len(list(programs.folder.glob("project.before-*/config.xml"))) == 1

        project.admin("campaign", "start", "true", "ll", "--from", 9721, "--to", 9721)
        project.admin("stop")
        backup.unlink()
        project.admin("backup", backup)
        project.folder.rename(programs.folder / "lost")
        try:
            assert programs.admin("restore", backup, elsewhere).returncode == 0
            project = Project(elsewhere)
            for volunteer in ann, bob:
                volunteer.set_lying(False)
            work_until(lambda: is_finished(project, "true"), ann, bob)
            assert project.sql("SELECT url FROM user")[0]["url"] == "Zoë's 李"
            assert "problem:" not in project.admin("doctor")
            assert "Leaders" in Visitor(project.url).get("residuum_leaders.php")
        finally:
            programs.admin("stop", "--project", elsewhere)
