"""The `entailment` check of one topic's claims."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from coursemake.core.judge import Judge
from coursemake.core.model import ProviderError
from coursemake.lessons import dates
from coursemake.lessons.checklist import Evidence
from coursemake.lessons.entailment.excerpts import Excerpt, Excerpts
from coursemake.lessons.entailment.rules import Rules
from coursemake.lessons.entailment.weigh import Finding
from coursemake.lessons.language import Language
from coursemake.lessons.lesson import Claim
from coursemake.lessons.results import Result, filled, is_situation
from coursemake.lessons.statements import Citation

_MOST = 2 / 3
"""The share of its words from which a text is on the same point as a claim."""


@dataclass
class Judging:
    """A judge, and where it may look."""

    judge: Judge
    notes: Excerpts | None
    """The topic's own notes, unless a model drafted them."""
    cited: Mapping[str, Excerpts]
    """Each source as the overlay names it."""
    references: Excerpts | None
    unfinished: str = ""
    """Why the judge could not be asked. It is still called, for the verdicts that it has recorded:
    an adapter that has failed for good refuses the others at once."""

    def __call__(
        self, result: Result, cite: Citation | None, language: Language, *, mends: bool = False
    ) -> Result:
        """The verdict on a claim that is still open. One that `mends` the notes may differ."""
        rules = Rules(self.judge, language, self._nearby)
        claim, doubts = result.claim, []
        for excerpts in filter(None, self._candidates(claim, cite)):
            try:
                judged = self._judged(claim, excerpts, rules)
                if judged.status == "verified":
                    return judged if mends else self._beside_the_notes(judged, rules)
            except ProviderError as error:
                self.unfinished = self.unfinished or str(error)
                found = f"the judge could not be asked: {self.unfinished}"
                return Result(claim, "unverified", "entailment", _shown(excerpts[0]), found)
            doubts.append(judged)
        if doubts:
            return max(doubts, key=lambda one: (one.evidence.disagrees, one.evidence.score or 0))
        if cite and cite.quote:
            found = "the quote stands where the source may not mean it, so it supports nothing"
        else:
            found = f"no passage of {cite.source if cite else 'the sources'} is on its subject"
        return result._replace(method="entailment", found=found)

    def _candidates(self, claim: Claim, cite: Citation | None) -> Iterator[list[Excerpt]]:
        """The passages to try, a source at a time."""
        sources = [self.cited.get(cite.source)] if cite else [self.notes, self.references]
        for source in filter(None, sources):
            if not (cite and cite.quote):
                yield source.best(_subject(claim))
            elif excerpt := source.cited(cite.quote):
                yield [excerpt]

    def _nearby(self, words: str) -> list[str]:
        sources = filter(None, (self.notes, self.references))
        return [excerpt.quote for source in sources for excerpt in source.best(words)]

    def _judged(self, claim: Claim, excerpts: Sequence[Excerpt], rules: Rules) -> Result:
        found = _finding(claim, [excerpt.quote for excerpt in excerpts], rules)
        excerpt = excerpts[found.at]
        evidence = self._evidence(excerpt, found)
        if found.verdict != "supported":
            return Result(claim, "unverified", "entailment", evidence, found.reason)
        if claim.kind == "event" and not dates.stands_in(claim.term, excerpt.quote):
            reason = f"the date {claim.term} is not that of the passage"
            return Result(claim, "unverified", "entailment", evidence, reason)
        if _called_false(_asserted(claim), excerpt.quote, rules.language):
            reason = "the passage may be calling it false"
            return Result(claim, "unverified", "entailment", evidence, reason)
        if claim.kind == "answer":
            claim = claim.replace(explanation=excerpt.quote)
        return Result(claim.replace(support=excerpt.source), "verified", "entailment", evidence)

    def _beside_the_notes(self, result: Result, rules: Rules) -> Result:
        """Notes that only disagree keep a claim open. Notes that say both get a warning.

        A model's answer key gets no such benefit of the doubt.
        """
        claim, first, content = result.claim, result.evidence.quote, rules.language.content
        words = _asserted(claim)
        own = bool(self.notes and self.notes.cited(first))
        fewest = len(content(words) & content(first)) * _MOST if own else 0
        rivals = [
            (one, rules.statement(words, [one.quote]))
            for one in (self.notes.best(words) if self.notes else ())
            if one.quote not in first and first not in one.quote
            if len(content(words) & content(one.quote)) >= fewest
        ]
        for rival, found in rivals:
            if found.verdict != "contradicted":
                continue
            both = own or any(other.verdict == "supported" for _, other in rivals)
            if both and not (claim.drafted and claim.kind == "answer"):
                warning = f"“{words}” is supported, but {rival.where} seems to disagree"
                return result._replace(warnings=(*result.warnings, f"{warning}: “{rival.quote}”"))
            reason = f"{claim.support} supports it (“{first}”), but the notes seem to disagree"
            evidence = self._evidence(rival, found)
            return Result(claim.replace(support=""), "unverified", "entailment", evidence, reason)
        return result

    def _evidence(self, excerpt: Excerpt, found: Finding) -> Evidence:
        disagrees = found.verdict == "contradicted"
        named = self.judge.name
        return _shown(excerpt).replace(judge=named, score=found.supports, disagrees=disagrees)


def can_judge(claim: Claim) -> bool:
    """Whether a claim is a sentence, or a question that can be turned into sentences."""
    if claim.kind == "answer":
        sentence = filled(claim, claim.key)
        return is_situation(claim) or bool(sentence and not set("?？") & set(sentence))
    if claim.kind == "prompt":
        return claim.term == "intuition"
    return claim.kind in ("statement", "definition", "relation", "event")


def _finding(claim: Claim, passages: Sequence[str], rules: Rules) -> Finding:
    if is_situation(claim):
        return rules.situation(claim.meaning, claim.key, claim.wrong, passages)
    if claim.kind == "answer":
        wrong = {answer: filled(claim, answer) for answer in claim.wrong}
        return rules.cloze(_asserted(claim), wrong, passages)
    if claim.wrong:
        return rules.misconception(claim.text, claim.wrong[0], passages)
    return rules.statement(_asserted(claim), passages)


def _asserted(claim: Claim) -> str:
    """The sentence that must be supported. An event's has its date."""
    if claim.kind == "answer":
        return filled(claim, claim.key) or claim.key
    if claim.kind == "event" and dates.stands_in(claim.term, claim.meaning):
        return claim.meaning
    return claim.text


def _called_false(words: str, passage: str, language: Language) -> bool:
    """Whether a claim that denies nothing is the clause after a word such as `myth`."""
    if language.cue("<reversing>|<falsehood>").search(words):
        return False
    said = language.content(words)
    clauses = language.cue(r"<falsehood>(?P<clause>,?[^,;.，；。]+)").finditer(passage)
    return any(len(said & language.content(one["clause"])) > len(said) * _MOST for one in clauses)


def _subject(claim: Claim) -> str:
    return f"{claim.meaning} {claim.key}" if is_situation(claim) else _asserted(claim)


def _shown(excerpt: Excerpt) -> Evidence:
    return Evidence(source=excerpt.source, quote=excerpt.quote, excerpt=excerpt)
