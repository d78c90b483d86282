"""Real CalDAV clients read and write a plan."""

import datetime
import json

import caldav
from programs import grade_features, run_tool

# Neither iOS nor DAVx5 needs these. docs/development/caldav.md explains each.
UNSUPPORTED = {
    "freebusy-query",
    "principal-search",
    "save",
    "save-load.journal",
    "save-load.todo.recurrences.count",
    "scheduling",
    "search.recurrences.expanded",
    "search.recurrences.includes-implicit.todo",
    "search.recurrences.includes-implicit.todo.pending",
    "search.text.comp-type-optional",
    "url.encode-at.identity",
}


def storage(name, server):
    trust = f'verify = "{server.authority}"\n' if server.authority else ""
    account = f'url = "{server.url}"\nusername = "{server.user}"\npassword = "{server.password}"\n'
    return f'[storage {name}]\ntype = "caldav"\n{account}{trust}'


def set_up_vdirsyncer(plan, other_storage):
    folder = plan.home / ".config/vdirsyncer"
    folder.mkdir(parents=True)
    pair = '[pair plan]\na = "dayfold"\nb = "other"\ncollections = ["from a"]\nmetadata = ["displayname"]\n'
    pair += 'conflict_resolution = "a wins"\n'
    general = f'[general]\nstatus_path = "{plan.home}/status"\n'
    (folder / "config").write_text(general + pair + storage("dayfold", plan) + other_storage)
    run_tool("vdirsyncer", "discover", home=plan.home, text="y\n" * 9)
    run_tool("vdirsyncer", "metasync", home=plan.home)
    return lambda: run_tool("vdirsyncer", "sync", "--force-delete", home=plan.home)


def set_up_local_copy(plan):
    lists = plan.home / "lists"
    sync = set_up_vdirsyncer(plan, f'[storage other]\ntype = "filesystem"\npath = "{lists}"\nfileext = ".ics"\n')
    for name, text in {
        "todoman/config.py": f'path = "{lists}/*"\ndate_format = "%Y-%m-%d"\ntime_format = "%H:%M"\ndefault_due = 0\n',
        "khal/config": f"[default]\ndefault_calendar = plan\n[calendars]\n[[plan]]\npath = {lists}/calendar\n"
        "[locale]\ntimeformat = %H:%M\n"
        "dateformat = %Y-%m-%d\nlongdateformat = %Y-%m-%d\ndatetimeformat = %Y-%m-%d %H:%M\n"
        "longdatetimeformat = %Y-%m-%d %H:%M\nlocal_timezone = Europe/Berlin\ndefault_timezone = Europe/Berlin\n",
    }.items():
        (plan.home / ".config" / name).parent.mkdir()
        (plan.home / ".config" / name).write_text(text)
    sync()
    return sync


def test_todoman_adds_edits_ticks_moves_and_deletes_over_tls(plan):
    plan.write("projects/garden.md", "# garden\n")
    plan.write("habits.yaml", "- name: Stretch\n")
    sync = set_up_local_copy(plan.serve("--tls"))

    def todo(*words):
        return run_tool("todo", *words, home=plan.home)

    def number(title):
        return next(str(task["id"]) for task in json.loads(todo("--porcelain", "list")) if task["summary"] == title)

    before = plan.files
    sync()
    assert plan.files == before

    todo("new", "--list", "Dayfold", "--due", "2027-01-05 17:00", "--priority", "high", "Buy milk #1, due:soon")
    todo("edit", number("Write the report"), "--due", "2027-01-09 12:00")
    todo("done", number("Stretch"))
    sync()
    tasks = {task["title"]: task for task in plan.json("list")}
    assert [tasks["Buy milk #1, due:soon"][key] for key in ("due", "priority")] == ["2027-01-05T17:00", "high"]
    assert "- [ ] Write the report ~2h #work due:2027-01-09T12:00 ^report1\n  Ask for the" in plan.read("backlog.md")
    assert plan.json("habit")[0]["done"]

    plan.write("backlog.md", plan.read("backlog.md").replace("Write the report", "Write the summary"))
    sync()
    todo("move", "--list", "garden", number("Write the summary"))
    todo("delete", "--yes", number("Buy milk #1, due:soon"))
    sync()
    sync()
    assert [(task["id"], task["project"], task["estimate"]) for task in plan.json("list")] == [
        ("report1", "garden", 120)
    ]


def test_khal_shows_and_adds_events(plan):
    plan.write("routines.yaml", "- {title: Standup, type: event, time: 09:30-10:00, repeat: every weekday}\n")
    plan.write("countdowns.yaml", "- {title: Lisbon, date: 2026-12-29}\n")
    plan.write("days/2026/2026-12-29.md", "## Time blocks\n- 13:00-15:00 Write the report for:report1\n")
    plan.run("skip", "standup", "--day", "2026-12-28")
    sync = set_up_local_copy(plan.serve())
    words = ["list", "--format", "{start-date} {start-time} {title}", "--day-format", "", "2026-12-28", "2d"]
    listed = run_tool("khal", *words, home=plan.home).splitlines()
    assert listed == ["2026-12-29  Lisbon", "2026-12-29 09:30 Standup", "2026-12-29 13:00 Write the report"]

    run_tool("khal", "new", "2027-01-04", "15:00", "16:30", "Dentist", "--location", "Main Street 1", home=plan.home)
    run_tool("khal", "new", "2027-01-05", "19:00", "20:00", "Choir", "--repeat", "weekly", home=plan.home)
    sync()
    assert '- 15:00-16:30 Dentist at:"Main Street 1"' in plan.read("days/2027/2027-01-04.md")
    assert "19:00-20:00 Choir" in plan.run("agenda", "2027-02-02", "2027-02-02").stdout


def test_the_caldav_library_follows_hand_edits_by_sync_token(plan):
    plan.serve()
    client = caldav.DAVClient(url=plan.url, username=plan.user, password=plan.password)
    tasks = client.principal().calendar(name="Dayfold")
    copy = tasks.objects(load_objects=True)
    added = tasks.save_todo(summary="Call Jo", due=datetime.date(2027, 1, 4))
    added.complete()
    assert [task["status"] for task in plan.json("list", "--all") if task["title"] == "Call Jo"] == ["done"]

    plan.write("backlog.md", plan.read("backlog.md").replace("^report1", "^report2"))
    changed, deleted = copy.sync()
    assert sorted(str(task.icalendar_component["summary"]) for task in changed) == ["Call Jo", "Write the report"]
    assert [str(task.url).rsplit("/")[-1] for task in deleted] == ["report1.ics"]


def test_vdirsyncer_bridges_to_another_server(plan, radicale):
    sync = set_up_vdirsyncer(plan.serve(), storage("other", radicale))
    sync()
    client = caldav.DAVClient(url=radicale.url, username="me", password="me")
    tasks = client.principal().calendar(name="Dayfold")
    (report,) = tasks.todos()
    report.complete()
    tasks.save_todo(summary="From the other server")
    sync()
    assert "- [x] Write the report ~2h #work due:2027-01-08" in plan.read("backlog.md")

    plan.run("add", "From the plan", "--backlog")
    sync()
    before = plan.files
    sync()
    assert plan.files == before
    titles = sorted(str(task.icalendar_component["summary"]) for task in tasks.todos())
    assert titles == sorted(task["title"] for task in plan.json("list")) == ["From the other server", "From the plan"]


def test_the_server_tester_finds_nothing_broken(plan):
    grades, report = grade_features(plan.serve(), plan.home)
    lacking = {name for name, grade in grades.items() if grade not in ("full", "unknown")}
    assert lacking == UNSUPPORTED, json.dumps(report, indent=1)
    assert "broken" not in grades.values()
    assert plan.run("check").returncode == 0
