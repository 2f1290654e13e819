"""What keeps a drafted claim out of a lesson, whatever its own evidence says."""

from collections.abc import Iterable, Sequence

from coursemake.lessons import quotes
from coursemake.lessons.drafting.draft import Dropped
from coursemake.lessons.lesson import Claim
from coursemake.lessons.results import Result, filled, is_situation
from coursemake.lessons.topic import Topic


def left_out(claim: Claim, reason: str) -> Dropped:
    """The note on a drafted claim that can't be used."""
    if claim.wrong and claim.kind != "answer":
        return Dropped(kind="misconception", where=claim.where, text=claim.wrong[0], reason=reason)
    kind = "situation" if is_situation(claim) else claim.kind
    return Dropped(kind=kind, where=claim.where, text=claim.text, reason=reason)


def unsupported(result: Result, retracted: Iterable[str]) -> Result:
    """A passage that the teacher took back supports nothing that a model wrote."""
    quote = quotes.plain(result.evidence.quote).casefold()
    if result.status != "verified" or result.evidence.signoff or not quote:
        return result
    for passage in retracted:
        if (gone := quotes.plain(passage).casefold()) and (gone in quote or quote in gone):
            found = f"it rests on “{passage}”, which was dropped, corrected or rejected"
            return result._replace(status="unverified", found=found)
    return result


def without_clashes(results: Sequence[Result], topic: Topic) -> tuple[list[Result], list[Dropped]]:
    """Where the lesson would both assert a thing and call it false, what was drafted gives way."""
    if not any(one.claim.drafted for one in results):
        return list(results), []
    asserted = {_asserted(one.claim) for one in results if one.status == "verified"}
    beliefs = {quotes.plain(pair.belief) for pair in topic.undrafted()}

    def fault(claim: Claim) -> str:
        if _asserted(claim) in beliefs:
            return "it asserts what the lesson calls a misconception"
        for belief in claim.wrong if claim.kind != "answer" else ():
            if quotes.plain(belief) in asserted:
                return f"the belief “{belief}” is something that the lesson asserts"
        return ""

    faults = [(one, one.claim.drafted and fault(one.claim)) for one in results]
    kept = [one for one, reason in faults if not reason]
    return kept, [left_out(one.claim, reason) for one, reason in faults if reason]


def _asserted(claim: Claim) -> str:
    answer = claim.kind == "answer"
    return quotes.plain(filled(claim, claim.key) or claim.key if answer else claim.text)
