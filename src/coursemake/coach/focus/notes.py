"""What a focus period writes in the ledger. None of it holds a window's title."""

from typing import Literal

from coursemake.coach.notes import Note

Met = Literal["yes", "partly", "no"]


class FocusPlanned(Note):
    """The plan as it now stands. During a period, it gives the success condition."""

    kind = "focus_planned"
    action: str
    success: str
    minutes: int | None


class FocusStarted(Note):
    """The timebox began."""

    kind = "focus_started"
    action: str
    success: str
    minutes: int
    ref: str = ""
    """The key of the proposal that started it."""


class FocusEnded(Note):
    """The person stopped the timebox early."""

    kind = "focus_ended"


class FocusClosed(Note):
    """The person reviewed the period, or left it with no review."""

    kind = "focus_closed"
    met: Met | None = None
    note: str = ""


class WatchChanged(Note):
    """A watcher can now see the active window, or none can."""

    kind = "watch_changed"
    problem: str = ""


class DriftBegan(Note):
    """A window that is not work came to the front."""

    kind = "drift_began"


class Nudged(Note):
    """The drift outlasted the grace time."""

    kind = "nudged"
    what: str
    """The word of the settings that matched, or the app."""


class DriftEnded(Note):
    """The person came back."""

    kind = "drift_ended"
