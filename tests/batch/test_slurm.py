"""Batches under the real Slurm, with tasks that are cancelled and requeued."""

import shlex

import pytest

from support.batches import HOST, Batch, totals_of
from support.programs import wait_until
from support.slurm import Slurm

EXPONENTS = [216_071, 216_091, 216_103]


@pytest.fixture
def slurm(programs):
    environment = {**programs.environment, "RESIDUUM_OPTIONS": "--checkpoint-seconds 0.1"}
    cluster = Slurm(programs.folder / "slurm", environment, array_size=4)
    yield cluster
    cluster.close()


def submit(slurm, batch):
    return slurm.submit(f"sbatch {shlex.quote(str(batch.folder / 'run.sbatch'))}")


def test_interrupted_batches_give_the_totals_of_a_single_run(programs, slurm):
    tests = Batch(programs, 'a "PRP" range').plan("prp", "--from", 216_070, "--to", 216_105)
    job = submit(slurm, tests)
    wait_until(lambda: len(list(tests.folder.glob("state/*.checkpoint"))) == 2, seconds=600)
    slurm.shell(f"scancel {job}_0 && scancel --batch --signal=USR1 {job}_1")
    sweep = Batch(programs, "sweep").plan("collatz-sweep", "--bound-bits", 36, "--shards", 6,
                                          "--array-size", 4)
    submit(slurm, sweep)
    slurm.wait_for_empty_queue()

    status = tests.status()
    assert status["missing"] == [0]
    slurm.submit(*status["commands"])
    slurm.wait_for_empty_queue()
    assert tests.status()["totals"] == {"primes": "1", "composites": "2", "factored": "0"}
    for unit in [0, 1]:
        assert "Resuming" in (tests.folder / f"logs/{unit}.log").read_text()
        alone = programs.result("prp", EXPONENTS[unit], "--json", *HOST.split())
        assert tests.result(unit)["outcome"] == alone["outcome"]
    whole = programs.result("collatz-sweep", 36, "--json", *HOST.split())
    assert sweep.status()["totals"] == totals_of(whole)
    assert sweep.status()["verified"] == "starts below 2^36"
