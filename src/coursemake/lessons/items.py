"""The contracts of quizzes and cards. Every string is lesson text."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator
from rapidfuzz import fuzz

from coursemake.core import text
from coursemake.core.contract import Contract, Stored
from coursemake.lessons.lesson import Lesson

BLANK = "_____"
Filled = Annotated[str, Field(min_length=1)]
Cited = Annotated[tuple[str, ...], Field(min_length=1)]


class Option(Contract):
    """One option of a choice."""

    text: Filled
    correct: bool


class Item(Contract):
    """A question."""

    id: str
    kind: Literal["choice", "cloze", "explain"]
    prompt: Filled
    """A cloze has one blank, written as five underscores."""
    claims: Cited
    """The verified claims that it rests on."""
    options: tuple[Option, ...] = ()
    answer: str = ""
    """What fills a cloze's blank, or the reference for an explanation."""
    accept: tuple[str, ...] = ()
    """Other right ways to fill the blank, such as an abbreviation."""
    feedback: Filled
    """The words of the source that settle it."""
    source: str
    """Where those words stand."""
    origin: Literal["author", "generated"]

    @model_validator(mode="after")
    def _can_be_graded(self) -> Self:
        if self.kind == "choice":
            if len(self.options) < 2 or sum(option.correct for option in self.options) != 1:
                raise ValueError("a choice has two or more options, of which one is right")
            if has_twins(option.text for option in self.options):
                raise ValueError("two options are the same")
        elif self.options or not self.answer:
            raise ValueError(f"an item of kind {self.kind} has an answer and no options")
        if self.kind == "cloze" and self.prompt.count(BLANK) != 1:
            raise ValueError("a cloze has one blank")
        return self

    @property
    def key(self) -> str:
        """The right answer, whatever the kind."""
        return next((option.text for option in self.options if option.correct), self.answer)

    def rewords(self, other: "Item") -> bool:
        """Whether two items ask the same thing: the same key, for nearly the same words."""
        return _plain(self.key) == _plain(other.key) and (
            fuzz.token_sort_ratio(_plain(self.prompt), _plain(other.prompt)) >= 80
        )


class Quiz(Stored):
    """A topic's questions, the author's own first."""

    topic: str
    items: tuple[Item, ...]

    @model_validator(mode="after")
    def _asks_nothing_twice(self) -> Self:
        _distinct(item.id for item in self.items)
        by_key: dict[str, list[Item]] = {}
        for item in self.items:
            earlier = by_key.setdefault(_plain(item.key), [])
            if any(item.rewords(other) for other in earlier):
                raise ValueError(f"{item.id} only rewords another question")
            earlier.append(item)
        return self


class Card(Contract):
    """A flashcard."""

    id: str
    front: Filled
    back: Filled
    claims: Cited


class Cards(Stored):
    """A topic's flashcards."""

    topic: str
    cards: tuple[Card, ...]

    @model_validator(mode="after")
    def _has_one_back_for_a_front(self) -> Self:
        _distinct(card.id for card in self.cards)
        _distinct(card.front for card in self.cards)
        return self


def rest_on(lesson: Lesson, entries: Iterable[Item | Card]) -> None:
    """Raise unless every entry cites only verified claims of the lesson."""
    verified = lesson.by_id()
    for entry in entries:
        if unknown := [claim for claim in entry.claims if claim not in verified]:
            raise ValueError(f"{entry.id} cites claims that are not verified: {unknown}")


def has_twins(options: Iterable[str]) -> bool:
    """Whether two options read the same. Letter case counts only in code and maths."""
    plain = [_plain(option) for option in options]
    return len(set(plain)) < len(plain)


def _plain(value: str) -> str:
    parts = (
        text.level(piece.text).casefold() if piece.kind == "text" else piece.text
        for piece in text.pieces(value.strip().removesuffix("."))
    )
    return re.sub(r"^(?:an?|the) ", "", " ".join(filter(None, parts)))


def _distinct(values: Iterable[str]) -> None:
    seen: set[str] = set()
    for value in values:
        if value in seen:
            raise ValueError(f"{value!r} occurs twice")
        seen.add(value)
