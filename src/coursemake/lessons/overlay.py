"""The contract of an overlay: the YAML file that adds to, corrects or drops a topic's notes."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from coursemake.core.typed import LanguageCode, Text, Texts, Typed, TypedFile

Assumption = Literal[
    "real", "positive", "negative", "nonnegative", "nonzero", "integer", "natural", "complex"
]


class Citation(Typed):
    """A passage of a document."""

    source: Text
    """The document's path, from the overlay's folder or from the course's."""
    quote: Text | None = None
    """The passage. The default is the claim's own text."""


class Run(Typed):
    """Python code and what it prints."""

    code: str = Field(min_length=1)
    prints: str


class Backed(Typed):
    """At most one kind of evidence. With none, the text is looked for in the topic's notes."""

    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w.-]*$")] | None = None
    """A name that stays when the wording changes."""
    cite: Citation | None = None
    equal: tuple[Text, Text] | None = None
    """Two expressions that are equal."""
    assume: dict[str, Assumption] = Field(default_factory=dict)
    """What the symbols of `equal` stand for. The default is any real number."""
    run: Run | None = None

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        if sum(kind is not None for kind in (self.cite, self.equal, self.run)) > 1:
            raise ValueError("give only one of cite, equal and run")
        return self


class Statement(Backed):
    """A claim."""

    text: Text
    """The assertion, or the caption of `equal` or `run`."""


Stated = Annotated[
    Statement,
    BeforeValidator(
        lambda value: {"text": value} if isinstance(value, str) else value,
        json_schema_input_type=str | Statement,
    ),
]


class Term(Typed):
    """A definition. It replaces one of the same term that was read from the notes."""

    term: Text
    definition: Text
    cite: Citation | None = None


class Relation(Typed):
    """An arrow on the map. It is a claim, whose text is the three parts in a row."""

    subject: Text = Field(alias="from")
    label: Text
    target: Text = Field(alias="to")
    cite: Citation | None = None


class Question(Backed):
    """A question. With `equal` the key is the right side, and with `run` the output."""

    prompt: Text
    answer: Text | None = None
    wrong: Texts = ()
    """Wrong options, which make it a choice. With `equal` they are expressions."""

    @model_validator(mode="after")
    def _has_one_key(self) -> Self:
        if (self.answer is None) == (self.equal is None and self.run is None):
            raise ValueError("give either an answer, or equal or run, which supply the answer")
        return self


class Mistake(Typed):
    """A misconception."""

    belief: Text
    """What a learner wrongly believes."""
    correction: Stated


class Worked(Typed):
    """A worked example. It ships only when every step is verified."""

    problem: Text
    steps: tuple[Stated, ...] = Field(min_length=1)


class Correction(Typed):
    """New words for a claim that was read from the notes."""

    claim: Text
    """Its id, its term, or a part of its text."""
    text: Text
    cite: Citation | None = None


class Overlay(TypedFile):
    """What a teacher adds to a topic."""

    title: Text | None = None
    domain: Text = "general"
    language: LanguageCode | None = None
    """A language code, such as `es`."""
    weight: float | None = Field(default=None, allow_inf_nan=False)
    """The topic's place in its unit: lower comes first."""
    prerequisites: Texts = ()
    """Other topics of the course, by id or title."""
    objectives: Texts = ()
    openers: Texts = ()
    """Diagnostic questions to open the lesson with."""
    intuition: Texts = ()
    analogies: Texts = ()
    terms: tuple[Term, ...] = ()
    claims: tuple[Stated, ...] = ()
    relations: tuple[Relation, ...] = ()
    misconceptions: tuple[Mistake, ...] = ()
    examples: tuple[Worked, ...] = ()
    questions: tuple[Question, ...] = ()
    exercises: Texts = ()
    """Open exercises, with no key."""
    reflections: Texts = ()
    transfer: Texts = ()
    correct: tuple[Correction, ...] = ()
    drop: Texts = ()
    """What to leave out of all that was read from the notes: an id, a term, or a part of a text."""

    def citations(self) -> Iterator[Citation]:
        """Every citation."""
        corrections = (mistake.correction for mistake in self.misconceptions)
        steps = (step for example in self.examples for step in example.steps)
        citing: list[Backed | Term | Relation | Correction] = [
            *self.terms, *self.claims, *self.relations, *self.questions, *self.correct,
            *corrections, *steps,
        ]  # fmt: skip
        return (entry.cite for entry in citing if entry.cite)
