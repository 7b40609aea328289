"""An exponent's whole life in a GIMPS folder, on one device and on several."""

import json
import signal

import pytest

from support.gimps import AID, GIMPS, results, work_file
from support.programs import wait_until


def done(programs):
    return [(line["exponent"], line["worktype"], line["status"]) for line in results(programs)]


def test_trial_factoring_reports_its_range_and_spares_the_test(programs):
    work_file(programs).write_text(
        f"Factor={AID},29117381,0,40\nFactor=4294967291,36,40\nTest=29117381\nFactor=1277,60\n")
    run = programs.run(*GIMPS)
    assert "line 1: " in run.stderr and "last depth" in run.stderr
    found, nothing = results(programs)
    assert found.items() >= {"worktype": "TF", "status": "F", "bitlo": 1, "bithi": 40, "aid": AID,
                             "rangecomplete": True, "factors": ["931756193"]}.items()
    assert nothing["status"] == "NF" and "factors" not in nothing
    assert work_file(programs).read_text() == "Factor=1277,60\n"


@pytest.mark.parametrize("line, expected", [
    ("B1=50,B2=211;Test=10093,20,0", [("P-1", "F")]),
    ("B1=50,B2=211;PRP=1,2,10061,-1,20,1.3", [("P-1", "NF"), ("PRP-3", "C")]),
    ("DoubleCheck=1277,60,0", [("P-1", "NF"), ("LL", "C")]),
    ("Test=10093,20,1", [("LL", "C")]),
    ("Test=10093,20", [("LL", "C")]),
    ("PRP=1,2,10093,-1,20,0", [("PRP-3", "C")]),
])
def test_a_test_has_p_minus_1_first_only_if_its_line_asks(programs, line, expected):
    work_file(programs).write_text(line + "\n")
    assert programs.run(*GIMPS).returncode == 0
    assert [result[1:] for result in done(programs)] == expected
    assert work_file(programs).read_text() == ""
    assert not list((programs.folder / "residuum-state").iterdir())


def test_p_minus_1_is_not_done_again_after_a_kill(programs):
    work_file(programs).write_text(f"B1=50,B2=50;Test={AID},44497,60,0\n")
    worker = programs.start(*GIMPS)
    wait_until(lambda: results(programs))
    worker.kill()
    worker.wait()
    assert programs.run(*GIMPS).returncode == 0
    assert done(programs) == [(44497, "P-1", "NF"), (44497, "LL", "P")]
    assert [line["aid"] for line in results(programs)] == [AID, AID]


@pytest.mark.parametrize("number, options", [(0, []), (3, ["--worker", 3])])
def test_the_file_names_of_prpll(programs, number, options):
    (programs.folder / f"worktodo-{number}.txt").write_text("127\n")
    (programs.folder / f"worktodo-{number}.add").write_text("521\n")
    assert programs.run(*GIMPS, *options).returncode == 0
    lines = (programs.folder / f"results-{number}.txt").read_text().splitlines()
    assert [json.loads(line)["exponent"] for line in lines] == [127, 521]
    assert not work_file(programs).exists()


def test_waiting_takes_work_as_it_comes_until_a_signal(programs):
    worker = programs.start(*GIMPS, "--wait")
    for count, exponent in enumerate([127, 521], 1):
        (programs.folder / "new").write_text(f"{exponent}\n")
        (programs.folder / "new").rename(programs.folder / "worktodo.add")
        wait_until(lambda: len(results(programs)) == count)
    worker.send_signal(signal.SIGTERM)
    assert worker.wait(30) == 128 + signal.SIGTERM


def test_devices_share_the_lines_and_keep_a_number_s_work_in_order(programs):
    exponents = [1277, 1279, 2203, 2281, 3217, 4253]
    work_file(programs).write_text("Factor=4423,1,37\nTest=4423\n" + "".join(
        f"Test={exponent}\n" for exponent in exponents))
    assert programs.run("gimps", "--device", "plain,host,host", "--threads", 1).returncode == 0
    order = [result[:2] for result in done(programs)]
    assert sorted(order)[:6] == [(exponent, "LL") for exponent in exponents]
    assert [kind for exponent, kind in order if exponent == 4423] == ["TF", "LL"]
    assert work_file(programs).read_text() == ""


def test_every_gpu_is_kept_busy_and_a_signal_stops_them_all(programs):
    programs.mock_opencl("two-gpus")
    work_file(programs).write_text("Factor=136279841,76,77\nFactor=136279879,76,77\n")
    worker = programs.start("gimps", "--device", "all")
    status = programs.folder / "residuum-status.json"
    wait_until(lambda: status.exists() and "all_running" in json.loads(status.read_text()))
    worker.send_signal(signal.SIGINT)
    assert worker.wait(120) == 128 + signal.SIGINT
    assert len(list((programs.folder / "residuum-state").glob("*.checkpoint"))) == 2
    assert json.loads(status.read_text())["running"] is None
