"""Where a focus period stands."""

from datetime import datetime
from typing import Literal

from coursemake.coach.ledger import Past
from coursemake.core.contract import Contract


class Period(Contract):
    """The present one."""

    phase: Literal["locked", "planning", "active", "review"] = "locked"
    line: str = ""
    """For a bar."""


def period(past: Past, now: datetime) -> Period:
    """What the notes come to."""
    return Period()


def latest(past: Past, now: datetime) -> list[str]:
    """How the latest periods went, a sentence each."""
    return []
