"""What keeps a drafted claim out of a lesson, whatever its own evidence says."""

from collections.abc import Iterable, Iterator, Sequence

from coursemake.lessons import quotes
from coursemake.lessons.drafting.draft import Dropped
from coursemake.lessons.items import ask_alike
from coursemake.lessons.lesson import Claim
from coursemake.lessons.results import Result, filled, is_situation
from coursemake.lessons.topic import Topic, is_drafted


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
    """What was drafted gives way where it would repeat or contradict the rest of the lesson."""
    if not any(one.claim.drafted for one in results):
        return list(results), []
    asserted = {_asserted(one.claim) for one in results if one.status == "verified"}
    beliefs = {quotes.plain(pair.belief) for pair in topic.undrafted()}
    asked: list[tuple[str, str]] = []

    def faults(claim: Claim) -> Iterator[str]:
        if _asserted(claim) in beliefs:
            yield "it asserts what the lesson calls a misconception"
        if claim.kind == "answer":
            if any(ask_alike((claim.question, claim.key), other) for other in asked):
                yield "it only rewords another question"
            return
        for belief in claim.wrong:
            if quotes.plain(belief) in asserted:
                yield f"the belief “{belief}” is something that the lesson asserts"
            if quotes.plain(belief) in beliefs:
                yield "the lesson already has this misconception"

    kept, dropped = [], []
    for one in results:
        claim = one.claim
        if is_drafted(claim.id) and (fault := next(faults(claim), "")):
            dropped.append(left_out(claim, fault))
            continue
        kept.append(one)
        if claim.kind == "answer" and one.status == "verified":
            asked.append((claim.question, claim.key))
    return kept, dropped


def _asserted(claim: Claim) -> str:
    answer = claim.kind == "answer"
    return quotes.plain(filled(claim, claim.key) or claim.key if answer else claim.text)
