"""Turns numbers in words into digits, and a formula that is read aloud into signs."""

import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from math import prod
from typing import Any

import yaml

from coursemake.core.files import resource
from coursemake.core.text import primary
from coursemake.tutor.guard.cues import whole

SPELT = "\u2063"
"""An invisible mark, which stands before each number that was in words."""
DOZENS = "\u2062"
"""The same, for one that was counted in dozens."""
_MOST_WORDS = 24


class Numerals:
    """One language's number words. `numerals.yaml` explains each list."""

    def __init__(self, code: str) -> None:
        own = _data()[code]
        self._code = code
        self._values = _counted(own, "ones", 0, 1) | _counted(own, "tens", 20, 10)
        self._values |= _counted(own, "hundreds", 200, 100)
        self._scales = _named(own["scales"])
        self._shares = _counted(own, "shares", 2, 1) | _named(own.get("small_shares", {}))
        self._articles = own.get("articles", "").split()
        self._joints = own.get("joints", "").split()
        self._points = own["point"].split("|")
        names = "|".join(sorted({*self._values, *self._scales, *self._shares}, key=len)[::-1])
        inner = "|".join((*self._joints, *self._articles, *self._points))
        self._word = re.compile(f"{names}|{inner}", re.IGNORECASE)
        gap = "[ -]?" if code in ("de", "zh") else "(?:-| |- )"
        lead = "|".join(self._articles + self._points * (code == "en")) or "(?!)"
        run = rf"(?:(?:{lead}) )?(?:{names})(?:{gap}(?:(?:{inner}){gap}){{0,2}}(?:{names}))"
        # `por ciento` is a unit.
        self._run = re.compile(
            r"(?<!por )(?<!pour )(?<!per )"
            rf"(?:(\d{{1,9}}(?:\.\d{{1,9}})?) ?(?=(?:{'|'.join(self._scales)})))?"
            + whole(f"({run}{{0,{_MOST_WORDS}}})"),
            re.IGNORECASE,
        )
        minus, over = own.get("minus", "minus"), own.get("over", "(?!)")
        self._minus = re.compile(rf"(?<![\d)] ){whole(minus)} ?({SPELT}?)(?=\d)", re.IGNORECASE)
        self._over = re.compile(rf"(?<=\d) (?:{over}) {SPELT}?(?=\d)", re.IGNORECASE)
        self.signs = [(re.compile(whole(old), re.IGNORECASE), new) for old, new in own["signs"]]

    def in_digits(self, text: str) -> str:
        """A plain text with digits for its number words."""
        return self._run.sub(self._digits, text)

    def signed(self, text: str) -> str:
        """`minus 3 over 4` as one number."""
        return self._over.sub("/", self._minus.sub(r"-\1", text))

    def _digits(self, found: re.Match[str]) -> str:
        words = [word.lower() for word in self._word.findall(found[2])]
        if found[1]:
            size = prod(self._scales.get(word, 1) for word in words)
            return f"{DOZENS * (size == 12)}{Decimal(found[1]) * size:f}"
        point = next((at for at, word in enumerate(words) if word in self._points), len(words))
        numbers = [str(number) for number in self._numbers(words[:point])] or ["0"]
        if places := words[point + 1 :]:
            size = self._scales.get(places[-1], 0)
            digits = "".join(str(n) for n in self._numbers(places[: -1 if size > 100 else None]))
            numbers[-1] += f".{digits}" + (f"e{len(str(size)) - 1}" if size > 100 else "")
        # A year is read in pairs of digits.
        if len(numbers) == 2 and all(len(one) == 2 for one in numbers) and len(words) < 4:
            numbers = numbers if set(words) & set(self._joints) else ["".join(numbers)]
        mark = DOZENS if self._scales.get(words[-1]) == 12 else SPELT
        return ", ".join(mark + number for number in numbers)

    def _numbers(self, words: list[str]) -> Iterator[Fraction]:
        """Each number in a run of words. `two and three` has two."""
        done, part, started, joined = Fraction(0), Fraction(0), False, False
        for at, word in enumerate(words):
            after = words[at + 1] if at + 1 < len(words) else ""
            if word in self._joints:
                joined = True
                continue
            if word in self._scales:
                size = self._scales[word]
                lower = done % size if size > 12 or self._code == "zh" else done
                done, part = done - lower + ((lower + part) or 1) * size, Fraction(0)
            elif word in self._shares:
                below, tens = self._shares[word], part % 100
                if tens >= 20 and not tens % 10 and below < 10 and not joined:
                    done, part = (done or 1) / (tens + below), Fraction(0)
                elif joined:
                    part += Fraction(1, below)
                else:
                    part = (part or Fraction(1)) / below
            elif word in self._values:
                value = self._values[word]
                is_above = words[at + 2 : at + 3] and words[at + 2] in self._shares and value >= 20
                if self._code == "fr" and part == 4 and value == 20:
                    part = Fraction(80)
                elif (joined and after in self._shares) or (is_above and 0 < part < 20):
                    done, part = done + part, Fraction(value)
                elif started and not self._adds(done, part, value, joined):
                    yield done + part
                    done, part = Fraction(0), Fraction(value)
                else:
                    part += value
            elif joined:  # The article of `two and a half`.
                done, part = done + part, Fraction(0)
                continue
            else:
                continue
            started, joined = True, False
        if started:
            yield done + part

    def _adds(self, done: Fraction, part: Fraction, value: int, joined: bool) -> bool:
        if not part:
            return bool(done)
        if self._code == "de" and joined and part < 10:
            return value >= 20
        if self._code == "fr" and part in (10, 60, 70, 80, 90):
            return value < (20 if part in (60, 80) else 10)
        room = 100 if not part % 100 else 10 if not part % 10 and part % 100 >= 20 else 0
        return 0 < value < room and not (joined and self._code == "en")


@lru_cache(maxsize=1024)
def in_digits(text: str, language: str) -> str:
    """A plain text with digits for its numbers in a language, and for those in English."""
    for numerals in _numerals(primary(language)):
        text = numerals.signed(numerals.in_digits(text))
    text = re.sub(rf"{SPELT}100分之{SPELT}?([\d.]+)", r"\1%", text)
    return re.sub(rf"(\d+)分之{SPELT}?(\d+)", r"\2/\1", text)


@lru_cache(maxsize=1024)
def in_signs(text: str, language: str) -> str:
    """A plain text with `2 * x` for `two times x`."""
    for numerals in _numerals(primary(language)):
        text = numerals.in_digits(text).replace(SPELT, "").replace(DOZENS, "")
        for old, new in numerals.signs:
            text = old.sub(new, text)
    return text


@cache
def _numerals(code: str) -> list[Numerals]:
    if code == "en":
        return [Numerals(code)]
    return [Numerals(code), *_numerals("en")] if code in _data() else _numerals("en")


def _counted(own: dict[str, Any], name: str, first: int, step: int) -> dict[str, int]:
    return _named({names: first + at * step for at, names in enumerate(own.get(name, "").split())})


def _named(values: dict[str, Any]) -> dict[str, int]:
    return {name: int(value) for names, value in values.items() for name in names.split("/")}


@cache
def _data() -> dict[str, dict[str, Any]]:
    data: dict[str, dict[str, Any]] = yaml.load(
        resource("tutor/guard/numerals.yaml").read_bytes(), yaml.CBaseLoader
    )
    return data
