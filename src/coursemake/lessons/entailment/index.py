"""The sentences of some documents, and the runs of them that fit a claim or hold a quote."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate, islice, takewhile

from coursemake.core import text
from coursemake.lessons.entailment.asserted import Said, asserted
from coursemake.lessons.entailment.ranking import Ranking, terms
from coursemake.lessons.language import Language
from coursemake.lessons.quotes import plain
from coursemake.lessons.sentences import ENDS, length
from coursemake.sources.document import Document

_CANDIDATES = 24
_RUN = 3
"""The most sentences in an excerpt that was searched for. A list may give more items."""
_ITEMS = 10
_WORDS = 110
_AROUND = 400
"""The most characters in `before` and in `after`."""
_TOKEN = re.compile(
    rf"[{text.UNSPACED}]|(?:(?<![\w-])-)?\d+(?:[.,]\d+)*|[^\W\d{text.UNSPACED}]+|[=<>≤≥≠%/^]"
)
_PLACES = 50


class Index:
    """It does not change once made, so threads share it."""

    def __init__(self, documents: Iterable[Document], language: Language) -> None:
        self._language = language
        self.said: list[Said] = []
        for document in documents:
            start = self.said[-1].group + 1 if self.said else 0
            found = asserted(document, language)
            self.said += (one._replace(group=start + one.group) for one in found)
        own = [terms(f"{one.lead} {one.text}", language) if one.meant else [] for one in self.said]
        self._terms = list(map(frozenset, own))
        self._ranking = Ranking(own)
        keys = [_key(one.written or one.text) if one.meant else "\0 " for one in self.said]
        self._flat = " " + "".join(keys)
        self._starts = list(accumulate(map(len, keys), initial=0))

    def weigh(self, some: Iterable[str]) -> int:
        """How much some terms tell, together."""
        return sum(map(self._ranking.weight, some))

    def runs(self, claim: str, barred: Collection[str]) -> list[range]:
        """The runs that are on a claim's subject, the likeliest first."""
        wanted = set(terms(claim, self._language))
        unnamed = (word for word in re.findall(r"[^\W\d]+", claim) if not word[0].isupper())
        common = {term for term in terms(" ".join(unnamed), self._language) if not term.isdigit()}
        ranked = (
            one for one in self._ranking.best(wanted) if self.said[one[0]].source not in barred
        )
        scores: dict[range, int] = {}
        for at, score in islice(ranked, _CANDIDATES):
            run = self._grown(self._with_antecedents(range(at, at + 1)), wanted, common)
            held = wanted & self._held(run)
            if len(held) >= (1 if len(wanted) <= 2 else 2):
                around = held | wanted.intersection(terms(self.said[at].heading, self._language))
                scores.setdefault(run, score + self.weigh(around - self._terms[at]) // 2)
        return sorted(scores, key=lambda run: (-scores[run], run.start, run.stop))

    def places(self, quote: str, barred: Collection[str]) -> Iterator[tuple[bool, range]]:
        """The runs that hold a quote's words, and whether it is the whole of their sentences."""
        key = _key(quote)
        found = re.finditer(f" (?={re.escape(key)})", self._flat) if key else iter(())
        for start in (match.start() for match in islice(found, _PLACES)):
            first = bisect_right(self._starts, start) - 1
            last = bisect_right(self._starts, start + len(key) - 1) - 1
            source = self.said[first].source
            if source == self.said[last].source and source not in barred:
                whole = (start, start + len(key)) == (self._starts[first], self._starts[last + 1])
                yield whole, self._with_antecedents(range(first, last + 1))

    def wording(self, run: Iterable[int]) -> str:
        """A run as one text, with the lead-in of its items said once."""
        parts: list[str] = []
        last: Said | None = None
        for one in (self.said[at] for at in run):
            if last and (last.listed or last.written) and not _closed(last.text):
                parts[-1] += ":" if one.lead.endswith(f"{last.text}:") else ";"
            if one.lead and not (last and _leads(last, one)):
                parts.append(one.lead)
            parts.append(one.text)
            last = one
        return _joined(parts)

    def around(self, run: range) -> tuple[str, str]:
        """The whole sentences on each side of a run, in its paragraph or list."""
        before = self._beside(run[0], range(run.start - 1, -1, -1))
        after = self._beside(run[-1], range(run.stop, len(self.said)))
        return _joined(reversed(before)), _joined(after)

    def _beside(self, at: int, others: range) -> list[str]:
        near = islice(takewhile(lambda other: self._together(at, other), others), _ITEMS)
        found = [self.said[other].text for other in near]
        return found[: bisect_right(list(accumulate(len(one) + 1 for one in found)), _AROUND)]

    def _together(self, at: int, other: int) -> bool:
        inside = 0 <= other < len(self.said)
        return inside and self.said[other].meant and self.said[other].group == self.said[at].group

    def _held(self, run: range) -> set[str]:
        return set().union(*(self._terms[at] for at in run))

    def _with_antecedents(self, run: range) -> range:
        start = run.start
        while (
            self.said[start].leans
            and run.start - start < _RUN - 1
            and self._together(start, start - 1)
        ):
            start -= 1
        return range(start, run.stop)

    def _grown(self, run: range, wanted: set[str], common: set[str]) -> range:
        """A run with the neighbours that say another part of the claim.

        A name or a number alone is no such part, or a neighbour's would cover for a wrong one.
        """
        while common & self._held(run):
            missing = wanted - self._held(run)
            options = []
            for at, wider in (
                (run.stop, range(run.start, run.stop + 1)),
                (run.start - 1, range(run.start - 1, run.stop)),
            ):
                if not self._together(run.start, at):
                    continue
                new, listed = missing & self._terms[at], self.said[at].listed
                told = len(new) > 1 and new & common and 6 * self.weigh(new) >= self.weigh(wanted)
                item = listed and new and length(self.said[at].text) <= 3 * len(new)
                wider = self._with_antecedents(wider)
                fits = len(wider) <= (_ITEMS if listed else _RUN)
                if (told or item) and fits and length(self.wording(wider)) <= _WORDS:
                    options.append((self.weigh(new), wider))
            if not options:
                break
            run = max(options, key=lambda option: option[0])[1]
        return run


def _joined(parts: Iterable[str]) -> str:
    return "".join(
        part if part.endswith(tuple("。！？：；")) else f"{part} " for part in parts
    ).strip()


def _closed(words: str) -> bool:
    return words.rstrip("\"”')").endswith((*ENDS, *",;:，；："))


def _leads(last: Said, one: Said) -> bool:
    """Whether the lead-in of a sentence has just been said."""
    return last.lead.startswith(one.lead) or one.lead.rstrip(":").endswith(last.text.rstrip(":"))


def _key(words: str) -> str:
    """Words, numbers and signs, each with a space after it."""
    return "".join(f"{token} " for token in _TOKEN.findall(plain(words).casefold()))
