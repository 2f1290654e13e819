"""One claim against its candidate passages."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from coursemake.core.judge import Judge, Pair
from coursemake.lessons.entailment.plain import mismatch
from coursemake.lessons.language import Language


class Finding(NamedTuple):
    """What the passages say of a claim."""

    verdict: Literal["supported", "contradicted", "unsure"]
    at: int
    """Which passage decided it or, if none did, came nearest."""
    reason: str = ""
    """Why it is not supported, as a clause that a teacher and a model can both act on."""
    supports: float | None = None
    """The judge's score for that passage, if it was asked."""


def weigh(
    claim: str, passages: Sequence[str], judge: Judge, language: Language, *, against: bool = False
) -> Finding:
    """Whether one of the passages, of which the likeliest is first, supports the claim.

    A passage that fails the plain check supports nothing. The judge reads it only with `against`,
    which asks whether it contradicts the claim. Raises ProviderError.
    """
    faults = [mismatch(claim, passage, language) for passage in passages]
    asked = [at for at, fault in enumerate(faults) if against or not fault]
    scores = dict(zip(asked, judge([Pair(passages[at], claim) for at in asked]), strict=True))
    for at, score in scores.items():
        if score.supports >= judge.threshold and not faults[at]:
            return Finding("supported", at, "", score.supports)
    for at, score in scores.items():
        if score.contradicts >= judge.threshold:
            return Finding("contradicted", at, "the passage seems to disagree", score.supports)
    reason = faults[0] or "the judge is not sure that the passage says this"
    return Finding("unsure", 0, reason, scores[0].supports if 0 in scores else None)
