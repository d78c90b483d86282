"""Kills at random moments, one after another on the same plan, so that some hit the recovery from the last."""

import ctypes
import os
import select
import signal
import time
from contextlib import suppress
from functools import partial
from itertools import count

from home import PATIENCE, Home
from report import Job, Report, require
from scenarios import RECOVER, lay_out

IN_MOVED_TO, IN_CREATE, IN_DELETE = 0x80, 0x100, 0x200
DAYS = ["2026-12-25", "2026-12-26", "2027-01-04", "2028-03-01", None]


def jobs(is_full: bool) -> list[Job]:
    plans, kills = (10, 100) if is_full else (1, 60)
    return [Job(f"plan {number + 1}", partial(Killer.run, kills)) for number in range(plans)]


class Killer:
    def __init__(self, home: Home, report: Report) -> None:
        self.home, self.report, self.random = home, report, report.random
        lay_out(home)
        del home.environment["DAYFOLD_SEED"]
        # By title: the id, and for each field, the value of the last change to it if that was acknowledged.
        self.known: dict[str, dict[str, object]] = {}
        self.look()
        # How long a run takes, and how long its writing does. They are tuned so that most runs are killed.
        self.spans = {False: 0.02, True: 0.003}
        libc = ctypes.CDLL(None)
        self.watch = libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
        journal = bytes(next(home.state.glob("*/*")))
        require(libc.inotify_add_watch(self.watch, journal, IN_CREATE | IN_DELETE | IN_MOVED_TO) >= 0, "no inotify")

    @staticmethod
    def run(kills: int, home: Home, report: Report) -> None:
        killer = Killer(home, report)
        for number in count():
            require(number < kills * 20, "the kills keep coming too late")
            killer.change(f"Task-{number}-")
            texts = b"".join(home.files().values()).decode()
            missing = [title for title in killer.known if title not in texts]
            require(not missing, f"{missing} is in no file after change {number}")
            is_last = report.counts["kills"] == kills
            if is_last or number % 20 == 19:
                home.succeed(*RECOVER)
                require(not home.leftovers(), f"recovery leaves {home.leftovers()}")
                home.succeed("check")
                killer.look()
            if is_last:
                return

    def look(self) -> None:
        tasks = self.home.json("list", "--all")
        found = {task["title"]: task for task in tasks}
        require(len(found) == len(tasks), f"a task is there twice: {sorted(task['title'] for task in tasks)}")
        for title, fields in self.known.items():
            require(fields.items() <= found.get(title, {}).items(), f"{title} is not {fields}: {found.get(title)}")
        self.known = {title: {"title": title} for title in found} | self.known

    def change(self, title: str) -> None:
        ours = [each for each in self.known if each.startswith("Task")]
        action = self.random.choice(["add", "add", "move", "move", "move", "set", "rollover"]) if ours else "add"
        day = self.random.choice(DAYS)
        file = f"days/{day[:4]}/{day}.md" if day else "backlog.md"
        if action == "add":
            place = ["--region", "anytime", "--day", day] if day else ["--backlog"]
            words, fields = ["add", title, "--literal", *place], {"title": title, "file": file}
        elif action == "move":
            title = self.random.choice(ours)
            words, fields = ["move", title, *(["anytime", "--day", day] if day else ["backlog"])], {"file": file}
        elif action == "set":
            title, minutes = self.random.choice(ours), self.random.randrange(1, 60)
            words, fields = ["set", title, "--estimate", f"{minutes}m"], {"estimate": minutes}
        else:
            title, words, fields = "", ["rollover"], {}
        if self.survives(words):
            if fields:
                self.known.setdefault(title, {}).update(fields)
        elif action != "add":
            for name in fields:
                self.known[title].pop(name, None)

    def survives(self, words: list[str]) -> bool:
        """Three kills in four are timed from the first change to the journal, as writing is a small part of a run."""
        is_aimed = self.random.random() < 0.75
        with suppress(BlockingIOError):
            os.read(self.watch, 1 << 16)
        with self.home.start(words) as process:
            if is_aimed:
                select.select([self.watch, process.stdout], [], [], PATIENCE)
            time.sleep(self.random.uniform(0, self.spans[is_aimed]))
            process.kill()
            errors = process.communicate()[1]
        require(process.returncode in (0, -signal.SIGKILL), f"dayfold {' '.join(words)} failed: {errors}")
        self.spans[is_aimed] *= 1.06 if process.returncode else 0.88
        self.report.counts["kills" if process.returncode else "acknowledged changes"] += 1
        self.report.counts["kills that left a change unfinished"] += bool(process.returncode and self.home.leftovers())
        return process.returncode == 0
