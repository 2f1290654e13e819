"""One topic's way through extraction, the overlay and the gate."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from coursemake.adapters.sandbox import run_python
from coursemake.core import typed
from coursemake.core.errors import InputError
from coursemake.core.exercise import Proven
from coursemake.core.judge import Judge
from coursemake.core.ports import Ran
from coursemake.lessons.checklist import Checklist
from coursemake.lessons.checks import Checks
from coursemake.lessons.domain import Domain
from coursemake.lessons.drafted_notes import DraftedNotes, wary
from coursemake.lessons.drafting.draft import Draft
from coursemake.lessons.drafting.laying import laid, unlaid
from coursemake.lessons.entailment.excerpts import Excerpts
from coursemake.lessons.entailment.judging import Judging
from coursemake.lessons.entailment.referring import beside_references
from coursemake.lessons.exercises import with_exercises
from coursemake.lessons.extract.code import cells, is_python
from coursemake.lessons.extract.extract import extract, without_asides
from coursemake.lessons.furnish import furnish
from coursemake.lessons.gate import gate, withheld
from coursemake.lessons.language import Language, language
from coursemake.lessons.lesson import Lesson, Link
from coursemake.lessons.merge import merge
from coursemake.lessons.notes_signoff import NOTES
from coursemake.lessons.outputs import reconciled
from coursemake.lessons.overlay import Overlay
from coursemake.lessons.quotes import Passages
from coursemake.lessons.results import Source
from coursemake.lessons.signoffs import Signoffs
from coursemake.lessons.topic import Topic
from coursemake.sources.document import Block, Document
from coursemake.workflow.inputs import Inputs


def make_lesson(
    inputs: Inputs,
    stored: Callable[[str], Document],
    exercises: Sequence[Proven] = (),
    *,
    draft: Draft | None = None,
    judge: Judge | None = None,
    references: Excerpts | None = None,
) -> tuple[Checklist, Lesson]:
    """The checklist and the lesson. Bad input fails the topic, and is told in its checklist."""
    named = Lesson(id=inputs.id, title=inputs.title, language=inputs.language, status="ready")
    errors = inputs.errors
    if not errors:
        try:
            return _checked(named, inputs, stored, exercises, draft, judge, references)
        except InputError as error:
            errors = [str(error)]
    checklist = Checklist(topic=named.id, title=named.title, claims=(), errors=tuple(errors))
    return checklist, withheld(named)


def _checked(
    named: Lesson,
    inputs: Inputs,
    stored: Callable[[str], Document],
    exercises: Sequence[Proven],
    draft: Draft | None,
    judge: Judge | None,
    references: Excerpts | None,
) -> tuple[Checklist, Lesson]:
    spoken = language(inputs.language)
    overlay = typed.load(Overlay, inputs.overlay[1], inputs.overlay[0])
    signoffs = typed.load(Signoffs, inputs.signoffs[1], inputs.signoffs[0]).value.signoffs
    strays = [
        one for text in inputs.strays for one in typed.load(Signoffs, text, "").value.signoffs
    ]
    whole = stored(inputs.document) if inputs.document else None
    topic = extract(whole, spoken) if whole else Topic()
    drafted = DraftedNotes(whole, topic, (*strays, *signoffs)) if whole and whole.drafted else None
    usable = drafted.as_source if drafted else lambda document: document
    document = whole and without_asides(usable(whole))
    topic.warnings += inputs.warnings
    domain = Domain.model_validate(inputs.domain[1])
    if draft:
        overlay = laid(overlay, draft)
        topic.dropped += (*draft.dropped, *unlaid(draft))
    notes = Source(document.source, Passages([document], spoken)) if document else None
    merge(topic, overlay, domain, spoken, notes)
    shows = exercises or overlay.value.material or overlay.value.scene.model_fields_set - {"use"}
    if not (document or topic.claims or shows or any(entries for _, entries in topic.prompts)):
        raise InputError(
            f"{overlay.name}: the overlay adds nothing, and no notes share its name.{inputs.near}"
        )
    if drafted:
        drafted.mark(topic, run_code=inputs.run_code)
    cited = {
        written: [usable(stored(part)) for part in parts]
        for written, (_, parts) in inputs.sources.items()
    }
    runs = inputs.run_code and not drafted
    sources = {
        written: Source(name, Passages(cited[written], spoken)) if parts else name
        for written, (name, parts) in inputs.sources.items()
    }
    checks = Checks(
        notes=notes,
        cited=({notes.name: notes} if notes else {}) | sources,
        language=spoken,
        runner=run_python,
        seconds=inputs.check_seconds,
        ran=_run(document, inputs.check_seconds) if document and runs else {},
        judging=_judging(judge, document, cited, references, spoken) if judge else None,
    )
    checks = wary(checks, cited, document, references)
    named = named.replace(
        domain=inputs.domain[0],
        source=document.source if document else "",
        notes=_resolved(document.blocks, inputs.hrefs) if document else (),
        prerequisites=_links(inputs.prerequisites),
        related=_links(inputs.related),
    )
    hashes = {pending.hash() for pending in topic.claims} if strays else set()
    verdicts = [*(one for one in strays if one.hash in hashes), *signoffs]
    verdicts = [one for one in verdicts if not (drafted and one.claim == NOTES)]
    gated = furnish(gate(named, topic, checks, verdicts), topic, overlay, domain, checks)
    checklist, lesson = with_exercises(gated, exercises, signoffs)
    if drafted:
        checklist, lesson = drafted.settle(checklist, lesson, signoffs)
    if document and checks.judging:
        checklist = beside_references(checklist, document, checks.judging, spoken)
    unjudged = checks.judging.unfinished if checks.judging else ""
    reasons = (draft.unfinished, unjudged or draft.unjudged) if draft else (unjudged,)
    return checklist.replace(unfinished="\n".join(dict.fromkeys(filter(None, reasons)))), lesson


def _judging(
    judge: Judge,
    notes: Document | None,
    cited: Mapping[str, Sequence[Document]],
    references: Excerpts | None,
    spoken: Language,
) -> Judging:
    sources = {written: Excerpts(documents, spoken) for written, documents in cited.items()}
    if not notes:
        return Judging(judge, None, sources, references)
    own = Excerpts([notes], spoken)
    return Judging(judge, own, {notes.source: own} | sources, references)


def _links(titles: Mapping[str, str]) -> tuple[Link, ...]:
    return tuple(Link(id=identity, title=title) for identity, title in titles.items())


def _resolved(blocks: Iterable[Block], hrefs: Mapping[str, str]) -> tuple[Block, ...]:
    """The notes with their links and images resolved."""
    return tuple(
        block.replace(
            children=_resolved(block.children, hrefs),
            spans=tuple(
                span.replace(href=hrefs.get("!" * (span.kind == "image") + span.href, ""))
                if span.href
                else span
                for span in block.spans
            ),
        )
        for block in blocks
    )


def _run(document: Document, seconds: float) -> dict[tuple[str, str], Ran]:
    """Run the notes' Python from top to bottom. Exercises are left out: they may have blanks."""

    def code(blocks: Iterable[Block]) -> Iterable[Block]:
        for block in blocks:
            if is_python(block):
                yield block
            elif block.role != "exercise":
                yield from code(block.children)

    found = [cell for block in code(document.blocks) for cell in cells(block)]
    ran = run_python([cell.code for cell in found], echo=True, seconds=seconds) if found else []
    results: dict[tuple[str, str], Ran] = {}
    broken = ""
    for cell, raw in zip(found, ran, strict=True):
        where = cell.block.place.within(document.source)
        result = reconciled(cell, raw)
        if result.error and result.error.partition(":")[0] in (cell.output or ""):
            result = Ran(cell.output or "")
        elif raw.error or raw.undecided:
            result = result._replace(
                undecided=result.undecided or f"the code raised {result.error}"
            )
            broken = broken or where
        elif (
            broken and not result.undecided and result.output.split() != (cell.output or "").split()
        ):
            result = result._replace(
                undecided=f"it may depend on the code at {broken}, which failed"
            )
        results.setdefault((where, cell.code), result)
    return results
