"""The contract of a lesson plan: a typed list of timed steps."""

from typing import Literal, Self

from pydantic import Field, model_validator

from coursemake.core.contract import Contract, Stored
from coursemake.lessons.domain import Phase


class Move(Contract):
    """One thing that the teacher does. Its strings are lesson text."""

    kind: Literal["tell", "ask", "show", "set"]
    cue: str
    """What to do, in a few words."""
    text: str = Field(min_length=1)
    """The material."""
    expect: str = ""
    """The answer to listen for."""
    where: str = ""
    claims: tuple[str, ...] = ()
    item: str = ""
    """The quiz question that this move asks."""
    drafted: str = ""
    """The model that wrote some of its material."""


class Step(Contract):
    """A timed part of the lesson."""

    phase: Phase | Literal["domain"]
    subject: str = ""
    """For a phase that the domain adds, its title."""
    minutes: int = Field(ge=1)
    moves: tuple[Move, ...] = Field(min_length=1)


class Plan(Stored):
    """A lesson from its first minute to its last."""

    topic: str
    title: str
    minutes: int
    needs: int
    """About how many minutes the material takes at an easy pace."""
    objectives: tuple[str, ...]
    prerequisites: tuple[str, ...]
    steps: tuple[Step, ...]
    homework: tuple[Move, ...] = ()
    """The coding exercises for which the lesson has no time."""
    asides: tuple[Move, ...]
    """The notes that the author left for the teacher."""
    gaps: tuple[str, ...]
    """What the notes lack."""
    notes_drafted: str = ""
    """The model that wrote the notes, if one did."""

    @model_validator(mode="after")
    def _fills_its_time(self) -> Self:
        if self.steps and sum(step.minutes for step in self.steps) != self.minutes:
            raise ValueError("the steps' minutes add up to the lesson's")
        return self
