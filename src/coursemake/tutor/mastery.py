"""Mastery, as a fold over a learner's responses. docs/tutor.md gives the rules."""

import math
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from coursemake.lessons.items import Item
from coursemake.tutor.response import Response

PRIOR, FLOOR, CAP, ENOUGH = 0.2, 0.1, 0.99, 0.95
SLIP = 0.15
REST = timedelta(hours=8)
"""A question that was seen less long ago tests the memory of its answer, and not the idea."""
_TYPED_GUESS = 0.08
_EXPLAINED = {True: 3.0, False: 0.5}
"""What the odds are multiplied by. The grader of explanations errs more than the others."""


class Standing(NamedTuple):
    """How far a learner is with a topic."""

    chance: float
    right: int
    """Distinct items whose last counted attempt was right."""
    needed: int
    mastered: bool


def guess(item: Item) -> float:
    """The chance of a right answer from someone who does not know."""
    ways = len(item.options) or (math.factorial(len(item.steps)) if item.steps else 0)
    return max(_TYPED_GUESS, 1 / ways if ways else 0)


def counts(before: Response | None, at: datetime, *, probe: bool = False) -> bool:
    """Whether an attempt is evidence, given the last one at the same question."""
    if before is None or at - before.at >= REST:
        return True
    # A missed probe is not followed by its solution, so it can be asked again after teaching.
    return before.probe and before.verdict != "correct" and before.guess < 0.5 and not probe


def evidence(responses: Iterable[Response]) -> Iterator[Response]:
    """Those that move mastery, of responses in time order."""
    last: dict[tuple[str, str, int], Response] = {}
    helped: dict[tuple[str, str, int], Response] = {}
    for one in responses:
        question = (one.topic, one.entry, one.variant)
        if one.verdict == "helped":
            helped[question] = one
            continue
        aided = one.verdict == "correct" and (one.aided or not counts(helped.get(question), one.at))
        if (
            one.verdict != "unsure"
            and not aided
            and counts(last.get(question), one.at, probe=one.probe)
        ):
            yield one
        last[question] = one


def updated(chance: float, one: Response) -> float:
    """Bayes' rule. Nothing but a right answer raises the chance."""
    right = one.verdict == "correct"
    if one.kind == "explain":
        ratio = _EXPLAINED[right]
    else:
        ratio = (1 - SLIP) / one.guess if right else SLIP / (1 - one.guess)
    odds = chance / (1 - chance) * ratio
    return min(CAP, max(FLOOR, odds / (1 + odds)))


def chance(responses: Iterable[Response]) -> float:
    """The chance that the learner knows what these responses are about."""
    value = PRIOR
    for one in evidence(responses):
        value = updated(value, one)
    return value


def secured(responses: Iterable[Response]) -> set[str]:
    """The items whose last counted attempt was right."""
    latest = {one.entry: one.verdict for one in evidence(responses)}
    return {entry for entry, verdict in latest.items() if verdict == "correct"}


def standing(responses: Collection[Response], items: Collection[Item]) -> Standing:
    """The standing on a topic with these items."""
    closed = {item.id for item in items if item.kind not in ("explain", "code")}
    typed = {item.id for item in items if item.id in closed and not item.options}
    right = secured(responses) & {item.id for item in items}
    needed = max(3 if len(closed) >= 3 else 2, min(5, math.ceil(len(closed) * 2 / 3)))
    value = chance(responses)
    sure = value >= ENOUGH or (len(closed) >= 2 and closed <= right)
    unguessed = len(typed) < 2 or bool(typed & right)
    return Standing(value, len(right), needed, len(right) >= needed and sure and unguessed)
