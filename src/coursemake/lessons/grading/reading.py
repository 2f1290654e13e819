"""The patterns and tables that Python and the browser share, and the first steps of reading."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from typing import Any

from coursemake.core.files import resource

Outcome = str | int
"""`right`, `wrong`, the name of a reason, or the place of a wrong answer that was foreseen."""

_PASSES = 6
_LETTER = r"[^\W\d_]"


@cache
def table(name: str) -> dict[str, Any]:
    """One of the files in `tables/`."""
    return tomllib.loads((resource("lessons/grading/tables") / f"{name}.toml").read_text("utf-8"))


def _expanded(source: str) -> str:
    parts = table("reading")["parts"]
    return re.sub(r"<([a-z]+)>", lambda name: _expanded(parts[name[1]]), source.replace("\n", ""))


def _in_python(found: re.Match[str]) -> str:
    """A class or an escape, meaning what it does in JavaScript."""
    if not found[0].startswith("["):
        return "[0-9]" if found[0] == r"\d" else found[0]
    opening, letters, others = found[0].replace(r"\d", "0-9").partition("<L>")
    if not letters:
        # Ignoring case, Python alone takes the Turkish letters for an i.
        return f"(?:(?-i:(?![İı])){opening})" if "a-z" in opening else opening
    if others == "]":
        return _LETTER
    return f"(?!{_LETTER})[^{others}" if opening == "[^" else f"(?:{_LETTER}|[{others})"


@cache
def _compiled(source: str) -> re.Pattern[str]:
    translated = re.sub(r"\[(?:\\.|[^\]\\])*\]|\\.", _in_python, _expanded(source))
    return re.compile(translated, re.IGNORECASE | re.DOTALL)


def pattern(name: str) -> re.Pattern[str]:
    """A pattern of `reading.toml`."""
    return _compiled(table("reading")["patterns"][name])


@cache
def _rules(name: str) -> list[tuple[re.Pattern[str], str]]:
    return [
        (_compiled(source), re.sub(r"\$(\d)", r"\\g<\1>", new).replace("$$", "$"))
        for source, new in table("reading")["rewrites"][name]
    ]


@lru_cache(maxsize=256)
def rewrite(name: str, text: str) -> str:
    """Apply a list of rewrites. An answer is read again for each option, so the last are kept."""
    for old, new in _rules(name):
        text = old.sub(new, text)
    return text


def settle(name: str, text: str) -> str:
    """Apply a list of rewrites again and again, for what is nested."""
    for _ in range(_PASSES):
        before, text = text, rewrite(name, text)
        if text == before:
            break
    return text


@cache
def symbols() -> dict[str, str]:
    """The character for each LaTeX command."""
    small = {unicodedata.name(c).split()[-1].lower(): c for c in "αβγδεζηθικμνξπρστυφχψω"}
    capitals = {name.title(): letter.upper() for name, letter in small.items()}
    return small | capitals | dict(table("reading")["symbols"])


def tidy(text: str) -> str:
    """Text on one line, with LaTeX, raised digits and typography in plain characters."""
    text = settle("latex", unicodedata.normalize("NFKC", rewrite("scripts", text)))
    text = pattern("command").sub(lambda found: symbols().get(found[1], f" {found[1]}"), text)
    return rewrite("signs", text)


@cache
def number_words(language: str) -> dict[str, str]:
    """Small numbers and fractions in words, each with its digits."""
    own = table("words")["languages"].get(language, {})
    names = own.get("numbers", "").split()
    found = {name: str(value) for value, name in enumerate(names)}
    for tens, name in enumerate(own.get("tens", "").split(), 2):
        found[name] = f"{tens}0"
        found |= {f"{name} {names[ones]}": f"{tens}{ones}" for ones in range(1, 10)}
    for name, below in own.get("shares", {}).items():
        found |= {f"{one} {name}": f"1/{below}" for one in ("a", "one")}
        found |= {f"{names[above]} {name}s": f"{above}/{below}" for above in range(2, below)}
    return found | dict(own.get("others", {}))


def shared() -> dict[str, Any]:
    """All of the above, as the browser's script takes it."""
    reading, languages = table("reading"), table("words")["languages"]
    return {
        "parts": reading["parts"],
        "patterns": reading["patterns"],
        "rewrites": reading["rewrites"],
        "symbols": symbols(),
        "numbers": {code: number_words(code) for code in languages},
        "articles": {code: own.get("articles", "").split() for code, own in languages.items()},
        "contractions": {code: own.get("contractions", {}) for code, own in languages.items()},
        "keyboard": table("words")["keyboard"],
        "prefixes": table("words")["prefixes"].split(),
    }
