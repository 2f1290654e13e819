"""Reads the sources that the triggers need, and asks the coach when one fires."""

import threading
import time
from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

from coursemake.coach import triggers
from coursemake.core.coaching import Signal

if TYPE_CHECKING:
    from coursemake.coach.service import Coach

BEEMINDER_SECONDS = 900
"""The least between two readings, since the service is not the person's own."""
COURSE_POLLS = 5
"""Reviews pile up slowly, and reading a whole course takes time from the tutor."""


class Poller:
    """It keeps only when each source was read, and what came of the last poll."""

    def __init__(self, ended: threading.Event, timer: Callable[[], float] = time.monotonic) -> None:
        self._ended, self._timer = ended, timer
        self._polled, self._read = -inf, dict[str, float]()
        self._down: dict[str, str] = {}
        self.told = ""
        """That the person is away, or which sources are down."""

    def is_due(self, coach: "Coach") -> bool:
        """Whether it is time to poll."""
        return self._timer() - self._polled >= coach.settings.triggers.every

    def poll(self, coach: "Coach") -> None:
        """Finish what a crash cut off, bring the status file up to date, and look for a cause."""
        self._polled = self._timer()
        if any(one.state == "begun" for one in coach.desk.every().values()):
            with coach.changing():
                coach.desk.recover()
        coach.show()
        signals = self._signals(coach)
        with coach.ledger.held():
            fired = triggers.firing(coach.settings, signals, coach.ledger.past(), coach.clock())
            if not fired or self._ended.is_set():
                return
            coach.ledger.add(fired)
        coach.propose(fired.mode, cause=fired.trigger)

    def _signals(self, coach: "Coach") -> list[Signal]:
        armed = triggers.armed(coach.settings, coach.ledger.past(), coach.clock())
        wanted = {one.source for one in armed} & coach.collectors.keys()
        signals = self._gather(coach, {triggers.PRESENCE} if wanted else set())
        if triggers.is_away(signals):
            self.told = "You are away from the computer."
            return signals
        signals += self._gather(coach, wanted - {triggers.PRESENCE})
        shown = coach.collectors.keys() & {*wanted, triggers.PRESENCE} if wanted else ()
        self.told = " ".join(filter(None, map(self._down.get, sorted(shown))))
        return signals

    def _gather(self, coach: "Coach", names: set[str]) -> list[Signal]:
        from coursemake.coach.situation import gather

        now, every = self._polled, coach.settings.triggers.every
        pace = {"beeminder": BEEMINDER_SECONDS, "course": COURSE_POLLS * every}
        due = {
            name: one
            for name, one in coach.collectors.items()
            if name in names and now - self._read.get(name, -inf) >= pace.get(name, 0)
        }
        self._read |= dict.fromkeys(due, now)
        signals, down = gather(due, coach.clock())
        self._down |= {name: f"{down[name].rstrip('.')}." if name in down else "" for name in due}
        return signals
