"""Wide faults of a device or a gcd: each is caught, counted and mended within the run."""

import json

import pytest

from support.fault_plan import run_with_fault
from support.proofs import prove

SEARCHES = {
    "collatz": ["collatz", 99999, "--task-size", 30, "--sieve-bits", 20],
    "sweep": ["collatz-sweep", 64, "--shard", 7, "--shards", 2**29],
    "clump": ["clump", 6560, 6564],
}


def errors_despite(programs, fault, moment, *command):
    right = programs.result(*command, "--json")["outcome"]
    done, has_struck = run_with_fault(programs, fault, moment, *command, "--json")
    assert (done.returncode, has_struck) == (0, True), done.stderr
    result = json.loads(done.stdout)
    assert result["outcome"] == right
    return {name: count for name, count in result["run"]["errors"].items() if count}


@pytest.mark.parametrize("kind, fault, launch, check", [
    ("collatz", "skipped-group", 0, "seal"),
    ("sweep", "skipped-group", 0, "seal"),
    ("clump", "skipped-group", 0, "seal"),
    ("clump", "skipped-group", 1, "seal"),
    ("collatz", "bad-table", 0, "table"),
    ("sweep", "bad-table", 0, "table"),
])
def test_a_search_goes_back_to_its_last_good_tally(programs, kind, fault, launch, check):
    assert errors_despite(programs, fault, [1, 0, launch], *SEARCHES[kind], "--device", "cpu",
                          "--checkpoint-seconds", 0) == {check: 1}


@pytest.mark.parametrize("command", [
    ["collatz", 99999, "--task-size", 31, "--sieve-bits", 8],
    ["collatz-sweep", 64, "--shard", 7, "--shards", 2**26],
], ids=lambda command: command[0])
def test_repeats_catch_what_leaves_no_other_trace(programs, command):
    assert set(errors_despite(programs, "wrong-for-a-while", [0, 0, 20], *command, "--device",
                              "cpu")) == {"repeat"}


def test_a_sweep_that_would_miss_a_counterexample_does_no_work(programs):
    programs.mock_opencl("no-deferrals")
    done = programs.run(*SEARCHES["sweep"], "--device", "cpu")
    assert done.returncode == 1 and "known-answer test" in done.stderr


@pytest.mark.parametrize("kind, b1, call", [
    ("pm1", 50, 0), ("pm1", 50, 1), ("pm1", 50, 2), ("pm1", 4000, 0),
    ("prp1", 50, 1), ("prp1", 4000, 0)])
def test_a_wrong_gcd_is_taken_again(programs, kind, b1, call):
    # The two gcds of prp1 race, and the fault may strike one whose answer is not needed.
    assert any(errors_despite(programs, "wrong-gcd", [0, 0, call], kind, 10253, "--b1", b1, "--b2",
                              4000, "--device", "host") == {"gcd": 1}
               for _ in range(10 if kind == "prp1" else 1))


def test_only_a_lucas_lehmer_test_that_will_get_a_second_opinion_runs_once(programs):
    def run_once(*command):
        return programs.result(*command, "--device", "host")["run"]["iterations_run_once"]

    unit = programs.write("unit.json", {"kind": "ll", "exponent": 521})
    assert run_once("ll", 521, "--json") == run_once("run", unit) == 0
    assert run_once("ll", 521, "--json", "--fast") == run_once("run", unit, "--fast") == 519


def test_a_flipped_bit_never_gives_a_wrong_certificate(programs):
    (programs.folder / "test.proof").write_bytes(prove(9689, 2))
    key = programs.result("fold", "test.proof", "--device", "host")
    fold = ["fold", "test.proof", "--key", programs.write("key.json", key), "--device", "cpu"]
    runs = [run_with_fault(programs, "flipped-bit", [0, 0, launch], *fold)[0]
            for launch in range(500, 512)]
    assert all(json.loads(done.stdout) == key for done in runs if done.returncode == 0)
    assert any("folded in two ways" in done.stderr for done in runs)
