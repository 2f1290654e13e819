"""What the model is to give, and how its reply is read."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ValidationError

from coursemake.core import faults
from coursemake.core.brief import UnreadableError
from coursemake.core.shapes import Shape, braced, having, several, string
from coursemake.lessons.topic import unmarked

MAX_CHARACTERS = 20_000
NAME, POINT, PARAGRAPH = 80, 240, 700
"""The longest strings of the schema. A server that enforces it cuts them off there."""
_JOINERS = "\u200c\u200d"


def one_line(words: str) -> str:
    """Text with no line ends, control codes or invisible marks."""
    seen = (c for c in words if c in _JOINERS or unicodedata.category(c) not in ("Cf", "Cs"))
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in seen).split())


def _plain(words: str) -> str:
    return unmarked(re.sub(r"^(?:#{1,6}|[-*•]|\d{1,2}[.)]) ", "", one_line(words)))


_Words = Annotated[str, AfterValidator(_plain)]


class Part(BaseModel):
    """A section."""

    heading: _Words
    paragraphs: list[_Words]


class Term(BaseModel):
    """A key term."""

    term: _Words
    definition: _Words


class Composed(BaseModel):
    """Notes as the model gave them. Each string is one line of lesson text."""

    title: _Words
    objectives: list[_Words]
    sections: list[Part]
    terms: list[Term]
    summary: list[_Words]

    def paragraphs(self) -> list[str]:
        """The text of the sections."""
        return [paragraph for part in self.sections for paragraph in part.paragraphs]


def shape() -> Shape:
    """The reply's JSON Schema. Its bounds keep a slow model to a few minutes."""
    section = having(heading=string(NAME), paragraphs=several(1, 2, string(PARAGRAPH)))
    return having(
        title=string(NAME),
        objectives=several(2, 3, string(POINT)),
        sections=several(2, 4, section),
        terms=several(3, 6, having(term=string(NAME), definition=string(POINT))),
        summary=several(2, 4, string(POINT)),
    )


def read(reply: str) -> Composed:
    """The notes in a reply, which may have a fence or words around it. Raises UnreadableError."""
    if len(reply) > MAX_CHARACTERS:
        raise UnreadableError(f"The reply is over {MAX_CHARACTERS:,} characters. Write less.")
    try:
        return Composed.model_validate_json(braced(reply))
    except ValidationError as error:
        told = faults.for_model(error, 3)
        raise UnreadableError(f"The reply is not the JSON that was asked for. {told}.") from None
