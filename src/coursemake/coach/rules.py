"""What the coach proposes with no model."""

from typing import NamedTuple

from coursemake.coach.proposals import Draft, Proposal
from coursemake.coach.situation import Situation
from coursemake.core.coaching import Action


class Verdict(NamedTuple):
    """How things stand, in a line, and what to do, the best first."""

    status: str
    drafts: list[Draft]


def decide(situation: Situation) -> Verdict:
    """Propose from what is due and from the goals."""
    if situation.thought:
        return Verdict("", [Draft(Action(effector="capture", text=situation.thought), "", "")])
    drafts = [
        Draft(Action(effector=effector, text=one.text), f"It is in {one.note}.", one.about)
        for one in situation.frame
        for effector in situation.effectors[-1:]
    ]
    return Verdict("Nothing is due.", drafts)


def explain(proposal: Proposal, situation: Situation) -> Verdict:
    """What can be said of a proposal with no model."""
    return Verdict(proposal.why, [])
