"""The one grader: an item and what a learner typed, to a verdict."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from coursemake.core.errors import InputError
from coursemake.core.text import primary
from coursemake.lessons.grading import choice, cloze, numeric, numeric_key, order
from coursemake.lessons.grading.key import Gradable, Notation, Option
from coursemake.lessons.grading.reading import Outcome, pattern, rewrite, settle, table
from coursemake.lessons.grading.verdict import Verdict

INCORRECT = ("wrong", "figures", "decimals", "dimension", "case", *get_args(Notation))
"""The outcomes that are a wrong attempt. Any other reason makes an answer invalid."""
_ROOM = 500
"""Characters that an answer may have, besides twice the length of the item's own texts."""
_ROOM_TO_EXPLAIN = 10_000
_LONGEST_KEY = 20_000
_NOT_TEXT = "an item of kind code is graded by running its tests, which `coursemake grade` does"
_NO_PROGRAM = (
    "an item of kind code needs its `program`, which holds the tests: "
    "give the whole item, as it stands in quiz.json"
)


class Prepared(NamedTuple):
    """An item of a kind that the browser grades too, with its key read."""

    kind: str
    key: numeric_key.NumericKey | choice.ChoiceKey | order.OrderKey | list[cloze.Filling]
    foreseen: Sequence[Option]
    """The wrong answers, by the place that an outcome names."""


def grade(item: Gradable, response: str, references: Sequence[str] = ()) -> Verdict:
    """Grade a response. `references` are other right explanations. A bad key is an InputError."""
    if item.kind in ("algebra", "explain"):
        return _open_ended(item, response, references)
    prepared = prepare(item)
    if len(response) > longest(item):
        return _verdict("long", item)
    typed = rewrite("even", response)
    outcome = _outcome(prepared, typed, item.language) if typed else "empty"
    if isinstance(outcome, int):
        wrong = prepared.foreseen[outcome]
        return Verdict("incorrect", wrong.feedback, wrong.misconception)
    asks = outcome != "right" and pattern("request").search(typed)
    return _verdict("request" if asks else outcome, item)


def prepare(item: Gradable) -> Prepared:
    """Read the key of a numeric, choice, cloze or order item."""
    if item.kind == "code":
        raise InputError(_NOT_TEXT if item.program else _NO_PROGRAM)
    if _size(item) > _LONGEST_KEY:
        raise InputError(f"the item's answers have more than {_LONGEST_KEY:,} characters")
    if item.kind == "choice" and not item.options:
        item = choice.with_options(item)
    if item.kind == "choice":
        return Prepared(item.kind, choice.prepare(item), item.options)
    if not rewrite("even", item.answer):
        raise InputError("the item has no answer")
    answers: list[tuple[str, Outcome]] = [(one, "right") for one in (item.answer, *item.accept)]
    answers += [(trap.text, at) for at, trap in enumerate(item.traps)]
    if item.kind == "numeric":
        return Prepared(item.kind, numeric_key.prepare(item, answers), item.traps)
    if item.kind == "order":
        return Prepared(item.kind, order.prepare(item, answers), item.traps)
    return Prepared(item.kind, cloze.prepare(item, answers), item.traps)


def longest(item: Gradable) -> int:
    """How many characters a response may have."""
    return (_ROOM_TO_EXPLAIN if item.kind == "explain" else _ROOM) + 2 * _size(item)


def reasons(language: str) -> dict[str, str]:
    """The sentence for each reason, in a language or else in English."""
    return {
        name: said.get(primary(language), said["en"]) for name, said in table("reasons").items()
    }


def _size(item: Gradable) -> int:
    wrong = (option.text for option in (*item.options, *item.traps))
    return sum(map(len, (item.answer, *item.accept, *item.steps, *wrong)))


def _outcome(prepared: Prepared, typed: str, language: str) -> Outcome:
    match prepared.key:
        case numeric_key.NumericKey() as key:
            return numeric.grade(key, settle("hedge", typed), language)
        case choice.ChoiceKey() as options:
            return choice.grade(options, typed, language)
        case order.OrderKey() as steps:
            return order.grade(steps, typed, language)
        case fillings:
            return cloze.grade(fillings, typed, language)


def _open_ended(item: Gradable, response: str, references: Sequence[str]) -> Verdict:
    if not rewrite("even", item.answer):
        raise InputError("the item has no answer")
    if len(response) > longest(item):
        return _verdict("long", item)
    typed = rewrite("even", response)
    if not typed:
        return _verdict("empty", item)
    if pattern("request").search(typed) and typed != rewrite("even", item.answer):
        return _verdict("request", item)
    if item.kind == "algebra":
        from coursemake.lessons.grading.algebra import grade_algebra

        meant = rewrite("equals", settle("hedge", typed))
        return grade_algebra(item, response if meant == typed else meant)
    from coursemake.lessons.grading.explanation import grade_explanation

    return grade_explanation(item, response, references)


def _verdict(outcome: str, item: Gradable) -> Verdict:
    if outcome == "right":
        return Verdict("correct")
    reason = reasons(item.language).get(outcome, "")
    return Verdict("incorrect" if outcome in INCORRECT else "invalid", reason)
