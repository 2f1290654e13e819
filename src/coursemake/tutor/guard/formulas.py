"""Finds a formula in a sentence that has the value of an algebra key."""

import re
from collections.abc import Iterator
from itertools import pairwise

from coursemake.core.errors import InputError
from coursemake.lessons.algebra.vocabulary import GREEK
from coursemake.lessons.grading.algebra import grade_algebra
from coursemake.lessons.grading.algebra_question import question, value_of
from coursemake.lessons.grading.algebra_trees import free, shape
from coursemake.lessons.grading.key import Gradable
from coursemake.lessons.grading.typed_maths import typed
from coursemake.lessons.grading.typed_maths_calls import OperationError
from coursemake.lessons.grading.typed_maths_text import evened
from coursemake.tutor.guard.cues import announces, only_asks, unmarked
from coursemake.tutor.guard.numerals import in_signs

_FUNCTIONS = "(?:a|arc)?(?:sin|cos|tan|cot|sec|csc)h?|ln|log|exp|sqrt|abs|pi|Matrix|d[a-z]"
_TOKEN = re.compile(r"\\[A-Za-z]+|[^\W\d_]+(?:'[a-z]{1,2}\b)?|\d+(?:\.\d+)?|\S")
_SIGNS = set("+-*/^=()[]{}|_√!'±⟦⟧⟪⟫⌊⌋⌈⌉∫∞°&")
_LONGEST = 300
_MOST = 24
"""Formulas of one sentence that are worked out. One with more is stopped."""


class Formula:
    """An expression or an equation that must not be written, in any form that has its value."""

    def __init__(self, item: Gradable, prompt: str, known: str, code: str) -> None:
        """Raises InputError for a key that can't be read."""
        self._item, self._code = item.replace(form=None, traps=(), given=""), code
        self._asked = question(item.replace(traps=()))
        value = value_of(self._asked.key)
        variables = (free(value) if value else set()) - {self._asked.constant}
        self._needed = {name.lower() for name in variables if len(name) == 1}
        names = {*self._asked.known, *GREEK.values()}
        letters = "".join(name for name in self._asked.letters if len(name) == 1 and name.isalpha())
        spelt = "|".join(re.escape(name) for name in names if name.isalpha())
        self._name = re.compile(
            rf"\\\w+|[^\W\u3400-\u9fff]|(?:{_FUNCTIONS}|{spelt}|[e{letters}]){{1,6}}"
        )
        self._given = {self._shape(one) for _, one in self._formulas(f"{prompt}, {item.given}")}
        self._learners = {self._shape(one) for _, one in self._formulas(known)}

    def told(self, sentence: str) -> bool:
        """Whether a sentence gives the key away. The prompt's own expression doesn't."""
        asks = only_asks(evened(sentence), self._code)
        fresh = {
            formula
            for before, formula in self._formulas(sentence)
            if not (asks and self._shape(formula) in self._learners)
            and (self._is_new(formula) or announces(before, self._code, "<answer>(?<!equals)"))
        }
        return len(fresh) > _MOST or any(map(self._is_key, sorted(fresh, key=len)))

    def _is_new(self, formula: str) -> bool:
        return len(formula) > 1 and self._shape(formula) not in self._given

    def _formulas(self, passage: str) -> Iterator[tuple[str, str]]:
        """Each equation and each side that has the key's letters, with the text before it."""
        said = in_signs(evened(unmarked(passage)), self._code)
        for start, end in self._runs(said):
            for run in _trimmed(said[start:end]):
                sides = run.split("=")
                equations = map("=".join, pairwise(sides)) if len(self._asked.key) == 2 else ()
                for formula in map(str.strip, (*sides, *equations)):
                    has_letters = all(name in formula.lower() for name in self._needed)
                    if 0 < len(formula) <= _LONGEST and has_letters:
                        yield said[: start + said[start:end].find(formula)], formula

    def _runs(self, said: str) -> Iterator[tuple[int, int]]:
        """The stretches with no ordinary word. A comma ends one unless a bracket is open."""
        start = end = depth = 0
        for token in _TOKEN.finditer(said):
            word = token[0]
            depth = max(0, depth + (word in "([{⟪") - (word in ")]}⟫"))
            inside = depth and word in ",;"
            if word in _SIGNS or word[0].isdigit() or inside or self._name.fullmatch(word):
                start, end = start if end else token.start(), token.end()
            elif end:
                yield start, end
                end = depth = 0
        if end:
            yield start, end

    def _shape(self, formula: str) -> str:
        """How a formula is written, apart from spaces and order."""
        try:
            sides = (typed(side.strip(), self._asked.known).tree for side in formula.split("="))
            return "=".join(sorted(map(shape, sides)))
        except (InputError, OperationError):
            return formula

    def _is_key(self, formula: str) -> bool:
        constant = self._asked.constant
        endings = ("", f" + {constant}") if constant else ("",)
        return any(
            grade_algebra(self._item, formula + ending).verdict == "correct" for ending in endings
        )


def _trimmed(run: str) -> set[str]:
    """A run with and without what may be prose at its ends: `a`, `I`, a dash or a bracket."""
    found = {run}
    for edge in (r"^(?:[^\W\d] |- |[('\[|*] ?)", r"(?: [^\W\d]| ?[-+*/()'\]!])$"):
        for _ in range(2):
            found |= {re.sub(edge, "", one) for one in found}
    return found
