"""The effector `focus`: a confirmed proposal starts a period at once."""

from collections.abc import Callable
from datetime import datetime, timedelta

from coursemake.coach.focus.notes import FocusStarted
from coursemake.coach.focus.period import Period, period
from coursemake.coach.focus.settings import LONGEST, Focusing
from coursemake.coach.ledger import Ledger
from coursemake.coach.notes import ModeStarted
from coursemake.core.coaching import Action, Done, ServiceError
from coursemake.core.text import counted

BAD_TIMEBOX = f"a timebox is from 1 to {LONGEST} minutes"


def busy(one: Period, now: datetime) -> str:
    """Why no other period can start while this one is active."""
    ends = (one.ends or now).astimezone(now.tzinfo)
    return f"a focus period runs until {ends:%H:%M}; end it first with `coach focus end`"


class Starter:
    """Starts periods, one at a time."""

    def __init__(self, ledger: Ledger, settings: Focusing, clock: Callable[[], datetime]) -> None:
        self._ledger, self._settings, self._clock = ledger, settings, clock

    def describe(self, action: Action) -> str:
        """The timebox and the success condition."""
        one = self._started(action, "")
        success = f" It is a success if: {one.success}" * bool(one.success)
        return f"Start a focus period of {counted(one.minutes, 'minute')}.{success}"

    def perform(self, action: Action, key: str, *, again: bool) -> Done:
        """Start it, unless this key has started one."""
        with self._ledger.held():
            earlier = (one for one in self._ledger.past().of(FocusStarted) if one.ref == key)
            if not (one := next(earlier, None)):
                one = self._started(action, key)
                self._ledger.add(one, ModeStarted(at=one.at, mode="focus", cause="proposal"))
        ends = (one.at + timedelta(minutes=one.minutes)).astimezone(self._clock().tzinfo)
        return Done(f"Started a focus period, until {ends:%H:%M}.")

    def _started(self, action: Action, key: str) -> FocusStarted:
        """What the person has planned for this action, or for none yet, comes first."""
        now = self._clock()
        plan = period(self._ledger.past(), now)
        if plan.phase == "active":
            raise ServiceError(busy(plan, now))
        if not (text := " ".join(action.text.split())):
            raise ServiceError("a focus period needs a next action")
        if action.value is not None and not 1 <= action.value <= LONGEST:
            raise ServiceError(BAD_TIMEBOX)
        if plan.phase != "planning" or plan.action not in ("", text):
            plan = Period()
        return FocusStarted(
            at=now, action=text, success=plan.success or " ".join(action.target.split()),
            minutes=plan.minutes or round(action.value or self._settings.minutes), ref=key,
        )  # fmt: skip
