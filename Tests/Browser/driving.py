"""A Dayfold server on a plan of its own, and a browser tab on it."""

import json
import os
import subprocess
from pathlib import Path

from playwright.sync_api import expect

BINARY = os.environ["DAYFOLD_BINARY"]
EXAMPLE = Path(__file__).parents[2] / "examples/plan"
NOW = "2026-10-14T09:10"
TODAY = "days/2026/2026-10-14.md"


def example():
    return {str(path.relative_to(EXAMPLE)): path.read_text() for path in EXAMPLE.rglob("*") if path.is_file()}


class Server:
    def __init__(self, home):
        self.home, self.folder, self.process, self.port = home, home / "plan", None, 0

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
        self.base = self.link.split("/?")[0]
        self.port = int(self.base.rsplit(":", 1)[1])

    def stop(self):
        """Returns what it wrote to standard error."""
        process, self.process = self.process, None
        assert process.poll() is None, process.stderr.read()
        process.terminate()
        return process.communicate()[1]

    def write(self, name, text):
        """As an editor saves: a new file takes the old one's place."""
        path, draft = self.folder / name, self.home / "draft"
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(text)
        draft.replace(path)

    def read(self, name=TODAY):
        return (self.folder / name).read_text()

    def files(self):
        return {
            str(path.relative_to(self.folder)): path.read_bytes() for path in self.folder.rglob("*") if path.is_file()
        }

    def json(self, *words):
        """What the terminal makes of the same files."""
        return json.loads(subprocess.check_output([BINARY, *words, "--json"], env=self.environment))


class App(Server):
    def __init__(self, home, page):
        super().__init__(home)
        self.page = page
        self.sheet, self.toast = page.locator("#sheet"), page.locator("#toast")

    def open(self, files, path="/", **server):
        for name, text in files.items():
            self.write(name, text)
        self.start(**server)
        self.page.goto(self.link)
        if path != "/":
            self.visit(path)

    def visit(self, path):
        self.page.goto(self.base + path)

    def settle(self):
        """Waits until no action and no navigation is under way."""
        expect(self.page.locator("body[data-busy], body[data-loading]")).to_have_count(0)

    @property
    def front(self):
        return self.sheet if self.sheet.is_visible() else self.page.locator("#main")

    def press(self, name, role="button", within=None):
        (within or self.front).get_by_role(role, name=name, exact=True).first.click()
        self.settle()

    def follow(self, text, within=None):
        (within or self.front).get_by_role("link", name=text).first.click()
        self.settle()

    def tick(self, title):
        self.press(f"Complete {title}", "checkbox")

    def confirm(self, verb):
        self.press(verb, within=self.page.locator("#question"))

    def field(self, name):
        return self.front.locator(f"[name='{name}']:not([type=hidden])")

    def fill(self, **values):
        for name, value in values.items():
            field = self.field(name)
            if field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(value)
            else:
                field.fill(value)

    def enter(self, text, name="text"):
        self.field(name).fill(text)
        self.field(name).press("Enter")
        self.settle()

    def part(self, key):
        return self.front.locator(f"[data-key='{key}']").first

    def titles(self, key=None):
        return (self.part(key) if key else self.front).locator(".row .title")

    def drag(self, title, onto, at=0.5):
        """`at` is how far down `onto` it is dropped."""
        self.front.locator(".row", has_text=title).locator(".grip").hover()
        box = onto.bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] * at, steps=3)
        self.page.mouse.up()
        self.settle()
