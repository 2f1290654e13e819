"""When an item or a card is due again, by FSRS."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

import fsrs

from coursemake.tutor.mastery import REST
from coursemake.tutor.response import Rating, Response

_SCHEDULER = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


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
    if one.rating or one.verdict == "unsure":
        return one.rating
    return "good" if one.verdict == "correct" and not one.aided else "again"


def scheduled(responses: Iterable[Response]) -> Due | None:
    """The place of one entry, from all its responses in time order.

    It is worked out anew each time, so that answers which arrive late take their true place.
    """
    card, last = fsrs.Card(card_id=0), None
    for one in responses:
        rating = _rating(one)
        repeat = last and one.at - last.at < REST and rating != "again"
        if rating and not (repeat and last and not last.probe):
            card, _ = _SCHEDULER.review_card(card, fsrs.Rating[rating.title()], one.at)
            last = one
    if last is None:
        return None
    memory = (card.stability or 0, card.difficulty or 0)
    return Due(last.topic, last.entry, last.kind == "card", card.due, *memory)
