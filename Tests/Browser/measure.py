"""Times a drop in the week, from letting go of the mouse to the first frame after the replanned week is in the page."""

import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from harness import App

sys.path.append(str(Path(__file__).parents[1] / "Benchmark"))
import plans

ROUNDS = 21
START_STOPWATCH = """() => {
    window.dropTime = new Promise(resolve => addEventListener("pointerup", ({timeStamp}) => {
        const stop = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        document.addEventListener("rendered", stop, {once: true});
    }, {once: true, capture: true}));
}"""


def drop(app, number):
    """Drags a task from the Backlog to an hour of its own, and returns the milliseconds."""
    app.page.locator("[data-backlog] .row .title").nth(number % 5).hover()
    box = app.page.locator(".grid-column").nth(1 + number % 6).bounding_box()
    app.page.mouse.down()
    app.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 140 + number // 6 * 66, steps=3)
    # A person takes a moment to aim, and by then the server looks at the folder again.
    app.page.wait_for_timeout(300)
    app.page.evaluate(START_STOPWATCH)
    app.page.mouse.up()
    milliseconds = app.page.evaluate("dropTime")
    assert "Planned" in app.toast.inner_text()
    return milliseconds


def measure(browser, shape):
    with tempfile.TemporaryDirectory(dir="/var/tmp") as home:
        app = App(Path(home), browser.new_page(viewport={"width": 1440, "height": 1000}))
        plans.write_plan(app.folder, 10_000, shape)
        app.open({}, "/week", now=f"{plans.TODAY}T09:00")
        try:
            return statistics.median(drop(app, number) for number in range(ROUNDS))
        finally:
            app.page.close()
            app.stop()


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path="/usr/bin/chromium-headless-shell")
        print("| A drop in the week | Time |\n| --- | --- |")
        for name, shape in [("Ten years, 10,000 tasks", "days"), ("Ten years, lived in", "lived-in")]:
            print(f"| {name} | {measure(chromium, shape):.0f} ms |")
