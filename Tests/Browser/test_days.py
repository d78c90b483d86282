"""Tests planning a day, with its regions, buckets, the Backlog, and what to do next."""

from playwright.sync_api import expect

from harness import TODAY, on_a_phone

PLANNED = """## Morning
### Must-do
- [ ] Finish project proposal ^aaa1
### Complementary
- [ ] Reply to emails ^bbb1
### Misc
- [ ] Water plants ^ccc1
- [ ] Feed the cat ^ddd1
"""


def places(app):
    return [(task["title"], task["region"], task["bucket"]) for task in app.run_json("list")]


def test_a_new_user_sees_the_welcome_and_plans_a_morning(app):
    app.open({})
    expect(app.content).to_contain_text("Make every day count")
    assert not app.folder.exists()
    app.click("Get Started")
    assert "format: 1" in app.read("dayfold.yaml")
    app.click_link("Morning region")
    for title, bucket in [
        ("Finish project proposal", "Must-Do"),
        ("Reply to emails", "Complementary"),
        ("Water plants", "Misc"),
    ]:
        app.click(bucket, "radio")
        app.submit(title)
        expect(app.titles(f"Morning {bucket}")).to_have_text([title])
        expect(app.field("text")).to_have_value("")
    app.click_link("Today")
    expect(app.content.get_by_label("Morning region, 1 Must-Do, 1 Complementary, 1 Misc, 0% complete")).to_be_visible()
    expect(app.by_key("morning")).to_contain_text("Complementary 1/3")
    assert [bucket for _, _, bucket in places(app)] == ["must-do", "complementary", "misc"]


def test_the_must_do_is_dominant_and_unlocks_the_rest(app):
    app.open({TODAY: PLANNED, "dayfold.yaml": "lock_complementary: true\n"}, "/region/morning")
    sizes = app.titles().evaluate_all("titles => titles.map(title => parseFloat(getComputedStyle(title).fontSize))")
    assert sizes[0] > sizes[1] > sizes[2]
    app.tick("Reply to emails")
    expect(app.toast).to_contain_text("is locked until the Must-Do is done")
    expect(app.content.get_by_label("Complete Reply to emails")).not_to_be_checked()
    app.tick("Finish project proposal")
    app.tick("Reply to emails")
    expect(app.titles().first).to_have_css("text-decoration-line", "line-through")
    expect(app.by_key("Morning Complementary")).to_contain_text("0/3")
    assert app.read() == PLANNED.replace("[ ]", "[x]", 2).replace(" ^", " done:09:10 ^", 2)


def test_finishing_offers_the_next_task_and_can_be_undone(app):
    app.open({TODAY: PLANNED})
    app.click("Start")
    assert "[/] Finish project proposal started:2026-10-14T09:10Z" in app.read()
    assert "Finish project proposal · (4) Today" in app.page.title()
    started = app.read()
    app.click("Finish")
    expect(app.toast).to_contain_text("Next: Reply to emails")
    app.click("Undo", within=app.toast)
    assert app.read() == started
    app.click("Redo", within=app.toast)
    app.tick("Water plants")
    app.click("Start", within=app.toast)
    assert "[/] Reply to emails" in app.read()
    expect(app.content).to_contain_text("2 of 4 done")


def test_the_undo_key_takes_back_the_last_change_that_is_still_in_force(app):
    files = {TODAY: "".join(f"- [ ] {title} ^{title.lower()}\n  A note\n" for title in ("One", "Two", "Three", "Four"))}
    app.open(files)
    for title in ("One", "Two", "Three", "Four"):
        app.tick(title)
    app.run_json("undo")
    app.open_tab("Settings")
    app.click_link("Recent changes")
    app.click('Undo done "One"')
    expect(app.toast).to_contain_text('Undone: done "One"')
    for title in ("Three", "Two"):
        app.page.keyboard.press("u")
        expect(app.toast).to_contain_text(f'Undone: done "{title}"')
    app.click("Redo", within=app.toast)
    expect(app.toast).to_contain_text('Redone: done "Two"')
    app.page.keyboard.press("u")
    expect(app.toast).to_contain_text('Undone: done "Two"')
    assert app.read() == files[TODAY]


def test_leftovers_are_triaged_and_a_full_region_explains_itself(app):
    full = "## Afternoon\n### Must-do\n- [ ] M\n### Complementary\n- [ ] C1\n- [ ] C2\n### Misc\n"
    files = {
        TODAY: full + "".join(f"- [ ] Small {number}\n" for number in range(5)),
        "days/2026/2026-10-13.md": "## Afternoon\n- [ ] Finish report ^rep1\n- [x] Lunch\n",
        "backlog.md": "- [ ] Expired project research\n",
    }
    app.open(files)
    app.click_link("Backlog, 2 tasks")
    expect(app.titles("yesterday")).to_have_text(["Finish report"])
    app.click_link("Actions for Finish report")
    app.click("Afternoon Complementary 2/3")
    assert ("Finish report", "afternoon", "complementary") in places(app)
    assert "- [>] Finish report ^rep1" in app.read("days/2026/2026-10-13.md")

    before = app.files()
    app.click_link("Actions for Expired project research")
    app.click("Afternoon Misc 5/5 · full")
    expect(app.toast).to_contain_text("Afternoon region full (1 Must-Do, 3 Complementary, 5 Misc)")
    assert app.files() == before
    app.click("Delete")
    assert app.read("backlog.md") == "\n"
    app.click_link("Afternoon")
    expect(app.by_key("full")).to_contain_text("Afternoon region full")


def test_tasks_move_by_dragging_and_by_buttons(app):
    app.open({TODAY: PLANNED}, "/region/morning")
    app.drag("Feed the cat", app.by_key("ccc1"), at=0.2)
    expect(app.titles("Morning Misc")).to_have_text(["Feed the cat", "Water plants"])
    app.drag("Feed the cat", app.by_key("ccc1"), at=0.8)
    assert app.read() == PLANNED
    app.click_link("Actions for Feed the cat")
    app.click("Move up")
    assert app.read().index("cat") < app.read().index("plants")
    app.drag("Water plants", app.by_key("Morning Complementary"), at=0.9)
    app.drag("Feed the cat", app.content.get_by_role("link", name="Evening"))
    app.drag("Reply to emails", app.content.get_by_role("link", name="Backlog"))
    assert places(app)[1:] == [
        ("Water plants", "morning", "complementary"),
        ("Feed the cat", "evening", "misc"),
        ("Reply to emails", "backlog", None),
    ]


@on_a_phone
def test_swiping_ticks_a_task_or_opens_its_menu(app):
    app.open({TODAY: PLANNED}, "/region/morning")

    def touch(key, across=0, down=0, until=None):
        box = app.by_key(key).bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, share in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)]:
            app.touch(kind, (x + across * share, y + down * share))
        if until:
            expect(until).to_be_visible()
        app.touch("touchEnd")
        app.wait_until_idle()

    # The clock stands still, so that a slow machine cannot turn a swipe into a long press.
    app.page.clock.install(time=0)
    app.page.clock.pause_at(3600)
    touch("bbb1", across=50)
    touch("bbb1", across=100, down=140)
    touch("ccc1", across=120, until=app.page.locator(".armed[data-swipe=Done]"))
    expect(app.toast).to_contain_text("Done: Water plants")
    assert app.read() == PLANNED.replace("[ ] Water plants", "[x] Water plants done:09:10")
    touch("ddd1", across=-120, until=app.page.locator(".armed[data-swipe=Move]"))
    expect(app.sheet.locator("h1")).to_have_text("Feed the cat")
    app.click("Close")
    app.page.clock.resume()
    touch("bbb1", until=app.sheet)
    expect(app.sheet.get_by_role("button", name="Move up")).to_be_visible()


def test_quick_add_shows_what_it_understands_before_it_writes(app):
    app.open({TODAY: PLANNED})
    before = app.files()
    app.field("text").fill("Call John tomorrow at 2pm urgent")
    expect(app.content.locator(".understood .chip")).to_have_text(
        ["tomorrow → Thu 15 Oct", "at 2pm → 14:00", "urgent → high priority"]
    )
    assert app.files() == before
    app.click("Add")
    assert "- [ ] 14:00 Call John !high" in app.read("days/2026/2026-10-15.md")
    expect(app.by_key("Next 7 days")).to_contain_text("Call John")
    app.submit("Another must-do")
    expect(app.content.get_by_role("alert")).to_contain_text("Morning region full")
    expect(app.field("text")).to_have_value("Another must-do")


def test_an_empty_day_offers_templates_and_events_join_the_timeline(app):
    app.open({"backlog.md": "- [ ] Pay the fine due:2026-10-01 added:2026-09-01\n"})
    expect(app.titles("Overdue")).to_have_text(["Pay the fine"])
    app.tick("Pay the fine")
    app.click("Errands")
    assert "Buy groceries" in app.read()
    app.click_link("Add event")
    app.submit("Dentist 3-4pm")
    expect(app.by_key("Timeline")).to_contain_text("Dentist 15:00-16:00")
    app.click_link("Dentist")
    app.fill(time="16:00-17:00")
    app.click("Save")
    assert "- 16:00-17:00 Dentist" in app.read()
    app.click_link("Dentist")
    app.click("Delete")
    assert "Dentist" not in app.read()


def test_a_day_can_be_worked_through_with_only_the_keyboard(app):
    app.open({TODAY: PLANNED}, "/region/morning")
    app.press_keys("j", "j", "x")
    assert "[x] Reply to emails" in app.read()
    expect(app.content.get_by_label("Complete Reply to emails")).to_be_focused()
    app.press_keys("j", "x")
    assert app.read().count("[x]") == 2
    app.press_keys("u", "u", "u")
    assert app.read() == PLANNED
    app.content.get_by_label("Complete Reply to emails").focus()
    app.press_keys("m", "Tab", "Tab", "Tab", "Tab", "Enter")
    assert ("Reply to emails", "afternoon", "must-do") in places(app)
    app.press_keys("n", "T", "e", "a", "Enter")
    assert "- [ ] Tea " in app.read()
    app.field("text").blur()
    app.press_keys("?")
    app.click("Use single-key shortcuts in this browser", "switch")
    app.press_keys("Escape", "3")
    expect(app.sheet).to_be_hidden()
    expect(app.content.locator("h1")).to_have_text("Morning")


def test_the_backlog_plans_the_day_that_was_open(app):
    app.open({"backlog.md": "- [ ] Report\n"}, "/?day=2026-10-15")
    app.click_link("Backlog, 1 task")
    app.drag("Report", app.content.get_by_role("link", name="Evening"))
    assert app.run_json("show", "report")["day"] == "2026-10-15"


def test_an_overbooked_region_is_marked(app):
    app.open({TODAY: "## Morning\n- [ ] Report ~5h\n"})
    expect(app.by_key("morning").locator(".chip.over")).to_have_text("2h10m over")
