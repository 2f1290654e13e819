"""A claim as a teacher types it in an overlay, with its evidence."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from coursemake.core.typed import Text, Typed, listed, shorthand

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
    drafted: Text | None = None
    """The model that wrote it. Learners are told, and the source must bear out all of it."""

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        if sum(kind is not None for kind in (self.cite, self.equal, self.run)) > 1:
            raise ValueError("give only one of cite, equal and run")
        return self


class Statement(Backed):
    """A claim."""

    text: Text
    """The assertion, or the caption of `equal` or `run`."""


Stated = Annotated[Statement, shorthand(Statement, "text")]


class Asked(Statement):
    """A claim that may be put as a question first."""

    ask: Text | None = None
    """A question that the claim answers."""


Askable = Annotated[Asked, shorthand(Asked, "text")]
Askables = Annotated[tuple[Askable, ...], listed(Askable)]


class Relation(Typed):
    """An arrow on the map. It is a claim, whose text is the three parts in a row."""

    subject: Text = Field(alias="from")
    label: Text
    target: Text = Field(alias="to")
    cite: Citation | None = None
    drafted: Text | None = None
    """The model that wrote it."""
