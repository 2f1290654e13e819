"""Takes a message apart: what it asserts, without its reasons and what it denies."""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from coursemake.core import text
from coursemake.core.files import resource
from coursemake.lessons.grading.reading import settle
from coursemake.lessons.language import stem

_LETTER = f"[^\\W{text.UNSPACED}]"
_STOPS = r"[,;.!?…]+(?: |$)|[\n。]|(?<=[^\x00-\x7f])[,;]"
_LAYERS = 5


class UnclearError(Exception):
    """A message puts no one answer forward. The argument names the reason."""


class Clause(NamedTuple):
    """Something that a message asserts."""

    text: str
    concludes: bool
    """Whether it follows a word such as `so`."""


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(resource("tutor/gist.toml").read_text("utf-8"))


def sentences(code: str) -> dict[str, str]:
    """The reasons in a language, or else in English."""
    return dict(_table().get(text.primary(code), _table()["en"])["say"])


@cache
def cue(code: str, template: str) -> re.Pattern[str]:
    """A regular expression in which `<name>` stands for a list of `gist.toml`."""

    def listed(name: re.Match[str]) -> str:
        own = (_table().get(one, {}).get(name[1]) for one in (text.primary(code), "en"))
        forms = "|".join(dict.fromkeys(filter(None, own))).replace("\n", "")
        edge = f"(?:(?<!{_LETTER})(?<!\\w['-])|(?!{_LETTER}))"
        return f"(?:{edge}(?:{forms})(?:(?!{_LETTER}|['-]\\w)|(?<!{_LETTER})))"

    return re.compile(re.sub(r"<([a-z]+)>", listed, template), re.IGNORECASE)


def peelings(said: str, code: str) -> list[str]:
    """A text, and what is left as each word of framing comes off. The last is the barest."""
    ways = [said.strip()]
    for template in (r"[ ,.!?]+$", r"[ ,]*(?<=.)<tail>$", r"^<lead>[ ,:.!]*"):
        for _ in range(_LAYERS):
            if (bare := cue(code, template).sub("", ways[-1])) and bare != ways[-1]:
                ways.append(bare)
    return ways


def stems(said: str, code: str, without: str = "<small>") -> list[str]:
    """The stems of a text's words, in order."""
    return [_stem(word) for word in text.words(cue(code, without).sub(" ", said))]


def _stem(word: str) -> str:
    """All of a word but its ending, as a short stem would take `conditioned` for `conditioning`."""
    return re.sub(r"(?<=...)(?:e?s|e)$", "", word) if len(word) > 6 else stem(word)


def clauses(message: str, code: str, is_whole: Callable[[str], bool]) -> list[Clause]:
    """What a message asserts. `is_whole` knows an answer that has a comma or a `not` in it."""
    message = cue(code, r"(?s)^.+<rather>[ ,]*(?=\w|-)").sub("", message)
    parts = cue(code, "(<because>|<so>)").split(message)
    found, denied = [], []
    for joint, part in zip(["", *parts[1::2]], parts[::2], strict=True):
        ways = peelings(part, code)
        if cue(code, "<because>").fullmatch(joint):
            if cue(code, r"<or> (?:<lead> )|, <or>|<but> (?:<lead> )").search(part):
                raise UnclearError("several")
        elif whole := next(filter(is_whole, ways), None):
            found.append(Clause(whole, bool(joint)))
        else:
            kept, denials = _pieces(_unframed(ways, code), code, is_whole)
            found += [Clause(one, bool(joint) and not at) for at, one in enumerate(kept)]
            denied += denials
    if denied and (not found or any(_is_withdrawn(one, found, code) for one in denied)):
        raise UnclearError("negated")
    return found


def _pieces(part: str, code: str, is_whole: Callable[[str], bool]) -> tuple[list[str], list[str]]:
    """What a sentence asserts, and what it denies. A denial runs on until a fresh start."""
    kept: list[str] = []
    denied: list[str] = []
    for stretch in cue(code, "<but>").split(part):
        denying = False
        for piece in filter(None, map(str.strip, re.split(_STOPS, stretch))):
            bare = settle("hedge", piece)
            said, denial = (bare, None) if is_whole(bare) else _asserted(bare, code)
            if denying and not cue(code, "<lead>").match(piece):
                continue
            denying = denial is not None
            kept += [said] if said else []
            denied += [] if denial is None else [denial]
    # In `x, y is wrong` the denial may reach back as well.
    return ([] if cue(code, "<is> <not>$").search(part) and denied else kept), denied


def _unframed(ways: list[str], code: str) -> str:
    """A text with its doubts off, as `not sure` denies nothing."""
    return next((way for way in ways if not cue(code, "<not>").search(way)), ways[-1])


def _asserted(piece: str, code: str) -> tuple[str, str | None]:
    """What a piece asserts, and what it denies. `8 not 4` does both."""
    if cue(code, "(?:<lead>|<tail>| )+").fullmatch(piece):
        return "", None
    if not (denial := cue(code, "<not>").search(piece)):
        return piece, None
    before, after = piece[: denial.start()].strip(), piece[denial.end() :].strip()
    contrast = denial[0].lower() == "not" and not cue(code, "<is>|<talk>|<grammar>|<or>").search(
        before
    )
    is_bare = cue(code, r"(?:<lead>|<small>| )*|.*<small>").fullmatch(before)
    return (before if contrast and after and (len(before) == 1 or not is_bare) else ""), (
        after if contrast else f"{before} {after}"
    )


def _is_withdrawn(denial: str, found: list[Clause], code: str) -> bool:
    """Whether a denial is of something that the message asserts, or of nothing in particular."""
    words = set(stems(denial, code, "<lead>|<small>"))
    return not words or any(words >= set(stems(one.text, code) or "?") for one in found)
