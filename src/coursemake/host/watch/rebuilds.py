"""Each rebuild is the workflow, run twice: for what the teacher is looking at, then for all."""

import gc
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from coursemake.core.errors import GateError, InputError, fault
from coursemake.host.watch.board import Board
from coursemake.host.watch.saves import Saves
from coursemake.workflow import run, targets
from coursemake.workflow.course import Course
from coursemake.workflow.session import session
from coursemake.workflow.summary import summarise
from coursemake.workflow.tasks import UNASKED

MOST_FIRST = 4
"""How many changed topics go first, besides those that a browser shows."""
PAUSE_SECONDS = 0.3
"""The browser has the machine to itself for this long, before the rest is made."""
EXPORT_SECONDS = 20
"""An export can't be given up halfway, so it waits until nothing was saved for this long."""
_FRAME = ("build/site/index.html", "build/site/site.css", "build/site/site.js")
_STEPS = (
    "workflow.lesson", "lessons.questions.quiz", "lessons.questions.cards", "publish.animation",
    "publish.checklist_page", "publish.concepts", "publish.drawing", "publish.planner",
    "publish.report", "publish.site",
)  # fmt: skip


class Rebuilt(NamedTuple):
    """A rebuild that came to its end, with those before it that were given up."""

    saved: list[str]
    jobs: int
    seconds: float
    failures: list[str]


class Rebuilds:
    """Keeps one course built."""

    def __init__(self, root: Path, board: Board, report: Callable[[Rebuilt], None]) -> None:
        self._root, self._board, self._report = root, board, report
        self.saves = Saves(root, board.ask)
        self._keys: dict[str, str] = {}
        self._unasked: set[str] = set()
        self._saved: set[Path] = set()
        self._jobs, self._seconds, self._exports_wait = 0, 0.0, False

    def forever(self) -> None:
        """Build, and then again whenever the board is asked."""
        for name in _STEPS:  # Or the first save would wait for them.
            import_module(f"coursemake.{name}")
        gc.freeze()
        self.once(exports=True)
        while True:
            self.once(exports=self._rest())

    def _rest(self) -> bool:
        """Wait for work, and return whether it is the exports' turn."""
        summary, since = self._summary(), time.monotonic()
        if not self._board.is_asked(0):
            gc.collect()  # A workflow is all cycles.
        while not self._board.is_asked(1):
            if self._exports_wait and time.monotonic() - since >= EXPORT_SECONDS:
                return True
            if self._summary() not in (summary, b""):  # Another command has mended the build.
                break
        return False

    def _summary(self) -> bytes:
        with suppress(OSError):
            return (self._root / "build/summary.json").read_bytes()
        return b""

    def once(self, *, exports: bool) -> None:
        """One rebuild. It is reported unless a newer one cuts it short."""
        board, began, is_whole = self._board, time.monotonic(), True
        with board.building() as saved:
            self._saved |= saved
            self._exports_wait = False
            try:
                self.saves.follow()
                with session(self._root) as course:
                    is_whole = self._build(course, exports)
            except (InputError, GateError) as error:
                board.failures = [str(error)]
            except OSError as error:
                board.failures = [f"{error.filename or 'coursemake'}: {error.strerror or error}"]
            except BaseException as error:  # A course's own rules may even call `sys.exit`.
                board.failures = [fault(error)]
        self._seconds += time.monotonic() - began
        if is_whole:
            root = self._root
            names = (p.relative_to(root) if p.is_relative_to(root) else p for p in self._saved)
            self._report(
                Rebuilt(sorted(map(str, names)), self._jobs, self._seconds, board.failures)
            )
            self._saved, self._jobs, self._seconds = set(), 0, 0.0

    def _build(self, course: Course, exports: bool) -> bool:
        board = self._board
        course.tasks.tell, course.tasks.unasked = lambda _: None, self._unasked
        if course.drafter:
            course.drafter.purse.closed = UNASKED
        sources = (name for topic in course.topics.values() for name in topic.sources)
        self.saves.cited = {Path(name.replace("\\", "/")).name for name in sources}
        topics = self._first_topics(course)
        board.known = {*targets.targets(course)}
        board.first = first = self._first_targets(course, topics)
        if first:
            faults = self._run(course, first)
            board.failures = [*faults, *_failures(course, topics, whole=False)]
            board.announce()
        due = targets.by_default(course)
        others = [target for target in due if not target.startswith("build/exports/")]
        self._exports_wait = others != due and not exports
        board.interrupt = course.tasks.stopping.set
        try:
            if board.is_asked(PAUSE_SECONDS if first else 0):
                return False
            faults = self._run(course, others if self._exports_wait else [])
        finally:
            board.interrupt = lambda: None
        if course.tasks.stopping.is_set() and board.is_asked(0):
            return False
        board.failures = faults or _failures(course, topics, whole=True)
        return True

    def _first_topics(self, course: Course) -> list[str]:
        """Those that changed, and those on a screen. `run` leaves out any that are up to date."""
        before, self._keys = self._keys, {topic: course.key(topic) for topic in course.topics}
        changed = [
            topic for topic, key in self._keys.items() if before and before.get(topic) != key
        ]
        paths = map(Path, self._board.viewed())
        names = (path.parent.name if path.parts[1] == "lessons" else path.stem for path in paths)
        return [one for one in dict.fromkeys([*changed[:MOST_FIRST], *names]) if one in self._keys]

    def _first_targets(self, course: Course, topics: Sequence[str]) -> list[str]:
        hrefs = (href for topic in topics for href in course.topics[topic].hrefs.values())
        images = (f"build/site/media/{href[6:]}" for href in hrefs if href.startswith("media:"))
        return [
            *(target for topic in topics for target in targets.topic_targets(topic)),
            *(target for target in (*_FRAME, *images) if not (self._root / target).exists()),
            *self._board.viewed() & {"build/site/index.html", "build/site/credits.html"},
        ]

    def _run(self, course: Course, wanted: Sequence[str]) -> list[str]:
        """Returns the faults that are no gate's verdict."""

        def tick(*_: int) -> None:
            if course.tasks.stopping.is_set():
                raise KeyboardInterrupt  # Snakemake lets the running jobs end, and starts no more.

        outcome = run.run(course, wanted, tick)
        self._jobs += outcome.jobs
        return list(dict.fromkeys(outcome.faults))


def _failures(course: Course, first: Sequence[str], *, whole: bool) -> list[str]:
    """What fails the build, these topics' first. Only a topic with no plan can have failed."""
    root, topics = course.root, dict.fromkeys([*first, *course.topics])
    failed = (topic for topic in topics if not (root / f"build/lessons/{topic}/plan.md").exists())
    tasks = course.tasks.jobs.values() if whole else ()
    found = summarise(root, failed, course.found.errors, tasks).failures()
    if drafter := course.drafter:
        found += drafter.errors
        found += [f"A model's work is unfinished, as {drafter.failure}"] * bool(drafter.failure)
    return list(dict.fromkeys(found))
