"""Times the server on a large plan, as the page uses it. Tests/benchmark writes such a plan, and this changes it.

Usage: python3 Tests/Browser/measure.py BINARY PLAN
"""

import html
import http.client
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 15


def measure(server):
    origin, token = re.search(r"(http://\S+)/\?(\S+)", server.stdout.readline()).groups()
    connection = http.client.HTTPConnection(origin.removeprefix("http://"))
    headers = {"Origin": origin, "Dayfold-Live": "1"}

    def ask(path, body=None):
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        headers.setdefault("Cookie", response.headers.get("Set-Cookie", "").split(";")[0])
        text = response.read().decode()
        assert response.status < 400, text
        return text

    def processor_seconds():
        fields = Path(f"/proc/{server.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def report(name, work):
        times, before = [], processor_seconds()
        for _ in range(ROUNDS):
            time.sleep(0.25)
            start = time.perf_counter()
            work()
            times.append(time.perf_counter() - start)
        used = (processor_seconds() - before) / ROUNDS
        print(f"{name:32} median {statistics.median(times) * 1000:4.0f} ms, processor {used * 1000:4.0f} ms")

    ask(f"/?{token}")
    ticks = re.findall(r'data-do="task/done" data-with="([^"]+)"', ask("/backlog"))
    report("ask for changes", lambda: ask("/pulse"))
    for path in ["/", "/backlog", "/habits", "/tasks?q=task+99", "/stats"]:
        report(f"open {path}", lambda path=path: ask(path))
    report("tick a task", lambda: ask("/do/task/done", html.unescape(ticks.pop())))
    report("tick a task, and draw Today", lambda: (ask("/do/task/done", html.unescape(ticks.pop())), ask("/")))
    report("log a habit, and draw Today", lambda: (ask("/do/habit/log", "name=Habit+1&amount=1"), ask("/")))
    ask("/do/celebrate", "")
    peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]
    print(f"peak memory {int(peak) / 1024:.0f} MB")


with tempfile.TemporaryDirectory() as state:
    environment = {**os.environ, "XDG_STATE_HOME": state, "DAYFOLD_NOW": "2026-12-25T09:00"}
    command = [sys.argv[1], "serve", "--port", "0", "--dir", sys.argv[2]]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            measure(process)
        finally:
            process.terminate()
