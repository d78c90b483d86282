"""A simulated CalDAV app, which is edited offline and syncs now and then."""

import html
import re
from dataclasses import dataclass, field

NAMESPACES = 'xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav"'
LISTS = ["tasks", "project-garden"]


@dataclass
class Copy:
    """The phone's copy of a resource. Its edits are pairs of a kind and a value, and have not been sent yet."""

    collection: str
    name: str
    lines: list
    etag: str | None = None
    is_new: bool = False
    edits: list = field(default_factory=list)

    @property
    def path(self):
        return f"/dav/calendars/{self.collection}/{self.name}"

    def value(self, name):
        return next((line.split(":", 1)[1] for line in self.lines if re.match(name + "[:;]", line)), "")

    @property
    def task(self):
        """The first word of a title says which task it is."""
        return self.value("SUMMARY").split()[0]

    def put(self, line):
        name = re.match("[A-Z-]+", line)[0]
        end = next(index for index, old in enumerate(self.lines) if old in ("BEGIN:VALARM", "END:VTODO"))
        self.lines[:end] = [old for old in self.lines[:end] if not re.match(name + "[:;]", old)] + [line]

    def apply(self, kind, value):
        if kind == "title":
            self.put(f"SUMMARY:{self.task} {value}")
        elif kind == "note":
            self.put("DESCRIPTION:" + "\\n".join(filter(None, [self.value("DESCRIPTION"), value])))
        elif kind == "tick":
            self.put("STATUS:COMPLETED")
        elif kind == "date":
            self.put(f"DTSTART;VALUE=DATE:{value}")
            self.put(f"DUE;VALUE=DATE:{value}")


class Phone:
    """An Apple phone drops what it cannot show, and repeats its edits after a conflict. Any other discards them."""

    def __init__(self, history, is_apple):
        self.history = history
        self.is_apple = is_apple
        self.device = history.plan.json("device", "add", "Apple" if is_apple else "Android")
        self.copies = []
        self.tokens = dict.fromkeys(LISTS, "")

    def send(self, method, path, body=None, headers=None):
        plan = self.history.plan
        plan.user, plan.password = self.device["user"], self.device["password"]
        response = plan.send(method, path, body, headers, connection=self.history.connection)
        self.history.log.append(f"{plan.user}: {method} {path} {response.status} {body if method == 'PUT' else ''}")
        assert response.status in (200, 201, 204, 207, 404, 409, 412), response.text
        return response

    def add(self, task, collection):
        lines = ["BEGIN:VCALENDAR", "PRODID:", "BEGIN:VTODO", f"UID:{task}-uid", f"SUMMARY:{task}"]
        self.copies.append(Copy(collection, task + ".ics", [*lines, "END:VTODO", "END:VCALENDAR"], is_new=True))

    def sync(self, loses_connection=False):
        """With `loses_connection`, the first request arrives and its response does not."""
        for copy in [copy for copy in self.copies if copy.edits or copy.is_new]:
            self.upload(copy)
            if loses_connection:
                return
            self.copies.remove(copy)
            self.download(copy.collection, copy.name)
        for collection in LISTS:
            self.follow(collection)

    def text(self, copy):
        edited = Copy(copy.collection, copy.name, list(copy.lines))
        for edit in copy.edits:
            edited.apply(*edit)
        product = "PRODID:Apple" if self.is_apple else "PRODID:tasks.org"
        hidden = ("CATEGORIES", "RELATED-TO", "LOCATION", "X-DAYFOLD") if self.is_apple else ()
        kept = [line for line in edited.lines if not line.startswith(hidden)]
        return "".join((product if line.startswith("PRODID") else line) + "\r\n" for line in kept)

    def upload(self, copy):
        """Tells the history what the server has accepted. Each edit counts once, however often it is sent."""
        kinds = dict(copy.edits)
        condition = {"If-None-Match": "*"} if copy.is_new else {"If-Match": copy.etag}
        if "delete" in kinds:
            if not copy.is_new and self.send("DELETE", copy.path, headers=condition).status == 204:
                self.history.accept(copy.task, [("delete", None)])
        elif "move" in kinds and not copy.is_new:
            self.move(copy, deletes_first=kinds["move"])
        elif self.send("PUT", copy.path, self.text(copy), condition).status < 300:
            self.history.accept(copy.task, [("add", None), *copy.edits])
        elif self.is_apple and (current := self.fetch(copy.collection, copy.name)):
            current.edits = [edit for edit in copy.edits if not self.history.has_accepted(edit)]
            assert self.send("PUT", copy.path, self.text(current), {"If-Match": current.etag}).status == 204
            self.history.accept(copy.task, current.edits)
        else:
            self.history.refuse(copy.edits)

    def move(self, copy, deletes_first):
        """A move has no ETag to go by, so it must keep whatever has changed since the phone last synced."""
        other = Copy(LISTS[1 - LISTS.index(copy.collection)], copy.name, copy.lines)
        if deletes_first and self.send("DELETE", copy.path, headers={"If-Match": copy.etag}).status != 204:
            return
        status = self.send("PUT", other.path, self.text(copy), {"If-None-Match": "*"}).status
        if status != 201:
            return self.history.refuse(copy.edits)
        self.history.accept(copy.task, [("moved", None), *copy.edits])
        if not deletes_first:
            self.send("DELETE", copy.path, headers={"If-Match": copy.etag})

    def fetch(self, collection, name):
        response = self.send("GET", f"/dav/calendars/{collection}/{name}")
        lines = response.text.replace("\r\n ", "").splitlines()
        return Copy(collection, name, lines, response.headers["ETag"]) if response.status == 200 else None

    def download(self, collection, name):
        self.copies = [copy for copy in self.copies if (copy.collection, copy.name) != (collection, name)]
        self.copies += filter(None, [self.fetch(collection, name)])

    def follow(self, collection):
        content = f"<d:sync-token>{self.tokens[collection]}</d:sync-token><d:prop><d:getetag/></d:prop>"
        body = f"<d:sync-collection {NAMESPACES}>{content}</d:sync-collection>"
        text = html.unescape(self.send("REPORT", f"/dav/calendars/{collection}/", body).text)
        for name in sorted(re.findall(r"([^/]+\.ics)</d:href>", text)):
            self.download(collection, name)
        self.tokens[collection] = re.search("sync-token>([^<]+)<", text)[1]
