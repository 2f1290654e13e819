"""Finds the value of a numeric key in a text, in any spelling or unit that the grader reads."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from coursemake.lessons.grading import numeric, units
from coursemake.lessons.grading.numeric_key import NumericKey
from coursemake.lessons.grading.reading import pattern
from coursemake.tutor.guard.cues import cue, plain
from coursemake.tutor.guard.numerals import DOZENS, SPELT, in_digits

_DIGITS = r"(?:\d{1,3}(?:[ ']\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|\.\d+)"
_SURD = r"(?:π|pi\b|√ ?[({]?\d+(?:\.\d+)?[)}]?)"
_POWER = r"(?:(?:e| ?[*x] ?10 ?\^ ?|\^)[-+]?\d+)"
_TERM = rf"(?:{_DIGITS}(?:\(\d+\)|{_POWER})?(?: ?\*? ?{_SURD})?|{_SURD})"
_HELD = rf"(?:\{{-?{_TERM}\}}|{_TERM})"
_NUMBER = re.compile(
    r"(?<![A-Za-z\d_^])(?<![_^]\{)"
    r"(?P<minus>(?<![\d)%])(?:-|(?<![\d)%] )- (?=\{)))?(?P<money>[$£€¥₹₽] ?)?"
    rf"(?P<spelt>[{SPELT}{DOZENS}])?(?P<body>(?:\d+ (?=\{{?\d+\}}?/))?{_HELD}(?: ?/ ?{_HELD})?)"
)
_ROUNDED = ("digits", "figures", "decimals")
_UNIT_WORDS = 4
# These words are symbols of units too, but not in `6 hours in all`.
_UNIT_END = re.compile(r"[,;:!?=。]|\.(?: |$)|\)(?!\S)|\b(?:in|at|as|am|an?|us) (?=\w)")
_CONTEXT = 120


class Mention(NamedTuple):
    """The key's value in a plain text."""

    before: str
    after: str
    money: bool
    small_word: bool
    """Whether it is a word such as `one` or `third`, which prose is full of."""
    spelling: str
    """It tells `250 cm` from `2.5` and `2/4` from `1/2`, but not `five` from `5`."""
    unit: units.Unit | None


def mentions(key: NumericKey, passage: str, code: str) -> Iterator[Mention]:
    """Each place where a text has the value, also if a stop parts it, as in `3. 14`."""
    said = plain(passage)
    mended = re.sub(r"(?<=[^\W\d])\.+ ?-?(?=[^\W\d])", " ", re.sub(r"(?<=\d)\. (?=\d)", ".", said))
    seen = set()
    for reading in dict.fromkeys(in_digits(way, code) for way in (said, mended)):
        bodies = set()
        for found in _NUMBER.finditer(reading):
            bodies.add(found["body"])
            if found["body"] not in seen and (mention := _mention(key, found, code)):
                yield mention
        seen |= bodies


def _mention(key: NumericKey, found: re.Match[str], code: str) -> Mention | None:
    before, after = (
        found.string[: found.start()][-_CONTEXT:],
        found.string[found.end() :][:_CONTEXT],
    )
    signs = ["-" if found["minus"] else ""]
    if found["minus"] and re.search(r"[\d)] $", before):  # It may be a subtraction.
        signs.append("")
    elif cue("<falling>", code).search(before[-40:] + after[:20]):
        signs.append("-")
    named = _units(key, after)
    endings = ["", *(f" {name}" for name in named)]
    if key.unit == "%" and not named:
        endings.append("e2")
    for sign, body, ending in product(signs, _bodies(found["body"], after, code), endings):
        outcome = numeric.grade(key, sign + body + ending, code)
        # A rounding gives the key away if it keeps two figures.
        if outcome == "right" or (
            outcome in _ROUNDED and len(re.sub(r"\D", "", body).strip("0")) > 1
        ):
            small = found["spelt"] == SPELT and re.fullmatch(r"1/\d+|\d|10", body)
            spelling = re.sub(r"[{} ]|\.0+$", "", body) + DOZENS * (found["spelt"] == DOZENS)
            unit = units.exact(named[-1]) if named else None
            return Mention(before, after, bool(found["money"]), bool(small), spelling, unit)
    return None


def _bodies(body: str, after: str, code: str) -> list[str]:
    """A numeral without its separators, and its parts if it may be a list or a division."""
    grouping = r"\." if pattern("decimal_comma").search(code) else ","
    joined = body if body[0] == "0" else re.sub(rf"{grouping}(?=\d{{3}}(?!\d))", "", body)
    found = [joined, body]
    if after.lstrip().startswith("="):
        found += re.split(" ?/ ?", joined)
    if joined.count(",") > 1 or ("," in joined and grouping == ","):
        found += joined.split(",")
    return list(dict.fromkeys(found))


def _units(key: NumericKey, after: str) -> list[str]:
    """The starts of a text that are units, the shortest first."""
    words = _UNIT_END.split(after)[0].lstrip("-").split()[:_UNIT_WORDS]
    starts = (" ".join(words[: at + 1]) for at in range(len(words)))
    return [
        one for one in starts if _is_unit(one) or (key.cents and units.as_word(one) in key.cents)
    ]


@lru_cache(maxsize=4096)
def _is_unit(words: str) -> bool:
    return units.is_whole(words)
