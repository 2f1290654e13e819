"""A person's verdicts on claims, kept in `signoffs/<topic>.yaml`."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, Self

import yaml
from pydantic import model_validator

from coursemake.core.errors import InputError
from coursemake.core.typed import Text, Typed, TypedFile, load

Verdict = Literal["confirmed", "corrected", "rejected"]


class Signoff(Typed):
    """One verdict. It holds for as long as the claim has this hash."""

    claim: Text
    hash: Text
    text: Text
    """The claim as it was shown."""
    verdict: Verdict
    correction: Text | None = None
    source: Text | None = None
    """What the person checked it against."""
    by: Text
    date: datetime.date
    scope: Literal["claim", "topic"] = "claim"
    """`topic` if it was confirmed together with all the topic's open claims."""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.verdict != "rejected" and not self.source:
            raise ValueError(f"a {self.verdict} claim names a source")
        if (self.verdict == "corrected") != (self.correction is not None):
            raise ValueError("a correction goes with the verdict `corrected`, and only with it")
        return self


class Signoffs(TypedFile):
    """A topic's verdicts, oldest first. The last one on a claim is in force."""

    signoffs: tuple[Signoff, ...] = ()


def appended(before: str, name: str, verdicts: Sequence[Signoff]) -> str:
    """A sign-off file's text with more verdicts. What it held stays as it was typed, if it can."""
    wanted = (*load(Signoffs, before, name).value.signoffs, *verdicts)
    with suppress(InputError):
        longer = before.rstrip("\n") + "\n" + _listed(verdicts)
        if load(Signoffs, longer, name).value.signoffs == wanted:
            return longer
    return "format: 1\nsignoffs:\n" + _listed(wanted)


def _listed(verdicts: Sequence[Signoff]) -> str:
    entries = [entry.model_dump(mode="json", exclude_none=True) for entry in verdicts]
    return yaml.safe_dump(entries, sort_keys=False, allow_unicode=True, width=100)
