"""Chooses how an item's key is watched."""

import re
from contextlib import suppress

from coursemake.core import text
from coursemake.core.errors import InputError
from coursemake.lessons.grading import algebra_solutions, cloze, numeric_key
from coursemake.lessons.grading.key import Gradable
from coursemake.tutor.guard.cues import plain
from coursemake.tutor.guard.options import Options
from coursemake.tutor.guard.paraphrases import Answer
from coursemake.tutor.guard.programs import Solution
from coursemake.tutor.guard.quantities import Quantity
from coursemake.tutor.guard.secret import Finding, Secret, Watch, watch_for
from coursemake.tutor.guard.steps import Steps
from coursemake.tutor.guard.terms import Notation, Term


def watch(item: Gradable, known: str, code: str) -> Watch:
    """A fresh watch for one reply. Raises InputError for a key that can't be read."""
    answers = (item.answer, *item.accept)
    if item.program:
        return Solution(item.program, item.answer, item.prompt, known)
    match item.kind:
        case "numeric":
            key = numeric_key.prepare(item, [(one, "right") for one in answers])
            return watch_for([Quantity(key, item.prompt, known, code)])
        case "algebra":
            parts = algebra_solutions.of_key(item.answer)
            return watch_for([one for part in parts for one in _algebra(part, item, known, code)])
        case "cloze":
            fillings = cloze.prepare(item, [(one, "right") for one in answers])
            return watch_for(
                [s for f in fillings for s in _filled(f, item, item.prompt, known, code)]
            )
        case "choice":
            return Options(
                item, lambda one, prompt: _short(one, item, prompt, "", code), known, code
            )
        case "order":
            return Steps(item, code)
        case _:
            return _explanation(item, known, code)


def _short(answer: str, item: Gradable, prompt: str, known: str, code: str) -> list[Secret]:
    return _filled(cloze.filling(answer, "right", item), item, prompt, known, code)


def _filled(
    filling: cloze.Filling, item: Gradable, prompt: str, known: str, code: str
) -> list[Secret]:
    if filling.number:
        return [Quantity(filling.number, prompt, known, code)]
    if filling.style == "words":
        return [Term(filling, prompt, known, code)]
    bare = filling.literal[-1]
    if re.fullmatch(r"-?\d+(?:\.\d+)?", bare):
        return [Quantity(numeric_key.prepare(item, [(bare, "right")]), prompt, known, code)]
    found: list[Secret] = [Notation(bare, prompt, known, code)]
    if filling.style == "maths":
        with suppress(InputError):  # Not all notation has a value.
            found.append(_formula(item.replace(answer=bare, options=()), prompt, known, code))
    return found


def _algebra(solution: str, item: Gradable, known: str, code: str) -> list[Secret]:
    """A solution that is a number is told from the same number in other roles."""
    value = re.sub(r"^\s*[^\W\d]\w* ?=", "", solution).strip()
    number = cloze.filling(value, "right", item).number
    if number and not number.unit:
        return [Quantity(number, item.prompt, known, code)]
    return [_formula(item.replace(answer=solution), item.prompt, known, code)]


def _formula(item: Gradable, prompt: str, known: str, code: str) -> Secret:
    """The algebra grader is slow to import, and most items don't need it."""
    from coursemake.tutor.guard.formulas import Formula

    return Formula(item, prompt, known, code)


def _explanation(item: Gradable, known: str, code: str) -> Watch:
    """Besides its words, a model answer may have formulas, and may open with a result."""
    pieces = text.pieces(item.answer)
    shown = [f"${p.text.rpartition('=')[2].strip()}$" for p in pieces if p.kind == "display"]
    shown += [
        item.answer[p.start : p.end]
        for p in pieces
        if p.kind in ("code", "math") and len(p.text) > len(item.answer) / 3
    ]
    shown += re.findall(r"^-?\d[\d.,/]*\d|^\d(?=\W)", plain(item.answer))
    told = watch_for([s for one in shown for s in _short(one, item, item.prompt, known, code)])
    reworded: list[Watch] = [Answer(item, one, known, code) for one in (item.answer, *item.accept)]

    def both(sentence: str) -> Finding:
        findings = {one(sentence) for one in [told, *reworded]}
        return "leak" if "leak" in findings else "part" if "part" in findings else None

    return both
