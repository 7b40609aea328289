"""No output replaces an input, another output, or what an earlier run wrote."""

import hashlib
import json

import pytest

from support.fault_plan import run_with_fault
from support.programs import wait_until
from support.proofs import encoded, prove

HOST = ["--device", "host"]
PROVE = ["prp", 9941, "--proof-power", 3, *HOST]
PUBLISHED_MD5 = "0855fb05e8cd23471f199dbe92b11c44"


def md5_of(path):
    return hashlib.md5(path.read_bytes()).hexdigest()


def contents(programs):
    return {path: path.read_bytes() for path in programs.folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("arguments, cause", [
    ([*PROVE, "--out", "x", "--proof", "./x"], "would replace --out"),
    (["run", "unit.json", "--out", "unit.json"], "would replace the work unit"),
    (["run", "unit.json", "--out", "link"], "would replace the work unit"),
    (["run", "unit.json", "--proof", "unit.json"], "would replace the work unit"),
    (["cert", 127, 5, "--input", "cert.bin", "--out", "cert.bin"], "would replace --input"),
    (["fold", "test.proof", "--work", "cert.json"], "would replace --work"),
    ([*PROVE, "--proof", "/dev/stdout"], "where the answer goes"),
    ([*PROVE, "--out", "x" * 250], "--out"),
    ([*PROVE, "--proof", "astray"], "--proof"),
])
def test_what_would_go_wrong_at_the_end_is_refused_at_the_start(programs, arguments, cause):
    for name in ["unit.json", "cert.json"]:
        programs.write(name, {"kind": "prp", "exponent": 127, "proof_power": 2})
    (programs.folder / "link").symlink_to("unit.json")
    (programs.folder / "astray").symlink_to("nowhere/x")
    (programs.folder / "cert.bin").write_bytes(encoded(5, 127))
    (programs.folder / "test.proof").write_bytes(prove(127, 2))
    before = contents(programs)
    done = programs.run(*arguments)
    assert (done.returncode, contents(programs)) == (2, before)
    assert cause in done.stderr


def test_the_same_work_is_not_run_twice_at_once(programs):
    command = ["prp", 1398269, "--proof-power", 5, *HOST]
    first = programs.start(*command)
    wait_until(lambda: "Computing" in first.stderr.readline())
    second = programs.start(*command)
    assert second.wait(10) == 1 and "another copy" in second.stderr.read()
    assert first.poll() is None


def test_an_earlier_result_and_its_proof_are_kept(programs):
    for exponent in [127, 521, 521]:
        assert programs.run("prp", exponent, "--proof-power", 2, "--out", "r.json", "--proof",
                            "p.proof", *HOST).returncode == 0
    for stem, exponent in [("", 521), (".1", 127)]:
        result = json.loads((programs.folder / f"r{stem}.json").read_text())
        assert result["work"]["exponent"] == exponent
        assert result["run"]["proof"]["md5"] == md5_of(programs.folder / f"p{stem}.proof")
    assert len(contents(programs)) == 4


def test_a_proof_leaves_its_usual_name_to_a_result_that_asks_for_it(programs):
    assert programs.run(*PROVE, "--out", "9941-3.proof").returncode == 0
    assert md5_of(programs.folder / "9941-3.1.proof") == PUBLISHED_MD5


def test_a_log_that_standard_output_goes_to_is_added_to(programs):
    log = programs.folder / "job.log"
    log.write_text("Begun\n")
    with log.open("a") as file:
        programs.run("run", programs.write("unit.json", {"kind": "ll", "exponent": 521}), "--out",
                     "/dev/stdout", *HOST, stdout=file)
    assert json.loads(log.read_text().removeprefix("Begun\n"))["outcome"]["prime"]
    assert log.read_text().startswith("Begun\n")


def test_a_second_fold_keeps_the_first_certificate(programs):
    (programs.folder / "test.proof").write_bytes(prove(1279, 2))
    for stem, key in [(stem, programs.result("fold", "test.proof", *HOST)) for stem in [".1", ""]]:
        done = programs.result("run", f"cert{stem}.json", "--input", f"cert{stem}.bin", *HOST)
        assert done["outcome"]["sha3"] == key["sha3"]


@pytest.mark.parametrize("write", [0, 6, 8, 10, 11])
def test_a_disk_that_is_full_for_a_moment_costs_nothing(programs, write):
    del programs.environment["RESIDUUM_RETRY_SECONDS"]
    done, has_struck = run_with_fault(programs, "full-for-a-while", [0, 0, write], *PROVE, "--out",
                                      "out.json")
    assert (done.returncode, has_struck) == (0, True)
    assert md5_of(programs.folder / "9941-3.proof") == PUBLISHED_MD5


@pytest.mark.parametrize("write", [0, 6, 8, 10])
def test_a_disk_that_stays_full_costs_no_proof(programs, write):
    done, _ = run_with_fault(programs, "full-disk", [0, 0, write], *PROVE)
    assert done.returncode == 1 and "Free some disk space" in done.stderr
    assert programs.run(*PROVE).returncode == 0
    assert md5_of(programs.folder / "9941-3.proof") == PUBLISHED_MD5
