"""Checks that a generated RRULE gives dateutil's instances, both in a read-only calendar and after an import."""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path

from dateutil.rrule import rrulestr

FIRST = datetime(2027, 1, 4)
LAST = datetime(2028, 3, 5, 23, 59)
WEEKDAYS = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]
RULES_PER_PLAN = 100


def day_parts(frequency, rng):
    """Returns parts that pick days. dateutil needs minutes for a rule with no instance, so none contradicts another."""

    def some(values):
        return ",".join(map(str, rng.sample(list(values), rng.choice([1, 1, 2, 3]))))

    def signed(limit):
        return [*range(-limit, 0), *range(1, limit + 1)]

    choices = [{}, {"BYDAY": some(WEEKDAYS)}, {"BYDAY": some(WEEKDAYS)}]
    if frequency != "WEEKLY":
        choices += [{"BYMONTHDAY": some(signed(28))}, {"BYMONTHDAY": some([1, 15, -1, 29, 30, 31]) + ",2"}]
    if frequency in ("MONTHLY", "YEARLY"):
        choices += [
            {"BYDAY": some(f"{position}{day}" for position in signed(4) for day in WEEKDAYS)},
            {"BYDAY": rng.choice(["MO,TU,WE,TH,FR", some(WEEKDAYS)]), "BYSETPOS": some(signed(3))},
        ]
    parts = rng.choice(choices)
    if frequency == "YEARLY" and rng.random() < 0.25:
        return rng.choice([{"BYYEARDAY": some(signed(365))}, {"BYWEEKNO": some(signed(51)), "BYDAY": some(WEEKDAYS)}])
    if rng.random() < (0.7 if frequency == "YEARLY" else 0.2):
        parts["BYMONTH"] = some(range(1, 13))
    return parts


def generate(seed):
    """Returns a rule, and a start that is one of its instances."""
    rng = random.Random(seed)
    frequency = rng.choice(["DAILY", "WEEKLY", "WEEKLY", "MONTHLY", "MONTHLY", "YEARLY", "YEARLY"])
    parts = {"FREQ": frequency} | day_parts(frequency, rng)
    parts["INTERVAL"] = rng.choice([1, 1, 1, 5, 11] if "BYMONTH" in parts else [1, 1, 1, 2, 3, 4])
    if rng.random() < 0.3:
        parts["WKST"] = rng.choice(WEEKDAYS)
    origin = datetime(2025, 1, 1, 9, 30) + timedelta(days=rng.randrange(900))
    if "BYMONTH" in parts:
        origin = origin.replace(day=min(origin.day, 28))
    text = ";".join(f"{name}={value}" for name, value in parts.items())
    start = rrulestr(text, dtstart=origin)[0]
    until = start + timedelta(days=rng.randrange(900))
    return text + rng.choice(["", "", f";COUNT={rng.randrange(1, 60)}", f";UNTIL={until:%Y%m%dT%H%M%S}"]), start


def calendar(rules):
    lines = ["BEGIN:VCALENDAR"]
    for title, (text, start) in rules.items():
        lines += ["BEGIN:VEVENT", f"UID:{title}", f"SUMMARY:{title}", f"DTSTART:{start:%Y%m%dT%H%M%S}"]
        lines += [f"RRULE:{text}", "END:VEVENT"]
    return "\r\n".join([*lines, "END:VCALENDAR", ""])


def instances(rules, is_import):
    """Returns Dayfold's instances by title, and the number of routines in the plan."""
    with tempfile.TemporaryDirectory() as home:

        def run(*arguments):
            environment = {"HOME": home, "TZ": "Europe/Berlin", "DAYFOLD_NOW": f"{FIRST:%Y-%m-%d}T08:00"}
            command = [os.environ["DAYFOLD_BINARY"], "--json", *arguments]
            return json.loads(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)

        Path(home, "plan/calendars").mkdir(parents=True)
        path = Path(home, "rules.ics" if is_import else "plan/calendars/rules.ics")
        path.write_text(calendar(rules))
        routine_count = run("import", path)["added"]["routines"] if is_import else 0
        found = defaultdict(list)
        for row in run("agenda", f"{FIRST:%Y-%m-%d}", f"{LAST:%Y-%m-%d}"):
            found[row["title"]].append(f"{row['date']} {row['start']}")
        return found, routine_count


def main():
    count = int(sys.argv[1])
    wrong = set()
    routine_count = 0
    for first in range(0, count, RULES_PER_PLAN):
        rules = {f"R{seed}": generate(seed) for seed in range(first, min(first + RULES_PER_PLAN, count))}
        shown, _ = instances(rules, is_import=False)
        imported, routines = instances(rules, is_import=True)
        routine_count += routines
        for title, (text, start) in rules.items():
            expected = [
                f"{time:%Y-%m-%d %H:%M}" for time in rrulestr(text, dtstart=start).between(FIRST, LAST, inc=True)
            ]
            for way, found in [("shown", shown[title]), ("imported", imported[title])]:
                if found != expected:
                    wrong.add(title)
                    print(f"{title} {text} from {start}, {way}, differs on", sorted(set(found) ^ set(expected))[:3])
    print(f"repeat rules: {count - len(wrong)} of {count} agree with dateutil; {routine_count} became routines")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
