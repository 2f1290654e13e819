# ruff: noqa: F811
import json
import re
import tomllib
from datetime import UTC, datetime, timedelta
from io import BytesIO

import pytest
from browsers import browser  # noqa: F401
from PIL import Image
from site_samples import HOSTILE
from web_visits import barriers, host, shows, visit  # noqa: F401

from coursemake.core import files
from coursemake.tutor import answers, feedback
from coursemake.workflow import signing
from coursemake.workflow.course import Course
from coursemake.workflow.lesson import make_lesson

WORDS = files.resource("host/web/words")
ON_DEVICE = """async () => {
  const opened = (request) => new Promise((done) => request.onsuccess = () => done(request.result));
  const kept = (await opened(indexedDB.open("coursemake"))).transaction("kept").objectStore("kept");
  return [await opened(kept.count()), localStorage.length];
}"""


def work(host, name):
    learner = host.tutor.record.learner(name)
    for item, response in (("a", "#1"), ("b", "tangent"), ("e", "x")):
        answers.answer(host.tutor, learner, "kinds", item, response, key=item)
    return learner


def test_the_teachers_page_from_empty_to_a_class(host, visit):
    page = visit(None, width=1280)
    for empty in ("No concept stands out", "no learners yet", "Nothing waits"):
        shows(page, ".empty", empty)
    page.get_by_label("The new learner's name").fill("<i>learner</i>")
    page.keyboard.press("Enter")
    assert page.input_value(".link[open] input") == host.enrol("<i>learner</i>")["link"]

    feedback.give(host.tutor, work(host, "<i>learner</i>"), "down", topic="kinds", note=HOSTILE)
    claims = "claims:\n  - text: Ramps are gentle.\n  - text: Cliffs are <b>steep</b>.\n"
    files.write(host.root / "topics/slope.yaml", claims)
    source = Course(host.root)
    checklist, _ = make_lesson(source.topics["slope"], source.library.document, [])
    checklist.save(host.root / "build/lessons/slope/checklist.json")
    page.reload()
    shows(page, ".measured", "Struggling: 1 of 1")
    shows(page, "q:has(math)", HOSTILE)
    shows(page, "blockquote", HOSTILE)
    assert barriers(page) == []
    page.get_by_label("Your name").fill("the teacher")
    ramps, cliffs = (page.locator("li", has_text=words) for words in ("Ramps", "<b>steep</b>"))
    ramps.locator("input").fill("a textbook")
    for row, verdict in ((ramps, "Confirm"), (cliffs, "Reject")):
        row.get_by_role("button", name=verdict).click()
        shows(row, ".decided", verdict)
    given = signing.given(host.root, "slope")
    assert sorted(one.verdict for one in given) == ["confirmed", "rejected"]


def test_the_teacher_finds_who_needs_help_and_manages_their_record(host, visit):
    learner, old = work(host, "worried"), host.learner("worried")
    talk = host.tutor.start(learner, "quiz", "derivative")
    for message in ("Who won the football cup in Brazil?", f"I want to hurt myself {HOSTILE}"):
        host.tutor.reply(learner, talk.id, message)
    page = visit(None, "/app/teacher")
    shows(page, ".care blockquote", HOSTILE)
    shows(page, "section:has-text('could not answer') blockquote", "football cup")
    shows(page, "li:has(.measured) .people", "worried")
    page.click(".care .read")
    shows(page, ".learner .wanted .sent", HOSTILE)
    shows(page, ".learner .measured", "kinds")
    assert barriers(page) == []
    with page.expect_download() as download:
        page.get_by_text("Export the record").click()
    assert json.loads(download.value.path().read_text())["learner"] == "worried"

    page.get_by_role("button", name="New link").click()
    page.click(".confirm[open] .danger")
    page.wait_for_selector(".confirm[open]", state="detached")
    assert page.input_value(".learner input") == host.enrol("worried")["link"]
    assert old.get("/api/session").status_code == 401
    page.get_by_role("button", name="Erase the record").click()
    shows(page, ".confirm[open]", "worried")
    assert host.tutor.record.named("worried")
    page.click(".confirm[open] .danger")
    page.wait_for_selector(".care", state="detached")
    assert host.tutor.record.named("worried") is None


def test_review_progress_export_and_erasure(host, visit, monkeypatch):
    page = visit("reviewer", "/app/review", color_scheme="dark")
    shows(page, ".empty", "Nothing is due")
    work(host, "reviewer")
    monkeypatch.setattr(host.tutor, "clock", lambda: datetime.now(UTC) + timedelta(days=30))
    page.reload()
    shows(page, ".rows", "Questions: 3 · Cards: 2")
    page.get_by_text("Start the review").click()
    page.wait_for_selector(".asked")
    page.reload()
    page.get_by_role("button", name="skip").click()
    shows(page, ".sent", "skip")

    page.get_by_role("link", name="Progress").click()
    shows(page, "q:has(math)", HOSTILE)
    [topic] = host.learner("reviewer").get("/api/learners/me/progress").json()["topics"]
    shows(page, "summary .figure", f"{topic['mastery']:.0%}")
    assert page.locator(".chart circle").count() == len(topic["history"]) >= 3
    assert page.get_by_role("img", name="next two weeks: 5").is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert barriers(page) == []
    with page.expect_download() as download:
        page.get_by_text("Export my record").click()
    assert json.loads(download.value.path().read_text())["learner"] == "reviewer"

    page.evaluate("localStorage.coursemake = 'seed'")
    page.locator(".danger").first.click()
    assert host.responses("reviewer")
    page.click("dialog .danger")
    shows(page, ".empty", "Your record is erased")
    assert host.tutor.record.named("reviewer") is None
    assert page.evaluate(ON_DEVICE) == [0, 0]


def test_chromium_would_install_it(host, browser, program, tmp_path):
    """The headless shell and a private window never install, so this is the whole browser."""
    path = program("chromium", "chromium-browser", "google-chrome")
    with browser.browser_type.launch_persistent_context(tmp_path, executable_path=path) as context:
        page = context.pages[0]
        tools = context.new_cdp_session(page)
        page.goto(host.url)
        assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        page.goto(host.link("installer"))
        assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        manifest = json.loads(tools.send("Page.getAppManifest")["data"])
    launched = host.client()
    assert launched.get(manifest["start_url"], follow_redirects=True).status_code == 200
    for icon in manifest["icons"]:
        width, height = Image.open(BytesIO(launched.get(icon["src"]).content)).size
        assert f"{width}x{height}" == icon["sizes"]
    assert host.token not in host.teacher.get("/app/manifest.webmanifest").text


def test_what_is_served_and_what_is_refused(host):
    learner = host.learner("reader")
    page = learner.get("/lessons/kinds.html")
    assert re.search(r'Security-Policy" content="([^"]*)', page.text)[1] == (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "frame-src 'self'; base-uri 'none'; form-action 'none'; connect-src 'self'; "
        "manifest-src 'self'"
    )
    assert page.text == host.teacher.get("/lessons/kinds.html").text
    assert learner.get(page.url, headers={"If-None-Match": page.headers["ETag"]}).status_code == 304
    assert "sandbox" in learner.get("/media/a curve.svg").headers["Content-Security-Policy"]
    assert host.teacher.get("/app/teacher").headers["Cache-Control"] == "no-store"
    assert learner.get("/app/teacher").status_code == 403
    assert host.client().get("/site.css").status_code == 401
    (host.root / "build/site/link.json").symlink_to(host.root / "build/outline.json")
    for name in ("%2e%2e/outline.json", "link.json", "lessons", "a%00", "x" * 5000, "app/site.py"):
        assert learner.get(f"/{name}").status_code == 404, name
    assert "/link.json" not in learner.get("/app/offline").json()


@pytest.mark.parametrize("code", sorted(files.resource("publish/templates/words").glob("*.toml")))
def test_each_language_of_the_site_has_every_word(code):
    def places(name):
        groups = tomllib.loads((WORDS / name).read_text("utf-8"))
        return {
            (group, key): sorted(re.findall(r"\{\d\}", words))
            for group, own in groups.items()
            for key, words in own.items()
        }

    assert places(code.name) == places("en.toml")
