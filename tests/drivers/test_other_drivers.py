"""The worker on two more OpenCL drivers that need no GPU: Intel's for CPUs, and Mesa's rusticl."""

import json
import os
from pathlib import Path

import pytest

from support.programs import WORKER

DRIVERS = Path(os.environ["RESIDUUM_DRIVERS"])
TRANSFORMS = ["fp64", "fp32+p28", "fp32+2p28", "m31+m61", "m61", "m31", "fp32"]


def use_only(programs, driver, **environment):
    """What it compiles is kept from run to run."""
    programs.environment.pop("OCL_ICD_FILENAMES", None)
    programs.environment.update(environment, OCL_ICD_VENDORS=str(driver),
                                XDG_CACHE_HOME=str(DRIVERS / "cache"))


def run_on_intel(programs, *words):
    use_only(programs, DRIVERS / "conda/etc/OpenCL/vendors",
             LD_PRELOAD=str(DRIVERS / "conda/lib/libstdc++.so.6"))
    return programs.run(*words)


def run_on_rusticl(programs, *words):
    """Mesa finds its files under /usr, so its tree is laid over that for this process."""
    mesa = DRIVERS / "mesa"
    use_only(programs, mesa / "etc/OpenCL/vendors/rusticl.icd", RUSTICL_ENABLE="llvmpipe",
             RUSTICL_FEATURES="fp64", LP_NUM_THREADS="1")
    return programs.run("--dev-bind", "/", "/", "--overlay-src", "/usr", "--overlay-src",
                        mesa / "usr", "--ro-overlay", "/usr", WORKER, *words, program="bwrap")


@pytest.mark.parametrize("options", [[], ["--no-fp64"]])
def test_intels_driver_passes_selftest(programs, options):
    assert "Intel(R) OpenCL" in run_on_intel(programs, "devices").stdout
    done = run_on_intel(programs, "selftest", "--device", "cpu", *options)
    assert (done.returncode, "passed 12 of 12" in done.stdout) == (0, True), done.stderr


# Its launches are too slow for `selftest`.
@pytest.mark.parametrize("work", [
    *(["prp", 86243, "--iterations", 20, "--transform", name] for name in TRANSFORMS),
    ["ll", 2203, "--iterations", 200],
    ["tf", 1091, "--bits-from", 28, "--bits-to", 30],
    ["pm1", 10093, "--b1", 50, "--b2", 211],
    ["prp1", 2267, "--b1", 10, "--b2", 100],
    ["collatz", 105253229746024, "--task-size", 24, "--sieve-bits", 16],
    ["collatz-sweep", 32, "--shards", 256, "--shard", 43],
    ["clump", 7, 8, "--min-size", 12],
], ids=lambda work: " ".join(map(str, work)))
def test_rusticl_agrees_with_the_reference(programs, work):
    plain = work[:-2] if "--transform" in work else work
    expected = programs.result(*plain, "--json", "--device", "plain")["outcome"]
    done = run_on_rusticl(programs, *work, "--json", "--device", "cpu")
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    assert result["run"]["device"].startswith("llvmpipe")
    assert (result["outcome"], sum(result["run"]["errors"].values())) == (expected, 0)
