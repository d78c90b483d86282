"""Tests a task's details, searching, and routines."""

from playwright.sync_api import expect

from harness import TODAY, example_files


def test_every_field_is_edited_at_the_tasks_own_link(app):
    app.open({TODAY: "- [ ] Report #old ^rep1\n- [ ] Data ^dat1\n"}, "/task/rep1")
    app.content.get_by_text("More fields").click()
    app.fill(title="Write report", notes="Ask **first**\n- one", time="2-3pm", due="friday 17:00", priority="high")
    app.fill(
        estimate="90m", tags="work", project="q4", remind="-15m", at="office", spent="5m", after="Data", carry="once"
    )
    app.click("Save")
    task = app.run_json("show", "rep1")
    expected = {"title": "Write report", "notes": "Ask **first**\n- one", "start": "14:00", "due": "2026-10-16T17:00"}
    expected |= {"priority": "high", "estimate": 90, "tags": ["work"], "project": "q4", "remind": "-15m"}
    expected |= {"at": "office", "spent": 5, "after": "dat1", "carry": "once"}
    assert {key: task[key] for key in expected} == expected
    app.click_link("Write report")
    expect(app.sheet.locator(".notes strong")).to_have_text("first")


def test_a_rejected_edit_keeps_what_was_typed(app):
    app.open({TODAY: "- [ ] Report ^rep1\n"})
    app.click_link("Report")
    app.fill(notes="Long thoughts", estimate="soon")
    app.click("Save")
    expect(app.sheet.get_by_role("alert")).to_contain_text('"soon"')
    app.page.keyboard.press("Escape")
    app.confirm("Cancel")
    expect(app.field("notes")).to_have_value("Long thoughts")
    assert app.read() == "- [ ] Report ^rep1\n"


def test_subtasks_and_attachments(app):
    app.open({TODAY: "- [ ] Essay ^ess1\n"})
    app.click_link("Essay")
    for step in ["Read", "Draft", "Edit"]:
        app.submit(step)
    app.tick("Read")
    expect(app.by_key("Subtasks")).to_contain_text("1/3 · 33%")
    app.click("Move Edit up")
    app.drag("Draft", app.sheet.locator(".row", has_text="Read"), at=0.2)
    assert app.read() == "- [ ] Essay ^ess1\n  - [ ] Draft\n  - [x] Read\n  - [ ] Edit\n"
    app.click("Delete Edit")
    app.click("Tick all")
    assert app.read() == "- [ ] Essay ^ess1\n  - [x] Draft\n  - [x] Read\n"

    upload = app.sheet.get_by_label("Attach a file")
    upload.set_input_files({"name": "my page.html", "mimeType": "text/html", "buffer": b"<script>alert(1)</script>"})
    with app.page.expect_download() as saved:
        app.click_link("my page.html")
    assert saved.value.path().read_text() == app.read("attachments/my page.html") == "<script>alert(1)</script>"
    upload.set_input_files({"name": "big.bin", "mimeType": "text/plain", "buffer": bytes((10 << 20) + 1)})
    expect(app.toast).to_contain_text("The limit is 10 MB")
    assert "attachments/big.bin" not in app.files()


def test_titles_and_notes_stay_text(app):
    title = '<img src=x onerror=alert(1)> "quoted" & co'
    notes = "  <script>alert(1)</script>\n\n  [run](javascript:alert(1)) ![far](https://example_files.invalid/a.png)\n"
    app.open({TODAY: f"- [ ] {title} ^bad1\n{notes}"})
    app.click_link(title)
    expect(app.sheet.locator("h1")).to_have_text(title)
    expect(app.field("title")).to_have_value(title)
    expect(app.sheet.locator(".notes")).to_contain_text("<script>alert(1)</script>")
    expect(app.page.locator("body script, img:not(.logo), a[href^=javascript]")).to_have_count(0)


def test_search_filters_projects_and_history(app):
    app.open(example_files(), "/tasks")
    app.submit("budget", name="q")
    expect(app.titles()).to_have_text(["Finish project proposal", "Review the budget"])
    expect(app.by_key("saved")).to_contain_text("budget")
    app.fill(q="", due="this-week", tag="work")
    expect(app.titles()).to_have_text(["Review the budget"])
    app.submit("soon", name="name")
    assert {"name": "soon", "filter": "due:this-week tag:work"} in app.run_json("filter")
    app.click_link("pressing")
    expect(app.titles()).to_have_text([task["title"] for task in app.run_json("list", "@pressing")])
    app.fill(filter="priorty:high")
    expect(app.by_key("results")).to_contain_text('Did you mean "priority"?')
    app.open_tab("Projects")
    app.click_link("garden")
    expect(app.titles()).to_have_text([task["title"] for task in app.run_json("list", "project:garden")])
    app.open_tab("Tasks")
    app.click_link("History")
    expect(app.titles("2026-10-14")).to_have_text(["Reply to emails"])


def test_a_routine_is_made_skipped_changed_and_deleted(app):
    app.open({"backlog.md": "- [ ] Other\n"}, "/routines")
    app.click_link("New routine")
    app.fill(text="Workout", repeat="every wednesday", region="evening")
    app.click("Add")
    app.go_to("/")
    app.click_link("Actions for Workout")
    app.click("Skip this one")
    assert "- [-] Workout ^workout-20261014" in app.read()
    app.go_to("/routines")
    app.click_link("Workout")
    app.fill(repeat="every friday", subtasks="Warm up\n\nLift\n")
    app.click("Save")
    routine = app.run_json("routine", "workout")
    assert (routine["next"][0], routine["subtasks"], routine["region"]) == (
        "2026-10-16",
        ["Warm up", "Lift"],
        "evening",
    )
    app.click_link("Workout")
    app.click("Delete")
    app.confirm("Delete")
    assert app.run_json("routine") == []
