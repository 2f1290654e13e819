"""Loopback servers that keep to the public descriptions of Marvin's and Beeminder's APIs.

Where a description is silent, they answer as the service's clients report that it does.
"""

import json
import re
import threading
from contextlib import contextmanager
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

from coursemake.adapters.services import accounts, marvin

LIMITED, FULL, BEE = "limitedTokenOfMarvin", "fullTokenOfMarvin", "tokenOfBeeminder"
DROP = "act, and then drop the connection"


class Time:
    """In place of the `time` module: sleeping only moves it on."""

    def __init__(self):
        self.now = datetime(2026, 3, 10, 14, 0, tzinfo=UTC).timestamp()

    def time(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds

    def __call__(self):
        return datetime.fromtimestamp(self.now, UTC)


class Service:
    def __init__(self, time):
        self.time, self.asked = time, []
        self.faults = {}
        """By the end of a path: DROP, or the (status, body, headers) of its next answer."""

    def handle(self, method, path, query, headers, body):
        self.asked.append(path.rpartition("/")[2])
        fault = self.faults.pop(self.asked[-1], None)
        if fault and fault != DROP:
            return fault
        answer = self.answer(method, path, query, headers, body)
        return None if fault else answer


class MarvinServer(Service):
    def __init__(self, time):
        super().__init__(time)
        self.docs, self.times, self.refused = {}, [], 0

    def add(self, title, **fields):
        id = f"task{len(self.docs)}"
        made = {"_id": id, "db": "Tasks", "parentId": "unassigned", "day": "unassigned"}
        self.docs[id] = made | {"title": title, "done": False, "fieldUpdates": {}} | fields
        return self.docs[id]

    def finish(self, doc):
        day = str(self.time().astimezone().date()) if doc["day"] == "unassigned" else doc["day"]
        doc.update(done=True, doneAt=int(self.time.now * 1000), day=day)

    def answer(self, method, path, query, headers, body):
        route = path.removeprefix("/api/")
        is_doc = route in ("doc", "doc/update")
        if headers["X-Full-Access-Token" if is_doc else "X-API-Token"] != [LIMITED, FULL][is_doc]:
            return 401, b"Unauthorized"
        ago = [(self.time.now - at, used) for at, used in self.times if self.time.now - at < 86_400]
        gap = 3 if method == "GET" else 1
        if len(ago) >= 1440 or any(used == method and since < gap for since, used in ago):
            self.refused += 1
            return 429, b"Too many requests"
        self.times.append((self.time.now, method))
        if method == "GET":
            return self.query(route, query)
        return self.change(route, json.loads(body), headers)

    def query(self, route, query):
        if route == "doc":
            return (200, self.docs[query["id"]]) if query["id"] in self.docs else (404, b"")
        wanted = {
            "todayItems": lambda doc: doc["day"] == query["date"],
            "doneItems": lambda doc: doc["day"] == query["date"],
            "dueItems": lambda doc: (doc.get("dueDate") or "never") <= query["by"],
            "children": lambda doc: doc["parentId"] == query["parentId"],
        }[route]
        is_done = route == "doneItems"
        return 200, [doc for doc in self.docs.values() if doc["done"] == is_done and wanted(doc)]

    def change(self, route, given, headers):
        if route == "addTask":
            if headers["X-Auto-Complete"] != "false":
                given["title"] = re.sub(r" [#@+~]\S+", "", given["title"])
            return 200, self.add(**given)
        doc = self.docs.get(given["itemId"])
        if doc is None:
            return 404 if route == "markDone" else 500, b""
        if route == "markDone":
            if doc["done"] or doc["db"] != "Tasks" or "timeZoneOffset" not in given:
                return 400, b"Bad request"
            self.finish(doc)
            return 200, doc
        setters = {one["key"]: one["val"] for one in given["setters"]}
        fields = [key for key in setters if "." not in key and key != "updatedAt"]
        if not {"updatedAt", *(f"fieldUpdates.{key}" for key in fields)} <= set(setters):
            return 400, b"A changed field needs its time"
        for key, value in setters.items():
            outer, _, inner = key.rpartition(".")
            (doc[outer] if outer else doc)[inner] = value
        return 200, doc


class BeeminderServer(Service):
    def __init__(self, time):
        super().__init__(time)
        self.goals, self.points = {}, []

    def add(self, slug, hours, **fields):
        losedate = int(self.time.now + hours * 3600)
        self.goals[slug] = {"slug": slug, "losedate": losedate, "safebuf": hours // 24} | fields

    def answer(self, method, path, query, headers, body):
        given = query | dict(parse_qsl(body.decode()))
        if given.get("auth_token") != BEE:
            return 401, {"errors": {"auth_token": f"bad token {given.get('auth_token')}"}}
        if path == "/api/v1/users/me/goals.json":
            return 200, list(self.goals.values())
        found = re.fullmatch(r"/api/v1/users/me/goals/([^/]+)/datapoints\.json", path)
        if not (found and found[1] in self.goals):
            return 404, {"errors": "resource not found"}
        points = [one for one in self.points if one["goal"] == found[1]]
        if method == "GET":
            return 200, points[::-1][: int(given.get("count", len(points)))]
        new = {"value": float(given["value"]), "comment": given.get("comment", "")}
        for one in points:
            if "requestid" in given and one["requestid"] == given["requestid"]:
                if one | new == one:
                    return 422, {"errors": "duplicate datapoint"}
                one.update(new)
                return 200, one
        made = {"id": f"p{len(self.points)}", "goal": found[1], "requestid": given.get("requestid")}
        self.points.append(made | new)
        return 200, self.points[-1]


class _Handler(BaseHTTPRequestHandler):
    def respond(self):
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers["Content-Length"] or 0))
        service = self.server.services[url.path.startswith("/api/v1/")]
        answer = service.handle(
            self.command, url.path, dict(parse_qsl(url.query)), self.headers, body
        )
        if answer:
            status, data, headers = (*answer, {})[:3]
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data if isinstance(data, bytes) else json.dumps(data).encode())

    do_GET = do_POST = respond

    def log_message(self, *_):
        pass


@contextmanager
def web_tools(tmp_path, monkeypatch):
    """Both services, on a time of their own. The environment has their tokens and addresses."""
    time = Time()
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.services = MarvinServer(time), BeeminderServer(time)
        base = f"http://127.0.0.1:{server.server_port}/api"
        for name, value in {
            "MARVIN_API_BASE": base, "MARVIN_API_TOKEN": LIMITED, "MARVIN_FULL_ACCESS_TOKEN": "",
            "BEEMINDER_API_BASE": f"{base}/v1/", "BEEMINDER_AUTH_TOKEN": BEE,
        }.items():  # fmt: skip
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(accounts, "user_state_path", lambda _: tmp_path / "user")
        for module in (accounts, marvin):
            monkeypatch.setattr(module, "time", time)
        marvin._recent.cache_clear()
        threading.Thread(target=server.serve_forever, args=[0.002], daemon=True).start()
        try:
            yield server.services
        finally:
            server.shutdown()
