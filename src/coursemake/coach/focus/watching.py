"""Looks at the active window during a period. Any number of watchers may, in any process."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from coursemake.coach.focus.drift import Seen, distraction, is_past, noted
from coursemake.coach.focus.notes import Nudged, WatchChanged
from coursemake.coach.focus.period import NO_WATCHER, Period, period
from coursemake.coach.privacy import scrubbed
from coursemake.coach.proposals import Draft
from coursemake.coach.service import Coach
from coursemake.core.coaching import Action, ServiceError

Look = Callable[[datetime], Seen | None]
"""The active window, or None if there is none or the person is away. Raises ServiceError."""
_BLIND = "there is no X11 display, and course.yaml names no ActivityWatch"
_LEASE = 30
"""Seconds for which a look counts."""


@dataclass(frozen=True)
class Watcher:
    """What it has seen is in the ledger, so a new one goes on where another stopped."""

    coach: Coach
    looks: Mapping[str, Look]
    """The ways to see the active window, by name, the best first."""
    notify: Callable[[str], None] = lambda _: None
    course: Callable[[], str] = str
    """The title of the built course."""

    def tick(self) -> Period:
        """Look once, nudge if it is time, and bring the status file up to date."""
        if self._period().phase == "active":
            source, seen, problem = self._look()
            with self.coach.ledger.held():
                nudge = self._take(source, seen, problem)
            if nudge:
                self.notify(scrubbed(nudge))
        if self.coach.ledger.folder.is_dir():
            self.coach.show()
        return self._period()

    def leave(self) -> None:
        """Stop watching. No nudge or card stays behind, and another watcher takes over at once."""
        with self.coach.changing(), self.coach.ledger.held():
            if self._period().phase == "active" and self._holder() in self.looks:
                self.coach.ledger.add(WatchChanged(at=self.coach.clock(), problem=NO_WATCHER))
                self._lease.unlink()

    def _period(self) -> Period:
        return period(self.coach.ledger.past(), self.coach.clock())

    def _look(self) -> tuple[str, Seen | None, str]:
        """The way that worked and what it saw, or else why none did."""
        settings, problems = self.coach.settings.focus, []
        if not (settings.distracting or settings.strict):
            return "", None, "coach.focus.distracting is empty"
        for source, look in self.looks.items():
            try:
                return source, look(self.coach.clock()), ""
            except ServiceError as error:
                problems.append(scrubbed(str(error))[:200])
        return "", None, "; ".join(problems) or _BLIND

    @property
    def _lease(self) -> Path:
        return self.coach.ledger.folder / ".watcher"

    def _holder(self) -> str:
        """The way by which the window was last seen, if that was just now."""
        if not self._lease.exists():
            return ""
        age = self.coach.clock().timestamp() - self._lease.stat().st_mtime
        return self._lease.read_text(errors="replace") if abs(age) <= _LEASE else ""

    def _take(self, source: str, seen: Seen | None, problem: str) -> str:
        """Note a look, and give the nudge if there is a new one.

        Watchers that see differently would undo each other's notes, so one way holds a lease.
        """
        ledger, settings, now = self.coach.ledger, self.coach.settings.focus, self.coach.clock()
        one, holder = self._period(), self._holder()
        if one.phase != "active" or holder not in ("", source):
            return ""
        # After a gap, such as a suspend, nobody knows that the drift went on.
        is_news = one.unwatched in ("", NO_WATCHER) if problem else bool(one.unwatched)
        if is_news or (one.drift and not holder):
            ledger.add(WatchChanged(at=now, problem=problem))
            one = self._period()
        if problem:
            return ""
        self._lease.write_text(source)
        os.utime(self._lease, (now.timestamp(), now.timestamp()))
        what = distraction(seen, one, settings, self.course()) if seen else ""
        ledger.add(*(notes := noted(one, what, settings, now)))
        one = self._period()
        if seen and seen.window and what:
            self._offer(one, seen.window, what, now)
        return one.nudge if any(isinstance(note, Nudged) for note in notes) else ""

    def _offer(self, one: Period, window: str, what: str, now: datetime) -> None:
        """Each drift has its own pointer, so what became of one card does not bar the next."""
        drift, wait = one.drift, self.coach.settings.focus.minimise_seconds
        if not (drift and drift.nudged and is_past(drift.nudged, wait, now)):
            return
        action = Action(
            effector="minimise", text=f"Minimise the window with {what}", target=f"{window}:{what}"
        )
        why = f"It is still in front after a nudge, and this period is for: {one.action}"
        before = self.coach.desk.every()
        self.coach.desk.offer([Draft(action, why, drift.about)], "focus", "rules")
        if self.coach.desk.every() != before:
            self.coach.mirror()
