"""What a person does with a focus period. It is their own doing, so it needs no gate."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import get_args

from coursemake.coach.desk import typed
from coursemake.coach.focus.notes import FocusClosed, FocusEnded, FocusPlanned, FocusStarted, Met
from coursemake.coach.focus.period import Period, period
from coursemake.coach.focus.settings import LONGEST
from coursemake.coach.focus.starting import BAD_TIMEBOX, busy
from coursemake.coach.focus.watching import Watcher
from coursemake.coach.notes import ModeStarted, Note
from coursemake.coach.privacy import keyless
from coursemake.coach.service import Coach
from coursemake.core.errors import GateError, InputError


@dataclass(frozen=True)
class Focus:
    """It holds no state of its own. Each method gives the period as it then stands."""

    coach: Coach
    watcher: Watcher

    def plan(self, action: str = "", success: str = "", minutes: int | None = None) -> Period:
        """Add to the plan. While a period is active, only its success condition may change."""
        return self._plan(action, success, minutes, starts=False)

    def start(self, action: str = "", success: str = "", minutes: int | None = None) -> Period:
        """Start with the plan and what is given here. A second call does nothing."""
        return self._plan(action, success, minutes, starts=True)

    def end(self) -> Period:
        """Stop the timebox for a review, or else drop the plan or the review."""

        def notes(one: Period, now: datetime) -> list[Note]:
            if one.phase == "locked":
                raise GateError("there is no focus period to end")
            return [FocusEnded(at=now)] if one.phase == "active" else _closing(FocusClosed(at=now))

        return self._change(notes)

    def review(self, met: str, note: str = "") -> Period:
        """Say whether the success condition was met. A period that is still active ends."""
        known: dict[str, Met] = {one: one for one in get_args(Met)}
        if not (verdict := known.get(met.strip().lower())):
            raise InputError(f"say yes, partly or no, not {met[:40]!r}")

        def notes(one: Period, now: datetime) -> list[Note]:
            if not one.started:
                raise GateError("there is no focus period to review")
            closed = _closing(FocusClosed(at=now, met=verdict, note=typed(note)))
            return [FocusEnded(at=now), *closed] if one.phase == "active" else closed

        return self._change(notes)

    def tick(self) -> Period:
        """For a watcher to call every few seconds."""
        return self.watcher.tick()

    def _plan(self, action: str, success: str, minutes: int | None, *, starts: bool) -> Period:
        if minutes is not None and not 1 <= minutes <= LONGEST:
            raise InputError(BAD_TIMEBOX)
        action, success = keyless(typed(action)), keyless(typed(success))

        def notes(one: Period, now: datetime) -> list[Note]:
            one = Period() if one.phase == "review" else one
            plan = FocusPlanned(
                at=now, action=action or one.action, success=success or one.success,
                minutes=minutes or one.minutes,
            )  # fmt: skip
            if one.phase == "active":
                if (plan.action, plan.minutes) != (one.action, one.minutes):
                    raise GateError(busy(one, now))
                return [plan] if plan.success != one.success else []
            if not starts:
                return [plan]
            if missing := Period(action=plan.action, success=plan.success).missing:
                raise InputError(f"a focus period needs {' and '.join(missing)}")
            timebox = plan.minutes or self.coach.settings.focus.minutes
            return [
                FocusStarted(at=now, action=plan.action, success=plan.success, minutes=timebox),
                ModeStarted(at=now, mode="focus"),
            ]

        return self._change(notes)

    def _change(self, notes: Callable[[Period, datetime], list[Note]]) -> Period:
        ledger = self.coach.ledger
        with self.coach.changing(), ledger.held():
            now = self.coach.clock()
            ledger.add(*notes(period(ledger.past(), now), now))
            return period(ledger.past(), now)


def _closing(note: FocusClosed) -> list[Note]:
    return [note, ModeStarted(at=note.at, mode="study")]
