"""Watches for the solution of a coding exercise."""

import builtins
import keyword
import re

from coursemake.core.exercise import Program
from coursemake.tutor.guard.secret import Finding

_TOKEN = re.compile(r"\.?[^\W\d]\w*|\d+|[^\w\s`]")
_COMMENT = re.compile(r'""".*?"""|\'\'\'.*?\'\'\'|#[^\n]*', re.DOTALL)
_FIXED = {*keyword.kwlist, *dir(builtins)}
_RUN = 3
_MOST = 0.5
"""The share of the solution's own runs of tokens that gives it away."""


class Solution:
    """The reference under any names, or any other body for a function of the starter."""

    def __init__(self, program: Program, solution: str, prompt: str, known: str) -> None:
        self._seen = f"{program.starter}\n{prompt}\n{known}"
        self._own = _runs(_COMMENT.sub("", solution)) - _runs(self._seen)
        self._defined = re.findall(r"def (\w+)", program.starter)
        self._found: set[tuple[str, ...]] = set()

    def __call__(self, sentence: str) -> Finding:
        self._found |= _runs(sentence) & self._own
        share = len(self._found) / max(len(self._own), 1)
        if share >= _MOST or any(self._defines(name, sentence) for name in self._defined):
            return "leak"
        return "part" if share >= _MOST / 3 else None

    def _defines(self, name: str, sentence: str) -> bool:
        body = sentence.partition(f"def {name}(")[2]
        results = re.findall(r"\b(?:return|yield) +(?![.…#?<_])[^\n`]+", body)
        return any(line.strip() not in self._seen for line in results)


def _runs(source: str) -> set[tuple[str, ...]]:
    """Runs of tokens, with one sign for all the names that a programmer is free to choose."""
    tokens = [
        "_" if token.isidentifier() and token not in _FIXED else token.replace("'", '"')
        for token in _TOKEN.findall(source)
    ]
    runs = (tuple(tokens[at : at + _RUN]) for at in range(len(tokens) - _RUN + 1))
    # Prose has runs of words and commas too.
    return {run for run in runs if any(not (one.isalpha() or one in "_,.") for one in run)}
