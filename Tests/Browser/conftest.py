import pytest
from playwright.sync_api import expect, sync_playwright

from driving import App, Server

# Only a failing test waits this long, so it is generous enough for a busy machine.
PATIENCE = 20_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path="/usr/bin/chromium", args=quiet)


@pytest.fixture
def app(browser, tmp_path):
    """Any error in a script, breach of the content policy, or request to another place fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 1000}, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE)
    app, faults = App(tmp_path, context.new_page()), []
    app.page.on("pageerror", lambda error: faults.append(str(error)))
    app.page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    app.page.on("request", lambda request: request.url.startswith(app.base) or faults.append(request.url))
    yield app
    context.close()
    assert app.stop() == ""
    assert faults == []


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    server.write("backlog.md", "- [ ] A secret ^secret1\n")
    yield server
    if server.process:
        server.stop()
