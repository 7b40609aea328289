"""`submit` against a mock of BOINC's interface that loses replies. tests/grid has the real one."""

import hashlib
import json
import re
import socket
import ssl
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from support.boinc_formats import openssl, tag
from support.stand_in_scheduler import field, serve

KEY = "0123456789abcdef"
WORK = {"kind": "ll", "exponent": 11}
RESULT = {"format": 1, "work": WORK, "outcome": {"res64": "00000000000006C8", "prime": False}}


class Flaky:
    def __init__(self):
        self.batches, self.jobs, self.paths = [], [], []
        self.failures = 0

    def answer(self, path, request):
        self.paths.append(path)
        if path.startswith("get_output.php"):
            assert path.endswith(hashlib.md5(f"{KEY}replica".encode()).hexdigest())
            return json.dumps(RESULT).encode()
        call = re.search(r"<(\w+)>\s*<authenticator", request)[1]
        if field(request, "authenticator") != KEY:
            return tag(call, tag("error", error_msg=f"bad key {field(request, 'authenticator')}")
                       ).encode()
        reply = getattr(self, call)(request)
        return f"<b>Notice</b> {tag(call, *reply)}".encode() if reply else b"lost"

    def create_batch(self, request):
        self.batches.append(field(request, "batch_name"))

    def submit_batch(self, request):
        self.jobs.append(field(request, "name"))

    def query_batch(self, request):
        if field(request, "batch_name") not in self.batches:
            return [tag("error", error_msg="no such batch")]
        return [tag("id", 1), *(tag("job", id=1, name=name, canonical_instance_id=7,
                                    status="error" if place < self.failures else "done")
                                for place, name in enumerate(self.jobs))]

    def query_job(self, request):
        return [tag("instance", name="other", id=6), tag("instance", name="replica", id=7)]


@pytest.fixture
def remote():
    mock = Flaky()
    server = serve(mock.answer)
    mock.url = f"http://127.0.0.1:{server.server_port}/"
    yield mock
    server.shutdown()


def submit(programs, url, *options, key=KEY):
    programs.environment.update(RESIDUUM_KEY=key, no_proxy="*")
    done = programs.admin("submit", programs.write("unit.json", WORK), "--url", url,
                          "--poll-seconds", 0.1, "--out", "results", *options)
    assert not key or key not in done.stdout + done.stderr
    return done


def test_lost_replies_make_no_duplicates(programs, remote):
    done = submit(programs, remote.url)
    assert done.returncode == 0, done.stderr
    fetched = json.loads((programs.folder / done.stdout.strip()).read_text())
    assert fetched["outcome"] == RESULT["outcome"]
    assert submit(programs, remote.url).returncode == 0
    assert (len(remote.batches), len(remote.jobs)) == (1, 1)
    assert not any(KEY in path for path in remote.paths)


@pytest.mark.parametrize("failures, status", [(2, 0), (3, 1)])
def test_a_job_that_was_given_up_goes_out_twice_more(programs, remote, failures, status):
    remote.failures = failures
    for _ in range(2):
        assert (submit(programs, remote.url).returncode, len(remote.jobs)) == (status, 3)
    assert [path.stem for path in programs.folder.glob("results/*")] == remote.jobs[:1 - status]


def test_a_refusal_is_not_retried(programs, remote):
    done = submit(programs, remote.url, key="fedcba")
    assert (done.returncode, "bad key" in done.stderr, len(remote.paths)) == (1, True, 1)
    assert submit(programs, remote.url, key="").returncode == 2


def test_a_flawed_result_is_quoted_without_the_key(programs, remote, monkeypatch):
    monkeypatch.setitem(RESULT["outcome"], KEY, 1)
    done = submit(programs, remote.url)
    assert (done.returncode, "is invalid" in done.stderr, "***" in done.stderr) == (1, True, True)


def test_a_silent_server_is_given_up_on(programs):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        done = submit(programs, url, "--timeout", 0.2, "--tries", 3)
    assert (done.returncode, done.stderr.count("Trying again")) == (1, 2)


def test_the_key_travels_only_under_verified_tls(programs):
    assert "https://" in submit(programs, "http://127.0.0.2/").stderr
    certificate, key = programs.folder / "certificate.pem", programs.folder / "key.pem"
    openssl("req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test", "-addext",
            "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        Thread(target=server.serve_forever, daemon=True).start()
        url = f"https://127.0.0.1:{server.server_port}/"
        assert "certificate" in submit(programs, url).stderr
        trusted = submit(programs, url, "--ca-file", certificate, "--tries", 1)
        assert trusted.returncode == 1 and "certificate" not in trusted.stderr
        server.shutdown()


def test_each_request_has_its_own_tries(programs, remote):
    replies = iter([None, remote.query_job("")])
    remote.query_job = lambda request: next(replies)
    # Sending the batch takes all three.
    done = submit(programs, remote.url, "--tries", 3)
    assert (done.returncode, done.stderr.count("Trying again")) == (0, 3), done.stderr
