"""A batch on one machine: planning it, running it, and what `status` makes of its results."""

import json
import os
import shutil
import signal
import subprocess

import pytest

from support.batches import HOST, SWEEP, TASKS, Batch, totals_of
from support.programs import wait_until

EXPONENTS = ["ll", "--from", 9680, "--to", 9725]  # 9689, 9697, 9719 and 9721.


@pytest.fixture
def batch(programs):
    return Batch(programs)


def test_the_totals_are_those_of_a_single_run(programs, batch):
    batch.plan(*TASKS, "--from", 0, "--to", 7, "--seconds", 0).run(0, 1, 3)
    status = batch.status()
    assert (status["done"], status["missing"]) == (3, [2, 4, 5, 6, 7])
    assert status["verified"] == "starts below 2^21"
    assert "sbatch --array=2,4-7 " in status["commands"][0]

    status = batch.run().status()
    whole = programs.result("collatz", 0, "--task-size", 23, "--sieve-bits", 12, "--json",
                            *HOST.split())
    assert (status["totals"], status["commands"]) == (totals_of(whole), [])
    assert "Every start below 2^23 reaches 1." in batch.admin("status")


def test_the_time_for_each_unit_sets_the_shards(batch):
    said = batch.admin("plan", "collatz-sweep", "--bound-bits", 60, "--seconds", 10, "--dry-run")
    assert not batch.folder.exists()
    batch.admin("plan", "collatz-sweep", "--bound-bits", 60, "--seconds", 10, "--array-size", 7)
    shards = json.loads((batch.folder / "work/0.json").read_text())["shards"]
    assert f"units  {int(shards):,}\n" in said and 200 < int(shards) < 2000
    assert "#SBATCH --array=0-6\n" in (batch.folder / "run.sbatch").read_text()
    assert batch.status()["missing"] == list(range(int(shards)))


def test_a_task_of_the_array_takes_every_so_many_units(programs, batch):
    batch.plan(*EXPONENTS, "--array-size", 3)
    programs.environment["SLURM_ARRAY_TASK_ID"] = "0"
    assert batch.run().status()["missing"] == [1, 2]


def test_finished_work_is_not_done_again_nor_read_again(batch):
    first = batch.plan(*EXPONENTS).run(0, 1, 2).status()
    stamps = [batch.result_path(unit).stat().st_ctime_ns for unit in range(3)]
    second = batch.run().status()
    assert stamps == [batch.result_path(unit).stat().st_ctime_ns for unit in range(3)]
    assert [first["files_read"], second["files_read"]] == [3, 1]
    assert batch.status() == {**second, "files_read": 0}
    assert second["totals"] == {"primes": "1", "composites": "3", "factored": "0"}
    assert second["finds"][0].startswith("M9689 is prime")
    (batch.folder / "checked.cbor").write_bytes(b"damaged")
    assert batch.status() == {**second, "files_read": 4}


def test_a_foreign_cut_or_altered_result_is_named_and_done_again(batch):
    whole = batch.plan(*EXPONENTS).run().status()
    shutil.copy(batch.result_path(1), batch.result_path(0))
    os.truncate(batch.result_path(2), 100)
    path, before = batch.result_path(3), batch.result_path(3).stat()
    residue = batch.result(3)["outcome"]["res64"]
    path.write_text(path.read_text().replace(residue, residue[::-1]))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    status = batch.status()
    assert (status["missing"], status["verified"]) == ([0, 2, 3], "nothing yet")
    for line, words in zip(status["invalid"],
                           ["0.json: it is of other work", "2.json",
                            "3.json: it has been altered"]):
        assert words in line and line in batch.admin("status", status=1)
    assert batch.run().status()["totals"] == whole["totals"]


def test_work_that_was_changed_gives_no_result_and_planning_again_mends_it(batch):
    batch.plan(*EXPONENTS)
    (batch.folder / "work/1.json").write_text('{"kind": "ll", "exponent": 9697, "iterations": 5}')
    assert batch.run().status()["missing"] == [1]
    assert batch.plan(*EXPONENTS).run().status()["missing"] == []


def test_a_folder_with_other_contents_is_refused(programs, batch):
    batch.plan(*SWEEP)
    files = programs.files()
    assert "holds another batch" in batch.admin("plan", *SWEEP[:-1], 5, status=2)
    (batch.folder / "plan.cbor").write_bytes(b"cut")
    assert "plan.cbor: it is damaged" in batch.admin("status", status=2)
    assert programs.files() == files
    (batch.folder / "plan.cbor").unlink()
    assert "no plan" in batch.admin("plan", *SWEEP, status=2)
    assert "holds no batch" in batch.admin("status", status=2)


def test_too_many_units_or_none_are_refused(batch):
    assert "a batch holds 5,000,000" in batch.admin(
        "plan", *TASKS, "--from", 0, "--to", 2**40, "--seconds", 0, status=2)
    assert "no work" in batch.admin("plan", "prp", "--from", 24, "--to", 28, status=2)
    assert not batch.folder.exists()


def test_a_folder_may_have_any_name_and_be_moved(programs):
    batch = Batch(programs, "it's $(touch x) <b>").plan(*EXPONENTS)
    copy = shutil.copy(batch.folder / "run.sbatch", programs.folder / "copy")
    programs.environment["RESIDUUM_OPTIONS"] = HOST
    assert programs.run(0, program=copy).returncode == 0
    batch.admin("status", "--report", "page.html", status=1)
    page = (programs.folder / "page.html").read_text()
    assert "exponents 9,680 to 9,689" in page and "M9689 is prime" in page and "<b>" not in page
    assert "x" not in programs.files()
    batch.folder = batch.folder.rename(programs.folder / "moved")
    assert batch.run().status()["done"] == 4


def test_two_copies_and_a_stop_lose_nothing(programs, batch):
    batch.plan("ll", "--from", 216091, "--to", 216091)
    programs.environment["RESIDUUM_OPTIONS"] = HOST + " --checkpoint-seconds 0.1"
    first = programs.start(program=batch.folder / "run.sbatch")
    wait_until(lambda: list(batch.folder.glob("state/*.checkpoint")))
    second = programs.run(program=batch.folder / "run.sbatch")
    assert second.returncode == 1 and "another copy" in second.stderr
    first.send_signal(signal.SIGTERM)
    assert first.wait(120) == 128 + signal.SIGTERM
    assert not list(batch.folder.glob("state/*.lock")) and list(batch.folder.glob("state/*"))


def test_a_test_follows_factoring_that_finds_nothing(batch):
    batch.plan("ll", "--from", 10007, "--to", 10069, "--factor-first", "--bits-to", 25, "--b1", 20,
               "--b2", 50)
    rounds = [batch.run().status() for _ in range(3)]
    assert [bool(status["missing"]) for status in rounds] == [True, True, False]
    assert rounds[1]["verified"] != rounds[2]["verified"] == "exponents 10,007 to 10,069"
    totals = {name: int(count) for name, count in rounds[2]["totals"].items()}
    assert totals["factored"] == len(rounds[2]["finds"]) > 0 < totals["composites"]
    assert sum(totals.values()) == 7


def test_an_audit_catches_a_wrong_slice(programs, batch):
    def spoil(result):
        outcome = result["outcome"]
        outcome["slices"] = [str(int(each) + 1) for each in outcome["slices"]]
        outcome["checksum"] = str(sum(map(int, outcome["slices"])))
        del result["run"]

    assert "nothing to audit" in batch.plan(*SWEEP).admin("audit", status=2)
    whole = batch.run().status()
    batch.change_result(2, spoil)
    assert batch.status()["missing"] == []

    batch.admin("audit", "--slices", 4)
    audit = Batch(programs, "batch/audits/1").run()
    assert len(audit.status()["missing"]) == 1
    status = batch.status()
    assert status["missing"] == [2] and "disagrees" in status["invalid"][0]
    subprocess.run("\n".join(status["commands"][:2]), shell=True, check=True)
    audit.run()
    status = batch.run().status()
    assert (status["totals"], status["audits"][0]["done"]) == (whole["totals"], 4)


def test_an_audit_is_waited_for_and_its_flaws_are_named(programs, batch):
    batch.plan(*EXPONENTS).run().admin("audit", "--slices", 1)
    assert "audits/1/run.sbatch" in batch.admin("status", status=1)
    Batch(programs, "batch/audits/1").result_path(0).write_text("{")
    assert "audits/1/results/0.json" in batch.status()["invalid"][0]


def test_a_wrong_work_file_is_named_and_a_fingerprint_cannot_be_dropped(batch):
    batch.plan(*EXPONENTS)
    (batch.folder / "work/1.json").write_text((batch.folder / "work/0.json").read_text())
    batch.run().change_result(2, lambda result: result["run"].pop("fingerprint"))
    of_work, altered = batch.status()["invalid"]
    assert "work/1.json" in of_work and "has been altered" in altered
    assert batch.plan(*EXPONENTS).run().status()["missing"] == []


def test_the_best_clump_is_among_the_finds(programs, batch):
    status = batch.plan("clump", "--from", 6566, "--to", 6567, "--seconds", 0).run().status()
    whole = programs.result("clump", 6566, 6568, "--json", *HOST.split())["outcome"]
    assert status["totals"] == {"count": whole["count"], "blocks": whole["blocks"]}
    assert status["finds"][-1].startswith(f"{whole['best']['size']} ")
