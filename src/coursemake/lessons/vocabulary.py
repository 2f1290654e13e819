"""A set of terms that can be found in a text in time that does not grow with their number."""

from collections import defaultdict
from collections.abc import Iterable

from coursemake.core import text
from coursemake.lessons.sentences import mentions, names


class Vocabulary:
    """The terms of a lesson, each under all its names."""

    def __init__(self, terms: Iterable[str]) -> None:
        self._index: dict[str, list[tuple[str, str]]] = defaultdict(list)
        seen = set()
        for term in terms:
            for name in names(term):
                key = name if "`" in name else name.casefold().removesuffix("s")
                if key not in seen:
                    seen.add(key)
                    self._index[_initial((text.words(name) or [""])[0])].append((name, term))

    def places(self, passage: str) -> list[tuple[int, int, str]]:
        """The start, end and term of each mention, in order. Of two that overlap, the longer."""
        keys = dict.fromkeys(["", *map(_initial, text.words(passage))])
        found = [
            (*match.span(), term)
            for key in keys
            for name, term in self._index.get(key, ())
            for match in mentions(name, passage)
        ]
        kept: list[tuple[int, int, str]] = []
        for place in sorted(found, key=lambda place: (place[0], -place[1])):
            if not kept or place[0] >= kept[-1][1]:
                kept.append(place)
        return kept

    def within(self, passage: str) -> list[str]:
        """The terms that a text mentions, in order."""
        return list(dict.fromkeys(term for _, _, term in self.places(passage)))


def _initial(word: str) -> str:
    return word.removesuffix("s")[:3]
