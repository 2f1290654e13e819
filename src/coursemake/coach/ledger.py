"""The ledger: the coach's notes, as one hash-chained trace a month. Its state is their fold."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from coursemake.coach.notes import MIRRORED, LinesBarred, Note
from coursemake.coach.privacy import keyless, scrubbed
from coursemake.core.coaching import Remembered
from coursemake.core.contract import Contract
from coursemake.core.errors import GateError
from coursemake.core.events import Noted
from coursemake.core.redaction import throughout
from coursemake.core.trace import Line, Trace, read

FOLDER = "state/traces/coach"
MONTHS = 4
"""How many of the latest are remembered, so that a run costs the same after years."""
_WAIT = 120
_POINTERS = ("at", "proposal", "proposals", "replaces", "about", "ref", "refs", "target", "old")
Kind = TypeVar("Kind", bound=Note)


class Past:
    """Notes in the order in which they were written."""

    def __init__(self, lines: Sequence[Line] = ()) -> None:
        self._lines = [(one.seal, one.event) for one in lines if isinstance(one.event, Noted)]

    def of(self, *kinds: type[Kind]) -> list[Kind]:
        """Those of some kinds."""
        wanted = {one.kind: one for one in kinds}
        found = (event for _, event in self._lines if event.kind in wanted)
        return [wanted[event.kind].model_validate(event.data) for event in found]

    def barred(self) -> tuple[str, ...]:
        """The pointers that were dismissed for ever."""
        return next((one.refs for one in reversed(self.of(LinesBarred))), ())

    def mirrored(self, since: datetime | None = None) -> list[Remembered]:
        """Those that the buckets hold. Any program on the machine can read them there."""
        kinds = {one.kind for one in MIRRORED}
        timed = ((datetime.fromisoformat(one.data["at"]), seal, one) for seal, one in self._lines)
        return [
            Remembered(one.kind, seal, at, _shown(one))
            for at, seal, one in timed
            if one.kind in kinds and (not since or at >= since)
        ]


def _shown(event: Noted) -> dict[str, object]:
    told = {name: value for name, value in event.data.items() if name != "at"}
    return told | {n: throughout(v, scrubbed) for n, v in told.items() if n not in _POINTERS}


class Ledger:
    """One course's. Many threads and processes may use it."""

    def __init__(self, root: Path) -> None:
        self.folder = root / FOLDER
        self._lock = FileLock(self.folder / ".lock", timeout=_WAIT)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Nobody else writes meanwhile. A thread may hold it twice."""
        self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        try:
            self._lock.acquire()
        except Timeout:
            raise GateError("the coach is busy with another action; try again") from None
        try:
            yield
        finally:
            self._lock.release()

    def add(self, *notes: Note) -> None:
        """Have notes on the disk before returning. Keys are taken out of them."""
        if not notes:
            return
        with self.held():
            # After the clock was set back, the order of the files must still be that of the notes.
            month = self.folder / f"{notes[0].at.astimezone(UTC):%Y-%m}.jsonl"
            path = max([month, *self._paths()])
            has_them = path.exists() and self.past(1).barred()
            if not has_them and (refs := self.past().barred()):
                notes = (LinesBarred(at=notes[0].at, refs=refs), *notes)
            Trace.at(path).add(*(Noted(kind=one.kind, data=stored(one)) for one in notes))

    def past(self, months: int | None = MONTHS) -> Past:
        """The notes of the latest months, or of all. Raises GateError if one was edited."""
        paths = self._paths()[-months if months else 0 :]
        stamped = ((path, path.stat()) for path in paths)
        return Past([one for p, s in stamped for one in _lines(p, s.st_size, s.st_mtime_ns)])

    def _paths(self) -> list[Path]:
        return sorted(self.folder.glob("[0-9][0-9][0-9][0-9]-[0-9][0-9].jsonl"))


def stored(value: Contract) -> dict[str, object]:
    """A note, or a part of one, as the ledger holds it."""
    return _keyless(value.model_dump(mode="json"))


def _keyless(data: dict[str, object]) -> dict[str, object]:
    """A pointer may look like a key, and is none."""
    return {
        name: _keyless(value) if isinstance(value, dict)
        else value if name in _POINTERS else throughout(value, keyless)
        for name, value in data.items()
    }  # fmt: skip


@lru_cache(maxsize=4 * MONTHS)
def _lines(path: Path, *_stamp: int) -> list[Line]:
    try:
        return list(read(path, growing=True))
    except GateError as error:
        raise GateError(f"{error}. Restore the file, or move it away to start afresh.") from None
