"""Where proposals are made and settled. Each passes the gate, and acts once."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from secrets import token_hex

from rapidfuzz import fuzz

from coursemake.coach import modes
from coursemake.coach.frame import POINTER, Frame
from coursemake.coach.ledger import Ledger, stored
from coursemake.coach.notes import (
    ActionBegun,
    ActionFailed,
    ActionTaken,
    FeedbackGiven,
    LinesBarred,
    Note,
    ProposalMade,
    ProposalWithdrawn,
)
from coursemake.coach.privacy import keyless
from coursemake.coach.proposals import WAITING, Draft, Proposal, proposals, resting
from coursemake.coach.settings import Coaching, ModeName
from coursemake.core.coaching import Action, Effector, ServiceError
from coursemake.core.errors import GateError, InputError
from coursemake.core.text import words

LONGEST = 2000
"""Characters of a thought, a reason or a message."""
_ALIKE = 88
_RECURRING = ("course:reviews", "beeminder:", "activitywatch:")
"""What comes up anew in the same words."""
_DOUBLE_TAP = timedelta(seconds=30)


class UnknownProposalError(InputError):
    """No proposal has that id."""


def typed(text: str) -> str:
    """A person's words on one line, within the limit."""
    if len(text) > LONGEST:
        raise InputError(f"that is longer than the limit of {LONGEST:,} characters")
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split())


class Desk:
    """The proposals of one ledger."""

    def __init__(
        self, ledger: Ledger, settings: Coaching, effector: Callable[[str], Effector],
        clock: Callable[[], datetime], frame: Callable[[], Frame],
    ) -> None:  # fmt: skip
        self._ledger, self._settings = ledger, settings
        self._effector, self._clock, self._frame = effector, clock, frame

    def every(self) -> dict[str, Proposal]:
        """All that are remembered."""
        return proposals(self._ledger.past(), self._clock())

    def standing(self) -> dict[str, Proposal]:
        """The same, once those that wait on a line of the frame are held against it."""
        every = self.every()
        own = [one for one in every.values() if one.is_idle and one.matter.startswith(POINTER)]
        if own and (frame := self._frame()).is_whole:
            there = {one.about for one in frame.entries}
            every |= {o.id: o.replace(state="withdrawn") for o in own if o.matter not in there}
        return every

    def withdraw(self, sources: Collection[str], there: Collection[str]) -> None:
        """Withdraw what waits on a line that is gone, or on a thing that these sources lack."""
        with self._ledger.held():
            every, standing, now = self.every(), self.standing(), self._clock()
            gone = [
                id for id, one in standing.items() if every[id].is_idle and (
                    not one.is_idle
                    or (one.matter.partition(":")[0] in sources and one.matter not in there)
                )
            ]  # fmt: skip
            self._ledger.add(*(ProposalWithdrawn(at=now, proposal=id) for id in gone))

    def get(self, id: str) -> Proposal:
        """One, with what confirming it would do."""
        if found := self.standing().get(id.strip().lower()):
            return self.described(found)
        raise UnknownProposalError(f"there is no proposal {id[:40]!r}; `coach list` shows them")

    def described(self, one: Proposal) -> Proposal:
        """A waiting proposal, with what it would do as things stand now."""
        if one.state not in WAITING:
            return one
        try:
            return one.replace(does=keyless(self._effector(one.effector).describe(one.action)))
        except ServiceError as error:
            return one.replace(does=f"It can't be done now: {error}")

    def offer(
        self, drafts: Sequence[Draft], mode: ModeName, by: str, *, most: int = 1,
        replaces: str = "",
    ) -> tuple[list[str], list[str]]:  # fmt: skip
        """The ids of the best drafts that pass, and why others did not.

        Only the first may act by itself, and then it needs no alternatives.
        """
        ids, notices = dict[str, str](), list[str]()
        with self._ledger.held():
            rests = {} if replaces else resting(self.every().values(), self._clock())
            for draft in drafts:
                if draft.about in ids or _rests(draft, rests, mode, is_reworded=by != "rules"):
                    continue
                if refusal := self._refusal(draft.action, mode):
                    name = draft.action.effector[:40]
                    notices.append(f"A proposal for {name} is dropped: {refusal}")
                    continue
                ruling = modes.gate(self._settings, mode, draft.action).ruling
                acts = ruling == "allow" and not ids and not replaces
                one = self._put(draft, mode, by, replaces, acts=acts)
                ids[draft.about] = one.id
                if len(ids) == most or one.state == "taken":
                    break
        return list(ids.values()), list(dict.fromkeys(notices))

    def _refusal(self, action: Action, mode: ModeName) -> str:
        ruling, reason = modes.gate(self._settings, mode, action)
        try:
            if ruling != "deny":
                self._effector(action.effector).describe(action)
        except ServiceError as error:
            return str(error)
        return reason

    def _put(self, draft: Draft, mode: ModeName, by: str, replaces: str, *, acts: bool) -> Proposal:
        """One that waits already keeps its id, unless there is now another action for it."""
        now = self._clock()
        same = None if replaces else _standing(draft, self.every().values(), now)
        if same and (same.was_tried or same.discussion):
            return same
        made = ProposalMade(
            at=now, proposal=token_hex(4), mode=mode, by=by, ruling="allow" if acts else "ask",
            replaces=same.id if same else replaces, **draft._asdict(),
        )  # fmt: skip
        if same and (same.mode, same.action.model_dump()) == (mode, stored(draft.action)):
            made = made.replace(proposal=same.id, replaces="")
        id = made.proposal
        notes = [] if same and (same.id, same.why) == (id, stored(made)["why"]) else [made]
        self._ledger.add(*notes, *[ActionBegun(at=now, proposal=id, action=draft.action)] * acts)
        if acts:
            self._perform(id, again=False)
        return self.every()[id]

    def confirm(self, id: str, text: str = "") -> Proposal:
        """Act on a proposal, perhaps in the person's own words. A second call does nothing."""
        with self._ledger.held():
            one, now = self.get(id), self._clock()
            if one.state == "taken":
                return one
            if one.state not in WAITING:
                since = ", since what it concerned is done or gone" * (one.state == "withdrawn")
                raise GateError(f"the proposal {one.id} is {one.state}{since}; ask for a new one")
            if (ruled := modes.gate(self._settings, one.mode, one.action)).ruling == "deny":
                raise GateError(f"{ruled.reason}, so nothing was done")
            # An effector knows its earlier try by the words that it had.
            is_fixed = one.was_tried or one.action.old.startswith(POINTER)
            action = one.action.replace(text=one.text if is_fixed else typed(text) or one.text)
            if not one.was_tried and (refusal := self._refusal(action, one.mode)):
                raise GateError(f"nothing was done: {refusal}")
            notes: list[Note] = [FeedbackGiven(at=now, proposal=one.id, verdict="confirmed")]
            notes.append(ActionBegun(at=now, proposal=one.id, action=action))
            self._ledger.add(*notes[one.was_tried :])
            self._perform(one.id, again=one.was_tried)
            return self.get(one.id)

    def dismiss(self, id: str, reason: str = "", *, forever: bool = False) -> Proposal:
        """Turn a proposal down. The coach remembers, and `forever` reads its line no more."""
        with self._ledger.held():
            one = self.get(id)
            if one.state == "taken":
                raise GateError(f"the proposal {one.id} was carried out already: {one.result}")
            reason, barred = typed(reason), self._ledger.past().barred()
            if forever and not one.about.startswith(POINTER):
                raise InputError("only a line of your frame can be dismissed for ever")
            if forever and one.about not in barred:
                self._ledger.add(LinesBarred(at=self._clock(), refs=(*barred, one.about)))
            if one.state != "dismissed":
                self._ledger.add(
                    FeedbackGiven(
                        at=self._clock(), proposal=one.id, verdict="dismissed", words=reason
                    )
                )
            return self.get(one.id)

    def recover(self) -> None:
        """Finish what a crash cut off, unless its gate was closed meanwhile."""
        if any(one.state == "begun" for one in self.every().values()):
            with self._ledger.held():
                for one in self.every().values():
                    is_open = modes.gate(self._settings, one.mode, one.action).ruling != "deny"
                    if one.state == "begun" and is_open:
                        self._perform(one.id, again=True)

    def _perform(self, id: str, *, again: bool) -> None:
        """The action is read back, so that every try has the words that the ledger has."""
        one = self.every()[id]
        key = f"{one.at:%Y%m%d}-{id}"
        try:
            done = self._effector(one.effector).perform(one.action, key, again=again)
        except (ServiceError, InputError, GateError, OSError) as error:
            self._ledger.add(ActionFailed(at=self._clock(), proposal=id, error=str(error)))
        else:
            taken = ActionTaken(
                at=self._clock(), proposal=id, effector=one.effector, **done._asdict()
            )
            self._ledger.add(taken)


def _rests(
    draft: Draft, rests: Mapping[str, Proposal], mode: ModeName, *, is_reworded: bool
) -> bool:
    """A model may put the same thing in other words, and hang it on another line."""
    alike = (one for one in rests.values() if _is_alike(one.text, draft.action.text))
    others = (one for one in alike if not one.about.startswith(_RECURRING))
    return mode != "capture" and (draft.about in rests or (is_reworded and any(others)))


def _standing(draft: Draft, every: Iterable[Proposal], now: datetime) -> Proposal | None:
    """The proposal that waits on the same matter. A thought that is sent twice at once is one."""
    for one in every:
        is_resent = "/" in one.about or now - one.at < _DOUBLE_TAP
        is_echo = one.mode == "capture" and one.state == "taken" and is_resent
        if one.about == draft.about and (one.state in WAITING or is_echo):
            return one
    return None


def _is_alike(first: str, second: str) -> bool:
    """Chapter 3 is not chapter 4."""
    if re.findall(r"\d+", first) != re.findall(r"\d+", second):
        return False
    return fuzz.token_sort_ratio(" ".join(words(first)), " ".join(words(second))) >= _ALIKE
