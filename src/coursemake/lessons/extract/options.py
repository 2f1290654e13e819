"""The options of an author's exercise, and the one that her solution names."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from coursemake.core import text
from coursemake.lessons.extract.notes import lines
from coursemake.lessons.language import Language
from coursemake.sources.document import Block, line, passage

_LETTERED = re.compile(r"\(?([a-hA-H])[.)]\s+(.+)")


class Choice(NamedTuple):
    """A problem's stem and options."""

    stem: str
    options: list[str]
    labels: str = ""
    """What the first option is called: `1`, `a` or `A`, or `aA` if the case is not known."""


def choice(problem: Sequence[Block]) -> Choice:
    """The options that a problem's one counted list or its lettered lines give, if any."""
    counted = [block for block in problem if block.kind == "list" and block.ordered]
    if len(counted) == 1 and problem[0] is not counted[0] and 2 <= len(counted[0].children) <= 8:
        stem = passage(block for block in problem if block is not counted[0])
        options = [passage(item.children) for item in counted[0].children]
        if not any(item.number for item in counted[0].children):
            return Choice(stem, options, "1" if counted[0].ordered == "1" else "aA")
    rows = [line(spans) for block in problem for spans in lines(block)]
    lettered = [match for row in rows if (match := _LETTERED.fullmatch(row))]
    letters = "".join(match[1].lower() for match in lettered)
    typed = all(block.kind == "paragraph" for block in problem) and len(rows) > len(letters) >= 2
    if typed and "abcdefgh".startswith(letters) and _LETTERED.fullmatch(rows[-1]):
        stem = "\n\n".join(rows[: -len(letters)])
        return Choice(stem, [match[2] for match in lettered], lettered[0][1])
    return Choice(passage(problem), [])


def picked(
    asked: Choice, solution: Sequence[Block], key: str, language: Language
) -> tuple[int, str] | None:
    """Which option the solution names beyond doubt, and the reasons that it gives for that one."""
    levels = [_level(option) for option in asked.options]
    mark = r"[(`]?(?P<mark>[a-h1-8])[.)]?[`)]?"
    forms = (
        rf"{mark}$",
        rf"(?:<article> )?<answer> <is>:? (?:<answer> )?{mark}(?:[.:]|$)",
        rf"(?:<answer> )?{mark} (?:<is> )?(?:<article> )?<correct>(?: <answer>)?(?:[.:]|$)",
    )
    for form in forms:
        if named := language.cue(form).match(key.split("\n\n")[0]):
            others = language.cue(r"<answer>s? \d[^.]* <is> also|also <correct>").search(key)
            index = _meant(named["mark"], levels, asked.labels)
            rest = key[named.end() :].strip()
            reason = "" if re.search(r"(?<![\w-])[1-8]\b", rest) else rest
            return None if index is None or others else (index, reason)
    whole = _level(key)
    if whole in levels:
        return levels.index(whole), ""
    if (own := _LETTERED.fullmatch(whole)) and levels[ord(own[1]) - 97 :][:1] == [own[2]]:
        return ord(own[1]) - 97, ""
    verdicts = [passage(item.children) for block in solution[:1] for item in block.children]
    right = [n for n, one in enumerate(verdicts) if language.cue("<correct>").match(one)]
    if len(verdicts) == len(levels) and len(right) == 1 and solution[0].kind == "list":
        return right[0], verdicts[right[0]]
    return None


def _meant(mark: str, levels: list[str], labels: str) -> int | None:
    """`C` may be the third option, or the option that reads C. If it could be either, neither."""
    index = "abcdefgh12345678".index(mark.lower()) % 8
    by_label = index if index < len(levels) else None
    if mark.lower() not in levels:
        return None if mark.isdigit() and labels != "1" else by_label
    by_text = levels.index(mark.lower())
    is_label = ("1" if mark.isdigit() else "A" if mark.isupper() else "a") in labels
    return by_text if not is_label or by_label in (None, by_text) else None


def _level(option: str) -> str:
    return text.level(option.removeprefix("• ")).casefold().rstrip(".")
