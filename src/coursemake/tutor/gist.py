"""Grades an answer that comes in a sentence or with its working.

What the learner put forward is found first, with no regard to which answer is right, and the one
grader then marks that.
"""

import re

from coursemake.core import text
from coursemake.lessons.grading.grade import grade, reasons
from coursemake.lessons.grading.key import BLANK
from coursemake.lessons.grading.reading import rewrite, settle
from coursemake.lessons.grading.verdict import Verdict
from coursemake.lessons.items import Item
from coursemake.tutor import gist_options, gist_values, listening
from coursemake.tutor.catalogue import Material, runs
from coursemake.tutor.gist_clauses import UnclearError, cue, sentences
from coursemake.tutor.gist_gaps import Gap, filled

_LONGEST = 400
"""The most characters that are searched for an answer, besides the question's and the key's."""
_MORE = 8
"""Words beyond the question's that make a passage of the lesson a paste."""
_STOP = re.compile(r"[.!?]\s+\w|。.")


def marked(material: Material, item: Item, message: str) -> Verdict:
    """The verdict on a message, for a choice, cloze, numeric, algebra or order item."""
    return _read(material, item, message)[1]


def put_forward(material: Material, item: Item, message: str) -> str:
    """The answer in a message as `grade` takes it, or the message if it has none."""
    return _read(material, item, message)[0]


def _read(material: Material, item: Item, message: str) -> tuple[str, Verdict]:
    code, plain = item.language, grade(item, message)
    told = reasons(code) | sentences(code)
    if plain.reason in (told["request"], told["empty"], told["long"]):
        return message, plain
    if _is_settled(item, message, plain):
        return message, plain
    try:
        said = _said(material, item, message)
        answer = _answer(material, item, said)
    except UnclearError as error:
        reason = str(error) or ("none" if item.kind == "cloze" else "")
        if not reason and plain.verdict == "invalid":
            return message, plain
        # A short word, or a part of an expression, can be read as algebra.
        if not reason and item.kind == "algebra" and not cue(code, "<talk>").search(message):
            return message, plain
        return message, Verdict("invalid", told[reason or "number"])
    return answer, plain if answer == message else grade(item, answer)


def _is_settled(item: Item, message: str, plain: Verdict) -> bool:
    """Whether the whole message is an answer. To the grader, `not x = 8` has only a name."""
    if item.kind in ("numeric", "algebra") and cue(item.language, "<not>").search(message):
        return False
    is_known = item.kind in ("choice", "order") or bool(plain.misconception)
    return plain.verdict == "correct" or (plain.verdict == "incorrect" and is_known)


def _said(material: Material, item: Item, message: str) -> str:
    """A message without its hedges, unless it is a paste or a remark on the work."""
    even = rewrite("even", message)
    if len(even) > _LONGEST + len(item.prompt) + len(item.answer):
        raise UnclearError("long")
    if cue(item.language, r"<mood>\W*").fullmatch(even):
        raise UnclearError("")
    said = settle("hedge", re.sub(r"(?i),? right\?+$", "", even))
    is_passage = len(_STOP.findall(said)) > len(_STOP.findall(item.prompt)) * (item.kind == "cloze")
    is_passage |= len(text.words(said)) > len(text.words(f"{item.prompt} {item.answer}")) + _MORE
    is_option = any(one.text in said and 2 * len(one.text) > len(said) for one in item.options)
    if is_passage and not is_option and listening.echoes(said, [], material):
        raise UnclearError("pasted")
    if BLANK in said:
        raise UnclearError("pasted")
    if BLANK not in item.prompt and listening.echoes(said, [item.prompt]):
        first, last = runs(said)[0], runs(said)[-1]
        if {first, last} <= set(runs(item.prompt)):
            raise UnclearError("pasted")
    return said


def _answer(material: Material, item: Item, said: str) -> str:
    if item.kind == "choice" and item.options:
        return gist_options.option(material, item, filled(item, said) or said)
    if item.kind == "order":
        return gist_options.order(item, said)
    if item.kind == "cloze":
        return Gap(material, item).offered(said)
    return gist_values.value(material, item, said, symbolic=item.kind == "algebra")
