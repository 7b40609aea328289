"""Every kind of work, started again and again under random faults until it is done."""

import hashlib
import itertools
import json
import re
import shutil
import signal

import cbor2
import pytest

from support.programs import Programs

PERIOD = 0.15
WORK = {
    "prp": {"exponent": 9941, "proof_power": 3},
    "ll": {"exponent": 9689},
    "tf": {"exponent": 1000003, "bits_to": 48},
    "pm1": {"exponent": 10253, "b1": 1000, "b2": 70000},
    "prp1": {"exponent": 10253, "b1": 1000, "b2": 20000},
    "cert": {"exponent": 9941, "squarings": 12000},
    "collatz": {"task_id": 99999, "task_size": 30, "sieve_bits": 20},
    "collatz-sweep": {"bound_bits": 64, "shard": 7, "shards": 2**28},
    "clump": {"start": 6560, "end": 6570},
}
# Both kinds of factoring find it early in stage 2, so any wide fault after that would lose it.
FACTOR = 1293682529
DAMAGE = {"cut-file", "altered-file"}
DEVICE_FAULTS = ["flipped-bit", "skipped-group", "bad-table", "stuck-bit"]
FAULTS = ["kill", "full-disk", "short-write", "failed-write", "failed-call", "hang",
          "change-of-device", *sorted(DAMAGE), *DEVICE_FAULTS * 2]
FACTORING_FAULTS = ["flipped-register", "wrong-gcd"] * 3
CRASHES = [-signal.SIGSEGV, -signal.SIGBUS, -signal.SIGABRT, -signal.SIGFPE]
# How each is begun, and the exits that it may lead to beside success. A flipped bit can be in an
# index, and a CPU device's kernels run in the worker's own process.
ENDS = {
    "kill": ("kill", [-signal.SIGKILL]),
    "cut-file": ("kill", [-signal.SIGKILL]),
    "altered-file": ("kill", [-signal.SIGKILL]),
    "change-of-device": ("stop", [128 + signal.SIGTERM]),
    "short-write": ("short-write", []),
    "failed-write": ("failed-write", []),
    "wrong-gcd": ("wrong-gcd", []),
    **{fault: (fault, [1, *CRASHES]) for fault in DEVICE_FAULTS},
}
MOST_FAULTS_IN_A_JOB = 6


def content_of(checkpoint):
    sealed = checkpoint.read_bytes()
    is_whole = hashlib.sha256(sealed[:-32]).digest() == sealed[-32:]
    return cbor2.loads(sealed[:-32]) if is_whole else None


def holds_factor(checkpoint):
    state = content_of(checkpoint)["state"]
    product = state.get("stage_two", state).get("product") if "stage_one" in state else None
    return bool(product) and int.from_bytes(product, "little") % FACTOR == 0


class Job:
    def __init__(self, programs, kind):
        self.programs, self.kind = programs, kind
        self.result = programs.folder / "out.json"
        self.command = ["run", programs.write("unit.json", {"kind": kind, **WORK[kind]})]
        if kind == "cert":
            (programs.folder / "start").write_bytes(bytes(range(1, 114)) * 10 + bytes(113))
            self.command += ["--input", "start"]
        programs.write("replica.json", programs.result(*self.command, "--device", "host"))
        self.has_transform = "exponent" in WORK[kind] and kind != "tf"
        self.is_factoring = "b1" in WORK[kind]

    def begin(self):
        for path in [self.result, *self.programs.folder.glob("*.proof")]:
            path.unlink(missing_ok=True)
        shutil.rmtree(self.programs.state, ignore_errors=True)
        self.device = ["--device", "cpu"]
        self.saved = [0, 0]  # The progress of each checkpoint so far.
        self.faults = []
        self.has_held_factor = False

    def change_device(self, dice):
        others = [["--device", "plain"], ["--device", "host", "--threads", 3], ["--device", "cpu"]]
        if self.has_transform:
            others[1] += ["--transform", "fp64"]
            others += [["--device", "cpu", "--transform", name]
                       for name in ["m31+m61", "m61", "fp32+2p28"]]
        self.device = dice.choice([other for other in others if other != self.device])

    def run(self, environment):
        usual = self.programs.environment
        self.programs.environment = {**usual, **environment}
        done = self.programs.run(*self.command, *self.device, "--out", self.result,
                                 "--checkpoint-seconds", PERIOD)
        self.programs.environment = usual
        return done

    def checkpoints(self):
        return sorted(path for path in self.programs.state.glob("*.checkpoint*")
                      if path.suffix != ".partial")

    def progress_in(self, files):
        """What the worker would resume from, given these as its newest and older checkpoints."""
        probe = Programs(self.programs.folder)
        folder = self.programs.folder / "probe"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for path, suffix in zip(files, ["", ".old"]):
            shutil.copy(path, folder / (self.checkpoint_name + suffix))
        probe.environment["XDG_CACHE_HOME"] = str(folder)
        process = probe.start(*self.command, "--device", "host", "--state", folder,
                              "--out", folder / "out.json")
        line = next((line for line in process.stderr if re.match("Resuming|Computing", line)), "")
        probe.end_all()
        assert line, "the worker did not start"
        if not line.startswith("Resuming"):
            return 0
        if self.kind == "prp":  # Its percentage is of a whole that changes with the proof's power.
            return next(filter(None, map(content_of, files)))["state"]["iteration"]
        return float(re.search(r"[\d.]+", line)[0])

    def learn_checkpoint_name(self):
        """A result that cannot be stored leaves its checkpoint."""
        folder = self.programs.folder / "named"
        self.programs.run(*self.command, "--device", "host", "--state", folder, "--out",
                          "/dev/full", *(["--proof", "/dev/null"] if self.kind == "prp" else []))
        self.checkpoint_name = next(folder.glob("*.checkpoint")).name

    def assert_little_is_lost(self, dice):
        """A fault may cost the work since the last checkpoint but one, and no more."""
        written = sorted(dice.trace.glob("[0-9]*"), key=lambda path: int(path.name))
        for earlier, later in itertools.pairwise(written):
            dice.note_spacing((later.stat().st_mtime - earlier.stat().st_mtime) / PERIOD)
        for path in written:
            progress = self.progress_in([path])
            assert progress >= min(self.saved[-2:]), "a checkpoint fell back"
            self.has_held_factor |= holds_factor(path)
            self.saved.append(progress)
        if not self.result.exists():
            progress = self.progress_in(self.checkpoints())
            assert progress >= min(self.saved[-2:]), "saved work is gone"
            self.saved[-1] = progress

    def damage_a_file(self, fault, dice):
        """Never the one copy left of a checkpoint: that takes two faults at once."""
        others = [path for folder in [self.programs.cache, *self.programs.state.glob("*/")]
                  for path in sorted(folder.glob("*")) if path.suffix != ".partial"]
        groups = [group for group in [self.checkpoints()[:1] * (len(self.checkpoints()) == 2),
                                      others] if group]
        if not groups:
            return False
        path = dice.choice(dice.choice(groups))
        content = bytearray(path.read_bytes())
        place = dice.randrange(max(len(content), 1))
        if fault == "cut-file" or not content:
            del content[place:]
        else:
            content[place] ^= 1 << dice.randrange(8)
        path.unlink()  # The trace has a link to it.
        path.write_bytes(content)
        return True


def suffer(job, dice):
    """One run, under a fault that may or may not come about."""
    fault = dice.choice(FAULTS + FACTORING_FAULTS * job.is_factoring)
    name, exits = ENDS.get(fault, (fault, [1]))
    moment = [dice.choice([0, 1, 1, 2, 3]), dice.uniform(0, PERIOD), dice.randrange(4)]
    if fault == "wrong-gcd":  # There are few, and the first may come before any checkpoint.
        moment = [0, 0, dice.randrange(4)]
    if fault == "flipped-register":
        moment[2] = dice.randrange(2000)
    patience = {"RESIDUUM_STALL_SECONDS": "1" if fault == "hang" else "60"}
    done = job.run(dice.environment(name, moment, job.programs.folder) | patience)
    has_struck = dice.has_struck()
    is_only_slow = fault == "hang" and "has stalled" in done.stderr
    assert done.returncode == 0 or is_only_slow or (has_struck and done.returncode in exits), (
        fault, done.stderr)
    assert job.result.exists() or done.returncode != 0
    if has_struck:
        # These two take a later run to come about.
        if fault in DAMAGE and (job.result.exists() or not job.damage_a_file(fault, dice)):
            fault = "kill"
        if fault == "change-of-device":
            fault = "stop" if job.result.exists() else fault
            job.change_device(dice)
        job.faults.append(fault)
        dice.count_fault(job.kind, fault)
    job.assert_little_is_lost(dice)


def finish(job, dice):
    if not job.result.exists():
        done = job.run(dice.environment("none", [0, 0, 0], job.programs.folder))
        assert done.returncode == 0, done.stderr
        job.assert_little_is_lost(dice)
    assert_right_result(job, dice)


def assert_one_segment_is_lost_at_most(job, outcome, right):
    """An error within a segment of stage 2 loses its 256 terms unseen, but no others."""
    assert job.is_factoring and set(job.faults) & {"flipped-register", *DEVICE_FAULTS}, job.faults
    assert outcome["stage1_res64"] == right["stage1_res64"]
    assert outcome["stage2_res64"] != right["stage2_res64"]
    assert outcome["factors"] == right["factors"] or not job.has_held_factor, job.faults


def assert_right_result(job, dice):
    programs = job.programs
    result = json.loads(job.result.read_text())
    outcome = result["outcome"]
    right = json.loads((programs.folder / "replica.json").read_text())["outcome"]
    assert programs.admin("check", "unit.json", job.result).returncode == 0
    if outcome == right:
        dice.count("jobs with the right result")
    else:
        assert_one_segment_is_lost_at_most(job, outcome, right)
        dice.count(f"jobs of {job.kind} with a wrong segment, which "
                   + ("did not hold the factor" if outcome["factors"] else "held the factor"))
    for check, count in result["run"]["errors"].items():
        for _ in range(count):
            dice.count(f"errors caught by the check {check}")
    if job.kind == "prp" and not DAMAGE & set(job.faults):
        assert result["run"]["proof"]["power"] == WORK["prp"]["proof_power"], job.faults
    for proof in programs.folder.glob("*.proof"):
        proved = programs.result("verify", proof, "--device", "host", "--json")
        assert proved["outcome"] == outcome
        dice.count("proofs, each verified")


@pytest.mark.parametrize("kind", WORK)
def test_the_worker_under_faults(programs, chance, kind):
    dice = chance(0.7 / len(WORK))
    job = Job(programs, kind)
    job.learn_checkpoint_name()
    job.begin()
    finish(job, dice)
    assert max(job.saved) > 0, "it saves nothing that could be lost"
    while dice.faults_left > 0:
        job.begin()
        if dice.random() < 0.3:
            job.change_device(dice)
        while dice.faults_left > 0 and len(job.faults) < MOST_FAULTS_IN_A_JOB:
            suffer(job, dice)
            if job.result.exists():
                break
        finish(job, dice)
