"""Measures quick add on labelled lines, as docs/development/quick-add-accuracy.md describes.

Usage: python3 Tests/Surveys/quick_add.py [--wrong] FILE...
It tests .build/release/dayfold, or the binary that DAYFOLD_BINARY names. With --wrong, it lists the misread lines.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

BINARY = os.environ.get("DAYFOLD_BINARY", Path(__file__).parents[2] / ".build/release/dayfold")
TODAY = "2027-01-04"


def run(home, *arguments):
    """Returns the JSON of a command on the plan in `home`, or None if the command fails."""
    (Path(home) / "plan").mkdir(exist_ok=True)
    settings = {"HOME": home, "TZ": "Europe/Berlin", "LC_ALL": "en_GB.UTF-8", "DAYFOLD_NOW": TODAY + "T08:00"}
    result = subprocess.run([BINARY, "--json", *arguments], env=os.environ | settings, capture_output=True, check=False)
    return json.loads(result.stdout) if result.returncode == 0 else None


def reading(line, label):
    """Adds a line to an empty plan, and returns the result with the keys of a label."""
    with tempfile.TemporaryDirectory() as home:
        added = run(home, "add", "--", line)
        if added is None:
            return {"error": True}
        repeats = added.get("repeat") is not None
        dates = [row["date"] for row in run(home, "agenda", TODAY, "2032-12-31")] if repeats else None
    is_event = "status" not in added
    day = added.get("day") or added.get("date")
    found = {
        "title": added["title"],
        "day": None if repeats or day == TODAY else day,
        "time": added["start"],
        "end": added["end"],
        "due": None if repeats else added.get("due"),
        "minutes": added.get("estimate"),
        "priority": added.get("priority"),
        "tags": added["tags"] or None,
        "place": added.get("at"),
        "remind": bool(added.get("remind")) or None,
        "someday": added.get("wait") == "someday" or None,
        "dates": dates and dates[:4],
        "until": added.get("until") if is_event else None,
        "part": added.get("region") if "part" in label else None,
    }
    if "until" in label and repeats:
        # A series is right if it stops in time, and its first dates are the labelled ones.
        found["until"] = label["until"] if dates[-1] <= label["until"] else dates[-1]
    elif "until" in label and not is_event:
        # A task for a range of days starts on the first, and is due on the last.
        found["until"], found["due"] = found["due"], None
    return {key: value for key, value in found.items() if value is not None}


def main():
    for path in (argument for argument in sys.argv[1:] if argument != "--wrong"):
        labels = [json.loads(line) for line in Path(path).read_text().splitlines()]
        right = 0
        for label in labels:
            line = label.pop("line")
            found = reading(line, label)
            right += found == label
            if found != label and "--wrong" in sys.argv:
                keys = sorted(key for key in found | label if found.get(key) != label.get(key))
                print(f"{line}  |", "; ".join(f"{key}: {found.get(key)}, not {label.get(key)}" for key in keys))
        print(f"{path}: {right} of {len(labels)} ({right / len(labels):.1%})")


if __name__ == "__main__":
    main()
