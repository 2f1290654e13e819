"""From a document to a topic."""

from collections.abc import Iterable

from coursemake.lessons.extract import events, prompts, statements
from coursemake.lessons.extract.code import code_claims
from coursemake.lessons.extract.definitions import definitions
from coursemake.lessons.extract.exercises import answer, exercises
from coursemake.lessons.extract.introduced import introduced
from coursemake.lessons.extract.myths import myths
from coursemake.lessons.extract.notes import Notes
from coursemake.lessons.language import Language
from coursemake.lessons.lesson import Claim, Pointer
from coursemake.lessons.topic import Pending, Topic
from coursemake.lessons.vocabulary import Vocabulary
from coursemake.sources.document import Block, Document, passage, walk


def extract(document: Document, language: Language) -> Topic:
    """The claims and prompts of a document. Every claim's text is a passage of it."""
    notes = Notes(without_asides(document), language)
    problems = exercises(notes)
    dated = events.entries(notes)
    listed = {claim.text for claim in dated}
    defined = _placed(notes, [claim for claim in definitions(notes) if claim.text not in listed])
    terms = statements.vocabulary(notes, defined)
    dated += events.narrated(notes, terms, dated)
    taken = {words for claim in (*defined, *dated) for words in (claim.text, claim.meaning)}
    corrected = list(myths(notes))
    claims = [
        *defined,
        *(claim for _, claim in corrected),
        *statements.statements(notes, terms, taken, {claim.text for _, claim in corrected}),
        *dated,
        *introduced(notes),
        *code_claims(notes),
        *filter(None, (answer(notes, problem) for problem in problems)),
    ]
    distinct: dict[str, Claim] = {}
    for claim in claims:
        distinct.setdefault(claim.id, claim)
    return Topic(
        claims=[Pending(claim) for claim in distinct.values()],
        prompts=prompts.prompts(notes, problems),
        sections=prompts.sections(notes),
        misconceptions=[pair for pair, _ in corrected],
        asides=_asides(document),
        warnings=notes.warnings,
    )


def without_asides(document: Document) -> Document:
    """A document without what is for the teacher alone, however deep in a box that stands."""

    def kept(blocks: Iterable[Block]) -> tuple[Block, ...]:
        return tuple(
            block.replace(children=kept(block.children)) if block.children else block
            for block in blocks
            if block.role != "teacher"
        )

    return document.replace(blocks=kept(document.blocks))


def _asides(document: Document) -> list[Pointer]:
    boxes = (block for block in walk(document.blocks) if block.role == "teacher")
    found = ((passage([box]), box.place.within(document.source)) for box in boxes)
    return [Pointer(text=text, where=where) for text, where in found if text]


def _placed(notes: Notes, defined: list[Claim]) -> list[Claim]:
    """The terms of a glossary go under the sections that introduce them, in order."""
    terms = Vocabulary(claim.term for claim in defined)
    first: dict[str, tuple[bool, int]] = {}
    for index, sentence in enumerate(notes.sentences):
        if sentence.stretch.role not in ("summary", "glossary"):
            marked = {term for words, _ in sentence.marked for term in terms.within(words)}
            for term in terms.within(sentence.text):
                place = (term not in marked, index)
                first[term] = min(place, first.get(term, place))
    placed = [
        claim.replace(section=notes.sentences[first[claim.term][1]].stretch.section)
        if claim.central and claim.term in first
        else claim
        for claim in defined
    ]
    return sorted(placed, key=lambda claim: first.get(claim.term, (True, len(notes.sentences)))[1])
