"""Finds the option that a message picks, or the order that it gives."""

import re
from contextlib import suppress
from string import ascii_uppercase

from coursemake.core import text
from coursemake.lessons.grading import choice, cloze
from coursemake.lessons.grading.reading import tidy
from coursemake.lessons.items import Item
from coursemake.tutor import gist_values
from coursemake.tutor.catalogue import Material
from coursemake.tutor.gist_clauses import UnclearError, clauses, cue, peelings, stems

_LEAST_SHARE = 1 / 3
"""How much of an option's wording names it."""
_PLACES = ("first", "second", "third", "fourth", "fifth")


def option(material: Material, item: Item, message: str) -> str:
    """The text of the one option that a message names."""
    code, key = item.language, choice.prepare(item)
    message = re.sub(r"(?i)^([a-z]) cos ", r"\1 because ", message)
    if all(one.number or one.style == "maths" for one in key.options):
        with suppress(UnclearError):
            return item.options[_by_value(material, item, key, message)].text
    found = clauses(message, code, lambda way: _whole(key, way, code) is not None)
    last = max((at for at, one in enumerate(found) if one.concludes), default=0)
    for said in (found[last:], found):
        if any(
            cue(code, "<or>").search(one.text) and _whole(key, one.text, code) is None
            for one in said
        ):
            raise UnclearError("several")
        named = {at for one in said for at in _named(item, key, one.text)}
        if len(named) > 1:
            raise UnclearError("several")
        if named:
            return item.options[named.pop()].text
    raise UnclearError("")


def _whole(key: choice.ChoiceKey, said: str, code: str) -> int | None:
    """The option that a text is. A number in a sentence is never a place."""
    if not re.match(r"[(\[]*\d", said):
        return choice.place(key, said, code)
    return at if isinstance(at := cloze.nearest(key.options, said, code), int) else None


def _by_value(material: Material, item: Item, key: choice.ChoiceKey, message: str) -> int:
    if re.match(r"(?i)[a-z][,.):]? (?![-+=]|is )", peelings(message, item.language)[-1]):
        raise UnclearError("")
    symbolic = not all(one.number for one in key.options)
    said = gist_values.value(material, item, message, symbolic=symbolic)
    if not isinstance(at := cloze.nearest(key.options, said, item.language), int):
        raise UnclearError("")
    return at


def _named(item: Item, key: choice.ChoiceKey, said: str) -> set[int]:
    """The options that a clause names, by letter or in words."""
    code = item.language
    ways = peelings(said, code)
    if (at := next((n for w in ways if (n := _whole(key, w, code)) is not None), None)) is not None:
        return {at}
    if len(parts := cue(code, " <and> |/").split(ways[-1])) > 1 and not _worded(item, ways[-1]):
        return {at for part in parts if part.strip() for at in _named(item, key, part)}
    letters = ascii_uppercase[: len(item.options)]
    # Before other words, `a` is an article.
    if labelled := re.fullmatch(rf"([{letters}{letters[1:].lower()}]) (.+)", ways[-1]):
        rest = _named(item, key, labelled[2])
        if labelled[1] != "A" or rest == {0}:
            return {choice.position(labelled[1]), *rest} if rest else set()
    if any(one.style == "code" for one in key.options):
        return _placed(item, ways[-1])
    return _worded(item, ways[-1]) or _placed(item, ways[-1]) or _defined(item, key, ways[-1])


def _placed(item: Item, said: str) -> set[int]:
    """The option that `the second one` names."""
    found = re.fullmatch(r"(?:the )?(\w+) (?:one|option|answer)", said.lower())
    places = dict(zip(_PLACES, range(len(item.options)), strict=False))
    places["last"] = len(item.options) - 1
    return {places[found[1]]} if found and found[1] in places else set()


def _defined(item: Item, key: choice.ChoiceKey, said: str) -> set[int]:
    """The option that is the subject of a sentence on the question, and any in the rest of it."""
    code = item.language
    subject, *rest = cue(code, " <is> ").split(said, maxsplit=1)
    told, asked = set(stems(" ".join(rest), code)), set(stems(item.prompt, code))
    if len(subject) < 2 or not told & asked or (at := _whole(key, subject, code)) is None:
        return set()
    options = (set(stems(one.text, code)) - asked for one in item.options)
    return {at, *(other for other, own in enumerate(options) if own and own <= told)}


def _worded(item: Item, said: str) -> set[int]:
    """The options whose words a clause has, in their order, with none but the question's."""
    code = item.language
    options = [stems(tidy(one.text), code) for one in item.options]
    asked = set(stems(item.prompt, code)) - {word for one in options for word in one}
    words = [word for word in stems(said, code, "<small>|<is>") if word not in asked]
    if (
        not words
        or all(len(word) == 1 and word.isascii() for word in words)
        or re.search(r"[-+=^]\s?\d", said)
    ):
        return set()
    heads = [cue(code, ",|<because>|\\(").split(one.text)[0] for one in item.options]
    fits = {}
    for at, (own, head) in enumerate(zip(options, heads, strict=True)):
        rest = iter(own)
        if all(word in rest for word in words):
            run = f" {' '.join(words)} " in f" {' '.join(own)} "
            fits[at] = (words == stems(head, code), run)
    best = {at for at, fit in fits.items() if fit == max(fits.values())}
    if len(best) != 1:
        return best
    head = heads[min(best)]
    enough = said.endswith(" one") or len(words) >= _LEAST_SHARE * len(stems(head, code))
    return best if enough and not cue(code, "<not>|\\b(?:non|without)\\b").search(head) else set()


def order(item: Item, message: str) -> str:
    """The letters of an order, without the words around them."""
    code = item.language
    said = peelings(cue(code, "<because>").split(message)[0], code)[-1]
    if cue(code, "<or>").search(said):
        raise UnclearError("several")
    # These turn an order round, as in `a after b`.
    if cue(code, r"<not>|\b(?:after(?! that)|before)\b").search(said):
        return said
    if re.search(
        r"(?i)\w.* [a-z] (?:is |comes |goes )?first$|\blast\b.*\b[a-z]\b.*\b[a-z]\b", said
    ):
        return said
    bare = cue(code, r"(?!a\b)(?:<working>|<so>|<is>|<and>|<small>)").sub(" ", said)
    labels = text.words(bare)
    return ", ".join(labels) if all(len(label) == 1 for label in labels) and labels else said
