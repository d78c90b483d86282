"""Runs the main stories in Debian's Firefox. Playwright cannot drive that build, so this uses Mozilla's Marionette."""

import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from harness import TODAY, TOMORROW
from lived_in import lived_in_files

PREFERENCES = {
    # No name is looked up, so Firefox reaches only the test's own server.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    # Without a display, Firefox would say that it has no mouse.
    "ui.primaryPointerCapabilities": 6,
    "ui.prefersReducedMotion": 1,
}


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    folder = tmp_path_factory.mktemp("firefox")
    options = {"headless": True, "prefs": PREFERENCES, "workspace": str(folder), "gecko_log": str(folder / "log")}
    driver = Marionette(bin="/usr/bin/firefox-esr", port=port, **options)
    driver.start_session()
    driver.set_window_rect(width=1366, height=1100)
    driver.timeout.implicit = 20
    yield driver
    driver.quit(in_app=False, clean=True)
    driver.cleanup()


class Window:
    def __init__(self, driver, server):
        self.driver = driver
        self.server = server

    def go_to(self, path):
        self.driver.navigate(self.server.origin + path)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def wait_until(self, condition):
        Wait(self.driver, timeout=20).until(lambda _: condition())

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def wait_for_text(self, selector, text):
        self.wait_until(lambda: text in self.evaluate(f"document.querySelector({selector!r})?.textContent ?? ''"))
        self.wait_until(lambda: not self.evaluate("document.body.matches('[data-busy], [data-loading]')"))

    def drag(self, source, target):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(0, 0, origin=self.find(source)).pointer_down().pointer_move(-20, 0, origin="pointer")
        mouse.pointer_move(0, 0, origin=self.find(target)).pointer_up().perform()


@pytest.fixture
def window(firefox, server):
    for name, text in lived_in_files().items():
        server.write(name, text)
    server.start()
    firefox.navigate(server.link)
    yield Window(firefox, server)
    firefox.navigate("about:blank")


def test_a_day_is_worked_through(window, server):
    window.find("form.quick [name=text]").send_keys("Buy stamps tomorrow", Keys.ENTER)
    window.wait_for_text("#toast", "Buy stamps")
    window.find("[aria-label='Complete Book the train']").click()
    window.wait_for_text("#toast", "Done: Book the train")
    window.find("[data-habit=Floss] .main").click()
    window.wait_for_text("[data-key=habits] .count", "4 of 8")
    assert "Buy stamps" in server.read(TOMORROW)
    assert "[x] Book the train" in server.read(TODAY)


def test_a_week_is_planned_by_dragging(window, server):
    window.go_to("/week")
    window.drag("[data-backlog] [data-key=invoice] .title", "[data-key='2026-10-18'] .grid-column")
    window.wait_for_text("#toast", "Planned")
    assert "Send the invoice for:invoice" in server.read("days/2026/2026-10-18.md")
    window.drag("[data-key='2026-10-15'] .block.pin", "[data-key='2026-10-19'] .load")
    window.wait_for_text("#toast", "Moved")
    assert "- 10:00-12:00 Write the grant report" in server.read("days/2026/2026-10-19.md")


def test_triage_is_found_and_answered_by_keyboard(window, server):
    window.find("h1").send_keys(Keys.CONTROL, "k")
    window.find("#sheet [name=q]").send_keys("mornig triage", Keys.ENTER)
    window.wait_for_text(".question", "Send the invoice")
    window.find("h1").send_keys("m")
    window.wait_for_text(".question", "2 to decide")
    assert "Send the invoice" in server.read(TOMORROW)


def test_back_closes_a_sheet(window):
    window.find("[aria-label='Actions for Book the train']").click()
    window.wait_for_text("#sheet", "Weekend")
    window.evaluate("history.back()")
    window.wait_until(lambda: not window.evaluate("document.getElementById('sheet').open"))
    assert window.find("h1").text == "Today"


def test_an_offline_tick_outlasts_a_reload(window, server):
    window.wait_until(lambda: window.evaluate("caches.match('/more').then(Boolean)"))
    window.evaluate("navigator.serviceWorker.ready.then(Boolean)")
    server.stop()
    window.go_to("/")
    window.find("[aria-label='Complete Book the train']").click()
    window.wait_for_text("#offline", "1 waiting")
    window.go_to("/")
    window.wait_for_text("[data-key=train]", "Waiting")
    server.start()
    window.wait_for_text("#toast", "Sent 1 waiting change")
    assert "[x] Book the train" in server.read(TODAY)
