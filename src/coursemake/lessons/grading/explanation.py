"""Grade an explanation against its reference, with no model of language.

Words match by stem, a small misspelling or a listed synonym, and a logistic model scores the
overlap. Guards turn a high score into `unsure`. They are rules of thumb: keywords that still read
as a sentence can pass.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from coursemake.core import text
from coursemake.core.text import primary
from coursemake.lessons.grading import explanation_conflicts as conflicts
from coursemake.lessons.grading import explanation_hollow as hollow
from coursemake.lessons.grading.explanation_evidence import (
    Comparison,
    Evidence,
    Weights,
    beyond,
    compare,
    denies,
    fitted,
    measure,
    telling,
)
from coursemake.lessons.grading.explanation_words import Lexicon, Word, lexicon
from coursemake.lessons.grading.key import Gradable
from coursemake.lessons.grading.verdict import Verdict
from coursemake.lessons.language import detect, language

LONGEST = 5000
"""The most characters in a response or a reference that are compared."""

_CORRECT = Verdict("correct")
_THIN = Verdict("unsure", "This may be right in other words, so compare it with the reference.")
_SHORT = Verdict("incorrect", "This leaves out the main point.")
_NO_ANSWER = Verdict("incorrect", "This gives no explanation.")
_ECHO = Verdict("incorrect", "This repeats the question and does not answer it.")
BELIEF = Verdict("incorrect", "This repeats the belief and does not say what is wrong with it.")
_OUTPUT = Verdict("incorrect", "This is not what the code prints.")
_UNLIKE = Verdict("unsure", "This is not written as the reference is, so compare the two.")
_DETAIL = Verdict("unsure", "A detail may differ from the reference, so compare the two.")
_LOOSE = Verdict("unsure", "Put this in a sentence that shows how the ideas connect.")
_TOO_LONG = Verdict("unsure", f"A text of over {LONGEST:,} characters is too long to compare.")
_FAULTS = (
    (hollow.pads, _THIN),
    (hollow.heaps, _LOOSE),
    (hollow.jumbles, _LOOSE),
    (conflicts.negates, _DETAIL),
    (conflicts.opposes, _DETAIL),
    (conflicts.miscounts, _DETAIL),
    (conflicts.swaps_roles, _DETAIL),
    (conflicts.alters, _DETAIL),
    (hollow.adds_nothing, _THIN),
    (hollow.strays, _THIN),
)


class Finding(NamedTuple):
    """All that is known of a response before any weight is applied."""

    settled: Verdict | None = None
    """A verdict that needs no score."""
    evidence: Evidence | None = None
    fault: Verdict | None = None
    """What to say in place of `correct`."""
    reworded: bool = False
    """Whether it has enough words of its own to be a paraphrase."""

    def verdict(self, weights: Weights) -> Verdict:
        """What these weights make of it."""
        if self.settled or not self.evidence:
            return self.settled or _THIN
        score = weights.score(self.evidence)
        if score >= weights.correct:
            return self.fault or _CORRECT
        return _SHORT if score < weights.incorrect and not self.reworded else _THIN


def grade_explanation(item: Gradable, response: str, references: Sequence[str] = ()) -> Verdict:
    """Whether a response says what the key, or one of the further references, says."""
    keys = [key for key in (item.answer, *references) if key.strip()]
    verdicts = [examine(item, key, response).verdict(fitted()) for key in keys]
    best = ("correct", "unsure", "incorrect")
    return min(verdicts, key=lambda one: best.index(one.verdict), default=_THIN)


def examine(item: Gradable, key: str, response: str) -> Finding:
    """Compare a response with one reference."""
    if response == key:
        return Finding(_CORRECT)
    if max(len(response), len(key)) > LONGEST:
        return Finding(_TOO_LONG)
    if _is_copy(key, response):
        return Finding(_CORRECT)
    words = _lexicon(item)
    texts = compare(item.prompt[-LONGEST:], key, response, words)
    if _is_empty(texts):
        return Finding(_NO_ANSWER)
    if hollow.echoes(texts):
        return Finding(_ECHO)
    if _is_verbatim(key):
        printed = _quoted(item, words, "output") and beyond(texts.key, texts.said)
        return Finding(_OUTPUT if printed else _UNLIKE)
    if belief := words.read(_quoted(item, words, "mistake")):
        if _restates(belief, texts):
            return Finding(BELIEF)
        texts = texts._replace(key=_reasons(texts.key, words), said=_reasons(texts.said, words))
    own = sum(beyond(texts.said, texts.key + texts.question).values())
    lacking = sum(beyond(texts.key, texts.said + texts.question).values())
    fault = next((verdict for finds, verdict in _FAULTS if finds(texts)), None)
    return Finding(None, measure(texts), fault, reworded=own >= min(3, lacking / 2) and own > 0)


def _is_verbatim(key: str) -> bool:
    """Whether a reference is all code or maths."""
    parts = text.pieces(key)
    prose = "".join(part.text for part in parts if part.kind == "text")
    return not text.words(prose) and any(part.kind != "text" for part in parts)


def _is_copy(key: str, response: str) -> bool:
    """Whether they differ only in spacing, quotes, a last full stop, and the case of prose."""
    if _is_verbatim(key):
        marks = _marks(re.sub(r"(?<=[`$])\.$", "", key))
        return _marks(response) in (marks, marks if marks[-1:] == ["."] else [*marks, "."])
    one, other = (_marks(passage.casefold().rstrip().rstrip(".。")) for passage in (key, response))
    return one == other != []


def _marks(passage: str) -> list[str]:
    return re.findall(r"\w+|[^\s`]", text.level(passage).replace('"', "'"))


def _lexicon(item: Gradable) -> Lexicon:
    """An item that names no language has English, so that is checked against its text."""
    code = primary(item.language)
    sample = f"{item.answer} {item.prompt}"
    if code == "en":
        code = detect(sample) or code
    return lexicon("ru" if code == "und" and re.search("[ыэ]", sample) else code)


def _is_empty(texts: Comparison) -> bool:
    """Whether it is blank, a plea of ignorance, or a string of words from nowhere."""
    said, given = texts.said, texts.key + texts.question
    plain = " ".join(word.text for word in said)
    rest = texts.lexicon.ignorance.sub("", plain)
    if not said:
        return bool(texts.key)
    if rest != plain and len(rest.split()) <= 2:
        return not texts.lexicon.ignorance.search(" ".join(word.text for word in texts.key))
    unrelated = beyond(said, given) == telling(said)
    return texts.lexicon.known and unrelated and len(said) > 3 and all(w.weight for w in said)


def _quoted(item: Gradable, words: Lexicon, form: str) -> str:
    """The belief or the code that a question quotes, if it has that form of words."""
    for code in (words.code, item.language):
        before, after = language(code).say(form, belief="\0", code="\0").split("\0")
        prompt, before, after = map(text.level, (item.prompt, before, after))
        if prompt.startswith(before) and prompt.endswith(after):
            return prompt.removeprefix(before).removesuffix(after)[:LONGEST]
    return ""


def _restates(belief: list[Word], texts: Comparison) -> bool:
    """Whether it holds the belief, undenied, and little of the correction."""
    said = {word.stem for word in texts.said} | set(telling(texts.said))
    kept = [word.stem in said or word.sense in said for word in belief if word.weight]
    objects = _reasons(texts.said, texts.lexicon) != texts.said
    same = denies(belief) == denies(texts.said) and not objects
    if [word.stem for word in belief] == [word.stem for word in texts.said]:
        return True
    return same and sum(kept) >= 0.75 * len(kept) and measure(texts).new < 0.5


def _reasons(said: list[Word], words: Lexicon) -> list[Word]:
    """A correction without its opening `That is wrong`."""
    opening = [word for word in said if word.clause == 0]
    verdicts = words.denials | words.dissent | words.assent
    bare = all(not word.weight or word.text in verdicts for word in opening)
    objects = denies(opening) or any(word.text in verdicts - words.assent for word in opening)
    return said[len(opening) :] if bare and objects else said
