"""Each way in which a small project stalls is named by `status` and by `doctor`."""

from volunteer import Volunteer, wait_for, work_until


def stalls(project):
    return "\n".join(project.status()["stalls"])


def is_named(project, words):
    doctor = project.admin("doctor")
    return words in project.admin("status") and words in doctor and "No problems" not in doctor


def test_each_stall_is_explained_until_it_ends(project, programs):
    assert not stalls(project)
    project.admin("campaign", "start", "short", "ll", "--from", 9697, "--to", 9697)
    assert is_named(project, "No host has asked for work")

    with Volunteer("Ann", project, programs, may_lie=False) as ann:
        ann.join()
        work_until(lambda: "1 job of residuum_ll_short: each needs another" in stalls(project), ann)
        assert is_named(project, "needs another account")

        (project.folder / "upload").chmod(0o2570)
        assert is_named(project, "Apache cannot write upload/")
        (project.folder / "upload").chmod(0o2770)

        with Volunteer("Bob", project, programs, may_lie=False) as bob:
            bob.join()
            work_until(lambda: project.campaign("short")["state"] == "finished", ann, bob)
    assert not stalls(project)
    assert "Cancel it instead" in project.admin("campaign", "delete", "short", status=2)

    project.admin("campaign", "start", "long", "prp", "--from", 136279841, "--to", 136279841)
    wait_for(lambda: stalls(project))
    assert is_named(project, "no attached host can run these: they need a GPU")
    project.run_tool("stop")
    assert is_named(project, "The project is stopped")
    project.admin("campaign", "delete", "long")
    assert not stalls(project)
