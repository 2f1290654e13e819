import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta, timezone

import pytest
from coaching import Clock, course, opened
from typer.testing import CliRunner

from coursemake.cli import focus as commands
from coursemake.cli.main import app
from coursemake.coach import ledger
from coursemake.coach.board import STATUS
from coursemake.coach.focus.control import Focus
from coursemake.coach.focus.drift import Seen, distraction
from coursemake.coach.focus.notes import FocusStarted
from coursemake.coach.focus.period import Period, latest
from coursemake.coach.focus.settings import Focusing
from coursemake.coach.focus.watching import Watcher
from coursemake.coach.notes import ActionTaken, ModeStarted
from coursemake.coach.proposals import Draft
from coursemake.core.coaching import Action, Done, ServiceError
from coursemake.core.errors import GateError, InputError

ACTION, SUCCESS = "Solve the limits exercises", "Three are right"
CATS = Seen("firefox", "Zanzibar cats - YouTube", "4194316:7")
WORK = Seen("code", "main.py", "6291468:8")


class Person:
    """Each use makes the coach anew, as another process would."""

    def __init__(self, root, **settings):
        self.root, self.clock = course(root, **settings), Clock()
        self.seen, self.nudges, self.minimised = WORK, [], []

    def look(self, now):
        if isinstance(self.seen, Exception):
            raise self.seen
        return self.seen

    def describe(self, action):
        return "Minimise it."

    def perform(self, action, key, *, again):
        self.minimised.append(action.target)
        return Done("Minimised.")

    @property
    def coach(self):
        coach = opened(self.root, self.clock)
        real = coach.effector
        coach.effector = lambda name: self if name == "minimise" else real(name)
        return coach

    def focus(self, looks=None):
        coach, looks = self.coach, {"fake": self.look} if looks is None else looks
        return Focus(coach, Watcher(coach, looks, self.nudges.append))

    def stays(self, seen, seconds=0):
        self.seen, one = seen, None
        for step in (0, *[30] * (seconds // 30)):
            self.clock.pass_(seconds=step)
            one = self.focus().tick()
        return one


def started(root, **settings):
    person = Person(root, **settings)
    person.focus().start(ACTION, SUCCESS)
    return person


def test_a_period_goes_from_a_plan_to_its_review_with_no_process_running(tmp_path):
    person = Person(tmp_path)
    person.clock.now = person.clock.now.astimezone(timezone(timedelta(hours=2)))
    assert person.focus().tick().phase == "locked"
    assert not (tmp_path / "state").exists()
    assert person.focus().plan(ACTION, minutes=10).missing == ["a success condition"]
    with pytest.raises(InputError, match="needs a success condition"):
        person.focus().start()
    one = person.focus().start(success=SUCCESS)
    assert (one.phase, one.action, one.minutes) == ("active", ACTION, 10)
    assert (tmp_path / STATUS).read_text().startswith("Focus until 16:10: Solve")
    person.clock.pass_(seconds=599)
    assert person.coach.board().focus.phase == "active"
    person.clock.pass_(seconds=1)
    assert person.coach.board().line == f"Focus ended at 16:10. Done? {SUCCESS}"
    assert person.focus().review("Partly", "too tired") == Period()
    past = person.coach.ledger.past()
    assert [one.mode for one in past.of(ModeStarted)] == ["focus", "study"]
    assert latest(past, person.clock()) == [
        f"Focus on 2026-03-10, partly met, after 10 of 10 minutes: {ACTION}. "
        "The person's note: too tired"
    ]


def test_what_is_forgotten_lapses_and_the_brief_has_the_week(tmp_path):
    person = Person(tmp_path)
    person.focus().plan("Something else", "It is done")
    person.clock.pass_(minutes=30)
    assert person.coach.board().mode == "study"
    assert person.focus().plan(ACTION).success == ""
    for met in ("yes", "yes", "no"):
        person.focus().start(ACTION, SUCCESS)
        person.clock.pass_(minutes=5)
        person.focus().review(met)
    person.focus().start(ACTION, SUCCESS)
    person.clock.pass_(minutes=84)
    assert person.coach.board().focus.phase == "review"
    person.clock.pass_(minutes=1)
    assert person.coach.board().focus == Period()
    told = latest(person.coach.ledger.past(), person.clock())
    assert "not reviewed, after 25 of 25" in told[0]
    assert "not met, after 5 of 25" in told[1]
    assert told[3:] == ["Focus periods in the last 7 days: 2 met, 1 not met, 1 not reviewed."]
    assert latest(person.coach.ledger.past(), person.clock() + timedelta(days=7)) == []


def test_steps_out_of_turn_and_bad_input_are_refused(tmp_path):
    focus = Person(tmp_path).focus()
    for step in (focus.end, lambda: focus.review("yes")):
        with pytest.raises(GateError, match="no focus period"):
            step()
    for given in (("a", "b", 0), ("a", "b", 481), ("a" * 2001, "b"), (" \x1b", "b")):
        with pytest.raises(InputError):
            focus.start(*given)
    one = focus.start(ACTION, SUCCESS)
    assert focus.start(ACTION, SUCCESS) == one
    with pytest.raises(GateError, match="runs until 14:25"):
        focus.start("Another", SUCCESS)
    with pytest.raises(InputError, match="yes, partly or no"):
        focus.review("maybe")
    assert [focus.end().phase, focus.end().phase] == ["review", "locked"]
    assert focus.coach.board().mode == "study"


def proposed(person, text, minutes=None):
    draft = Draft(Action(effector="focus", text=text, value=minutes), "A reason.", f"test:{text}")
    return person.coach.desk.offer([draft], "study", "rules")


def test_a_confirmed_proposal_starts_one_period_at_a_time(tmp_path):
    person = Person(tmp_path)
    assert "from 1 to 480" in proposed(person, "Never stop", float("inf"))[1][0]
    [first], [second] = proposed(person, ACTION, 40)[0], proposed(person, "Read")[0]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: person.coach.confirm(first), range(3)))
    with pytest.raises(GateError, match="nothing was done: a focus period runs until 14:40"):
        person.coach.confirm(second)
    refused = person.coach.desk.get(second)
    assert (refused.state, refused.was_tried, refused.result) == ("open", False, "")
    assert len(person.coach.ledger.past().of(FocusStarted)) == 1
    one = person.focus().plan(success=SUCCESS)
    assert (one.phase, one.action, one.success, one.minutes) == ("active", ACTION, SUCCESS, 40)


def test_a_start_that_a_crash_left_unrecorded_is_not_made_again(tmp_path, monkeypatch):
    person, add = Person(tmp_path), ledger.Ledger.add
    [id], _ = proposed(person, ACTION)

    def crashing(self, *notes):
        if isinstance(notes[0], ActionTaken):
            raise SystemExit
        add(self, *notes)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(ledger.Ledger, "add", crashing)
        person.coach.confirm(id)
    person.clock.pass_(hours=3)
    assert person.coach.confirm(id).result == "Started a focus period, until 14:25."
    assert person.coach.board().focus.phase == "locked"


@pytest.mark.parametrize(
    ("action", "app", "title", "settings", "what"),
    [
        (ACTION, "firefox", "Cats - YouTube", {}, "YouTube"),
        (ACTION, "discord", "#general", {}, "Discord"),
        (ACTION, "firefox", "Discordant twins", {}, ""),
        (ACTION, "firefox", "What is a limit? - YouTube", {}, ""),
        ("Learn SQL", "firefox", "sql joins - YouTube", {}, ""),
        ("复习导数", "firefox", "导数的定义 - YouTube", {}, ""),
        ("复习导数", "firefox", "数猫 - YouTube", {}, "YouTube"),
        ("Watch the videos", "firefox", "Watch the cat videos - YouTube", {}, "YouTube"),
        ("Edit the Google doc", "Google-chrome", "Reddit - Google Chrome", {}, "Reddit"),
        (ACTION, "kitty", "coursemake coach focus watch", {"strict": True}, ""),
        (ACTION, "firefox", "3Blue1Brown - YouTube", {"allowed": "3blue1brown"}, ""),
        (ACTION, "firefox", "lichess.org", {"distracting": ["?", "lichess.org"]}, "lichess.org"),
        (ACTION, "firefox", "Cats - YouTube", {"distracting": "chess"}, ""),
        (ACTION, "Slack", "Ann's secret", {"strict": True}, "slack"),
        (ACTION, "code", "main.py", {"strict": True, "allowed": "code"}, ""),
    ],
)
def test_what_is_drift(action, app, title, settings, what):
    assert distraction(Seen(app, title), Period(action=action), Focusing(**settings)) == what


def test_drift_is_nudged_after_the_grace_time_and_not_within_the_cool_down(tmp_path):
    person = started(tmp_path)
    assert person.stays(CATS).nudge == person.stays(WORK, 30).nudge == ""
    assert person.stays(CATS).nudge == ""
    nudge = f"YouTube since 14:00. Back to: {ACTION}"
    assert person.stays(CATS, 30).nudge == nudge
    assert (tmp_path / STATUS).read_text() == f"{nudge}\n"
    assert person.stays(WORK).nudge == ""
    assert (tmp_path / STATUS).read_text() == f"Focus until 14:25: {ACTION}\n"
    assert person.stays(CATS, 90).nudge == ""
    assert person.stays(CATS, 30).drifts == len(person.nudges) == 2
    assert (person.stays(CATS, 120).drifts, len(person.nudges)) == (2, 3)
    assert (person.minimised, person.coach.desk.every()) == ([], {})
    assert not any(b"Zanzibar" in one.read_bytes() for one in tmp_path.rglob("*") if one.is_file())


def test_watchers_nudge_once_and_do_not_undo_each_other(tmp_path):
    person = started(tmp_path)
    person.stays(CATS)
    for others in ({}, {"another": lambda now: WORK}):
        assert person.focus(others).tick().drift
    person.clock.pass_(seconds=30)
    with ThreadPoolExecutor(3) as pool:
        assert all(pool.map(lambda _: person.focus().tick().nudge, range(3)))
    assert len(person.nudges) == 1
    person.focus().watcher.leave()
    assert person.coach.board().line.endswith("(drift not watched)")
    assert person.focus({"another": lambda now: WORK}).tick().unwatched == ""


def test_time_that_nobody_saw_is_not_drift_and_blindness_is_shown(tmp_path):
    person = started(tmp_path)
    assert "no X11 display" in person.focus({}).tick().unwatched
    assert person.stays(CATS).unwatched == ""
    person.clock.pass_(minutes=5)
    assert person.stays(CATS).nudge == ""
    assert person.stays(CATS, 30).nudge
    one = person.stays(ServiceError("the display is gone"), 60)
    assert (one.nudge, one.unwatched) == ("", "the display is gone")


def test_auto_minimises_only_when_drift_goes_on_and_again_for_the_next(tmp_path):
    person = started(tmp_path, effectors={"minimise": "auto"})
    person.stays(CATS, 60)
    assert person.minimised == []
    assert person.stays(CATS, 30).nudge == ""
    assert person.minimised == ["4194316:7:YouTube"]
    person.stays(CATS, 120)
    assert len(person.minimised) == 2


@pytest.mark.parametrize("over", ["return", "end", "time"])
def test_a_card_lapses_with_its_drift(tmp_path, over):
    person = started(tmp_path, effectors={"minimise": "confirm"}, focus={"minimise_seconds": 0})
    person.stays(CATS, 60)
    [card] = person.coach.board().proposals
    {
        "return": lambda: person.stays(WORK, 60),
        "end": person.focus().end,
        "time": lambda: person.clock.pass_(minutes=24),
    }[over]()
    assert person.coach.board().proposals == ()
    with pytest.raises(GateError, match="lapsed"):
        person.coach.confirm(card.id)
    assert person.minimised == []


def test_a_card_is_dismissed_for_one_drift_and_can_be_confirmed_from_another_window(tmp_path):
    quick = {"minimise_seconds": 0, "cool_down_seconds": 10}
    person = started(tmp_path, effectors={"minimise": "confirm"}, focus=quick)
    person.stays(CATS, 30)
    person.coach.dismiss(person.coach.board().proposals[0].id)
    person.stays(CATS, 30)
    assert person.coach.board().proposals == ()
    person.stays(WORK)
    person.stays(CATS, 30)
    assert person.stays(WORK, 30).nudge == ""
    assert person.coach.confirm(person.coach.board().proposals[0].id).state == "taken"


def test_the_terminal_tells_each_nudge_once_and_ends_with_the_timebox(tmp_path, monkeypatch):
    person = Person(tmp_path)
    person.seen = CATS
    monkeypatch.setattr(commands, "_focus", person.focus)
    monkeypatch.setattr(commands, "sleep", lambda _: person.clock.pass_(seconds=20))
    given = ["coach", "focus", "start", "Read", "-s", "Done", "-m", "2", "--watch", "--json"]
    done = CliRunner().invoke(app, ["-C", str(tmp_path), *given])
    assert done.stderr.count("YouTube since 14:00. Back to: Read") == 1
    assert json.loads(done.stdout)["phase"] == "review"
