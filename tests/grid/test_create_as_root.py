"""Root's project has users and a cron job. They go into a copy of /etc that only this test sees."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from support.programs import BUILD

SCRIPT = r"""
cp -a /etc etc
mount --bind etc /etc
umask 077
admin=$PWD/bin/residuum-admin
$admin create project --url http://127.0.0.1/
trap "$admin stop --project $PWD/project" EXIT
cd project
echo 9697 >../private/list
$admin campaign start test ll --list ../private/list
$admin install
$admin doctor
$admin report
$admin backup ../private/backup.tar
cd ..
$admin restore private/backup.tar project
cd project
$admin doctor

as_web() { setpriv --reuid residuum-web --regid residuum --clear-groups "$@"; }
for secret in keys/code_sign_private keys/upload_private residuum/ledger.sqlite services/database
do
  test -e $secret
  as_web test ! -r $secret
done
for code in config.xml bin html/user html/inc services services/apache.conf; do
  as_web test ! -w $code
done
as_web test -r keys/upload_public -a -r keys/code_sign_public -a -w upload/0
setpriv --reuid nobody --regid nogroup --clear-groups test ! -r config.xml
test -z "$(find . -user root)"

echo web: $(ps -o user:20= -p "$(cat services/web/apache.pid)")
kill "$(cat services/web/apache.pid)"
while test -e services/web/apache.pid; do sleep 0.1; done
sh -ec "$(sed -n 's/^@reboot root //p' /etc/cron.d/residuum-project-*)"
php -r 'readfile("http://127.0.0.1/");'
"""


@pytest.mark.skipif(Path("/proc/self/uid_map").read_text().split() != ["0", "0", "4294967295"]
                    or os.geteuid() != 0, reason="it takes the true root")
def test_the_web_server_has_a_user_that_can_read_no_secret():
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        Path(folder, "private").mkdir(0o700)
        Path(folder, "bin").mkdir()
        shutil.copy(BUILD / "bin/residuum-admin", Path(folder, "bin"))
        for part in ["bundle", "boinc-server"]:
            shutil.copytree(BUILD / part, Path(folder, part), symlinks=True)
        done = subprocess.run(["unshare", "--mount", "sh", "-exc", SCRIPT], cwd=folder,
                              stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "web: residuum-web" in done.stdout
    assert "<title>Residuum</title>" in done.stdout
