"""The contract of a domain: what a subject asks of a lesson, and the phases that it adds."""

import re
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from coursemake.core.typed import Folded, Keyed, Text, Texts, Typed, TypedFile, listed, suggest
from coursemake.lessons.scenes.given import GrammarName

Phase = Literal[
    "orientation", "intuition", "core", "misconception", "diagram", "example", "practice",
    "reconstruction", "transfer", "reflection",
]  # fmt: skip


class Wanted(Typed):
    """A kind of material."""

    label: Text
    """The heading that learners see."""
    wanted: Text
    """What the plan asks the teacher for, if there is none."""
    checked: bool = True
    """False for prompts, which assert nothing."""
    fewest: int = Field(default=1, ge=1)
    takes: Annotated[Literal["code", "event", "formula", "rule"], Folded] | None = None
    """A kind of the lesson's own claims that will do. `rule` is that of its case diagram."""
    signs: Texts = ()
    """Starts of words that mark it in the notes. One of two letters or fewer is a whole word."""

    def marks(self, passage: str) -> bool:
        """Whether a passage has one of the signs."""
        return bool(self.signs and re.search("|".join(map(_pattern, self.signs)), passage))


def _pattern(sign: str) -> str:
    """A sign starts a word. A very short one, such as the `v` of a case's name, is a whole word."""
    if not sign.isascii():
        return f"(?i:{re.escape(sign)})"
    return rf"\b{re.escape(sign)}\b" if len(sign) < 3 else rf"(?i:\b{re.escape(sign)})"


class Added(Typed):
    """A phase of the plan."""

    title: Text
    after: Annotated[Phase, Folded] = "core"
    minutes_each: float = Field(default=1.5, gt=0, le=60)
    """The time that one entry needs."""
    moves: Annotated[dict[str, Text], Keyed] = Field(min_length=1)
    """For each kind of material, what the teacher does with an entry."""


class Domain(TypedFile):
    """A subject's way of teaching."""

    aliases: Texts = ()
    """Other names for it."""
    scenes: Annotated[tuple[GrammarName, ...], listed(str)] = ()
    """The grammars to prefer, the best first."""
    material: Annotated[dict[str, Wanted], Keyed] = Field(default_factory=dict)
    phases: tuple[Added, ...] = ()

    @model_validator(mode="after")
    def _uses_its_own_material(self) -> Self:
        for phase in self.phases:
            for key in (key for key in phase.moves if key not in self.material):
                hint = suggest(key, self.material)
                raise ValueError(f"the phase {phase.title!r} moves {key!r}, not in material.{hint}")
        return self
