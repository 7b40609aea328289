"""The bounds that jobs are given, against what the worker really uses."""

import contextlib
import os
import time

import pytest


@pytest.mark.parametrize("campaign", [
    ["prp", "--from", 1257787, "--to", 1257787, "--iterations", 300],
    ["pm1", "--from", 86243, "--to", 86243, "--b1", 2000, "--b2", 40000],
    ["ll", "--from", 23209, "--to", 23209],
    ["collatz", "--from", 2**41, "--to", 2**41, "--task-size", 30, "--sieve-bits", 24],
    ["collatz-sweep", "--bound-bits", 66, "--shards", 2**32, "--from", 77, "--to", 77],
    ["clump", "--from", 5, "--to", 5],
], ids=lambda campaign: campaign[0])
def test_a_run_stays_within_its_bounds_and_near_its_estimate(grid, project, programs, campaign):
    (programs.folder / "unit.json").write_text(grid.start(*campaign)["work"])
    (terms,) = project.sql("SELECT * FROM workunit")
    process = programs.start("run", "unit.json", "--device", "host", "--out", "out.json",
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
