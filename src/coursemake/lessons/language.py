"""The cue words of each language, from `languages/*.yaml`.

A language without a file still gets all that its authors mark: terms, glossaries and exercises.
"""

import re
from functools import cache

import yaml

from coursemake.core import text
from coursemake.core.files import resource

_FOLDER = resource("lessons/languages")
_SCRIPTS = {
    "ja": "\u3040-\u30ff", "ko": "\uac00-\ud7af", "zh": "\u3400-\u9fff", "ar": "\u0620-\u064a",
    "he": "\u05d0-\u05ea", "el": "\u03ac-\u03ce", "hi": "\u0900-\u097f", "th": "\u0e00-\u0e7f",
}  # fmt: skip


class Language:
    """One language's cues. `languages/en.yaml` explains each."""

    def __init__(self, code: str) -> None:
        self.code = code
        base = text.primary(code)
        own = _data(base) if base in _known() else {}
        self.known = bool(own)
        self._cues = own.get("cues", {})
        self._headings = _data("en")["headings"].copy()
        for role, names in own.get("headings", {}).items():
            self._headings[role] += f"|{names}"
        self._say = own.get("say") or _data("und")["say"]
        self.stop = frozenset(self._cues.get("stop", "").split())
        self.numerals = self._cues.get("numerals", "").split()
        self._edges = ("", "") if base == "zh" else (r"(?<!\w)", r"(?!\w)")
        self._compiled: dict[str, re.Pattern[str]] = {}

    def pattern(self, name: str) -> str:
        """A cue as a regular expression, which matches nothing if the language lacks it."""
        cue = self._cues.get(name, "(?!)").replace("\n", "")
        return f"{self._edges[0]}(?:{cue}){self._edges[1]}"

    def listed(self, name: str) -> list[str]:
        """The entries of a cue that is a list."""
        return str(self._cues.get(name, "")).split()

    def cue(self, template: str) -> re.Pattern[str]:
        """A regular expression in which `<name>` stands for a cue. Letter case is ignored."""
        if template not in self._compiled:
            source = re.sub(r"(?<!\?P)<(\w+)>", lambda name: self.pattern(name[1]), template)
            self._compiled[template] = re.compile(source, re.IGNORECASE | re.DOTALL)
        return self._compiled[template]

    def role(self, heading: str) -> str:
        """What a heading says that its section is, such as `summary`, or nothing."""
        name = re.sub(r"^[\W\d]+|[\W\d]+$", "", heading)
        matching = (role for role, names in self._headings.items() if self._names(names, name))
        return next(matching, "")

    def _names(self, names: str, heading: str) -> bool:
        return bool(self.cue(names.replace("\n", "")).fullmatch(heading))

    def say(self, form: str, **parts: str) -> str:
        """The wording of a question."""
        return self._say[form].format(**parts)

    def content(self, passage: str) -> set[str]:
        """The stems of the words that carry a passage's meaning."""
        return {stem(word) for word in text.words(passage) if word not in self.stop}


def stem(word: str) -> str:
    """Enough of a word to know its plural and its near relatives by."""
    return (word[:-1] if len(word) > 3 and word.endswith("s") else word).removesuffix("e")[:6]


@cache
def language(code: str) -> Language:
    """The language with this code."""
    return Language(code)


def detect(sample: str) -> str:
    """The code of a text's language, `und` for another, or nothing if it is unclear."""
    sample = " ".join(piece.text for piece in text.pieces(sample[:8000]) if piece.kind == "text")
    letters = sum(map(str.isalpha, sample))
    for code, script in _SCRIPTS.items():
        if len(re.findall(f"[{script}]", sample)) > letters * (0.1 if code == "ja" else 0.25):
            return code
    # A lone letter is as likely to be a variable as a word.
    words = [word for word in text.words(sample) if len(word) > 1 or not word.isascii()]
    common = {code: [word for word in words if word in language(code).stop] for code in _known()}
    best = max(common, key=lambda code: (len(common[code]), code == "en"))
    if len(set(common[best])) >= 2 and len(common[best]) >= len(words) * 0.17:
        return best
    foreign = sum(not word.isascii() for word in words) > max(1, len(words) * 0.05)
    return "und" if foreign or len(words) >= 60 else ""


@cache
def _known() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.yaml") if path.stem != "und")


@cache
def _data(code: str) -> dict[str, dict[str, str]]:
    data: dict[str, dict[str, str]] = yaml.load(
        (_FOLDER / f"{code}.yaml").read_bytes(), yaml.CBaseLoader
    )
    return data
