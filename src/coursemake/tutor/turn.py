"""What the tutor says in one turn. Every string that a learner reads is lesson text."""

from string import ascii_uppercase
from typing import Literal

from pydantic import computed_field

from coursemake.core.contract import Contract
from coursemake.lessons.grading.key import Kind

Workflow = Literal["learn", "diagnose", "quiz", "bridge", "review"]
Phase = Literal[
    "diagnose", "intuition", "core", "practice", "reconstruction", "transfer", "review", "close",
]  # fmt: skip
Move = Literal[
    "probe", "explain", "ask", "hint", "repair", "solution", "apply", "reword", "retry",
    "self_check", "reward", "clarify", "outside", "reconstruct", "transfer", "card", "close",
    "care",
]  # fmt: skip
Mark = Literal["correct", "incorrect", "unsure", "invalid"]


class Question(Contract):
    """What the learner is asked. It never holds a key."""

    kind: Kind | Literal["open", "pick"]
    """An item's kind; `open` takes any words, and `pick` one of `replies`."""
    prompt: str
    options: tuple[str, ...] = ()
    """A choice's options or an order's steps. The first is A."""
    replies: tuple[str, ...] = ()
    """Messages that a client may offer as buttons."""
    instruction: str = ""
    """How to answer by typing."""

    def shown(self) -> str:
        """The question as one text."""
        lettered = [f"{a}. {one}" for a, one in zip(ascii_uppercase, self.options, strict=False)]
        options = ("\n\n" if any("\n" in one for one in lettered) else "\n").join(lettered)
        return "\n\n".join(filter(None, (self.prompt, options, self.instruction)))


class Finding(Contract):
    """The outcome of a diagnosis."""

    gap: Literal["missing_prerequisite", "partial_intuition", "formal_gap", "new", "none"]
    topic: str
    """The topic to work on."""


class Turn(Contract):
    """A turn is read in this order: `lead`, `remark`, `body`, `question`."""

    number: int
    """From 0, the opening turn."""
    move: Move
    phase: Phase
    topic: str | None = None
    item: str | None = None
    """The id in the topic's quiz.json that is now being asked."""
    variant: int = 0
    """0 for the item as it stands, or else its variant, from 1."""
    verdict: Mark | None = None
    """The grade of the message that this turn answers, if that was an attempt."""
    mastered: bool = False
    """Whether the learner has mastered the conversation's topic."""
    mastery: float = 0
    """The estimated chance that they know it."""
    lead: str = ""
    """The answer to the learner's message."""
    remark: str = ""
    """What a model added, as far as the guard let it through."""
    body: str = ""
    """What is taught next."""
    question: Question | None = None
    finding: Finding | None = None
    done: bool = False
    notice: str = ""
    """Why a model's remark is missing or cut short."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def say(self) -> str:
        """The whole turn as one text."""
        asked = self.question.shown() if self.question else ""
        return "\n\n".join(filter(None, (self.lead, self.remark, self.body, asked)))

    def stored(self) -> str:
        """The JSON that gives this turn back."""
        return self.model_dump_json(exclude={"say"}, exclude_defaults=True)
