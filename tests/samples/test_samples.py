"""What each release stored must open whole in this one. A release's folder is never changed."""

import json
import re
import shutil
from pathlib import Path

import pytest

from support.grid import Grid

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))


def samples(pattern):
    return pytest.mark.parametrize(
        "sample", [path for release in RELEASES for path in sorted(release.glob(pattern))],
        ids=lambda path: f"{path.parents[1].name}-{path.stem}")


@samples("result/*.json")
def test_a_result_passes_its_checks(programs, sample):
    assert programs.admin("check", sample.parents[1] / "work" / sample.name, sample).returncode == 0


@samples("work/*.json")
def test_work_resumes_from_its_checkpoint_and_gives_the_stored_result(programs, sample):
    release = sample.parents[1]
    shutil.copytree(release / "checkpoint", programs.state)
    start = ["--input", release / "cert.bin"] if sample.stem == "cert" else []
    done = programs.run("run", sample, *start, "--device", "host", "--out", "out.json")
    assert done.returncode == 0
    assert 0 < float(re.search(r"Resuming at ([\d.]+)%", done.stderr)[1]) < 100
    assert "going back" not in done.stderr
    assert programs.admin("compare", "out.json", release / "result" / sample.name).returncode == 0
    if "proof_power" in sample.read_text():
        (proof,) = (release / "proof").iterdir()
        assert (programs.folder / proof.name).read_bytes() == proof.read_bytes()


@samples("proof/*")
def test_a_proof_holds(programs, sample):
    kind = "cert" if "cert" in sample.name else "prp"
    stored = json.loads((sample.parents[1] / f"result/{kind}.json").read_text())
    proved = programs.result("verify", sample, "--device", "host", "--json")
    assert proved["outcome"] == stored["outcome"]


@samples("ledger/ledger.sqlite")
def test_a_ledger_gives_what_it_gave(stock_project, sample):
    Grid(stock_project)
    shutil.copy(sample, stock_project.folder / "residuum/ledger.sqlite")

    def holds_all_of(now, then):
        return len(now) == len(then) and all(a.items() >= b.items() for a, b in zip(now, then))

    def records(text):
        return [json.loads(line) for line in text.splitlines()]

    assert holds_all_of(records(stock_project.admin("export", "jsonl")),
                        records(sample.with_name("export.jsonl").read_text()))
    assert holds_all_of(stock_project.status()["campaigns"],
                        json.loads(sample.with_name("campaigns.json").read_text()))
