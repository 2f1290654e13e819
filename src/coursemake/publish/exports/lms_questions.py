"""A question in the five types that every LMS has, and what it loses on the way."""

import re
from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import Literal, NamedTuple

from coursemake.core import text
from coursemake.lessons.algebra.notation import quantity
from coursemake.lessons.grading.key import python
from coursemake.lessons.items import Item, Option
from coursemake.lessons.language import language
from coursemake.publish import coding, pages
from coursemake.publish.exports import lms_numbers, lms_typing
from coursemake.publish.exports.html import html, legal, prose
from coursemake.publish.exports.lms_numbers import Band, written
from coursemake.publish.exports.package import Remark, Report, Taught
from coursemake.publish.readable import readable
from coursemake.publish.site_content import asked


def changed(why: str) -> Remark:
    """A remark that has yet to be given its question."""
    return Remark(effect="changed", why=why)


def warning(why: str) -> Remark:
    """A warning that has yet to be given its question."""
    return Remark(effect="warning", why=why)


_BY_HAND = "It is an essay that you mark, with the answer as its feedback."
EXPLAIN = changed(f"An LMS can't grade an explanation. {_BY_HAND}")
ALGEBRA = changed(f"An LMS can't tell whether two expressions are equal. {_BY_HAND}")
CODE = changed(
    "An LMS can't run code. It is an essay with the starter and the tests, and the solution as its "
    "feedback if learners get it. Mark it by hand, or with `coursemake grade`."
)
UNTYPABLE = changed(f"The key is a formula, or is not one line of text. {_BY_HAND}")
TOO_LONG = changed(f"The key has more digits than an LMS keeps. {_BY_HAND}")
MATCHING = changed("Learners match each step to its place, and a partly right order earns a part.")
TWO_STEPS = changed("With only two steps to order, it is a choice between the two orders.")
WRONG_ORDERS = changed("An LMS has no feedback for one wrong order, so the traps are not used.")
UNIT = changed("An LMS takes no unit, so the prompt names it and asks for the number alone.")
FRACTION = changed("An LMS takes no fraction, so the prompt asks for a decimal.")
AS_FRACTION = changed("An LMS takes no fraction as a number, so it is matched as text.")
NOTATION = changed("An LMS checks the value, and not that it is in scientific notation.")
FIGURES = changed("An LMS checks the value, but does not count its significant figures.")
HINTS = changed("Hints are folded under their prompts, and cost no marks.")
CASE = warning("An LMS ignores letter case, so it also accepts this code in the wrong case.")
SPELLING = warning("An LMS forgives no typo or other wording in a blank. Review the wrong answers.")


class Question(NamedTuple):
    """One version of an item. Whatever is not said to be plain is HTML."""

    item: Item
    type: Literal["choice", "short", "number", "matching", "essay"]
    name: str
    """Plain text, the same for every version."""
    prompt: str
    feedback: str
    remarks: tuple[Remark, ...] = ()
    options: tuple[Option, ...] = ()
    typed: tuple[str, ...] = ()
    """A short answer's keys, as plain text."""
    band: Band | None = None
    version: int = 0
    """From 1, if there are several."""

    @property
    def title(self) -> str:
        """The name, and which version this is."""
        version = pages.words(self.item.language)["version"].format(self.version)
        return f"{self.name} ({version})" if self.version else self.name


def questions(topic: Taught) -> list[list[Question]]:
    """The versions of each of a topic's questions. The titles sort in the quiz's order."""
    found = []
    digits = len(str(len(topic.quiz.items)))
    for number, item in enumerate(topic.quiz.items, 1):
        name = f"{number:0{digits}}. {label(readable(item.title or asked(item)), 70)}"
        fractions = any("/" in one.number for one in item.versions())
        versions = enumerate(item.versions(), 1 if item.variants else 0)
        found.append([_posed(one, name, fractions)._replace(version=n) for n, one in versions])
    return found


def _posed(item: Item, name: str, fractions: bool) -> Question:
    question = Question(item, "essay", name, paragraph(asked(item)), _settled(item))
    match item.kind:
        case "choice":
            question = question._replace(type="choice", options=item.options)
        case "cloze":
            question = _cloze(question)
        case "numeric":
            question = _numeric(question, fractions)
        case "order":
            question = _order(question)
        case "algebra" | "explain":
            question = essay(question, ALGEBRA if item.kind == "algebra" else EXPLAIN)
        case "code":
            question = _code(question)
    return question


def _code(question: Question) -> Question:
    item, program = question.item, question.item.program
    assert program
    words = pages.words(item.language)
    say, tests = words["coding"], coding.tests_file(program)
    how = paragraph(coding.instructions(program, item.language))
    prompt = (
        f"<p><strong>{html(item.title)}</strong></p>" * (item.title not in ("", item.prompt)),
        question.prompt,
        _headed(f"{say['starter']} · {program.file}", html(python(program.starter))),
        _headed(f"{say['tests']} · {tests}", html(python(program.tests))),
        how,
        paragraph(say["hand_in"].format(text.code(program.file))),
    )
    solution = item.answer and f"{html(item.key)}<p>{prose(say['passes'])}</p>"
    feedback = _headed(words["roles"]["solution"], solution) or how
    return question._replace(prompt="".join(prompt), feedback=feedback, remarks=(CODE,))


def _cloze(question: Question) -> Question:
    item = question.item
    if not (typed := lms_typing.accepted(item)):
        return essay(question, UNTYPABLE)
    cased = lms_typing.is_code(item, item.answer) and typed[0].lower() != typed[0].upper()
    return question._replace(type="short", typed=tuple(typed), remarks=(CASE,) * cased)


def _numeric(question: Question, fractions: bool) -> Question:
    """`fractions` is whether the key of any version is one."""
    item = question.item
    if item.notation == "fraction":
        typed = lms_typing.fractions(item)
        return question._replace(type="short", typed=tuple(typed), remarks=(AS_FRACTION,))
    if not (band := lms_numbers.band(item, item.answer)):
        return essay(question, TOO_LONG)
    say, prompt, remarks = pages.words(item.language)["lms"], question.prompt, []
    if item.number != item.answer:
        prompt = paragraph(
            asked(item).replace(language(item.language).say("with_unit"), "").strip()
        )
        prompt += paragraph(say["number"].format(quantity("", item.unit).strip()))
        remarks.append(UNIT)
    if fractions and not item.figures:
        prompt += paragraph(say["decimal"])
        remarks.append(FRACTION)
    remarks += [FIGURES] * bool(item.figures) + [NOTATION] * (item.notation == "scientific")
    return question._replace(type="number", prompt=prompt, band=band, remarks=tuple(remarks))


def _order(question: Question) -> Question:
    item = question.item
    lost = (WRONG_ORDERS,) * bool(item.traps)
    if len(item.steps) > 2:
        return question._replace(type="matching", remarks=(MATCHING, *lost))
    options = tuple(
        Option(text=f"{first}\n\n↓\n\n{second}", correct=first == item.in_order[0])
        for first, second in permutations(sorted(item.steps))
    )
    return question._replace(type="choice", options=options, remarks=(TWO_STEPS, *lost))


def essay(question: Question, why: Remark) -> Question:
    """The question for marking by hand, with the key at the head of its feedback."""
    item = question.item
    key = item.key
    if question.band and question.band.margin and (item.tolerance or item.relative):
        key += f" (± {written(question.band.margin)})"
    feedback = _headed(pages.words(item.language)["answer"], paragraph(key))
    feedback += _settled(item, said=item.key) + mistakes(item)
    return Question(item, "essay", question.name, paragraph(asked(item)), feedback, (why,))


def stem(question: Question) -> str:
    """The prompt, with each hint folded inside the one before it."""
    word, folded = prose(pages.words(question.item.language)["hint"]), ""
    for number, hint in reversed(list(enumerate(question.item.hints, 1))):
        folded = f"<details><summary>{word} {number}</summary>{paragraph(hint)}{folded}</details>"
    return question.prompt + folded + mark(question.item)


def mark(item: Item) -> str:
    """The line under a question that a model drafted."""
    said = prose(pages.words(item.language)["drafted"]["mark"])
    return f"<p><small><em>{said}</em></small></p>" if item.drafted else ""


def reply(item: Item, option: Option) -> str:
    """What to tell a learner who gives an option or falls into a trap."""
    belief = prose(pages.words(item.language)["belief"])
    named = f"<p><em>{belief}</em></p>{paragraph(option.misconception)}"
    return named * bool(option.misconception) + paragraph(option.feedback)


def mistakes(item: Item) -> str:
    """The traps, each with its reply, for a format that can't match them."""
    listed = "".join(
        f"<li>{paragraph(item.shown(trap.text))}{said}</li>"
        for trap in item.traps
        if (said := reply(item, trap))
    )
    return _headed(pages.words(item.language)["mistakes"], listed and f"<ul>{listed}</ul>")


def _settled(item: Item, said: str = "") -> str:
    steps = "".join(f"<li>{html(step)}</li>" for step in item.solution)
    worked = _headed(pages.words(item.language)["solution"], steps and f"<ol>{steps}</ol>")
    repeated = any(item.feedback in shown for shown in (said, *item.solution))
    return worked + ("" if repeated else paragraph(item.feedback))


def _headed(title: str, content: str) -> str:
    return content and f"<p><strong>{prose(title)}</strong></p>{content}"


def paragraph(value: str) -> str:
    """Lesson text as one or more blocks."""
    shown = html(value)
    return shown if not shown or shown.startswith(("<p>", "<pre>")) else f"<p>{shown}</p>"


def label(value: str, width: int = 200) -> str:
    """Plain text as a name, on one line. An LMS would take `<b` for a tag, and drop it."""
    value = re.sub(r"<(?=\S)", "< ", " ".join(legal(value).split()))
    return value if len(value) <= width else value[: width - 1].rstrip() + "…"


def remarked(topic: Taught, item: Item, remarks: Iterable[Remark]) -> list[Remark]:
    """Each remark once, with its question named."""
    return [r.replace(topic=topic.lesson.id, item=item.id) for r in dict.fromkeys(remarks)]


def reported(every: Sequence[list[Question]], remarks: list[Remark], **counts: int) -> Report:
    """The report on a course's questions, given the versions of each."""
    counts |= {"question": len(every)}
    if variants := sum(len(versions) - 1 for versions in every):
        counts["variant"] = variants
    typed = any(versions[0].type == "short" for versions in every)
    hinted = any(versions[0].item.hints for versions in every)
    return Report(counts=counts, remarks=(*remarks, *[HINTS] * hinted, *[SPELLING] * typed))
