import pytest
from playwright.sync_api import expect, sync_playwright

from harness import App, Server

# Only a failing test waits this long, so it is generous enough for a busy machine.
TIMEOUT_MS = 20_000
expect.set_options(timeout=TIMEOUT_MS)

DESKTOP = {"viewport": {"width": 1280, "height": 1000}}
DEVICES = {
    "desktop": DESKTOP,
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
    "german": DESKTOP | {"locale": "de-DE"},
}


@pytest.fixture(scope="session")
def browser():
    offline_options = [
        "--disable-background-networking",
        "--disable-component-update",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    microphone_options = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    with sync_playwright() as playwright:
        options = offline_options + microphone_options
        yield playwright.chromium.launch(executable_path="/usr/bin/chromium-headless-shell", args=options)


@pytest.fixture
def app(browser, tmp_path, request):
    """Fails the test on a script error, a violation of the content policy, or a request to another origin."""
    device = getattr(request, "param", "desktop")
    context = browser.new_context(reduced_motion="reduce", **({"locale": "en-GB"} | DEVICES[device]))
    context.set_default_timeout(TIMEOUT_MS)
    app = App(tmp_path, context.new_page(), is_phone=device == "phone")
    errors = []
    app.page.on("pageerror", lambda error: errors.append(str(error)))
    app.page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
    app.page.on("request", lambda request: request.url.startswith(app.origin) or errors.append(request.url))
    yield app
    context.close()
    assert app.stop() == ""
    assert errors == []


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    server.write("backlog.md", "- [ ] A secret ^secret1\n")
    yield server
    if server.process:
        server.stop()
