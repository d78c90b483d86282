"""Tests triage and reviews."""

from playwright.sync_api import expect

from harness import TODAY, at_both_sizes

FILES = {
    "days/2026/2026-10-13.md": "- [ ] Invoice ^invoice\n- [ ] Minutes ^minutes\n- [ ] Stamps ^stamps\n",
    "backlog.md": "- [ ] Report ~2h due:2026-10-15 added:2026-10-01 ^report\n- [ ] Loft added:2026-06-01 ^loft\n",
}


def question(app):
    return app.by_key("question").locator(".title")


@at_both_sizes
def test_the_morning_triage_ends_with_a_planned_day(app):
    app.open(FILES)
    app.click_link("Plan the day: 3 to decide")
    for title, answer in [("Invoice", "Tomorrow"), ("Minutes", "Done")]:
        expect(question(app)).to_have_text(title)
        app.click(answer)
    app.click("Undo", within=app.toast)
    app.click_link("Skip")
    expect(question(app)).to_have_text("Stamps")
    app.press_keys("d")
    app.click("Plan the day like this")
    expect(app.titles("morning").first).to_have_text("Report")
    assert app.run_json("show", "invoice")["day"] == "2026-10-15"
    assert app.run_json("show", "stamps")["status"] == "dropped"


@at_both_sizes
def test_the_evening_and_the_week_are_triaged(app):
    app.open({TODAY: "- [ ] Laundry\n", "backlog.md": FILES["backlog.md"]}, now="2026-10-14T20:00")
    app.click_link("Close the day: 1 to decide")
    app.fill(day="2026-10-17")
    app.click("Plan for that day")
    assert app.run_json("show", "laundry")["day"] == "2026-10-17"
    app.click_link("Week")
    expect(question(app)).to_have_text("Loft")
    app.click("Someday")
    expect(app.content).to_contain_text("Nothing left to decide")


@at_both_sizes
def test_on_a_monday_the_review_is_of_last_week_and_its_rows_can_be_ticked(app):
    files = {TODAY: "## Morning\n### Must-do\n- [ ] Report ^report\n- [x] Mail\n"}
    app.open(files, "/review", now="2026-10-19T09:00")
    expect(app.content).to_contain_text("12 Oct to 18 Oct 2026")
    expect(app.content.locator("svg.chart").first).to_be_visible()
    app.tick("Report")
    expect(app.by_key("Must-Dos")).to_contain_text("done later")
