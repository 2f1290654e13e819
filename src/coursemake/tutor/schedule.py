"""When an item or a card is due again, by FSRS."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

import fsrs

from coursemake.tutor.mastery import REST
from coursemake.tutor.response import Rating, Response

SCHEDULER = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


class Due(NamedTuple):
    """An entry's place in a learner's schedule."""

    topic: str
    entry: str
    card: bool
    due: datetime
    stability: float = 0
    """The days after which the chance of recall has fallen to 90%."""
    difficulty: float = 0


def _rating(one: Response) -> Rating | None:
    if one.rating or one.verdict in ("unsure", "helped"):
        return one.rating
    return "good" if one.verdict == "correct" and not one.aided else "again"


def reviewed(responses: Iterable[Response]) -> tuple[fsrs.Card, Response | None]:
    """The memory of one entry after its responses, and the last response that moved it.

    It is worked out anew each time, so that answers which arrive late take their true place.
    Of two at the same instant, the worse comes first.
    """
    rated = [(fsrs.Rating[name.title()], one) for one in responses if (name := _rating(one))]
    rated.sort(key=lambda pair: (pair[1].at, pair[0], pair[1].probe))
    card, last = fsrs.Card(card_id=0), None
    for rating, one in rated:
        if last is None or _is_review(last, one):
            card, _ = SCHEDULER.review_card(card, rating, one.at.astimezone(UTC))
            last = one
    return card, last


def _is_review(last: Response, one: Response) -> bool:
    """A quick repeat is none, unless it is a first lapse or follows a probe and its teaching."""
    if one.at - last.at >= REST:
        return True
    return _rating(last) != "again" if _rating(one) == "again" else last.probe


def scheduled(responses: Iterable[Response]) -> Due | None:
    """The place of one entry, from all its responses."""
    card, last = reviewed(responses)
    if last is None:
        return None
    memory = (card.stability or 0, card.difficulty or 0)
    return Due(last.topic, last.entry, last.kind == "card", card.due, *memory)
