"""Matches typed text against fillings: words, code, maths or numbers."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from coursemake.core import text
from coursemake.lessons.grading import names, numbers, numeric, numeric_key, units, words
from coursemake.lessons.grading.key import BLANK, Gradable
from coursemake.lessons.grading.numbers import UnreadableError
from coursemake.lessons.grading.numeric_key import ERAS, NumericKey
from coursemake.lessons.grading.reading import Outcome, pattern, rewrite, settle, symbols, tidy
from coursemake.lessons.grading.words import DOUBT, OTHER, SAME, TYPO, Word

Style = Literal["words", "code", "maths"]
LITERAL = -1
"""Nearer than `SAME`: spelt exactly as the author spelt it."""

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
_STYLES: dict[str, Style] = {"code": "code", "block": "code", "math": "maths", "display": "maths"}


class Filling(NamedTuple):
    """A right or a wrong answer, in each way that it may be typed."""

    outcome: Outcome
    style: Style
    literal: list[str]
    spellings: list[str]
    """Of code or maths, evened out."""
    phrases: list[list[Word]]
    number: NumericKey | None
    formula: str = ""


def prepare(item: Gradable, answers: Sequence[tuple[str, Outcome]]) -> list[Filling]:
    """The fillings of a cloze."""
    around = [p.kind for p in text.pieces(item.prompt) if BLANK in p.text and p.kind != "text"]
    style = _STYLES[around[0]] if around else None
    before, _, after = item.prompt.partition(BLANK)
    left, right = re.search(r"\w+ $", before[-40:]), re.match(r" \w+", after)
    beside = (left[0] if left and after else "", right[0] if right else "")
    return [filling(answer, outcome, item, style, beside) for answer, outcome in answers]


@lru_cache(maxsize=8192)
def filling(
    answer: str,
    outcome: Outcome,
    item: Gradable,
    style: Style | None = None,
    beside: tuple[str, str] = ("", ""),
) -> Filling:
    """One answer. The words beside its blank may be typed with it."""
    pieces = text.pieces(answer.strip())
    style = style or (_STYLES.get(pieces[0].kind) if len(pieces) == 1 else None) or "words"
    bare = "".join(piece.text for piece in pieces)
    literal = list(dict.fromkeys(rewrite("even", one) for one in (answer, bare)))
    if style == "code":
        return Filling(outcome, style, literal, [_code(literal[-1])], [], None)
    plain = tidy(literal[0])
    number = _number(item, answer, plain)
    formula = names.formula(plain, item.prompt) if outcome == "right" else ""
    if style == "maths":
        ways = [plain, settle("unbraced", plain), rewrite("bracketed", plain)]
        spellings = list(dict.fromkeys(map(_maths, ways)))
        return Filling(outcome, style, literal, spellings, [], number, formula)
    ways = [plain, plain.translate(_UMLAUTS), *names.spellings(plain)]
    if glossed := re.fullmatch(r"(.{3,}) \(([A-Z]{2,}[a-z]?)\)", plain):
        ways += glossed.groups()
    if outcome == "right":
        ways += [beside[0] + plain, plain + beside[1]]
    phrases = [words.prepare(way, item.language) for way in dict.fromkeys(ways)]
    return Filling(outcome, style, literal, [], [one for one in phrases if one], number, formula)


def _number(item: Gradable, answer: str, plain: str) -> NumericKey | None:
    """The key of an answer that is a number. `1990s` and `3D` are words."""
    with suppress(UnreadableError):
        unit = numbers.read(plain, item.language).rest
        apart = unit in ("%", "°", "°C", "°F") or plain.endswith(f" {unit}")
        if unit in ("", *ERAS) or pattern("money").search(unit) or (apart and units.is_whole(unit)):
            return numeric_key.prepare(item.replace(unit=""), [(answer, "right")])
    return None


def _code(typed: str) -> str:
    return rewrite("code", typed)


def _maths(plain: str) -> str:
    named = pattern("name").sub(lambda found: symbols().get(found[0], found[0]), plain)
    even = settle("brackets", rewrite("maths", named)).replace("_", "")
    if not pattern("sum").search(even):
        return even
    addends = pattern("addend").findall(even)
    if "".join(addends) != even:
        return even
    return "".join(sorted(one if one[0] in "+-" else f"+{one}" for one in addends))


def gaps(fillings: list[Filling], typed: str, language: str) -> list[tuple[int, int]]:
    """How far a text is from each filling, and by how many edits."""
    found = [(OTHER, 0)] * len(fillings)
    for way in dict.fromkeys((typed, settle("hedge", typed))):
        plain = tidy(way)
        spelt = {"code": _code(way), "maths": _maths(plain), "words": ""}
        said = words.split(plain, language)
        for at, one in enumerate(fillings):
            if way in one.literal:
                gap = (LITERAL, 0)
            elif spelt[one.style] in one.spellings or (
                one.number and numeric.grade(one.number, way, language) == "right"
            ):
                gap = (SAME, 0)
            else:
                compared = (words.compare(said, phrase) for phrase in one.phrases if said)
                gap = min(compared, default=(OTHER, 0))
            found[at] = min(found[at], gap)
    return found


def nearest(
    fillings: list[Filling], typed: str, language: str, furthest: int = TYPO
) -> Outcome | None:
    """The outcome of the filling that a text names, or `spelling` if that is in doubt."""
    found = gaps(fillings, typed, language)
    best = min(found)
    if best[0] == OTHER:
        return None
    if best[0] < TYPO:
        tied = [one.outcome for one, gap in zip(fillings, found, strict=True) if gap == best]
    else:
        close = zip(fillings, found, strict=True)
        tied = [one.outcome for one, gap in close if gap[0] < OTHER and gap[1] <= best[1]]
    if best[0] <= SAME and "right" in tied:
        return "right"
    if "right" not in tied and best[0] == DOUBT and any(f.outcome == "right" for f in fillings):
        return None
    return tied[0] if len(set(tied)) == 1 and best[0] <= furthest else "spelling"


def grade(fillings: list[Filling], typed: str, language: str) -> Outcome:
    """The outcome of an answer. The first filling is the key."""
    key, meant = fillings[0], settle("hedge", typed)
    outcome = _named(fillings, typed, language)
    if outcome is None and key.style == "words":
        outcome = _glossed(fillings, meant, language)
    if outcome is not None:
        return outcome
    if key.number and pattern("digit").search(key.literal[0]):
        return numeric.grade(key.number, meant, language)
    if key.style == "words":
        several = pattern("either").search(meant) and not pattern("either").search(key.literal[0])
        return "several" if several else _reworded(fillings, tidy(meant), language)
    spelt = _code(meant) if key.style == "code" else _maths(tidy(meant))
    return "case" if spelt.lower() in map(str.lower, key.spellings) else "wrong"


def _named(fillings: list[Filling], typed: str, language: str) -> Outcome | None:
    meant = settle("hedge", typed)
    if not any(meant in one.literal for one in fillings):
        formulae = [one.formula for one in fillings if one.formula]
        if miscased := names.miscased(formulae, tidy(meant)):
            return miscased
    return nearest(fillings, typed, language)


def _glossed(fillings: list[Filling], typed: str, language: str) -> Outcome | None:
    """`newton (N)` is right if both parts are, and can't be judged if only one is."""
    found = pattern("gloss").search(typed)
    if not found or pattern("contrary").search(found[1]):
        return None
    parts = [_named(fillings, part, language) for part in found.groups()]
    if "right" not in parts:
        return None
    return "right" if parts[0] == parts[1] else "wording"


def _reworded(fillings: list[Filling], plain: str, language: str) -> Outcome:
    said = words.split(plain, language)
    phrases = (phrase for one in fillings if one.outcome == "right" for phrase in one.phrases)
    near = any(words.resembles(said, phrase) for phrase in phrases)
    return "wording" if near and not pattern("contrary").search(plain) else "wrong"
