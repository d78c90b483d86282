"""The server encrypts, pairs devices, and stays up."""

import fcntl
import json
import os
import re
import socket
import ssl
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from programs import run_tool, wait_until

TASK = "/dav/calendars/tasks/report1.ics"


def openssl(plan, *words, text=None):
    return run_tool("openssl", *words, home=plan.home, text=text)


def server_certificate(plan):
    connection = plan.connect()
    connection.connect()
    return ssl.DER_cert_to_PEM_cert(connection.sock.getpeercert(binary_form=True))


def test_the_certificate_is_what_ios_requires_and_stays_the_same(plan):
    certificate = server_certificate(plan.serve("--tls", "--host", "desk.example"))
    text = openssl(plan, "x509", "-text", text=certificate)
    assert "DNS:desk.example" in text
    assert "TLS Web Server Authentication" in text
    assert "ecdsa-with-SHA256" in text
    start, end = (ssl.cert_time_to_seconds(date) for date in re.findall(r"Not (?:Before|After) ?: (.*)", text))
    assert end - start <= 825 * 86400
    assert plan.send("GET", TASK, headers={"Host": f"desk.example:{plan.port}"}).status == 200
    assert plan.send("GET", TASK, headers={"Host": "other.example"}).status == 403
    plan.stop()
    assert server_certificate(plan.serve("--tls")) == certificate


def test_the_authority_cannot_vouch_for_another_site(plan):
    keys = next(plan.serve("--tls").home.rglob("keys.json"))
    assert keys.stat().st_mode & 0o077 == 0
    (plan.home / "authority.key").write_text(json.loads(keys.read_text())["authority"]["key"])

    def verdict(name):
        signer = ["-CA", plan.authority, "-CAkey", plan.home / "authority.key", "-keyout", plan.home / "key", "-nodes"]
        subject = ["-subj", "/O=Test", "-addext", f"subjectAltName={name}", "-newkey", "ed25519"]
        made = openssl(plan, "req", "-x509", *signer, *subject)
        command = ["openssl", "verify", "-CAfile", plan.authority]
        result = subprocess.run(command, input=made, capture_output=True, text=True, check=False)
        return result.stdout + result.stderr

    assert "OK" in verdict("DNS:desk.local")
    assert "OK" in verdict("IP:192.168.1.20")
    assert "permitted subtree violation" in verdict("DNS:bank.example")
    assert "permitted subtree violation" in verdict("IP:203.0.113.7")


def test_a_certificate_of_your_own_is_served_and_a_wrong_key_is_named(plan):
    def make(name):
        files = [str(plan.home / f"{name}.crt"), str(plan.home / f"{name}.key")]
        extensions = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "keyUsage=digitalSignature,keyCertSign"]
        key = ["-newkey", "rsa:2048", "-nodes", "-out", files[0], "-keyout", files[1]]
        openssl(plan, "req", "-x509", "-subj", "/O=Test", *extensions, *key)
        return files

    certificate, key = make("own")
    assert "cannot use" in plan.run("serve", "--port", "0", "--cert", certificate, "--key", make("other")[1]).stderr
    plan.serve("--cert", certificate, "--key", key).authority = certificate
    assert plan.send("GET", TASK).status == 200


def test_the_qr_code_pairs_one_device_once(plan):
    assert "no server is running" in plan.run("pair").stderr
    printed = plan.serve("--tls").run("pair", "My phone").stdout
    rows = [line for line in printed.splitlines() if "█" in line or "▀" in line]
    pixels = [[cell not in half for cell in row.ljust(len(rows[0]))] for row in rows for half in ("█▀", "█▄")]
    image = " ".join(str(int(dark)) for row in pixels for _ in range(4) for dark in row for _ in range(4))
    (plan.home / "code.pbm").write_text(f"P1 {4 * len(rows[0])} {4 * len(pixels)} {image}\n")
    link = run_tool("zbarimg", "--quiet", "--raw", "--nodbus", plan.home / "code.pbm", home=plan.home).strip()
    assert link in printed

    page = plan.send("GET", urlsplit(link).path, signed=False)
    shown = dict(re.findall(r'id="(\w+)">([^<]*)<', page.text))
    cookie = {"Cookie": page.headers["Set-Cookie"].split(";")[0]}
    assert "; Secure" in page.headers["Set-Cookie"]
    assert plan.send("GET", urlsplit(link).path, signed=False).status == 410
    authority = plan.send("GET", "/dayfold-authority.crt", headers=cookie, signed=False).text
    assert shown["fingerprint"] in openssl(plan, "x509", "-fingerprint", "-sha256", "-noout", text=authority)
    assert shown["fingerprint"][:47] in printed

    plan.user, plan.password = shown["user"], shown["password"]
    assert [plan.send("GET", path, headers=cookie).status for path in (TASK, "/")] == [200, 200]
    plan.run("device", "rm", "my phone")
    assert [plan.send("GET", path, headers=cookie).status for path in (TASK, "/")] == [401, 401]


@pytest.mark.parametrize("options", [[], ["--tls"]])
def test_idle_and_half_sent_connections_lock_nobody_out(plan, options):
    plan.serve(*options)
    regular = plan.connect()
    assert plan.send("GET", TASK, connection=regular).status == 200
    idle = [socket.create_connection(("127.0.0.1", plan.port)) for _ in range(700)]
    for connection in idle[-100:] if not options else []:
        connection.sendall(b"GET / HTTP/1.1\r\nHost: 127")
    assert plan.send("GET", TASK).status == 200
    assert plan.send("GET", TASK, connection=regular).status == 200
    # The server has made room by closing the oldest, and not by waiting for them to time out.
    idle[-1].setblocking(False)
    with pytest.raises(BlockingIOError):
        idle[-1].recv(1)


def test_a_request_that_waits_does_not_stall_the_others(plan):
    text = plan.serve().send("GET", TASK).text.replace("the report", "the summary")
    cookie = {"Cookie": plan.send("GET", "/?" + urlsplit(plan.link).query).headers["Set-Cookie"].split(";")[0]}
    lock = os.open(plan.folder, os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(plan.send, "PUT", TASK, text)
        time.sleep(0.2)
        assert "Write the report" in plan.send("GET", "/backlog", headers=cookie).text
        assert not waiting.done()
        os.close(lock)
        assert waiting.result().status == 204


def test_many_writers_at_once_lose_nothing(plan):
    def add(number):
        text = f"BEGIN:VCALENDAR\r\nBEGIN:VTODO\r\nUID:u{number}\r\nSUMMARY:T{number}\r\nEND:VTODO\r\nEND:VCALENDAR\r\n"
        if number % 4 == 0:
            return plan.run("add", f"T{number}", "--backlog").returncode == 0
        return plan.send("PUT", f"/dav/calendars/tasks/u{number}.ics", text).status == 201

    plan.serve()
    with ThreadPoolExecutor(40) as pool:
        assert all(pool.map(add, range(40)))
    assert len(plan.json("list")) == 41
    assert plan.send("PROPFIND", "/dav/calendars/tasks/", headers={"Depth": "1"}).text.count(".ics<") == 41


def test_a_large_body_is_refused_however_it_is_sent(plan):
    plan.serve()
    assert plan.send("PUT", TASK, b"x" * (20 << 20)).status == 413
    assert plan.send("PUT", TASK, iter([b"x" * (1 << 20)] * 3)).status == 413
    assert plan.send("PUT", TASK, b"x" * (5 << 20), signed=False).status == 401
    assert plan.send("PUT", TASK, iter([plan.send("GET", TASK).text.encode()])).status == 204


def test_systemd_accepts_the_units_and_the_service_delivers_reminders(plan):
    (plan.home / "bin").mkdir()
    for name in ("systemctl", "notify"):
        (plan.home / "bin" / name).write_text(f'#!/bin/sh\necho "$@" >>"{plan.home}/{name}.log"\n')
        (plan.home / "bin" / name).chmod(0o755)
    plan.environment |= {"PATH": f"{plan.home}/bin:/usr/bin:/bin", "DAYFOLD_NOTIFY": "notify"}
    files = plan.json("serve", "install", "--tls", "--host", "a.local", "--host", "b.local", "--sync", "5m")["files"]
    assert "enable --now dayfold.service" in (plan.home / "systemctl.log").read_text()
    with open(files[0]) as unit:
        assert '"--host" "a.local" "--host" "b.local" "--tls" "--notify" "--sync" "5m"' in unit.read()
    files += plan.json("remind", "install")["files"]
    command = ["systemd-analyze", "--user", "verify", *files]
    environment = plan.environment | {"XDG_RUNTIME_DIR": str(plan.home)}
    verdict = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert (verdict.returncode, verdict.stderr) == (0, "")
    assert plan.json("serve", "uninstall")["files"] == files[:1]

    plan.write("days/2026/2026-12-25.md", "- [ ] 09:00 Take the pills\n")
    plan.serve("--notify", "--sync", "5m")
    log = plan.home / "notify.log"
    wait_until(lambda: log.exists() and "09:00 Take the pills" in log.read_text())
    wait_until(lambda: "git" in (plan.home / "errors").read_text())
