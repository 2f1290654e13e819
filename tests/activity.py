"""A real ActivityWatch server, on a port and in a folder of its own."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import pytest

HOST = socket.gethostname()


class Server:
    """Times are aware datetimes, and lengths are seconds."""

    def __init__(self, program, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.program, self.folder, self.url = program, folder, f"http://127.0.0.1:{self.port}"
        self.api = httpx.Client(
            base_url=f"{self.url}/api/0", trust_env=False, verify=False, timeout=60
        )

    def start(self):
        """After `stop`, it comes back with the same address and data."""
        homes = {f"XDG_{name}_HOME": str(self.folder) for name in ("DATA", "CONFIG", "CACHE")}
        homes |= {"XDG_STATE_HOME": str(self.folder), "HOME": str(self.folder)}
        log = self.folder / "output.txt"
        with log.open("w") as output:
            self.process = subprocess.Popen(
                [self.program, "--host", "127.0.0.1", "--port", str(self.port)],
                env=os.environ | homes, stdout=output, stderr=output,
            )  # fmt: skip
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                return self.api.get("/info").raise_for_status()
            except httpx.TransportError:
                time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"aw-server did not start:\n{log.read_text()}")

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def buckets(self):
        return self.api.get("/buckets/").json()

    def seed(self, id, type, events, host=HOST, client="test"):
        """Add (start, seconds, data) to a bucket, which is made if it is not there."""
        self.api.post(f"/buckets/{id}", json={"client": client, "type": type, "hostname": host})
        sent = [{"timestamp": t.isoformat(), "duration": s, "data": data} for t, s, data in events]
        self.api.post(f"/buckets/{id}/events", json=sent).raise_for_status()

    def seed_windows(self, windows, host=HOST):
        """Each is (start, seconds, app, title)."""
        events = [(t, seconds, {"app": app, "title": title}) for t, seconds, app, title in windows]
        self.seed(f"aw-watcher-window_{host}", "currentwindow", events, host)

    def seed_away(self, times, host=HOST):
        """Each is (start, seconds, is_afk)."""
        events = [(t, s, {"status": "afk" if is_afk else "not-afk"}) for t, s, is_afk in times]
        self.seed(f"aw-watcher-afk_{host}", "afkstatus", events, host)

    def coach_events(self):
        """The data of each, with its `kind`, `timestamp`, `bucket` and `id`, the oldest first."""
        found = [
            one["data"] | {"timestamp": one["timestamp"], "bucket": id, "id": one["id"]}
            for id, bucket in self.buckets().items()
            if bucket["client"] == "coursemake"
            for one in self.api.get(f"/buckets/{id}/events").json()
        ]
        return sorted(found, key=lambda one: (one["timestamp"], one["id"]))

    def clear(self, *ids):
        """Delete some buckets, or all."""
        for id in ids or self.buckets():
            self.api.delete(f"/buckets/{id}", params={"force": 1}).raise_for_status()


@contextmanager
def aw_server():
    """The program is named by $COURSEMAKE_AW_SERVER, which `nox -s coach` sets."""
    if not (program := os.environ.get("COURSEMAKE_AW_SERVER")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("COURSEMAKE_AW_SERVER is not set")
    with TemporaryDirectory() as folder:
        server = Server(program, Path(folder))
        with server.api:
            server.start()
            try:
                yield server
            finally:
                server.stop()
