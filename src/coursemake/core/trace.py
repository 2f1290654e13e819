"""A trace: one run's events as hash-chained lines of JSON, written as they happen.

There are two chains. A line's `seal` covers every byte so far. Its `head` leaves out the clock,
retries and whether a reply was recorded, so a rebuild from `replies/` arrives at the same head.
"""

import json
import os
import uuid
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from pydantic import AwareDatetime, ValidationError

from coursemake.core.contract import Stored
from coursemake.core.errors import GateError
from coursemake.core.events import Event
from coursemake.core.files import digest
from coursemake.core.redaction import redact, throughout
from coursemake.core.text import encodable

LONGEST_LINE = 64_000_000


class Line(Stored):
    """One line of a trace."""

    at: AwareDatetime
    event: Event
    head: str
    """A digest of the events so far."""
    seal: str
    """A digest of the lines so far."""


class Trace:
    """A new trace in a folder. `watch` hears each event as it was stored."""

    earlier: Sequence[Event] = ()
    """What it held when it was opened."""

    def __init__(
        self, folder: Path, subject: str, watch: Callable[[Event], None] = lambda _: None
    ) -> None:
        stamp = f"{datetime.now(UTC):%Y%m%dT%H%M%S}"
        self.path = folder / f"{stamp}-{subject}-{uuid.uuid4().hex[:6]}.jsonl"
        self.head = self._seal = ""
        self._watch = watch

    @classmethod
    def at(cls, path: Path, watch: Callable[[Event], None] = lambda _: None) -> Self:
        """The trace with this path, to go on with. Half a line that a crash left is cut off."""
        trace = cls(path.parent, "", watch)
        trace.path = path
        if path.exists():
            os.truncate(path, path.read_bytes().rfind(b"\n") + 1)
            if lines := list(read(path)):
                trace.earlier = [line.event for line in lines]
                trace.head, trace._seal = lines[-1].head, lines[-1].seal
        return trace

    def add(self, *events: Event) -> None:
        """Redact events, and have them on disk, in one write, before returning."""
        head, seal, written = self.head, self._seal, []
        for event in events:
            data = throughout(event.model_dump(), lambda text: redact(encodable(text)))
            head = _head(head, data)
            line = {"format": 1, "at": datetime.now(UTC).isoformat(), "event": data, "head": head}
            seal = digest(seal, line)
            written.append(_bytes(line | {"seal": seal}))
        stored = [Line.model_validate_json(one).event for one in written]
        self.path.parent.mkdir(parents=True, exist_ok=True)
        _append(self.path, b"".join(written))
        self.head, self._seal = head, seal
        for event in stored:
            self._watch(event)


def read(path: Path, *, growing: bool = False) -> Iterator[Line]:
    """The lines of a trace. Raises GateError at the first that is not as it was written.

    A `growing` trace may end in half a line.
    """
    head = seal = ""
    with path.open("rb") as file:
        for number, written in enumerate(iter(lambda: file.readline(LONGEST_LINE), b""), 1):
            if growing and not written.endswith(b"\n"):
                return
            try:
                line = Line.model_validate_json(written)
            except ValidationError:
                raise GateError(f"{path}:{number}: this is not a whole line of a trace") from None
            data = json.loads(written)
            is_plain = _bytes(data) == written.replace(b"\r\n", b"\n")
            head = _head(head, data["event"])
            seal = digest(seal, {key: value for key, value in data.items() if key != "seal"})
            if not is_plain or (head, seal) != (line.head, line.seal):
                raise GateError(
                    f"{path}:{number}: the chain breaks here: this line was edited, "
                    "or one before it was taken out"
                )
            yield line


def _append(path: Path, data: bytes) -> None:
    """All of it or none: after half a line, as a full disk leaves, no later line could be read."""
    with path.open("ab", buffering=0) as file:
        size = file.tell()
        try:
            while data:
                data = data[file.write(data) :]
            os.fsync(file.fileno())
        except OSError as error:
            file.truncate(size) if size else path.unlink()
            error.filename = str(path)
            raise


def _bytes(data: dict[str, Any]) -> bytes:
    return json.dumps(data, ensure_ascii=False).encode(errors="replace") + b"\n"


def _head(previous: str, event: dict[str, Any]) -> str:
    if event["type"] == "retried":
        return previous
    if event["type"] == "replied":
        event = event | {"reply": event["reply"] | {"recorded": False}}
    return digest(previous, event)
