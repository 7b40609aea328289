"""Times `batch plan` and `batch status`. It is no part of `./dev test`; run it with `pytest -s`."""

import json
import resource
import shutil
import subprocess
import time

import pytest

from support.batches import Batch
from support.programs import ADMIN


def timed(label, *arguments):
    start, before = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run([ADMIN, "batch", *map(str, arguments)], stdout=subprocess.PIPE).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"\n{label}: {time.monotonic() - start:.1f} s, of which "
          f"{after.ru_utime - before.ru_utime:.1f} in the program and "
          f"{after.ru_stime - before.ru_stime:.1f} in the kernel; "
          f"{(after.ru_inblock - before.ru_inblock) // 2048} MiB from the disk; "
          f"at most {after.ru_maxrss // 1024} MiB so far", end="")
    return output


def add_results(batch, units):
    """One iteration from 4 gives 14, whatever the exponent."""
    result = batch.result(0)
    del result["run"]
    for unit in units:
        result["work"] = json.loads((batch.folder / f"work/{unit}.json").read_text())
        batch.result_path(unit).write_text(json.dumps(result))


# So many primes lie from 10,007 to that one.
@pytest.mark.parametrize("units, last", [(100_000, 1_317_119), (1_000_000, 15_505_829)])
def test_time_grows_with_the_units(programs, units, last):
    batch = Batch(programs)
    timed(f"plan, {units:,} units", "plan", batch.folder, "ll", "--iterations", 1, "--from", 10_007,
          "--to", last)
    new = units // 100
    add_results(batch.run(0), range(1, units - new))
    first = json.loads(timed("status, with 99% done", "status", batch.folder, "--json"))
    add_results(batch, range(units - new, units))
    second = json.loads(timed("status, with the rest", "status", batch.folder, "--json"))
    assert (first["files_read"], second["files_read"]) == (units - new, new)
    assert (second["done"], second["missing"]) == (units, [])
    shutil.rmtree(batch.folder)
