"""Proposals, and what became of each."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from coursemake.coach.focus.period import is_stale
from coursemake.coach.frame import POINTER
from coursemake.coach.ledger import Past
from coursemake.coach.modes import FILING, TOOLS
from coursemake.coach.notes import (
    ActionBegun,
    ActionFailed,
    ActionTaken,
    FeedbackGiven,
    ProposalMade,
    ProposalWithdrawn,
)
from coursemake.coach.settings import ModeName
from coursemake.core.coaching import Action
from coursemake.core.contract import Contract

_OPEN = timedelta(hours=24)
_DISMISSED = timedelta(days=7)
"""It doubles with each further dismissal."""
_FILED, _STARTED = timedelta(days=7), timedelta(hours=12)
State = Literal["open", "begun", "failed", "taken", "dismissed", "replaced", "lapsed", "withdrawn"]
WAITING = ("open", "begun", "failed")
_KINDS = (ProposalMade, FeedbackGiven, ProposalWithdrawn, ActionBegun, ActionTaken, ActionFailed)


class Draft(NamedTuple):
    """What the rules or a model would propose."""

    action: Action
    why: str
    about: str


class Remark(Contract):
    """One exchange of a discussion."""

    words: str
    reply: str


class Proposal(Contract):
    """An action, its reason, and how it stands."""

    id: str
    effector: str
    text: str
    why: str
    about: str
    mode: ModeName
    by: str
    at: datetime
    action: Action
    state: State = "open"
    does: str = ""
    """What confirming it would do."""
    result: str = ""
    """What was done, or the error."""
    ref: str = ""
    settled: datetime | None = None
    reason: str = ""
    """Why the person dismissed it."""
    discussion: tuple[Remark, ...] = ()
    was_tried: bool = False
    failed: datetime | None = None
    """When a try last failed."""
    hint: str = ""
    """What else the person may want to know of their answer to it."""

    @property
    def matter(self) -> str:
        """A pointer to what it would finish, or else to what it concerns."""
        if self.effector in TOOLS and self.action.target:
            return f"{self.effector}:{self.action.target}"
        return self.action.old if self.action.old.startswith(POINTER) else self.about

    @property
    def is_idle(self) -> bool:
        """Whether it waits for the person, and for no tool."""
        return self.state in ("open", "failed")


def proposals(past: Past, now: datetime) -> dict[str, Proposal]:
    """Each by its id, the oldest first. A captured thought never lapses."""
    found: dict[str, Proposal] = {}
    for note in past.of(*_KINDS):
        if isinstance(note, ProposalMade):
            found[note.proposal] = made = _made(note)
            if old := found.get(note.replaces):
                found[old.id] = old.replace(state="replaced")
                found[made.id] = made.replace(discussion=old.discussion)
        elif (id := getattr(note, "proposal", "")) in found:
            found[id] = one = _after(found[id], note)
            if one.state == "taken" and one.effector in TOOLS and one.action.target:
                others = [o for o in found.values() if o.is_idle and o.matter == one.matter]
                found |= {other.id: other.replace(state="withdrawn") for other in others}
    for one in found.values():
        is_old = one.is_idle and one.mode != "capture" and now - (one.failed or one.at) > _OPEN
        if is_old or (one.state in WAITING and is_stale(one.about, past, now)):
            found[one.id] = one.replace(state="lapsed")
    return found


def _made(note: ProposalMade) -> Proposal:
    return Proposal(
        id=note.proposal, effector=note.action.effector, text=note.action.text, why=note.why,
        about=note.about, mode=note.mode, by=note.by, at=note.at, action=note.action,
    )  # fmt: skip


def _after(one: Proposal, note: object) -> Proposal:
    match note:
        case FeedbackGiven(verdict="dismissed"):
            return one.replace(state="dismissed", settled=note.at, reason=note.words)
        case FeedbackGiven(verdict="discussed"):
            said = Remark(words=note.words, reply=note.reply)
            return one.replace(discussion=(*one.discussion, said))
        case ActionBegun(action=action):
            return one.replace(state="begun", action=action, text=action.text, was_tried=True)
        case ActionFailed():
            return one.replace(state="failed", result=note.error, failed=note.at)
        case ProposalWithdrawn():
            return one.replace(state="withdrawn")
        case ActionTaken():
            return one.replace(state="taken", settled=note.at, result=note.text, ref=note.ref)
    return one


def resting(every: Iterable[Proposal], now: datetime) -> dict[str, Proposal]:
    """What is not to be proposed for now, since it was taken up or dismissed, by its pointer."""
    found: dict[str, Proposal] = {}
    dismissals: dict[str, int] = {}
    for one in every:
        if one.settled is None or one.mode == "capture":
            continue
        if one.state == "dismissed":
            dismissals[one.about] = dismissals.get(one.about, 0) + 1
            rest = _DISMISSED * 2 ** min(dismissals[one.about] - 1, 4)
        else:
            rest = _FILED if one.effector in (*FILING, "frame") else _STARTED
        if now < one.settled + rest:
            found[one.about] = one
    return found
