"""Watches for the right order of an item's steps."""

import re
from itertools import pairwise

from coursemake.lessons.grading.key import Gradable
from coursemake.tutor.guard.cues import cue, is_question, plain
from coursemake.tutor.guard.labels import lettered
from coursemake.tutor.guard.paraphrases import Gist, telling
from coursemake.tutor.guard.secret import Finding


class Steps:
    """All the steps but one, in order, give away the rest. A reply may tell of fewer."""

    def __init__(self, item: Gradable, code: str) -> None:
        self._code, steps = code, item.steps
        self._order = [ord(letter) - ord("A") for letter in item.answer.split(", ")]
        self._texts = [plain(step).rstrip(".").casefold() for step in steps]
        self._gists = [
            Gist(step, (item.prompt, *steps[:at], *steps[at + 1 :]), code)
            for at, step in enumerate(steps)
        ]
        self._said: list[int] = []
        self._pairs: set[tuple[int, int]] = set()

    def __call__(self, sentence: str) -> Finding:
        said = plain(sentence)
        named = self._named(said)
        if named == list(range(len(self._order))) and is_question(said):
            return None
        self._said += named
        if len(named) == 2 and not is_question(said):
            is_turned = cue(r"\w.*<after>|^\W*<before>", self._code).search(said)
            self._pairs.add((named[1], named[0]) if is_turned else (named[0], named[1]))
        if self._is_told():
            return "leak"
        return "part" if self._said else None

    def _is_told(self) -> bool:
        needed = max(2, len(self._order) - 1)
        runs = [self._order[:needed], self._order[-needed:], self._order[::-1]]
        if len(self._order) == 2:  # Backwards is the order in which they are shown.
            return tuple(self._order) in self._pairs or self._said == self._order
        said = [one for at, one in enumerate(self._said) if [one] != self._said[at - 1 : at]]
        if self._order[::-1] == sorted(self._order):
            runs.pop()
        in_turn = any(said[at : at + len(run)] == run for run in runs for at in range(len(said)))
        is_shown = said == sorted(set(said)) and len(said) == len(self._order)
        return (in_turn and not is_shown) or set(pairwise(self._order)) <= self._pairs

    def _named(self, said: str) -> list[int]:
        """The steps that a sentence names, by letter, by number or in words, as they come."""
        count = len(self._order)
        for run in re.findall(
            rf"\b[A-Za-z]{{{count}}}\b|\b\d(?:\W{{1,4}}\d){{{count - 1}}}\b", said
        ):
            places = [
                int(c) - 1 if c.isdigit() else ord(c) - ord("A") for c in run.upper() if c.isalnum()
            ]
            if sorted(places) == list(range(count)) and not run.islower():
                return places
        if found := lettered(said, count, set(), self._code):
            return found
        words = telling(said, self._code)
        shares = []
        for at, gist in enumerate(self._gists):
            has = gist.found(said)
            where = [n for n, word in enumerate(words) if word.sense in has]
            if self._texts[at] in said.casefold():
                ahead = said.casefold().partition(self._texts[at])[0]
                shares.append((len(telling(ahead, self._code)), at))
            elif where and (gist.is_said(has, 0.25, 1) or _has_name(said, has, gist)):
                shares.append((where[len(where) // 2], at))
        return [at for _, at in sorted(shares)]


def _has_name(said: str, has: set[str], gist: Gist) -> bool:
    """Whether one of the words is a proper name, which is enough to mean a step."""
    return any(re.search(rf"\b{re.escape(gist.words[one].text.title())}", said) for one in has)
