"""The changes that are put to the test, each on a small plan."""

from collections.abc import Callable
from typing import NamedTuple

from home import Home
from tracing import Call, trace

TODAY = "days/2026/2026-12-25.md"
ADD = ["add", "Call the bank"]
MOVE = ["move", "rent", "backlog"]
# It changes nothing in these plans, but like every change, it first recovers.
RECOVER = ["config", "day_starts", "04:00"]


def lay_out(home: Home) -> None:
    # The Backlog is larger than a block, so that a disk can fill up in the middle of it.
    notes = "".join(f"  Line {number} of a long note, kept as it was typed.\n" for number in range(120))
    home.write("dayfold.yaml", "format: 1\n")
    home.write("backlog.md", f"# Backlog\n\n- [ ] Learn to sail ^sail001\n{notes}")
    home.write(TODAY, "# Friday\n\n## Anytime\n- [ ] Pay the rent ^rent001\n  By transfer\n- [ ] Typed by hand\n")
    home.write("days/2026/2026-12-24.md", "# Thursday\n\n- [ ] Wrap presents\n- [x] Buy a tree\n")
    home.write("days/2026/2026-12-23.md", "# Wednesday\n\n- [ ] Post the cards ^card001\n")
    (home.plan / TODAY).chmod(0o640)
    home.succeed(*RECOVER)


def link_the_backlog(home: Home) -> None:
    (home.path / "elsewhere").mkdir()
    (home.plan / "backlog.md").rename(home.path / "elsewhere/list.md")
    (home.plan / "backlog.md").symlink_to("../elsewhere/list.md")


def grow(home: Home) -> None:
    """Only a plan of some size has a cache."""
    home.write("days/2026/2026-12-01.md", "# A long entry\n\n" + f"{'All work and no play. ' * 40}\n" * 100)


def grow_and_look(home: Home) -> None:
    grow(home)
    home.succeed("today")


def move_to_next_year(home: Home) -> None:
    home.succeed("move", "rent", "anytime", "--day", "2027-01-04")


def leave_a_conflict_copy(home: Home) -> None:
    text = (home.plan / TODAY).read_text() + "- [ ] From the phone\n"
    home.write(TODAY.replace(".md", ".sync-conflict-20261225-081630-6KCFUUG.md"), text)


def type_more(home: Home, name: str = TODAY) -> None:
    home.write(name, (home.plan / name).read_text() + "\n## Later\n- [ ] Typed after the crash\n")


def reword_the_task(home: Home) -> None:
    home.write(TODAY, (home.plan / TODAY).read_text().replace("By transfer", "In cash"))


def tidy_up_and_type(home: Home) -> None:
    for path in home.plan.rglob(".~*"):
        path.unlink()
    type_more(home, "backlog.md")


class Scenario(NamedTuple):
    name: str
    words: list[str]
    prepare: Callable[[Home], None] | None = None
    # First, a move is killed as it is about to replace its first file or its second. `prepare` comes after that.
    crash_at: int | None = None
    # Whether renameat2 fails as on a file system that has only plain renames.
    is_plain: bool = False
    # Whether it may pass over a file that it cannot read, with a warning, and do the rest.
    is_piecemeal: bool = False

    @property
    def injections(self) -> list[str]:
        return ["renameat2:error=EINVAL"] if self.is_plain else []

    def set_up(self, home: Home) -> list[Call]:
        """Returns the calls of the move that crashed."""
        lay_out(home)
        calls = trace(home, MOVE, f"renameat2:signal=KILL:when={self.crash_at}")[1] if self.crash_at else []
        if self.prepare:
            self.prepare(home)
        home.save()
        return calls


CHANGES = [
    Scenario("add", ADD),
    Scenario("add with no cache yet", ADD, grow),
    Scenario("add with a cache", ADD, grow_and_look),
    Scenario("add through a link", [*ADD, "--backlog"], link_the_backlog),
    Scenario("a new day in a new folder", [*ADD, "--day", "2027-01-04"]),
    Scenario("move", MOVE),
    Scenario("move with plain renames", MOVE, is_plain=True),
    Scenario("rollover", ["rollover"], is_piecemeal=True),
    Scenario("undo", ["undo"], move_to_next_year),
    Scenario("merge", ["merge"], leave_a_conflict_copy, is_piecemeal=True),
]
RECOVERIES = [
    Scenario("recovery", RECOVER, crash_at=2),
    Scenario("recovery after an edit", RECOVER, type_more, crash_at=2),
    Scenario("recovery after an edit to the same lines", RECOVER, reword_the_task, crash_at=2),
    Scenario("recovery without its temporary files", RECOVER, tidy_up_and_type, crash_at=1),
]
