"""A question that applies one sentence of the notes to an invented case.

A judge can't tell whether a rule holds of a case: told that closed systems exchange no energy, it
agrees that a refrigerator is one. So the situation must state one side of the rule in the rule's
own words, and the key the other.
"""

import re
from collections.abc import Iterator

from coursemake.core import text
from coursemake.lessons.drafting import wording
from coursemake.lessons.drafting.work import Json, RejectedError, Work, refuse
from coursemake.lessons.entailment.plain import mismatch
from coursemake.lessons.language import stem
from coursemake.lessons.sentences import ENDS, capital

WRONG = ("then_reversed", "then_denied", "then_altered")
"""Asked for a list, a small model names other terms, which may be true of the case as well."""
_MOST = 2 / 3
"""The share of each side's words that must be the rule's."""
_CONDITION = r"(?<!even )(?<!as )(?:<supposing>|<when>)(?P<if>[^,;.(]+)|<setting>"


def problem(said: Json, work: Work) -> Json:
    """Of three wrong options, two that the passage rules out will do."""
    parts = said["story"], said["if"], said["then"], *(said[name] for name in WRONG)
    work.fit(*parts)
    story, given, key, *options = map(_sentence, parts)
    refuse(_against_case(story, given, key, work))
    refuse(_against_step(story, given, key, work))
    case = text.joined(story, given)
    entry = {"situation": case, "answer": key, **work.cited({"cites": work.passage.ids})}
    faults = {
        one: _astray(one, given, key, work)
        or work.against({"situations": [entry | {"wrong": [one]}]})
        for one in options
    }
    wrong = [option for option, reasons in faults.items() if not reasons]
    if len(wrong) < 2:
        refuse(reason for reasons in faults.values() for reason in reasons)
        raise RejectedError("the false sentences are all the same")
    helps = wording.is_hint(said["hint"], f"{work.passage.text} {case}", key, wrong, work.language)
    return work.passed({"situations": [entry | {"wrong": wrong, "hints": [said["hint"]] * helps}]})


def _sentence(clause: str) -> str:
    stop = "。" if re.match(f"[{text.UNSPACED}]", clause[-1]) else "."
    return capital(clause if clause.endswith(tuple(ENDS)) else clause + stop)


def _astray(option: str, given: str, key: str, work: Work) -> list[str]:
    """A statement on another matter, or on another condition, may be true. A judge denies both."""
    words, premise, answer, rule = map(
        work.language.content, (option, given, key, work.passage.text)
    )
    elsewhere = 3 * len(words & (answer | rule)) < len(words)
    condition = premise - answer
    restated = 2 * len(words & condition) > len(condition)
    if elsewhere or (restated and work.language.cue("[,，]|<when>|<depending>").search(option)):
        return [f"“{option}” must be a copy of “{key}”, with one word changed"]
    return []


def _against_case(story: str, given: str, key: str, work: Work) -> Iterator[str]:
    """Why a problem is only recall, needs no knowledge, or strays from the rule."""
    told, premise, answer, rule = map(work.language.content, (story, given, key, work.passage.text))
    if any(map(wording.is_question, (story, given, key))):
        yield "only the hint may ask a question"
    if not told - rule:
        yield "the story only repeats the notes; invent a new, concrete case"
    if not (answer & rule) - told - premise:
        yield "`then` must add an idea of the passage that the story and `if` don't give away"
    if not (premise & rule) - answer:
        yield "`if` must state the rule's condition, in the passage's words"
    for name, side in (("if", premise), ("then", answer)):
        own = side - (told - rule)
        if len(own & rule) < _MOST * len(own):
            yield f"`{name}` must keep to the passage's words"


def _against_step(story: str, given: str, key: str, work: Work) -> Iterator[str]:
    """Why the rule may not lead from the one side to the other."""
    language, rule = work.language, work.passage.text
    yield mismatch(given, f"{rule} {story}", language)
    premise, answer = language.content(given), language.content(key)
    found = (one["if"] or one[0] for one in language.cue(_CONDITION).finditer(rule))
    conditions = {one: words for one in found if (words := language.content(one))}
    if conditions and not any(2 * len(one & premise) > len(one) for one in conditions.values()):
        yield f"`if` must state the condition “{next(iter(conditions)).strip(' ,')}”"
    if not (conditions or language.cue("<because>").search(rule)):
        sided = (stem(one) for one in text.words(rule) if stem(one) in premise ^ answer)
        if next(sided) in answer:
            yield "the passage leads from `then` to `if`, and not the other way"
