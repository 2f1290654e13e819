"""Makes sign-offs and keeps them, for the command line and the host."""

import datetime
from collections.abc import Sequence
from pathlib import Path

from coursemake.core import files
from coursemake.core.errors import InputError
from coursemake.core.typed import load, suggest
from coursemake.lessons.checklist import Checked, Checklist
from coursemake.lessons.signoffs import Signoff, Signoffs, Verdict, appended
from coursemake.workflow.settings import typed_text


def named(checklist: Checklist, wanted: str) -> Checked:
    """The claim with this id, if a person can settle it."""
    claims = {claim.id: claim for claim in checklist.claims}
    if wanted not in claims:
        raise InputError(f"{checklist.topic} has no claim {wanted!r}.{suggest(wanted, claims)}")
    if claims[wanted].kind == "exercise":
        where = claims[wanted].where
        raise InputError(f"{wanted} is settled by running it; to change or drop it, edit {where}")
    return claims[wanted]


def verdicts(
    claims: Sequence[Checked], verdict: Verdict, correction: str | None = None, *, by: str,
    source: str, whole: bool = False,
) -> list[Signoff]:  # fmt: skip
    """One person's verdict on each claim, dated today."""
    for claim in claims:
        if verdict == "confirmed" and claim.status == "refuted":
            raise InputError(f"{claim.refutation()}\nMend, correct or reject it.")
        if verdict == "corrected" and claim.kind == "notes":
            raise InputError(f"these are the whole notes: edit {claim.where}, and confirm them")
    earlier = claims[0].evidence.signoff
    if verdict == "confirmed" and earlier and earlier.correction:
        # The corrected words were shown. A bare confirmation would bring the old ones back.
        verdict, correction = "corrected", earlier.correction
    return [
        Signoff(
            claim=claim.id,
            hash=claim.hash,
            text=claim.text,
            verdict=verdict,
            correction=correction,
            source=None if verdict == "rejected" else source,
            by=by,
            date=datetime.datetime.now(datetime.UTC).date(),
            scope="topic" if whole else "claim",
        )
        for claim in claims
    ]


def given(root: Path, topic: str) -> tuple[Signoff, ...]:
    """A topic's verdicts, with those that no build has applied yet."""
    name = f"signoffs/{topic}.yaml"
    return load(Signoffs, typed_text(root / name, name), name).value.signoffs


def keep(root: Path, topic: str, made: Sequence[Signoff]) -> None:
    """Add verdicts to a topic's file. The caller holds the course's lock."""
    name = f"signoffs/{topic}.yaml"
    files.keep(root / name, appended(typed_text(root / name, name), name, made))
