"""What drafting will take, as the teacher is told before the first call."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from coursemake.adapters import nli
from coursemake.adapters.providers import keyed, provider_of
from coursemake.core.contract import Contract
from coursemake.core.judge import Pair
from coursemake.core.model import ProviderError
from coursemake.core.text import counted
from coursemake.workflow import models
from coursemake.workflow.pieces import Rehearsed
from coursemake.workflow.purse import dollars, is_free, is_local
from coursemake.workflow.settings import Drafting, is_nli

_LOCAL_SECONDS = 25
"""About what a call of the local model takes on two cores, with its check."""
_MANY = 5


class Forecast(Contract):
    """The calls that `replies/` has no answer to."""

    model: str
    judge: str
    pieces: int
    """Spares count only once they are known to be wanted."""
    calls: int
    most_calls: int
    """With every repair and every spare."""
    most_cost: float | None
    """The author's, in US dollars. None where the price is not known."""
    cap: float
    call_limit: int
    judge_lacks: str
    """Why the judge can't work here."""
    hindrance: str
    """Why no call will be made."""

    @classmethod
    def of(
        cls, root: Path, pieces: Sequence[Rehearsed], model: str, judge: str, limits: Drafting
    ) -> Self:
        """The sum over pieces. What is installed is looked at only if there is a call to make."""
        calls, cost = sum(one.calls for one in pieces), sum(one.dearest for one in pieces)
        return cls(
            model=model,
            judge=judge,
            pieces=sum(not one.maybe for one in pieces),
            calls=calls,
            most_calls=sum(one.most for one in pieces),
            most_cost=round(cost, 6) if cost or is_free(model) or not calls else None,
            cap=limits.cap,
            call_limit=limits.calls,
            judge_lacks=not_installed(root, judge) if calls else "",
            hindrance=_hindrance(model, judge) if calls else "",
        )

    def lines(self) -> list[str]:
        """The calls, their cost, and warnings."""
        if not self.most_calls:
            held = f"replies/ holds all {counted(self.pieces, 'piece')}"
            return [f"No calls ahead: {held if self.pieces else 'there is nothing to draft'}."]
        repairs = f", up to {self.most_calls:,} if pieces fail" * (self.most_calls > self.calls)
        lines = [
            f"Drafting with {self.model}: {counted(self.calls, 'call')}{repairs}. {self._cost}"
        ]
        if not (self.judge == "none" or is_nli(self.judge) or is_free(self.judge)):
            lines.append(f"The judge, {self.judge}, is called too, within the same limits.")
        slow = sum(map(is_local, (self.model, self.judge)))
        if slow and self.calls >= _MANY:
            least, most = (_time(slow * _LOCAL_SECONDS * n) for n in (self.calls, self.most_calls))
            lines.append(
                f"warning: the local model is slow: about {least} on two cores"
                f"{f', and {most} at worst' * (most != least)}. Ctrl-C keeps what is done."
            )
        if self.judge_lacks:
            lines.append(f"warning: the drafts will wait unverified, as {self.judge_lacks}")
        elif self.judge == "none":
            lines.append("warning: the judge is `none`, so the drafts will wait for sign-offs.")
        return lines + [f"warning: {self.hindrance}"] * bool(self.hindrance)

    @property
    def _cost(self) -> str:
        cap, limit = dollars(self.cap), counted(self.call_limit, "call")
        if self.most_cost is None:
            return (
                f"Its price is not known, so the cap of {cap} may not hold; the limit is {limit}."
            )
        stops = f" The limit is {limit}." * (self.most_calls > self.call_limit)
        if is_free(self.model):
            return f"It runs on this machine, and costs nothing.{stops}"
        if not self.most_cost:
            return f"The cap is {cap}.{stops}"
        return f"They can cost {dollars(self.most_cost)} at most, and the cap is {cap}.{stops}"


def not_installed(root: Path, judge: str) -> str:
    """What is missing of a judge that runs on this machine, or nothing."""
    if is_nli(judge):
        return nli.named(judge, root).lack
    provider = provider_of(judge)
    return models.lack(judge) if provider and not provider.keys else ""


def unloadable(root: Path, judge: str) -> str:
    """Why a local classifier can't work, found by trying it. It may have to be downloaded."""
    try:
        if is_nli(judge):
            nli.named(judge, root)([Pair("It rains.", "It rains.")])
    except ProviderError as error:
        return str(error)
    return ""


def _hindrance(author: str, judge: str) -> str:
    if lack := models.lack(author):
        other = next((f" {p.key} is set, so it could be {p.models[0]}." for p in keyed()), "")
        return f"the author, {author}, can't be called: {lack}.{other}"
    provider = provider_of(judge)
    lack = provider.lack if provider and provider.keys else ""
    return lack and f"the judge, {judge}, can't be called: {lack}."


def _time(seconds: float) -> str:
    minutes = round(seconds / 60)
    return counted(minutes, "minute") if minutes < 120 else counted(round(minutes / 60), "hour")
