"""Which token of a passage stands where a token of a claim does."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from itertools import groupby

from coursemake.lessons.entailment.plain_words import Token

_REACH = 8
"""How many tokens are compared on each side."""
_MOST = 40
"""How many places are tried for one token, which keeps the time linear."""
_END = Token("mark", ".", ".")


class Places:
    """A claim and a passage, side by side."""

    def __init__(self, claim: list[Token], passage: list[Token]) -> None:
        self.claim, self.passage = claim, passage
        said = {part for token in claim if token.tells for part in token.parts or (token.key,)}
        self._shared: dict[int, set[str]] = defaultdict(set)
        for token in passage:
            if token.tells:
                self._shared[token.sentence].update(said.intersection(token.parts or (token.key,)))
        self._index: dict[Hashable, list[int]] = defaultdict(list)
        nearest = sorted(range(len(passage)), key=lambda at: -self.shared(at))
        for at in nearest:
            token = passage[at]
            keys: set[Hashable] = {token.key, *token.parts, *_beside(passage, at), (token.kind,)}
            for key in keys | (token.amount.keys(claimed=False) if token.amount else set()):
                self._index[key].append(at)

    def having(self, *keys: Hashable) -> list[int]:
        """Where the passage has one of these keys, in the sentences most like the claim first."""
        return sorted({at for key in keys for at in self._index.get(key, [])[:_MOST]})

    def around(self, at: int) -> list[int]:
        """The tokens of the kind of one of the claim, above all those with a like neighbour."""
        return self.having(*_beside(self.claim, at), (self.claim[at].kind,))

    def shared(self, at: int, apart: Token = _END) -> int:
        """How many of the claim's words a token's sentence has, apart from one."""
        words = self._shared[self.passage[at].sentence]
        return len(words) - sum(part in words for part in set(apart.parts or (apart.key,)))

    def exchanged(self) -> tuple[int, int] | None:
        """A fact of the claim, and what an otherwise equal sentence has in its place."""
        frame, own = _frame(self.claim), Counter(one.key for one in self.claim if one.is_fact)
        found = None
        for _, group in groupby(enumerate(self.passage), lambda one: one[1].sentence):
            sentence = dict(group)
            facts = Counter(one.key for one in sentence.values() if one.is_fact)
            extra, lost = own - facts, facts - own
            if not extra:
                return None
            if frame and lost and _frame(list(sentence.values())) == frame:
                at = next(at for at, one in enumerate(self.claim) if one.key in extra)
                found = at, next(there for there, one in sentence.items() if one.key in lost)
        return found

    def fit(self, at: int, there: int) -> float:
        """How far the words around a token of the claim are those around one of the passage."""
        return self.side(at, there, -1) + self.side(at, there, 1)

    def side(self, at: int, there: int, step: int) -> float:
        """The same for one side. A telling word counts 2, and any other token 1."""
        total = 0.0
        for away in range(step, step * (_REACH + 1), step):
            one, other = _at(self.claim, at + away), _at(self.passage, there + away)
            if one.key == other.key or set(one.parts) & set(other.parts):
                total += 1 + one.tells
            elif one.kind == other.kind and (one.is_fact or one.kind == "mark"):
                total += 0.5
            else:
                break
            if "." in (one.key, other.key):
                break
        return total


def _at(tokens: list[Token], at: int) -> Token:
    return tokens[at] if 0 <= at < len(tokens) else _END


def _frame(tokens: list[Token]) -> list[str]:
    return [token.key for token in tokens if not token.is_fact and token.kind != "mark"]


def _beside(tokens: list[Token], at: int) -> list[Hashable]:
    return [(tokens[at].kind, step, _at(tokens, at + step).key) for step in (-1, 1)]
