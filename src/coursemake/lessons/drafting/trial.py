"""A few drafted entries, put through the gate on their own."""

from coursemake.core.errors import InputError
from coursemake.core.judge import Judge
from coursemake.core.ports import Ran
from coursemake.core.typed import Loaded
from coursemake.lessons.checks import Checks
from coursemake.lessons.domain import Domain
from coursemake.lessons.entailment.excerpts import Excerpts
from coursemake.lessons.entailment.judging import Judging, can_judge
from coursemake.lessons.extract.extract import without_asides
from coursemake.lessons.furnish import furnish
from coursemake.lessons.gate import gate
from coursemake.lessons.language import Language
from coursemake.lessons.lesson import Lesson
from coursemake.lessons.merge import merge
from coursemake.lessons.overlay import Overlay
from coursemake.lessons.posed.given import Question
from coursemake.lessons.quotes import Passages
from coursemake.lessons.results import Source
from coursemake.lessons.topic import Pending, Topic
from coursemake.sources.document import Document

_FILE = "\0"
"""The name of an overlay that has no file."""


def checks_for(document: Document, language: Language, judge: Judge) -> Checks:
    """Checks against one document, which a citation names by its `source`. They run no code."""
    document = without_asides(document)
    notes = Source(document.source, Passages([document], language))
    excerpts = Excerpts([document], language)
    return Checks(
        notes=notes,
        cited={notes.name: notes},
        language=language,
        runner=lambda cells, **_: [Ran("", undecided="a draft's code is not run") for _ in cells],
        seconds=10,
        ran={},
        judging=Judging(judge, excerpts, {notes.name: excerpts}, None),
    )


def trial(piece: Overlay, checks: Checks, domain: Domain) -> list[str]:
    """The gate's reasons against some entries. To wait for a sign-off by its kind is none.

    If the judge can't be asked, that is a reason too, and `checks.judging.unfinished` is set.
    """
    overlay, topic = Loaded(piece, _FILE, {}), Topic()
    if piece.scene.concept_card and checks.notes:
        topic.claims = [Pending(claim) for claim in checks.notes.passages.definitions]
    empty = Lesson(id="trial", title="", language=checks.language.code, status="ready")
    try:
        merge(topic, overlay, domain, checks.language, checks.notes)
        checklist, _ = furnish(gate(empty, topic, checks, ()), topic, overlay, domain, checks)
    except InputError as error:
        return [_unplaced(str(error))]
    waiting = {one.claim.id for one in topic.claims if _only_a_person_can_settle(one)}
    open_ = (
        claim.found
        for claim in checklist.claims
        if claim.status != "verified" and claim.id not in waiting
    )
    reasons = (*checklist.errors, *(one.reason for one in checklist.dropped), *open_)
    return list(dict.fromkeys(_unplaced(one, *checks.cited) for one in reasons))


def _only_a_person_can_settle(pending: Pending) -> bool:
    claim, given = pending
    computed = isinstance(given, Question) and (given.left or given.run or given.order)
    return not given or (claim.kind in ("prompt", "answer") and not (computed or can_judge(claim)))


def _unplaced(reason: str, *files: str) -> str:
    """A reason goes into a prompt, which must not change when a file is renamed."""
    for name in files:
        reason = reason.replace(name, "the source")
    return reason.removeprefix(f"{_FILE}:1: ")
