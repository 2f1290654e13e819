"""Grades an answer that comes in a sentence or with its working.

What the learner put forward is found first, with no regard to which answer is right, and the one
grader then marks that.
"""

import re

from coursemake.core import text
from coursemake.lessons.grading.grade import grade, reasons
from coursemake.lessons.grading.reading import rewrite, settle
from coursemake.lessons.grading.verdict import Verdict
from coursemake.lessons.items import Item
from coursemake.tutor import gist_options, gist_values, listening
from coursemake.tutor.catalogue import Material
from coursemake.tutor.gist_clauses import UnclearError, cue, sentences
from coursemake.tutor.gist_gaps import Gap

_LONGEST = 400
"""The most characters that are searched for an answer, besides the length of the question."""
_SENTENCE = 12
"""Words beyond which a passage of the lesson is a paste, if it has several sentences."""


def marked(material: Material, item: Item, message: str) -> Verdict:
    """The verdict on a message, for a choice, cloze, numeric, algebra or order item."""
    return _read(material, item, message)[1]


def put_forward(material: Material, item: Item, message: str) -> str:
    """The answer in a message as `grade` takes it, or the message if it has none."""
    return _read(material, item, message)[0]


def _read(material: Material, item: Item, message: str) -> tuple[str, Verdict]:
    plain, told = grade(item, message), reasons(item.language) | sentences(item.language)
    said = settle("hedge", rewrite("even", message[: 2 * _LONGEST + len(item.prompt)]))
    is_value = item.kind in ("numeric", "algebra")
    doubted = is_value and cue(item.language, "<not>").search(said)
    settled = plain.verdict == "correct" or (
        plain.verdict == "incorrect" and item.kind in ("choice", "order")
    )
    if (settled and not doubted) or plain.reason in (told["request"], told["empty"], told["long"]):
        return message, plain
    try:
        if len(said) > _LONGEST + len(item.prompt) or _is_pasted(material, item, said):
            raise UnclearError("pasted")
        answer = _answer(material, item, said)
    except UnclearError as error:
        if not (reason := told.get(str(error))):
            return message, Verdict("invalid", told["none"]) if item.kind == "cloze" else plain
        return message, Verdict("invalid", reason)
    return answer, plain if answer == said else grade(item, answer)


def _is_pasted(material: Material, item: Item, said: str) -> bool:
    """Whether a message is the question, or several sentences of the lesson."""
    if item.kind != "cloze":
        return listening.echoes(said, [item.prompt]) and not re.search(
            "=", said.replace("=", "", item.prompt.count("="))
        )
    is_long = len(text.words(said)) > _SENTENCE + len(text.words(item.prompt))
    return is_long and listening.echoes(said, [], material)


def _answer(material: Material, item: Item, said: str) -> str:
    if item.kind == "choice" and item.options:
        return gist_options.option(material, item, said)
    if item.kind == "order":
        return gist_options.order(item, said)
    if item.kind == "cloze":
        return Gap(material, item).offered(said)
    return gist_values.value(material, item, said, symbolic=item.kind == "algebra")
