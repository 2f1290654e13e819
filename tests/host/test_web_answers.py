# ruff: noqa: F811
import pytest
from browsers import browser  # noqa: F401
from web_visits import CHOICE, KINDS, host, publish, shows, submit, visit  # noqa: F401

LESSON = "/lessons/kinds.html"
KEPT = """async () => (await (await caches.open("coursemake")).keys()).map((one) => one.url)"""
HOLDS = """async ([address, text]) =>
    (await (await caches.match(address))?.text())?.includes(text)"""


def wake(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def until(page, condition):
    for _ in range(1200):
        if condition():
            return
        page.wait_for_timeout(50)
    pytest.fail("it did not come to pass")


def rate(page, rating):
    page.click("[name=turn]")
    page.click(f".ratings .{rating}")


def test_every_kind_is_graded_and_recorded(host, visit, monkeypatch):
    page = visit("kinds", LESSON)
    shows(page, ".coding", "This server runs no code")
    shows(submit(page, "a", 0), ".recorded", "Mastery")
    page.click("[data-id=b] [name=hint]")
    shows(submit(page, "b", "tangent"), ".verdict", "Correct")
    shows(submit(page, "d", KINDS[2].answer), ".unread", "lesson's words")
    shows(submit(page, "e", "x + x"), ".verdict", "Correct")
    shows(page, ".score", "2 of 3 correct · 1 to go")

    def run_tests(program, code):
        return ("correct", "") if "return" in code else ("incorrect", "<b>1 failed</b>")

    monkeypatch.setattr(host.host, "run_tests", run_tests)
    page.reload()
    page.fill(".attempt textarea", "pass")
    page.click(".attempt .primary")
    shows(page, ".report", "<b>1 failed</b>")
    chosen = {"name": "leap.py", "mimeType": "text/plain", "buffer": b"return 1"}
    page.set_input_files(".attempt input", chosen)
    until(page, lambda: page.input_value(".attempt textarea") == "return 1")
    page.click(".attempt .primary")
    shows(page, ".attempt .verdict", "Correct")
    shows(submit(page, "a", 1), ".verdict", "Correct")
    rate(page, "hard")
    until(page, lambda: len(host.responses("kinds")) == 8)
    *answers, card = host.responses("kinds")
    assert [(one.kind, one.verdict, one.aided) for one in answers] == [
        ("choice", "incorrect", False), ("cloze", "helped", False), ("cloze", "correct", True),
        ("algebra", "correct", False), ("code", "incorrect", False), ("code", "correct", True),
        ("choice", "correct", True),
    ]  # fmt: skip
    assert (card.entry, card.rating) == ("derivative", "hard")


def test_lessons_work_offline_and_answers_arrive_once(host, visit):
    page = visit("offline", "/", service_workers="allow")
    start = page.evaluate("fetch('/app/manifest.webmanifest').then((one) => one.json())")
    until(page, lambda: page.evaluate(HOLDS, ["/media/a%20curve.svg", "svg"]))
    publish(host.root, "导数", title="Rebuilt")
    (host.root / "build/site/lessons/derivative.html").unlink()
    wake(page)
    until(page, lambda: page.evaluate(HOLDS, ["/lessons/导数.html", "Rebuilt"]))
    page.goto(host.link(None, "/app/teacher"))
    page.wait_for_selector(".columns")
    kept = " ".join(page.evaluate(KEPT))
    assert not any(name in kept for name in ("derivative", "teacher", "/api/", "enter", "manifest"))

    host.stop()
    page.goto(host.url + start["start_url"])
    page.goto(host.url + LESSON)
    shows(page, ".state", "Offline")
    shows(submit(page, "a", 1), ".verdict", "Correct")
    shows(submit(page, "e", "2x"), ".recorded", "Saved on this device")
    rate(page, "good")
    shows(page, ".state", "Waiting: 3")
    other = page.context.new_page()
    other.goto(host.url + "/lessons/导数.html")
    shows(other, ".state", "Waiting: 3")
    other.click(".sections button")
    shows(other, "#tutor", "The tutor needs a connection")

    host.start()
    for tab in (page, other):
        wake(tab)
    other.wait_for_selector(".workflow")
    page.wait_for_selector(".state:empty", state="attached")
    found = [(one.entry, one.rating or one.verdict) for one in host.responses("offline")]
    assert found == [("a", "correct"), ("e", "correct"), ("e", "helped"), ("derivative", "good")]


def test_the_outbox_outlasts_refusals_and_keeps_to_its_learner(host, visit):
    publish(host.root, "changing")
    page, sent = visit("first", "/lessons/changing.html"), []
    # One route throughout, since the outbox could send between the end of one and the next.
    refusal = {}
    page.route(
        "**/answers",
        lambda route: route.fulfill(**refusal) if refusal else (route.fetch(), route.abort()),
    )
    submit(page, "e", "2x")
    shows(page, ".state", "Waiting: 1")
    assert host.responses("first")[0].verdict == "correct"
    for status, reply in (
        (429, {"json": {"detail": "Slow down."}}),
        (503, {"json": {"detail": "Being revised."}}),
        (404, {"body": "<h1>The tunnel is down</h1>"}),
    ):
        refusal = {"status": status, **reply}
        with page.expect_response(lambda one, status=status: one.status == status):
            page.reload()
        shows(page, ".state", "Waiting: 1")
    submit(page, "a", 1).locator(".verdict").wait_for()
    submit(page, "b", "tangent")
    shows(page, ".state", "Waiting: 3")

    page.goto(host.link("second", "/lessons/changing.html"))
    page.unroute("**/answers")
    page.on("request", lambda one: one.url.endswith("/answers") and sent.append(one.url))
    shows(submit(page, "e", "x"), ".verdict", "Not quite")
    assert page.inner_text(".state") == ""
    assert len(sent) == len(host.responses("second")) == 1

    # One question is gone, and the options of another have changed places.
    publish(host.root, "changing", (CHOICE.replace(options=CHOICE.options[::-1]), KINDS[3]))
    page.goto(host.link("first", "/"))
    shows(page, ".banner", "was no attempt: 2")
    page.wait_for_selector(".state:empty", state="attached")
    assert [one.entry for one in host.responses("first") if one.verdict != "helped"] == ["e"]
