"""What the passages must show of each kind of claim. Every method may raise ProviderError."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from coursemake.core.judge import Judge, Pair
from coursemake.lessons.entailment.weigh import Finding, weigh
from coursemake.lessons.language import Language

LIKELY = 0.5
"""What is to be false may have no more support than this, whatever the plain check says."""


@dataclass(frozen=True)
class Rules:
    """Of the `passages` that a claim may rest on, the likeliest is first."""

    judge: Judge
    language: Language
    nearby: Callable[[str], Sequence[str]]
    """The best passages of the notes and of the references for a text."""

    def statement(self, words: str, passages: Sequence[str]) -> Finding:
        """One passage supports it."""
        return weigh(words, passages, self.judge, self.language, against=True)

    def cloze(self, filled: str, wrong: Mapping[str, str], passages: Sequence[str]) -> Finding:
        """The sentence is supported with its key, and with none of the `wrong` answers."""
        found = self.statement(filled, passages)
        faults = (
            f"the wrong answer “{answer}” seems to fit as well"
            for answer, words in wrong.items()
            if self._supports(words, *passages, *self.nearby(words))
        )
        return _unless(found, faults)

    def misconception(self, correction: str, belief: str, passages: Sequence[str]) -> Finding:
        """A passage supports the correction, and both rule out the belief."""
        found = _about("the correction", self.statement(correction, passages))
        return _unless(found, self._unmended(correction, belief, passages[found.at]))

    def situation(
        self, situation: str, key: str, wrong: Sequence[str], passages: Sequence[str]
    ) -> Finding:
        """A passage supports the key, allows the situation, and rules out every other option."""
        found = self.statement(key, passages)
        if found.verdict != "supported":
            applied = self.statement(key, [f"{passage} {situation}" for passage in passages])
            if applied.verdict == "supported" and self._supports(key, situation):
                reason = f"the answer “{key}” follows from the situation alone, with no passage"
                return applied._replace(verdict="unsure", reason=reason)
            found = applied
        found = _about(f"the answer “{key}”", found)
        return _unless(found, self._faults(situation, wrong, passages[found.at]))

    def _unmended(self, correction: str, belief: str, passage: str) -> Iterator[str]:
        yield from self._left_open("the belief", belief, passage)
        if self.statement(belief, [correction]).verdict != "contradicted":
            yield f"the correction does not contradict the belief “{belief}”"

    def _faults(self, situation: str, wrong: Sequence[str], passage: str) -> Iterator[str]:
        if self.statement(situation, [passage]).verdict == "contradicted":
            yield "the passage seems to disagree with the situation"
        for option in wrong:
            yield from self._left_open("the wrong option", option, f"{passage} {situation}")

    def _left_open(self, name: str, words: str, passage: str) -> Iterator[str]:
        """Why something that is to be false is not ruled out."""
        verdict = self.statement(words, [passage]).verdict
        if verdict == "supported":
            yield f"{name} “{words}” seems to be true by the passage"
        elif verdict != "contradicted":
            yield f"{name} “{words}” is not ruled out: the passage does not clearly contradict it"
        others = list(dict.fromkeys((passage, *self.nearby(words))))
        scores = self.judge([Pair(other, words) for other in others])
        for other, score in zip(others, scores, strict=True):
            if score.supports > LIKELY or score.supports >= self.judge.threshold:
                yield f"{name} “{words}” may be true, as the source says “{other}”"

    def _supports(self, words: str, *passages: str) -> bool:
        distinct = list(dict.fromkeys(passages))
        return weigh(words, distinct, self.judge, self.language).verdict == "supported"


def _about(name: str, found: Finding) -> Finding:
    if found.verdict == "supported":
        return found
    return found._replace(reason=f"{name} is not supported: {found.reason}")


def _unless(found: Finding, faults: Iterator[str]) -> Finding:
    """The faults are looked for only in what is supported, and only up to the first."""
    if found.verdict == "supported" and (fault := next(faults, "")):
        return found._replace(verdict="unsure", reason=fault)
    return found
