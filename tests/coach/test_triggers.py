"""Which trigger fires, and what a poll reads and writes."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, time, timedelta, timezone

import pytest
from coaching import Clock, Source, course, opened

from coursemake.coach.board import STATUS
from coursemake.coach.notes import CoachLine
from coursemake.coach.proposals import Draft
from coursemake.coach.trigger_settings import hours
from coursemake.coach.triggers import TriggerFired, firing, silence
from coursemake.core.coaching import Action, Signal
from coursemake.core.errors import InputError
from coursemake.host.coach.polling import BEEMINDER_SECONDS, Poller
from coursemake.workflow.coach_focus import focus
from coursemake.workflow.coach_settings import read


def signal(source, kind, ref, concern="bad"):
    return Signal(source=source, kind=kind, ref=ref, text="So it is.", concern=concern)


def spike(hour=1):
    return signal("activitywatch", "switching", f"switching/{hour}")


DEADLINE = signal("beeminder", "deadline", "read/1")
REVIEWS = signal("course", "reviews", "reviews/1")
AWAY = signal("activitywatch", "activity", "away/1", "")


def fire(coach, *signals):
    if fired := firing(coach.settings, signals, coach.ledger.past(), coach.clock()):
        coach.ledger.add(fired)
    return fired and (fired.trigger, fired.mode)


def why(coach):
    return silence(coach.settings, coach.ledger.past(), coach.clock())


def test_hours_are_read_as_people_type_them():
    for text in (
        "22:00-07:00", "10pm to 7am", "From 10 P.M. until 7 a.m.", "22 – 7", "22.00-7.00", "22h-7h",
        "2200-0700", "10:00pm-7",
    ):  # fmt: skip
        assert hours(text) == (time(22), time(7)), text
    assert hours("12am-12:30pm") == hours("midnight to 12:30") == (time(0), time(12, 30))
    assert hours("9-17") == (time(9), time(17))
    assert hours("23:30-24:00") == (time(23, 30), time(0))
    assert hours("Off") is None
    for text in ("night", "22:00", "25-7", "13pm-7am", "22:60-7", "7-7", "10-7", "9-11pm", "1-2-3"):
        with pytest.raises(InputError, match=r"course.yaml:3: .*quiet"):
            read(f"coach:\n  triggers:\n    quiet: {text}\n")


def test_the_most_pressing_fires_and_each_cause_only_once(tmp_path):
    coach = opened(course(tmp_path, triggers={"quiet": "off"}))
    assert not fire(coach, spike().replace(concern=""), signal("marvin", "task", "1"))
    signals = (REVIEWS, spike(), DEADLINE, DEADLINE.replace(ref="run/1"))
    assert not fire(coach, *signals, AWAY)
    for wanted in [("deadline", "study"), ("switching", "off_screen"), ("reviews", "study")]:
        assert fire(coach, *signals) == wanted
        coach.clock.pass_(minutes=29)
        assert not fire(coach, *signals) and "rests until" in why(coach)
        coach.clock.pass_(minutes=1)
    coach.clock.pass_(days=2)
    assert not fire(coach, *signals)
    assert fire(coach, DEADLINE.replace(ref="read/2"))


def test_a_trigger_cools_down_and_can_be_off(tmp_path):
    own = {"gap": 0, "switching": {"cooldown": 45}, "reviews": "off"}
    coach = opened(course(tmp_path, triggers=own))
    assert fire(coach, spike(1))
    coach.clock.pass_(minutes=44)
    assert not fire(coach, spike(2), REVIEWS)
    coach.clock.pass_(minutes=1)
    assert fire(coach, spike(2))
    coach.clock.pass_(days=-300)
    assert fire(coach, spike(3))
    assert why(opened(course(tmp_path, triggers="off"))) == "Triggers are off."


def test_none_fires_for_a_mode_that_could_not_see_its_cause_or_act(tmp_path):
    coach = opened(
        course(tmp_path, effectors=["review"], modes={"study": {"collectors": "course"}})
    )
    assert fire(coach, DEADLINE, spike(), REVIEWS) == ("reviews", "study")


@pytest.mark.parametrize(
    ("quiet", "silent"), [("10pm to 7am", [*range(7), 22, 23]), ("13:00-15:00", [13, 14])]
)
def test_quiet_hours_are_in_the_persons_zone(tmp_path, quiet, silent):
    coach, zone = opened(course(tmp_path, triggers={"quiet": quiet})), timezone(timedelta(hours=9))
    past, times = coach.ledger.past(), [datetime(2026, 3, 1, h, tzinfo=zone) for h in range(24)]
    assert [t.hour for t in times if not firing(coach.settings, [REVIEWS], past, t)] == silent


def test_the_cap_outlives_a_restart_holds_no_request_and_ends_at_the_persons_midnight(tmp_path):
    course(tmp_path, triggers={"daily": 2, "gap": 0, "quiet": "off"})
    clock = Clock(datetime(2026, 3, 10, 15, tzinfo=timezone(timedelta(hours=-8))))
    assert fire(opened(tmp_path, clock), REVIEWS) and fire(opened(tmp_path, clock), DEADLINE)
    clock.pass_(hours=8)
    assert clock().astimezone(UTC).day == 11
    coach = opened(tmp_path, clock, course=Source())
    assert not fire(coach, spike()) and "cap of 2" in why(coach)
    assert coach.propose().proposals
    clock.pass_(hours=1)
    assert fire(coach, spike())


def test_none_fires_in_a_focus_period_or_for_what_a_request_has_met(tmp_path):
    coach = opened(course(tmp_path), course=Source())
    coach.propose()
    draft = Draft(Action(effector="capture", text="Review"), "They are due.", REVIEWS.about)
    coach.desk.offer([draft], "study", "rules")
    assert not fire(coach, spike())
    coach.clock.pass_(hours=1)
    assert not fire(coach, REVIEWS)
    focus(coach).start("Read", "One page", 25)
    assert not fire(coach, spike()) and "focus" in why(coach)
    focus(coach).end()
    focus(coach).review("yes")
    coach.clock.pass_(days=1)
    assert fire(coach, REVIEWS)


class Counted(Source):
    reads = 0

    def read(self, window):
        self.reads += 1
        return super().read(window)


@pytest.fixture
def sources():
    return {name: Counted() for name in ("activitywatch", "beeminder", "course", "marvin")}


def test_a_poll_reads_only_what_it_needs_and_asks_and_writes_nothing(tmp_path, sources):
    coach, now = opened(course(tmp_path), replies=[], **sources), [0]
    poller = Poller(threading.Event(), lambda: now[0])

    def reads(seconds):
        now[0] += seconds
        if poller.is_due(coach):
            poller.poll(coach)
        return [one.reads for one in sources.values()]

    sources["beeminder"].down = "it is down"
    assert reads(0) == reads(179) == [1, 1, 1, 0]
    assert reads(1) == [2, 1, 1, 0]
    assert poller.told == "beeminder is left out: it is down."
    sources["beeminder"].down = ""
    assert (reads(BEEMINDER_SECONDS), poller.told) == ([3, 2, 2, 0], "")
    sources["activitywatch"].signals, sources["course"].signals = [AWAY], [REVIEWS]
    assert reads(1000) == [4, 2, 2, 0] and "away" in poller.told
    coach.clock.pass_(hours=9)
    assert reads(1000) == [4, 2, 2, 0]
    assert [one.name for one in tmp_path.glob("state/**/[!.]*.*")] == ["coach-status.txt"]
    assert (tmp_path / STATUS).read_text() == "Nothing is proposed.\n"


def test_a_firing_counts_though_the_run_crashes(tmp_path):
    coach = opened(course(tmp_path, triggers={"gap": 0}), course=Source([REVIEWS]))
    coach.adviser = lambda: 1 / 0
    with pytest.raises(ZeroDivisionError):
        Poller(threading.Event()).poll(coach)
    coach.clock.pass_(hours=3)
    Poller(threading.Event()).poll(coach)
    assert len(coach.ledger.past().of(TriggerFired)) == 1


def test_two_hosts_that_see_a_cause_at_once_ask_once(tmp_path):
    together = threading.Barrier(2)

    class Meeting(Source):
        def read(self, window):
            if not self.signals:
                together.wait(10)
                self.signals = [spike()]
            return self.signals

    course(tmp_path, triggers={"reviews": "off"})
    coaches = [opened(tmp_path, activitywatch=Meeting()) for _ in range(2)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda coach: Poller(threading.Event()).poll(coach), coaches))
    runs = coaches[0].ledger.past().of(CoachLine)
    assert [(one.mode, one.cause) for one in runs] == [("off_screen", "switching")]
