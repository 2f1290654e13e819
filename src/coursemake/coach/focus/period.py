"""Where a focus period stands: a fold over the ledger, so its time runs out with no process."""

from collections import Counter
from datetime import datetime, timedelta
from typing import Literal

from coursemake.coach.focus.notes import (
    DriftBegan,
    DriftEnded,
    FocusClosed,
    FocusEnded,
    FocusPlanned,
    FocusStarted,
    Met,
    Nudged,
    WatchChanged,
)
from coursemake.coach.ledger import Past
from coursemake.coach.notes import ActionTaken, Note
from coursemake.core.contract import Contract
from coursemake.core.text import counted, shorten

NO_WATCHER = "that needs `coursemake serve` or `coach focus watch` to be running"
_PLANNING, _REVIEW = timedelta(minutes=30), timedelta(hours=1)
"""How long each waits for the person before it lapses."""
_ANSWER = timedelta(minutes=1)
"""A card outlives its drift by this, since one must leave the window to answer it."""
_WEEK, _TOLD = timedelta(days=7), 3
_OUTCOMES: dict[Met | None, str] = {
    "yes": "met", "partly": "partly met", "no": "not met", None: "not reviewed",
}  # fmt: skip
_KINDS = (
    FocusPlanned, FocusStarted, FocusEnded, FocusClosed, WatchChanged, DriftBegan, Nudged,
    DriftEnded, ActionTaken,
)  # fmt: skip


class Drift(Contract):
    """An unbroken stay in windows that are not work."""

    since: datetime
    nudged: datetime | None = None
    """When it was first nudged."""
    what: str = ""
    ended: datetime | None = None

    @property
    def about(self) -> str:
        """A pointer to it, for a proposal."""
        return f"drift:{self.since.isoformat()}"


class Period(Contract):
    """A next action, a success condition and a timebox."""

    phase: Literal["locked", "planning", "active", "review"] = "locked"
    line: str = ""
    """For a bar. It gives times of day, which don't go stale in a file."""
    action: str = ""
    success: str = ""
    minutes: int | None = None
    planned: datetime | None = None
    started: datetime | None = None
    ends: datetime | None = None
    """When the time is up, or when it was stopped."""
    nudge: str = ""
    nudged: datetime | None = None
    """When the last nudge was."""
    drift: Drift | None = None
    left: Drift | None = None
    """The drift that the person last came back from."""
    drifts: int = 0
    """How many drifts were nudged."""
    unwatched: str = ""
    """Why drift is not watched, if it is not."""
    met: Met | None = None
    note: str = ""

    @property
    def missing(self) -> list[str]:
        """What it needs before it can start. The settings have a timebox."""
        needs = {"a next action": self.action, "a success condition": self.success}
        return [name for name, given in needs.items() if not given]


def period(past: Past, now: datetime) -> Period:
    """What the notes come to."""
    one = _periods(past, now)[-1]
    if one.phase == "locked":
        return Period()
    if one.drift and one.drift.nudged:
        since = f"{one.drift.since.astimezone(now.tzinfo):%H:%M}"
        one = one.replace(nudge=f"{one.drift.what} since {since}. Back to: {one.action}")
    return one.replace(line=_line(one, now))


def is_stale(about: str, past: Past, now: datetime) -> bool:
    """Whether a proposal concerns a drift that is over."""
    if not about.startswith("drift:"):
        return False
    one = period(past, now)
    if one.phase != "active" or not (drift := one.drift or one.left):
        return True
    return drift.about != about or now >= (drift.ended or now) + _ANSWER


def latest(past: Past, now: datetime) -> list[str]:
    """How the latest periods went, a sentence each, and then the week's tally."""
    week = [
        (one, one.started, one.ends) for one in reversed(_periods(past, now))
        if one.started and one.ends and one.phase != "active" and now - one.ends < _WEEK
    ]  # fmt: skip
    told = [
        f"Focus on {started.astimezone(now.tzinfo):%Y-%m-%d}, {_OUTCOMES[one.met]}, after "
        f"{round((ends - started) / timedelta(minutes=1))} of {one.minutes} minutes"
        + f" with {counted(one.drifts, 'drift')}" * bool(one.drifts)
        + f": {one.action}"
        + f". The person's note: {one.note}" * bool(one.note)
        for one, started, ends in week[:_TOLD]
    ]
    counts = Counter(one.met for one, *_ in week)
    tally = ", ".join(f"{counts[met]} {name}" for met, name in _OUTCOMES.items() if counts[met])
    return told + [f"Focus periods in the last 7 days: {tally}."] * (len(week) > _TOLD)


def _periods(past: Past, now: datetime) -> list[Period]:
    found = [Period()]
    for note in past.of(*_KINDS):
        found[-1] = one = _aged(found[-1], note.at)
        if isinstance(note, FocusStarted) or (
            isinstance(note, FocusPlanned) and one.phase != "active"
        ):
            found.append(_opened(note))
        else:
            found[-1] = _after(one, note)
    return [*found[:-1], _aged(found[-1], now)]


def _opened(note: FocusPlanned | FocusStarted) -> Period:
    one = Period(action=note.action, success=note.success, minutes=note.minutes)
    if isinstance(note, FocusPlanned):
        return one.replace(phase="planning", planned=note.at)
    ends = note.at + timedelta(minutes=note.minutes)
    return one.replace(phase="active", started=note.at, ends=ends, unwatched=NO_WATCHER)


def _aged(one: Period, now: datetime) -> Period:
    if one.phase == "active" and one.ends and now >= one.ends:
        one = one.replace(phase="review", drift=None, unwatched="")
    since, wait = (one.ends, _REVIEW) if one.ends else (one.planned, _PLANNING)
    return one.replace(phase="locked") if since and now >= since + wait else one


def _after(one: Period, note: Note) -> Period:
    match note:
        case FocusClosed() if one.phase != "locked":
            return one.replace(phase="locked", met=note.met, note=note.note)
        case _ if one.phase != "active":
            return one
        case FocusPlanned():
            return one.replace(success=note.success)
        case FocusEnded():
            return _aged(one.replace(ends=note.at), note.at)
        case WatchChanged():
            return one.replace(unwatched=note.problem, drift=None)
        case DriftBegan():
            return one.replace(drift=Drift(since=note.at), left=None)
        case Nudged() if one.drift:
            drift = one.drift.replace(what=note.what, nudged=one.drift.nudged or note.at)
            drifts = one.drifts + (not one.drift.nudged)
            return one.replace(drift=drift, nudged=note.at, drifts=drifts)
        case DriftEnded() if one.drift:
            return one.replace(drift=None, left=one.drift.replace(ended=note.at))
        case ActionTaken(effector="minimise"):
            return one.replace(drift=None)
    return one


def _line(one: Period, now: datetime) -> str:
    if not one.ends:
        needs = f"needs {' and '.join(one.missing)}" if one.missing else "is ready to start"
        return f"Focus {needs}" + f": {one.action}" * bool(one.action)
    ends = f"{one.ends.astimezone(now.tzinfo):%H:%M}"
    if one.phase == "review":
        return f"Focus ended at {ends}. Done? {one.success or one.action}"
    if one.unwatched:
        return f"Focus until {ends}: {shorten(one.action, 36)} (drift not watched)"
    return one.nudge or f"Focus until {ends}: {one.action}"
