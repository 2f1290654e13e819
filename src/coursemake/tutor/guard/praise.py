"""Whether a sentence tells the learner that they are right."""

from coursemake.tutor.guard.cues import clauses, cue, is_question, plain

_TICKS = "✅✔✓👍🎉💯👏"


def praises(sentence: str, language: str) -> bool:
    """Praise of effort doesn't count, nor does a verdict that is asked for, supposed or denied."""
    if any(tick in sentence for tick in _TICKS):
        return True
    return any(_approves(clause, language) for clause in clauses(plain(sentence), language))


def agrees(sentence: str, language: str) -> bool:
    """Whether a sentence praises, or opens with a yes."""
    opening = cue(r"\W*<confirming> ?[,:-]|\W*it is\W*$", language).match(plain(sentence))
    return bool(opening) or praises(sentence, language)


def _approves(clause: str, language: str) -> bool:
    if is_question(clause):
        return False
    if cue(r"\W*<verdict>\W*", language).fullmatch(clause):
        return True
    return any(
        not cue("<hedge>", language).search(clause[: found.start()])
        and not cue(r"(?: ?\w+){0,2}? ?<effort>", language).match(clause[found.end() :][:40])
        for found in cue("<praise>", language).finditer(clause)
    )
