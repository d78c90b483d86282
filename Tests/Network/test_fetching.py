"""Subscribed calendars and ntfy, against a server of the test's own, and encrypted backups."""

import gzip
import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from programs import run_tool, wait_until


def feed(title):
    event = f"BEGIN:VEVENT\r\nUID:1\r\nDTSTART:20261225T100000Z\r\nSUMMARY:{title}\r\nEND:VEVENT\r\n"
    return f"BEGIN:VCALENDAR\r\nX-WR-CALNAME:Team\r\n{event}END:VCALENDAR\r\n".encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.server.requests.append((self.path, self.headers, body))
        status, headers, answer = self.server.answer
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(answer)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def site(plan):
    """An HTTPS server that gives `answer` to every request, and that the plan's commands trust."""
    certificate, key = plan.home / "site.crt", plan.home / "site.key"
    words = ["req", "-x509", "-subj", "/O=Test", "-addext", "subjectAltName=IP:127.0.0.1", "-newkey", "ed25519"]
    run_tool("openssl", *words, "-nodes", "-out", certificate, "-keyout", key, home=plan.home)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.requests, server.answer = [], (200, {"ETag": '"1"'}, feed("Review"))
    server.host = f"127.0.0.1:{server.server_port}"
    plan.environment["SSL_CERT_FILE"] = str(certificate)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()


def test_a_subscription_is_fetched_conditionally_and_its_address_stays_out_of_the_plan(plan, site):
    before = plan.files
    added = plan.run("calendar", "add", f"webcal://{site.host}/secret-key.ics")
    assert 'Subscribed to "Team"' in added.stdout
    assert "11:00" in plan.run("agenda").stdout
    site.answer = (304, {}, b"")
    assert plan.json("calendar", "refresh")[0]["error"] is None
    assert site.requests[-1][1]["If-None-Match"] == '"1"'
    assert "Review" in plan.run("today").stdout
    assert "secret" not in added.stdout + plan.run("calendar").stdout + json.dumps(plan.json("calendar"))
    assert plan.files == before

    site.answer = (200, {}, feed("Planning"))
    plan.environment["DAYFOLD_NOW"] = "2026-12-27T09:00"
    assert '"Team" was fetched 2 days ago' in plan.run("today").stderr
    plan.environment["DAYFOLD_NOW"] = "2026-12-25T09:31"
    plan.serve()
    wait_until(lambda: "Planning" in plan.run("today").stdout)
    plan.run("calendar", "rm", "team")
    assert "Planning" not in plan.run("today").stdout


FAILURES = {
    "status 500": (500, {}, b""),
    "not a calendar": (200, {}, b"<html>Sign in</html>"),
    "has no END": (200, {}, feed("Cut")[:-20]),
    "larger than 20 MB": (200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * (21 << 20))),
    "more than 5 times": (302, {"Location": "/again"}, b""),
    "not https": (302, {"Location": "http://127.0.0.1:{port}/"}, b""),
}


@pytest.mark.parametrize("reason", FAILURES)
def test_a_failed_fetch_keeps_the_last_good_copy_and_shows_its_age(plan, site, reason):
    plan.json("calendar", "add", f"https://{site.host}/secret-key.ics")
    status, headers, body = FAILURES[reason]
    site.answer = (status, {name: value.format(port=site.server_port) for name, value in headers.items()}, body)
    plan.environment["DAYFOLD_NOW"] = "2026-12-25T16:00"
    refresh = plan.run("calendar", "refresh")
    assert refresh.returncode == 1
    assert reason in " ".join(refresh.stdout.split())
    today = plan.run("today")
    assert "Review" in today.stdout
    assert "fetched 7 hours ago" in today.stderr
    assert "secret" not in refresh.stdout + today.stderr


def test_only_a_trusted_https_address_is_fetched(plan, site):
    assert "not an https" in plan.run("calendar", "add", f"file://localhost{plan.folder}/backlog.md").stderr
    del plan.environment["SSL_CERT_FILE"]
    assert "certificate" in plan.run("calendar", "add", f"https://{site.host}/a.ics").stderr
    assert (site.requests, plan.json("calendar")) == ([], [])


def test_the_buttons_of_an_ntfy_message_snooze_and_finish_once(plan, site):
    def remind(time, replies=""):
        plan.environment["DAYFOLD_NOW"] = f"2026-12-25T{time}"
        site.answer, site.requests = (200, {}, replies.encode()), []
        plan.json("remind")
        return [json.loads(body) for _, _, body in site.requests if body]

    plan.write("dayfold.yaml", "reminders: {summary: off}\n")
    plan.write("days/2026/2026-12-25.md", '- [ ] 09:00 Call "Jo" ^call123\n')
    plan.json("remind", "via", f"https://{site.host}/my-topic?auth=abc")
    (message,) = remind("09:00")
    assert (message["topic"], message["title"]) == ("my-topic", '09:00 Call "Jo"')
    assert {button["url"] for button in message["actions"]} == {f"https://{site.host}/my-topic-replies?auth=abc"}
    codes = {button["label"]: button["body"] for button in message["actions"]}

    assert remind("09:01", f"done\n{codes['In 5 minutes']}\n") == []
    assert site.requests[0][0] == "/my-topic-replies/raw?auth=abc&poll=1"
    assert len(remind("09:06", codes["In 5 minutes"])) == 1
    remind("09:07", codes["Done"])
    assert "- [x] 09:00 Call" in plan.read("days/2026/2026-12-25.md")
    plan.run("reopen", "call123")
    remind("09:08", codes["Done"])
    assert "- [ ] 09:00 Call" in plan.read("days/2026/2026-12-25.md")


def test_an_encrypted_backup_opens_with_age_and_restores(plan):
    key = plan.home / "key.txt"
    run_tool("age-keygen", "-o", key, home=plan.home)
    recipient = run_tool("age-keygen", "-y", key, home=plan.home).strip()
    assert plan.json("backup", "plan.zip.age", "--encrypt", "--recipient", recipient)["encrypted"]
    run_tool("age", "-d", "-i", key, "-o", plan.home / "plain.zip", plan.home / "plan.zip.age", home=plan.home)
    assert b"backlog.md" in (plan.home / "plain.zip").read_bytes()
    assert b"backlog.md" not in (plan.home / "plan.zip.age").read_bytes()

    before = plan.files
    plan.write("backlog.md", "gone\n")
    assert "private key" in plan.run("restore", "plan.zip.age", "--yes").stderr
    plan.json("restore", "plan.zip.age", "--identity", "key.txt", "--yes")
    assert plan.files == before
    assert plan.run("backup", "bad.age", "--recipient", "age1wrong").returncode == 1
    assert not (plan.home / "bad.age").exists()
