"""Writes the benchmark's plans, and gives Taskwarrior the same tasks.

Usage: plans.py FOLDER [TASKS] [days|file|lived-in|by-hand]
"""

import datetime
import json
import random
import subprocess
import sys
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

TODAY = datetime.date(2026, 12, 25)
DAYS = 3650
HABITS = ["Pushups", "Reading", "Water", "Walk", "Piano", "Stretch", "Words", "Pages"]
VERBS = ["Call", "Write", "Review", "Buy", "Fix", "Plan", "Send", "Book", "Clean", "Read"]
# One task in a hundred has any one of these nouns.
NOUNS = [
    first + second
    for first in ["tax", "garden", "team", "house", "travel", "book", "bike", "school", "client", "health"]
    for second in ["report", "list", "budget", "notes", "order", "form", "invoice", "photos", "schedule", "letter"]
]
SEARCHED = "gardenbudget"
# One task in ten has this word.
COMMON_WORD = "review"
SLOTS = ["## Morning\n### Complementary", "## Afternoon\n### Misc", "## Evening\n### Misc"]
ROUTINES = """\
- {id: inbox, title: Clear the inbox, repeat: every day, since: 2016-01-01}
- {id: dishes, title: Wash up, repeat: every day, since: 2016-01-01}
- {id: standup, title: Standup, type: event, time: 09:30-09:45, repeat: every weekday}
"""
DIARY = "A quiet day, with a long walk by the river and an early night. " * 8
HOURS = "hours:\n  default: [mon-fri 09:00-12:00, mon-fri 13:00-17:00]\n"
CALENDAR_BYTES = 2_000_000


@dataclass
class Task:
    day: datetime.date
    title: str
    tag: str
    id: str
    is_open: bool
    note: str

    def lines(self, in_day: bool) -> str:
        date = "" if in_day else f"{self.day}T"
        stamps = f"added:{date}08:02" + ("" if self.is_open else f" done:{date}08:41")
        line = f"- [{' ' if self.is_open else 'x'}] {self.title} ~30m #{self.tag} {stamps} ^{self.id}\n"
        return line + self.note_line

    def typed_lines(self) -> str:
        """Returns the task as a person types it, with no id and no timestamps. Recent open tasks have deadlines."""
        age = (TODAY - self.day).days
        due = f" due:{TODAY + datetime.timedelta(age // 6)}" if self.is_open and age < 180 else ""
        return f"- [{' ' if self.is_open else 'x'}] {self.title} ~30m #{self.tag}{due}\n" + self.note_line

    @property
    def note_line(self) -> str:
        return f"  {self.note}\n" if self.note else ""


def days() -> list[datetime.date]:
    return [TODAY - datetime.timedelta(age) for age in reversed(range(DAYS))]


def tasks(count: int) -> Iterator[Task]:
    """One in twenty is open, and one in ten has a note."""
    chance, dates = random.Random(1), days()
    ids = iter(chance.sample(range(32**7), count))
    for number in range(count):
        bits = next(ids)
        yield Task(
            day=dates[number * DAYS // count],
            title=f"{chance.choice(VERBS)} the {chance.choice(NOUNS)} no. {number}",
            tag=chance.choice(["work", "home", "errand"]),
            id="".join("0123456789abcdefghjkmnpqrstvwxyz"[bits >> shift & 31] for shift in range(0, 35, 5)),
            is_open=number % 20 == 19,
            note="Ask about the date first." if number % 10 == 3 else "",
        )


def calendar() -> str:
    """Returns a work calendar that ends a month from now. It has four meetings a weekday, and one in 50 repeats."""
    chance, events, size = random.Random(3), [], 0
    day = TODAY + datetime.timedelta(30)
    while size < CALENDAR_BYTES:
        for hour in [9, 11, 14, 16] if day.weekday() < 5 else []:
            lines = [
                "BEGIN:VEVENT",
                f"UID:{len(events)}@example.com",
                "DTSTAMP:20261201T080000Z",
                f"DTSTART;TZID=Europe/Berlin:{day:%Y%m%d}T{hour:02}0000",
                f"DTEND;TZID=Europe/Berlin:{day:%Y%m%d}T{hour:02}3000",
                f"SUMMARY:Talk about the {chance.choice(NOUNS)}",
                "LOCATION:Room 4",
                "DESCRIPTION:Bring the figures of last week. The agenda is in the shared folder.",
                *(f"ATTENDEE;PARTSTAT=ACCEPTED:mailto:person{chance.randrange(40)}@example.com" for _ in range(3)),
            ]
            if len(events) % 50 == 49:
                # The newest series are still running.
                until = "" if len(events) < 250 else f";UNTIL={day + datetime.timedelta(180):%Y%m%d}T000000Z"
                lines.append(f"RRULE:FREQ=WEEKLY{until}")
            events.append("\r\n".join([*lines, "END:VEVENT", ""]))
            size += len(events[-1])
        day -= datetime.timedelta(1)
    return f"BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:Benchmark\r\n{''.join(events)}END:VCALENDAR\r\n"


def day_text(day: datetime.date, own: list[Task], shape: str, chance: random.Random) -> str:
    is_lived_in, is_typed = shape in ["lived-in", "by-hand"], shape == "by-hand"
    text = f"# {day:%A} {day.day} {day:%B %Y}\n\n"
    if is_lived_in:
        text += "## Events\n- 11:00-12:00 Meet the team\n\n## Anytime\n"
        text += f"- [x] Clear the inbox done:08:15 ^inbox-{day:%Y%m%d}\n- [x] Wash up ^dishes-{day:%Y%m%d}\n\n"
    for index, slot in enumerate(SLOTS):
        if share := own[index :: len(SLOTS)]:
            text += f"{slot}\n{''.join(task.typed_lines() if is_typed else task.lines(True) for task in share)}\n"
    # Half of the habits were never missed, so their streaks go back to the first day.
    text += "## Habits\n" + "".join(
        f"- 07:10:{index:02} {name}: {chance.randint(5 if index % 2 else 3, 40)}\n" for index, name in enumerate(HABITS)
    )
    if is_lived_in:
        text += "\n## Time log\n- 08:00-08:15 Clear the inbox\n"
        for index, task in enumerate(own):
            text += f"- {9 + index:02}:00-{9 + index:02}:45 {task.title}{'' if is_typed else f' for:{task.id}'}\n"
        text += f"\n## Notes\n{DIARY}\n"
    return text


def write_plan(folder: Path, count: int, shape: str) -> None:
    """With the shape "file", every task is in backlog.md. "lived-in" adds routines, events, time and a diary.

    "by-hand" is lived in too, but its tasks have no ids, and it has working hours, deadlines and a calendar.
    """
    folder.mkdir(parents=True)
    (folder / "habits.yaml").write_text("".join(f"- {{name: {name}, type: count, minimum: 5}}\n" for name in HABITS))
    by_day: dict[datetime.date, list[Task]] = {day: [] for day in days()}
    if shape == "file":
        (folder / "backlog.md").write_text("# Backlog\n\n" + "".join(task.lines(False) for task in tasks(count)))
    else:
        for task in tasks(count):
            by_day[task.day].append(task)
    if shape in ["lived-in", "by-hand"]:
        (folder / "routines.yaml").write_text(ROUTINES)
    if shape == "by-hand":
        (folder / "dayfold.yaml").write_text(HOURS)
        (folder / "calendars").mkdir()
        (folder / "calendars/work.ics").write_bytes(calendar().encode())
    chance = random.Random(2)
    for day, own in by_day.items():
        path = folder / f"days/{day.year}/{day}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(day_text(day, own, shape, chance))


def write_taskwarrior(folder: Path, count: int) -> None:
    """Leaves a taskrc in the folder, which keeps Taskwarrior's defaults."""
    folder.mkdir(parents=True)
    (folder / "taskrc").write_text(f"data.location={folder}\n")
    rows = []
    for number, task in enumerate(tasks(count)):
        entry = f"{task.day:%Y%m%d}T080200Z"
        row: dict[str, object] = {
            "uuid": str(uuid.uuid5(uuid.NAMESPACE_OID, str(number))),
            "description": task.title,
            "tags": [task.tag],
            "entry": entry,
            "status": "pending" if task.is_open else "completed",
        }
        if not task.is_open:
            row["end"] = f"{task.day:%Y%m%d}T084100Z"
        if task.note:
            row["annotations"] = [{"entry": entry, "description": task.note}]
        rows.append(row)
    # The report moves the finished tasks out of the file that every command reads.
    for words, text in [(["import", "-"], json.dumps(rows)), (["next"], "")]:
        subprocess.run(["task", f"rc:{folder}/taskrc", *words], input=text, text=True, check=True, capture_output=True)


if __name__ == "__main__":
    place, size, form = (sys.argv[1:] + ["10000", "days"][len(sys.argv) - 2 :])[:3]
    write_plan(Path(place), int(size), form)
