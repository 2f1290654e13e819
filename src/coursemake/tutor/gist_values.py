"""Finds the number or the expression that a message ends up with."""

import re

from coursemake.core import text
from coursemake.lessons.grading.reading import number_words
from coursemake.lessons.items import Item
from coursemake.tutor.catalogue import Material
from coursemake.tutor.gist_clauses import Clause, UnclearError, clauses, cue, peelings

_NAMES = "sqrt|root|pi|sin|cos|tan|exp|log|ln|abs"
_WORD = re.compile(rf"(?<![\w\\/^*+(])(?!(?:{_NAMES})\b)[^\W\d_][^\W\d_']+(?:'\w+)?(?![\w(^*/+])")
_NUMBER = re.compile(r"(?:(?:minus|negative) |[-+] ?)?[$£€(]?(?<![a-z^])\.?[\d½¼¾π√]")
_OPERATION = r"[\w)²³] ?[-+*/×÷] ?[\w(]|\d ?x ?\d|[=^]|<working>"
_TIMES = re.compile(r"(?<=[\w)²³]) [xX] (?=[\w(])|(?<=\d)[xX](?=\d)")


def value(material: Material, item: Item, message: str, *, symbolic: bool = False) -> str:
    """The last result of a message. Any value before it must be working."""
    code = item.language
    plain = re.sub(r" ?(?:=+>|-+>|[→⇒∴]) ?", " so ", message)
    is_list = item.kind == "algebra" and bool(cue("en", "<or>|[,±]").search(item.answer))
    if is_list:
        last = cue(code, "<so>").split(cue(code, "<because>").split(plain)[0])[-1]
        return cue(code, r"^[^\d=]*<is>:? ").sub("", peelings(last, code)[-1])
    found = [
        Clause(part.strip(), one.concludes and not at)
        for one in clauses(plain, code, lambda _: False)
        for at, part in enumerate(cue(code, " (?!plus)<and> (?!a half)").split(one.text))
        if _has_value(part, code, symbolic=symbolic)
    ]
    if not found:
        raise UnclearError("")
    if any(cue(code, "<or>").search(one.text) for one in found):
        raise UnclearError("several")
    *before, last_one = found
    steps = [one for one in before if not _is_working(one.text, code)]
    if steps and not last_one.concludes:
        raise UnclearError("several")
    return _result(material, item, last_one.text, symbolic=symbolic)


def _has_value(said: str, code: str, *, symbolic: bool) -> bool:
    last = text.words(said)[-1:]
    named = bool(last) and last[0] in number_words(text.primary(code))
    return named or bool(re.search(r"[\d½¼¾π]" + r"|[=^+*/]" * symbolic, said))


def _is_working(said: str, code: str) -> bool:
    """Whether it works something out, and does not only offer a value."""
    sides = cue(code, "=|<is>").split(said)
    return len(sides) > 1 and any(
        re.search(r"\d", side) and cue(code, rf"{_OPERATION}|\d[a-z]").search(side)
        for side in sides[:-1]
    )


def _result(material: Material, item: Item, said: str, *, symbolic: bool) -> str:
    code = item.language
    said = peelings(said, code)[-1]
    if symbolic and "=" in item.answer and "=" in said:
        return _without_subject(material, item, said, symbolic=True)
    *before, last = cue(code, r"[=≈]|: |<is>(?= ?\S)").split(said)
    if before and not _has_value(last, code, symbolic=symbolic):
        before, last = [*before[1:], last], before[0]
    if len(before) == 1 and not symbolic and _is_unsolved(item, before[0]):
        raise UnclearError("unworked")
    if any(re.fullmatch(r"-?[\d.]+", side.strip()) for side in before[-1:]):
        raise UnclearError("several")
    _check_subject(material, item, " ".join(before))
    return _without_subject(material, item, peelings(last, code)[-1], symbolic=symbolic)


def _is_unsolved(item: Item, side: str) -> bool:
    """Whether the question's unknown has yet to stand alone, as in `2x = -6`."""
    maths = " ".join(one.text for one in text.pieces(item.prompt) if one.kind != "text")
    letters = "".join(re.findall(r"(?<![\\a-z])[a-z](?![a-z])", maths))
    bound = rf"[-\d+*/(] ?[{letters}](?![a-z])|(?<![a-z])[{letters}] ?[-+*/^²]"
    return bool(letters and re.search(bound, _TIMES.sub("*", side)))


def _without_subject(material: Material, item: Item, said: str, *, symbolic: bool) -> str:
    """A value without the words before it, and those after it that are no unit."""
    code = item.language
    if symbolic:
        start = 0
        while (word := _WORD.match(said, start)) and not re.match(r" ?[-+=] ", said[word.end() :]):
            start = word.end() + 1
    else:
        start = number.start() if (number := _NUMBER.search(said)) else 0
    _check_subject(material, item, said[:start])
    talk = cue(code, "<talk>").search(cue(code, "<lead>|<small>").sub(" ", said[:start]))
    if talk or cue(code, r"(?:than|[<>≤≥]|under|over|least|most) ?$").search(said[:start]):
        raise UnclearError("")
    rest = cue(code, r" (?:left|in total|of|for|after|at|by)\b\D*$").sub("", said[start:])
    return rest.strip()


def _check_subject(material: Material, item: Item, words: str) -> None:
    """A number in talk of something else is no answer, as in `my brother is 8`."""
    bare = cue(item.language, "<lead>|<small>|<working>|<is>").sub(" ", words)
    said = material.language.content(" ".join(_WORD.findall(bare)))
    foreign = said - material.stems - material.language.content(item.prompt)
    personal = cue(item.language, r"^(?:i'?m|i am|i have|we|my)\b(?! (?:answer|guess))")
    if 2 * len(foreign) > len(said) or personal.search(words.strip()):
        raise UnclearError("")
