"""What a check is given, and what it finds."""

from typing import NamedTuple

from coursemake.lessons.checklist import Evidence, Status
from coursemake.lessons.grading.key import BLANK
from coursemake.lessons.lesson import Claim, Method
from coursemake.lessons.posed.stated import with_blanks
from coursemake.lessons.quotes import Passages


class Result(NamedTuple):
    """A verdict, and the claim as it would be shown."""

    claim: Claim
    status: Status
    method: Method
    evidence: Evidence
    found: str = ""
    warnings: tuple[str, ...] = ()


class Source(NamedTuple):
    """A document that claims are checked against."""

    name: str
    passages: Passages


def is_situation(claim: Claim) -> bool:
    """Whether a claim is a choice among statements about a case."""
    return claim.kind == "answer" and bool(claim.meaning)


def filled(claim: Claim, answer: str) -> str:
    """A question with an answer in its blank, or nothing if it is no cloze."""
    asked = with_blanks(claim.question)
    is_cloze = claim.kind == "answer" and asked.count(BLANK) == 1 and not is_situation(claim)
    return asked.replace(BLANK, answer) if is_cloze else ""
