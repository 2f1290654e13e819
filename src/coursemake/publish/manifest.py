"""The contract of an animation's manifest."""

from typing import Literal

from coursemake.core.contract import Contract, Stored
from coursemake.lessons.scenes.given import Grammar


class Moment(Contract):
    """A beat. It moves from `start`, and is still from `still` until `end`, in seconds."""

    kind: Literal["show", "predict", "conclude"]
    start: float
    still: float
    end: float
    caption: str
    """Lesson text."""
    claims: tuple[str, ...] = ()


class Manifest(Stored):
    """What a topic's animation shows, and why."""

    topic: str
    title: str
    domain: str
    grammar: Grammar | None
    """Null if the lesson has nothing to draw."""
    rationale: str
    others: dict[Grammar, str]
    """Why not each of the other grammars."""
    beats: tuple[Moment, ...]
    drafted: str = ""
    """The model that wrote some of what it shows."""
