"""What the phases of a plan are drafted from, and drafted as."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeVar

from coursemake.lessons.domain import Phase
from coursemake.lessons.items import Item
from coursemake.lessons.lesson import Claim, Pointer
from coursemake.publish.plan import Move

T = TypeVar("T")


class Drafted(NamedTuple):
    """A step before the minutes are shared out."""

    phase: Phase | Literal["domain"]
    moves: list[Move]
    needs: float
    """The minutes that it would take at an easy pace."""
    subject: str = ""
    least: int = 1
    """The minutes that it keeps however full the lesson is."""


def some(material: Sequence[T], share: float, most: float) -> Sequence[T]:
    """A share of what there is, or of the most that there is room for."""
    return material[: math.ceil(share * min(len(material), most))]


def is_own(item: Item) -> bool:
    """Whether the teacher wrote a question."""
    return item.origin == "author" and not item.drafted


def importance(claim: Claim) -> tuple[bool, bool, bool, int]:
    """A key that sorts the claims most worth teaching first."""
    stress = min(len(claim.marked), 2)
    return (bool(claim.drafted), claim.origin != "overlay", not claim.central, -stress)


def told(claim: Claim, cue: str) -> Move:
    """The move that states a claim."""
    return Move(kind="tell", cue=cue, text=claim.shown(), where=claim.where, claims=(claim.id,))


def pointed(pointer: Pointer, cue: str) -> Move:
    """The move that shows something in the notes."""
    return Move(kind="show", cue=cue, text=pointer.text, where=pointer.where)
