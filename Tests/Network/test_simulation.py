"""Two phones, an editor, commands and a sync tool work on one plan at random. See docs/development/caldav.md."""

import collections
import datetime
import os
import random
import re
import shutil
from dataclasses import dataclass, field

from phone import LISTS, Phone
from programs import Dayfold

FIRST = int(os.environ.get("FIRST_HISTORY", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("HISTORIES", "60")))
if "HISTORIES" not in os.environ:
    # In these, a response is lost at a rare moment: before a move, or before the desk deletes the task.
    SEEDS = [*SEEDS, 447, 1339, 2836, 4853, 9274]


@dataclass
class Task:
    """What the plan must say about a task in the end."""

    title: str
    notes: list = field(default_factory=list)
    is_done: bool = False
    is_deleted: bool = False
    is_deleted_by_hand: bool = False
    # A task from the desk has an estimate and a tag, which no phone may erase.
    is_from_desk: bool = False


class History:
    def __init__(self, seed, folder):
        self.random = random.Random(seed)
        self.plan = Dayfold(folder)
        self.plan.environment["DAYFOLD_SEED"] = str(seed)
        self.plan.write("projects/garden.md", "")
        self.plan.write("backlog.md", "")
        self.today = datetime.date(2026, 12, 25)
        self.tasks, self.accepted, self.refused, self.log = {}, set(), [], []
        self.step = 0
        self.phones = [Phone(self, is_apple) for is_apple in (True, False)]
        self.plan.user = "unused"
        self.restart()

    def restart(self):
        self.plan.stop()
        self.plan.environment["DAYFOLD_NOW"] = f"{self.today}T09:00"
        self.connection = self.plan.serve().connect()

    def run(self):
        steps = [self.edit_on_phone] * 8 + [self.sync] * 6 + [self.edit_by_hand] * 6 + [self.run_command] * 2
        for _ in range(3):
            self.step += 1
            self.add_by_hand()
        for phone in self.phones:
            phone.sync()
        for _ in range(30):
            self.step += 1
            self.random.choice([*steps, self.start_next_day])()
        for phone in self.phones * 2:
            phone.sync()

    # What the phones report.

    def has_accepted(self, edit):
        return edit in self.accepted

    def accept(self, name, edits):
        task = self.tasks.setdefault(name, Task(name))
        if task.is_deleted_by_hand and len(edits) > 1 and edits[0][0] == "add":
            # An upload with changes brings a deleted task back, as the phone has it.
            task = self.tasks[name] = Task(name)
            self.accepted -= set(edits)
        for kind, value in [edit for edit in edits if edit not in self.accepted]:
            if kind in ("title", "note"):
                self.accepted.add((kind, value))
            if kind == "title":
                task.title = f"{name} {value}"
            elif kind == "note":
                task.notes.append(value)
            elif kind == "tick":
                task.is_done = True
            elif kind == "delete":
                task.is_deleted = True
            elif kind == "moved" or (kind == "add" and not task.is_deleted_by_hand):
                # If the other phone had deleted it, this has put it back.
                task.is_deleted = False

    def refuse(self, edits):
        self.refused += [value for kind, value in edits if kind == "note" and (kind, value) not in self.accepted]

    # The steps.

    def start_next_day(self):
        self.today += datetime.timedelta(1)
        self.log.append(f"it is {self.today}")
        self.restart()

    def sync(self):
        self.random.choice(self.phones).sync(loses_connection=self.random.random() < 0.2)

    def edit_on_phone(self):
        phone = self.random.choice(self.phones)
        kind = self.random.choice(["add", "add", "title", "note", "note", "tick", "date", "move", "delete"])
        if kind == "add" or not phone.copies:
            return phone.add(f"t{self.step}", self.random.choice(LISTS))
        day = self.today + datetime.timedelta(self.random.randrange(3))
        value = {"date": f"{day:%Y%m%d}", "move": self.random.random() < 0.5}.get(kind, f"p{self.step}x")
        self.random.choice(phone.copies).edits.append((kind, value))

    def save(self, path, text):
        self.log.append(f"by hand, {path}:\n{text}")
        self.plan.write(path, text)

    def pick_file(self):
        path = self.random.choice(["backlog.md", "projects/garden.md", f"days/{self.today:%Y/%Y-%m-%d}.md"])
        return path, self.plan.read(path) if (self.plan.folder / path).exists() else ""

    def add_by_hand(self):
        name = f"t{self.step}"
        path, text = self.pick_file()
        self.save(path, f"- [ ] {name} ~1h #desk{self.random.choice(['', f' ^hand{self.step}'])}\n{text}")
        self.tasks[name] = Task(name, is_from_desk=True)

    def edit_by_hand(self):
        path, text = self.pick_file()
        blocks = list(re.finditer(r"^- \[ \] (t\d+)( \w+x)?(.*)\n((?: .*\n)*)", text, re.MULTILINE))
        kind = self.random.choice(["add", "title", "note", "note", "tick", "paste", "delete", "conflict"])
        # A task that has moved on is not deleted by deleting its line, as long as its earlier day still lists it.
        blocks = [block for block in blocks if kind != "delete" or "moved:" not in block[3]]
        if kind == "add" or not blocks:
            return self.add_by_hand()
        block, word = self.random.choice(blocks), f"h{self.step}x"
        task, new = self.tasks[block[1]], ""
        if kind == "title":
            new, task.title = f"- [ ] {block[1]} {word}{block[3]}\n{block[4]}", f"{block[1]} {word}"
        elif kind in ("note", "conflict"):
            new = f"{block[0]}  {word}\n"
            task.notes.append(word)
        elif kind == "tick":
            new, task.is_done = block[0].replace("[ ]", "[x]", 1), True
        elif kind == "delete":
            task.is_deleted = task.is_deleted_by_hand = True
        target = path.replace(".md", ".sync-conflict-20261225-090000-LAPTOP1.md") if kind == "conflict" else path
        self.save(target, text[: block.start()] + new + text[block.end() :])
        if kind == "paste":
            path, text = self.pick_file()
            self.save(path, re.sub(r"([a-z]+):(\d\d:)", rf"\1:{self.today}T\2", block[0]) + text)
        if kind == "conflict":
            # The phones meet the conflict copy, and the editor does not.
            self.edit_on_phone()
            self.sync()
            self.plan.json("merge")

    def run_command(self):
        tasks = self.plan.json("list")
        if not tasks:
            return
        task = self.random.choice(tasks)
        words = self.random.choice([["done", task["id"]], ["move", task["id"], "tomorrow"], ["rollover"], ["tidy"]])
        self.log.append(" ".join(words))
        if self.plan.run(*words).returncode == 0 and words[0] == "done":
            self.tasks[task["title"].split()[0]].is_done = True

    # The verdict.

    def faults(self, counts):
        found = collections.defaultdict(list)
        for task in self.plan.json("list", "--all"):
            # A deletion can leave a dropped line behind.
            if task["status"] != "dropped":
                found[task["title"].split()[0]].append(task)
        yield from (f"nobody added {name}" for name in found.keys() - self.tasks.keys())
        for name, task in self.tasks.items():
            counts["tasks"] += 1
            yield from (f"{name} {fault}" for fault in faults_of(task, found[name]))
        kept = "".join(path.read_text() for path in self.plan.home.rglob("refused/*"))
        counts["notes in edits that were refused, and kept"] += len(self.refused)
        yield from (f"the refused note {note} is lost" for note in self.refused if note not in kept)
        shown = sorted(task["title"] for tasks in found.values() for task in tasks if task["status"] == "open")
        for phone in self.phones:
            if shown != sorted(copy.value("SUMMARY") for copy in phone.copies if copy.value("STATUS") != "COMPLETED"):
                yield f"{phone.device['name']} does not show {shown}"


def faults_of(task, found):
    if len(found) != (0 if task.is_deleted else 1):
        yield f"is there {len(found)} times"
    for actual in found:
        if (actual["title"], actual["status"] == "done") != (task.title, task.is_done):
            yield f"is {actual['title']} and {actual['status']}, and not {task}"
        if sorted((actual["notes"] or "").split()) != sorted(task.notes):
            yield f"has the notes {actual['notes']!r}, and not {task.notes}"
        if task.is_from_desk and (actual["estimate"], actual["tags"]) != (60, ["desk"]):
            yield "has lost a field"


def test_nothing_is_lost_or_doubled(tmp_path):
    counts, failures = collections.Counter(), []
    for seed in SEEDS:
        history = History(seed, tmp_path / "history")
        try:
            history.run()
            faults = list(history.faults(counts))
        except AssertionError as error:
            faults = [str(error)]
        finally:
            history.plan.stop()
        failures += [f"history {seed}: {fault}" for fault in faults]
        if len(SEEDS) == 1:
            print(*history.log, *(text.decode() for text in history.plan.files.values()), sep="\n")
        shutil.rmtree(history.plan.home)
    print(*(f"{count}\t{name}" for name, count in counts.items()), sep="\n")
    assert not failures, "\n".join(failures)
