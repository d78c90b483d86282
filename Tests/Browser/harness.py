"""Runs a Dayfold server on a temporary plan, and drives a browser tab that shows it."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

BINARY = os.environ["DAYFOLD_BINARY"]
EXAMPLE = Path(__file__).parents[2] / "examples/plan"
NOW = "2026-10-14T09:10"
TODAY = "days/2026/2026-10-14.md"
TOMORROW = "days/2026/2026-10-15.md"

at_both_sizes = pytest.mark.parametrize("app", ["desktop", "phone"], indirect=True)
on_a_phone = pytest.mark.parametrize("app", ["phone"], indirect=True)


def example_files():
    return {str(path.relative_to(EXAMPLE)): path.read_text() for path in EXAMPLE.rglob("*") if path.is_file()}


class Server:
    def __init__(self, home):
        self.home = home
        self.folder = home / "plan"
        self.process = None
        self.port = 0

    def start(self, now=NOW, zone="UTC", options=()):
        self.environment = {
            "HOME": str(self.home),
            "PATH": f"{self.home}/bin:/usr/bin:/bin",
            "DAYFOLD_DIR": str(self.folder),
            "DAYFOLD_NOW": now,
            "TZ": zone,
        }
        command = [BINARY, "serve", "--port", str(self.port), *options]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(command, env=self.environment, text=True, **pipes)
        self.link = self.process.stdout.readline().split()[-1]
        self.origin = self.link.split("/?")[0]
        self.port = int(self.origin.rsplit(":", 1)[1])

    def stop(self):
        """Stops the server, and returns what it wrote to standard error."""
        process = self.process
        self.process = None
        assert process.poll() is None, process.stderr.read()
        process.terminate()
        return process.communicate()[1]

    def write(self, name, text):
        """Saves as an editor does, by renaming a new file over the old one."""
        path = self.folder / name
        temporary = self.home / "temporary"
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary.write_text(text)
        temporary.replace(path)

    def read(self, name=TODAY):
        return (self.folder / name).read_text()

    def files(self):
        return {
            str(path.relative_to(self.folder)): path.read_bytes() for path in self.folder.rglob("*") if path.is_file()
        }

    def run_json(self, *arguments):
        """Runs a command on the same plan, and returns its parsed JSON."""
        return json.loads(subprocess.check_output([BINARY, *arguments, "--json"], env=self.environment))


class App(Server):
    def __init__(self, home, page, is_phone=False):
        super().__init__(home)
        self.is_phone = is_phone
        self.page = page
        self.sheet = page.locator("#sheet")
        self.toast = page.locator("#toast")

    def open(self, files, path="/", **server_options):
        for name, text in files.items():
            self.write(name, text)
        self.start(**server_options)
        self.page.goto(self.link)
        if path != "/":
            self.go_to(path)

    def go_to(self, path):
        self.page.goto(self.origin + path)

    def wait_until_idle(self):
        """Waits until no action and no navigation is under way."""
        expect(self.page.locator("body[data-busy], body[data-loading]")).to_have_count(0)

    @property
    def content(self):
        """The sheet if it is open, and otherwise the main part of the page."""
        return self.sheet if self.sheet.is_visible() else self.page.locator("#main")

    def click(self, name, role="button", within=None):
        (within or self.content).get_by_role(role, name=name, exact=True).first.click()
        self.wait_until_idle()

    def open_tab(self, name):
        self.click_link(name, within=self.page.locator("#tabs"))

    def click_link(self, text, within=None):
        (within or self.content).get_by_role("link", name=text).first.click()
        self.wait_until_idle()

    def tick(self, title):
        self.click(f"Complete {title}", "checkbox")

    def confirm(self, verb):
        self.click(verb, within=self.page.locator("#question"))

    def field(self, name, within=None):
        return (within or self.content).locator(f"[name='{name}']:not([type=hidden])")

    def fill(self, **values):
        for name, value in values.items():
            field = self.field(name)
            if field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(value)
            else:
                field.fill(value)

    def submit(self, text, name="text", within=None):
        self.field(name, within).fill(text)
        self.field(name, within).press("Enter")
        self.wait_until_idle()

    def by_key(self, key):
        return self.content.locator(f"[data-key='{key}']").first

    def titles(self, key=None):
        return (self.by_key(key) if key else self.content).locator(".row .title")

    def drag(self, title, onto, at=0.5):
        """Drags a row by its grip. `at` is the fraction of the height of `onto` at which it is dropped."""
        self.content.locator(".row", has=self.page.locator(".title", has_text=title)).locator(".grip").hover()
        box = onto.bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] * at, steps=3)
        self.page.mouse.up()
        self.wait_until_idle()

    def press_keys(self, *names):
        for name in names:
            self.page.keyboard.press(name)
            self.wait_until_idle()

    def touch(self, kind, point=None):
        """Sends a finger's "touchStart", "touchMove" or "touchEnd"."""
        if kind == "touchStart":
            self.devtools = self.page.context.new_cdp_session(self.page)
        points = [{"x": point[0], "y": point[1]}] if point else []
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
