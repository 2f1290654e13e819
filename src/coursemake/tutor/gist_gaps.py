"""Finds the word or phrase that a message offers for a gap."""

import re

from coursemake.core import text
from coursemake.lessons.grading import cloze, words
from coursemake.lessons.grading.grade import prepare
from coursemake.lessons.grading.key import BLANK
from coursemake.lessons.grading.reading import pattern, tidy
from coursemake.lessons.items import Item
from coursemake.tutor import gist_values, listening
from coursemake.tutor.catalogue import Material
from coursemake.tutor.gist_clauses import UnclearError, clauses, cue, peelings, stems

_PHRASE = 4
"""The most words in a filling, unless the item's own are longer."""
_WORD = re.compile(rf"[{text.UNSPACED}]|[^\W_{text.UNSPACED}]+")


def filled(item: Item, message: str) -> str:
    """What stands in the gap, if a message is the gap's sentence or a stretch of it."""
    before, blank, after = item.prompt.replace("(n)", "").partition(BLANK)
    left, right = _words(before), _words(after)
    for said in peelings(message.replace("(n)", ""), item.language) if blank else ():
        spans, typed = list(_WORD.finditer(said)), _words(said)
        start = max(n for n in range(len(left) + 1) if typed[:n] == left[len(left) - n :])
        size = max(n for n in range(len(right) + 1) if typed[len(typed) - n :] == right[:n])
        if start + size < 3 and start < 2:
            continue
        stop = spans[-size].start() if size else len(said)
        inside = said[spans[start - 1].end() if start else 0 : stop].strip(" ,:")
        if start + size > len(typed) or not inside.strip(".?") or "```" in inside:
            raise UnclearError("pasted")
        return inside if size else inside.removesuffix(".")
    return ""


def _words(passage: str) -> list[str]:
    return ["a" if word == "an" else word for word in map(str.casefold, _WORD.findall(passage))]


class Gap:
    """A cloze. Its key and its traps are alike to it: terms that a message may name."""

    def __init__(self, material: Material, item: Item) -> None:
        self.material, self.item, self.code = material, item, item.language
        fillings = prepare(item).key
        assert isinstance(fillings, list)
        self.fillings = fillings
        self.own = [one.literal[-1] for one in fillings]
        self.asked = set(stems(item.prompt.replace(BLANK, " "), self.code))

    def offered(self, message: str) -> str:
        """The one filling that a message puts forward."""
        if whole := next(filter(self._is_term, peelings(message, self.code)), None):
            return whole
        # Where the key is a small word itself, so may a wrong answer be.
        small = cue(self.code, "<small>|<talk>|<grammar>|<not>|<or>|<but>|<so>|<because>")
        if small.fullmatch(self.own[0]) and small.fullmatch(message):
            return message
        if inside := filled(self.item, message):
            return inside if self._is_term(inside) else self._among(inside)
        if listening.echoes(message, [self.item.prompt]) and not self._defined(message):
            raise UnclearError("pasted")
        return self._among(message)

    def _among(self, message: str) -> str:
        """The filling among a message's clauses."""
        key = self.fillings[0]
        if key.number and pattern("digit").search(self.own[0]):
            return gist_values.value(self.material, self.item, message)
        is_output = pattern("digit").search(message) and not cue(self.code, "<talk>").search(
            message
        )
        if key.style != "words" and (is_output or re.search(r"[^\w\s,.'?!]|\w\.\w", message)):
            return self._symbols(message)
        found = [one for one in clauses(message, self.code, self._is_term) if one.text]
        last = max((at for at, one in enumerate(found) if one.concludes), default=0)
        offers = [self._phrase(one.text) for one in found[last:]]
        if any(self._names_another(one.text) for one in found[last:] if len(found) > last + 1):
            raise UnclearError("several")
        offers = list(dict.fromkeys(filter(None, offers)))
        if len(offers) > 1 and any("," in one for one in self.own):
            return ", ".join(offers)
        if len(offers) != 1:
            raise UnclearError("several" if offers else "none")
        return self._single(offers[0])

    def _is_term(self, said: str) -> bool:
        return cloze.nearest(self.fillings, said, self.code) is not None

    def _names_another(self, said: str) -> bool:
        """Whether a clause that is no filling still has a term which the question lacks."""
        terms = [*self.material.vocabulary.within(said), *self.own]
        new = set(stems(said, self.code)) - self.asked
        held = (set(stems(term, self.code)) for term in terms)
        return not self._phrase(said) and any(one and one <= new for one in held)

    def _symbols(self, message: str) -> str:
        """Code or maths, in which a comma or a `not` is no prose."""
        said = peelings(cue(self.code, " <because> ").split(message)[0], self.code)
        if whole := next(filter(self._is_term, (*said, self._alone(said[-1]))), None):
            return whole
        for name, reason in (("<not>", "negated"), (" <or> ", "several")):
            word = cue(self.code, name)
            if word.search(said[-1]) and not any(map(word.search, (*self.own, self.item.prompt))):
                raise UnclearError(reason)
        return said[-1]

    def _defined(self, said: str) -> str:
        """The side of `x is y` that is new, if the other is in the question's words."""
        for verb in cue(self.code, "<is>|: ").finditer(said):
            sides = said[: verb.start()].strip(), said[verb.end() :].strip()
            for new, old in (sides, sides[::-1]):
                told = stems(old, self.code)
                known = sum(word in self.asked for word in told)
                is_new = self._is_term(new) or not self.asked >= set(stems(new, self.code))
                if told and known >= 0.6 * len(told) and is_new and self._is_phrase(new):
                    self._check_alone(old)
                    return new
        return ""

    def _check_alone(self, rest: str) -> None:
        """The rest of a sentence may not offer a term as well."""
        added = set(stems(rest, self.code)) - self.asked
        if any(word in added for one in ("or", *self.own) for word in stems(one, self.code)):
            raise UnclearError("several")

    def _phrase(self, said: str) -> str:
        """The filling in a clause, or nothing if it is talk."""
        ways = peelings(said, self.code)
        if whole := next(filter(self._is_term, ways), None):
            return whole
        bare = peelings(self._defined(ways[-1]) or ways[-1], self.code)[-1]
        return bare if self._is_phrase(bare) else ""

    def _is_phrase(self, said: str) -> bool:
        own = {word for one in self.own for word in text.words(one)}
        signs = "<talk>|<grammar>" if len(said.split()) > 2 else "<talk>"
        talk = {one.casefold() for one in cue(self.code, signs).findall(said)} - own
        most = max(_PHRASE, *(len(text.words(one)) + 2 for one in self.own))
        numeral = talk == {"i"} and said.endswith(" I")
        return bool(said) and (numeral or not talk) and len(text.words(said)) <= most

    def _alone(self, said: str) -> str:
        """A phrase without the question's noun for its sort, as in `the upthrust force`."""
        named = cue(self.code, "(?:the )?(.+?)(?: (<sort>))?").fullmatch(said)
        return named[1] if named and self.asked >= set(stems(named[2] or "", self.code)) else said

    def _single(self, said: str) -> str:
        """A phrase that is one whole term."""
        code = self.code
        if self._is_term(said):
            return said
        listed = cue(code, "<or>|<and>|/")
        if listed.search(said.strip("/")) and not any(map(listed.search, self.own)):
            raise UnclearError("several")
        if self._is_term(alone := self._alone(said)):
            return alone
        typed, key = (f" {' '.join(stems(tidy(one), code))} " for one in (said, self.own[0]))
        if typed.strip() and typed != key and typed in key:
            raise UnclearError("part")
        crowded = len(words.split(said, code)) > len(words.split(self.own[0], code)) + 1
        if crowded and (
            (key.strip() and key in typed) or len(self.material.vocabulary.within(said)) > 1
        ):
            raise UnclearError("several")
        return said
