# ruff: noqa: F811
import re
from datetime import timedelta

import coaching
import pytest
from browsers import browser  # noqa: F401
from site_samples import HOSTILE
from web_visits import barriers, host, shows, visit  # noqa: F401

from coursemake.coach.focus.notes import DriftBegan, Nudged
from coursemake.coach.proposals import Draft
from coursemake.core.coaching import Action, ServiceError
from coursemake.workflow.coach_settings import coaching as settings

POLL = "dispatchEvent(new Event('online'))"
IN_SIGHT = """(nodes) => nodes.every((node) => {
  const { x, y, width, bottom } = node.getBoundingClientRect();
  const isTop = (at) => node.contains(document.elementFromPoint(x + width / 2, at));
  return isTop(y + 2) && isTop(bottom - 2);
})"""

SECOND_TAP = """(button) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  button.click();
  return document.elementFromPoint(x + width / 2, y + height / 2).closest(".columns");
}"""


@pytest.fixture
def coach(host, monkeypatch):
    """The host's coach. Its clock stands still, far from the browser's."""
    coaching.course(host.root, effectors=["capture", "frame", "lesson"], triggers="off")
    clock, down = coaching.Clock(), coaching.Source(down="it is <i>away</i>")

    def opened():
        return coaching.opened(host.root, clock, taskwarrior=down)

    monkeypatch.setattr(host.host.watcher, "coach", opened)
    monkeypatch.setattr(host.host.watcher, "start", lambda: None)
    monkeypatch.setattr(type(host.host.watcher), "is_running", True)
    return opened()


def offer(coach, effector, text, target=""):
    draft = Draft(Action(effector=effector, text=text, target=target), f"As {HOSTILE}", text)
    return coach.desk.offer([draft], "study", "a-model")[0][0]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


def lose_reply(page, address):
    """The host gets the next request, and the page gets no answer."""
    page.route(address, lambda route: (route.fetch(), route.abort()), times=1)


def test_proposals_are_reworded_confirmed_once_and_dismissed(host, coach, visit, monkeypatch):
    goals = host.root / "frame/goals.md"
    edit = offer(coach, "frame", "Read <b>chapter 5</b>", "goals.md")
    page = visit(None, "/app/coach", width=360, color_scheme="dark")
    page.set_viewport_size({"width": 360, "height": 640})
    shows(page, ".proposal ins", "Read <b>chapter 5</b>")
    shows(page, ".proposal .why", HOSTILE)
    shows(page, ".proposal", "the AI model a-model")
    assert page.locator(".proposal :is(h2, ins, .answering button)").evaluate_all(IN_SIGHT)
    assert barriers(page) == []

    assert page.get_by_role("button", name="Dismiss").evaluate(SECOND_TAP) is None
    page.keyboard.press("Escape")

    # A newer proposal waits its turn while this one is being reworded.
    press(page, "Edit the wording")
    page.get_by_label("Your wording").fill("Read chapter")
    offer(coach, "lesson", "Take the lesson", "derivative")
    page.evaluate(POLL)
    shows(page, "summary", "Other proposals (1)")
    page.keyboard.type(" 6")

    def refuse(*_, **__):
        raise ServiceError("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(type(coach.effector("frame")), "perform", refuse)
        press(page, "Confirm")
        shows(page, ".failure", "the disk is full")
    lose_reply(page, f"**/{edit}/confirm")
    with page.expect_event("requestfailed"):
        press(page, "Try again")
    page.evaluate(POLL)
    shows(page, ".settled", "Added a line to goals.md")
    assert goals.read_text() == f"{coaching.GOALS}- Read chapter 6\n"

    press(page, "Close")
    press(page, "Confirm")
    link = page.get_by_role("link", name="Open the lesson")
    assert link.get_attribute("href") == "/lessons/derivative.html"
    assert "coursemake learn" not in page.inner_text(".settled")

    page.get_by_label("Capture a thought").fill("Limits are like zooming")
    page.route("**/capture", lambda route: route.abort(), times=1)
    press(page, "Capture")
    shows(page, ".unread", "did not answer")
    page.reload()
    press(page, "Capture")
    shows(page, ".proposal", "Limits are like zooming")
    assert page.input_value(".thought textarea") == ""
    shows(page, "#notices", "it is <i>away</i>")
    press(page, "Discuss")
    page.keyboard.type("Why?\n")
    shows(page, ".discussion", "what the rules went by")
    page.keyboard.press("Escape")
    press(page, "Dismiss")
    page.keyboard.type("Known\n")
    shows(page, ".settled", "Dismissed")
    assert [*coach.desk.every().values()][-1].reason == "Known"


def test_a_focus_period_runs_on_the_hosts_clock_and_a_gate_is_set(host, coach, visit):
    page = visit(None, "/app/coach")
    assert page.get_by_role("link", name="Coach").get_attribute("aria-current") == "page"
    page.get_by_text("What the coach may do").press("Enter")
    with page.expect_response("**/gates/capture"):
        page.get_by_role("group", name="Capture file").get_by_label("Auto").press("Space")
    assert settings(host.root).gates()["capture"] == "auto"

    press(page, "Plan a focus period")
    for label, text in (("Next action", "Solve 1 to 4"), ("Done when", "Four"), ("Minutes", "20")):
        page.get_by_label(label).fill(text)
    page.keyboard.press("Enter")
    shows(page, "[role=timer]", re.compile("20:00|19:"))
    now = coach.clock.now = coach.clock() + timedelta(minutes=15)
    coach.ledger.add(DriftBegan(at=now), Nudged(at=now, what="Chess"))
    page.evaluate(POLL)
    shows(page, ".nudge", "Back to: Solve 1 to 4")
    assert page.get_by_role("timer").inner_text()[:2] in ("5:", "4:")
    press(page, "End now")
    page.get_by_label("A note for next time").fill("Close the board")
    press(page, "Partly")
    page.wait_for_selector(".period", state="hidden")
    assert "partly met, after 15 of 20" in coach.situation().periods[0]
    assert "Close the board" in coach.situation().periods[0]


def test_a_line_is_no_goal_and_a_cards_period_gets_its_condition(host, coach, visit):
    coaching.course(host.root, effectors=["focus"], triggers="off")
    coach = host.host.watcher.coach()
    line = coach.propose().proposals[0].about
    page = visit(None, "/app/coach", width=360)
    press(page, "Dismiss")
    assert barriers(page) == []
    press(page, "Not a goal")
    shows(page, ".settled", "Dismissed")
    assert coach.ledger.past().barred() == (line,)
    press(page, "Close")
    press(page, "Confirm")
    shows(page, ".blind", "Drift is not watched")
    assert "drift not watched" in coach.board().line
    page.get_by_label("Done when").fill("Ten pages")
    press(page, "Save")
    shows(page, ".period", "Done when · Ten pages")


def test_it_is_the_persons_alone_and_is_never_kept(host, coach):
    other = host.learner("other")
    assert other.get("/app/coach").status_code == 403
    assert not other.get("/api/session").json()["coach"]
    assert host.teacher.get("/app/coach").headers["Cache-Control"] == "no-store"
    assert not [one for one in host.teacher.get("/app/offline").json() if "coach" in one]
