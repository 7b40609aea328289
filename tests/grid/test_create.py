"""What `residuum-admin create` leaves, as the web and the admin see it."""

import hashlib
import re
import socket
import subprocess
import urllib.parse
import urllib.request

import pymysql
import pytest

from support.boinc_client import free_port
from support.project import Project
from visitor import Visitor


def the_site_shows_the_admins_text_as_text(project, visitor):
    home = visitor.get()
    assert "<title>Bob’s R&D</title>" in home
    assert "&lt;b&gt;Ours&lt;/b&gt; &lt;?php die ?&gt;" in home
    assert "html/ops" not in home
    assert f"<scheduler>{project.url}cgi/cgi</scheduler>" in home
    assert "Bob’s R&amp;D" in visitor.get("get_project_config.php")
    files = re.findall(r'(?:src|stylesheet" href)="([^"]+)"', home)
    assert len(files) > 3
    for file in [*files, "residuum.html"]:
        address = urllib.parse.urljoin(project.url, file)
        assert address.startswith(project.url)
        with urllib.request.urlopen(address) as reply:
            assert reply.read()


def secrets_are_out_of_reach(project, visitor):
    root = Visitor(project.url.removesuffix("lab/"))
    for page in ["lab_ops/", "lab/ops/", "lab/../ops/", "lab/download/../config.xml", "lab/upload/",
                 "lab/download/", "code_sign_private", "lab/php-cgi", "lab/php-cgi/lab/index.php",
                 "lab/download/%2e%2e/keys/upload_private"]:
        assert root.status(page) in (400, 403, 404), page
    (project.folder / "download/page.php").write_text("<?php echo 6 * 7;")
    assert visitor.get("download/page.php") == "<?php echo 6 * 7;"
    assert project.folder.stat().st_mode & 0o077 == 0
    assert len(project.config["db_passwd"]) == 32
    port = int(project.config["db_host"].partition(":")[2])
    for user in ["boinc", "root", ""]:
        with pytest.raises(pymysql.OperationalError):
            pymysql.connect(host="127.0.0.1", port=port, user=user)


def no_page_can_call_another_site(project, visitor):
    (project.folder / "html/user/caller.php").write_text(
        f"<?php echo json_encode([@file_get_contents('{project.url}residuum.html'), "
        "function_exists('fsockopen'), function_exists('curl_exec')]);")
    assert visitor.get("caller.php") == "[false,false,false]"


def an_account_can_be_deleted_without_mail(project, visitor):
    secret = hashlib.md5(b"secretann@example.org").hexdigest()
    assert "<authenticator>" in visitor.get(
        f"create_account.php?email_addr=ann@example.org&passwd_hash={secret}&user_name=Ann")
    assert "delete_account_request.php" in visitor.get(
        "login_action.php", email_addr="ann@example.org", passwd="secret", next_url="home.php")
    form = dict(re.findall(r'name="(token|id)" value="(\w+)"',
                           visitor.get("delete_account_request.php")))
    assert "Account Deleted" not in visitor.get("delete_account_confirm.php", passwd="no", **form)
    assert "Account Deleted" in visitor.get("delete_account_confirm.php", passwd="secret", **form)
    assert "ann" not in str(project.sql("SELECT name, email_addr FROM user")).lower()


def test_a_new_project_is_safe(new_project):
    assert "No problems remain" in new_project.admin("doctor")
    assert not new_project.sql("SELECT * FROM latest_consent")  # BOINC's one view.
    for check in [the_site_shows_the_admins_text_as_text, secrets_are_out_of_reach,
                  no_page_can_call_another_site, an_account_can_be_deleted_without_mail]:
        check(new_project, Visitor(new_project.url))


def processes_in(folder):
    return subprocess.run(["pgrep", "-f", str(folder)], capture_output=True).stdout.split()


def test_it_carries_on_after_a_failure_and_stays_stopped_when_told(programs):
    folder, port = programs.folder / "project", free_port()
    create = ["create", folder, "--url", "HTTPS://Example.org", "--listen", port]
    try:
        assert programs.admin(*create, "--bundle", "nowhere").returncode != 0
        key = (folder / "keys/code_sign_public").read_text()
        done = programs.admin(*create)
        assert done.returncode == 0 and "will copy" not in done.stdout
        assert f"reverse_proxy /* 127.0.0.1:{port}" in done.stdout
        assert (folder / "keys/code_sign_public").read_text() == key
        visitor, project = Visitor(f"http://127.0.0.1:{port}/"), Project(folder)
        assert "<scheduler>https://example.org/cgi/cgi<" in visitor.get()
        assert "cannot change" in programs.admin(*create[:3], "http://example.org/").stderr

        project.admin("stop")
        project.admin("start", "--cron")
        assert not processes_in(folder)
        project.admin("start")
        assert visitor.status("") == 200
    finally:
        programs.admin("stop", "--project", folder)


@pytest.mark.parametrize("name, options, cause", [
    ("new", ["--url", "example.org"], "--url must be like"),
    ("new", ["--url", "http://127.0.0.1:70000/"], "--url must be like"),
    ("new", ["--url", "http://127.0.0.1/a b/"], "--url must be like"),
    ("new", ["--url", "http://localhost:{free}/"], "has no dot"),
    ("new", ["--url", "http://127.0.0.1:{taken}/"], "already in use"),
    ("new", ["--url", "http://127.0.0.1:{free}/", "--name", "<b>"], "--name must be"),
    ("a b", ["--url", "http://127.0.0.1:{free}/"], "BOINC needs a path"),
    ("taken", ["--url", "http://127.0.0.1:{free}/"], "is not empty"),
    ("new", ["--url", "http://127.0.0.1:{free}/", "--dry-run"], "would start the project"),
])
def test_a_refusal_or_a_dry_run_changes_nothing(programs, name, options, cause):
    (programs.folder / "taken/services").mkdir(parents=True)
    before = sorted(programs.folder.rglob("*"))
    with socket.create_server(("127.0.0.1", 0)) as other:
        ports = {"taken": other.getsockname()[1], "free": free_port()}
        done = programs.admin("create", name, *(word.format(**ports) for word in options))
    assert done.returncode == (0 if "--dry-run" in options else 2)
    assert cause in done.stdout + done.stderr
    assert sorted(programs.folder.rglob("*")) == before
