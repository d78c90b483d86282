"""What must hold after a change, however it ended."""

import re
import signal
from collections.abc import Sequence

from flushes import check_order
from home import TEMPORARY, Files, Home, Result
from report import require
from scenarios import Scenario
from tracing import Call, trace

# The next change, which goes to a file that no scenario touches.
PROBE = ["countdown", "add", "Probe", "2027-06-01"]


def check_message(home: Home, result: Result, *expected: str) -> None:
    """An error says where, what, and what to do."""
    said = f"exit code {result.returncode} with {result.stderr!r}"
    require(result.returncode == 1, said)
    require("error: " in result.stderr and "help: " in result.stderr, f"no error or no help: {said}")
    require(
        re.search(rf"{re.escape(str(home.path))}|\.md|\.yaml|days|projects|\.:1:1", result.stderr), f"no place: {said}"
    )
    for words in expected:
        require(words in result.stderr, f"{words!r} is not said: {said}")


def differing(first: Files, second: Files) -> list[str]:
    return sorted(name for name in first.keys() | second.keys() if first.get(name) != second.get(name))


class Judge:
    """Sets a scenario up, learns from an undisturbed run what it does, and judges disturbed ones by that."""

    def __init__(self, home: Home, scenario: Scenario) -> None:
        self.home, self.scenario = home, scenario
        self.earlier = scenario.set_up(home)
        home.restore()
        self.before, self.titles, self.records = home.files(), home.titles(), len(home.json("history"))
        self.recovered: dict[object, Files] = {}
        result, self.calls = self.attempt()
        self.after = home.files()
        require(result.returncode == 0, f"it fails undisturbed: {result.stderr}")
        require(scenario.crash_at or self.after != self.before, "it changes nothing")
        require(not home.leftovers(), f"it leaves {home.leftovers()}")
        self.check(result, self.calls)

    def attempt(self, *injections: str, focus: str | None = None) -> tuple[Result, list[Call]]:
        self.home.restore()
        return trace(self.home, self.scenario.words, *self.scenario.injections, *injections, focus=focus)

    def check(self, result: Result, calls: Sequence[Call] | None = None) -> None:
        """With the run's `calls`, the order of its flushes is judged too."""
        found = self.home.files()
        is_acknowledged = result.returncode == 0 or "any change to the plan was made" in result.stderr
        if (
            self.scenario.is_piecemeal
            and result.returncode in (0, 1)
            and re.match("warning: .* is not read", result.stderr)
        ):
            self.check_tasks("after a part of it")
            self.home.succeed(*self.scenario.words)
            self.check_tasks("after the rest of it")
            require(self.home.files().keys() == self.after.keys(), "a second run does not do the rest")
            require(not self.home.leftovers(), f"it leaves {self.home.leftovers()}")
            return
        torn = set(differing(found, self.before)) & set(differing(found, self.after))
        require(not torn, f"neither old nor new: {torn}, after {result.stderr!r}")
        if is_acknowledged:
            require(found == self.after, f"exit code 0, yet {differing(found, self.after)} is old: {result.stderr!r}")
        elif result.returncode != -signal.SIGKILL:
            check_message(self.home, result)
        if calls is not None:
            check_order([*self.earlier, *calls], is_acknowledged)

        # Most faults leave one of a few states, and each of those is recovered from once.
        flushes = tuple(call.identity for call in calls or [] if is_flush(call))
        # An empty folder that could not be removed is left for good.
        may_leave_folders = any(call.text.endswith("(INJECTED)") for call in calls or [])
        state = (frozenset(found.items()), self.shape(), flushes, may_leave_folders)
        if state not in self.recovered:
            self.recovered[state] = self.recover(calls, may_leave_folders)
        if is_acknowledged or self.scenario.crash_at:
            allowed = [self.after]
        elif result.returncode == 1 and "the next change finishes it" not in result.stderr:
            allowed = [self.before]
        else:
            allowed = [self.after] if result.returncode == 1 else [self.before, self.after]
        wrong = differing(self.recovered[state], allowed[0])
        require(self.recovered[state] in allowed, f"after {result.stderr!r} and recovery, {wrong} is wrong")

    def shape(self) -> tuple[tuple[str, bool], ...]:
        paths = self.home.path.rglob("*")
        return tuple(sorted((TEMPORARY.sub("*", str(path)), path.stat().st_size > 0) for path in paths))

    def recover(self, calls: Sequence[Call] | None, may_leave_folders: bool) -> Files:
        home = self.home
        self.check_tasks("before recovery")
        if calls is None:
            home.succeed(*PROBE)
        else:
            result, later = trace(home, PROBE)
            require(result.returncode == 0, f"the next change fails: {result.stderr}")
            check_order([*self.earlier, *calls, *later], is_acknowledged=True)
        left = [path for path in home.leftovers() if not (may_leave_folders and (home.path / path).is_dir())]
        require(not left, f"recovery leaves {left}")
        self.check_tasks("after recovery")
        found = home.files()
        require(b"Probe" in found.pop("countdowns.yaml", b""), "the next change is not made")

        if not self.scenario.crash_at:
            history = home.json("history")
            require(len(history) == self.records + 1 + (found != self.before), f"the history is wrong: {history}")
            if found != self.before:
                home.succeed("undo", "--only", str(history[1]["number"]))
                # A file that comes back has the usual mode.
                texts = [
                    {name: data.split(b"\n", 1)[1] for name, data in f.items()} for f in (home.files(), self.before)
                ]
                require(differing(*texts) == ["countdowns.yaml"], f"undo leaves {differing(*texts)} changed")
        return found

    def check_tasks(self, when: str) -> None:
        missing = self.titles - self.home.titles()
        require(not missing, f"{missing} is missing {when}")


def is_flush(call: Call) -> bool:
    return call.name in ("fsync", "fdatasync") and call.succeeded
