"""`coursemake watch`, as a process."""

import json
from contextlib import contextmanager
from queue import Empty, Queue
from threading import Thread

import httpx
import pytest

SECONDS = 120
ADDED = "\nThe moon pulls on the sea.\n"


class Watch:
    def __init__(self, process):
        self.process, self.lines = process, Queue()
        Thread(target=lambda: list(map(self.lines.put, process.stdout)), daemon=True).start()
        self.url = process.stderr.readline().split("Open ")[1].partition(",")[0]

    def line(self):
        return json.loads(self.lines.get(timeout=SECONDS))

    def get(self, address, **options):
        return httpx.get(self.url + address, timeout=SECONDS, trust_env=False, **options)

    def assert_quiet(self):
        with pytest.raises(Empty):
            self.lines.get(timeout=2.5)

    def until(self, address, words):
        """Several writes may be one rebuild or more."""
        while not (self.line()["ok"] and words in self.get(address).text):
            pass


@contextmanager
def watching(course):
    process = course.start("coursemake", "watch", "--port", 0, "--json")
    try:
        yield Watch(process)
    finally:
        process.kill()
        process.wait()
