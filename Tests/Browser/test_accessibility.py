"""Checks every screen with axe, and measures its touch targets and its overflow."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from harness import example_files

SCREENS = """/ /?day=2026-10-13 /region/morning /backlog /tasks?q=e /projects /history /routines /habits /stats
/away /away/edit
/stats/detail /stats/detail?name=Reading /achievements /review /countdown /countdown?tab=past /settings /welcome
/week /month /triage /triage/evening /triage/week /focus
/habits/calendar /setup /time /project/garden /reminder/task%20k3x9qa2 /nowhere""".split()  # noqa: SIM905
SHEETS = """/task/k3x9qa2 /move/k3x9qa2 /new/task /new/routine /new/event /event/standup-20261014
/routine/put-the-recycling-out /habits/edit?name=Pushups /habits/entry?name=Meditate /countdown/edit /settings/category
/export /export/csv /backup /changes /problems /philosophy /privacy /keys
/time/edit?id=2026-10-13/1 /timer /projects/edit /projects/tag?tag=work
/more /find?q=e /batch?ids=k3x9qa2,w4hn8ce /block?start=10:00 /projects/notes?project=garden&section=0""".split()  # noqa: SIM905

# A link inside a sentence is exempt, and a control's label counts as part of it. What is drawn to scale may be smaller.
TOO_SMALL = """() => [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
    .filter(control => control.checkVisibility() && !control.closest(".notes"))
    .filter(control => {
        const box = (control.closest("label") || control).getBoundingClientRect();
        return Math.min(box.width, box.height) < (control.closest(".block, .grid-chips") ? 23.9 : 43.9);
    }).map(control => control.outerHTML.slice(0, 120))"""
OVERFLOW = """() => [document.documentElement, document.getElementById("sheet")]
    .filter(box => box.scrollWidth > box.clientWidth).map(box => `${box.tagName} scrolls sideways`)"""


def crowded_plan(theme):
    files = example_files()
    shades = ["#000", "#fff", "#767676", "#757575", "yellow", "red", "#00f"]
    files["countdowns.yaml"] += "".join(
        f"- {{title: {'Long' * 20}, date: 9999-01-01, color: '{shade}'}}\n" for shade in shades
    )
    files["backlog.md"] += f"- [ ] {'Unbroken' * 20} due:2026-02-30\n"
    files["backlog.sync-conflict-20261014-090000-ABCDEFG.md"] = "- [ ] From the phone\n"
    files["backlog.md"] += "- [ ] Too much ~20h due:2026-10-15\n"
    files["days/2026/2026-10-15.md"] = "## Time blocks\n- 09:45-11:00 Overlapping\n\n## Events\n- A holiday\n"
    files["dayfold.yaml"] += f"theme: {theme}\n"
    return files


def check_every_page(app, check):
    """Runs `check` on each screen and sheet, and returns its findings by address."""
    found = {}
    for path in SCREENS + SHEETS:
        opener = "openSheet" if len(found) >= len(SCREENS) else "openScreen"
        app.page.evaluate(f"async path => (await import('/assets/navigation.js')).{opener}(path)", path)
        assert (app.content.locator("h1").inner_text() == "What this address names is no longer in the plan") == (
            path == "/nowhere"
        )
        app.page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        found[f"{opener} {path}"] = check()
    return {path: findings for path, findings in found.items() if findings}


def axe_violations(app, exempt="noscript", **options):
    """Runs axe, which is loaded only once because the page never reloads."""
    if not app.page.evaluate("'axe' in window"):
        app.page.evaluate(Axe().axe_script)
    options |= {"resultTypes": ["violations"], "preload": False}
    run = "async ([exclude, options]) => (await axe.run({exclude}, options)).violations"
    found = app.page.evaluate(run, [[exempt], options])
    return [(violation["id"], node["html"][:120]) for violation in found for node in violation["nodes"]]


def test_every_screen_passes_axe_and_has_large_targets_on_a_phone(app):
    app.page.set_viewport_size({"width": 360, "height": 3000})
    app.open(crowded_plan("light"))
    app.tick("Water plants")
    assert (
        check_every_page(app, lambda: axe_violations(app) + app.page.evaluate(TOO_SMALL) + app.page.evaluate(OVERFLOW))
        == {}
    )


@pytest.mark.parametrize(("theme", "rule"), [("dark", "color-contrast"), ("high-contrast", "color-contrast-enhanced")])
def test_every_screen_has_contrast_in_the_other_themes(app, theme, rule):
    app.page.set_viewport_size({"width": 1280, "height": 3000})
    app.open(crowded_plan(theme))
    # A pill keeps the colour that was picked for it, and some greys allow no more than the usual contrast.
    exempt = ".pill" if theme == "high-contrast" else "noscript"
    assert check_every_page(app, lambda: axe_violations(app, exempt, runOnly=[rule])) == {}


def test_nothing_scrolls_sideways_at_twice_the_size(app):
    app.page.set_viewport_size({"width": 640, "height": 400})
    app.open(crowded_plan("light"))
    app.page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert check_every_page(app, lambda: app.page.evaluate(OVERFLOW)) == {}


def test_an_empty_plan_passes_axe(app):
    app.open({})
    for path in ["/", "/region/morning", "/backlog", "/tasks", "/habits", "/stats", "/review", "/countdown", "/week"]:
        app.go_to(path)
        assert axe_violations(app) == [], path
    app.page.context.clear_cookies()
    app.page.wait_for_selector(".alone")
    assert axe_violations(app) == []
