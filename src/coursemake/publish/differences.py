"""The numbers and names in which a claim and its passage differ, marked for the eye.

It decides nothing: the checks have given their verdict already.
"""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from markupsafe import Markup, escape

from coursemake.core import text
from coursemake.lessons.language import detect, language, stem
from coursemake.publish import markup

_TOKEN = re.compile(rf"(?P<number>\d+(?:[.,]\d+)*)|[^\W\d_{text.UNSPACED}]+")
_THOUSANDS = re.compile(r",(?=\d{3}(?!\d))")
_OPENING = re.compile(r"(?:^|[.!?:\n])[\W_]*$")


class Differences(NamedTuple):
    """The words to mark on each side."""

    claim: frozenset[str] = frozenset()
    passage: frozenset[str] = frozenset()


class _Token(NamedTuple):
    word: str
    number: bool
    sure: bool
    """False for a word that may have its capital only because it opens a sentence."""


def differences(claim: str, passage: str) -> Differences:
    """What the claim has and the passage lacks, and what the passage has in its stead."""
    stop = language(detect(f"{claim} {passage}") or "en").stop
    ours, theirs = list(_lacking(claim, passage, stop)), list(_lacking(passage, claim, stop))
    # Two sentences that merely open with different words differ in no name.
    kinds = {one.number for one in ours if one.sure or any(not t.number for t in theirs)}
    return Differences(
        *(frozenset(one.word for one in side if one.number in kinds) for side in (ours, theirs))
    )


def _lacking(one: str, other: str, stop: Container[str]) -> Iterator[_Token]:
    present = {_same(found[0]) for found in _TOKEN.finditer(other)}
    for found in _TOKEN.finditer(one):
        word, number = found[0], bool(found["number"])
        named = word[0].isupper() and word.casefold() not in stop
        if (number or named) and _same(word) not in present:
            opens = _OPENING.search(one[max(found.start() - 8, 0) : found.start()])
            yield _Token(word, number, number or not opens)


def _same(word: str) -> str:
    if word[0].isdigit():
        return _THOUSANDS.sub("", word)
    folded = word.casefold()
    return folded.removesuffix("s") if len(folded) > 6 else stem(folded)


def marked(value: str, words: Container[str] = ()) -> Markup:
    """Lesson text as HTML, with these words marked. A formula or code is marked as a whole."""
    if not words:
        return markup.phrase(value)
    parts = []
    for piece in text.pieces(value):
        if piece.kind != "text":
            shown = markup.phrase(value[piece.start : piece.end])
            differs = any(found[0] in words for found in _TOKEN.finditer(piece.text))
            parts.append(_odd(shown) if differs else shown)
            continue
        done = 0
        for found in _TOKEN.finditer(piece.text):
            if found[0] in words:
                parts += [_prose(piece.text[done : found.start()]), _odd(escape(found[0]))]
                done = found.end()
        parts.append(_prose(piece.text[done:]))
    return Markup().join(parts)


def _prose(words: str) -> Markup:
    return Markup('<span class="break"> </span>').join(re.split(r"\n\s*\n", words))


def _odd(shown: Markup) -> Markup:
    return Markup('<strong class="differs">{}</strong>').format(shown)
