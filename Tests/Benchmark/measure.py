"""Times whole processes of Dayfold and of Taskwarrior in turns, and prints Markdown tables.

Usage: measure.py BINARY [ROUNDS]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import page
import plans

WARM_UPS = 2
PLANS = [
    ("Ten years, 10,000 tasks", 10_000, "days"),
    ("100,000 tasks", 100_000, "days"),
    ("10,000 in one file", 10_000, "file"),
    ("100,000 in one file", 100_000, "file"),
    ("Ten years, lived in", 10_000, "lived-in"),
    ("Ten years, kept by hand", 10_000, "by-hand"),
]
# Each with the command of Taskwarrior's that it is held against.
WORK = {
    "today": "next",
    "next": "next",
    "status": "next",
    f"search {plans.SEARCHED}": f"/{plans.SEARCHED}/ all",
    f"search {plans.COMMON_WORD}": f"/{plans.COMMON_WORD.title()}/ all",
    "add Milk --region anytime": "add Milk",
    "add Bread --backlog": None,
    "log Water 1": None,
    "stats": None,
    "time all --by tag": None,
}
HEADINGS = {"add Bread --backlog": "add --backlog", f"search {plans.COMMON_WORD}": f"search {plans.COMMON_WORD}"}


@dataclass
class Job:
    words: list[str]
    environment: dict[str, str]
    times: list[float] = field(default_factory=list)

    def run(self) -> None:
        quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
        start = time.perf_counter()
        _, status = os.waitpid(os.posix_spawnp(self.words[0], self.words, self.environment, file_actions=quiet), 0)
        self.times.append((time.perf_counter() - start) * 1000)
        if status != 0:
            sys.exit(f"{' '.join(self.words)} failed")

    @property
    def milliseconds(self) -> float:
        return statistics.median(self.times[WARM_UPS:])

    def megabytes(self) -> float:
        """A child starts with its parent's peak, so a small program stands in between."""
        words = ["/usr/bin/time", "--format=%M", *self.words]
        result = subprocess.run(words, env=self.environment, capture_output=True, text=True, check=True)
        return int(result.stderr.split()[-1]) / 1024


def table(*rows: list[str]) -> None:
    print("\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]), end="\n\n")


def install(built: str, scratch: Path) -> str:
    """Strips and copies the program as "make install" does. The linker's own output takes a millisecond more to run."""
    subprocess.run(["strip", "-o", scratch / "stripped", built], check=True)
    subprocess.run(["install", scratch / "stripped", scratch / "dayfold"], check=True)
    return str(scratch / "dayfold")


def measure(built: str, scratch: Path, rounds: int) -> None:
    binary = install(built, scratch)
    common = {"PATH": os.environ["PATH"], "HOME": str(scratch), "TZ": "UTC", "DAYFOLD_NOW": f"{plans.TODAY}T09:00"}
    plans.write_taskwarrior(scratch / "taskwarrior", PLANS[0][1])
    rivals = {
        command: Job(["task", *command.split()], common | {"TASKRC": f"{scratch}/taskwarrior/taskrc"})
        for command in WORK.values()
        if command
    }
    settings = {}
    for name, count, shape in PLANS:
        plans.write_plan(scratch / f"{shape}-{count}", count, shape)
        settings[name] = common | {"DAYFOLD_DIR": f"{scratch}/{shape}-{count}"}
    first = settings[PLANS[0][0]]
    settings["Ten years, no cache"] = first | {"DAYFOLD_NO_CACHE": "1"}
    jobs = {name: {work: Job([binary, *work.split()], own) for work in WORK} for name, own in settings.items()}
    os.sync()
    for _ in range(WARM_UPS + rounds):
        for job in [*rivals.values(), *(job for row in jobs.values() for job in row.values())]:
            job.run()

    rows = [["Dayfold", "Taskwarrior", "Its time", "Ten years", "Ratio", "Kept by hand", "Ratio"]]
    for work, command in WORK.items():
        if command:
            other = rivals[command].milliseconds
            times = [jobs[name][work].milliseconds for name in [PLANS[0][0], PLANS[-1][0]]]
            cells = [cell for own in times for cell in [f"{own:.1f} ms", f"{other / own:.1f}"]]
            rows.append([f"`{work}`", f"`task {command}`", f"{other:.1f} ms", *cells])
    table(*rows)
    table(
        [
            "Plan",
            *(f"`{HEADINGS.get(work, work.split()[0])}`" for work in WORK),
            "Peak memory",
        ],
        *(
            [
                name,
                *(f"{job.milliseconds:.0f}" for job in row.values()),
                f"{max(map(Job.megabytes, row.values())):.0f} MB",
            ]
            for name, row in jobs.items()
        ),
    )
    table(["The page", "Time"], *page.measure(binary, first, rounds))
    print(f"The stripped binary has {Path(binary).stat().st_size / 2**20:.1f} MB.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        measure(os.path.abspath(sys.argv[1]), Path(folder), int(sys.argv[2]) if len(sys.argv) > 2 else 21)
