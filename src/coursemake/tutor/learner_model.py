"""The learner model: the one account of knowing and learning, for the tutor and the lab.

A learner knows a skill or doesn't, and each answer is a noisy sign of which. The defaults are
assumptions. docs/reference/simulation.md gives the whole model.
"""

from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, ValidationError, model_validator

from coursemake.core import faults
from coursemake.core.contract import Contract, Stored
from coursemake.core.errors import InputError
from coursemake.core.text import shorten

FILE = "policies/learner.json"
Chance = Annotated[float, Field(ge=0.000001, le=0.999999)]
Weight = Annotated[float, Field(ge=-1000, le=1000)]


class Rates(Contract):
    """How one skill is learnt."""

    prior: Chance = 0.2
    """The chance of knowing it before any teaching."""
    learn: Chance = 0.25
    """The chance of coming to know it from one question with its feedback."""
    forget: Chance = 0.01
    """The chance of ceasing to know it between one question and the next."""
    guess: Chance = 0.15
    """The chance of a right answer without knowing."""
    slip: Chance = 0.15
    """The chance of a wrong answer in spite of knowing."""

    @model_validator(mode="after")
    def _knowing_helps(self) -> Self:
        if self.guess + self.slip >= 1:
            raise ValueError("guess and slip must add up to less than 1, or knowing would not help")
        return self

    def answering(self, luck: float = 0) -> tuple[float, float]:
        """The chances of a right answer with and without knowing. `luck` is a blind pick's."""
        return 1 - self.slip, min(max(self.guess, luck), 1 - self.slip)

    def onward(self, knew: float) -> float:
        """The chance of knowing at the next question, from that at this one."""
        return knew * (1 - self.forget) + (1 - knew) * self.learn


def seen(knows: float, right: bool, answering: tuple[float, float]) -> float:
    """Bayes' rule: the chance that the learner knew, given their answer."""
    knowing, guessing = answering if right else (1 - answering[0], 1 - answering[1])
    return knows * knowing / (knows * knowing + (1 - knows) * guessing)


class Weights(Contract):
    """What adds up to the log odds of a right answer. The defaults leave the rates' own."""

    base: Weight = 0
    knowledge: Weight = 1
    """Of the log odds that the skill's rates give."""
    ability: Weight = 0
    """Of how much better than those rates expect the learner has done, on all skills."""
    form: Weight = 0
    """Of the same, over about the last 20 answers."""
    opening: Weight = 0
    """Of the same, over first answers on a skill. It bears only on a first answer."""
    streak: Weight = 0
    """Of the run of right or wrong answers on the skill."""


class LearnerModel(Stored):
    """Rates for each skill that had responses, and for any other."""

    is_kept = True

    responses: Annotated[int, Field(ge=0)] = 0
    """How many it was fitted to. With none, its numbers are assumptions."""
    pooled: Rates = Rates()
    skills: dict[str, Rates] = Field(default_factory=dict)
    pooled_weights: Weights = Weights()
    weights: dict[str, Weights] = Field(default_factory=dict)
    """By skill."""

    def rates(self, topic: str) -> Rates:
        """The rates of a topic."""
        return self.skills.get(topic, self.pooled)


def in_force(root: Path) -> LearnerModel:
    """The course's fitted model, or else the assumed one."""
    try:
        return LearnerModel.load(root / FILE)
    except FileNotFoundError:
        return LearnerModel()
    except OSError as error:
        cause = str(error.strerror)
    except ValidationError as error:
        first = error.errors()[0]
        place = shorten(".".join(map(str, first["loc"])), 80)
        cause = f"{place}: " * bool(place) + faults.message(first)
    raise InputError(
        f"{FILE} can't be used: {cause}. Restore it, or delete it and run `coursemake fit` again."
    )
