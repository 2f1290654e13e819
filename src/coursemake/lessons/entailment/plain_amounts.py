"""Numbers in running text: digits and words, with their units and eras."""

import re
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from coursemake.core import text
from coursemake.lessons import dates
from coursemake.lessons.grading import numbers, units
from coursemake.lessons.grading.reading import number_words, table
from coursemake.lessons.language import Language

LETTER = rf"[^\W\d_{text.UNSPACED}]"
_NUMERAL = (
    r"(?:[1-9]\d{0,2}(?: \d{3}){1,6}(?!\d)(?:[.,]\d{1,30})?"
    r"|\d{1,40}(?:[.,]\d{1,40}){0,8}|\.\d{1,40})"
)
_DIGITS = re.compile(
    rf"(?P<money>[$£€¥] ?)?(?P<value>(?:(?<![\w)%°.-])(?<!\d )-)?(?:\d{{1,3}} (?=\d/\d))?{_NUMERAL}"
    r"(?:/\d{1,3}(?![\d/])|(?: ?[x×*·] ?10)?\^[-+]?\d{1,3}|e[-+]?\d{1,3})?)"
    rf"(?P<ending>(?:st|nd|rd|th|'?s|er|re|ème|e|o|a|-[а-я]{{1,3}})(?!{LETTER}))?"
)
_WORD = re.compile(rf"[ -]?({LETTER}{{1,40}}|[{text.UNSPACED}])")
_ERA = re.compile(rf"{dates.YEAR_WORD}? ?(?:(?P<before>{dates.BCE})|{dates.CE})")
_FACTOR = rf"{LETTER}{{1,20}}(?:\^?-?[1-4](?!\d))?"
_UNIT = (
    r"[ -]?(?:(?P<percent>%|<percent>)|(?:° ?|degrees? )(?P<scale>[CF](?:elsius|ahrenheit)?)\b"
    rf"|(?P<unit>[°$£€¥]|(?:square |cubic )?{_FACTOR}|[{text.UNSPACED}]{{1,2}})"
    rf"(?P<below>(?:/| <per> ){_FACTOR})?)"
)
_MOST_WORDS = 12
_AND = ("and", "y", "et", "e", "und")


class Amount(NamedTuple):
    """A number, and what it measures."""

    value: Fraction | str
    """What can't be worked out, such as 3.11.2, is compared as written."""
    unit: units.Unit | str = ""
    scale: Fraction = Fraction(1)
    """The `million` that was multiplied in."""
    sure: bool = True
    """False for a word such as `one`, which is not always a number."""

    def size(self) -> tuple[Fraction | str, object]:
        """What equal amounts share, in whatever unit they are."""
        if isinstance(self.unit, str) or isinstance(self.value, str):
            return self.value, self.unit
        powers = self.unit.powers if any(self.unit.powers) else ""
        return self.value * self.unit.size + self.unit.zero, powers

    def keys(self, *, claimed: bool) -> set[object]:
        """A claim's amount is a passage's if they share one. Either may leave out a plain unit."""
        if self.unit in ("BCE", "%", "decade"):
            percent = self.unit == "%" and isinstance(self.value, Fraction)
            return {(Fraction(self.value) / 100, "") if percent else self.size()}
        bare = (self.value, "given" if bool(self.unit) != claimed else "left out")
        return {self.size(), bare}


class _Part(NamedTuple):
    value: Fraction
    mark: str
    """`*` multiplies, `~` is not always a number, and `#` is a rank."""


def amount(passage: str, at: int, language: Language) -> tuple[Amount, int] | None:
    """The amount that starts at a place in an evened text, and where it ends."""
    parts: list[_Part] = []
    unit, end = "", at
    if digits := _DIGITS.match(passage, at):
        value, end = _value(digits["value"], language.code), digits.end()
        unit = "decade" if (digits["ending"] or "").endswith("s") else (digits["money"] or "")[:1]
        if isinstance(value, str) or digits["ending"]:
            return _measured(Amount(value, unit), passage, end, language, rank=True)
        parts.append(_Part(value, ""))
    for _ in range(_MOST_WORDS):
        found = _WORD.match(passage, end)
        if found and parts and not digits and parts[-1].value >= 20 and found[1] in _AND:
            found = _WORD.match(passage, found.end())
        more = _parts(found[1].lower(), language) if found else ()
        if not found or not more or (parts and not _follows(parts[-1], more[0], bool(digits))):
            break
        parts, end = [*parts, *more], found.end()
    if not parts:
        return None
    scale = parts[-1].value if parts[-1].mark == "*" and parts[-1].value >= 1000 else Fraction(1)
    firstly = parts[0].mark == "#" and passage[at].isupper() and passage.startswith(",", end)
    sure = len(parts) > 1 or not (parts[0].mark == "~" or firstly)
    whole = Amount(_total(parts), unit, scale, sure)
    return _measured(whole, passage, end, language, rank=parts[-1].mark == "#")


@lru_cache(maxsize=4096)
def _value(written: str, code: str) -> Fraction | str:
    plain = re.sub(r" ?[x×*·] ?10\^\+?", "e", written)
    try:
        number = numbers.read(plain, code)
    except numbers.UnreadableError:
        return written
    if number.doubt:  # Its mark is the one that parts thousands in this language.
        return (
            Fraction(re.sub(r"[.,]", "", plain)) if plain.lstrip("-") == number.doubt else written
        )
    return written if number.rest else number.value


def _follows(last: _Part, part: _Part, digits: bool) -> bool:
    """Whether a word goes on with a number: `twenty-one`, but not `two three-year terms`."""
    if last.mark == "#":
        return False
    if part.mark == "*":
        return not digits or part.value >= 100 or last.mark != "*"
    if part.mark == "#" and last.mark == "~":  # One third.
        return part.value > 2
    return not digits and last.value >= 10 and last.value % 10 == 0 and part.value < last.value


def _total(parts: list[_Part]) -> Fraction:
    if len(parts) == 2 and (parts[0].mark, parts[1].mark) == ("~", "#"):
        return 1 / parts[1].value
    terms: list[Fraction] = []
    for value, mark in parts:
        smaller = Fraction(0)
        while mark == "*" and terms and (terms[-1] < value or value < 1):
            smaller += terms.pop()
        terms.append((smaller or 1) * value)
    return sum(terms, Fraction(0))


@cache
def _spellings(language: Language) -> list[tuple[re.Pattern[str], _Part]]:
    listed = [entry.rpartition("=")[::2] for entry in language.listed("amounts")]
    listed += [(rank, f"#{at}") for at, rank in enumerate(language.listed("ranks"), 1)]
    own = number_words(text.primary(language.code))
    listed += [(name, digits) for name, digits in own.items() if " " not in name]
    return [
        (re.compile(name), _Part(Fraction(value.lstrip("*~#")), value[0].strip("0123456789")))
        for name, value in listed
    ]


@lru_cache(maxsize=20_000)
def _parts(word: str, language: Language) -> tuple[_Part, ...]:
    """The numbers that make up a word: `dreihundert` has two."""
    parts, at = [], 0
    while at < len(word):
        at += 3 * bool(at and word.startswith("und", at))
        found = [
            (m.end(), part) for one, part in _spellings(language) if (m := one.match(word, at))
        ]
        if not found:
            return ()
        at, part = max(found, key=lambda one: one[0])
        parts.append(part)
    return tuple(parts)


def _measured(
    number: Amount, passage: str, end: int, language: Language, *, rank: bool
) -> tuple[Amount, int]:
    if era := _ERA.match(passage, end):
        stop = era.end() - bool(re.match(r"\.(?:$| [A-Z])", passage[era.end() - 1 : era.end() + 2]))
        return number._replace(unit="BCE" if era["before"] else ""), stop
    found = None if rank or not number.sure else language.cue(_UNIT).match(passage, end)
    if not found or number.unit:
        return number, end
    if found["percent"]:
        return number._replace(unit="%"), found.end()
    if found["scale"]:
        return number._replace(unit=_unit(f"°{found['scale'][0].upper()}")), found.end()
    name = found["unit"]
    if found["below"] and (unit := _unit(f"{name}/{re.split('[ /]', found['below'])[-1]}")):
        return number._replace(unit=unit), found.end()
    for size in (len(name), 1) if re.match(f"[{text.UNSPACED}]", name) else (len(name),):
        if name not in language.stop and (unit := _unit(name[:size])):
            return number._replace(unit=unit), found.start("unit") + size
    return number, end


@lru_cache(maxsize=4096)
def _unit(name: str) -> units.Unit | str:
    if units.is_whole(name):
        return units.exact(name) or ""
    named = (group for group in table("units")["aliases"] if group[0] in "$£€¥")
    return next((str(group[0]) for group in named if name.removesuffix("s") in group), "")
