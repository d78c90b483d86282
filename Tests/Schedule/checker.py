"""Checks a schedule's JSON against the rules in docs/reference/schedule.md, minute by minute."""

from collections import Counter, defaultdict
from itertools import pairwise

from world import DAY, REGIONS, Json, Span, Task, World, date, parse_deadline, parse_time


def span_of(block: Json) -> Span:
    start, end = (parse_time(block["date"], block[key]) for key in ("start", "end"))
    return start, end if end > start else end + DAY


def blocks_by_task(schedule: Json) -> dict[str, list[Span]]:
    spans = defaultdict(list)
    for block in schedule["blocks"]:
        spans[block["task"]].append(span_of(block))
    return spans


def check(world: World, schedule: Json) -> None:
    """Raises AssertionError if the schedule breaks a rule or says something untrue."""
    spans = blocks_by_task(schedule)
    ends = [end for own in spans.values() for _, end in own] + [task.due or 0 for task in world.tasks]
    free = {name: world.free_minutes(name, max(ends) // DAY + 1) for name in world.hours}
    unplaced = {entry["task"]: entry["minutes"] for entry in schedule["unplaced"]}
    tasks = {task.id: task for task in world.tasks}
    for task in world.tasks:
        assert set(task.pinned) <= set(spans[task.id]), f"{task.id} has lost a pinned block"
        computed = [span for span in spans[task.id] if span not in task.pinned]
        assert sum(end - start for start, end in computed) + unplaced.get(task.id, 0) == world.unpinned(task), task.id
        for start, end in computed:
            assert free[task.hours].issuperset(range(start, end)), f"{task.id} is outside its free hours"
            assert start >= task.wait, f"{task.id} starts before its wait"
            assert end - start <= world.max_block, f"{task.id} has a long block"
            assert end - start >= world.min_block or (start, end) == spans[task.id][-1], f"{task.id} has a short block"
            for other in task.after:
                assert other not in unplaced, f"{task.id} starts although {other} is never finished"
                assert all(start >= other_end for _, other_end in spans[other]), f"{task.id} starts before {other}"
    check_limits(world, schedule)
    check_planned_days(world, spans, free)
    check_deadlines(world, schedule, spans, unplaced)
    for shortfall in schedule["shortfalls"]:
        check_shortfall(world, [tasks[name] for name in shortfall["tasks"]], shortfall, free)


def check_limits(world: World, schedule: Json) -> None:
    blocks = [(span_of(block), block) for block in schedule["blocks"]]
    for (first, first_block), (second, second_block) in pairwise(blocks):
        is_by_hand = first_block["pinned"] and second_block["pinned"]
        assert is_by_hand or second[0] >= first[1] + world.gap, f"{first_block} and {second_block} are too close"
    minutes: Counter[str] = Counter()
    regions = defaultdict(set)
    for (start, end), block in blocks:
        minutes[block["date"]] += end - start
        for name, (low, high) in REGIONS.items():
            if start % DAY < high and start % DAY + end - start > low:
                regions[block["date"], name].add(block["task"])
    assert all(len(names) <= 4 + world.misc_limit for names in regions.values()), "a region has too many tasks"
    assert all(total <= (world.daily_limit or DAY) for total in minutes.values()), "a day is over its limit"
    assert all(day["planned"] == minutes[day["date"]] for day in schedule["days"]), "a day's load is wrong"


def check_planned_days(world: World, spans: dict[str, list[Span]], free: dict[str, set[int]]) -> None:
    """If a planned task has blocks on another day, no task of the Backlog has a whole block of its time."""
    for task in world.tasks:
        if not task.planned or task.after or task.pinned or task.wait > task.planned[0]:
            continue
        day = range(task.planned[0], task.planned[0] + DAY)
        if sum(end - start for start, end in spans[task.id] if start not in day) < 2 * world.min_block:
            continue
        for other in world.tasks:
            for start, end in spans[other.id] if not other.planned and not other.pinned else []:
                is_usable = end - start >= 2 * world.min_block and free[task.hours].issuperset(range(start, end))
                assert not (start in day and is_usable), f"{other.id} has the time of {task.id} on {date(start)}"


def check_deadlines(world: World, schedule: Json, spans: dict[str, list[Span]], unplaced: dict[str, int]) -> None:
    reported = {entry["task"]: entry for entry in schedule["deadlines"]}
    assert set(reported) == {task.id for task in world.tasks if task.due is not None}
    is_all_met = True
    for task in world.tasks:
        if task.due is None:
            continue
        entry = reported[task.id]
        finish = entry["finish"] and parse_time(*entry["finish"].split("T"))
        if task.id in unplaced:
            assert finish is None, f"{task.id} is said to be finished"
        elif world.unpinned(task):
            assert finish == spans[task.id][-1][1], f"{task.id} has the wrong finish"
        assert entry["met"] == (finish is not None and finish <= task.due), f"{task.id} has the wrong verdict"
        is_all_met &= entry["met"] or task.due < world.now
    assert (schedule["verdict"] == "fits") == is_all_met
    assert (schedule["verdict"] == "cannot-fit") == bool(schedule["shortfalls"])
    assert bool(schedule["options"]) != is_all_met


def check_shortfall(world: World, tasks: list[Task], shortfall: Json, free: dict[str, set[int]]) -> None:
    """A prerequisite has the deadlines of the tasks that wait for it, and those have its wait."""

    def deadline(task: Task) -> int:
        own = [task.due] if task.due is not None and task.due > world.now else []
        return min(own + [deadline(other) for other in world.tasks if task.id in other.after], default=400 * DAY)

    def release(task: Task) -> int:
        return max([task.wait] + [release(other) for other in world.tasks if other.id in task.after])

    pinned = [minute for task in world.tasks for span in task.pinned for minute in range(*span)]
    usable = set().union(*(free[task.hours].intersection(range(release(task), deadline(task))) for task in tasks))
    by_day = Counter(minute // DAY for minute in usable.difference(pinned))
    pinned_by_day = Counter(minute // DAY for minute in pinned)
    limit = world.daily_limit or 2 * DAY
    assert shortfall["needed"] == sum(world.unpinned(task) for task in tasks)
    assert shortfall["free"] == sum(min(count, max(0, limit - pinned_by_day[day])) for day, count in by_day.items())
    assert shortfall["needed"] > shortfall["free"]
    assert parse_deadline(shortfall["by"]) == max(map(deadline, tasks))
