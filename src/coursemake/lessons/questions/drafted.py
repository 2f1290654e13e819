"""What a model drafted is asked after the rest, and changes none of it."""

from collections.abc import Mapping
from typing import TypeVar

from coursemake.lessons.items import Card, Item
from coursemake.lessons.lesson import Claim, Lesson
from coursemake.lessons.topic import is_drafted

_Entry = TypeVar("_Entry", Item, Card)


def parted(lesson: Lesson) -> tuple[Lesson, Lesson]:
    """The lesson with only the claims and misconceptions that no model wrote, and with the rest."""

    def part(drafted: bool) -> Lesson:
        pairs = (one for one in lesson.misconceptions if is_drafted(one.correction) == drafted)
        claims = (one for one in lesson.claims if is_drafted(one.id) == drafted)
        return lesson.replace(claims=tuple(claims), misconceptions=tuple(pairs))

    return part(False), part(True)


def marked(entry: _Entry, claims: Mapping[str, Claim]) -> _Entry:
    """An item or a card that names the model which wrote a claim that it rests on."""
    models = (claims[identity].drafted for identity in entry.claims)
    return entry.replace(drafted=next(filter(None, models), ""))
