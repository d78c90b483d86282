"""Tests timers and the timesheet."""

from playwright.sync_api import expect

from harness import TODAY, at_both_sizes


def test_time_is_added_corrected_and_saved(app):
    app.open({"projects/acme.md": "- [ ] Fix the export ^abc\n"}, "/time")
    app.click_link("Add time")
    app.fill(subject="export", time="soon")
    app.click("Add")
    expect(app.sheet.get_by_role("alert")).to_contain_text("09:00-10:30 or 45m")
    app.submit("7:00-7:50", name="time")
    app.click_link("Fix the export")
    app.submit("7:00-8:10", name="time")
    assert app.read().endswith("## Time log\n- 07:00-08:10 Fix the export for:abc\n")
    app.fill(by="project", round="15m")
    expect(app.by_key("By project")).to_contain_text("acme1h15m")
    with app.page.expect_download() as download:
        app.click_link("Save as PDF")
    assert download.value.path().read_bytes().startswith(b"%PDF")
    app.click_link("Fix the export")
    app.click("Delete")
    expect(app.content).to_contain_text("No time yet")


@at_both_sizes
def test_the_focus_timer_is_paused_and_resumed(app):
    app.open({TODAY: "- [ ] Write ^abc\n"})
    app.click("Focus 25m")
    expect(app.content.get_by_role("timer")).to_contain_text("left")
    app.click("Pause")
    expect(app.content).to_contain_text("25m left")
    app.click("Resume")
    assert [timer["left"] for timer in app.run_json("status")["timers"]] == [25]


def test_the_page_asks_about_a_forgotten_timer(app):
    app.open({TODAY: "- [/] Write started:2026-08-01T09:00Z ^abc\n"})
    app.click("Finish")
    expect(app.sheet).to_contain_text("When did you stop?")
    assert app.run_json("time", "all")["total"] == 0
    app.submit("11:30", name="end")
    assert app.run_json("time", "all")["total"] == 150


def test_the_question_about_a_forgotten_timer_does_not_discard_typed_notes(app):
    app.open({TODAY: "- [/] Write started:2026-08-01T09:00Z ^abc\n"})
    app.click_link("Write")
    app.content.locator("details:has([name=status]) > summary").click()
    app.fill(notes="Chapter two is next", status="done")
    app.content.get_by_role("button", name="Save", exact=True).click()
    app.confirm("Cancel")
    expect(app.field("notes")).to_have_value("Chapter two is next")


def test_focus_asks_before_it_discards_typed_notes(app):
    app.open({TODAY: "- [ ] Write ^abc\n"})
    app.click_link("Write")
    app.fill(notes="Chapter two is next")
    app.content.get_by_role("button", name="Focus").click()
    app.confirm("Cancel")
    expect(app.field("notes")).to_have_value("Chapter two is next")
    assert app.read() == "- [ ] Write ^abc\n"
