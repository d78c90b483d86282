"""Cuts the connection before, during and after a write, and checks that nothing is lost or doubled."""

import datetime
import subprocess

import pytest
from playwright.sync_api import expect

from harness import BINARY, TODAY, at_both_sizes, on_a_phone

FILES = {
    TODAY: "- [ ] Write ^write\n- [ ] Call ^call\n",
    "backlog.md": "- [ ] Loft\n",
    "habits.yaml": "- {name: Water, type: count, minimum: 6}\n",
}
COPIES = "caches.open('dayfold').then(cache => cache.keys()).then(keys => keys.map(key => new URL(key.url).pathname))"


def wait_for_copies(app, has_them=True):
    while ("/more" in app.page.evaluate(COPIES)) != has_them:
        app.page.wait_for_timeout(50)
    if has_them:
        app.page.evaluate("navigator.serviceWorker.ready")


def capture_tick_and_log(app):
    app.page.locator("#tabs .new").click()
    app.submit("Buy milk", within=app.sheet)
    app.tick("Write")
    app.click("+1: Water")


def expect_each_once(app):
    expect(app.page.locator("#offline")).to_be_hidden()
    expect(app.by_key("Water")).to_contain_text("1/6")
    assert [app.read().count(text) for text in ("Buy milk", "[x] Write", "Water: 1")] == [1, 1, 1]


@at_both_sizes
def test_the_page_works_without_the_server_and_catches_up_once(app):
    app.page.clock.set_fixed_time(datetime.datetime(2026, 10, 14, 9, 20))
    app.open(FILES)
    wait_for_copies(app)
    app.stop()
    app.page.reload()
    capture_tick_and_log(app)
    app.page.reload()
    expect(app.page.locator("#offline")).to_have_text("Offline, as of Wed 09:10 · 3 waiting")
    expect(app.page.locator("#waiting")).to_contain_text("Buy milk")
    expect(app.content.get_by_label("Complete Write")).to_be_checked()
    expect(app.by_key("write")).to_contain_text("Waiting")
    for tab in ("Week", "Backlog", "Today"):
        app.open_tab(tab)
        expect(app.content.locator("h1")).to_have_text(tab)

    app.page.clock.set_fixed_time(datetime.datetime(2026, 10, 14, 12, 20))
    app.start(now="2026-10-14T12:20")
    expect_each_once(app)
    assert [text in app.read() for text in ("added:09:20", "done:09:20", "09:20:00 Water")] == [True] * 3


@pytest.mark.parametrize("moment", ["before", "during", "after"])
def test_a_cut_connection_loses_and_doubles_nothing(app, moment):
    """Each request fails once. One that is cut during its way reaches the server only after its repetition has."""
    failed, delayed = set(), []

    def cut_once(route):
        request = route.request
        key = request.url.split("&")[0]
        if key in failed:
            return route.continue_()
        failed.add(key)
        if moment == "after":
            route.fetch()
        if moment == "during":
            delayed.append((request.url, request.post_data))
        route.abort()

    app.open(FILES)
    app.page.context.route("**/do/**?request=*", cut_once)
    capture_tick_and_log(app)
    expect_each_once(app)
    for url, body in delayed:
        assert app.page.request.post(url, data=body, headers={"Origin": app.origin}).ok
    expect_each_once(app)
    assert len(failed) == 3


def test_a_server_that_is_killed_among_the_writes_loses_and_doubles_nothing(app):
    app.open(FILES)
    app.content.get_by_label("+1: Water").evaluate("button => { for (let n = 0; n < 30; n++) button.click(); }")
    while "Water" not in app.read():
        app.page.wait_for_timeout(1)
    app.process.kill()
    app.process.communicate()
    app.wait_until_idle()
    app.start()
    expect(app.by_key("Water")).to_contain_text("30/6")
    expect(app.page.locator("#offline")).to_be_hidden()
    assert app.read().count("Water: 1") == 30


@on_a_phone
def test_what_no_longer_applies_is_shown_until_it_is_dismissed(app):
    app.open(FILES)
    app.stop()
    app.tick("Write")
    app.tick("Call")
    app.write(TODAY, "- [ ] Call ^call\n")
    app.start()
    refused = app.page.locator("#waiting .refused")
    expect(app.page.locator("#offline")).to_be_hidden()
    app.page.reload()
    expect(refused).to_contain_text("Finish “Write”")
    assert "[x] Call" in app.read()
    app.click("Dismiss", within=refused)
    expect(refused).to_have_count(0)


def test_signing_out_clears_what_is_stored(app):
    app.open(FILES, "/settings")
    wait_for_copies(app)
    app.page.evaluate("localStorage.setItem('outbox:a', JSON.stringify({key: 'a', problem: 'No', action: 'task/add'}))")
    app.click("Sign out")
    app.confirm("Sign out")
    expect(app.page.locator(".alone h1")).to_have_text("You are signed out")
    assert app.page.evaluate("localStorage.length") == 0
    assert app.page.evaluate(COPIES) == []


def test_no_copy_is_kept_behind_a_pin(app):
    app.open(FILES)
    wait_for_copies(app)
    subprocess.run([BINARY, "device", "pin"], input=b"2468\n", env=app.environment, capture_output=True, check=True)
    wait_for_copies(app, has_them=False)
    assert app.page.evaluate(COPIES) == []


def test_an_offline_habit_tick_is_taken_back_and_a_refused_capture_shows_its_notes(app):
    app.open({"habits.yaml": "- Floss\n"})
    app.page.locator("#tabs .new").click()
    app.sheet.get_by_text("More fields").click()
    app.stop()
    app.fill(text="Dentist", notes="Bring the card", due="fridayy x")
    app.click("Add")
    for is_ticked in (True, False):
        app.content.get_by_role("checkbox", name="Floss").click()
        expect(app.content.get_by_role("checkbox", name="Floss")).to_be_checked(checked=is_ticked)
    app.start()
    expect(app.page.locator("#offline")).to_be_hidden()
    expect(app.page.locator("#waiting .refused")).to_contain_text("notes: Bring the card")
    assert app.run_json("habit")[0]["value"] == 0
