"""Runs the coach's triggers and its focus timer for as long as the host lives."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from coursemake.coach import frame
from coursemake.coach.focus.period import period
from coursemake.coach.ledger import Ledger
from coursemake.coach.privacy import scrubbed
from coursemake.coach.triggers import silence
from coursemake.core.coaching import ServiceError
from coursemake.core.errors import GateError, InputError, fault
from coursemake.core.typed import load
from coursemake.host.coach.polling import Poller
from coursemake.workflow.settings import FILE, Settings, typed_text

if TYPE_CHECKING:
    from coursemake.coach.focus.control import Focus
    from coursemake.coach.service import Coach

BEAT = 3.0
"""Seconds between two looks at the settings and the focus period."""
_JOINING = 0.25


def uses_coach(root: Path) -> bool:
    """Whether a course has a frame, a ledger or a `coach:`, even a broken one."""
    if frame.place(root, None).exists() or any(Ledger(root).folder.glob("*.jsonl")):
        return True
    text = ""
    try:
        text = typed_text(root / FILE, FILE)
        return ("coach",) in load(Settings, text, FILE).lines
    except InputError:
        return "coach:" in text.lower()


def _under_way(coach: "Coach") -> "Focus | None":
    from coursemake.workflow.coach_focus import focus

    return focus(coach) if period(coach.ledger.past(), coach.clock()).phase != "locked" else None


class Watcher:
    """The timer has a thread of its own, so that a slow source or model does not stop it."""

    def __init__(self, root: Path, model: str) -> None:
        self._root = root
        # A name is the tutor's. The brief goes only to a model that the settings give the coach.
        self._model = "none" if model.strip().lower() == "none" else ""
        self._ended, self._starting = threading.Event(), threading.Lock()
        self._threads: list[threading.Thread] = []
        self._poller = Poller(self._ended)
        self._errors = {"settings": "", "triggers": "", "timer": ""}

    @property
    def is_running(self) -> bool:
        """Whether it has started, and not ended."""
        return any(one.is_alive() for one in self._threads)

    def coach(self) -> "Coach":
        """The coach as `course.yaml` now has it."""
        from coursemake.workflow.coaching import coach

        return coach(self._root, self._model)

    def start(self) -> None:
        """Begin, once the course uses the coach. A further call does nothing."""
        with self._starting:
            if self._threads or self._ended.is_set() or not uses_coach(self._root):
                return
            for job in (lambda: self._repeat(self._poll), self._time):
                thread = threading.Thread(target=job, daemon=True)
                thread.start()
                self._threads.append(thread)

    def stop(self) -> None:
        """End it. A source or a model that is slow to answer is not waited for."""
        self._ended.set()
        for thread in self._threads:
            thread.join(_JOINING)

    def quiet(self, coach: "Coach") -> str:
        """Why triggers are silent, or nothing."""
        held = silence(coach.settings, coach.ledger.past(), coach.clock())
        told = (*self._errors.values(), held or self._poller.told)
        return " ".join(filter(None, dict.fromkeys(told))).replace(f"{self._root}/", "")

    def _repeat(self, job: Callable[["Coach"], None]) -> None:
        while not self._ended.is_set():
            pause = BEAT
            with self._surviving("settings"):
                coach = self.coach()
                pause = min(BEAT, coach.settings.triggers.every)
                job(coach)
            self._ended.wait(pause)

    def _poll(self, coach: "Coach") -> None:
        if self._poller.is_due(coach):
            with self._surviving("triggers"):
                self._poller.poll(coach)

    def _time(self) -> None:
        self._repeat(self.tick)
        with self._surviving("timer"):
            if under_way := _under_way(self.coach()):
                under_way.watcher.leave()

    def tick(self, coach: "Coach") -> None:
        """Look at the focus period, if one is under way."""
        with self._surviving("timer"):
            if under_way := _under_way(coach):
                under_way.tick()

    @contextmanager
    def _surviving(self, job: str) -> Iterator[None]:
        """A job's error is shown until it next goes well."""
        try:
            yield
            self._errors[job] = ""
        except Exception as error:
            is_known = isinstance(error, InputError | GateError | ServiceError | OSError)
            cause = (str(error) if is_known else fault(error)).replace(f"{self._root}/", "")
            self._errors[job] = f"The watcher will try again: {scrubbed(cause)[:400].rstrip('.')}."
