"""Times the server's responses, as the page asks for them."""

import html
import http.client
import re
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

import plans


class Visitor:
    def __init__(self, link: str) -> None:
        address = urlsplit(link)
        self.connection = http.client.HTTPConnection(address.netloc)
        self.headers = {"Origin": f"http://{address.netloc}", "Dayfold-Live": "1"}
        self.ask(f"/?{address.query}")

    def ask(self, path: str, body: str | None = None) -> str:
        self.connection.request("GET" if body is None else "POST", path, body, self.headers)
        response = self.connection.getresponse()
        self.headers.setdefault("Cookie", response.headers.get("Set-Cookie", "").split(";")[0])
        text = response.read().decode()
        if response.status >= 400:
            raise RuntimeError(f"{path}: {text}")
        return text


def timed(work: Callable[[], object], rounds: int) -> str:
    times = []
    for _ in range(rounds):
        # The server does not look at the folder just after a change of its own, which would flatter it.
        time.sleep(0.25)
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return f"{statistics.median(times) * 1000:.0f} ms"


def requests(visitor: Visitor) -> dict[str, Callable[[], object]]:
    ask = visitor.ask
    ticks = [html.unescape(text) for text in re.findall(r'data-do="task/done" data-with="([^"]+)"', ask("/backlog"))]
    return {
        "Today": lambda: ask("/"),
        "The Backlog": lambda: ask("/backlog"),
        "The week": lambda: ask("/week"),
        "Find, with a typo": lambda: ask("/find?q=gardenbugdet"),
        "Habits": lambda: ask("/habits"),
        "A search": lambda: ask(f"/tasks?q={plans.SEARCHED}"),
        "Statistics": lambda: ask("/stats"),
        "Tick a task, and draw Today": lambda: (ask("/do/task/done", ticks.pop()), ask("/")),
        "Log a habit, and draw Today": lambda: (ask("/do/habit/log", "name=Water&amount=1"), ask("/")),
    }


def measure(binary: str, environment: dict[str, str], rounds: int) -> list[list[str]]:
    with subprocess.Popen(
        [binary, "serve", "--port", "0"], env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            visitor = Visitor(re.findall(r"http://\S+", server.stdout.readline())[0])
            rows = [[name, timed(work, rounds)] for name, work in requests(visitor).items()]
            visitor.ask("/do/celebrate", "")
            peak = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]
            return [*rows, ["The server's peak memory", f"{int(peak) / 1024:.0f} MB"]]
        finally:
            server.terminate()
