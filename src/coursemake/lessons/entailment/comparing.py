"""The teacher's notes beside her references, sentence by sentence."""

import re

from coursemake.core.judge import Judge
from coursemake.lessons.checklist import Comparison
from coursemake.lessons.entailment.asserted import Said, asserted
from coursemake.lessons.entailment.excerpts import Excerpt, Excerpts
from coursemake.lessons.entailment.plain import mismatch
from coursemake.lessons.entailment.ranking import terms
from coursemake.lessons.entailment.weigh import weigh
from coursemake.lessons.extract.notes import Notes
from coursemake.lessons.language import Language
from coursemake.sources.document import Document

_RELATED = 0.35
"""The share of a sentence's wording from which a passage is worth a judge's time."""
_CLOSE = 0.5
"""The share from which it is on the same matter. A judge takes any other matter for a denial."""
_ASKED = 2
_SEARCHED = 4


def compare(
    document: Document, language: Language, references: Excerpts, judge: Judge
) -> tuple[tuple[Comparison, ...], int]:
    """The sentences that the references speak of, and how many they don't. Raises ProviderError."""
    notes = Notes(document, language)
    alone = {one.text for one in notes.sentences if one.alone}
    sentences: dict[str, Said] = {}
    for one in asserted(document.replace(drafted=""), language):
        if one.meant and one.text in alone:
            sentences.setdefault(one.text, one)
    found = [_compared(one, language, references, judge) for one in sentences.values()]
    return tuple(filter(None, found)), found.count(None)


def _compared(
    said: Said, language: Language, references: Excerpts, judge: Judge
) -> Comparison | None:
    claim = said.text
    if same := references.verbatim(claim):
        return Comparison(text=claim, where=said.where, verdict="agrees", excerpt=same)
    against: Excerpt | None = None
    asked, backed = 0, False
    for one in references.best(claim, _SEARCHED):
        share = references.share(claim, one)
        may_deny = not (against or backed) and share >= _CLOSE
        if share < _RELATED or (not may_deny and mismatch(claim, one.quote, language)):
            continue
        if asked >= _ASKED and not against:  # Before an alarm, every passage is heard.
            break
        asked += 1
        finding = weigh(claim, [one.quote], judge, language, against=may_deny)
        if finding.verdict == "supported":
            return Comparison(text=claim, where=said.where, verdict="agrees", excerpt=one)
        if finding.verdict == "contradicted" and may_deny:
            against = one
        # A passage that the judge takes for support, and the plain check doesn't, stops an alarm.
        backed = backed or (finding.supports or 0) >= judge.threshold
    if backed or not against:
        return None
    reason = mismatch(claim, against.quote, language) or _lacking(claim, against.quote, language)
    return Comparison(
        text=claim, where=said.where, verdict="disagrees", excerpt=against, reason=reason
    )


def _lacking(claim: str, passage: str, language: Language) -> str:
    """What differs, where no number, name or negation does."""
    held = set(terms(passage, language))
    words = dict.fromkeys(re.findall(r"\w[\w’'-]{0,29}", claim))
    lacking = [f"“{word}”" for word in words if not held.issuperset(terms(word, language))]
    if not 0 < len(lacking) <= 3:
        return "the passage seems to say otherwise"
    return f"the passage seems to say otherwise, and does not have {' or '.join(lacking)}"
