"""The routes of a learner's record: answers, ratings, progress, feedback, export and erasure."""

from datetime import datetime
from functools import partial

from fastapi import APIRouter, Response
from pydantic import Field

from coursemake.core.contract import Contract
from coursemake.host.bodies import Body, Key, Name
from coursemake.host.hosted import Hosted, Owner
from coursemake.tutor import answers, feedback, privacy
from coursemake.tutor.due import upcoming
from coursemake.tutor.privacy import Export
from coursemake.tutor.progress import Progress, progress
from coursemake.tutor.record import Signal
from coursemake.tutor.response import Rating
from coursemake.tutor.turn import Mark

router = APIRouter(prefix="/api/learners/{learner}", tags=["records"])


class Answer(Body):
    """An answer to an item, outside a conversation."""

    key: Key
    topic: Name
    item: Name
    variant: int = Field(0, ge=0)
    response: str
    aided: bool = False
    """Whether a hint or the solution was seen first."""
    at: datetime | None = None
    """When it was given, if that was offline."""


class Help(Body):
    """A hint or the answer that was shown, outside a conversation."""

    key: Key
    topic: Name
    item: Name
    variant: int = Field(0, ge=0)
    at: datetime | None = None


class Recorded(Contract):
    """What became of a request."""

    recorded: bool
    """False for an answer that is no attempt, or for a key that was used before."""


class Grade(Recorded):
    """The grade of an answer, and where the learner now stands with its topic."""

    verdict: Mark
    reason: str
    misconception: str
    mastery: float
    mastered: bool


class Rated(Body):
    """How well a card was remembered."""

    key: Key
    topic: Name
    card: Name
    rating: Rating
    at: datetime | None = None


class Opinion(Body):
    """What a learner thinks of the teaching."""

    signal: Signal
    topic: Name | None = None
    item: Name | None = None
    note: str | None = None


class DueNow(Contract):
    """An item or a card to review."""

    topic: str
    entry: str
    card: bool
    due: datetime


class Erased(Contract):
    """The id of a learner who is gone."""

    erased: str


@router.post("/answers")
async def answer(host: Hosted, who: Owner, given: Answer) -> Grade:
    """Grade an answer of any kind, and record it once for each key."""
    grade = partial(answers.answer, host.tutor, who, **dict(given), run_tests=host.run_tests)

    def is_code() -> bool:
        item = host.tutor.catalogue.material(given.topic).items.get(given.item)
        return item is not None and item.program is not None

    if host.run_tests is not None and await host.do(who, is_code):
        graded = await host.sandboxes.run(who.id, grade)
    else:
        graded = await host.do(who, grade)
    return Grade(
        **graded.verdict._asdict(), recorded=graded.recorded, mastery=graded.standing.chance,
        mastered=graded.standing.mastered,
    )  # fmt: skip


@router.post("/helps")
async def helped(host: Hosted, who: Owner, given: Help) -> Recorded:
    """Record help, once for each key. A right answer soon after it is no evidence."""
    noted = await host.do(who, partial(answers.helped, host.tutor, who, **dict(given)))
    return Recorded(recorded=noted)


@router.post("/ratings")
async def rate(host: Hosted, who: Owner, given: Rated) -> Recorded:
    """Record the rating of a card, once for each key."""
    rated = await host.do(who, partial(answers.rate, host.tutor, who, **dict(given)))
    return Recorded(recorded=rated)


@router.get("/due")
async def due(host: Hosted, who: Owner) -> list[DueNow]:
    """What is due for review now, the oldest first."""
    tutor, now = host.tutor, host.tutor.clock()
    found = await host.do(who, lambda: upcoming(tutor.catalogue, tutor.record, who))
    return [
        DueNow(topic=one.topic, entry=one.entry, card=one.card, due=one.due)
        for one in found
        if one.due <= now
    ]


@router.get("/progress")
async def learner_progress(host: Hosted, who: Owner) -> Progress:
    """Mastery, misconceptions and the reviews to come."""
    return await host.do(who, lambda: progress(host.tutor, who))


@router.post("/feedback")
async def give_feedback(host: Hosted, who: Owner, given: Opinion) -> Recorded:
    """Record what the learner thinks of the teaching."""
    said = given.model_dump(exclude_none=True)
    await host.do(who, lambda: feedback.give(host.tutor, who, **said))
    return Recorded(recorded=True)


@router.get("/export")
async def export(host: Hosted, who: Owner, response: Response) -> Export:
    """All that the record holds of a learner."""
    response.headers["Content-Disposition"] = f'attachment; filename="learner-{who.id}.json"'
    return await host.do(who, lambda: privacy.export(host.tutor, who))


@router.delete("")
async def erase(host: Hosted, who: Owner) -> Erased:
    """Erase a learner. Their link stops working."""
    async with host.work.turn(who.id):
        await host.runs.end(who.id)
        await host.work(lambda: privacy.erase(host.tutor, who))
    host.runs.hang_up(who.id)
    return Erased(erased=who.id)
