"""Runs the seeded properties of the schedule. Usage: properties.py [MULTIPLE OF THE USUAL NUMBER OF SEEDS]"""

import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import generators
from checker import blocks_by_task, check
from world import Json, Plan


def tight_fortnight(seed: int, folder: Path) -> bool:
    """Returns whether every deadline is met."""
    world = generators.known_to_fit(seed)
    schedule = world.write(folder).schedule()
    check(world, schedule)
    assert not schedule["shortfalls"], "a plan that fits is said not to"
    return schedule["verdict"] == "fits"


def any_plan(seed: int, folder: Path) -> bool:
    world = generators.untidy(seed)
    plan = world.write(folder)
    before = plan.contents()
    schedule = plan.schedule()
    check(world, schedule)
    assert plan.contents() == before, "reading the schedule wrote something"
    assert plan.schedule() == schedule, "the schedule differs between two runs"
    week = plan.run("schedule")
    assert week["blocks"] == [block for block in schedule["blocks"] if block["date"] <= week["to"]]

    if not plan.run("schedule", "--accept"):
        return all(block["pinned"] for block in week["blocks"])
    accepted = plan.run("schedule")
    pinned = {"blocks": [block for block in accepted["blocks"] if block["pinned"]]}
    assert blocks_by_task(pinned) == blocks_by_task(week), "accepting moved a block"
    plan.run("undo")
    assert plan.contents() == before, "undo did not take back all of the accepting"
    return True


def apply(option: Json, plan: Plan) -> None:
    for change in option["changes"]:
        task = "^" + change["task"]
        if option["kind"] == "move":
            plan.run("set", task, "--due", change["due"])
        elif option["kind"] == "hours":
            plan.run("schedule", "add", f"{change['start']}-{change['end']}", task, "--day", change["date"])
        else:
            plan.run(*(["drop", task] if option["kind"] == "drop" else ["move", task, "backlog"]))


def ways_out(seed: int, folder: Path) -> bool:
    """Returns whether each way out, applied by itself, makes everything fit."""
    world = generators.overloaded(seed) if seed % 2 else generators.untidy(seed)
    schedule = world.write(folder / "first").schedule()
    check(world, schedule)
    for option in schedule["options"]:
        plan = world.write(folder / "option")
        apply(option, plan)
        if plan.run("schedule")["verdict"] != "fits":
            print(f"ways_out, seed {seed}: {option['text']} is not enough")
            return False
        shutil.rmtree(folder / "option")
    return True


# Each property has its number of seeds, and the share of them for which it must return True.
PROPERTIES: list[tuple[Callable[[int, Path], bool], int, float]] = [
    (tight_fortnight, 100, 0.97),
    (any_plan, 100, 1),
    (ways_out, 40, 1),
]


def main(multiple: float) -> int:
    failures = 0
    for holds, usual_count, share in PROPERTIES:
        count = round(usual_count * multiple)
        passed = 0
        for seed in range(1, count + 1):
            with tempfile.TemporaryDirectory() as folder:
                try:
                    passed += holds(seed, Path(folder))
                except AssertionError as error:
                    print(f"{holds.__name__}, seed {seed}: {error!r}")
                    failures += 1
        print(f"{holds.__name__}: {passed} of {count}", flush=True)
        failures += passed < share * count
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]) if len(sys.argv) > 1 else 1))
