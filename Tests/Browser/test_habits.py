"""Tests habits, their statistics, and countdowns."""

import re

from playwright.sync_api import expect

from harness import TODAY, example_files

HABITS = """- name: Meditate
  since: 2026-10-13
- {name: Pushups, type: count, minimum: 5, since: 2026-10-12}
- {name: Reading, type: time, minimum: 20m}
"""


def totals(app):
    return {habit["name"]: habit["value"] for habit in app.run_json("habit")}


def test_habits_are_made_ordered_and_deleted(app):
    app.open({"backlog.md": "- [ ] Other\n"}, "/habits")
    app.click_link("New habit")
    expect(app.field("minimum")).to_be_hidden()
    app.submit("Meditate", name="name")
    app.click_link("New habit")
    app.fill(name="Read", type="count", unit="pages", minimum="10", goal="5")
    app.click("📖")
    app.click("Add")
    expect(app.sheet.get_by_role("alert")).to_contain_text("The goal must be more than the minimum")
    app.fill(goal="30")
    app.click("Add")
    app.drag("Read", app.by_key("Meditate"), at=0.2)
    read = "- name: Read\n  type: count\n  minimum: 10\n  goal: 30\n  unit: pages\n  icon: 📖\n"
    assert app.read("habits.yaml") == read + "- name: Meditate\n  type: yes-no\n"
    app.click_link("Meditate")
    app.click_link("Edit")
    app.click("Delete")
    app.confirm("Cancel")
    assert "Meditate" in app.read("habits.yaml")
    app.click("Delete")
    app.confirm("Delete")
    expect(app.titles()).to_have_text(["Read"])
    assert app.read("habits.yaml") == read


def test_one_tap_logs_and_turns_the_day_non_zero(app):
    app.page.add_init_script("window.notes = 0; OscillatorNode.prototype.stop = () => window.notes++")
    app.open({"habits.yaml": HABITS, "dayfold.yaml": "sounds: true\n"}, "/habits")
    icon = app.page.locator("link[rel=icon]")
    expect(app.content).to_contain_text("Make Today Non-Zero")
    expect(app.by_key("Meditate")).to_contain_text("Yesterday was zero. Today doesn't have to be.")
    expect(app.by_key("Pushups")).to_contain_text("Two quiet days. Let's move again.")
    expect(app.page).to_have_title("(3) Habits · Dayfold")
    app.click("+1: Pushups")
    expect(icon).to_have_attribute("href", "/assets/icon.svg")
    assert app.page.evaluate("notes") == 0
    for name in ["Done: Meditate", "+2: Pushups", "+5: Pushups", "+5m: Reading", "+10m: Reading", "+15m: Reading"]:
        app.click(name)
    assert totals(app) == {"Meditate": 1, "Pushups": 8, "Reading": 30}
    assert app.page.evaluate("notes") == 2 * 3
    expect(app.content).to_contain_text("Today is Non-Zero")
    expect(icon).to_have_attribute("href", "/assets/icon-non-zero.svg")
    expect(app.page).to_have_title("Habits · Dayfold")
    app.click("Did It!: Meditate")
    assert totals(app)["Meditate"] == 0


def test_a_tick_goes_to_the_plans_day_and_not_the_browsers(app):
    app.open({"habits.yaml": "- name: Meditate\n"}, now="2025-11-20T03:30Z", zone="America/Los_Angeles")
    app.click("Meditate", "checkbox")
    assert set(app.files()) == {"habits.yaml", "days/2025/2025-11-19.md"}
    assert "- [x] 19:30:00 Meditate" in app.read("days/2025/2025-11-19.md")


def test_a_timer_runs_in_the_title_and_outlasts_the_server(app):
    app.open({"habits.yaml": HABITS}, "/habits")
    app.click("Start the timer of Reading")
    assert "Reading: running" in app.read()
    app.stop()
    app.start(now="2026-10-14T09:35")
    expect(app.page).to_have_title(re.compile(r"▶ 25:(?!00)\d\d Reading"))
    app.click("Stop the timer of Reading")
    assert "Reading: 25m" in app.read()


def test_statistics_agree_with_the_terminal_and_the_heatmap_edits_a_day(app):
    app.open(example_files(), "/stats")
    app.click_link("Day Score")
    expect(app.by_key("Statistics").locator(".tile")).to_have_count(6)
    app.click_link("Stats")
    app.click_link("Pushups")
    expect(app.content.locator("a.heat")).to_have_count(60)
    app.click_link("9 October 2026")
    app.fill(total="25", note="forgot")
    app.click("Save")
    assert "Pushups: =25 forgot" in app.read("days/2026/2026-10-09.md")
    expect(app.content.get_by_label("9 October 2026: Goal reached, 25", exact=True)).to_be_visible()
    stats = app.run_json("habit", "stats", "Pushups")
    expect(app.by_key("Statistics")).to_contain_text(f"{stats['streak']} days Current Streak")
    expect(app.by_key("Completion Rates")).to_contain_text(f"{int(stats['rate_7'] * 100)}% 7 Days")


def test_a_freeze_bridges_a_day_and_an_achievement_is_celebrated(app):
    days = {f"days/2026/2026-10-{day:02}.md": "## Habits\n- [x] Meditate\n" for day in range(7, 13)}
    app.open({"habits.yaml": "- name: Meditate\n", **days}, "/stats/detail?name=Meditate")
    app.click_link("13 October 2026: Missed")
    app.click("Freeze this day")
    assert "Meditate: freeze" in app.read("days/2026/2026-10-13.md")
    app.go_to("/habits")
    app.click("Done: Meditate")
    expect(app.toast).to_contain_text("Achievement: 7-day streak: Meditate")
    assert "Meditate" in app.read(TODAY)
    for path, link, text in [
        ("/achievements", "7-day streak: Meditate", "<svg"),
        ("/review", "Save as CSV", "section,date"),
    ]:
        app.go_to(path)
        with app.page.expect_download() as saved:
            app.click_link(link)
        assert saved.value.path().read_text().startswith(text)


def test_countdowns_are_listed_with_their_pills(app):
    dates = [("Trip", "10-24"), ("Older", "01-01"), ("Party", "10-14"), ("Gig", "10-24"), ("Move", "10-11")]
    app.open(
        {
            "countdowns.yaml": "".join(
                f"- {{title: {title}, date: 2026-{date}, color: orange}}\n" for title, date in dates
            )
        },
        "/countdown",
    )
    pills = app.content.locator(".pill")
    expect(app.content.locator(".heading > :is(h1, p)")).to_have_text(["Countdown", "Track your special moments"])
    expect(app.titles()).to_have_text(["Party", "Trip", "Gig"])
    expect(pills).to_have_text(["Today", "10", "10"])
    expect(pills.first).to_have_css("background-color", "rgb(255, 149, 0)")
    expect(pills.last).to_have_css("border-color", "rgba(0, 0, 0, 0)")
    expect(pills.first).not_to_have_css("border-color", "rgba(0, 0, 0, 0)")
    app.click_link("Past")
    expect(pills).to_have_text(["-3", "-286"])
    expect(pills.first).to_have_css("background-color", "rgb(142, 142, 147)")


def test_a_countdown_is_added_and_edited(app):
    app.open({"backlog.md": "- [ ] Other\n"}, "/countdown")
    expect(app.content).to_contain_text("No dates yet")
    app.click_link("New date")
    app.fill(title="Lisbon", date="2027-04-02")
    app.click("✈️")
    app.click("Teal")
    app.click("Add")
    assert app.read("countdowns.yaml") == "- title: Lisbon\n  date: 2027-04-02\n  icon: ✈️\n  color: teal\n"
    app.click_link("Lisbon")
    app.write("countdowns.yaml", "- {title: First, date: 2027-01-01}\n" + app.read("countdowns.yaml"))
    app.fill(title="Porto")
    app.sheet.get_by_label("Any other shade").fill("#102030")
    app.click("Save")
    assert [(row["title"], row["color"]) for row in app.run_json("countdown")["upcoming"]] == [
        ("First", "#007aff"),
        ("Porto", "#102030"),
    ]
    expect(app.content.locator(".pill").last).to_have_css("color", "rgb(255, 255, 255)")


def test_a_broken_streak_is_frozen_and_a_reading_is_recorded(app):
    files = {f"days/2026/2026-10-{day}.md": "## Habits\n- [x] Floss\n- Weight: 81\n" for day in (10, 11, 12)}
    app.open({"habits.yaml": "- Floss\n- {name: Weight, type: measurement, unit: kg}\n", **files}, "/habits")
    app.click("Freeze yesterday to keep your 3-day streak: Floss")
    expect(app.by_key("Floss")).not_to_contain_text("Freeze")
    assert "Floss: freeze" in app.read("days/2026/2026-10-13.md")
    app.click_link("Record: Weight")
    app.submit("80.4", name="total")
    expect(app.by_key("Weight")).to_contain_text("80.4 kg")
    app.click_link("Calendar")
    app.click_link("13 October 2026: Missed")
    expect(app.sheet).to_contain_text("Weight")
