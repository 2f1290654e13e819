"""What the thread that builds and the server know of each other."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Condition


class Board:
    """One course's state. Files are named as targets, such as `build/site/index.html`."""

    def __init__(self) -> None:
        self.failures: list[str] = []
        self.known: Collection[str] = ()
        """The targets that the last survey found."""
        self.first: Collection[str] | None = None
        """The targets that this rebuild makes first. None until it has surveyed the course."""
        self.interrupt: Callable[[], None] = lambda: None
        """Gives up what can wait."""
        self._is_due, self._is_building = True, False
        self._saved: set[Path] = set()
        self._viewers: dict[Callable[[], object], str] = {}
        self._changed = Condition()

    def may_come(self, target: str) -> bool:
        """Whether a rebuild may yet make a file."""
        with self._changed:
            is_possible = self.first is None or target in self.known
            return self._is_due or (self._is_building and is_possible)

    def would_hurry(self, target: str) -> bool:
        """Whether a new rebuild would make a missing file sooner than what is under way."""
        with self._changed:
            is_next = self._is_building and (self.first is None or target in self.first)
            return target in self.known and not (self._is_due or is_next)

    def ask(self, saved: Collection[Path] = ()) -> None:
        """Have the course rebuilt."""
        with self._changed:
            self._is_due = True
            self._saved.update(saved)
            self._changed.notify_all()
            self.interrupt()

    def is_asked(self, seconds: float) -> bool:
        """Whether a rebuild is due, or comes to be within this time."""
        with self._changed:
            return self._changed.wait_for(lambda: self._is_due, seconds)

    @contextmanager
    def building(self) -> Iterator[set[Path]]:
        """A rebuild, and the paths that were saved since the last began."""
        with self._changed:
            saved, self._saved, self.first = self._saved, set(), None
            self._is_due, self._is_building = False, True
        try:
            yield saved
        finally:
            self._is_building = False
            self.announce()

    @contextmanager
    def viewing(self, target: str, wake: Callable[[], object]) -> Iterator[None]:
        """Meanwhile a browser shows this file or waits for it, and is woken by `announce`."""
        with self._changed:
            self._viewers[wake] = target
        try:
            yield
        finally:
            with self._changed:
                del self._viewers[wake]

    def viewed(self) -> set[str]:
        """The files that browsers show or wait for."""
        with self._changed:
            return set(self._viewers.values())

    def announce(self) -> None:
        """Have each browser look at its page and the failures again."""
        with self._changed:
            for wake in self._viewers:
                wake()
