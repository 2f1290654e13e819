"""A learner who takes a SCORM package in Chromium, in an LMS on a loopback server."""

import io
import json
import mimetypes
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import quote, unquote

import pytest

from coursemake.publish.grading import for_browser

LMS = """<!doctype html><title>LMS</title><link rel="icon" href="data:,"><body style="margin: 0">
<script src="api.js"></script>"""
FRAME = """(src) => document.body.append(Object.assign(document.createElement("iframe"),
  { src, id: "sco", style: "display: block; width: 100%; height: 100vh; border: 0" }))"""


def unzipped(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def learner(browser):
    """Any script error, policy violation or missing file fails the test."""
    served, faults = {}, []

    class Files(BaseHTTPRequestHandler):
        def do_GET(self):
            name = unquote(self.path[1:])
            self.send_response(200 if name in served else 404)
            self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "text/plain")
            self.end_headers()
            self.wfile.write(served.get(name, b""))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        context = browser.new_context(viewport={"width": 1200, "height": 800})
        context.set_default_timeout(15_000)
        context.on("weberror", lambda raised: faults.append(raised.error))
        context.on("console", lambda line: line.type == "error" and faults.append(line.text))
        yield Learner(context.new_page(), served, f"http://127.0.0.1:{server.server_port}/")
        context.close()
        server.shutdown()
    assert faults == []


class Learner:
    def __init__(self, page, served, origin):
        self.page, self.served, self.origin = page, served, origin

    def upload(self, data, api):
        """`api` is a script that defines `start(values)`, which makes `window.API`."""
        self.served.clear()
        self.served |= {f"sco/{name}": content for name, content in unzipped(data).items()}
        self.served |= {"lms.html": LMS.encode(), "api.js": api}

    def launch(self, values, window=False):
        """Begin a session, in a frame or in a window."""
        self.page.goto(f"{self.origin}lms.html")
        self.page.evaluate("(values) => start(values)", values)
        if window:
            with self.page.expect_popup() as opened:
                self.page.evaluate("() => void open('sco/index.html')")
            self.enter(opened.value.main_frame)
        else:
            self.page.evaluate(FRAME, "sco/index.html")
            self.enter(self.page.wait_for_selector("#sco").content_frame())

    def enter(self, launcher):
        self.launcher = launcher
        self.site = launcher.wait_for_selector("iframe[src]").content_frame()
        self.site.wait_for_selector("html.live")
        self.site.wait_for_load_state()

    def leave(self):
        self.page.evaluate("() => document.getElementById('sco').remove()")

    def open(self, topic):
        self.site.goto(f"{self.site.url.partition('/site/')[0]}/site/lessons/{quote(topic)}.html")

    def told(self, name):
        return self.launcher.text_content(f"#{name}")

    def answer(self, item, right):
        """Answer the version that the page shows, through its controls."""
        form = self.site.locator(f'form.question[data-id="{item.id}"]')
        if item.variants and (shown := form.get_attribute("data-grading")):
            item = next(one for one in item.versions() if _grading(one) == json.loads(shown))
        if item.kind == "choice":
            place = [option.correct for option in item.options].index(right)
            form.locator("input[type=radio]").nth(place).check()
        elif item.kind == "order":
            for place, letter in enumerate(item.answer.split(", ") if right else ()):
                while form.locator(".steps > li > b").all_text_contents().index(letter) > place:
                    form.locator(f'.steps > li:has(> b:text-is("{letter}")) [name=up]').click()
        elif right:
            form.locator("[name=answer]").fill(item.answer)
        reveals = not right and item.kind in ("cloze", "numeric")
        form.locator("button[name=reveal]" if reveals else "button.primary").click()


def _grading(item):
    return json.loads(json.dumps(for_browser(item)))
