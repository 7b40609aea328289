"""A folder for `residuum gimps`."""

import json

GIMPS = ["gimps", "--device", "plain"]
AID = "0123456789ABCDEF0123456789ABCDEF"


def results(programs):
    path = programs.folder / "results.txt"
    return [json.loads(line) for line in path.read_bytes().splitlines()] if path.exists() else []


def exponents_done(programs):
    return [line["exponent"] for line in results(programs)]


def work_file(programs):
    return programs.folder / "worktodo.txt"
