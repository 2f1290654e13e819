"""What the grader knows of a question. Every string is lesson text, unless it says otherwise."""

import re
from typing import Annotated, Literal

from pydantic import Field

from coursemake.core import text
from coursemake.core.contract import Contract
from coursemake.core.exercise import Program
from coursemake.lessons.algebra.expression import read
from coursemake.lessons.algebra.notation import latex, quantity
from coursemake.lessons.grading.reading import pattern
from coursemake.lessons.statements import Assumption

BLANK = "_____"
_POINT = re.compile(r"(?<=\d)\.(?=\d)")
Filled = Annotated[str, Field(min_length=1)]
Margin = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Kind = Literal["choice", "cloze", "numeric", "algebra", "order", "explain", "code"]
Notation = Literal["fraction", "decimal", "scientific"]
Form = Literal["factored", "expanded", "simplified"]


class Option(Contract):
    """One option of a choice, or a wrong answer that the author foresaw."""

    text: Filled
    correct: bool
    misconception: str = ""
    """The false belief that leads to it."""
    feedback: str = ""
    """What to tell a learner who gives it."""


class Gradable(Contract):
    """A question and its key."""

    kind: Kind
    prompt: Filled
    """A cloze has one blank, written as five underscores."""
    options: tuple[Option, ...] = ()
    """A choice's options."""
    answer: str = ""
    """What fills a cloze's blank, or the reference for an explanation.

    A numeric key is plain: `9.81`, `1/3` or `6.02e23`, and then its unit if learners must give
    one. An algebra key is plain too, as in `2*x + 1`. An order's is letters, as in `C, A, B`.
    That of a `code` item is the reference solution, as the text of its file, if learners get it.
    """
    accept: tuple[str, ...] = ()
    """Other right ways to fill the blank, such as an abbreviation."""
    traps: tuple[Option, ...] = ()
    """Wrong answers that learners may type, each written as `answer` is."""
    tolerance: Margin | None = None
    """How far a number may be from the key."""
    relative: Margin | None = None
    """The same, as a share of the key. If both are given, the wider counts."""
    figures: Annotated[int, Field(ge=1, le=15)] | None = None
    """How many significant figures a number must have."""
    decimals: Annotated[int, Field(ge=-12, le=15)] | None = None
    """The decimal place that a number must be rounded to: 0 for a whole number, -1 for tens."""
    notation: Notation | None = None
    """How a number must be written. A fraction must be in its lowest terms."""
    unit: str = ""
    """The unit of a numeric key, as plain text."""
    form: Form | None = None
    """The form that an expression must have."""
    assume: dict[str, Assumption] = Field(default_factory=dict)
    """What the symbols of an algebra key stand for. The default is any real number."""
    given: str = ""
    """The expression that an algebra question sets, written as `answer` is."""
    steps: tuple[Filled, ...] = ()
    """What is to be put in order, as it is shown. The first is A."""
    program: Program | None = None
    """The starter and the tests of a `code` item."""
    language: str = "en"

    def __hash__(self) -> int:
        """`assume` is a dict, which would keep an item out of every cache."""
        return hash((self.prompt, self.answer))

    @property
    def number(self) -> str:
        """A numeric key without its unit."""
        return self.answer.removesuffix(self.unit).strip()

    @property
    def in_order(self) -> list[str]:
        """An order's steps, in the right order."""
        return [self.steps[ord(letter) - ord("A")] for letter in self.answer.split(", ")]

    @property
    def key(self) -> str:
        """The right answer as it is shown, whatever the kind."""
        if self.kind == "choice":
            return next(option.text for option in self.options if option.correct)
        if self.kind == "order":
            lettered = zip(self.answer.split(", "), self.in_order, strict=True)
            return "\n\n".join(f"{letter}. {step}" for letter, step in lettered)
        return self.shown(self.answer)

    def shown(self, answer: str) -> str:
        """The key or a trap, as lesson text."""
        if self.kind == "algebra":
            sides = re.split(r"(=| or )", answer)
            sides[::2] = [latex(read([side], self.assume)[0]) for side in sides[::2]]
            return in_language(f"${' '.join(sides)}$".replace("  or  ", "$ or $"), self.language)
        if self.kind == "numeric":
            number = answer.removesuffix(self.unit).strip()
            return in_language(quantity(number, self.unit), self.language)
        return python(answer) if self.kind == "code" else answer


def python(source: str) -> str:
    """A Python file as lesson text."""
    return text.fenced(shown_file(source), "python")


def shown_file(source: str) -> str:
    """A file's text with plain line ends, and with no blank line or byte order mark around it."""
    return re.sub(r"\r\n?", "\n", source).removeprefix("\ufeff").strip("\n")


def in_language(numbers: str, language: str) -> str:
    """Lesson text of numbers and formulas, with a decimal comma if the language has one."""
    if not pattern("decimal_comma").search(language):
        return numbers
    parts = ((piece.kind, numbers[piece.start : piece.end]) for piece in text.pieces(numbers))
    return "".join(_POINT.sub("," if kind == "text" else "{,}", raw) for kind, raw in parts)
