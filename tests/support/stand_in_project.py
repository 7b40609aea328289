"""A BOINC project that moves only when a test tells it to: a real folder and a real MariaDB, with
stand-ins for the scheduler, the transitioner, the assimilator's daemon and the tools."""

import getpass
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import pymysql

from support.boinc_client import free_port
from support.boinc_formats import SigningKey, tag
from support.programs import wait_until
from support.project import (CLIENT_ERROR, IN_PROGRESS, INVALID, OVER, SUCCESS, UNCHECKED, UNSENT,
                             VALIDATE_ERROR, Project)
from support.stand_in_scheduler import field
from support.stand_in_tools import TOOLS, insert

SUPPORT = Path(__file__).parent
TOO_MANY_ERRORS = 2


class Mariadb:
    def __init__(self, folder):
        self.port = free_port()
        self._databases = 0
        server = shutil.which("mariadbd", path=os.environ["PATH"] + ":/usr/sbin")
        self._process = subprocess.Popen(
            [server, "--no-defaults", f"--datadir={folder}", f"--user={getpass.getuser()}",
             "--bind-address=127.0.0.1", f"--port={self.port}", f"--socket={folder}/s",
             # A server that starts deletes every temporary table that it finds there.
             f"--tmpdir={folder}",
             "--skip-grant-tables", "--character-set-server=utf8mb4",
             "--innodb-flush-log-at-trx-commit=0"], stderr=subprocess.DEVNULL)
        self._connection = wait_until(self._try_to_connect)

    def _try_to_connect(self):
        try:
            return pymysql.connect(host="127.0.0.1", port=self.port, user="test")
        except pymysql.OperationalError:
            return None

    def new_database(self):
        self._databases += 1
        name = f"project{self._databases}"
        self._connection.query(f"CREATE DATABASE {name}")
        self._connection.select_db(name)
        for statement in (SUPPORT / "stand_in_schema.sql").read_text().split(";")[:-1]:
            self._connection.query(statement)
        return name

    def close(self):
        self._process.kill()
        self._process.wait()


def lay_out(folder, mariadb):
    for name in ["bin", "html/user", "tmp_host"]:
        (folder / name).mkdir(parents=True)
    daemons = [tag("daemon", cmd=name) for name in ["feeder", "transitioner", "file_deleter"]]
    config = tag("config", master_url="http://127.0.0.1/", long_name="Stand-in",
                 key_dir=folder / "keys",
                 db_host=f"127.0.0.1:{mariadb.port}", db_name=mariadb.new_database(),
                 db_user="test", db_passwd="", upload_dir=folder / "upload",
                 download_dir=folder / "download", uldl_dir_fanout=16, one_result_per_user_per_wu=0)
    (folder / "config.xml").write_text(tag("boinc", config, tag("daemons", *daemons)))
    for name in [*TOOLS, "script_assimilator"]:
        (folder / "bin" / name).write_text(
            f"#!{sys.executable}\nimport sys\nsys.path.insert(0, {str(SUPPORT.parent)!r})\n"
            # pymysql does without these, and they would be a third of the tool's time.
            "sys.modules.update(cryptography=None, ssl=None)\n"
            "from support.stand_in_tools import main\nmain()\n")
        (folder / "bin" / name).chmod(0o755)


class StandInProject(Project):
    def __init__(self, folder, mariadb):
        (folder / "keys").mkdir(parents=True)
        key = SigningKey(folder / "keys/code_sign_private")
        (folder / "keys/code_sign_public").write_text(key.public())
        self._lock = threading.RLock()
        lay_out(folder, mariadb)
        super().__init__(folder)

    def create_account(self, name):
        insert(self, "user", name=name, authenticator=os.urandom(16).hex())
        return self.sql("SELECT * FROM user ORDER BY id DESC")[0]

    def tick(self):
        """One pass of the transitioner and of the assimilator's daemon."""
        with self._lock:
            for workunit in self.sql("SELECT * FROM workunit WHERE transitioner_flags = 0"):
                self._transition(workunit)

    def send(self, user, name="%"):
        """Returns the replicas that the user's host now has."""
        with self._lock:
            replicas = self.sql(
                "SELECT r.* FROM result r JOIN workunit w ON w.id = workunitid "
                "WHERE server_state = %s AND w.name LIKE %s AND workunitid NOT IN "
                "(SELECT workunitid FROM result WHERE userid = %s) GROUP BY workunitid",
                UNSENT, name, user)
            for replica in replicas:
                self.sql("UPDATE result r JOIN workunit w ON w.id = workunitid "
                         "SET server_state = %s, userid = %s, hostid = %s, app_version_num = 100, "
                         "sent_time = %s, report_deadline = %s + delay_bound WHERE r.id = %s",
                         IN_PROGRESS, user, user, *[int(time.time())] * 2, replica["id"])
            return replicas

    def _transition(self, workunit):
        replicas = self.sql("SELECT * FROM result WHERE workunitid = %s", workunit["id"])
        returned = [r for r in replicas
                    if r["outcome"] == SUCCESS and r["validate_state"] != INVALID]
        errors = sum(r["outcome"] in (CLIENT_ERROR, VALIDATE_ERROR) for r in replicas)
        if errors > workunit["max_error_results"]:
            self._update(workunit, error_mask=TOO_MANY_ERRORS)
        if len(returned) >= workunit["min_quorum"] and any(
                r["validate_state"] == UNCHECKED for r in returned):
            self._update(workunit, need_validate=1)
        if workunit["canonical_resultid"] or workunit["error_mask"]:
            return self._assimilate(workunit, replicas)
        missing = workunit["target_nresults"] - len(returned) - sum(
            r["server_state"] != OVER for r in replicas)
        for number in range(len(replicas), len(replicas) + missing):
            name = f"{workunit['name']}_{number}"
            insert(self, "result", name=name, workunitid=workunit["id"], appid=workunit["appid"],
                   server_state=UNSENT, xml_doc_in=self._outputs(workunit, name))

    def _outputs(self, workunit, replica):
        path = self.folder / (workunit["result_template_file"] or "templates/residuum_out")
        text = field(path.read_text(), "output_template")
        return re.sub(r"<OUTFILE_(\d)/>", rf"{replica}_r1_\1", text).replace(
            "<UPLOAD_URL/>", self.url + "file_upload_handler")

    def _assimilate(self, workunit, replicas):
        if workunit["assimilate_state"]:
            return
        canonical = [r for r in replicas if r["id"] == workunit["canonical_resultid"]]
        arguments = ([workunit["id"], *self.uploads_of(canonical[0])] if canonical else
                     ["--error", workunit["error_mask"], workunit["name"], workunit["id"], 0])
        # BOINC may deliver a job again, so the stand-in always does.
        for _ in range(2):
            subprocess.run(["../bin/residuum_assimilate", *map(str, arguments)], check=True,
                           cwd=self.folder / "tmp_host")
        self._update(workunit, assimilate_state=2)
        self.sql("UPDATE result SET server_state = %s, outcome = 5 "
                 "WHERE workunitid = %s AND server_state = %s", OVER, workunit["id"], UNSENT)

    def _update(self, workunit, **cells):
        workunit.update(cells)
        for name, value in cells.items():
            self.sql(f"UPDATE workunit SET {name} = %s WHERE id = %s", value, workunit["id"])
