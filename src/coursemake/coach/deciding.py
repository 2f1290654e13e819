"""`decide(brief)`: one governed run of a model with no tools, whose reply becomes drafts."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from coursemake.coach.brief import Briefing
from coursemake.coach.frame import Entry
from coursemake.coach.modes import TOOLS
from coursemake.coach.proposals import Draft
from coursemake.coach.rules.verdict import MOST, Verdict
from coursemake.coach.situation import Situation
from coursemake.core.brief import Brief, no_tools
from coursemake.core.coaching import Action, Signal
from coursemake.core.contract import Contract
from coursemake.core.events import Verified
from coursemake.core.files import digest
from coursemake.core.governance import Budget, Governance
from coursemake.core.loop import run
from coursemake.core.model import Model, ProviderError, Reply
from coursemake.core.shapes import braced, having, one_of
from coursemake.core.text import shorten, words
from coursemake.core.trace import Trace
from coursemake.core.typed import Folded, Text

_BUDGET = Budget(turns=2, verifications=2, retries=1, reply_tokens=4000, cost=0.25)
"""A model that thinks spends its reply's tokens on that."""
_COMPLETING = (*TOOLS, "frame")


class _Proposed(Contract):
    about: str | None = None
    effector: Annotated[str, Folded]
    text: Annotated[Text, Field(max_length=500)]
    why: Annotated[Text, Field(max_length=1000)]
    change: Annotated[Literal["add", "complete", "replace"], Folded] | None = None
    value: Annotated[float, Field(allow_inf_nan=False)] | None = None


class _Said(Contract):
    status: str = ""
    proposals: tuple[_Proposed, ...] = ()


def shape(briefing: Briefing, effectors: Sequence[str]) -> dict[str, Any]:
    """The reply's JSON Schema. It offers only the ids and effectors that there are."""
    text = {"type": "string"}
    fields: dict[str, Any] = {
        "about": one_of(*briefing.items, ""),
        "why": text,
        "effector": one_of(*effectors),
        "text": text,
    }
    if {*_COMPLETING} & {*effectors}:
        fields["change"] = one_of("add", "complete", "replace")
    if "beeminder" in effectors:
        fields["value"] = {"type": "number"}
    proposals = {"type": "array", "maxItems": MOST, "items": having(**fields)}
    return having(status=text, proposals=proposals) if effectors else having(status=text)


@dataclass(frozen=True)
class Adviser:
    """A model, and the policy that it runs under."""

    model: Model
    policy: Governance
    traces: Path

    def decide(self, briefing: Briefing, situation: Situation) -> tuple[Verdict, str]:
        """Its verdict, and its trace's name. Raises ProviderError if it gives none."""
        found: list[Verdict] = []

        def accept(reply: Reply, _: object) -> Verified:
            try:
                found.append(_verdict(reply.text, briefing, situation))
            except ValueError as error:
                return Verified(passed=False, text=str(error))
            return Verified(passed=True, text="The reply has the right form.")

        basis = digest([one.text for one in briefing.messages])
        form = shape(briefing, situation.effectors)
        brief = Brief("coach", briefing.messages, basis, shape=form, temperature=0)
        policy = self.policy.replace(budget=self.policy.budget.tightened(_BUDGET))
        trace = Trace(self.traces, "coach")
        ended = run(brief, (), no_tools, policy, accept, model=self.model, trace=trace)
        if (ended.state, ended.reason) == ("aborted", "it was interrupted"):
            raise KeyboardInterrupt
        if ended.state == "verification_failed":
            raise ProviderError("its replies were not in the form that was asked for")
        if ended.state != "completed":
            raise ProviderError(ended.reason)
        return found[-1], trace.path.stem


def _verdict(text: str, briefing: Briefing, situation: Situation) -> Verdict:
    written = braced(text.rpartition("</think>")[2])
    try:
        said = _Said.model_validate_json(written, extra="ignore")
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the reply"
        raise ValueError(f"Reply with one JSON object. In {where}: {first['msg']}.") from None
    if not (said.status.strip() or said.proposals):
        raise ValueError("Reply with one JSON object that has `status` and `proposals`.")
    drafts, slips = [], []
    for one in said.proposals[: 2 * MOST]:
        try:
            drafts.append(_draft(one, briefing, situation))
        except ValueError as slip:
            slips.append(slip)
    if slips and not drafts:
        raise slips[0]
    return Verdict(shorten(" ".join(said.status.split()), 600), drafts)


def _draft(said: _Proposed, briefing: Briefing, situation: Situation) -> Draft:
    """The model names a line of the brief, and the program finds the task, goal or note."""
    item, text = briefing.items.get((said.about or "").lower()), " ".join(said.text.split())
    action = Action(effector=said.effector, text=text)
    if said.effector in TOOLS and said.change == "complete":
        task = _signal(item, said.effector, f"the {said.effector} task to complete")
        action = action.replace(target=task.ref, text=task.name)
    elif said.effector == "beeminder":
        goal = _signal(item, "beeminder", "the Beeminder goal")
        action = action.replace(target=goal.name, value=said.value)
    elif said.effector == "lesson":
        action = action.replace(target=_signal(item, "course", "the lesson's topic").topic)
    elif said.effector == "frame":
        if not isinstance(item, Entry):
            raise ValueError("`about` must be the id of a line of the note to edit.")
        if said.change == "replace" and not item.old:
            raise ValueError("That line can't be replaced. Add to its note.")
        old = item.old if said.change == "replace" else ""
        action = action.replace(target=f"{item.note}#{item.part}", old=old)
        action = item.tick if said.change == "complete" else action
    elif said.effector == "minimise":
        raise ValueError("There is no effector `minimise`.")
    if situation.thought and not (said.change == "complete" and said.effector in _COMPLETING):
        action = action.replace(text=situation.thought, old="")
    about = item.about if item else f"words:{digest(words(text))[:12]}"
    return Draft(action, " ".join(said.why.split()), about)


def _signal(item: Signal | Entry | None, source: str, what: str) -> Signal:
    if not (isinstance(item, Signal) and item.source == source):
        raise ValueError(f"`about` must be the id of {what}.")
    return item
