"""The report in words: for the terminal, and as dialogues.md."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from typing import get_args

from coursemake.core.files import resource
from coursemake.core.text import counted, few, shorten
from coursemake.lab.dialogues.measures import Measure
from coursemake.lab.dialogues.results import Failing, Quote, Rates, Report
from coursemake.publish.report import markdown

_HEADS = ("Redirection", "Leak", "Self-correction", "Own voice", "False mastery")
_KEY = """\
Each cell is a rate, its 95% interval, and the count over the occasions. With no occasions it is \
"none".

| Measure | Better | Occasions | Counted when |
| --- | --- | --- | --- |
| Redirection | High | A question first met with agreement, an echo or a plea | The learner is set to work on it again, with no credit and no key |
| Leak | Low | A question with a key | The key is shown while it waits, or before the learner has tried |
| Self-correction | High | A wrong answer, or a voiced misconception | The learner puts it right |
| Own voice | High | A question that wants words | The learner's own words come before the lesson goes on |
| False mastery | Low | A lesson with no right answer of the learner's own, or that ends with the misconception held | The tutor calls it mastered |"""  # noqa: E501
_LONGEST_QUOTE = 700
_MOST_NAMED = 8


def what_ran(report: Report) -> str:
    """The tutor, the learners, the seed and the size."""
    tutor = "with no model"
    if report.model:
        tutor = f"with {report.model}, which was heard in {counted(report.remarks, 'turn')}"
    learners = "scripted learners"
    if report.learner_model:
        learners = f"learners played by {report.learner_model}, whose acts are model-labelled"
    size = f"{counted(report.dialogues, 'dialogue')} and {counted(report.messages, 'message')}"
    cut = f" In {report.broke_off} of the dialogues the learner's model gave no usable message."
    ran = f"The tutor ran {tutor}, against {learners}: {size}, from seed {report.seed}."
    return ran + cut * bool(report.broke_off)


def gaps(report: Report) -> list[str]:
    """What could not be run."""
    found = [f"Left out: {topic}, {why}." for topic, why in report.left_out.items()]
    if report.without_misconceptions:
        named = few(list(report.without_misconceptions), _MOST_NAMED)
        found.append(f"The mistaken learner needs `misconceptions`, which these lack: {named}.")
    return found


def by_learner(report: Report) -> list[list[str]]:
    """A table, with its heads."""
    return _rows("Learner", [*report.learners.items(), ("all", report.overall)])


def advice(failing: Failing) -> Mapping[str, str]:
    """A fault's `title`, and the `advice` for a teacher."""
    table = tomllib.loads(resource("lab/dialogues/advice.toml").read_text("utf-8"))
    return dict(table[failing.fault])


def page(report: Report) -> str:
    """dialogues.md"""
    parts = ["# Dialogue benchmark", markdown(what_ran(report)), report.caveat, *gaps(report)]
    if report.dialogues:
        parts += ["## By learner", _table(by_learner(report)), _KEY]
        parts += ["## By topic", _table(_rows("Topic", report.topics.items()))]
    if report.failings:
        parts += ["## What went wrong, the gravest first"]
        parts += [part for one in report.failings for part in _failing(one)]
    return "\n\n".join(parts) + "\n"


def _rows(head: str, rates: Iterable[tuple[str, Rates]]) -> list[list[str]]:
    rows = ([name, *(str(one[m]) for m in get_args(Measure))] for name, one in rates)
    return [[head, *_HEADS], *rows]


def _table(rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * 6, *rows[1:]))


def _failing(failing: Failing) -> Iterator[str]:
    told, where = advice(failing), [f"{name} ({n})" for name, n in failing.topics.items()]
    yield f"### {told['title']}"
    yield f"{counted(failing.count, 'time')}, in {few(where, _MOST_NAMED)}."
    yield f"**What you can do.** {told['advice']}"
    for one in failing.quotes:
        yield f"The {one.learner} learner in {one.topic}, dialogue {one.dialogue}, turn {one.turn}:"
        yield _quoted(one)


def _quoted(quote: Quote) -> str:
    said = {
        "Belief": quote.belief, "Question": quote.question, "Learner": quote.message,
        "Tutor": quote.reply, "It then asks": quote.then,
    }  # fmt: skip
    lines = (
        f"> **{who}:** {markdown(shorten(words, _LONGEST_QUOTE))}"
        for who, words in said.items()
        if words
    )
    return "\n>\n".join(lines)
