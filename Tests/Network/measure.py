"""Times a first sync and a poll beside Radicale, and compares what caldav-server-tester finds in the two."""

import re
import statistics
import tempfile
import time
from pathlib import Path

from programs import Dayfold, Radicale, grade_features

TASKS = 2000
ROUNDS = 11
NAMESPACES = 'xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav" xmlns:s="http://calendarserver.org/ns/"'


def report(server, path, name, content):
    response = server.send("REPORT", path, f"<{name} {NAMESPACES}>{content}</{name}>", {"Depth": "1"})
    assert response.status == 207
    return response.text


def changes(server, path, token=""):
    content = f"<d:sync-token>{token}</d:sync-token><d:sync-level>1</d:sync-level><d:prop><d:getetag/></d:prop>"
    text = report(server, path, "d:sync-collection", content)
    return re.findall(r"href>([^<]+\.ics)<", text), re.search(r"sync-token>([^<]+)<", text)[1]


def first_sync(server, path):
    """Lists the collection, and fetches every task in batches of 100."""
    paths, token = changes(server, path)
    count = 0
    for start in range(0, len(paths), 100):
        hrefs = "".join(f"<d:href>{href}</d:href>" for href in paths[start : start + 100])
        content = "<d:prop><d:getetag/><c:calendar-data/></d:prop>" + hrefs
        count += report(server, path, "c:calendar-multiget", content).count("BEGIN:VTODO")
    assert count == TASKS
    return token


def poll_tag(server, path):
    body = f"<d:propfind {NAMESPACES}><d:prop><s:getctag/><d:sync-token/></d:prop></d:propfind>"
    assert server.send("PROPFIND", path, body, {"Depth": "0"}).status == 207


def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def peak_megabytes(server):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) / 1024


def compare_speed(plan, radicale):
    line = "- [ ] Task number {0} with a longer title #work due:2027-03-{1:02} ^t{0:06}\n  A note about it.\n"
    plan.write("backlog.md", "".join(line.format(number, number % 28 + 1) for number in range(TASKS)))
    own_path, other_path = "/dav/calendars/tasks/", "/me/tasks/"
    plan.serve()
    assert radicale.send("MKCALENDAR", other_path).status == 201
    for path in changes(plan, own_path)[0]:
        file = radicale.folder / "collection-root/me/tasks" / path.rsplit("/")[-1]
        file.write_bytes(plan.send("GET", path).text.encode())
    servers = [(plan, own_path), (radicale, other_path)]
    # Radicale fills its cache on the first request, which is not counted.
    tokens = {server: first_sync(server, path) for server, path in servers}
    jobs = {
        "A first sync": first_sync,
        "A poll by `sync-collection`, with no change": lambda server, path: changes(server, path, tokens[server]),
        "A poll by `getctag`, with no change": poll_tag,
    }
    print(f"| {TASKS:,} tasks | Dayfold | Radicale | Dayfold is |\n| --- | --- | --- | --- |")
    for name, job in jobs.items():
        rounds = []
        for _ in range(ROUNDS):
            if job is first_sync:
                # Dayfold starts afresh, so that reading the plan and writing each task are counted too.
                plan.stop()
                plan.serve()
            rounds.append([milliseconds(job, *server) for server in servers])
        own, other = map(statistics.median, zip(*rounds, strict=True))
        print(f"| {name} | {own:.1f} ms | {other:.0f} ms | {other / own:.1f} times as fast |")
    print(f"| Peak memory | {peak_megabytes(plan):.0f} MB | {peak_megabytes(radicale):.0f} MB | |\n")


def compare_features(plan, radicale):
    own, other = (grade_features(server, plan.home)[0] for server in (plan, radicale))
    print("| Feature | Dayfold | Radicale |\n| --- | --- | --- |")
    for name in sorted(own | other):
        if own.get(name, "full") != other.get(name, "full"):
            print(f"| `{name}` | {own.get(name, 'full')} | {other.get(name, 'full')} |")


def main():
    for comparison in (compare_speed, compare_features):
        with tempfile.TemporaryDirectory() as folder:
            plan, radicale = Dayfold(Path(folder)), Radicale(Path(folder) / "radicale")
            try:
                comparison(plan if comparison is compare_speed else plan.serve(), radicale)
            finally:
                plan.stop()
                radicale.stop()


if __name__ == "__main__":
    main()
