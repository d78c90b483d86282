"""Times an import of 200,000 tasks in several formats, and prints the table of docs/development/benchmark.md.

Usage: python3 imports.py BINARY [TASKS [FORMAT...]]
"""

import json
import random
import subprocess
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

TODAY = date(2026, 12, 25)
WORDS = ["call", "write", "review", "plan", "buy", "fix", "send", "read", "book", "report", "garden", "letter"]


def tasks(count):
    """Yields a title, a project, a deadline and a day of completion. One task in twenty is open."""
    rng = random.Random(1)
    for index in range(count):
        day = TODAY - timedelta(days=rng.randrange(3650))
        title = f"{' '.join(rng.sample(WORDS, 3))} {index}"
        yield title, rng.choice(WORDS), day + timedelta(days=3), None if index % 20 == 0 else day


def taskwarrior(title, project, due, done):
    record = {"uuid": title, "description": title, "project": project, "due": f"{due:%Y%m%d}T120000Z"}
    return json.dumps(record | ({"status": "completed", "end": f"{done:%Y%m%d}T120000Z"} if done else {}))


def todo_txt(title, project, due, done):
    return (f"x {done} " if done else "") + f"{title} +{project} due:{due}"


def table(title, project, due, done):
    return f"{title},{project},{due},{done or ''}"


def org(title, project, due, done):
    closed = f"CLOSED: [{done} {done:%a} 12:00] " if done else ""
    return f"* {'DONE' if done else 'TODO'} {title} :{project}:\n{closed}DEADLINE: <{due} {due:%a}>"


FORMATS = {
    "Taskwarrior": ("tasks.json", [], taskwarrior),
    "todo.txt": ("todo.txt", [], todo_txt),
    "CSV": ("tasks.csv", ["title,project,due,completed"], table),
    "org-mode": ("tasks.org", [], org),
}


def measure(binary, count, name, header, line):
    """Returns the seconds and the peak megabytes of one import into an empty plan."""
    with tempfile.TemporaryDirectory() as home:
        Path(home, "plan").mkdir()
        Path(home, name).write_text("\n".join(header + [line(*task) for task in tasks(count)]) + "\n")
        environment = {"HOME": home, "TZ": "UTC", "DAYFOLD_NOW": f"{TODAY}T09:00"}
        command = ["/usr/bin/time", "--format", "%e %M", binary, "--json", "import", name]
        result = subprocess.run(command, cwd=home, env=environment, capture_output=True, text=True, check=True)
    assert json.loads(result.stdout)["added"]["tasks"] == count
    seconds, kilobytes = result.stderr.split()[-2:]
    return float(seconds), int(kilobytes) / 1024


def main():
    binary = Path(sys.argv[1]).resolve()
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 200_000
    print(f"| Import of {count:,} tasks | Time | Peak memory |\n| --- | --- | --- |")
    for title in sys.argv[3:] or FORMATS:
        seconds, megabytes = measure(binary, count, *FORMATS[title])
        print(f"| {title} | {seconds:.1f} s | {megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
