"""A BOINC project's folder and databases, whether the project is real or a stand-in."""

import contextlib
import hashlib
import json
import sqlite3
import subprocess
import time
from xml.etree import ElementTree

import pymysql

from support.boinc_formats import tag
from support.programs import ADMIN

UNSENT, IN_PROGRESS, OVER = 2, 4, 5
SUCCESS, CLIENT_ERROR, NO_REPLY, VALIDATE_ERROR = 1, 3, 4, 6
UNCHECKED, VALID, INVALID, NO_CHECK, INCONCLUSIVE = range(5)


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.config = {entry.tag: (entry.text or "").strip()
                       for entry in ElementTree.parse(folder / "config.xml").find("config")}
        self.url = self.config["master_url"]

    def connect(self):
        host, _, port = self.config["db_host"].partition(":")
        return pymysql.connect(
            host=host, port=int(port or 3306), user=self.config["db_user"],
            password=self.config["db_passwd"], database=self.config["db_name"], autocommit=True,
            cursorclass=pymysql.cursors.DictCursor,
        )

    def sql(self, query, *values):
        with self.connect() as connection, connection.cursor() as cursor:
            cursor.execute(query, values or None)
            return list(cursor.fetchall())

    def ledger(self, query, *values):
        path = self.folder / "residuum/ledger.sqlite"
        with contextlib.closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as ledger:
            ledger.row_factory = sqlite3.Row
            return [dict(row) for row in ledger.execute(query, values)]

    def admin(self, *arguments, status=0):
        done = subprocess.run([ADMIN, *map(str, arguments)], cwd=self.folder, capture_output=True)
        print(done.stderr.decode())
        assert done.returncode == status, done.stdout
        return (done.stdout if status in (0, 1) else done.stderr).decode()

    def run_tool(self, name, *arguments):
        subprocess.run([f"bin/{name}", *map(str, arguments)], cwd=self.folder, check=True)

    def status(self):
        return json.loads(self.admin("status", "--json"))

    def campaign(self, name):
        return next(entry for entry in self.status()["campaigns"] if entry["name"] == name)

    def set(self, **settings):
        path = self.folder / "residuum/settings.json"
        new = path.with_suffix(".new")
        new.write_text(json.dumps({**json.loads(path.read_text()), **settings}))
        new.replace(path)

    def jobs(self, condition="1", *values):
        return self.ledger(f"SELECT * FROM jobs WHERE {condition} ORDER BY id", *values)

    def replicas(self, job):
        """Those that were sent to someone."""
        return self.sql("SELECT r.* FROM result r JOIN workunit w ON w.id = workunitid "
                        "WHERE w.name = %s AND sent_time > 0 ORDER BY r.id", job["name"])

    def marks(self, job):
        return {replica["userid"]: replica["validate_state"] for replica in self.replicas(job)}

    def credit(self, user):
        return self.sql("SELECT total_credit FROM user WHERE id = %s", user)[0]["total_credit"]

    def path_in(self, area, name):
        branch = int(hashlib.md5(name.encode()).hexdigest()[1:8], 16)
        folder = self.folder / self.config[f"{area}_dir"]
        folder /= f"{branch % int(self.config['uldl_dir_fanout']):x}"
        folder.mkdir(parents=True, exist_ok=True)
        return folder / name

    def uploads_of(self, replica):
        files = ElementTree.fromstring(f"<r>{text_of(replica['xml_doc_in'])}</r>")
        return [self.path_in("upload", name.text) for name in files.iterfind("file_info/name")]

    def upload_of(self, replica, number=0):
        return self.uploads_of(replica)[number]

    def mark_returned(self, replica, outcome=SUCCESS):
        path = self.upload_of(replica)
        digest = hashlib.md5(path.read_bytes() if path.exists() else b"").hexdigest()
        self.sql("UPDATE result r JOIN workunit w ON w.id = workunitid SET server_state = %s, "
                 "outcome = %s, received_time = %s, xml_doc_out = %s, transition_time = 0 "
                 "WHERE r.id = %s",
                 OVER, outcome, int(time.time()), tag("file_info", md5_cksum=digest), replica["id"])


def text_of(blob):
    return blob.decode() if isinstance(blob, bytes) else blob
