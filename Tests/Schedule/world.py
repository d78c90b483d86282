"""A plan as plain numbers, which can be written as a plan folder. A time is the minutes since START began."""

import datetime
import json
import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

START = datetime.date(2027, 1, 4)  # A Monday
DAY = 24 * 60
WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
PRIORITIES = ["high", "medium", "low"]
REGIONS = {"Morning": (0, 12 * 60), "Afternoon": (12 * 60, 17 * 60), "Evening": (17 * 60, DAY)}

Span = tuple[int, int]
Json = dict[str, Any]


def date(time: int) -> str:
    return str(START + datetime.timedelta(days=time // DAY))


def clock(time: int) -> str:
    return f"{time % DAY // 60:02}:{time % 60:02}"


def parse_time(day: str, time: str = "00:00") -> int:
    return (datetime.date.fromisoformat(day) - START).days * DAY + int(time[:2]) * 60 + int(time[3:5])


def parse_deadline(text: str) -> int:
    """A deadline without a time is the end of its day."""
    return parse_time(*text.split("T")) if "T" in text else parse_time(text) + DAY


@dataclass
class Task:
    id: str
    estimate: int
    hours: str = "default"
    due: int | None = None
    wait: int = 0
    after: list[str] = field(default_factory=list)
    priority: int = 1
    spent: int = 0
    # The start of the day that it is planned for, and its region there.
    planned: tuple[int, str] | None = None
    pinned: list[Span] = field(default_factory=list)

    def line(self) -> str:
        words = [f"- [ ] Task {self.id} ~{self.estimate}m !{PRIORITIES[self.priority]}"]
        if self.hours != "default":
            words.append(f"#{self.hours}")
        if self.due is not None:
            words.append(f"due:{date(self.due - 1)}" + (f"T{clock(self.due)}" if self.due % DAY else ""))
        if self.wait:
            words.append(f"wait:{date(self.wait)}")
        if self.after:
            words.append("after:" + ",".join(self.after))
        if self.spent:
            words.append(f"spent:{self.spent}m")
        return " ".join([*words, f"^{self.id}"])


@dataclass
class World:
    # By name, the weekday and the minutes of the day of each period.
    hours: dict[str, list[tuple[int, int, int]]]
    now: int = 8 * 60
    tasks: list[Task] = field(default_factory=list)
    meetings: list[Span] = field(default_factory=list)
    away: list[int] = field(default_factory=list)
    min_block: int = 30
    max_block: int = 120
    gap: int = 0
    daily_limit: int | None = None
    misc_limit: int = 5
    # The estimate and the time spent of each finished task.
    history: list[tuple[int, int]] = field(default_factory=list)

    def free_minutes(self, hours: str, days: int) -> set[int]:
        """Returns the coming minutes of a set of hours that neither a meeting nor a day away takes."""
        minutes = {
            minute
            for day in range(days)
            if day * DAY not in self.away
            for weekday, start, end in self.hours[hours]
            if weekday == day % 7
            for minute in range(max(self.now, day * DAY + start), day * DAY + end)
        }
        return minutes.difference(*(range(*meeting) for meeting in self.meetings))

    def unpinned(self, task: Task) -> int:
        """Returns the minutes that a task still needs. A meeting or a day away takes time from its pinned blocks."""
        pinned = {minute for span in task.pinned for minute in range(*span) if minute // DAY * DAY not in self.away}
        usable = pinned.difference(*(range(*meeting) for meeting in self.meetings)) if pinned else pinned
        return max(0, task.estimate - task.spent - len(usable))

    def settings(self) -> str:
        lines = ["hours:"]
        for name, periods in self.hours.items():
            texts = [f"{WEEKDAYS[weekday]} {clock(start)}-{clock(end)}" for weekday, start, end in periods]
            lines.append(f"  {name}: [{', '.join(texts)}]")
        limit = f"{self.daily_limit}m" if self.daily_limit else "none"
        lengths = f"min_block: {self.min_block}m, max_block: {self.max_block}m, gap: {self.gap}m"
        lines += [f"schedule: {{{lengths}, daily_limit: {limit}}}", f"limits: {{misc: {self.misc_limit}}}"]
        return "\n".join([*lines, f"away: [{', '.join(map(date, self.away))}]", ""])

    def write(self, folder: Path) -> "Plan":
        sections: dict[str, dict[str, list[str]]] = {}

        def add(time: int, heading: str, line: str) -> None:
            sections.setdefault(date(time), {}).setdefault(heading, []).append(line)

        for start, end in self.meetings:
            add(start, "Events", f"- {clock(start)}-{clock(end)} Meeting")
        for task in self.tasks:
            if task.planned:
                add(*task.planned, task.line())
            for start, end in task.pinned:
                add(start, "Time blocks", f"- {clock(start)}-{clock(end)} Task {task.id} for:{task.id}")
        for index, (estimate, spent) in enumerate(self.history):
            add(-DAY * (1 + index // 3), "Anytime", f"- [x] Old {index} ~{estimate}m spent:{spent}m ^old{index}")
        (folder / "plan/days").mkdir(parents=True)
        (folder / "plan/dayfold.yaml").write_text(self.settings())
        (folder / "plan/backlog.md").write_text("".join(f"{task.line()}\n" for task in self.tasks if not task.planned))
        for day, own in sections.items():
            text = "".join(f"## {heading}\n" + "\n".join(lines) + "\n" for heading, lines in own.items())
            (folder / f"plan/days/{day}.md").write_text(text)
        return Plan(folder, self.now)


class Plan:
    """A written plan, on which commands run at a fixed time."""

    def __init__(self, home: Path, now: int) -> None:
        self.folder = home / "plan"
        self.environment = {"HOME": str(home), "TZ": "UTC", "DAYFOLD_NOW": f"{date(now)}T{clock(now)}"}

    def run(self, *words: str) -> Any:
        command = [os.environ["DAYFOLD_BINARY"], "--json", *words]
        result = subprocess.run(command, env=self.environment, capture_output=True, text=True, check=False)
        assert result.returncode == 0, f"{words}: {result.stderr}"
        return json.loads(result.stdout)

    def schedule(self) -> Json:
        return self.run("schedule", date(0), date(365 * DAY))

    def contents(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}
