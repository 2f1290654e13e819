"""What the coach writes in its ledger."""

from typing import ClassVar, Literal

from pydantic import AwareDatetime

from coursemake.coach.settings import ModeName
from coursemake.core.coaching import Action
from coursemake.core.contract import Contract


class Note(Contract):
    """One event."""

    kind: ClassVar[str]
    at: AwareDatetime


class ModeStarted(Note):
    """The mode changed."""

    kind = "mode_started"
    mode: ModeName
    cause: str = "request"


class ProposalMade(Note):
    """An action was put to the gate, and not denied."""

    kind = "proposal_made"
    proposal: str
    mode: ModeName
    action: Action
    why: str
    about: str
    """A pointer to what it concerns, by which it is known again."""
    by: str
    """`rules`, or a model's name."""
    ruling: Literal["allow", "ask"]
    replaces: str = ""


class FeedbackGiven(Note):
    """The person answered a proposal."""

    kind = "feedback_given"
    proposal: str
    verdict: Literal["confirmed", "dismissed", "discussed"]
    words: str = ""
    reply: str = ""


class ProposalWithdrawn(Note):
    """What it concerned is gone from its source."""

    kind = "proposal_withdrawn"
    proposal: str


class LinesBarred(Note):
    """All the lines of the frame that were dismissed for ever. Each month's trace repeats it."""

    kind = "lines_barred"
    refs: tuple[str, ...]


class ActionBegun(Note):
    """An effector is about to act."""

    kind = "action_begun"
    proposal: str
    action: Action


class ActionTaken(Note):
    """It has acted."""

    kind = "action_taken"
    proposal: str
    effector: str
    text: str
    ref: str = ""


class ActionFailed(Note):
    """It gave an error. It may have acted all the same."""

    kind = "action_failed"
    proposal: str
    error: str


class ConcernsSeen(Note):
    """Bad signs showed in several sources at once."""

    kind = "concerns_seen"
    concerns: dict[str, str]
    """The source of each."""


class SpiralFlagged(Note):
    """They had shown together before."""

    kind = "spiral_flagged"
    concerns: tuple[str, ...]
    refs: tuple[str, ...]
    text: str


class CoachLine(Note):
    """What a run came to."""

    kind = "coach_line"
    text: str
    mode: ModeName
    by: str
    cause: str
    proposals: tuple[str, ...]
    notices: tuple[str, ...] = ()
    trace: str = ""
    """The name of the model's trace."""


MIRRORED = (ModeStarted, ProposalMade, FeedbackGiven, ActionTaken, SpiralFlagged, CoachLine)
"""Those that the buckets hold."""
