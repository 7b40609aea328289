"""The bounds that jobs are given, against what the worker really uses."""

import contextlib
import os
import time

from support.kinds import for_each_kind


@for_each_kind("campaign")
def test_a_run_stays_within_its_bounds_and_near_its_estimate(grid, project, programs, kind,
                                                             campaign):
    (programs.folder / "unit.json").write_text(grid.start(kind, *campaign)["work"])
    (terms,) = project.sql("SELECT * FROM workunit")
    process = programs.start("run", "unit.json", "--device", "plain", "--out", "out.json",
                             "--checkpoint-seconds", 0.2, "--fast")
    largest_checkpoint = 0
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        for path in programs.state.glob("*.checkpoint"):
            with contextlib.suppress(FileNotFoundError):
                largest_checkpoint = max(largest_checkpoint, path.stat().st_size)
        time.sleep(0.05)
    _, status, usage = ended
    assert status == 0

    bundle = sum(path.stat().st_size for path in (project.folder / "residuum/worker").iterdir())
    assert bundle + 3 * largest_checkpoint < terms["rsc_disk_bound"]
    assert 1024 * usage.ru_maxrss < terms["rsc_memory_bound"]
    estimate = terms["rsc_fpops_est"] / 5e9 - 10
    assert estimate / 5 < usage.ru_utime < 5 * estimate
    assert terms["rsc_fpops_bound"] / 1e14 > terms["delay_bound"]
