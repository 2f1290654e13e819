"""The passages of some documents, and finding those that bear on a claim."""

import re
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from threading import Lock

from coursemake.core.contract import Contract
from coursemake.lessons.entailment.index import Index
from coursemake.lessons.entailment.ranking import terms
from coursemake.lessons.language import Language
from coursemake.lessons.quotes import Passages, plain
from coursemake.sources.document import Document

_MARKER = re.compile(r"(?<!\S)(?:\d\d?|[A-Ha-h])[.)]\s")


class Excerpt(Contract):
    """A stretch of a document that a judge can be shown, in its paragraph."""

    source: str
    where: str
    quote: str
    before: str = ""
    after: str = ""


class Excerpts:
    """What some documents assert in their own voice. The index is made at the first search."""

    def __init__(self, documents: Iterable[Document], language: Language) -> None:
        self._documents, self._language = list(documents), language
        self._made: list[Index] = []
        self._lock = Lock()
        self._barred: Collection[str] = ()

    def without(self, sources: Collection[str]) -> "Excerpts":
        """The same, less some files. The two share one index."""
        other = copy(self)
        other._barred = {*self._barred, *sources}
        return other

    def best(self, claim: str, most: int = 3) -> list[Excerpt]:
        """The likeliest first. Nothing if no passage is on the claim's subject."""
        index = self._index()
        found: dict[str, Excerpt] = {}
        taken: set[int] = set()
        for run in index.runs(claim, self._barred):
            if len(found) < most and not taken.issuperset(run):
                taken.update(run)
                excerpt = _excerpt(index, run)
                found.setdefault(excerpt.quote, excerpt)
        return list(found.values())

    def cited(self, quote: str) -> Excerpt | None:
        """A quote, widened to whole sentences. None if it is absent, or may not be meant."""
        index = self._index()
        for spelling in self._spellings(quote):
            if places := list(index.places(spelling, self._barred)):
                return _excerpt(index, max(places, key=lambda place: place[0])[1])
        # A row or an item, copied as it was shown: with its columns' names or its lead-in.
        return next((one for one in self.best(quote) if plain(one.quote) == plain(quote)), None)

    def verbatim(self, sentence: str) -> Excerpt | None:
        """Where a sentence stands whole, word for word, with nothing that leads into it."""
        index = self._index()
        for whole, run in index.places(sentence, self._barred):
            if whole and plain(_excerpt(index, run).quote) == plain(sentence):
                return _excerpt(index, run)
        return None

    def share(self, claim: str, excerpt: Excerpt) -> float:
        """How far a passage is on a claim's matter, from 0 to 1.

        Rare words count more, those around the passage half, and numbers not at all.
        """
        wanted = {term for term in terms(claim, self._language) if not term.isdigit()}
        held = wanted.intersection(terms(excerpt.quote, self._language))
        near = wanted.intersection(terms(f"{excerpt.before} {excerpt.after}", self._language))
        weigh = self._index().weigh
        return (weigh(held) + weigh(near - held) / 2) / (weigh(wanted) or 1)

    def _spellings(self, quote: str) -> Iterator[str]:
        yield quote
        yield _MARKER.sub(" ", quote)
        # The source may give a term its meaning in another form.
        index, meaning = self._index(), quote.partition(": ")[2]
        holding = {index.said[run[0]].source for _, run in index.places(meaning, self._barred)}
        if documents := [one for one in self._documents if one.source in holding]:
            found = Passages(documents, self._language).find(quote)
            yield "" if found.fit == "absent" else found.sentence

    def _index(self) -> Index:
        with self._lock:
            if not self._made:
                self._made.append(Index(self._documents, self._language))
        return self._made[0]


def _excerpt(index: Index, run: range) -> Excerpt:
    first = index.said[run[0]]
    before, after = index.around(run)
    return Excerpt(
        source=first.source, where=first.where, quote=index.wording(run), before=before, after=after
    )
