"""`residuum gimps`, beside people who edit its files and a program that locks them."""

import hashlib
import json
import re
import signal

import pytest

from support.gimps import AID, GIMPS, results, work_file
from support.programs import wait_until
from support.proofs import encoded


def status_of(programs):
    return json.loads((programs.folder / "residuum-status.json").read_text())


def work_through(programs, *lines):
    work_file(programs).write_text("".join(line + "\n" for line in lines))
    return programs.run(*GIMPS)


def test_every_kind_of_line_gets_its_result(programs):
    (programs.folder / "M1279.cert").write_bytes(encoded(5, 1279))
    work_file(programs).write_text(
        f"DoubleCheck={AID},1277,60,1\nPRP=N/A,1,2,86243,-1,70,0\nCert={AID},1,2,1279,-1,100\n"
        'PRP=1,2,11,-1,"23"\nPminus1=1,2,10093,-1,50,211\nPfactor=1,2,1277,-1,60,2\n127\n')
    assert programs.run(*GIMPS, "--user", "Jürgen", "--computer", "attic").returncode == 0
    cert, ll, prp, cofactor, factor, no_factor, bare = lines = results(programs)
    for line in lines:
        assert (line["program"]["name"], line["user"], line["computer"]) == ("Residuum", "Jürgen",
                                                                             "attic")
        assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", line["timestamp"])
        assert line["error-code"] == "00000000"
        shifts = range(1, line["exponent"]) if line["worktype"] == "LL" else [0]
        assert line["shift-count"] in shifts
    assert ll.items() >= {"status": "C", "worktype": "LL", "exponent": 1277, "aid": AID}.items()
    assert prp.items() >= {"status": "P", "worktype": "PRP-3", "residue-type": 1}.items()
    assert "aid" not in prp and int(prp["res2048"], 16) == 1
    proof = (programs.folder / "proof/86243-5.proof").read_bytes()
    assert prp["proof"] == {"version": 2, "power": 5, "hashsize": 64,
                            "md5": hashlib.md5(proof).hexdigest()}
    digest = hashlib.sha3_256(encoded(pow(5, 2**100, 2**1279 - 1), 1279)).digest()
    assert (cert["sha3-hash"], cert["squarings"], "status" in cert) == (digest[::-1].hex(), 100,
                                                                        False)
    assert cofactor.items() >= {"status": "P", "residue-type": 5, "known-factors": ["23"]}.items()
    assert factor.items() >= {"status": "F", "factors": ["306665713"], "b1": 50, "b2": 211}.items()
    assert (no_factor["status"], no_factor["worktype"], bare["exponent"]) == ("NF", "P-1", 127)
    assert work_file(programs).read_bytes() == b""
    assert not list((programs.folder / "residuum-state").iterdir())
    log = (programs.folder / "residuum.log").read_text()
    assert re.search(r"^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d  M1277 is composite", log, re.MULTILINE)
    assert status_of(programs)["running"] is None


def test_a_factor_beyond_the_bounds_is_reported(programs):
    work_file(programs).write_text("Pminus1=1,2,211,-1,2,1300\n")
    assert programs.run(*GIMPS).returncode == 0
    (line,) = results(programs)
    assert (line["status"], line["factors"]) == ("F", ["15193"])


@pytest.mark.parametrize("encoding, mark", [
    ("utf-8", ""), ("utf-8", "\ufeff"), ("latin-1", ""), ("utf-16-le", "\ufeff"),
    ("utf-16-be", "\ufeff")])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_other_lines_are_kept_byte_for_byte(programs, encoding, mark, end):
    lines = ["test = 521", "[Worker #1]", "; für später  ", "Test=15", "", "Cert=1,2,521,-1,9",
             "TEST=607"]
    work_file(programs).write_bytes((mark + end.join(lines)).encode(encoding))
    (programs.folder / "worktodo.add").write_bytes("Test=127\r\nFactor=5".encode("utf-16"))
    done = programs.run(*GIMPS)
    assert done.returncode == 0
    assert [line["exponent"] for line in results(programs)] == [521, 607, 127]
    assert work_file(programs).read_bytes() == (mark + end.join([*lines[1:-1], "Factor=5",
                                                                 ""])).encode(encoding)
    assert re.search("line 3: .*must be prime", done.stderr) and re.search("line 6: .*M521.cert",
                                                                           done.stderr)
    assert not (programs.folder / "worktodo.add").exists()


@pytest.mark.parametrize("locked", ["worktodo.txt.lck", "results.txt.lck"])
def test_another_programs_lock_is_honoured(programs, locked):
    work_file(programs).write_text("Test=521\n")
    lock = programs.folder / locked
    lock.touch()
    process = programs.start(*GIMPS)
    wait_until(lambda: "Waiting for" in process.stderr.readline())
    assert "another copy" in programs.run(*GIMPS).stderr
    process.send_signal(programs.stop_signal)
    assert process.wait() == 128 + programs.stop_signal
    assert lock.exists() and not results(programs)

    process = programs.start(*GIMPS)
    wait_until(lambda: "Waiting for" in process.stderr.readline())
    lock.unlink()
    assert process.wait() == 0
    assert len(results(programs)) == 1 and not list(programs.folder.glob("*.lck"))


def test_a_test_under_way_outlives_another_power_and_a_rewritten_line(programs):
    work_file(programs).write_text("PRP=1,2,44497,-1\n")
    process = programs.start(*GIMPS, "--proof-power", 6, "--checkpoint-seconds", 0.1)
    wait_until(lambda: list(programs.folder.glob("residuum-state/*.checkpoint")))
    process.send_signal(signal.SIGINT)
    assert process.wait() == 128 + signal.SIGINT

    process = programs.start(*GIMPS)
    assert any("Resuming" in line for line in process.stderr)
    work_file(programs).write_text(f"PRP={AID},1,2,44497,-1,60,0\n")
    assert process.wait() == 0
    assert [(line["aid"], line["proof"]["power"]) for line in results(programs)] == [(AID, 6)]


def test_a_signal_stops_the_queue_even_if_its_job_ends_first(programs):
    work_file(programs).write_text("Test=3\n" * 5000)
    for _ in range(8):
        process = programs.start(*GIMPS)
        assert any("Computing" in line for line in process.stderr)
        process.send_signal(programs.stop_signal)
        assert process.wait(30) == 128 + programs.stop_signal
        assert status_of(programs)["running"] is None


def test_the_next_line_of_factoring_runs_during_a_gcd(programs):
    work_file(programs).write_text("Pminus1=1,2,13466917,-1,2,2\nPminus1=1,2,10093,-1,50,211\n")
    done = programs.run(*GIMPS)
    assert done.returncode == 0
    assert "M13466917 waits for a gcd; M10093 has the device" in done.stderr
    assert [(line["exponent"], line["status"]) for line in results(programs)] == [
        (10093, "F"), (13466917, "NF")]


def test_the_status_file_tells_of_the_line_under_way(programs):
    work_file(programs).write_text("Test=1257787\n")
    process = programs.start(*GIMPS)
    wait_until((programs.folder / "residuum-status.json").exists)
    status = status_of(programs)
    assert (status["format"], status["running"]["line"]) == (1, "Test=1257787")
    assert status["running"]["work"] == {"format": 1, "kind": "ll", "exponent": 1257787}
    assert 0 <= status["running"]["fraction_done"] < 0.5
    process.send_signal(programs.stop_signal)
    assert process.wait() == 128 + programs.stop_signal
    assert status_of(programs)["running"] is None


@pytest.mark.parametrize("line, cause", [
    ("Test=43,112,609", "without commas"),
    ("Pminus1=1,2,60101,-1,100,000,500,000", "without commas"),
    ("Pminus1=1,2,60101,-1,100.000,500.000", "dots"),
    ("PRP=1,2,179,-1,359,1433", "within quotes"),
    ("'Test=521'", "marks around it"),
    ("- Test=1279", "marks around it"),
    ("ECM2=1,2,1277,-1,50000,5000000,10", "unsupported"),
])
def test_a_line_that_cannot_be_meant_stays_and_is_named(programs, line, cause):
    done = work_through(programs, "# Mine", line)
    assert (done.returncode, results(programs)) == (2, [])
    assert re.search(f"line 2: .*{cause}", done.stderr)
    assert work_file(programs).read_text() == f"# Mine\n{line}\n"


@pytest.mark.parametrize("content, cause", [
    ("Test=521\n".encode("utf-16-le"), "without a byte order mark"),
    ("Test=521\n".encode("utf-16")[:-1], "worktodo.txt: not valid UTF-16"),
])
def test_text_is_not_guessed_at(programs, content, cause):
    work_file(programs).write_bytes(content)
    done = programs.run(*GIMPS)
    assert (done.returncode, work_file(programs).read_bytes()) == (2, content)
    assert cause in done.stderr


def test_the_short_forms_of_other_programs_are_read(programs):
    assert work_through(programs, f"B2=5000;Pfactor={AID},1,2,1277,-1,67,1", "Test=M521",
                        "B1=23,B2=31;PFactor=44159").returncode == 0
    assert [(line["exponent"], line["status"], line.get("b2")) for line in results(programs)] == [
        (1277, "NF", 5000), (521, "P", None), (44159, "F", 31)]


def test_a_b2_of_zero_gives_a_second_stage(programs):
    work_through(programs, "Pminus1=1,2,10253,-1,50,0")
    (line,) = results(programs)
    assert (line["b2"], line["factors"]) == (5000, ["1293682529"])


@pytest.mark.parametrize("values, factors", [
    ("67,-1,50000,1000000", ["193707721", "761838257287"]),
    ("67,-1,2600,10000", ["193707721", "761838257287"]),
    ("113,-1,103,103", ["3391", "23279", "65993", "1868569"]),
    ("127,-1,1000,1000", None),
])
def test_factors_that_are_found_at_once_are_parted(programs, values, factors):
    work_through(programs, "Pminus1=1,2," + values)
    (line,) = results(programs)
    assert (line["status"], line.get("factors")) == ("F" if factors else "NF", factors)


def test_a_factor_drops_the_tests_of_the_whole_number(programs):
    unit = programs.write("unit.json", {"kind": "ll", "exponent": 10007})
    programs.run("run", unit, "--device", "host", "--state", "residuum-state", "--out", "/dev/full")
    assert list(programs.folder.glob("residuum-state/*"))
    done = work_through(programs, f"Pminus1={AID},1,2,10007,-1,20,20",
                        f"PRP={AID},1,2,10007,-1,20,0", 'PRP=1,2,10007,-1,"240169"', "Test=10007",
                        "10,007", "Test=521")
    assert [(line["worktype"], line["exponent"]) for line in results(programs)] == [
        ("P-1", 10007), ("PRP-3", 10007), ("LL", 521)]
    assert done.stderr.count("is dropped, since M10007 has a factor") == 3
    assert not list(programs.folder.glob("residuum-state/*"))
    assert work_file(programs).read_text() == ""


def test_a_start_value_serves_one_certificate(programs):
    start = programs.folder / "M1279.cert"
    for value in [5, 7]:
        if not start.exists():  # As AutoPrimeNet decides.
            start.write_bytes(encoded(value, 1279))
        assert work_through(programs, f"Cert={AID},1,2,1279,-1,500").returncode == 0
    assert len({line["sha3-hash"] for line in results(programs)}) == 2


def test_each_results_proof_has_its_own_file(programs):
    work_file(programs).write_text('PRP=1,2,10007,-1\nPRP=1,2,10007,-1,60,0,3,5,"240169"\n')
    assert programs.run(*GIMPS, "--proof-power", 3).returncode == 0
    stored = [hashlib.md5(path.read_bytes()).hexdigest()
              for path in programs.folder.glob("proof/*.proof")]
    assert sorted(stored) == sorted(line["proof"]["md5"] for line in results(programs))


@pytest.mark.parametrize("name", ["proof", "results.txt"])
def test_what_cannot_be_written_is_found_before_the_work(programs, name):
    (programs.folder / name).symlink_to("/proc/nowhere/at/all")
    done = work_through(programs, "PRP=1,2,44497,-1")
    assert done.returncode == 1
    assert name in done.stderr and "Computing" not in done.stderr
    assert work_file(programs).read_text() == "PRP=1,2,44497,-1\n"
