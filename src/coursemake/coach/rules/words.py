"""How the plain rules read a person's words: by cues, and by stems."""

import re
import tomllib
from functools import cache, lru_cache
from typing import Any

import snowballstemmer

from coursemake.core.files import resource
from coursemake.core.text import UNSPACED, words

_LETTER = rf"[^\W{UNSPACED}]"
_EDGE = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))"
_STEM, _ENDING = 5, 2


@cache
def _cues() -> dict[str, Any]:
    data = tomllib.loads(resource("coach/rules/cues.toml").read_text("utf-8"))
    return data | dict(data.pop("concerns"))


@cache
def cue(name: str) -> re.Pattern[str]:
    """A cue of `cues.toml`, or a concern's. One that is not there matches nothing."""
    listed = "|".join(_cues().get(name, ["(?!)"]))
    return re.compile(f"{_EDGE}(?:{listed}){_EDGE}", re.IGNORECASE)


def telling(text: str) -> list[str]:
    """The words that say what a text is about."""
    return [one for one in words(text) if not cue("slight").fullmatch(one)]


@lru_cache(maxsize=20_000)
def gist(text: str) -> str:
    """The same for two wordings that differ only in marks, letter case and slight words."""
    return " ".join(telling(text) or words(text)) or text


@lru_cache(maxsize=20_000)
def _forms(word: str) -> frozenset[str]:
    """Its English stem and, for other languages, a long word without a short ending."""
    if not word.isalpha():
        return frozenset([word])
    cuts = (word[:end] for end in range(max(_STEM, len(word) - _ENDING), len(word)))
    return frozenset([word, snowballstemmer.stemmer("english").stemWord(word), *cuts])


def forms(some: list[str]) -> frozenset[str]:
    """All that these words may be known by."""
    return frozenset[str]().union(*map(_forms, some))


def among(some: list[str], others: list[str]) -> list[str]:
    """Those of some words that the others have, in any form."""
    known = forms(others)
    return [one for one in some if not known.isdisjoint(_forms(one))]


def covers(whole: list[str], part: list[str]) -> bool:
    """Whether there are words in a part, and the whole has them all."""
    return bool(part) and among(part, whole) == part


def is_away(text: str) -> bool:
    """Whether a thing is plainly done away from a screen."""
    return any(cue(one).search(text) for one in ("outdoors", "indoors")) and not any(
        cue(one).search(text) for one in ("screen", "learn")
    )
