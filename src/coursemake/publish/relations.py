"""The arrows that a lesson's claims state. A worded one reads as its claim does."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from coursemake.lessons.language import Language
from coursemake.lessons.lesson import Claim, Lesson
from coursemake.lessons.sentences import length, masked
from coursemake.lessons.vocabulary import Vocabulary

MOST_RELATIONS = 14


class Relation(NamedTuple):
    """An arrow from a term. `worded` if the label is the claim's own wording."""

    subject: str
    label: str
    target: str
    claim: Claim
    worded: bool = True


def between_terms(lesson: Lesson, terms: Vocabulary, spoken: Language) -> Iterator[Relation]:
    """The overlay's relations, sentences that join two terms, and terms that define others."""
    defined = {claim.term for claim in lesson.claims if claim.kind == "definition"}
    for claim in lesson.claims:
        if claim.kind == "relation":
            subject, target = (
                (terms.within(one) or [one])[0] for one in (claim.term, claim.target)
            )
            yield Relation(subject, claim.meaning, target, claim)
        elif claim.kind in ("definition", "statement") and not claim.question:
            yield from _joined(claim, terms, spoken)
        meaning = claim.meaning if claim.kind == "definition" else ""
        for start, end, term in terms.places(meaning):
            kind = spoken.cue(r"(?:<article> )?(?:<kind_of> )?(?:<article> )?")
            ends = spoken.cue(r"\s*(?:[,;.]|<relative>)").match(meaning[end:])
            if kind.fullmatch(meaning[:start]) and ends:
                yield Relation(claim.term, spoken.say("kind_of"), term, claim)
            elif term in defined:
                yield Relation(claim.term, spoken.say("uses"), term, claim, worded=False)


def _joined(claim: Claim, terms: Vocabulary, spoken: Language) -> Iterator[Relation]:
    """`Term verb term` as a whole clause. Less than a whole clause could mislead."""
    places, plain, cue = terms.places(claim.text), masked(claim.text), spoken.cue
    if len(places) < 2:
        return
    (start, after, subject), (before, end, target) = places[:2]
    label = cue(r"^\s*\([^()]*\)|\s<article>\s*$").sub("", claim.text[after:before]).strip()
    opens = cue(r"(?:<article>\s*)?").fullmatch(plain[:start])
    closes = cue(r"\s*(?:\([^()]*\)\s*)?(?:[,;.。，]|$)").match(plain[end:])
    odd = cue(
        r"[,;:|()$`“”\"]|^<joining>|<joining>$|^<relative>|^['’-]|<pronoun>|<reversing>|<hedge>"
        r"|.<auxiliary>"
    ).search(label)
    most = 3 if cue("<auxiliary>").match(label) else 1 + (spoken.code == "zh") * 3
    if opens and closes and label and not odd and len(spoken.content(label)) <= most:
        yield Relation(subject, label, target, claim)


def about(claim: Claim, terms: Vocabulary, spoken: Language) -> Relation | None:
    """A term's meaning, or a sentence that opens with a term, cut in three with no word lost."""
    if claim.kind == "definition" and claim.meaning:
        return Relation(claim.term, spoken.say("means"), claim.meaning, claim)
    places = terms.places(claim.text)
    if claim.kind not in ("definition", "statement") or claim.question or not places:
        return None
    start, end, term = places[0]
    word = r"(?!<joining>)\w{4,}" if "`" in term else r"\w+[^\Ws]s"
    verb = spoken.cue(rf" (<auxiliary>(?: not| be)*|(?!<relative>){word}) (?!<auxiliary>)(.+)")
    said = verb.fullmatch(claim.text[end:].rstrip("."))
    opens = spoken.cue(r"(?:<article>\s*)?").fullmatch(claim.text[:start])
    return (
        Relation(term, said[1], said[2], claim) if said and opens and length(said[2]) > 2 else None
    )


def fewest(relations: Iterable[Relation]) -> list[Relation]:
    """One arrow a pair, the worded ones first. The others make no chain, which would be wide."""
    chosen: dict[frozenset[str], Relation] = {}
    subjects: set[str] = set()
    targets: set[str] = set()
    for one in sorted(relations, key=_rank):
        pair = frozenset((one.subject, one.target))
        chains = one.subject in targets or pair & subjects
        if len(pair) == 2 and pair not in chosen and (one.worded or not chains):
            chosen[pair] = one
            subjects.add(one.subject)
            targets.add(one.target)
    own = sum(one.claim.kind == "relation" and not one.claim.drafted for one in chosen.values())
    return list(chosen.values())[: max(own, MOST_RELATIONS)]


def _rank(one: Relation) -> tuple[bool, bool, bool]:
    """The teacher's relations, her sentences, a model's, and last what no sentence words."""
    return not one.worded, bool(one.claim.drafted), one.claim.kind != "relation"
