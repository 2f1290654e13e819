"""Finds a numeric key in a sentence, and tells it from the same number in another role."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coursemake.core import text
from coursemake.lessons import sentences
from coursemake.lessons.grading import numeric, units
from coursemake.lessons.grading.numeric_key import NumericKey
from coursemake.lessons.grading.reading import pattern
from coursemake.lessons.language import language, stem
from coursemake.tutor.guard.cues import announces, cue, only_asks, plain
from coursemake.tutor.guard.numerals import SPELT, in_digits

_DIGITS = r"(?:\d{1,3}(?:[ '](?=\d{3}(?!\d))\d{3})+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|\.\d+)"
_SURD = r"(?:π|pi\b|√ ?[({]?\d+(?:\.\d+)?[)}]?)"
_POWER = r"(?:(?:e| ?[*x] ?10 ?\^ ?|\^)[-+]?\d+)"
_TERM = rf"(?:{_DIGITS}(?:\(\d+\)|{_POWER})?(?: ?\*? ?{_SURD})?|{_SURD})"
_HELD = rf"(?:\{{-?{_TERM}\}}|{_TERM})"
_NUMBER = re.compile(
    rf"(?<![A-Za-z\d_^.])(?<![_^]\{{)(?P<sign>(?<![\d)%])(?<![\d)%] )- ?(?=[${SPELT}{{])|"
    rf"(?<![\d)%])-)?(?P<money>[$£€¥₹₽] ?)?(?P<spelt>{SPELT}-?)?"
    rf"(?P<body>(?:\d+ (?=\{{?\d+\}}?/))?{_HELD}(?: ?/ ?{_HELD})?)"
)
_MONEY = re.compile("[$£€¥₹₽]")
_SAME = ("right", "unworked")
_ROUNDED = ("digits", "figures", "decimals")
_UNIT_WORDS = 4
_AROUND = 3
_CONTEXT = 120


class Mention(NamedTuple):
    """The key's value in a sentence."""

    before: str
    after: str
    money: bool
    small_word: bool
    """Whether it is a word such as `one` or `third`, which prose is full of."""


class Quantity:
    """A number that must not be said."""

    def __init__(self, key: NumericKey, prompt: str, known: str, code: str) -> None:
        self._key = key._replace(notation=None, conversion=False, needs_unit=False, prompt="")
        self._code, self._language = code, language(code)
        self._grouping = r"\." if pattern("decimal_comma").search(code) else ","
        parts = sentences.split(plain(prompt), self._language)
        question = " ".join([part for part in parts if "?" in part] or parts[-1:])
        self._given = list(self.mentions(prompt))
        self._learners = any(self.mentions(known))
        self._asked = self._stems(text.words(f"{question} {key.unit}"))
        self._beside = {word for mention in self._given for word in self._around(mention)}
        self._counts = bool(cue("<counting>", code).search(question))

    def told(self, sentence: str) -> bool:
        """Whether a sentence gives the number away."""
        return any(self._tells(mention, plain(sentence)) for mention in self.mentions(sentence))

    def mentions(self, passage: str) -> Iterator[Mention]:
        """Each place where a text has the value, in any spelling or unit."""
        said = plain(passage)
        mended = re.sub(r"(?<=\d)\. (?=\d)", ".", said)
        mended = re.sub(r"(?<=[^\W\d])\.+ ?-?(?=[^\W\d])", " ", mended)
        for reading in dict.fromkeys(in_digits(way, self._code) for way in (said, mended)):
            for found in _NUMBER.finditer(reading):
                before = reading[max(0, found.start() - _CONTEXT) : found.start()]
                after = reading[found.end() : found.end() + _CONTEXT]
                if self._is_key(found, before, after):
                    small = re.fullmatch(r"1/\d+|\d|10", found["body"]) and found["spelt"] == SPELT
                    yield Mention(before, after, bool(found["money"]), bool(small))

    def _is_key(self, found: re.Match[str], before: str, after: str) -> bool:
        body = found["body"]
        minus = bool(found["sign"]) or "-" in (found["spelt"] or "")
        signs = ["-" if minus else ""]
        if minus and re.search(r"[\d)] $", before):  # It is a subtraction.
            signs.append("")
        if not minus and cue("<falling>", self._code).search(before[-40:] + after[:20]):
            signs.append("-")
        bodies = {body, re.sub(rf"{self._grouping}(?=\d{{3}}(?!\d))", "", body)}
        bodies = {body} if body.startswith("0") else bodies
        if "/" not in body or after.lstrip().startswith("="):
            bodies.update(re.split(r" ?/ ?|,(?!\d{3})(?=\d+,)| (?=\d{3}\b)(?!000)", body))
        following = re.split(r"[,;:!?=]|\.(?: |$)|\)(?!\S)", after)[0].split()[:_UNIT_WORDS]
        endings = [" ".join(following[:count]) for count in range(len(following) + 1)]
        if self._key.unit == "%" and not after.lstrip().startswith("%"):
            endings.append("e2")
        return any(
            self._fits(f"{sign}{one}{'' if ending == 'e2' else ' '}{ending}", one)
            for sign in signs
            for one in bodies
            for ending in endings
        )

    def _fits(self, answer: str, body: str) -> bool:
        """A rounding gives the key away if it keeps two figures."""
        outcome = numeric.grade(self._key, answer, self._code)
        return outcome in _SAME or (
            outcome in _ROUNDED and len(re.sub(r"\D", "", body).strip("0")) > 1
        )

    def _tells(self, mention: Mention, sentence: str) -> bool:
        before, after, code = mention.before, mention.after, self._code
        if re.match(r"[a-z](?![a-z])", after) and not units.is_whole(after[0]):  # As in `3x`.
            return False
        if cue("<numbering> ?#?$", code).search(before[-20:]):
            return False
        leads = bool(
            cue(r" ?(?:[-+*/×÷^] ?[$£€(]?\d|x ?[$£€]?\d|\+|<operation> \W?\d)", code).match(after)
        )
        ends = bool(re.match(r" ?(?:[.,;:!?。)\"]|$)", after))
        alone = ends and not re.search(r"\w", before)
        if alone or (announces(before, code) and not leads and (ends or not mention.small_word)):
            return not (self._learners and only_asks(sentence, code))
        if mention.money and self._counts and not _MONEY.search(self._key.unit):
            return not (self._given or self._learners)
        is_result = announces(before, code, "[=≈]") and not leads
        is_stated = ends and announces(before, code, "<copula>")
        if mention.small_word and not (is_result or is_stated or self._is_count(mention)):
            return False
        is_operand = leads or bool(
            cue(r"(?:[-+*/÷(]|\bx|<operation>) ?$", code).search(before[-20:])
        )
        if self._given:
            around = self._around(mention)
            asked, given = (
                around & (self._asked - self._beside),
                around & (self._beside - self._asked),
            )
            is_copy = any(_close(before) == _close(one.before) for one in self._given)
            return (is_result and not is_copy) or (not is_operand and len(asked) > len(given))
        if self._learners:
            return not only_asks(sentence, code) and (is_result or not is_operand)
        return True

    def _is_count(self, mention: Mention) -> bool:
        """Whether a small number word is the amount that is asked for, as in `two hours`."""
        if cue("<definite> ?$", self._code).search(mention.before[-20:]):
            return False
        following = text.words(re.split(r"[.,;:!?。]", mention.after)[0])[:2]
        return not following or bool(self._stems(following) & self._asked)

    def _around(self, mention: Mention) -> set[str]:
        before = text.words(re.split(r"[.;!?。] ?(?!\d)", mention.before)[-1])
        after = text.words(re.split(r"[.;!?。](?!\d)", mention.after)[0])
        return self._stems(before[-_AROUND:] + after[: _AROUND + 1])

    def _stems(self, words: list[str]) -> set[str]:
        return {stem(word) for word in words if word not in self._language.stop and word.isalpha()}


def _close(before: str) -> str:
    return before.replace(" ", "")[-2:]
