"""Finds a short key in a sentence: a term in any inflection, or a piece of code or notation."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rapidfuzz.distance import OSA

from coursemake.core.text import primary
from coursemake.lessons.grading import words
from coursemake.lessons.grading.cloze import Filling
from coursemake.lessons.grading.explanation_words import lexicon
from coursemake.lessons.grading.words import TYPO, Word
from coursemake.lessons.language import language
from coursemake.tutor.guard.cues import announces, cue, only_asks, plain, whole

_SPELT_OUT = re.compile(r"\b(?:[^\W\d][-. ,]{1,2}){2,}[^\W\d]\b")
_LONG_WORD = 8
_GAP = 2
"""How many other words may stand among those of a term, as in `ratio of the likelihoods`."""


class Term:
    """Words that must not be said."""

    def __init__(self, filling: Filling, prompt: str, known: str, code: str) -> None:
        self._code = code
        stop = language(code).stop
        self._phrases = [
            [word for word in phrase if word.forms[0] not in stop] or phrase
            for phrase in filling.phrases
        ]
        # A key such as `not` or `I` is in every other sentence.
        common = all(word.forms[0] in stop for phrase in self._phrases for word in phrase)
        self._given = common or any(self._places(prompt))
        self._learners = any(self._places(known))

    def told(self, sentence: str) -> bool:
        """Whether a sentence gives the term away."""
        if self._learners and only_asks(plain(sentence), self._code):
            return False
        return any(
            not self._given or _is_singled_out(before, after, self._code)
            for before, after in self._places(sentence)
        )

    def _places(self, passage: str) -> Iterator[tuple[str, str]]:
        """The words before and after each mention."""
        text = _SPELT_OUT.sub(lambda one: one[0] + " " + re.sub(r"\W", "", one[0]), plain(passage))
        text = re.sub(r"(?<=\w)'s\b|(?<=\b[ldLD])'", " ", text)
        said = words.split(re.sub(r"(?<=[\u3400-\u9fff])", " ", text), self._code)
        for phrase in map(_by_character, self._phrases):
            spelt = words.joined([word.forms[0] for word in phrase])
            for at, first in enumerate(said):
                end = at + 1 if first == spelt else self._end(said, at, phrase)
                end = end or (at + 2) * ("".join(said[at : at + 2]) == spelt and len(spelt) > 6)
                if end:
                    yield " ".join(said[max(0, at - 12) : at]) + " ", " ".join(said[end : end + 6])

    def _end(self, said: list[str], start: int, phrase: list[Word]) -> int:
        """Where a phrase that begins at a word ends, in whatever order it is said, or else 0."""
        left = list(phrase)
        for at, one in enumerate(said[start : start + len(phrase) + _GAP], start):
            if found := next((word for word in left if self._is(one, word)), None):
                left.remove(found)
            elif at == start:
                break
            if not left:
                return at + 1
        return 0

    def _is(self, said: str, word: Word) -> bool:
        own = word.forms[0]
        if said in word.forms:
            return True
        if word.strict or said in word.rivals or said[:2] != own[:2]:
            return False
        if _stem(said, self._code) == _stem(own, self._code):
            # `specific` is not `specificity`, but `rising` is `rise`.
            return len(own) - len(said) < 3 or own.endswith(("ing", "ion"))
        is_near = len(own) >= _LONG_WORD and OSA.distance(said, own) == 1
        return is_near and words.compare([said], [word])[0] <= TYPO


class Notation:
    """Code or maths that must not be written, however it is spaced."""

    def __init__(self, spelling: str, prompt: str, known: str, code: str) -> None:
        self._code = code
        parts = (re.escape(one) for one in re.findall(r"\w+|\S", _even(spelling)))
        self._pattern = re.compile(whole(" ?".join(parts)))
        is_word = spelling.casefold() in language(code).stop
        self._is_word, self._spelling = is_word, spelling
        self._given = is_word or bool(self._pattern.search(_even(prompt)))
        self._learners = bool(self._pattern.search(_even(known)))

    def told(self, sentence: str) -> bool:
        """Whether a sentence gives it away."""
        said = _even(sentence)
        if self._learners and only_asks(said, self._code):
            return False
        return (self._is_word and f"`{self._spelling}`" in sentence) or any(
            not self._given or _is_singled_out(said[: one.start()], said[one.end() :], self._code)
            for one in self._pattern.finditer(said)
        )


def _is_singled_out(before: str, after: str, code: str) -> bool:
    """Whether words that the prompt has too are called the answer."""
    ends = not re.match(r"\W*\w", after) or after.lstrip()[:1] in ",.;"
    named = cue(r"\W*<copula>(?: <filler>)* <choosing>", code).match(after)
    return bool(named) or (ends and announces(before, code, "<answer>|<choosing>|it is|it's|its"))


def _even(passage: str) -> str:
    return re.sub(r"[{}]", "", plain(passage).replace('"', "'"))


def _by_character(phrase: list[Word]) -> list[Word]:
    """Chinese has no spaces to show where a term ends."""
    found = []
    for word in phrase:
        parts = re.findall(r"[\u3400-\u9fff]|[^\u3400-\u9fff]+", word.forms[0])
        found += [word] if len(parts) == 1 else [Word([part], [], True) for part in parts]
    return found


@lru_cache(maxsize=20_000)
def _stem(word: str, code: str) -> str:
    return " ".join(one.stem for one in lexicon(primary(code)).read(word))
