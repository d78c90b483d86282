"""Habits, their statistics, and countdowns."""

import re

from playwright.sync_api import expect

from driving import TODAY, example

HABITS = """- name: Meditate
  since: 2026-10-13
- {name: Pushups, type: count, minimum: 5, since: 2026-10-12}
- {name: Reading, type: time, minimum: 20m}
"""


def totals(app):
    return {habit["name"]: habit["value"] for habit in app.json("habit")}


def test_habits_are_made_ordered_and_deleted(app):
    app.open({"backlog.md": "- [ ] Other\n"}, "/habits")
    app.follow("New habit")
    expect(app.field("minimum")).to_be_hidden()
    app.enter("Meditate", name="name")
    app.follow("New habit")
    app.fill(name="Read", type="count", unit="pages", minimum="10", goal="5")
    app.press("📖")
    app.press("Add")
    expect(app.sheet.get_by_role("alert")).to_contain_text("The goal must be more than the minimum")
    app.fill(goal="30")
    app.press("Add")
    app.drag("Read", app.part("Meditate"), at=0.2)
    read = "- name: Read\n  type: count\n  minimum: 10\n  goal: 30\n  unit: pages\n  icon: 📖\n"
    assert app.read("habits.yaml") == read + "- name: Meditate\n  type: yes-no\n"
    app.follow("Meditate")
    app.follow("Edit")
    app.press("Delete")
    app.confirm("Cancel")
    assert "Meditate" in app.read("habits.yaml")
    app.press("Delete")
    app.confirm("Delete")
    expect(app.titles()).to_have_text(["Read"])
    assert app.read("habits.yaml") == read


def test_one_tap_logs_and_turns_the_day_non_zero(app):
    app.page.add_init_script("window.notes = 0; OscillatorNode.prototype.stop = () => window.notes++")
    app.open({"habits.yaml": HABITS, "dayfold.yaml": "sounds: true\n"}, "/habits")
    icon = app.page.locator("link[rel=icon]")
    expect(app.front).to_contain_text("Make Today Non-Zero")
    expect(app.part("Meditate")).to_contain_text("Yesterday was zero. Today doesn't have to be.")
    expect(app.part("Pushups")).to_contain_text("Two quiet days. Let's move again.")
    expect(app.page).to_have_title("(3) Habits · Dayfold")
    app.press("+1: Pushups")
    expect(icon).to_have_attribute("href", "/assets/icon.svg")
    assert app.page.evaluate("notes") == 0
    for name in ["Done: Meditate", "+5: Pushups", "+10: Pushups", "+5m: Reading", "+15m: Reading", "+30m: Reading"]:
        app.press(name)
    assert totals(app) == {"Meditate": 1, "Pushups": 16, "Reading": 50}
    assert app.page.evaluate("notes") == 2 * 3
    expect(app.front).to_contain_text("Today is Non-Zero")
    expect(icon).to_have_attribute("href", "/assets/icon-non-zero.svg")
    expect(app.page).to_have_title("Habits · Dayfold")
    app.press("Did It!: Meditate")
    assert totals(app)["Meditate"] == 0


def test_a_tick_goes_to_the_plans_day_and_not_the_browsers(app):
    app.open({"habits.yaml": "- name: Meditate\n"}, now="2025-11-20T03:30Z", zone="America/Los_Angeles")
    app.press("Done: Meditate")
    assert set(app.files()) == {"habits.yaml", "days/2025/2025-11-19.md"}
    assert "- [x] 19:30:00 Meditate" in app.read("days/2025/2025-11-19.md")


def test_a_timer_runs_in_the_title_and_outlasts_the_server(app):
    app.open({"habits.yaml": HABITS}, "/habits")
    app.press("Start the timer of Reading")
    assert "Reading: running" in app.read()
    app.stop()
    app.start(now="2026-10-14T09:35")
    expect(app.page).to_have_title(re.compile(r"▶ 25:(?!00)\d\d Reading"))
    app.press("Stop the timer of Reading")
    assert "Reading: 25m" in app.read()


def test_statistics_agree_with_the_terminal_and_the_heatmap_edits_a_day(app):
    app.open(example(), "/stats")
    app.follow("Day Score")
    expect(app.part("Statistics").locator(".tile")).to_have_count(6)
    app.follow("Stats")
    app.follow("Pushups")
    expect(app.front.locator("a.heat")).to_have_count(60)
    app.follow("9 October 2026")
    app.fill(total="25", note="forgot")
    app.press("Save")
    assert "Pushups: =25 forgot" in app.read("days/2026/2026-10-09.md")
    expect(app.front.get_by_label("9 October 2026: Goal reached, 25", exact=True)).to_be_visible()
    stats = app.json("habit", "stats", "Pushups")
    expect(app.part("Statistics")).to_contain_text(f"{stats['streak']} days Current Streak")
    expect(app.part("Completion Rates")).to_contain_text(f"{int(stats['rate_7'] * 100)}% 7 Days")


def test_a_freeze_bridges_a_day_and_an_achievement_is_celebrated(app):
    days = {f"days/2026/2026-10-{day:02}.md": "## Habits\n- [x] Meditate\n" for day in range(7, 13)}
    app.open({"habits.yaml": "- name: Meditate\n", **days}, "/stats/detail?name=Meditate")
    app.follow("13 October 2026: Missed")
    app.press("Freeze this day")
    assert "Meditate: freeze" in app.read("days/2026/2026-10-13.md")
    app.visit("/habits")
    app.press("Done: Meditate")
    expect(app.toast).to_contain_text("Achievement: 7-day streak: Meditate")
    assert "Meditate" in app.read(TODAY)
    for path, link, text in [
        ("/achievements", "7-day streak: Meditate", "<svg"),
        ("/review", "Save as CSV", "section,date"),
    ]:
        app.visit(path)
        with app.page.expect_download() as saved:
            app.follow(link)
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
    pills = app.front.locator(".pill")
    expect(app.front.locator(".heading > :is(h1, p)")).to_have_text(["Countdown", "Track your special moments"])
    expect(app.titles()).to_have_text(["Party", "Trip", "Gig"])
    expect(pills).to_have_text(["Today", "10", "10"])
    expect(pills.first).to_have_css("background-color", "rgb(255, 149, 0)")
    expect(pills.last).to_have_css("border-color", "rgba(0, 0, 0, 0)")
    expect(pills.first).not_to_have_css("border-color", "rgba(0, 0, 0, 0)")
    app.follow("Past")
    expect(pills).to_have_text(["-3", "-286"])
    expect(pills.first).to_have_css("background-color", "rgb(142, 142, 147)")


def test_a_countdown_is_added_and_edited(app):
    app.open({"backlog.md": "- [ ] Other\n"}, "/countdown")
    expect(app.front).to_contain_text("No dates yet")
    app.follow("New date")
    app.fill(title="Lisbon", date="2027-04-02")
    app.press("✈️")
    app.press("Teal")
    app.press("Add")
    assert app.read("countdowns.yaml") == "- title: Lisbon\n  date: 2027-04-02\n  icon: ✈️\n  color: teal\n"
    app.follow("Lisbon")
    app.write("countdowns.yaml", "- {title: First, date: 2027-01-01}\n" + app.read("countdowns.yaml"))
    app.fill(title="Porto")
    app.sheet.get_by_label("Any other shade").fill("#102030")
    app.press("Save")
    assert [(row["title"], row["color"]) for row in app.json("countdown")["upcoming"]] == [
        ("First", "#007aff"),
        ("Porto", "#102030"),
    ]
    expect(app.front.locator(".pill").last).to_have_css("color", "rgb(255, 255, 255)")
