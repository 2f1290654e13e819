"""Mastery, as a fold over a learner's responses. docs/reference/tutor.md gives the rules."""

import math
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from coursemake.lessons.items import Item
from coursemake.tutor.learner_model import Rates, seen
from coursemake.tutor.response import Response

LEAST, MOST, ENOUGH = 0.01, 0.99, 0.95
RUN = 6
"""So many distinct items right since the last miss are enough, whatever the model says."""
REST = timedelta(hours=8)
"""A question that was seen less long ago tests the memory of its answer, and not the idea."""
_EXPLAINING = (0.6, 0.2)
"""The chances that an explanation passes, with and without knowing. Its grader errs more."""


class Standing(NamedTuple):
    """How far a learner is with a topic."""

    chance: float
    right: int
    """Distinct items whose last counted attempt was right."""
    needed: int
    mastered: bool
    held: str = ""
    """A false belief that is all that keeps mastery back."""


def guess(item: Item) -> float:
    """The chance that a blind pick is right. A typed answer has none."""
    ways = len(item.options) or (math.factorial(len(item.steps)) if item.steps else 0)
    return 1 / ways if ways else 0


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


def history(responses: Iterable[Response], rates: Rates) -> Iterator[tuple[Response, float]]:
    """Each answer that counts, with the model's chance that the learner then knew.

    The model expects people to learn from a miss and to forget after a success. What is shown
    waits for their answers to bear that out: it rises only on a right one, and falls on a wrong.
    """
    knows, shown = rates.prior, _bounded(rates.prior)
    for one in evidence(responses):
        right = one.verdict == "correct"
        answering = _EXPLAINING if one.kind == "explain" else rates.answering(one.guess)
        knew = seen(knows, right, answering)
        knows, shown = rates.onward(knew), (max if right else min)(shown, _bounded(knew))
        yield one, shown


def _bounded(value: float) -> float:
    return min(MOST, max(LEAST, value))


def chance(responses: Iterable[Response], rates: Rates) -> float:
    """The chance that the learner knows what these responses are about."""
    return [_bounded(rates.prior), *(shown for _, shown in history(responses, rates))][-1]


def secured(responses: Iterable[Response]) -> set[str]:
    """The items whose last counted attempt was right."""
    latest = {one.entry: one.verdict for one in evidence(responses)}
    return {entry for entry, verdict in latest.items() if verdict == "correct"}


def _run(responses: Iterable[Response]) -> set[str]:
    """The items that were right since the last miss."""
    latest = reversed(list(evidence(responses)))
    return {one.entry for one in takewhile(lambda one: one.verdict == "correct", latest)}


def standing(responses: Collection[Response], items: Collection[Item], rates: Rates) -> Standing:
    """The standing on a topic with these items."""
    closed = {item.id for item in items if item.kind not in ("explain", "code")}
    typed = {item.id for item in items if item.id in closed and not item.options}
    right = secured(responses) & {item.id for item in items}
    needed = max(3 if len(closed) >= 3 else 2, min(5, math.ceil(len(closed) * 2 / 3)))
    value = chance(responses, rates)
    whole = len(closed) >= 2 and closed <= right
    sure = value >= ENOUGH or whole or (len(right) >= RUN and len(_run(responses) & right) >= RUN)
    unguessed = len(typed) < 2 or bool(typed & right)
    return Standing(value, len(right), needed, len(right) >= needed and sure and unguessed)
