"""Plans, runs and checks batches as a researcher would."""

import json

SWEEP = ["collatz-sweep", "--bound-bits", 32, "--shards", 4]
TASKS = ["collatz", "--task-size", 20, "--sieve-bits", 12]
HOST = "--device host --threads 1"


class Batch:
    def __init__(self, programs, name="batch"):
        self.programs = programs
        self.folder = programs.folder / name

    def admin(self, command, *options, status=0):
        done = self.programs.admin("batch", command, self.folder, *options)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def plan(self, *campaign):
        self.admin("plan", *campaign)
        return self

    def run(self, *units):
        self.programs.environment["RESIDUUM_OPTIONS"] = HOST
        done = self.programs.run(*units, program=self.folder / "run.sbatch")
        assert done.returncode == 0, done.stderr
        return self

    def status(self):
        done = self.programs.admin("batch", "status", self.folder, "--json")
        assert done.stdout, done.stderr
        status = json.loads(done.stdout)
        assert done.returncode == any(each["missing"] for each in [status, *status["audits"]])
        return status

    def result_path(self, unit):
        return self.folder / f"results/{unit}.json"

    def result(self, unit):
        return json.loads(self.result_path(unit).read_text())

    def change_result(self, unit, change):
        result = self.result(unit)
        change(result)
        self.result_path(unit).write_text(json.dumps(result))


def totals_of(result):
    return {name: result["outcome"][name] for name in ["tested", "checksum"]}
