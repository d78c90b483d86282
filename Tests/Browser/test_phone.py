"""Tests what a small touch screen needs."""

import pytest
from playwright.sync_api import expect

from harness import on_a_phone
from lived_in import lived_in_files

COVERED = """() => [...document.querySelectorAll("#main button, #main a")].filter(control => {
    const [box, toast] = [control, document.getElementById("toast")].map(element => element.getBoundingClientRect());
    return control.checkVisibility() && box.top < toast.bottom && box.bottom > toast.top;
}).length"""


def habit(app, name):
    return app.content.locator(f"[data-habit='{name}']")


@on_a_phone
def test_a_full_day_fits_two_screens_and_starts_with_what_matters(app):
    app.open(lived_in_files())
    expect(app.content.locator(".regions .row.task:visible")).to_have_count(9)
    expect(app.content.locator(".habit-tile")).to_have_count(8)
    assert app.page.evaluate("document.documentElement.scrollHeight") <= 2 * 844
    bottom = app.page.locator("#tabs").bounding_box()["y"]
    for key in ("now", "meeting", "habits"):
        box = app.by_key(key).bounding_box()
        assert box["y"] + box["height"] <= bottom, key


@on_a_phone
def test_one_tap_finishes_a_habit_and_nothing_moves_or_is_covered(app):
    app.open(lived_in_files())
    expect(app.content.locator(".habit-tile.met .title")).to_have_text(["Meditate", "Pushups"])
    for control in [habit(app, "Steps").locator(".capsule"), habit(app, "Floss").locator(".main")]:
        before = control.bounding_box()
        control.tap()
        expect(app.toast).not_to_be_empty()
        app.wait_until_idle()
        assert control.bounding_box() == before
        assert app.page.evaluate(COVERED) == 0
    habit(app, "Reading").locator(".main").tap()
    expect(habit(app, "Reading")).to_contain_class("met")
    totals = {habit["name"]: habit["value"] for habit in app.run_json("habit")}
    assert (totals["Steps"], totals["Floss"], totals["Reading"]) == (3400, 1, 20)


@on_a_phone
def test_a_ticked_row_stays_under_the_thumb_for_a_moment(app):
    app.open({"backlog.md": "- [ ] One ^one\n- [ ] Two ^two\n"}, "/backlog")
    app.page.clock.install(time=0)
    app.page.clock.pause_at(3600)
    before = app.by_key("two").bounding_box()
    app.content.get_by_label("Complete One").tap()
    expect(app.by_key("one")).to_contain_class("leaving")
    assert app.by_key("two").bounding_box() == before
    app.page.clock.resume()
    expect(app.titles()).to_have_text(["Two"])


@on_a_phone
def test_back_closes_a_sheet_and_then_leaves_the_screen(app):
    app.open({"backlog.md": "- [ ] One\n"})
    app.open_tab("Backlog")
    app.click_link("Actions for One")
    app.page.go_back()
    expect(app.sheet).to_be_hidden()
    expect(app.content.locator("h1")).to_have_text("Backlog")
    app.click_link("Actions for One")
    app.click("Close")
    app.page.wait_for_function("navigation.currentEntry.index < navigation.entries().length - 1")
    app.page.go_back()
    expect(app.content.locator("h1")).to_have_text("Today")


@on_a_phone
def test_the_welcome_explains_the_day_and_asks_for_working_hours(app):
    app.open({})
    expect(app.by_key("The 1-3-5 day")).to_contain_text("Complementary")
    app.fill(hours="whenever")
    app.click("Get Started")
    expect(app.content.get_by_role("alert")).to_be_visible()
    assert not app.folder.exists()
    app.fill(hours="mon-fri 8-16")
    app.click("Get Started")
    assert "mon-fri 08:00-16:00" in app.read("dayfold.yaml")


@pytest.mark.parametrize("app", ["german"], indirect=True)
def test_dates_follow_the_browsers_locale(app):
    app.open({"backlog.md": "- [ ] One due:2026-12-24\n"})
    expect(app.content.locator(".heading")).to_contain_text("Mittwoch, 14. Oktober 2026")
    expect(app.by_key("backlog")).to_contain_text("Due Do., 24. Dez.")
