"""One claim against its candidate passages."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from coursemake.core import text
from coursemake.core.judge import Judge, Pair, Score
from coursemake.lessons.entailment.plain import mismatch
from coursemake.lessons.entailment.plain_overlap import (
    Overlap,
    named,
    narrowed,
    overlap,
    statements,
)
from coursemake.lessons.entailment.plain_scope import widened
from coursemake.lessons.entailment.plain_text import untokenised
from coursemake.lessons.language import Language

LONGEST_CLAIM = 2000
LONGEST_PASSAGE = 200_000
"""Characters."""
MOST_SENTENCES = 8
LEAST_SHARE = 0.5
"""How many of a claim's telling words its passage must have."""

_MULTILINGUAL = re.compile(r"xnli|multilingual|mdeberta|xlm|mt5|\bm3\b", re.IGNORECASE)


class Finding(NamedTuple):
    """What the passages say of a claim."""

    verdict: Literal["supported", "contradicted", "unsure"]
    at: int
    """Which passage decided it or, if none did, came nearest."""
    reason: str = ""
    """Why it is not supported, as a clause that a teacher and a model can both act on."""
    supports: float | None = None
    """The judge's score for that passage, if it was asked: the lowest, for several sentences."""


def weigh(
    claim: str,
    passages: Sequence[str],
    judge: Judge,
    language: Language,
    *,
    against: bool = False,
    on_subject: bool = False,
) -> Finding:
    """Whether one of the passages, of which the likeliest is first, supports the claim.

    A passage that fails the plain check supports nothing. The judge reads it only with `against`,
    which asks whether it contradicts the claim. A claim is not contradicted while the judge takes
    another passage to support it. With `on_subject` the caller vouches that the passages are about
    the claim's subject, so one may call it `she`. Raises ProviderError.
    """
    if len(claim) > LONGEST_CLAIM:
        return Finding("unsure", 0, f"the claim is over {LONGEST_CLAIM:,} characters; split it")
    claim = untokenised(claim)
    said = statements(claim, language)
    if not said:
        return Finding("unsure", 0, "the claim says too little to be checked")
    if len(said) > MOST_SENTENCES:
        return Finding("unsure", 0, f"the claim has over {MOST_SENTENCES} sentences; split it")
    if any(language.cue("<pronoun>").search(sentence) for sentence in said[1:]):
        said.append(claim)  # Only the whole says what `it` is.
    found = []
    for at, passage in enumerate(passages):
        if len(passage) > LONGEST_PASSAGE:
            found.append(
                Finding("unsure", at, f"the passage is over {LONGEST_PASSAGE:,} characters")
            )
            continue
        shown = untokenised(passage)
        shown = named(shown, claim, language) if on_subject else shown
        found.append(_passage(said, shown, judge, language, against=against)._replace(at=at))
        if found[-1].verdict == "supported":
            return found[-1]

    def nearness(one: Finding) -> tuple[bool, bool]:
        return (one.supports or 0) >= judge.threshold, one.verdict == "contradicted"

    return max(found, key=nearness, default=Finding("unsure", 0, "no passage is on its subject"))


def _passage(
    said: list[str], passage: str, judge: Judge, language: Language, *, against: bool
) -> Finding:
    if not text.words(passage):
        return Finding("unsure", 0, "the passage is empty")
    pairs = [Pair(narrowed(passage, sentence, language), sentence) for sentence in said]
    foreign = _is_foreign(judge, language)
    shared = [overlap(pair.claim, pair.evidence, language) for pair in pairs]
    plain = [mismatch(pair.claim, pair.evidence, language) for pair in pairs]
    faults = [
        one or _thin(words, foreign=foreign) or widened(pair.claim, pair.evidence, language)
        for one, words, pair in zip(plain, shared, pairs, strict=True)
    ]
    fault = next(filter(None, faults), "")
    if (fault and not against) or not any(words.share for words in shared):
        return Finding("unsure", 0, fault)
    scores: list[Score] = []
    bars = [_bar(judge, words) for words in shared]
    for pair, bar in zip(pairs, bars, strict=True):
        scores += judge([pair])
        if scores[-1].supports < bar and not against:
            break
    doubted = [at for at, score in enumerate(scores) if score.supports < bars[at]]
    supports = min(score.supports for score in scores)
    if not (doubted or fault):
        return Finding("supported", 0, "", supports)
    for at, score in enumerate(scores):
        if score.contradicts >= judge.threshold and shared[at].share and (plain[at] or not foreign):
            detail = f": {plain[at]}" if plain[at] else f" with {_which(said, at)}"
            return Finding("contradicted", 0, f"the passage seems to disagree{detail}", supports)
    if not fault:
        fault = f"the judge is not sure that the passage supports {_which(said, doubted[0])}"
        if lacking := _quoted(shared[doubted[0]].lacking):
            fault += f"; the passage lacks {lacking}"
    return Finding("unsure", 0, fault, supports)


def _bar(judge: Judge, words: Overlap) -> float:
    """Judges err most where they bridge words that the passage lacks, so more is asked there."""
    return round(1 - (1 - judge.threshold) / 4, 3) if words.lacking else judge.threshold


def _quoted(words: list[str]) -> str:
    return ", ".join(f"“{text.shorten(word, 40)}”" for word in words[:4])


def _which(said: list[str], at: int) -> str:
    return f"“{text.shorten(said[at], 80)}”" if len(said) > 1 else "the claim"


def _is_foreign(judge: Judge, language: Language) -> bool:
    """Whether the judge is a classifier whose name does not say that it reads this language."""
    local = judge.name.partition("/")[0] == "nli"
    return local and text.primary(language.code) != "en" and not _MULTILINGUAL.search(judge.name)


def _thin(words: Overlap, *, foreign: bool) -> str:
    """A judge may know a fact from its training, or be talked round, so the words must be there."""
    lacking = _quoted(words.lacking)
    if words.share < LEAST_SHARE:
        return f"most of the claim's words are not in the passage, such as {lacking}"
    if foreign and lacking:
        return (
            f"the passage lacks {lacking}, and this judge reads only English; keep to the "
            "passage's words, or choose a multilingual judge"
        )
    return ""
