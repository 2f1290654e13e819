# ruff: noqa: F811
import threading

from browsers import browser  # noqa: F401
from site_samples import HOSTILE
from tutoring import asked, right
from web_visits import barriers, host, shows, visit  # noqa: F401

LESSON = "/lessons/derivative.html"
LISTENING = "window.spoken = []; speechSynthesis.speak = (one) => spoken.push(one.text)"


def conversation(host, name):
    return host.tutor.transcripts.of(host.tutor.record.learner(name), 1)[0]


def say(page, text):
    page.fill(".composer textarea", text)
    page.keyboard.press("Enter")


def begin(page, workflow):
    page.locator(".workflow", has=page.get_by_text(workflow, exact=True)).click()
    page.wait_for_selector(".asked")


def test_a_whole_lesson_on_a_phone(host, visit):
    page, covered = visit("whole", LESSON), []
    page.click(".sections button")
    begin(page, "Learn")
    while not (turn := host.tutor.last(conversation(host, "whole"))).done:
        if page.locator("main").is_hidden():
            covered.append(turn.question.prompt)
            assert page.locator(".exchange:visible").count() == 1
            page.reload()
            shows(page, "#tutor .cover", "from memory")
        if turn.question.kind == "choice":
            place = [option.correct for option in asked(host.tutor, turn).options].index(True)
            page.locator(".option:enabled:is(button)").nth(place).dispatch_event("click")
        elif turn.question.kind == "pick":
            page.locator(".offers button").first.click()
        else:
            say(page, right(host.tutor, turn))
        page.locator(".exchange").nth(turn.number + 1).wait_for()
    assert len(set(covered)) == 1
    assert "from memory" in covered[0]
    shows(page, ".standing", "Mastered")
    assert page.evaluate("document.querySelector('.scroller').scrollWidth") <= 390
    assert barriers(page, "#tutor") == []


def test_a_lost_reply_is_asked_for_again_and_a_restart_resumes(host, visit):
    page = visit("lost", LESSON, 1280, script=LISTENING)
    begin(page, "Quiz me")
    page.route("**/messages", lambda route: (route.fetch(), route.abort()))
    page.route("**/session", lambda route: route.abort())  # Or it would try again by itself.
    say(page, HOSTILE)
    shows(page, ".trouble", "The tutor needs a connection")
    assert conversation(host, "lost").turns == 2
    page.unroute("**/messages")
    page.locator(".trouble button").dispatch_event("click")
    shows(page, ".log .sent", HOSTILE)
    assert conversation(host, "lost").turns == 2
    page.unroute("**/session")

    host.stop()
    say(page, "hint")
    shows(page, ".trouble", "hint")
    host.start()
    page.reload()
    shows(page, ".log .sent", "hint")
    assert conversation(host, "lost").turns == page.locator(".exchange").count() == 3
    assert page.evaluate("[window.ran, spoken]") == [None, []]

    page.get_by_label("Read aloud").click()
    assert page.evaluate("spoken.length && !spoken.join().includes('[voice')")
    page.get_by_label("I'm confused").click()
    page.keyboard.type("Why?\n")
    shows(page, ".signals", "Thank you")
    [given] = host.tutor.record.feedback(host.tutor.record.learner("lost"))
    assert (given.signal, given.topic, given.note) == ("confused", "derivative", "Why?")


def test_what_a_page_gave_away_is_recorded_before_the_tutor_grades(host, visit):
    page = visit("copier", LESSON)
    page.route("**/helps", lambda route: route.abort())
    page.route("**/session", lambda route: route.abort())  # So only the tutor's tab can send.
    forms = page.locator("form:has([name=reveal])").all()
    for form in forms:
        form.locator("[name=reveal]").click()
        form.locator(".key").wait_for()
        assert form.locator(".verdict").is_hidden()
    shown = [(one.get_attribute("data-id"), one.get_attribute("data-variant")) for one in forms]
    shows(page, ".score", "0 of")

    other = page.context.new_page()
    other.route("**/helps", lambda route: route.fulfill(status=503, json={"detail": "Busy."}))
    other.goto(page.url)
    other.click(".sections button")
    begin(other, "Quiz me")
    shows(other, ".readers", "Your teacher can read")
    say(other, "skip")
    shows(other, ".trouble", "Busy.")
    assert conversation(host, "copier").turns == 1
    other.unroute("**/helps")
    other.click(".trouble button")
    shows(other, ".log .sent", "skip")
    helped = [one for one in host.responses("copier") if one.verdict == "helped"]
    assert [(one.entry, one.variant) for one in helped] == [(a, int(b or 0)) for a, b in shown]


def test_a_remark_streams_before_the_question_and_can_be_stopped(host, visit, monkeypatch):
    go_on = threading.Event()

    def add(reply, emit, stop):
        emit("Look at <b>$x^2$</b>.")
        go_on.wait(120)
        emit("Then compare.")
        stop.wait(120)
        return reply.turn.replace(remark="Look at <b>$x^2$</b>. Then compare.", notice="Stopped.")

    monkeypatch.setattr(host.host.remarks, "wanted", lambda reply: True)
    monkeypatch.setattr(host.host.remarks, "add", add)
    page = visit("streamed", "/lessons/导数.html", 1280, color_scheme="dark")
    page.locator(".workflow", has_text="Bridge").click()
    page.fill(".bridge input", "cooking")
    page.keyboard.press("Enter")
    say(page, "hint")
    last = page.locator(".exchange").nth(1)
    shows(last, ".remark", "Look at <b>")
    page.reload()
    shows(last, ".remark:has(math)", "From an AI model")
    assert last.locator(".lead").is_visible()
    assert last.locator(".asked").count() == 0
    go_on.set()
    shows(last, ".remark", "Then compare.")
    page.get_by_role("button", name="Stop").click()
    shows(last, ".notice", "Stopped.")
    assert last.locator(".remark").count() == last.locator(".asked").count() == 1
    assert conversation(host, "streamed").state.field == "cooking"
    assert page.locator("#tutor").bounding_box()["x"] == 0  # The lesson runs from right to left.
    assert barriers(page, ".bar, #tutor") == []
