"""`residuum gimps`, beside people who edit its files and a program that locks them."""

import hashlib
import itertools
import json
import re
import signal

import pytest

from support.fault_plan import kill_before_change
from support.programs import wait_until
from support.proofs import encoded

GIMPS = ["gimps", "--device", "host"]
AID = "0123456789ABCDEF0123456789ABCDEF"


def results(programs):
    path = programs.folder / "results.txt"
    return [json.loads(line) for line in path.read_bytes().splitlines()] if path.exists() else []


def work_file(programs):
    return programs.folder / "worktodo.txt"


def test_every_kind_of_line_gets_its_result(programs):
    (programs.folder / "M1279.cert").write_bytes(encoded(5, 1279))
    work_file(programs).write_text(
        f"DoubleCheck={AID},1277,60,1\nPRP=N/A,1,2,86243,-1,70,0\nCert={AID},1,2,1279,-1,100\n"
        'PRP=1,2,11,-1,"23"\nPminus1=1,2,10093,-1,50,211\nPfactor=1,2,1277,-1,60,2\n127\n')
    assert programs.run(*GIMPS, "--user", "Jürgen", "--computer", "attic").returncode == 0
    ll, prp, cert, cofactor, factor, no_factor, bare = lines = results(programs)
    for line in lines:
        assert (line["program"]["name"], line["user"], line["computer"]) == ("Residuum", "Jürgen",
                                                                             "attic")
        assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", line["timestamp"])
        assert (line["shift-count"], line["error-code"]) == (0, "00000000")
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
    log = (programs.folder / "residuum.log").read_text()
    assert re.search(r"^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d  M1277 is composite", log, re.MULTILINE)
    assert json.loads((programs.folder / "residuum-status.json").read_text())["running"] is None


def test_a_factor_beyond_the_bounds_is_reported(programs):
    work_file(programs).write_text("Pminus1=1,2,211,-1,2,1300\n")
    assert programs.run(*GIMPS).returncode == 0
    (line,) = results(programs)
    assert (line["status"], line["factors"]) == ("F", ["15193"])


@pytest.mark.parametrize("encoding, mark", [
    ("utf-8", ""), ("utf-8", "\ufeff"), ("latin-1", ""), ("utf-16-le", "\ufeff"),
    ("utf-16-be", "\ufeff"), ("utf-16-le", "")])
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
    assert re.search("line 3: .*must be prime", done.stderr) and re.search("line 5: .*M521.cert",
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
    process.send_signal(signal.SIGTERM)
    assert process.wait() == 128 + signal.SIGTERM
    assert lock.exists() and not results(programs)

    process = programs.start(*GIMPS)
    wait_until(lambda: "Waiting for" in process.stderr.readline())
    lock.unlink()
    assert process.wait() == 0
    assert len(results(programs)) == 1 and not list(programs.folder.glob("*.lck"))


def test_a_kill_before_any_change_leaves_one_result_for_each_line(programs):
    for moment in itertools.count(1):
        (programs.folder / "results.txt").unlink(missing_ok=True)
        work_file(programs).write_text("Test=61\n# A note\n")
        (programs.folder / "worktodo.add").write_text("Test=61\nTest=89\n")
        programs.environment.update(kill_before_change(moment, programs.folder))
        first = programs.run(*GIMPS)
        del programs.environment["LD_PRELOAD"]
        assert programs.run(*GIMPS).returncode == 0
        assert [line["exponent"] for line in results(programs)] == [61, 61, 89], moment
        assert work_file(programs).read_text() == "# A note\n"
        assert not list(programs.folder.glob("*.lck"))
        if first.returncode != -signal.SIGKILL:
            break
    assert moment > 50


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
    (programs.folder / "M110503.cert").write_bytes(encoded(3**60000, 110503))
    work_file(programs).write_text("Cert=1,2,110503,-1,2\n" * 5000)
    for _ in range(8):
        process = programs.start(*GIMPS)
        assert any("Computing" in line for line in process.stderr)
        process.send_signal(signal.SIGTERM)
        assert process.wait(30) == 128 + signal.SIGTERM


def test_the_next_line_of_factoring_runs_during_a_gcd(programs):
    work_file(programs).write_text("Pminus1=1,2,13466917,-1,2,2\nPminus1=1,2,10093,-1,50,211\n")
    done = programs.run(*GIMPS)
    assert done.returncode == 0
    assert "M13466917 waits for a gcd; M10093 has the device" in done.stderr
    assert [(line["exponent"], line["status"]) for line in results(programs)] == [
        (10093, "F"), (13466917, "NF")]


def test_the_status_file_tells_of_the_line_under_way(programs):
    work_file(programs).write_text("Test=1257787\n")
    programs.start(*GIMPS)
    wait_until((programs.folder / "residuum-status.json").exists)
    status = json.loads((programs.folder / "residuum-status.json").read_text())
    assert (status["format"], status["running"]["line"]) == (1, "Test=1257787")
    assert status["running"]["work"] == {"format": 1, "kind": "ll", "exponent": 1257787}
    assert 0 <= status["running"]["fraction_done"] < 0.5
