"""The gate: check every claim, apply the sign-offs, and let only what is verified through."""

from collections.abc import Iterator, Mapping, Sequence

from rapidfuzz import process

from coursemake.core.errors import InputError
from coursemake.lessons import quotes
from coursemake.lessons.checklist import Checked, Checklist, Evidence
from coursemake.lessons.checks import Checks
from coursemake.lessons.drafting.clashes import left_out, unsupported, without_clashes
from coursemake.lessons.lesson import Claim, Lesson
from coursemake.lessons.results import Result
from coursemake.lessons.signoffs import Signoff
from coursemake.lessons.topic import Topic, reworded

_NAMED = {"id", "kind", "origin", "drafted", "text", "wrong", "where"}


def gate(
    draft: Lesson, topic: Topic, checks: Checks, signoffs: Sequence[Signoff]
) -> tuple[Checklist, Lesson]:
    """Fill a lesson that so far has only its names and notes."""
    verdicts = {signoff.hash: signoff for signoff in signoffs}
    hashes = {pending.claim.id: pending.hash() for pending in topic.claims}
    signed = {identity: verdicts[one] for identity, one in hashes.items() if one in verdicts}
    results, dropped = without_clashes(list(_results(topic, checks, signed)), topic)
    checked: list[Checked] = []
    passed: dict[str, Claim] = {}
    warnings = list(topic.warnings)
    for result in results:
        claim = result.claim
        if result.status == "verified":
            passed[claim.id] = claim.replace(method=result.method)
        named = claim.model_dump(include=_NAMED)
        named["key"] = claim.key if claim.wrong else ""
        verdict = result._asdict()
        del verdict["claim"]
        warnings += (f"{claim.where}: {warning}" for warning in verdict.pop("warnings"))
        checked.append(Checked(**named, **verdict, hash=hashes[claim.id]))
    checklist = Checklist(
        topic=draft.id,
        title=draft.title,
        claims=tuple(checked),
        errors=tuple(_inverted(topic, passed)),
        warnings=(*warnings, *_lapsed(signoffs, checked)),
        asides=tuple(topic.asides),
        dropped=(*topic.dropped, *dropped),
    )
    if checklist.failures():
        return checklist, withheld(draft)
    return checklist, draft.replace(
        sections=tuple(topic.sections),
        prompts=topic.prompts,
        claims=tuple(passed.values()),
        misconceptions=tuple(pair for pair in topic.misconceptions if pair.correction in passed),
        examples=tuple(one for one in topic.examples if passed.keys() >= set(one.steps)),
    )


def withheld(draft: Lesson) -> Lesson:
    """The lesson of a topic that failed."""
    return Lesson(id=draft.id, title=draft.title, language=draft.language, status="revising")


def _results(topic: Topic, checks: Checks, signed: Mapping[str, Signoff]) -> Iterator[Result]:
    """Each claim's verdict. A judge is asked only about what nothing else settles."""
    corrections = {pair.correction for pair in topic.misconceptions}
    beliefs = {quotes.plain(pair.belief) for pair in topic.undrafted()}
    retracted = list(topic.retracted)
    for pending in topic.claims:
        claim, signoff = pending.claim, signed.get(pending.claim.id)
        try:
            result = checks(pending, corrections)
        except InputError as error:
            if not claim.drafted:
                raise
            topic.dropped.append(left_out(claim, str(error).removeprefix(f"{claim.where}: ")))
            continue
        if claim.origin == "notes" and quotes.plain(claim.text) in beliefs:
            result = result._replace(status="unverified", found="it is a misconception's belief")
        if claim.origin == "notes" and signoff and signoff.verdict != "confirmed":
            retracted.append(claim.text)
        result = _signed(result, signoff) if signoff else checks.judged(result, pending.evidence)
        yield _as_drafted(result, retracted, checks) if claim.drafted else result


def _as_drafted(result: Result, retracted: Sequence[str], checks: Checks) -> Result:
    """A model's mistake fails no topic. A claim whose quote is gone moves to its new passage."""
    claim, excerpt = result.claim, result.evidence.excerpt
    if result.status == "refuted":
        found = f"{result.found}. It can be corrected or rejected, but not confirmed"
        return result._replace(status="unverified", found=found)
    if excerpt and checks.notes and claim.where == checks.notes.name:
        _, section = checks.notes.passages.place(excerpt.quote) or ("", "")
        result = result._replace(claim=claim.replace(where=excerpt.where, section=section))
    return unsupported(result, retracted)


def _signed(result: Result, signoff: Signoff) -> Result:
    """A person can reject or correct any claim, but can't confirm what a check has refuted."""
    if signoff.verdict == "confirmed" and result.status == "refuted":
        return result
    if signoff.verdict == "rejected":
        evidence = result.evidence.replace(signoff=signoff)
        return Result(result.claim, "unverified", "signoff", evidence, f"rejected by {signoff.by}")
    claim = result.claim
    if signoff.correction:
        claim = reworded(claim, signoff.correction)
    elif result.status == "verified":
        return result._replace(evidence=result.evidence.replace(signoff=signoff))
    elif claim.kind == "answer" and result.method == "algebra":
        if "{{" in claim.question:  # With no variant there is nothing to show.
            return result
        claim = claim.replace(key=f"$${claim.formula}$$", wrong=())
    evidence = Evidence(source=signoff.source or "", signoff=signoff)
    return Result(claim.replace(support=signoff.source), "verified", "signoff", evidence)


def _inverted(topic: Topic, passed: dict[str, Claim]) -> list[str]:
    """A belief that is called false, and that the lesson also asserts."""
    return [
        f"{claim.where}: “{claim.text}” is asserted here, and is also a misconception's belief"
        for pair in topic.undrafted()
        for claim in passed.values()
        if claim.origin == "overlay" and quotes.same(pair.belief, claim.text)
    ]


def _lapsed(signoffs: Sequence[Signoff], checked: Sequence[Checked]) -> Iterator[str]:
    """The sign-offs that no longer hold, on claims that are still there and would need them."""
    current = {claim.hash for claim in checked}
    stale = {one.claim: one for one in signoffs if one.hash not in current}
    wordings = {one.claim: one.text for one in stale.values()}
    for claim in checked if stale else ():
        near = claim.open and process.extractOne(claim.text, wordings, score_cutoff=88)
        signoff = stale.get(claim.id) or (near and stale[near[2]])
        if (
            signoff
            and not claim.evidence.signoff
            and (claim.open or signoff.verdict != "confirmed")
        ):
            yield f"{claim.where}: the sign-off of {signoff.date} lapsed when {claim.id} changed"
