"""The teacher's queue of claims that wait for a person's verdict."""

from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException
from filelock import FileLock, Timeout
from pydantic import StringConstraints, ValidationError

from coursemake.core.contract import Contract
from coursemake.core.errors import InputError
from coursemake.host.access import teacher
from coursemake.host.bodies import Body, Name
from coursemake.host.hosted import Host, Hosted
from coursemake.host.views import html
from coursemake.lessons.checklist import Checked, Checklist
from coursemake.lessons.signoffs import Signoff
from coursemake.publish import review
from coursemake.tutor.catalogue import UnavailableError
from coursemake.tutor.record import UnknownError
from coursemake.workflow import signing
from coursemake.workflow.library import STORE

router = APIRouter(prefix="/api/signoffs", tags=["teacher"], dependencies=[Depends(teacher)])
Line = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=500, pattern=r"^\P{Cc}*$")
]
_LOCK_SECONDS = 2


class Waiting(Contract):
    """An open claim."""

    topic: str
    title: str
    claim: str
    hash: str
    kind: str
    text: str
    """All that a verdict covers: the words, with any key, wrong options or false belief."""
    html: str
    where: str
    why: str
    """What its check found."""
    drafted: str
    """The model that wrote it, if one did."""
    passage: str
    """What it was held against, if anything."""


class Ruling(Body):
    """A person's verdict."""

    topic: Name
    claim: Name
    verdict: Literal["confirm", "reject"]
    source: Line = ""
    """What the claim was checked against. A confirmation needs it."""
    by: Line
    hash: str = ""
    """That of the claim as it was shown. If the claim has changed since, it is refused with 409."""


def _checklist(root: Path, topic: str) -> Checklist | None:
    try:
        return Checklist.load(root / "build/lessons" / topic / "checklist.json")
    except (FileNotFoundError, ValidationError):
        return None


def _waiting(checklist: Checklist, claim: Checked) -> Waiting:
    label = "False belief" if review.beliefs(claim) else "Wrong option"
    parts = [review.wording(claim), claim.key and f"Key: {claim.key}"]
    text = "\n\n".join(filter(None, [*parts, *(f"{label}: {one}" for one in claim.wrong)]))
    place = review.place(claim)
    return Waiting(
        topic=checklist.topic, title=checklist.title, claim=claim.id, hash=claim.hash,
        kind=review.kind(claim), text=text, html=html(text), where=claim.where,
        why=" ".join(filter(None, (claim.found, review.judged(claim)))), drafted=claim.drafted,
        passage=place.quote if place else "",
    )  # fmt: skip


def _queue(host: Host) -> list[Waiting]:
    found = []
    for entry in host.tutor.catalogue.outline.topics:
        if checklist := _checklist(host.root, entry.id):
            signed = {(one.claim, one.hash) for one in signing.given(host.root, entry.id)}
            found += [
                _waiting(checklist, claim)
                for group in review.grouped(checklist).values()
                for claim in group
                if claim.open and claim.kind != "exercise" and (claim.id, claim.hash) not in signed
            ]
    return found


def _sign(host: Host, ruling: Ruling) -> Signoff:
    if not ruling.by:
        raise InputError("give your name: a sign-off is a person's")
    if ruling.verdict == "confirm" and not ruling.source:
        raise InputError("say what you checked it against")
    topic = host.tutor.catalogue.entry(ruling.topic).id
    try:
        with FileLock(host.root / STORE / "lock", timeout=_LOCK_SECONDS):
            checklist = _checklist(host.root, topic)
            if not checklist or ruling.claim not in (claim.id for claim in checklist.claims):
                raise UnknownError(f"{topic} has no such claim")
            claim = signing.named(checklist, ruling.claim)
            if ruling.hash not in ("", claim.hash):
                raise HTTPException(409, "The claim has changed since it was shown. Read it again.")
            made = signing.verdicts(
                [claim], "confirmed" if ruling.verdict == "confirm" else "rejected",
                by=ruling.by, source=ruling.source,
            )  # fmt: skip
            signing.keep(host.root, topic, made)
    except Timeout:
        raise UnavailableError("the course is being built; sign off when that has ended") from None
    return made[0]


@router.get("")
async def queue(host: Hosted) -> list[Waiting]:
    """The open claims of the last build that have no verdict yet."""
    return await host.work(lambda: _queue(host))


@router.post("")
async def sign(host: Hosted, ruling: Ruling) -> Signoff:
    """Add a verdict to the topic's file under signoffs/. The next build applies it."""
    return await host.work(lambda: _sign(host, ruling))
