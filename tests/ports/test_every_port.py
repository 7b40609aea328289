"""A port gives the outcomes of this machine's worker."""

import json
import re
import shutil
from pathlib import Path

import pytest

RELEASES = sorted((Path(__file__).parents[1] / "samples").glob("[0-9]*"))
HOST = ["--device", "host", "--state", "state"]


def samples():
    return [path for release in RELEASES for path in sorted(release.glob("work/*.json"))]


@pytest.mark.parametrize("work", samples(), ids=lambda path: f"{path.parents[1].name}-{path.stem}")
def test_a_checkpoint_of_each_release_resumes_to_its_outcome(programs, work):
    release = work.parents[1]
    shutil.copytree(release / "checkpoint", programs.folder / "state")
    start = ["--input", release / "cert.bin"] if work.stem == "cert" else []
    done = programs.run("run", work, *start, *HOST)
    assert done.returncode == 0, done.stderr
    assert "Resuming at" in done.stderr and "going back" not in done.stderr
    stored = json.loads((release / "result" / work.name).read_text())
    assert json.loads(done.stdout)["outcome"] == stored["outcome"]
    if "proof_power" in work.read_text():
        (proof,) = (release / "proof").iterdir()
        assert (programs.folder / proof.name).read_bytes() == proof.read_bytes()


def test_without_opencl_it_computes_on_the_cpu(programs):
    programs.remove_opencl()
    result = programs.result("prp", 4423, "--json")
    assert (result["outcome"]["prime"], result["run"]["device"]) == (True, "host")


@pytest.mark.parametrize("work", [
    ["ll", 1398269, "--iterations", 8, "--fast"],
    ["pm1", 10253, "--b1", 50, "--b2", 4000],
    ["collatz", 140737488355328, "--task-size", 26, "--sieve-bits", 16],
    ["clump", 7, 8]], ids=lambda work: work[0])
@pytest.mark.parametrize("threads", [1, 3])
def test_each_of_its_instruction_sets_gives_the_same_outcome(programs, native, work, threads):
    expected = native.result(*work, *HOST, "--json")["outcome"]
    names = re.search(r"cores, (.*)", programs.run("devices").stdout)[1].split(", ")
    assert {"sse", "neon"} & set(names)
    for name in names:
        result = programs.result(*work, *HOST, "--json", "--simd", name, "--threads", threads)
        assert (result["outcome"], sum(result["run"]["errors"].values())) == (expected, 0), name


@pytest.mark.parametrize("options", [[], ["--no-fp64"]])
def test_its_kernels_and_their_constants_are_those_of_this_machine(programs, native, options):
    command = ["kernels", "prp", 136279841, *options, "--for", "sm_86"]
    assert "square_chain" in (text := programs.run(*command).stdout)
    assert text == native.run(*command).stdout


def test_it_finishes_a_task_in_a_boinc_slot(programs):
    programs.write("work.json", {"kind": "ll", "exponent": 4423})
    assert programs.run().returncode == 0
    assert json.loads((programs.folder / "result.json").read_text())["outcome"]["prime"]
    assert (programs.folder / "boinc_finish_called").exists()
