"""A stand-in judge that reads, and a topic to try it on."""

import datetime
import re
from types import SimpleNamespace

import yaml
from reading import documents

from coursemake.core.judge import Score
from coursemake.core.model import ProviderError
from coursemake.lessons.drafting.draft import Draft
from coursemake.lessons.entailment.excerpts import Excerpts
from coursemake.lessons.language import language
from coursemake.lessons.questions.cards import make_cards
from coursemake.lessons.questions.quiz import make_quiz
from coursemake.lessons.signoffs import Signoff, appended
from coursemake.workflow.inputs import Inputs
from coursemake.workflow.lesson import make_lesson

NOTES = """
# Heat

## Conduction

Metals conduct heat quickly. Wood conducts heat slowly.

## Expansion

Warm air rises above cold air. Steel expands when it is heated.

**Convection** is the transfer of heat by the movement of a fluid.

In 1714 Fahrenheit built the mercury thermometer.

## Myths

- Blankets produce their own warmth.
"""
_IDLE = {"a", "an", "the", "is", "it", "in", "when", "by", "of", "was", "so", "this", "her", "doe"}
_SAME = {"carry": "conduct", "carrie": "conduct", "fast": "quickly", "made": "built"}
_SAME |= {"grow": "expand", "climb": "rise"}
_OPPOSED = [{"quickly", "slowly"}, {"expand", "shrink"}, {"rise", "sink"}]


def _words(text):
    stems = (
        word.removesuffix("s") for word in re.findall(r"\w+", text.lower()) if word not in _IDLE
    )
    return {_SAME.get(stem, stem) for stem in stems}


class Reader:
    """Evidence supports what it has every word for, given a few synonyms, and contradicts what
    it has every word for but an opposite one."""

    name, threshold = "reader", 0.8

    def __init__(self, broken=False):
        self.asked, self.broken = [], broken

    def __call__(self, pairs):
        if self.broken:
            raise ProviderError("the verify extra is missing")
        self.asked += pairs
        return [self.score(*pair) for pair in pairs]

    def score(self, evidence, claim):
        has, says = _words(evidence), _words(claim)
        lacks = says - has
        opposed = any(lacks < pair and pair - lacks <= has for pair in _OPPOSED if lacks)
        return Score(supports=0.05 if lacks else 0.95, contradicts=0.95 if opposed else 0.02)


def signed(claim, verdict, **more):
    given = {"source": "A textbook", "by": "test", "date": datetime.date(2026, 1, 1)} | more
    verdicts = [Signoff(claim=claim.id, hash=claim.hash, text=claim.text, verdict=verdict, **given)]
    return appended("", "signoffs/notes.yaml", verdicts)


def taught(folder, overlay=None, *, draft=None, judge=None, notes=NOTES, book="", **more):
    """A topic with a `book`, which can be cited as book.md and, if `refer`, is a reference."""
    [document] = documents(folder, notes.lstrip("\n"))
    stored = {"notes": document}
    if book:
        stored["book"] = documents(folder, book)[0].replace(source="book.md")
    references = Excerpts([stored["book"]], language("en")) if more.pop("refer", False) else None
    inputs = Inputs(
        id="notes", title="Heat", language="en", run_code=False, check_seconds=30,
        document="notes", overlay=("notes.yaml", yaml.safe_dump(overlay) if overlay else ""),
        signoffs=("signoffs/notes.yaml", more.pop("signoffs", "")),
        sources={f"{name}.md": (f"{name}.md", [name]) for name in stored}, **more,
    )  # fmt: skip
    drafted = draft and Draft.model_validate({"topic": "notes", "model": "scribe"} | draft)
    checklist, lesson = make_lesson(
        inputs, stored.get, draft=drafted, judge=judge, references=references
    )
    for value in (checklist, lesson):
        value.model_validate(value.model_dump())
    return SimpleNamespace(
        checklist=checklist,
        lesson=lesson,
        own=[claim for claim in checklist.claims if claim.origin == "overlay"],
        items=make_quiz(lesson).items,
        cards=make_cards(lesson).cards,
    )
