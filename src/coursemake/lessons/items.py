"""The contracts of quizzes and cards. Every string is lesson text."""

import re
from collections.abc import Iterable
from string import ascii_uppercase
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator
from rapidfuzz import fuzz

from coursemake.core import text
from coursemake.core.contract import Contract, Stored
from coursemake.lessons.grading.key import BLANK as BLANK
from coursemake.lessons.grading.key import Filled, Gradable
from coursemake.lessons.grading.key import Option as Option
from coursemake.lessons.lesson import Lesson

Cited = Annotated[tuple[str, ...], Field(min_length=1)]


class Variant(Contract):
    """What changes when a question's parameters take other values."""

    prompt: Filled
    options: tuple[Option, ...] = ()
    answer: str = ""
    traps: tuple[Option, ...] = ()
    given: str = ""
    hints: tuple[str, ...] = ()
    solution: tuple[str, ...] = ()
    feedback: Filled


class Item(Gradable):
    """A question. Its prompt states the unit, the precision and the form that it asks for."""

    id: str
    claims: Cited
    """The verified claims that it rests on."""
    hints: tuple[Filled, ...] = ()
    """The gentlest first."""
    solution: tuple[Filled, ...] = ()
    """The steps of a worked solution."""
    feedback: Filled
    """The words of the source, or the working, that settle it."""
    source: str
    """Where those words stand."""
    origin: Literal["author", "generated"]
    variants: tuple[Variant, ...] = ()
    """The same question with other numbers."""
    title: str = ""
    """The name of a coding exercise."""
    drafted: str = ""
    """The model that wrote it, or a claim that it rests on."""

    @model_validator(mode="after")
    def _can_be_graded(self) -> Self:
        for version in self.versions():
            version._check()
        return self

    def _check(self) -> None:
        if (self.kind == "code") != (self.program is not None):
            raise ValueError("an item of kind code has a program, and no other item has one")
        if self.kind == "choice":
            if len(self.options) < 2 or sum(option.correct for option in self.options) != 1:
                raise ValueError("a choice has two or more options, of which one is right")
            if has_twins(option.text for option in self.options):
                raise ValueError("two options are the same")
        elif self.options or not (self.answer or self.program):
            raise ValueError(f"an item of kind {self.kind} has an answer and no options")
        if self.kind == "cloze" and self.prompt.count(BLANK) != 1:
            raise ValueError("a cloze has one blank")
        if self.kind == "order":
            letters = list(ascii_uppercase[: len(self.steps)])
            if sorted(self.answer.split(", ")) != letters or has_twins(self.steps):
                raise ValueError("an order has distinct steps, and its answer names each once")
            if self.answer.split(", ") == letters:
                raise ValueError("an order's steps are not shown in the right order")

    def versions(self) -> list[Self]:
        """The question as it stands, and then each variant as a question of its own."""
        first = self.replace(variants=()) if self.variants else self
        return [first, *(first.replace(**dict(variant)) for variant in self.variants)]

    def rewords(self, other: "Item") -> bool:
        """Whether two items ask the same thing: the same key, for nearly the same words."""
        if "code" in (self.kind, other.kind):  # Each has a file and tests of its own.
            return False
        return ask_alike((self.prompt, self.key), (other.prompt, other.key))


class Quiz(Stored):
    """A topic's questions, the author's own first, and then its coding exercises."""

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


class Picture(Contract):
    """A figure of the notes."""

    name: str
    """Its file in the site's `media` folder."""
    description: str
    """Plain text."""
    caption: str = ""
    """It may hold the image's credit, so it is shown with it."""


class Card(Contract):
    """A flashcard."""

    id: str
    front: Filled
    back: Filled
    claims: Cited
    pictures: tuple[Picture, ...] = ()
    """They are shown with the back."""
    drafted: str = ""
    """The model that wrote a claim that it rests on."""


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


def ask_alike(one: tuple[str, str], other: tuple[str, str]) -> bool:
    """Whether two prompts, each with its key, are one question."""
    return _plain(one[1]) == _plain(other[1]) and (
        fuzz.token_sort_ratio(_plain(one[0]), _plain(other[0])) >= 80
    )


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
