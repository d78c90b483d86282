"""Times the full-screen view on ten years of data, from the other side of a pseudo-terminal."""

import os
import pty
import select
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "Benchmark"))
import plans

ROUNDS = 21
IDLE_SECONDS = 20


class View:
    def __init__(self, environment: dict[str, str]) -> None:
        self.terminal, own = pty.openpty()
        termios.tcsetwinsize(own, (40, 120))
        start = time.perf_counter()
        command = [os.environ["DAYFOLD_BINARY"], "ui"]
        self.process = subprocess.Popen(command, env=environment, stdin=own, stdout=own, start_new_session=True)
        os.close(own)
        self.opening_time = self.wait_for_frame(start)

    def wait_for_frame(self, start: float) -> float:
        """Returns the milliseconds to the end of the next frame, which hides or shows the cursor."""
        output = b""
        while b"\x1b[2K" not in output or not output.endswith((b"\x1b[?25l", b"\x1b[?25h")):
            output += os.read(self.terminal, 1 << 16)
        return (time.perf_counter() - start) * 1000

    def press(self, key: bytes) -> float:
        while select.select([self.terminal], [], [], 0.35)[0]:
            os.read(self.terminal, 1 << 16)
        start = time.perf_counter()
        os.write(self.terminal, key)
        return self.wait_for_frame(start)

    def median(self, keys: bytes) -> float:
        return statistics.median(self.press(bytes([keys[number % len(keys)]])) for number in range(ROUNDS))

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
        os.close(self.terminal)


def measure(home: str, shape: str) -> dict[str, str]:
    plans.write_plan(Path(home, shape), 10_000, shape)
    environment = {"HOME": home, "TERM": "xterm-256color", "TZ": "UTC", "DAYFOLD_NOW": f"{plans.TODAY}T09:00"}
    environment["DAYFOLD_DIR"] = f"{home}/{shape}"
    # The cache trusts a file's metadata only once that is a moment old.
    time.sleep(3)
    openings = []
    for _ in range(ROUNDS):
        view = View(environment)
        openings.append(view.opening_time)
        view.close()
    view = View(environment)
    times = {"Opening": statistics.median(openings), "Selecting the next row of Today": view.median(b"jk")}
    times["Opening the Backlog, with 500 tasks"] = view.press(b"3")
    times["Selecting its next row"] = view.median(b"j")
    times["Ticking a task"] = view.median(b"x")
    view.press(b"n")
    times["A letter of quick add, with its preview"] = view.median(b"Write the report by friday")
    view.press(b"\x03")
    times["Opening the week"] = view.press(b"2")
    view.press(b"5")
    times["Selecting the next habit"] = view.median(b"jk")
    view.press(b"1")
    before = view.cpu_seconds()
    time.sleep(IDLE_SECONDS)
    idle = (view.cpu_seconds() - before) / IDLE_SECONDS
    view.close()
    return {name: f"{value:.1f} ms" for name, value in times.items()} | {"Idle, as a share of a core": f"{idle:.1%}"}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        columns = [measure(folder, shape) for shape in ("days", "lived-in")]
    print("| `dayfold ui` | Ten years, 10,000 tasks | Ten years, lived in |\n| --- | --- | --- |")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(column[name] for column in columns)} |")
