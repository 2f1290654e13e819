"""Whether a claim denies what its passage asserts, or asserts what it denies."""

from collections import Counter
from itertools import pairwise

from coursemake.lessons.entailment.plain_places import Places
from coursemake.lessons.entailment.plain_words import Token
from coursemake.lessons.language import Language

_SAME_WORDS = 6
"""The fit from which two stretches are taken to be the same words."""


class _Denials:
    """The denials of a text, and how far each reaches."""

    def __init__(self, tokens: list[Token], language: Language) -> None:
        self.tokens = tokens
        self.hard: Counter[int] = Counter()
        self.soft: Counter[int] = Counter()
        self.in_sentence: Counter[int] = Counter()
        self.heads: dict[int, str] = {}
        """The first telling word after a denial or, if its clause has none, the last before it."""
        self.listed: set[int] = set()
        """The words of a list that a denial opens."""
        waiting, last, run = "", -1, -1
        for at, token in enumerate(tokens):
            self.hard[token.clause] += len(token.denials)
            self.in_sentence[token.sentence] += len(token.denials)
            self.soft[token.clause] += bool(language.cue("<withholding>").fullmatch(token.text))
            if token.denials:
                waiting, run = token.denials[0], 0
            if token.tells:
                if waiting:
                    self.heads[at] = waiting
                waiting, last = "", at
                run = run + 1 if 0 <= run < 3 else -1
                if run > 0:
                    self.listed.add(at)
            elif token.kind == "mark":
                if waiting and last >= 0 and tokens[last].clause == token.clause:
                    self.heads[last] = waiting
                waiting, run = "", min(run, 0) if token.text in ",、" else -1
            elif language.cue("<joining>").fullmatch(token.text):
                run = min(run, 0)
            elif run > 0 and not language.cue("<article>").fullmatch(token.text):
                run = -1

    def unmatched(self, at: int, other: "_Denials", there: int, *, same: bool) -> str:
        """The denial of a token, if the other text has nothing for it at its own token."""
        one, two = self.tokens[at], other.tokens[there]
        mine, theirs = self.hard[one.clause], other.hard[two.clause]
        if mine <= theirs or other.soft[two.clause] > self.soft[one.clause]:
            return ""
        more = self.in_sentence[one.sentence] > other.in_sentence[two.sentence]
        if same and len(one.denials) > len(two.denials) and (more or there not in other.listed):
            return one.denials[0]
        return "" if there in other.listed else self.heads.get(at, "")


def reversal(places: Places, language: Language) -> str:
    """Why the two differ in a negation, or nothing."""
    if not language.known:
        return _one_word(places)
    claim, passage = _Denials(places.claim, language), _Denials(places.passage, language)
    enough = min(2, len({token.key for token in places.claim if token.tells}))
    for at, token in enumerate(places.claim):
        faults = []
        for there in places.having(token.key):
            fit = places.fit(at, there)
            same = fit >= _SAME_WORDS
            fault = ""
            if same or (token.tells and places.shared(there) >= enough):
                about = f" about “{token.text}”" if token.tells else ""
                if word := claim.unmatched(at, passage, there, same=same):
                    fault = f"the claim says “{word}”{about}, and the passage does not"
                elif word := passage.unmatched(there, claim, at, same=same):
                    fault = f"the passage says “{word}”{about}, and the claim does not"
            faults.append((fit + 2 * places.shared(there), not fault, fault))
        if faults and (fault := max(faults)[2]):
            return fault
    return ""


def _one_word(places: Places) -> str:
    """Where the negations are unknown, any word that is put in, left out or changed may be one."""
    claim, passage = (
        [".", *(token.text.casefold() for token in tokens)]
        for tokens in (places.claim, places.passage)
    )
    for one, other in ((claim, passage), (passage, claim)):
        pairs = set(pairwise(other))
        own = set(pairwise(one))
        triples = set(zip(other, other[1:], other[2:], strict=False))
        gaps = {(first, last) for first, _, last in triples} if one is claim else set()
        for first, word, last in zip(one, one[1:], one[2:], strict=False):
            dropped = (first, last) in pairs and (first, last) not in own
            if (
                word.isalpha()
                and (first, word, last) not in triples
                and (dropped or (first, last) in gaps)
            ):
                return f"the two differ in “{word}”, which may be a negation in this language"
    return ""
