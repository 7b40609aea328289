"""Just enough of a BOINC project to hand a client a signed app and tasks, and take the uploads."""

import hashlib
import json
import re
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.programs import WORKER

KEY_BYTES = 128


def tag(element, *content, **children):
    parts = [*map(str, content), *(tag(name, value) for name, value in children.items())]
    if len(parts) == 1 and not children:
        return f"<{element}>{parts[0]}</{element}>"
    return "\n".join([f"<{element}>", *parts, f"</{element}>"])


def hex_block(data):
    return "".join(data[i:i + 32].hex() + "\n" for i in range(0, len(data), 32)) + "."


class SigningKey:
    def __init__(self, path):
        self._path = path
        self._openssl("genrsa", "-out", path, str(8 * KEY_BYTES))

    @staticmethod
    def _openssl(*arguments, data=None):
        return subprocess.run(["openssl", *arguments], input=data, capture_output=True,
                              check=True).stdout

    def public(self):
        modulus = self._openssl("rsa", "-in", self._path, "-noout", "-modulus").split(b"=")[1]
        numbers = bytes.fromhex(modulus.decode()) + (65537).to_bytes(KEY_BYTES, "big")
        return f"{8 * KEY_BYTES}\n{hex_block(numbers)}"

    def sign(self, content):
        digest = hashlib.md5(content).hexdigest().encode()
        return hex_block(self._openssl("pkeyutl", "-sign", "-inkey", self._path, data=digest))


class StandInProject:
    def __init__(self, folder, on_nvidia_gpu):
        self.uploads = {}
        self.reports = {}
        self._on_gpu = on_nvidia_gpu
        self._key = SigningKey(folder / "signing.pem")
        self._downloads = {"residuum": WORKER.read_bytes()}
        self._unsent = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._server.server_port}/"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def issue(self, name, work):
        self._downloads[f"{name}_work"] = json.dumps(work).encode()
        self._unsent.append(name)

    def _handler(self):
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                reply = answer(self.path.lstrip("/"), body.decode(errors="replace"))
                self.send_response(404 if reply is None else 200)
                self.send_header("Content-Length", str(len(reply or b"")))
                self.end_headers()
                self.wfile.write(reply or b"")

            do_POST = do_GET

        return Handler

    def _answer(self, path, request):
        if path == "":
            return tag("scheduler", self.url + "scheduler").encode()
        if path == "scheduler":
            return self._schedule(request).encode()
        if path == "file_upload_handler":
            head, is_upload, data = request.partition("<data>\n")
            if is_upload:
                self.uploads[re.search("<name>(.*)_result<", head)[1]] = json.loads(data)
            return tag("data_server_reply", status=0, file_size=0).encode()
        return self._downloads.get(path)

    def _schedule(self, request):
        parts = []
        for report in re.findall("<result>.*?</result>", request, re.DOTALL):
            name = re.search("<name>(.*?)<", report)[1]
            self.reports[name] = report
            parts.append(tag("result_ack", name=name))
        if self._unsent:
            parts += self._app()
        while self._unsent:
            parts += self._task(self._unsent.pop(0))
        if "<hostid>0<" in request:
            parts.append(tag("hostid", 1))
        return tag("scheduler_reply", *parts, code_sign_key=f"\n{self._key.public()}\n",
                   master_url=self.url, project_name="Stand-in", request_delay=1) + "\n"

    def _download(self, name, *more):
        content = self._downloads[name]
        return tag("file_info", *more, name=name, url=self.url + name, nbytes=len(content),
                   md5_cksum=hashlib.md5(content).hexdigest())

    def _version(self):
        return {"version_num": 100, "platform": "x86_64-pc-linux-gnu",
                "plan_class": "opencl_nvidia" if self._on_gpu else "opencl_cpu"}

    def _app(self):
        signature = tag("file_signature", f"\n{self._key.sign(self._downloads['residuum'])}\n")
        gpu = [tag("coproc", type="NVIDIA", count=1)] if self._on_gpu else []
        return [
            tag("app", name="residuum", user_friendly_name="Residuum"),
            self._download("residuum", "<executable/>", signature),
            tag("app_version", tag("file_ref", "<main_program/>", file_name="residuum"), *gpu,
                app_name="residuum", api_version="7.20.5", avg_ncpus=0.1 if self._on_gpu else 1,
                flops=1e9, **self._version()),
        ]

    def _task(self, name):
        return [
            self._download(f"{name}_work"),
            tag("workunit", tag("file_ref", file_name=f"{name}_work", open_name="work.json"),
                name=name, app_name="residuum", version_num=100, rsc_fpops_est=1e11,
                rsc_fpops_bound=1e14, rsc_memory_bound=1e8, rsc_disk_bound=1e8),
            tag("file_info", "<generated_locally/>", "<upload_when_present/>",
                name=f"{name}_result", max_nbytes=1e6, url=self.url + "file_upload_handler"),
            tag("result", tag("file_ref", file_name=f"{name}_result", open_name="result.json"),
                name=name, wu_name=name, report_deadline=int(time.time()) + 86400,
                **self._version()),
        ]
