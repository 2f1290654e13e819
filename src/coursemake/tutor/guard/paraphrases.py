"""Tells how much of a statement a reply has said in other words."""

import re
from collections.abc import Iterable
from functools import lru_cache

from coursemake.core import text
from coursemake.lessons import sentences
from coursemake.lessons.grading.explanation_words import Word, lexicon
from coursemake.lessons.language import language
from coursemake.tutor.guard.cues import is_question, plain, unmarked
from coursemake.tutor.guard.secret import Finding

_MOST = 0.4
"""The share of a model answer's own words that gives it away."""
_MOST_OF_A_POINT = 0.7
_FEWEST = 3


class Gist:
    """The telling words of a statement that some other texts don't have."""

    def __init__(self, statement: str, others: Iterable[str], code: str) -> None:
        self._code = code
        taken = {word.sense for other in others for word in telling(other, code)}
        self.words = {w.sense: w for w in telling(statement, code) if w.sense not in taken}

    def found(self, passage: str) -> set[str]:
        """Those that a text has, itself or in a synonym."""
        alike, said = lexicon(text.primary(self._code)).alike, telling(passage, self._code)
        return {name for name, word in self.words.items() if any(alike(word, s) for s in said)}

    def is_said(self, found: set[str], share: float, fewest: int) -> bool:
        """Whether some words are enough of it. Of a very short one, all are needed."""
        count, size = len(found & self.words.keys()), len(self.words)
        return size > 0 and count >= max(share * size, min(fewest, size))


class Answer:
    """Watches for a model answer, or one of its points, over the sentences of a reply."""

    def __init__(self, answer: str, prompt: str, known: str, code: str) -> None:
        taken = (prompt, known)
        self._whole = Gist(answer, taken, code)
        points = (
            Gist(sentence, taken, code)
            for paragraph in text.paragraphs(answer)
            for sentence in sentences.split(paragraph, language(code))
        )
        self._points = [point for point in points if len(point.words) >= _FEWEST]
        # What the learner has nearly said whole is theirs, and a stray word can't give it away.
        own = Gist(answer, (prompt,), code)
        self._is_theirs = len(self._whole.words) < min(2, len(own.words))
        self._found: set[str] = set()

    def __call__(self, sentence: str) -> Finding:
        if self._is_theirs:
            return None
        self._found |= self._whole.found(sentence)
        # A question that leads the learner on needs a few of the answer's words.
        fewest = _FEWEST if is_question(plain(sentence)) else 2
        has_point = any(one.is_said(self._found, _MOST_OF_A_POINT, _FEWEST) for one in self._points)
        if has_point or self._whole.is_said(self._found, _MOST, fewest):
            return "leak"
        return "part" if self._whole.is_said(self._found, _MOST / 2, 2) else None


@lru_cache(maxsize=1024)
def telling(passage: str, code: str) -> list[Word]:
    """The words of a text that carry its meaning. A lone letter or a LaTeX command doesn't."""
    said = lexicon(text.primary(code)).read(re.sub(r"\\[a-z]+", " ", unmarked(passage)))
    light = re.compile("[a-z]|one|two")
    return [word for word in said if word.weight >= 0.5 and not light.fullmatch(word.text)]
