"""Measures the schedule's quality and speed, and prints Markdown tables. Arguments choose some of the measurements."""

import copy
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

import generators
from checker import blocks_by_task, check, span_of
from ortools.sat.python import cp_model
from world import DAY, Json, Plan, Task, World

# One deadline of a priority is worth more than all of a lower one.
WEIGHTS = [169, 13, 1]
SLOT = 15


@contextmanager
def written(world: World) -> Iterator[Plan]:
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        yield world.write(Path(folder))


def schedule_of(world: World) -> Json:
    with written(world) as plan:
        return plan.schedule()


def table(*rows: list[str]) -> None:
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    print("\n".join(f"| {' | '.join(row)} |" for row in lines), end="\n\n", flush=True)


def earliest_deadline_first(world: World, days: int) -> set[str]:
    """Returns the deadlines that are met if each quarter hour goes to the work that is due first."""

    def urgency(task: Task) -> int:
        return min([task.due or 0] + [urgency(other) for other in world.tasks if task.id in other.after])

    free = {name: world.free_minutes(name, days) for name in world.hours}
    left = {task.id: task.estimate for task in world.tasks}
    ordered = sorted(world.tasks, key=lambda task: (urgency(task), task.priority))
    met = set()
    for start in range(0, days * DAY, SLOT):
        for task in ordered:
            is_ready = left[task.id] > 0 and start >= task.wait and all(left[other] <= 0 for other in task.after)
            if is_ready and start in free[task.hours]:
                left[task.id] -= SLOT
                if left[task.id] <= 0 and start + SLOT <= (task.due or 0):
                    met.add(task.id)
                break
    return met


def optimum(world: World, days: int) -> set[str]:
    """Returns the most valuable deadlines that can be met if work may be split into quarter hours."""
    model = cp_model.CpModel()
    free = {name: world.free_minutes(name, days) for name in world.hours}
    is_met = {task.id: model.new_bool_var("") for task in world.tasks}
    is_done = {task.id: model.new_bool_var("") for task in world.tasks}
    ends = {task.id: model.new_int_var(0, days * DAY, "") for task in world.tasks}
    by_slot: dict[int, list[cp_model.IntVar]] = {}
    for task in world.tasks:
        slots = {
            start: model.new_bool_var("") for start in range(task.wait, days * DAY, SLOT) if start in free[task.hours]
        }
        model.add(sum(slots.values()) == task.estimate // SLOT * is_done[task.id])
        model.add_implication(is_met[task.id], is_done[task.id])
        for other in task.after:
            model.add_implication(is_done[task.id], is_done[other])
        is_prerequisite = any(task.id in other.after for other in world.tasks)
        for start, is_used in slots.items():
            by_slot.setdefault(start, []).append(is_used)
            if start + SLOT > (task.due or 0):
                model.add_implication(is_met[task.id], ~is_used)
            if is_prerequisite:
                model.add(ends[task.id] >= start + SLOT).only_enforce_if(is_used)
            for other in task.after:
                model.add(ends[other] <= start).only_enforce_if(is_used)
    for users in by_slot.values():
        model.add_at_most_one(users)
    model.maximize(sum(WEIGHTS[task.priority] * is_met[task.id] for task in world.tasks))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 8
    assert solver.solve(model) == cp_model.OPTIMAL
    return {name for name, variable in is_met.items() if solver.value(variable)}


def tight() -> None:
    rows = [["Fortnights that are known to fit", "All deadlines met", "False proofs", "Earliest deadline first"]]
    kinds = [("90% full", 0.9, False), ("97% full", 0.97, False), ("90% full, due to the minute", 0.9, True)]
    for name, fill, exact in kinds:
        # These seeds are not those of the properties.
        worlds = [generators.known_to_fit(seed, fill=fill, exact=exact) for seed in range(10_001, 10_501)]
        schedules = [schedule_of(world) for world in worlds]
        for world, schedule in zip(worlds, schedules, strict=True):
            check(world, schedule)
        met = sum(schedule["verdict"] == "fits" for schedule in schedules)
        plain = sum(len(earliest_deadline_first(world, 14)) == len(world.tasks) for world in worlds)
        proofs = sum(bool(schedule["shortfalls"]) for schedule in schedules)
        rows.append([name, f"{met} of {len(worlds)}", str(proofs), f"{plain} of {len(worlds)}"])
    table(*rows)


def overload() -> None:
    worlds = [generators.overloaded(seed) for seed in range(10_001, 10_061)]
    results = {
        "The optimum": [optimum(world, 7) for world in worlds],
        "Dayfold": [{entry["task"] for entry in schedule_of(world)["deadlines"] if entry["met"]} for world in worlds],
        "Earliest deadline first": [earliest_deadline_first(world, 7) for world in worlds],
    }
    values = {
        name: [
            sum(WEIGHTS[task.priority] for task in world.tasks if task.id in met)
            for world, met in zip(worlds, sets, strict=True)
        ]
        for name, sets in results.items()
    }
    best = values["The optimum"]
    rows = [["", "Optimal cases", "Value lost", "High missed", "Medium missed", "Low missed"]]
    for name, sets in results.items():
        missed = [
            task.priority for world, met in zip(worlds, sets, strict=True) for task in world.tasks if task.id not in met
        ]
        optimal = sum(own == other for own, other in zip(values[name], best, strict=True))
        lost = 1 - sum(values[name]) / sum(best)
        rows.append(
            [name, f"{optimal} of {len(worlds)}", f"{lost:.1%}", *(str(missed.count(level)) for level in range(3))]
        )
    table(*rows)


def really_met(world: World, lengths: dict[str, int]) -> set[str]:
    """Simulates a person who works through the tasks in order of deadline, and whose tasks take these minutes."""
    free = sorted(world.free_minutes("default", 60))
    worked = 0
    met = set()
    for task in sorted(world.tasks, key=lambda task: task.due or 0):
        worked += lengths[task.id]
        if worked <= len(free) and free[worked - 1] < (task.due or 0):
            met.add(task.id)
    return met


def calibration() -> None:
    """Each simulated person has a bias and a spread of their own, which Dayfold sees only through their history."""
    forecasts = []
    for seed in range(600):
        chance = Random(seed)
        bias, spread = chance.uniform(-0.1, 0.4), chance.uniform(0.2, 0.6)
        world = World({"default": generators.HOURS["default"]}, meetings=generators.meetings(chance, 21))
        world.history = [
            (120, math.ceil(120 * chance.lognormvariate(bias, spread))) for _ in range(chance.randint(20, 100))
        ]
        free = sorted(world.free_minutes("default", 60))
        total = 0
        for index in range(6):
            estimate = 30 * chance.randint(4, 16)
            total += estimate
            earliest = max(
                [task.due or 0 for task in world.tasks] + [free[int(total * chance.uniform(1.05, 1.5))] - DAY]
            )
            world.tasks.append(Task(f"t{index:04}", estimate, due=(earliest // DAY + 1 + (index == 0)) * DAY))
        lengths = {task.id: math.ceil(task.estimate * chance.lognormvariate(bias, spread)) for task in world.tasks}
        met = really_met(world, lengths)
        forecasts += [(entry["chance"], entry["task"] in met) for entry in schedule_of(world)["deadlines"]]
    rows = [["Chance", "Deadlines", "Mean chance", "Met"]]
    for low in range(5):
        own = [(forecast, was_met) for forecast, was_met in forecasts if min(int(forecast * 5), 4) == low]
        means = (f"{statistics.mean(column):.0%}" for column in zip(*own, strict=True))
        rows.append([f"{low * 20} to {low * 20 + 20}%", str(len(own)), *means])
    table(*rows)


def stability() -> None:
    rows = [["Fortnights", "Blocks", "Moved", "Tasks that end on another day", "Earlier blocks moved"]]
    for fill in (0.5, 0.9):
        totals, moved, other_day, earlier = [], [], [], []
        for seed in range(10_001, 10_101):
            world = generators.known_to_fit(seed, fill=fill)
            before = schedule_of(world)
            start, _ = span_of(Random(seed).choice(before["blocks"]))
            changed = copy.deepcopy(world)
            changed.meetings.append((start, start + 60))
            old, new = blocks_by_task(before), blocks_by_task(schedule_of(changed))
            gone = [span for name, spans in old.items() for span in spans if span not in new[name]]
            totals.append(len(before["blocks"]))
            moved.append(len(gone))
            earlier.append(sum(span[0] // DAY < start // DAY for span in gone))
            other_day.append(sum(old[name][-1][1] // DAY != new[name][-1][1] // DAY for name in old))
        columns = (
            f"{statistics.median(values):.0f} (mean {statistics.mean(values):.1f})"
            for values in (moved, other_day, earlier)
        )
        rows.append([f"{fill:.0%} full", f"{statistics.median(totals):.0f}", *columns])
    table(*rows)


def speed() -> None:
    rows = [["Open tasks over a year", "`schedule`", "Peak memory", "`today`", "`next`", "`next` without deadlines"]]
    for count, load in [(500, 1), (500, 1.5), (5000, 1)]:
        world = generators.known_to_fit(1, days=360, count=min(count, 1250), fill=0.8)
        world.history = [(60, 40 + index) for index in range(100)]
        # A year has room for only so many blocks, so the larger plan cuts each task into four.
        parts = max(1, count // 1250)
        world.tasks = [
            Task(
                task.id + "x" * part,
                math.ceil(task.estimate * load / parts),
                task.hours,
                task.due,
                task.wait,
                task.after,
                task.priority,
            )
            for task in world.tasks
            for part in range(parts)
        ]
        undated = copy.deepcopy(world)
        for task in undated.tasks:
            task.due = None
        with written(world) as plan, written(undated) as other:
            # The cache trusts only files that are a little old.
            time.sleep(1)
            jobs = [(plan, "schedule"), (plan, "today"), (plan, "next"), (other, "next")]
            rounds = [[milliseconds(*job) for job in jobs] for _ in range(13)][2:]
            medians = [f"{statistics.median(column):.0f} ms" for column in zip(*rounds, strict=True)]
            words = ["/usr/bin/time", "--format=%M", os.environ["DAYFOLD_BINARY"], "schedule"]
            result = subprocess.run(words, env=plan.environment, capture_output=True, text=True, check=True)
            name = f"{len(world.tasks)}, {plan.schedule()['verdict']}"
            rows.append([name, medians[0], f"{int(result.stderr.split()[-1]) / 1024:.0f} MB", *medians[1:]])
    table(*rows)


def milliseconds(plan: Plan, command: str) -> float:
    start = time.perf_counter()
    subprocess.run([os.environ["DAYFOLD_BINARY"], command], env=plan.environment, stdout=subprocess.DEVNULL, check=True)
    return (time.perf_counter() - start) * 1000


if __name__ == "__main__":
    for measurement in [tight, overload, calibration, stability, speed]:
        if len(sys.argv) == 1 or measurement.__name__ in sys.argv:
            measurement()
