"""From a document to a topic."""

from coursemake.lessons.extract import prompts, statements
from coursemake.lessons.extract.code import code_claims
from coursemake.lessons.extract.definitions import definitions
from coursemake.lessons.extract.exercises import answer, exercises
from coursemake.lessons.extract.introduced import introduced
from coursemake.lessons.extract.myths import myths
from coursemake.lessons.extract.notes import Notes
from coursemake.lessons.language import Language
from coursemake.lessons.lesson import Claim
from coursemake.lessons.topic import Pending, Topic
from coursemake.lessons.vocabulary import Vocabulary
from coursemake.sources.document import Document


def extract(document: Document, language: Language) -> Topic:
    """The claims and prompts of a document. Every claim's text is a passage of it."""
    notes = Notes(document, language)
    problems = exercises(notes)
    defined = _placed(notes, definitions(notes))
    terms = statements.vocabulary(notes, defined)
    events = list(statements.events(notes, terms))
    taken = {words for claim in (*defined, *events) for words in (claim.text, claim.meaning)}
    corrected = list(myths(notes))
    claims = [
        *defined,
        *(claim for _, claim in corrected),
        *statements.statements(notes, terms, taken),
        *events,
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
        warnings=notes.warnings,
    )


def _placed(notes: Notes, defined: list[Claim]) -> list[Claim]:
    """The terms of a glossary or a table go under the sections that introduce them, in order."""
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
        if (claim.central or " | " in claim.text) and claim.term in first
        else claim
        for claim in defined
    ]
    return sorted(placed, key=lambda claim: first.get(claim.term, (True, len(notes.sentences)))[1])
