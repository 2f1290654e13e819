"""The plain check that runs before a judge: numbers, dates, names and negation."""

import re
from fractions import Fraction

from coursemake.core import text
from coursemake.lessons.entailment.plain_negation import reversal
from coursemake.lessons.entailment.plain_places import Places
from coursemake.lessons.entailment.plain_words import Token, read
from coursemake.lessons.grading.explanation_words import lexicon
from coursemake.lessons.language import Language

_CLEAR = 3.5
"""The fit from which a token of the passage stands in the place of one of the claim."""
_LONGEST_LIST = 24


def mismatch(claim: str, evidence: str, language: Language) -> str:
    """Why the evidence can't support the claim, as a clause, or nothing."""
    places = Places(read(claim, language), read(evidence, language))
    anchors = [at for at, one in enumerate(places.claim) if one.is_fact]
    facts = _Facts(places, evidence, language)
    for check in (facts.absent, facts.misplaced):
        if fault := next(filter(None, map(check, anchors)), ""):
            return fault
    return facts.exchanged() or reversal(places, language)


class _Facts:
    """The names, numbers and code of a claim, each looked for in a passage."""

    def __init__(self, places: Places, evidence: str, language: Language) -> None:
        self._places, self._language = places, language
        self._symbols = set(re.findall(r"[\w.]*\w", text.bare(evidence)))
        self._acronyms = _acronyms(places.passage)
        self._claimed = _acronyms(places.claim)
        self._keys = {token.key for token in places.claim}

    def absent(self, at: int) -> str:
        """The fault of a token that the passage lacks."""
        token = self._places.claim[at]
        if not (token.sure or self._stands_for_pronoun(at)) or self._own(at):
            return ""
        if token.kind == "number":
            other = next(iter(self._places.having(token.key)), None)
            if other is not None:
                return self._instead(at, other)
            return f"the number {token.text} is not in the passage"
        if token.kind == "code":
            shown = text.code(text.shorten(token.text, 60))
            return "" if token.key in self._symbols else f"{shown} is not in the passage"
        spelt = self._claimed.get(at, set()) & self._symbols
        if spelt or all(self._is_word(part) for part in token.parts):
            return ""
        return f"the name “{token.text}” is not in the passage"

    def misplaced(self, at: int) -> str:
        """The fault of a token in whose place the passage has another."""
        places, token = self._places, self._places.claim[at]
        own = self._own(at)
        if token.kind == "name" and not token.sure and not own and self._is_word(token.key):
            own = places.having(token.key)
        fit = max((places.fit(at, there) for there in own), default=0)
        shared = max((places.shared(there, token) for there in own), default=0)
        rivals = [
            (places.fit(at, there), places.shared(there, token), there)
            for there in places.around(at)
            if there not in own and self._rivals(token, places.passage[there])
        ]
        for its_fit, its_shared, there in sorted(rivals, reverse=True)[:3]:
            if its_shared < shared or self._listed(at, there, own) or self._turned(at, there, own):
                continue
            if its_fit >= _CLEAR and its_fit > fit + (
                1 if _sort(token) == _sort(places.passage[there]) else 3
            ):
                return self._instead(at, there)
            if its_shared >= 2 * shared + 2 and self._strayed(token, places.passage[there], own):
                return self._instead(at, there)
        return ""

    def exchanged(self) -> str:
        """The fault of a sentence that is copied with one fact changed, wherever that stands."""
        found = self._places.exchanged()
        if not found or found[1] in self._own(found[0]):
            return ""
        token, other = self._places.claim[found[0]], self._places.passage[found[1]]
        return self._instead(*found) if self._rivals(token, other) else ""

    def _stands_for_pronoun(self, at: int) -> bool:
        """Whether a claim's first word says whom a passage means by the `she` that opens it."""
        token, passage = self._places.claim[at], self._places.passage
        opener = self._language.cue("<unnamed>|<unnamed_owner>")
        is_name = not at and token.kind == "name" and not self._common(token)
        return bool(is_name and passage and opener.fullmatch(passage[0].text))

    def _instead(self, at: int, there: int) -> str:
        one, other = self._places.claim[at].text, self._places.passage[there].text
        return f"the passage has “{text.shorten(other, 60)}” where the claim has “{one}”"

    def _own(self, at: int) -> list[int]:
        """Where the passage has a token of the claim, in any of its forms."""
        places, token = self._places, self._places.claim[at]
        if token.amount:
            keys = token.amount.keys(claimed=True)
            if token.amount.unit == "decade" and isinstance(token.amount.value, Fraction):
                keys = {token.amount.size(), *((token.amount.value + n, "") for n in range(10))}
            return places.having(*keys)
        if token.kind == "code":
            return places.having(token.key)
        found = places.having(token.key, *token.parts, *self._claimed.get(at, ()))
        same = [there for there in found if self._same(at, places.passage[there])]
        short = token.parts[-1] if token.text.isupper() or len(token.parts) == 1 else ""
        return same or [there for there, all_ in self._acronyms.items() if short in all_][:20]

    def _same(self, at: int, other: Token) -> bool:
        """Whether two names are one, as `Darwin` and `Charles Darwin` are."""
        token = self._places.claim[at]
        one, two = set(token.parts), set(other.parts)
        if token.key == other.key or other.key in self._claimed.get(at, ()):
            return True
        if not two or len(one) < len(token.parts) or not (one <= two or two <= one):
            return False
        longer = max(token, other, key=lambda name: len(name.parts))
        words = longer.text.split()
        kept = {at for at, part in enumerate(longer.parts) if part in one & two}
        beside = (
            word for at, word in enumerate(words) if at not in kept and {at - 1, at + 1} & kept
        )
        return not any(map(self._language.cue("<qualifying>").fullmatch, beside))

    def _is_word(self, key: str) -> bool:
        """Whether the passage has a word on its own, and not only in a longer name."""
        return any(len(self._places.passage[there].parts) < 2 for there in self._places.having(key))

    def _rivals(self, token: Token, other: Token) -> bool:
        if token.kind != other.kind:
            return False
        if token.kind == "name":
            common = not (token.sure or other.sure) and all(map(self._common, (token, other)))
            return not common
        return token.sure or other.sure

    def _common(self, token: Token) -> bool:
        return bool(self._language.cue("<common>").fullmatch(token.text))

    def _strayed(self, token: Token, other: Token, own: list[int]) -> bool:
        """Whether the sentence most like the claim has a like token, which the claim leaves out."""
        if other.key in self._keys or not other.sure:
            return False
        if token.amount and other.amount:
            alike = token.amount.size()[1] == other.amount.size()[1]
            return token.sure and alike and _sort(token) == _sort(other)
        unknown = token.kind == "name" and not (own or token.sure or self._common(token))
        return unknown and _sort(other) == "name"

    def _turned(self, at: int, there: int, own: list[int]) -> bool:
        """Whether one of the two is passive, so that its names have changed places."""
        by = lexicon(text.primary(self._language.code)).agent
        claim, passage = self._places.claim, self._places.passage
        return bool(own) and (claim[at - 1].key in by) != (passage[there - 1].key in by)

    def _listed(self, at: int, there: int, own: list[int]) -> bool:
        """Whether the passage lists the two together, so that their order says nothing."""
        claim, passage = self._places.claim, self._places.passage
        if any(claim[one].key == claim[at].key for one in self._list(claim, at)):
            return False
        return not set(own).isdisjoint(self._list(passage, there))

    def _list(self, tokens: list[Token], at: int) -> list[int]:
        """The others of its kind that commas and an `and` join a token to."""
        found, joined = [], False
        for step in (-1, 1):
            for there in range(at + step, at + step * _LONGEST_LIST, step):
                token = tokens[there] if 0 <= there < len(tokens) else None
                if token and token.kind == tokens[at].kind:
                    found.append(there)
                elif token and self._language.cue("<joining>").fullmatch(token.text):
                    joined = True
                elif not token or not self._language.cue("<article>|,").fullmatch(token.text):
                    break
        return found if joined else []


def _sort(token: Token) -> str:
    """A year is seldom mistaken for another number, or a month for another name."""
    if token.key.startswith("month "):
        return "month"
    return "year" if re.fullmatch(r"1\d{3}|20\d\d", token.text) else token.kind


def _acronyms(tokens: list[Token]) -> dict[int, set[str]]:
    """For each name of several words, the initials by which it may go: `US` and `USA`."""
    found: dict[int, set[str]] = {}
    for at, token in enumerate(tokens):
        if token.kind != "name":
            continue
        own = _initials(token)
        spellings = {own}
        after = tokens[at + 1 : at + 3]
        if [one.kind for one in after] == ["stop", "name"]:
            spellings |= {
                own + link + _initials(after[1]) for link in ("", after[0].text[0].upper())
            }
        if spellings := {one for one in spellings if len(one) > 1}:
            found[at] = spellings | ({"USA"} if "US" in spellings else set())
    return found


def _initials(name: Token) -> str:
    return "".join(word[0] for word in name.text.split())
