"""The checks that a program can make of a claim: `quote`, `algebra`, `run` and `entailment`."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from coursemake.core import text
from coursemake.core.errors import InputError
from coursemake.core.ports import Ran, Runner
from coursemake.lessons import dates, outputs, quotes
from coursemake.lessons.algebra import compare as algebra
from coursemake.lessons.checklist import Evidence
from coursemake.lessons.entailment.judging import Judging, can_judge
from coursemake.lessons.language import Language
from coursemake.lessons.lesson import Claim
from coursemake.lessons.posed.given import Question
from coursemake.lessons.posed.keys import Worked
from coursemake.lessons.posed.solution import RefutedError, solution
from coursemake.lessons.posed.stated import stated
from coursemake.lessons.posed.verdicts import as_asked, computed, in_order
from coursemake.lessons.results import Result, Source, filled, is_situation
from coursemake.lessons.statements import Backed, Citation, Run
from coursemake.lessons.topic import Mending, Pending


@dataclass(frozen=True)
class Checks:
    """What one topic's claims are checked with."""

    notes: Source | None
    cited: Mapping[str, Source | str]
    """Each source as the overlay names it: the document, or why it can't be read."""
    language: Language
    runner: Runner
    seconds: float
    ran: Mapping[tuple[str, str], Ran]
    """What the notes' own code did, by its place and text, if the course runs it."""
    judging: Judging | None = None

    def __call__(self, pending: Pending, corrections: Container[str]) -> Result:
        """Apply the check that the claim's evidence calls for.

        A misconception's correction may be quoted from among the notes' misconceptions.
        """
        claim, evidence = pending
        corrects = claim.id in corrections
        if evidence is None:
            return self._extracted(claim)
        if claim.kind == "prompt" and not can_judge(claim):
            return Result(claim, "unverified", "signoff", Evidence(), _UNCHECKABLE)
        try:
            if isinstance(evidence, Question):
                return self._question(claim, evidence)
            return self._backed(claim, evidence, corrects)
        except InputError as error:
            field = "equal: " if evidence.equal and str(error).startswith("can't") else ""
            raise InputError(f"{claim.where}: {field}{error}") from None

    def judged(self, result: Result, given: Backed | None) -> Result:
        """The judge's verdict on what the other checks left open, if it can have one."""
        claim = result.claim
        if given is None or result.status != "unverified" or result.found == _DOUBTED:
            return result
        ordered = isinstance(given, Question) and given.order
        if ordered or result.method in ("algebra", "run") or not can_judge(claim):
            return result
        if not self.judging:
            return result._replace(found=f"{result.found}. {_NO_JUDGE}")
        mends = isinstance(given, Mending)
        judged = self.judging(result, self._citation(claim, given), self.language, mends=mends)
        return judged._replace(warnings=(*result.warnings, *judged.warnings))

    def _citation(self, claim: Claim, given: Backed) -> Citation | None:
        """What is left of a model's citation after the source has changed or gone."""
        cite = given.cite
        if not (cite and claim.drafted):
            return cite
        source = self.cited.get(cite.source)
        if not isinstance(source, Source):
            return None
        stale = cite.quote and source.passages.find(cite.quote).fit == "absent"
        return cite.replace(quote=None) if stale else cite

    def _backed(self, claim: Claim, evidence: Backed, corrects: bool) -> Result:
        if claim.wrong and claim.kind in ("formula", "code"):
            result = self._backed(claim.replace(wrong=()), evidence, corrects)
            result = result._replace(claim=result.claim.replace(wrong=claim.wrong))
            found = "it holds, but that does not show that the belief is false"
            holds = result.status == "verified"
            return result._replace(status="unverified", found=found) if holds else result
        if evidence.equal:
            return self._algebra(claim, evidence, *evidence.equal)
        if evidence.run:
            return self._run(claim, evidence.run)
        if cite := self._citation(claim, evidence):
            return self._cited(claim, cite, corrects)
        if evidence.cite:
            found = f"its source {evidence.cite.source} can't be read"
            return Result(claim, "unverified", "signoff", Evidence(), found)
        if self.notes:
            result = _quoted(claim, _asserted(claim), self.notes, corrects)
            if result.status != "refuted":
                return result
        return Result(claim, "unverified", "signoff", Evidence(), _NO_EVIDENCE)

    def _extracted(self, claim: Claim) -> Result:
        assert self.notes
        ran = self.ran.get((claim.where, claim.code))
        if claim.kind == "code" and ran:
            return _compared(claim, Run(code=claim.code, prints=claim.output), ran)
        evidence = Evidence(source=self.notes.name, quote=claim.text)
        # An exercise's solution may stand apart from it.
        parts = text.paragraphs(claim.text) if claim.kind == "answer" else [claim.text]
        if all(map(self.notes.passages.holds, parts)):
            return Result(claim.replace(support=self.notes.name), "verified", "quote", evidence)
        return Result(claim, "unverified", "quote", evidence, "not one passage of the notes")

    def _cited(self, claim: Claim, cite: Citation, corrects: bool) -> Result:
        source = self.cited[cite.source]
        quote = cite.quote or _asserted(claim)
        if isinstance(source, str):
            evidence = Evidence(source=cite.source, quote=quote)
            return Result(claim, "refuted", "quote", evidence, source)
        result = _quoted(claim, quote, source, corrects)
        if result.status == "refuted" and not cite.quote:
            result = result._replace(status="unverified")
        return result._replace(evidence=result.evidence.replace(source=cite.source))

    def _algebra(self, claim: Claim, given: Backed, left: str, right: str) -> Result:
        outcome = algebra.compare(left, right, assume=given.assume, seconds=self.seconds)
        when = algebra.conditions(given.assume)
        claim = claim.replace(formula=f"{outcome.left} = {outcome.right}{when}")
        found = "" if outcome.status == "verified" else outcome.found
        return Result(claim, outcome.status, "algebra", Evidence(equal=(left, right)), found)

    def _run(self, claim: Claim, run: Run) -> Result:
        [ran] = self.runner([run.code], echo=False, seconds=self.seconds)
        code, output = run.code.strip("\n"), text.trimmed(run.prints)
        claim = claim.replace(code=code, output=output, language="python", standalone=True)
        if output in map(text.trimmed, claim.wrong):
            found = f"{output!r} is given both as the output and as a wrong option"
            return Result(claim, "refuted", "run", Evidence(code=code, prints=output), found)
        return _compared(claim, run, ran)

    def _question(self, claim: Claim, given: Question) -> Result:
        if given.left:
            return computed(claim, given, self.language, self.seconds)
        warnings: list[str] = []
        cite = self._citation(claim, given)
        source = self.cited[cite.source] if cite else None if given.cite else self.notes
        result = (
            in_order(claim, given, source) if given.order else self._backed(claim, given, False)
        )
        try:
            steps = solution(given, Worked(given, {}, self.language, self.seconds), warnings)
        except RefutedError as error:
            return result._replace(status="refuted", found=str(error))
        if result.status == "refuted":
            return result
        claim = result.claim.replace(
            versions=(stated(given, self.language).replace(solution=steps),)
        )
        if is_situation(claim) and cite and cite.quote and isinstance(source, Source):
            whole = source.passages.find(cite.quote).fit == "whole"
            claim = claim.replace(explanation=cite.quote if whole else "")
        return result._replace(
            claim=as_asked(claim) if given.run else claim, warnings=tuple(warnings)
        )


_NO_EVIDENCE = "no evidence: it is not a passage of the notes, and has no cite, equal or run"
_DOUBTED = "it stands where the source may be calling it false, as among myths or options"
_NO_JUDGE = "With `models: {judge: nli}` in course.yaml, a judge would weigh it"
_UNCHECKABLE = "no source can bear out such a prompt, so it waits for a sign-off"


def _asserted(claim: Claim) -> str:
    """A blank's key asserts the sentence that it completes."""
    own = {"answer": claim.key, "event": claim.meaning}.get(claim.kind, claim.text)
    return filled(claim, claim.key) or own


def _quoted(claim: Claim, quote: str, source: Source, corrects: bool) -> Result:
    content = source.passages.language.content
    evidence = Evidence(source=source.name, quote=quote)
    fit, sentence = source.passages.find(quote)
    if fit == "absent":
        nearest = f"; the nearest sentence is “{sentence}”" if sentence else ""
        found = f"“{quote}” is not in {source.name}{nearest}"
        return Result(claim, "refuted", "quote", evidence, found)
    own = _asserted(claim)
    if not quotes.same(own, quote):
        fit, sentence = source.passages.find(own) if quotes.within(own, quote) else ("absent", "")
    if fit == "absent":
        found = "the quote is in the source, but the claim says it in other words"
    elif fit == "cut" or (fit == "part" and claim.kind == "answer"):
        found = f"it is only a part of the sentence “{sentence}”"
    elif fit == "doubted" and not corrects:
        found = _DOUBTED
    elif claim.kind == "answer" and not content(claim.question) & content(own):
        found = "the answer is in the source, but nothing shows that it answers this question"
    elif claim.kind == "event" and not dates.stands_in(claim.term, sentence):
        found = f"the date {claim.term} is not that of the sentence “{sentence}”"
    elif claim.wrong:
        others = "the other options are" if claim.kind == "answer" else "the belief is"
        found = f"a quote can't show that {others} wrong"
    else:
        return Result(claim.replace(support=source.name), "verified", "quote", evidence)
    return Result(claim, "unverified", "quote", evidence, found)


def _compared(claim: Claim, run: Run, ran: Ran) -> Result:
    evidence = Evidence(code=run.code, prints=run.prints)
    if ran.undecided:
        return Result(claim, "unverified", "run", evidence, ran.undecided)
    if ran.error:
        return Result(claim, "refuted", "run", evidence, f"the code raised {ran.error}")
    if text.trimmed(ran.output) != text.trimmed(run.prints):
        found = outputs.difference(text.trimmed(run.prints), text.trimmed(ran.output))
        return Result(claim, "refuted", "run", evidence, found)
    return Result(claim, "verified", "run", evidence)
