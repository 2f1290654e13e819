"""Where a conversation stands. It is kept in the record, so a change here needs a migration."""

from typing import Literal

from coursemake.core.contract import Contract
from coursemake.tutor.turn import Phase, Workflow

Purpose = Literal["opener", "own_words", "reconstruct", "transfer", "reflect", "map", "limit"]


class Step(Contract):
    """One entry of a conversation's agenda."""

    do: Literal[
        "probe", "diagnose", "intuition", "teach", "example", "check", "practise", "challenge",
        "item", "fresh", "card", "open",
    ]  # fmt: skip
    phase: Phase
    topic: str
    entry: str = ""
    """An item's or a card's id."""
    claims: tuple[str, ...] = ()
    purpose: Purpose = "own_words"


class Asked(Contract):
    """The question that waits for an answer."""

    what: Literal["item", "open", "self_check", "card", "rating"]
    topic: str
    entry: str = ""
    variant: int = 0
    digest: str = ""
    """Of the item as it was shown, to notice that a build has changed it."""
    probe: bool = False
    """A probe gets one attempt, and no hint or solution."""
    purpose: Purpose = "own_words"
    prompt: str = ""
    """The words of an open question."""
    claims: tuple[str, ...] = ()
    """The key points of an open question."""
    said: str = ""
    """The explanation that is being checked, or the last attempt."""
    hints: int = 0
    misses: int = 0
    idle: int = 0
    """Messages that were no attempt."""
    aided: bool = False
    fresh: bool = False
    """Whether it follows another item's solution."""


class Outcome(Contract):
    """An item that the conversation has left behind."""

    topic: str
    entry: str
    variant: int = 0
    phase: Phase
    right: bool
    """Whether the first attempt was right, with no help."""
    probe: bool = False
    skipped: bool = False
    self_checked: bool = False


class State(Contract):
    """All that the next turn depends on, besides the course and the learner's responses."""

    workflow: Workflow
    topic: str = ""
    """Empty in a review of the whole course."""
    other: str = ""
    """The topic that a bridge leads to."""
    field: str = ""
    """Or the learner's own field."""
    phase: Phase = "diagnose"
    agenda: tuple[Step, ...] = ()
    asked: Asked | None = None
    """None once the conversation is over."""
    outcomes: tuple[Outcome, ...] = ()
    retold: tuple[str, ...] = ()
    """Digests of the passages of intuition that have been told."""
    recent: tuple[str, ...] = ()
    """The tutor's last turns, to know an echo by."""
