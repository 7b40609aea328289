"""A stand-in project that a test moves step by step."""

import functools
import json
import subprocess
import tempfile
from pathlib import Path

from support.lies import falsify
from support.programs import WORKER
from support.proofs import vouched_for
from support.stand_in_tools import insert


@functools.cache
def computed(work, start_value):
    """The text of the worker's result, and its proof if it makes one."""
    with tempfile.TemporaryDirectory() as folder:
        start, proof = Path(folder, "start.bin"), Path(folder, "truth.proof")
        options = ["--proof", proof] if int(json.loads(work).get("proof_power", 0)) > 0 else []
        if start_value is not None:
            start.write_bytes(start_value)
            options += ["--input", start]
        result = subprocess.run(
            [WORKER, "run", "/dev/stdin", "--device", "host", "--state", ".", *options],
            cwd=folder, input=work.encode(), capture_output=True, check=True).stdout
        return result, proof.read_bytes() if proof.exists() else None


class Grid:
    """An installed project whose daemons move only when told to, and whose users are 1 to 8."""

    def __init__(self, project):
        self.project = project
        project.admin("install")
        project.set(third_user_share=0)
        for name in ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"]:
            project.create_account(name)

    def settle(self):
        for command in ["validate", "fold", "validate", "generate"]:
            self.project.tick()
            self.project.admin(command, "--once")
        self.project.tick()

    def start(self, *campaign):
        """Returns its first job."""
        self.project.admin("campaign", "start", "test", *campaign)
        self.settle()
        return self.project.jobs()[0]

    def submit(self, work, name):
        """As a remote submitter would. The ledger knows nothing of it yet."""
        job = {"name": name, "work": json.dumps(work)}
        self.project.path_in("download", name).write_text(job["work"])
        insert(self.project, "workunit", name=name, appid=1, min_quorum=2, target_nresults=2,
               max_error_results=8, xml_doc=f"<file_info><name>{name}</name></file_info>")
        self.project.tick()
        return job

    def start_value(self, job):
        return self.project.path_in("download", f"{job.get('name')}.bin")

    def truth_and_proof(self, job):
        start = self.start_value(job)
        result, proof = computed(job["work"], start.read_bytes() if start.exists() else None)
        return json.loads(result), proof

    def truth(self, job):
        return self.truth_and_proof(job)[0]

    def upload(self, job, user, change=lambda result: result, spoil=lambda proof: proof):
        """With any proof that the job asks for, unless `spoil` is None."""
        (replica,) = self.project.send(user, job["name"])
        content, proof = self.truth_and_proof(job)
        if proof and spoil and len(self.project.uploads_of(replica)) > 1:
            proof = spoil(proof)
            content = vouched_for(content, proof)
            self.project.upload_of(replica, 1).write_bytes(proof)
        else:
            content["run"].pop("proof", None)
        content = change(content)
        self.project.upload_of(replica).write_text(
            content if isinstance(content, str) else json.dumps(content))
        self.project.mark_returned(replica)
        return replica

    def answer(self, job, *users):
        for user in users:
            self.upload(job, user)
        self.settle()

    def answer_without_proof(self, job, *users):
        for user in users:
            self.upload(job, user, spoil=None)
        self.settle()

    def lie(self, job, *users, outcome=None):
        for user in users:
            self.upload(job, user, spoil=None,
                        change=lambda r: {**r, "outcome": outcome} if outcome else falsify(r))
        self.settle()

    def state(self, job):
        return self.project.jobs("id = ?", job["id"])[0]["state"]

    def basis(self, job):
        records = map(json.loads, self.project.admin("export", "jsonl").splitlines())
        return next((record.get("basis") for record in records
                     if (record["job"], record["state"]) == (job["name"], "done")), None)

    def discoveries(self):
        return [(entry["state"], entry.get("basis"))
                for entry in self.project.status()["discoveries"]]

    def page(self):
        self.project.admin("report", "--out", "page.html")
        return (self.project.folder / "page.html").read_text()

    def back_up(self):
        self.project.ledger("VACUUM INTO ?", str(self.project.folder / "backup"))

    def restore(self):
        for file in self.project.folder.glob("residuum/ledger.sqlite*"):
            file.unlink()
        (self.project.folder / "backup").replace(self.project.folder / "residuum/ledger.sqlite")

    def open_checks(self):
        return self.project.jobs("purpose = 'check' AND state = 'issued'")
