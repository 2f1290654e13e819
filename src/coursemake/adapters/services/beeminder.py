"""Beeminder: goals with their deadlines, and adding a datapoint.

The API is described at https://github.com/beeminder/apidocs.
"""

import math
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import AwareDatetime, BaseModel, ValidationError

from coursemake.adapters.services.accounts import Account, listed
from coursemake.adapters.services.http import Answer
from coursemake.adapters.services.tasks import in_days, quoted
from coursemake.core.coaching import Action, Done, ServiceError, Signal, Window
from coursemake.core.redaction import HIDDEN
from coursemake.core.text import shorten

_ACCOUNT = Account("Beeminder")
_BASE = "https://www.beeminder.com/api/v1"
_TOKEN = "BEEMINDER_AUTH_TOKEN"
_NEAR = timedelta(hours=24)


class _Goal(BaseModel):
    slug: str
    losedate: AwareDatetime | None
    safebuf: float | None = None
    title: str | None = None
    limsum: str | None = None
    pledge: float | None = None
    frozen: bool | None = None
    won: bool | None = None


class _Datapoint(BaseModel):
    id: str
    requestid: str | None = None


@dataclass(frozen=True)
class Beeminder:
    """Reads the `goals` with these slugs, or all. Its token comes from the environment."""

    goals: Sequence[str] = ()

    def read(self, window: Window) -> list[Signal]:
        """The goals that are under way, the nearest deadline first."""
        goals = listed(_ask("GET", "goals.json", emaciated="true"), _Goal)
        wanted = {slug.lower() for slug in self.goals}
        if unknown := wanted - {one.slug.lower() for one in goals}:
            raise ServiceError(f"Beeminder has no goal {min(unknown)!r}, which course.yaml names")
        signals = [
            _signal(one, one.losedate, window.end)
            for one in goals
            if one.losedate and one.losedate > window.end and not (one.frozen or one.won)
            if not wanted or one.slug.lower() in wanted
        ]
        return sorted(signals, key=lambda one: one.due or window.end)

    def describe(self, action: Action) -> str:
        """The datapoint that would be added."""
        _token()
        return f"Add {_datapoint(action)}."

    def perform(self, action: Action, key: str, *, again: bool) -> Done:
        """A retry looks first, since sending a datapoint again would undo the person's edit."""
        told, path = f"Added {_datapoint(action)}.", f"goals/{action.target}/datapoints.json"
        id = f"coursemake-{key}"
        for one in listed(_ask("GET", path, count="100"), _Datapoint) if again else ():
            if one.requestid == id:
                return Done(told, f"{action.target}/{one.id}")
        answer = _ask("POST", path, value=f"{action.value:.15g}", comment=action.text, requestid=id)
        with suppress(ValidationError):
            return Done(told, f"{action.target}/{_Datapoint.model_validate_json(answer.body).id}")
        if not _is_duplicate(answer):
            raise ServiceError("Beeminder answered with something other than a datapoint")
        return Done(told, action.target)


def _signal(goal: _Goal, due: datetime, now: datetime) -> Signal:
    text = f"The Beeminder goal {goal.slug}" + (f" ({quoted(goal.title)})" if goal.title else "")
    text += f" derails {in_days(due, now)}"
    text += f", with ${goal.pledge:g} at stake" if goal.pledge else ""
    text += f"; its limit is {shorten(goal.limsum, 60)}" if goal.limsum else ""
    return Signal(
        kind="deadline", text=f"{text}.", ref=f"{goal.slug}/{due.timestamp():.0f}", name=goal.slug,
        value=goal.safebuf, due=due.astimezone(now.tzinfo),
        concern="a Beeminder deadline near" * (due - now <= _NEAR),
    )  # fmt: skip


def _datapoint(action: Action) -> str:
    if not re.fullmatch(r"[\w-]{1,250}", action.target):
        raise ServiceError(f"{action.target[:40]!r} is not the slug of a Beeminder goal")
    if action.value is None or not math.isfinite(action.value):
        raise ServiceError("a datapoint needs a number")
    comment = f", with the comment {quoted(action.text)}" if action.text.strip() else ""
    return f"{action.value:.15g} to the Beeminder goal {action.target}{comment}"


def _token() -> str:
    if found := os.environ.get(_TOKEN, "").strip():
        return found
    raise ServiceError(f"set {_TOKEN} to your personal token from Beeminder")


def _is_duplicate(answer: Answer) -> bool:
    return re.search(rb"(?i)duplicate (datapoint|request)", answer.body) is not None


def _ask(method: str, path: str, **parameters: str) -> Answer:
    url = f"{(os.environ.get('BEEMINDER_API_BASE') or _BASE).rstrip('/')}/users/me/{path}"
    given = {"params" if method == "GET" else "data": parameters | {"auth_token": _token()}}
    answer = _ACCOUNT.ask(method, url, _TOKEN, acts=method == "POST", **given)
    if answer.status == 404 and "/" in path:
        raise ServiceError(f"Beeminder has no goal {path.split('/')[1]!r}")
    if answer.status >= 400 and not _is_duplicate(answer):
        raise ServiceError(f"Beeminder answered with status {answer.status}{_cause(answer)}")
    return answer


def _cause(answer: Answer) -> str:
    """Its `errors`, which may repeat the request."""
    with suppress(ServiceError, LookupError, TypeError):
        errors = str(answer._replace(status=200).json()["errors"])
        return f": {shorten(errors.replace(_token(), HIDDEN), 200)}"
    return ""
