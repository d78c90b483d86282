"""Tests the week's time grid, with a mouse, a finger, the keyboard and taps."""

from playwright.sync_api import expect

from harness import TODAY, TOMORROW, at_both_sizes, on_a_phone

FILES = {
    "dayfold.yaml": "hours:\n  default: [mon-fri 09:00-17:00]\n",
    "backlog.md": "- [ ] Report ~2h due:2026-10-20 ^report\n- [ ] Slides ~1h ^slides\n",
    TODAY: "- [ ] 14:00-15:00 Call ^call\n\n## Events\n- 09:30-10:30 Standup ^standup\n",
}
PINNED = FILES | {TOMORROW: "## Time blocks\n- 09:00-10:00 Slides for:slides\n"}


def column(app, day):
    return app.content.locator(f".grid-column[data-day='2026-10-{day}']")


def block(app, title):
    return app.content.locator(".block", has_text=title).first


def point_at(app, day, hour):
    first, last = (int(column(app, day).get_attribute(f"data-{edge}")) for edge in ("first", "last"))
    box = column(app, day).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] * (hour * 60 - first) / (last - first)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(app, start, end):
    if app.is_phone:
        app.touch("touchStart", start)
        expect(app.page.locator(".lifted")).to_be_visible()
        app.touch("touchMove", end)
        app.touch("touchEnd")
    else:
        app.page.mouse.move(*start)
        app.page.mouse.down()
        app.page.mouse.move(*end, steps=3)
        app.page.mouse.up()
    expect(app.page.locator(".lifted")).to_have_count(0)
    app.wait_until_idle()


def test_the_grid_is_to_scale_and_agrees_with_the_terminal(app):
    app.open(FILES, "/week")
    heights = [block(app, title).bounding_box()["height"] + 2 for title in ("Standup", "Report")]
    assert round(heights[1] / heights[0], 1) == 2
    suggested = [
        f"{row['title']} {row['start']}-{row['end']} · Suggested" for row in app.run_json("schedule")["blocks"]
    ]
    expect(app.content.locator(".block.suggestion > a")).to_have_text(suggested)
    expect(app.by_key("Deadlines")).to_contain_text("It fits")


def test_a_task_is_dragged_to_an_hour_and_a_day_and_back(app):
    app.open(FILES, "/week")
    drag(app, middle(app.by_key("slides").locator(".title")), point_at(app, 15, 11))
    assert "- 11:00-12:00 Slides for:slides" in app.read(TOMORROW)
    expect(column(app, 14)).not_to_contain_text("Slides")
    drag(app, middle(block(app, "Slides")), middle(app.by_key("Backlog").locator("h2")))
    assert "Slides" not in app.read(TOMORROW)
    drag(app, middle(app.by_key("report").locator(".title")), middle(app.by_key("2026-10-16").locator(".load")))
    assert app.run_json("show", "report")["day"] == "2026-10-16"
    expect(column(app, 16)).to_contain_text("Report")


@at_both_sizes
def test_blocks_are_moved_and_resized_by_dragging(app):
    app.open(PINNED, "/week")
    drag(app, middle(block(app, "Standup")), point_at(app, 15, 11))
    assert "- 10:30-11:30 Standup" in app.read(TOMORROW)
    drag(app, middle(block(app, "Slides").locator(".resize")), point_at(app, 15, 10.5))
    assert "- 09:00-10:30 Slides" in app.read(TOMORROW)
    app.click("Undo", within=app.toast)
    assert "- 09:00-10:00 Slides" in app.read(TOMORROW)


def test_the_arrow_keys_move_and_resize_a_block(app):
    app.open(FILES, "/week")
    block(app, "Call").locator("a").focus()
    for key in ("ArrowDown", "ArrowRight", "Shift+ArrowDown"):
        app.page.keyboard.press(key)
    expect(block(app, "Call")).to_contain_text("14:15-15:30")
    assert "- [ ] 14:15-15:30 Call" in app.read(TOMORROW)
    expect(block(app, "Call").locator("a")).to_be_focused()


@on_a_phone
def test_everything_can_be_placed_by_tapping(app):
    app.open(PINNED, "/week")
    app.click_link("Report", within=column(app, 14))
    app.fill(day="2026-10-16", start="13:00", end="14:30")
    app.click("Accept")
    assert "- 13:00-14:30 Report" in app.read("days/2026/2026-10-16.md")
    app.click_link("Slides", within=column(app, 15))
    app.click("Unpin")
    app.click_link("Actions for Slides")
    app.fill(day="2026-10-15", start="15:00")
    app.click("Move to that day")
    assert app.read(TOMORROW).endswith("- 15:00-16:00 Slides for:slides\n")


@at_both_sizes
def test_a_day_and_the_week_are_accepted(app):
    app.open(FILES | {"projects/book.md": "- [ ] Chapter ~12h\n"}, "/week")
    app.click("Accept Wednesday 14 October 2026")
    expect(column(app, 14).locator(".suggestion")).to_have_count(0)
    assert TOMORROW not in app.files()
    app.click("Accept the week")
    expect(app.content.locator(".block.suggestion")).to_have_count(0)
    assert "Chapter" in app.read(TOMORROW)


def test_one_suggestion_is_accepted_and_the_timeline_shows_it(app):
    app.open(FILES, "/week")
    block(app, "Report").hover()
    app.click("Accept Report, 10:30-12:30")
    app.open_tab("Today")
    expect(app.by_key("Timeline").locator(".block b")).to_have_text(["Standup", "Report", "Call"])


@at_both_sizes
def test_a_way_out_is_taken(app):
    app.open(FILES | {"projects/book.md": "- [ ] Chapter ~16h due:2026-10-15\n"}, "/week")
    expect(app.by_key("verdict")).to_contain_text("It cannot fit.")
    app.content.get_by_text("Ways out").click()
    app.by_key("verdict").get_by_role("button").first.click()
    expect(app.by_key("Deadlines")).to_contain_text("It fits")
    assert app.run_json("schedule")["verdict"] == "fits"


@at_both_sizes
def test_the_month_and_the_date_field_lead_to_a_week(app):
    app.open(FILES, "/week")
    app.click_link("Month")
    app.click_link("20 October 2026")
    expect(app.content.locator(".grid-day").first).to_contain_text("Due: Report")
    app.fill(day="2027-03-01")
    expect(app.content.locator(".heading")).to_contain_text("1 Mar – 7 Mar 2027")
