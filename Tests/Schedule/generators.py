"""Seeded plans to schedule."""

from random import Random

from world import DAY, REGIONS, Span, Task, World

# The two sets share the weekdays from 15:00 to 17:00.
HOURS = {
    "default": [(day, start * 60, end * 60) for day in range(5) for start, end in [(9, 12), (13, 17)]],
    "home": [(day, 15 * 60, 20 * 60) for day in range(5)] + [(day, 10 * 60, 14 * 60) for day in (5, 6)],
}


def meetings(chance: Random, days: int) -> list[Span]:
    starts = [
        day * DAY + 9 * 60 + 15 * chance.randrange(32)
        for day in range(days)
        if day % 7 < 5
        for _ in range(chance.randrange(3))
    ]
    return [(start, start + chance.choice([30, 45, 60, 90])) for start in starts]


def cut_into_blocks(world: World, chance: Random, days: int) -> list[tuple[Span, str]]:
    """Cuts the free time into blocks of a valid length, each for a set of hours that has all of it."""
    free = {name: world.free_minutes(name, days) for name in world.hours}
    blocks = []
    time = 0
    while time < days * DAY:
        names = [name for name in free if free[name].issuperset(range(time, time + world.min_block))]
        if not names:
            time += 15
            continue
        name = chance.choice(names)
        room = next(length for length in range(DAY) if time + length not in free[name])
        length = min(room, chance.choice([30, 45, 60, 90, 120]))
        if room - length < world.min_block and room <= world.max_block:
            length = room
        blocks.append(((time, time + length), name))
        time += length
    return blocks


def known_to_fit(seed: int, *, days: int = 14, count: int = 35, fill: float = 0.9, exact: bool = False) -> World:
    """Returns tasks that are made from a valid schedule, so they fit.

    Each is due on the day of its last block there or, with exact, at the very end of that block. A third wait until
    the day of their first block, and a third follow a task that ends shortly before it.
    """
    chance = Random(seed)
    world = World(HOURS, meetings=meetings(chance, days))
    blocks = cut_into_blocks(world, chance, days)
    capacity = len(set().union(*(world.free_minutes(name, days) for name in world.hours)))
    excess = sum(end - start for (start, end), _ in blocks) - fill * capacity
    while excess > 0:
        (start, end), _ = blocks.pop(chance.randrange(len(blocks)))
        excess -= end - start

    # At most two tasks of a set of hours are under way at once.
    firsts = set(chance.sample(range(len(blocks)), min(count, len(blocks))))
    under_way: dict[str, list[list[Span]]] = {name: [] for name in world.hours}
    owners = []
    for index, (span, name) in enumerate(blocks):
        if index in firsts or not under_way[name]:
            under_way[name] = [*under_way[name][-1:], [span]]
            owners.append((name, under_way[name][-1]))
        else:
            chance.choice(under_way[name]).append(span)
    for index, (name, spans) in enumerate(owners):
        start, end = spans[0][0], spans[-1][1]
        task = Task(f"t{index:04}", sum(high - low for low, high in spans), name, priority=chance.randrange(3))
        task.due = end if exact else (end // DAY + 1) * DAY
        if chance.randrange(3) == 0:
            task.wait = start // DAY * DAY
        finished = [other for other in range(max(0, index - 8), index) if owners[other][1][-1][1] <= start]
        if finished and chance.randrange(3) == 0:
            task.after = [f"t{chance.choice(finished):04}"]
        world.tasks.append(task)
    chance.shuffle(world.tasks)
    return world


def overloaded(seed: int) -> World:
    """Returns a dozen tasks that need about 1.4 times the hours of one week."""
    chance = Random(seed)
    world = World(HOURS, meetings=meetings(chance, 7))
    for index in range(12):
        task = Task(f"t{index:04}", 30 * chance.randint(3, 22), chance.choice(list(HOURS)))
        task.priority = chance.randrange(3)
        task.due = chance.randint(2, 7) * DAY
        if chance.randrange(4) == 0:
            task.wait = chance.randrange(task.due // DAY - 1) * DAY
        if index and chance.randrange(5) == 0:
            task.after = [f"t{chance.randrange(index):04}"]
        world.tasks.append(task)
    return world


def untidy(seed: int) -> World:
    """Returns a plan that uses every setting and field at random. It may fit or not."""
    chance = Random(seed)
    hours = HOURS | {"late": [(day, 20 * 60, 23 * 60) for day in chance.sample(range(7), 3)]}
    world = World(hours, now=chance.randrange(6 * 60, 19 * 60), meetings=meetings(chance, 14))
    world.away = [day * DAY for day in chance.sample(range(14), chance.randrange(3))]
    world.min_block = chance.choice([15, 30, 30, 45, 60])
    world.max_block = chance.choice([60, 90, 120, 240])
    world.gap = chance.choice([0, 0, 5, 15])
    world.daily_limit = chance.choice([None, None, 240, 360])
    world.misc_limit = chance.choice([0, 5])
    pinned_days = chance.sample(range(1, 10), 9)
    for index in range(chance.randint(1, 24)):
        task = Task(f"t{index:04}", chance.choice([5, 10, 20, 30, 50, 75, 130, 240, 600]), chance.choice(list(hours)))
        task.priority = chance.randrange(3)
        if chance.randrange(3):
            task.due = chance.randint(-1, 16) * DAY + chance.choice([0, 0, 0, 12 * 60])
        if chance.randrange(5) == 0:
            task.wait = chance.randrange(8) * DAY
        if chance.randrange(5) == 0:
            task.spent = chance.choice([10, 45, 100])
        if index and chance.randrange(4) == 0:
            task.after = [f"t{other:04}" for other in chance.sample(range(index), min(index, chance.randint(1, 2)))]
        if chance.randrange(4) == 0:
            task.planned = (chance.randrange(5) * DAY, chance.choice([*REGIONS, "Anytime"]))
        if pinned_days and chance.randrange(7) == 0:
            start = pinned_days.pop() * DAY + 30 * chance.randint(16, 40)
            task.pinned = [(start, start + 60)]
        world.tasks.append(task)
    return world
