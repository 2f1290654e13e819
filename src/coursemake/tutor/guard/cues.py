"""What the words around a value say of it. `cues.yaml` explains each cue."""

import re
from functools import cache, lru_cache

import yaml

from coursemake.core.files import resource
from coursemake.core.text import UNSPACED, primary
from coursemake.lessons.grading.reading import rewrite, tidy

_LETTER = r"[0-9A-Za-zÀ-ÖØ-öø-ɏЀ-ӿ]"
_EMPHASIS = re.compile(r"(?<![\w)*])(\*{1,3}|_{1,2})(?=[^\s*_])(.{1,300}?)(?<=\S)\1(?![\w(])")
_BULLET = re.compile(r"^ ?(?:[-*•>]|#+|\d{1,2}[.)]) (?=\S)", re.MULTILINE)
_GAP = re.compile(rf"(?<=[{UNSPACED}])(?=[A-Za-z0-9])|(?<=[A-Za-z0-9])(?=[{UNSPACED}])")
_NEAR = 80
"""Characters before a value in which a cue is looked for."""


def whole(source: str) -> str:
    """A regular expression that cuts no word. In a script without spaces, none does."""
    edge = f"(?:(?<!{_LETTER})|(?!{_LETTER}))"
    return f"{edge}(?:{source}){edge}"


@lru_cache(maxsize=512)
def cue(template: str, language: str) -> re.Pattern[str]:
    """A regular expression in which `<name>` stands for a cue."""
    source = re.sub(r"<(\w+)>", lambda name: whole("|".join(listed(name[1], language))), template)
    return re.compile(source, re.IGNORECASE)


def listed(name: str, language: str) -> list[str]:
    """A cue in a language, and in English."""
    own = (_data().get(code, {}) for code in dict.fromkeys((primary(language), "en")))
    return [cues[name].replace("\n", "") for cues in own if name in cues]


@lru_cache(maxsize=1024)
def plain(passage: str) -> str:
    """Text on one line, with no Markdown, and with LaTeX and typography in plain characters."""
    return tidy(unmarked(passage))


def unmarked(passage: str) -> str:
    """Text without Markdown's bullets, fences and emphasis, or characters that can't be seen."""
    even = _BULLET.sub("; ", re.sub("```[a-z]*", "\n", rewrite("even", passage)))
    return _GAP.sub(" ", _EMPHASIS.sub(r"\2", even.removeprefix("; ")))


def clauses(sentence: str, language: str) -> list[str]:
    """The clauses of a plain sentence, each with the mark that ends it."""
    parts = cue(r"(?<=[,;:.!?。])(?![\d,;:.!?])| - (?=[^\W\d]{2})|<turn>", language).split(sentence)
    return [part.strip() for part in parts if part.strip()]


def is_question(sentence: str) -> bool:
    """Whether a plain sentence or clause asks."""
    return sentence.rstrip("\"') ").endswith(("?", "吗", "吗。"))


def announces(before: str, language: str, cues: str = "<answer>") -> bool:
    """Whether a text ends in words such as `the answer is`."""
    return bool(cue(rf"(?:{cues})(?:[ :\"'$£€(]|<filler>)*$", language).search(before[-_NEAR:]))


def only_asks(sentence: str, language: str) -> bool:
    """Whether a sentence turns the learner's words back to them, and passes no verdict."""
    quotes = cue("<quoting>", language).search(sentence)
    return bool(quotes) and not cue(r"<confirming>|n't (?:that|it)\b", language).search(sentence)


@cache
def _data() -> dict[str, dict[str, str]]:
    data: dict[str, dict[str, str]] = yaml.load(
        resource("tutor/guard/cues.yaml").read_bytes(), yaml.CBaseLoader
    )
    return data
