"""The server refuses what is past a limit and stays up, under caps on its memory and processor time."""

import resource
from urllib.parse import urlencode, urlsplit

import pytest

NAMESPACES = 'xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav"'
TASKS = "/dav/calendars/tasks/"


def document(root, content):
    return f"<{root} {NAMESPACES}>{content}</{root}>"


def series(override_count):
    def event(*lines):
        return ["BEGIN:VEVENT", "UID:a", "SUMMARY:A", *lines, "END:VEVENT"]

    lines = ["BEGIN:VCALENDAR", *event("DTSTART:20270101T090000Z", "RRULE:FREQ=YEARLY")]
    for year in range(2028, 2028 + override_count):
        lines += event(f"RECURRENCE-ID:{year}0101T090000Z", f"DTSTART:{year}0101T100000Z")
    return "\r\n".join([*lines, "END:VCALENDAR", ""])


CONDITIONS = '<c:comp-filter name="VCALENDAR">' + '<c:prop-filter name="A"/>' * 51 + "</c:comp-filter>"
CALDAV_REQUESTS = {
    "object size": ("PUT", TASKS + "a.ics", "x" * (2 << 20), "1 MB"),
    "instances": ("PUT", "/dav/calendars/calendar/a.ics", series(1001), "more than 1000 changed instances"),
    "XML size": ("REPORT", TASKS, " " * (5 << 20), "4 MB"),
    "elements": ("PROPFIND", TASKS, document("d:propfind", "<a/>" * 900_000), "more than 100000 elements"),
    "depth": ("PROPFIND", TASKS, "<a>" * 1_000_000, "nest more than 32"),
    "properties": (
        "PROPFIND",
        TASKS,
        document("d:propfind", "<d:prop>" + "".join(f"<p{n}/>" for n in range(90_000)) + "</d:prop>"),
        "at most 100 properties",
    ),
    "conditions": (
        "REPORT",
        TASKS,
        document("c:calendar-query", f"<c:filter>{CONDITIONS}</c:filter>"),
        "50 conditions",
    ),
}
PAGE_REQUESTS = {
    "form": ("/do/task/add", "text=" + "a" * (2 << 20), "1 MB"),
    "typed line": ("/do/task/add", "text=" + "a+" * 500_000, "at most 200 characters"),
    "pasted lines": ("/do/tasks/add", urlencode({"text": "a\n" * 200_000}), "100 lines"),
    "attachment": ("/upload/attach?id=report1&name=a.txt", "x" * (11 << 20), "10 MB"),
    "import": ("/upload/import?name=a.txt", "x" * (65 << 20), "64 MB"),
}


@pytest.fixture
def capped(plan):
    """Checks afterwards that the plan is unchanged, and that the server still answers."""
    plan.serve()
    resource.prlimit(plan.process.pid, resource.RLIMIT_DATA, (600 << 20, 600 << 20))
    resource.prlimit(plan.process.pid, resource.RLIMIT_CPU, (20, 20))
    before = plan.files
    yield plan
    assert plan.files == before
    assert plan.send("GET", TASKS + "report1.ics").status == 200


@pytest.mark.parametrize("limit", CALDAV_REQUESTS)
def test_a_caldav_request_past_a_limit_is_refused(capped, limit):
    method, path, body, reason = CALDAV_REQUESTS[limit]
    response = capped.send(method, path, body, {"Depth": "1"})
    assert 400 <= response.status < 500
    assert reason in response.text


@pytest.mark.parametrize("limit", PAGE_REQUESTS)
def test_a_request_of_the_page_past_a_limit_is_refused(capped, limit):
    path, body, reason = PAGE_REQUESTS[limit]
    link = urlsplit(capped.link)
    cookie = capped.send("GET", f"{link.path}?{link.query}", signed=False).getheader("Set-Cookie").split(";")[0]
    response = capped.send("POST", path, body, {"Cookie": cookie, "Origin": capped.url.rstrip("/")}, signed=False)
    assert 400 <= response.status < 500
    assert reason in response.text


def test_headers_past_the_limit_are_refused(capped):
    assert capped.send("GET", TASKS, headers={"X-Padding": "a" * (70 << 10)}).status == 431
