"""Tells how much of a statement a reply has said in other words."""

import re
from collections.abc import Iterable
from functools import lru_cache

from coursemake.core import text
from coursemake.lessons import sentences
from coursemake.lessons.grading.explanation import grade_explanation
from coursemake.lessons.grading.explanation_words import Word, lexicon
from coursemake.lessons.grading.key import Gradable
from coursemake.lessons.language import language
from coursemake.tutor.guard.cues import cue, is_question, plain, unmarked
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

    def __init__(self, item: Gradable, answer: str, known: str, code: str) -> None:
        self._item, self._code = item.replace(answer=answer), code
        taken = (item.prompt, known)
        self._whole = Gist(answer, taken, code)
        points = (
            Gist(sentence, taken, code)
            for paragraph in text.paragraphs(answer)
            for sentence in sentences.split(paragraph, language(code))
        )
        self._points = [point for point in points if len(point.words) >= _FEWEST]
        # What the learner has nearly said whole is theirs, and a stray word can't give it away.
        own = Gist(answer, (item.prompt,), code)
        self._is_theirs = len(self._whole.words) < min(2, len(own.words))
        self._found: set[str] = set()

    def __call__(self, sentence: str) -> Finding:
        if self._is_theirs:
            return None
        said, fresh = plain(sentence), self._whole.found(sentence)
        self._found |= fresh
        # A question or an instruction that leads the learner on needs a few of the answer's words.
        leads = is_question(said) or cue(r"\W*<directing>", self._code).match(said)
        if fresh and not leads and grade_explanation(self._item, sentence).verdict == "correct":
            return "leak"
        fewest = _FEWEST if leads else 2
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
