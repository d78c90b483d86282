"""Every screen, judged by axe and measured."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from driving import example

SCREENS = """/ /?day=2026-10-13 /region/morning /backlog /tasks?q=e /projects /history /routines /habits /stats
/stats/detail /stats/detail?name=Reading /achievements /review /countdown /countdown?tab=past /settings /welcome
/setup /reminder/task%20k3x9qa2 /nowhere""".split()  # noqa: SIM905
SHEETS = """/task/k3x9qa2 /move/k3x9qa2 /new/task /new/routine /new/event /event/standup-20261014
/routine/put-the-recycling-out /habits/edit?name=Pushups /habits/entry?name=Meditate /countdown/edit /settings/category
/export /export/csv /backup /changes /problems /philosophy /privacy /keys""".split()  # noqa: SIM905

# A link inside a sentence is exempt, and a control's label counts as part of it.
TOO_SMALL = """() => [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
    .filter(control => control.checkVisibility() && !control.closest(".notes"))
    .filter(control => {
        const box = (control.closest("label") || control).getBoundingClientRect();
        return Math.min(box.width, box.height) < 43.9;
    }).map(control => control.outerHTML.slice(0, 120))"""
OVERFLOW = """() => [document.documentElement, document.getElementById("sheet")]
    .filter(box => box.scrollWidth > box.clientWidth).map(box => `${box.tagName} scrolls sideways`)"""


def crowded(theme):
    files = example()
    shades = ["#000", "#fff", "#767676", "#757575", "yellow", "red", "#00f"]
    files["countdowns.yaml"] += "".join(
        f"- {{title: {'Long' * 20}, date: 9999-01-01, color: '{shade}'}}\n" for shade in shades
    )
    files["backlog.md"] += f"- [ ] {'Unbroken' * 20} due:2026-02-30\n"
    files["backlog.sync-conflict-20261014-090000-ABCDEFG.md"] = "- [ ] From the phone\n"
    files["dayfold.yaml"] += f"theme: {theme}\n"
    return files


def faults(app, check):
    """What `check` finds on each screen and sheet, by address."""
    found = {}
    for path in SCREENS + SHEETS:
        opens = "openSheet" if len(found) >= len(SCREENS) else "go"
        app.page.evaluate(f"async path => (await import('/assets/views.js')).{opens}(path)", path)
        assert (app.front.locator("h1").inner_text() == "What this address names is no longer in the plan") == (
            path == "/nowhere"
        )
        app.page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        found[f"{opens} {path}"] = check()
    return {path: faults for path, faults in found.items() if faults}


def violations(app, exempt="noscript", **options):
    """axe is loaded once, as the page never reloads."""
    if not app.page.evaluate("'axe' in window"):
        app.page.evaluate(Axe().axe_script)
    options |= {"resultTypes": ["violations"], "preload": False}
    run = "async ([exclude, options]) => (await axe.run({exclude}, options)).violations"
    found = app.page.evaluate(run, [[exempt], options])
    return [(violation["id"], node["html"][:120]) for violation in found for node in violation["nodes"]]


def test_every_screen_passes_axe_and_has_large_targets_on_a_phone(app):
    app.page.set_viewport_size({"width": 360, "height": 3000})
    app.open(crowded("light"))
    app.tick("Water plants")
    assert faults(app, lambda: violations(app) + app.page.evaluate(TOO_SMALL) + app.page.evaluate(OVERFLOW)) == {}


@pytest.mark.parametrize(("theme", "rule"), [("dark", "color-contrast"), ("high-contrast", "color-contrast-enhanced")])
def test_every_screen_has_contrast_in_the_other_themes(app, theme, rule):
    app.page.set_viewport_size({"width": 1280, "height": 3000})
    app.open(crowded(theme))
    # A pill keeps the colour that was picked for it, and some greys allow no more than the usual contrast.
    exempt = ".pill" if theme == "high-contrast" else "noscript"
    assert faults(app, lambda: violations(app, exempt, runOnly=[rule])) == {}


def test_nothing_scrolls_sideways_at_twice_the_size(app):
    app.page.set_viewport_size({"width": 640, "height": 400})
    app.open(crowded("light"))
    app.page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert faults(app, lambda: app.page.evaluate(OVERFLOW)) == {}


def test_an_empty_plan_passes_axe(app):
    app.open({})
    for path in ["/", "/region/morning", "/backlog", "/tasks", "/habits", "/stats", "/review", "/countdown"]:
        app.visit(path)
        assert violations(app) == [], path
    app.page.context.clear_cookies()
    app.page.wait_for_selector(".alone")
    assert violations(app) == []
