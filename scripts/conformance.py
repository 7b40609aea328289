"""Runs tables of known answers through the worker, leaving out the rows that cost too much."""

import argparse
import csv
import json
import math
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Optional

WORK_COLUMNS = {"kind", "exponent", "iterations", "task_id", "task_size", "sieve_bits", "mod_sieve",
                "tile", "start", "end", "min_size", "known_factors", "b1", "b2", "bits_from",
                "bits_to"}
ANSWER_COLUMNS = {"res64", "prime", "tested", "checksum", "peak_offset", "peak",
                  "count", "blocks", "size", "x", "z", "stage1_res64", "factor", "factors"}
OTHER_COLUMNS = {"source"}
SHORTEST_ITERATION_SECONDS = 8e-6


@dataclass
class Row:
    table: str
    line: int
    cells: dict[str, str]

    def work(self) -> dict[str, str]:
        given = {name: cell for name, cell in self.cells.items() if name in WORK_COLUMNS}
        if "known_factors" in given:
            given["known_factors"] = given["known_factors"].replace(" ", ",")
        if tile := given.pop("tile", None):
            given.update(start=tile, end=str(int(tile) + 1))
        kind = "clump" if "start" in given else "tf" if "bits_to" in given else "collatz"
        return {"kind": kind, **given}

    def answers(self) -> dict[str, str]:
        given = {name: cell for name, cell in self.cells.items() if name in ANSWER_COLUMNS}
        # There an empty cell means no factor.
        return {"factors": "", **given} if "bits_to" in self.cells else given


@dataclass(frozen=True)
class Worker:
    program: Path
    device: Optional[str]

    def call(self, *arguments: str) -> "subprocess.CompletedProcess[str]":
        device = ["--device", self.device] if self.device else []
        return subprocess.run([self.program, *arguments, *device], capture_output=True, text=True)

    @cache
    def speed(self, *what: str) -> float:
        done = self.call("bench", *what, "--seconds", "1", "--json")
        if done.returncode != 0:
            sys.exit(done.stderr)
        return float(json.loads(done.stdout)[0]["figure"])

    def estimate_seconds(self, work: dict[str, str]) -> float:
        """Scaled from one benchmark for each subject, and without start-up."""
        if work["kind"] == "clump":
            return (int(work["end"]) - int(work["start"])) / self.speed("clump")
        if work["kind"] == "collatz":
            share = 2.0 ** (int(work["task_size"]) - 40) * followed_share(work)
            timed = {"sieve_bits": "24", "mod_sieve": "9"}
            return self.speed("collatz", "--sieve-bits", "24") * share / followed_share(timed)
        exponent = int(work["exponent"])
        if work["kind"] == "tf":
            return self.speed("tf") * 2.0 ** (int(work["bits_to"]) - 73) * 136279841 / exponent
        timed_exponent = 6972593
        iteration = self.speed("prp", "--exponent", str(timed_exponent)) * 1e-6
        scaled = max(iteration * exponent / timed_exponent, SHORTEST_ITERATION_SECONDS)
        last_jacobi_check = 38 * math.pow(exponent / 136e6, 1.2) if work["kind"] == "ll" else 0
        iterations = 0 if work["kind"] == "pm1" else int(work.get("iterations", exponent))
        factoring = 1.5 * int(work.get("b1", 0)) + int(work.get("b2", 0)) / 4
        return (iterations + factoring) * scaled + last_jacobi_check

    def mistake_in(self, row: Row) -> Optional[str]:
        with tempfile.TemporaryDirectory() as folder:
            work_file = Path(folder, "unit.json")
            work_file.write_text(json.dumps(row.work()))
            done = self.call("run", str(work_file), "--state", folder)
        if done.returncode != 0:
            return f"exit {done.returncode}: {done.stderr.strip()}"
        outcome = json.loads(done.stdout)["outcome"]
        outcome.update(outcome.get("best") or {})
        outcome["factor"] = math.prod(map(int, outcome.get("factors", [])))
        outcome["factors"] = ",".join(outcome.get("factors", []))
        for name, expected in row.answers().items():
            if str(outcome.get(name)).lower() != expected.lower():
                return f"{name} is {outcome.get(name)}, not {expected}"
        return None


def followed_share(work: dict[str, str]) -> float:
    """Roughly, the share of a range's starts that the two sieves leave."""
    left_by_low_bits = 0.09 * math.pow(0.925, int(work["sieve_bits"]))
    return left_by_low_bits * {"3": 2 / 3, "9": 5 / 9}.get(work["mod_sieve"], 1)


def is_prime(number: int) -> bool:
    return all(number % divisor for divisor in range(2, math.isqrt(number) + 1))


def reason_to_leave_out(row: Row, worker: Worker, most_seconds: float) -> Optional[str]:
    if not row.answers() or set(row.cells) - WORK_COLUMNS - ANSWER_COLUMNS - OTHER_COLUMNS:
        return "no such kind of work"
    if not is_prime(int(row.cells.get("exponent", 3))):
        return "a composite exponent"
    if worker.estimate_seconds(row.work()) > most_seconds:
        return f"over {most_seconds:g} s"
    return None


def read_rows(table: Path) -> list[Row]:
    with table.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file)
        return [
            Row(table.name, reader.line_num, {name: cell for name, cell in cells.items() if cell})
            for cells in reader
        ]


def check_table(table: Path, worker: Worker, options: argparse.Namespace) -> Counter[str]:
    rows = read_rows(table)
    reasons = [reason_to_leave_out(row, worker, options.seconds) for row in rows]
    chosen = [row for row, reason in zip(rows, reasons) if reason is None]
    counts = Counter(run=len(chosen), left_out=len(rows) - len(chosen))
    with ThreadPoolExecutor(options.jobs) as pool:
        for row, mistake in zip(chosen, pool.map(worker.mistake_in, chosen)):
            if mistake:
                print(f"WRONG {row.table}:{row.line}: {mistake}", flush=True)
                counts["wrong"] += 1
    why = "".join(f"; {count} {reason}" for reason, count in Counter(filter(None, reasons)).items())
    print(f"{table.name}: {describe(counts)}{why}", flush=True)
    return counts


def describe(counts: Counter[str]) -> str:
    return f"{counts['run']} rows run, {counts['wrong']} wrong, {counts['left_out']} left out"


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev conformance", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR", help="holds the tables, as CSV files")
    parser.add_argument("--seconds", type=float, default=1, help="most for one row (default 1)")
    parser.add_argument("--device", help="as for `residuum run`")
    parser.add_argument("--jobs", type=int, default=2, help="rows run at once (default 2)")
    parser.add_argument("--worker", type=Path,
                        default=Path(__file__).parents[1] / "build/bin/residuum")
    options = parser.parse_args()
    tables = sorted(options.folder.glob("*.csv"))
    if not tables:
        parser.error(f"{options.folder} holds no CSV files")
    worker = Worker(options.worker, options.device)
    counts = sum((check_table(table, worker, options) for table in tables), Counter[str]())
    print(f"In all: {describe(counts)}")
    return 0 if counts["run"] > 0 and counts["wrong"] == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
