"""The coach's ports: what it reads from a person's tools, and what it does through them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, NamedTuple, Protocol

from pydantic import AwareDatetime

from coursemake.core.contract import Contract

Kind = Literal[
    "reviews", "weak", "topic", "task", "deadline", "activity", "switching", "log", "notice"
]
"""A `notice` is for the person, of a source that could be read all the same."""


class ServiceError(Exception):
    """A tool that can't be read or written. The message names the cause, and holds no key."""


class Window(NamedTuple):
    """A stretch of time that ends now. Both ends are in the person's own time zone."""

    start: datetime
    end: datetime


class Signal(Contract):
    """One thing that a source says of the person. It is never stored."""

    kind: Kind
    text: str
    """A sentence that can be read on its own."""
    ref: str
    """Where it is in its source. What recurs, such as reviews, has its day in here."""
    name: str = ""
    """The thing's own words, such as a task's title."""
    topic: str = ""
    """The id of the course's topic that it concerns."""
    needs: tuple[str, ...] = ()
    """The ids of the unfinished topics that a topic builds on."""
    value: float | None = None
    due: AwareDatetime | None = None
    concern: str = ""
    """If it is a bad sign, a few words that are the same each time, such as `overdue tasks`."""
    source: str = ""
    """The collector's name, which the coach fills in."""

    @property
    def about(self) -> str:
        """A pointer to it."""
        return f"{self.source}:{self.ref}"


class Collector(Protocol):
    """A source, which is only read."""

    def read(self, window: Window) -> Sequence[Signal]:
        """Its signals, the weightiest first. Raises ServiceError."""


class Action(Contract):
    """Something for an effector to do."""

    effector: str
    text: str
    target: str = ""
    """The `ref` of a task to complete, of a goal, a topic, a note of the frame, or a window."""
    value: float | None = None
    """A datapoint, or a focus period's minutes."""
    old: str = ""
    """A digest of the line of a note that the text replaces, or a pointer to one to tick off."""


class Done(NamedTuple):
    """What an effector did."""

    text: str
    ref: str = ""
    """Where the result is in the tool."""


class Effector(Protocol):
    """A way to act."""

    def describe(self, action: Action) -> str:
        """What would be done, in a sentence that a diff may follow. It asks no server.

        Raises ServiceError for an action that can't be done.
        """

    def perform(self, action: Action, key: str, *, again: bool) -> Done:
        """Do it, or raise ServiceError. With `again`, a try with this key may have done it."""


class Remembered(NamedTuple):
    """An event of the coach's own."""

    kind: str
    key: str
    at: datetime
    data: dict[str, Any]


class Memory(Protocol):
    """A place where the coach's events are shown beside the person's others."""

    def keep(self, events: Sequence[Remembered]) -> int:
        """Add those whose keys it lacks, and say how many. Raises ServiceError."""
