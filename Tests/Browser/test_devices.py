"""Pairing a phone, and the PIN that locks the page."""

import subprocess

from playwright.sync_api import expect

from harness import BINARY


def test_a_pairing_link_shows_the_account_and_signs_the_browser_in(app):
    app.write("backlog.md", "- [ ] Buy milk\n")
    app.start()
    app.page.goto(app.run_json("pair", "My phone")["url"])
    expect(app.page.locator("#user")).to_have_text("my-phone")
    expect(app.page.locator("#server")).to_have_text(app.origin + "/dav/")
    app.go_to("/backlog")
    expect(app.titles()).to_have_text(["Buy milk"])
    app.run_json("device", "rm", "My phone")
    expect(app.page.get_by_role("heading", level=1)).to_have_text("You are signed out")


def test_a_pin_covers_the_open_page_and_keeps_what_was_typed(app):
    app.open({"backlog.md": "- [ ] A secret\n"}, "/backlog")
    app.field("text").fill("Half a thought")
    subprocess.run([BINARY, "device", "pin"], input=b"2468\n", env=app.environment, capture_output=True, check=True)
    lock = app.page.locator("#lock")
    expect(lock).to_be_visible()
    expect(app.titles()).to_be_hidden()
    for pin, message in [("1111", "That is not the PIN."), ("2468", "")]:
        lock.get_by_label("PIN").fill(pin)
        app.page.keyboard.press("Enter")
        expect(lock.locator("[role=alert]")).to_have_text(message)
    expect(app.titles()).to_be_visible()
    expect(app.field("text")).to_have_value("Half a thought")
