"""Starts Dayfold and its peers. Each listens on loopback, and keeps its files in a folder of the test."""

import base64
import http.client
import itertools
import json
import os
import socket
import ssl
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

TOOLS = Path(sys.executable).parent


def wait_until(condition):
    """Only a failing test waits the whole time."""
    end = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < end, "this never happened"
        time.sleep(0.05)


def run_tool(name, *words, home, text=None, check=True):
    environment = {"HOME": str(home), "PATH": f"{TOOLS}:/usr/bin:/bin", "TZ": "Europe/Berlin", "LANG": "C.UTF-8"}
    result = subprocess.run(
        [name, *words], env=environment, input=text or "", capture_output=True, text=True, check=False, timeout=300
    )
    assert result.returncode == 0 or not check, result.stdout + result.stderr
    return result.stdout


class Server:
    """What Dayfold and Radicale have in common."""

    process = None
    authority = None
    port = 0
    user = password = ""

    def connect(self):
        if not self.authority:
            return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        context = ssl.create_default_context(cafile=self.authority)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return http.client.HTTPSConnection("127.0.0.1", self.port, timeout=60, context=context)

    def send(self, method, path, body=None, headers=None, signed=True, connection=None):
        """Returns the response, whose `text` is its body."""
        credentials = base64.b64encode(f"{self.user}:{self.password}".encode()).decode()
        connection = connection or self.connect()
        own_headers = {"Authorization": "Basic " + credentials} if signed else {}
        connection.request(method, path, body, own_headers | (headers or {}))
        response = connection.getresponse()
        response.text = response.read().decode()
        return response

    def stop(self):
        if self.process:
            assert self.process.poll() is None, "the server has ended by itself"
            self.process.terminate()
            self.process.wait()
            self.process = None


class Dayfold(Server):
    def __init__(self, home):
        self.home = home
        self.folder = home / "plan"
        self.folder.mkdir(parents=True)
        self.environment = {
            "HOME": str(home),
            "PATH": "/usr/bin:/bin",
            "TZ": "Europe/Berlin",
            "DAYFOLD_NOW": "2026-12-25T09:00",
        }

    def write(self, path, text):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text)

    def read(self, path):
        return (self.folder / path).read_text()

    @property
    def files(self):
        return {str(path): path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def run(self, *words, text=""):
        command = [os.environ["DAYFOLD_BINARY"], *words]
        return subprocess.run(
            command, env=self.environment, cwd=self.home, input=text, capture_output=True, text=True, check=False
        )

    def json(self, *words):
        result = self.run("--json", *words)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    def serve(self, *options):
        if not self.user:
            device = self.json("device", "add", "Test")
            self.user, self.password = device["user"], device["password"]
        with open(self.home / "errors", "a") as errors:
            command = [os.environ["DAYFOLD_BINARY"], "serve", "--json", "--port", "0", *options]
            self.process = subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, stderr=errors)
        lines = itertools.takewhile(lambda line: line != b"}\n", self.process.stdout)
        started = json.loads(b"".join(lines) + b"}")
        self.port, self.authority, self.link = started["port"], started["authority"], started["url"]
        self.url = f"{urlsplit(self.link).scheme}://127.0.0.1:{self.port}/"
        return self


class Radicale(Server):
    user = password = "me"

    def __init__(self, folder):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        options = ["--config=", f"--server-hosts=127.0.0.1:{self.port}", "--auth-type=none", "--logging-level=error"]
        self.process = subprocess.Popen([TOOLS / "radicale", *options, f"--storage-filesystem-folder={folder}"])
        wait_until(self.is_listening)

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def grade_features(server, home):
    """Returns how caldav-server-tester grades each feature that it does not find fully supported, and its report."""
    account = ["--caldav-url", server.url, "--caldav-username", server.user, "--caldav-password", server.password]
    report = json.loads(run_tool("caldav-server-tester", "--format", "json", *account, home=home))
    return {name: grade.get("support", "full") for name, grade in report["features"].items()}, report
