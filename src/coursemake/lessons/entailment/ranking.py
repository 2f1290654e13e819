"""Lexical search: BM25 over stems."""

import heapq
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from coursemake.core import text
from coursemake.lessons.language import Language, stem

_ALGORITHMS = {
    "ar": "arabic", "ca": "catalan", "da": "danish", "de": "german", "el": "greek", "en": "english",
    "es": "spanish", "fi": "finnish", "fr": "french", "hi": "hindi", "hu": "hungarian",
    "id": "indonesian", "it": "italian", "nb": "norwegian", "nl": "dutch", "no": "norwegian",
    "pt": "portuguese", "ro": "romanian", "ru": "russian", "sv": "swedish", "tr": "turkish",
}  # fmt: skip
_UNSPACED = re.compile(f"([{text.UNSPACED}]+)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_LONGEST_WORD = 40
_K1, _B = 1.2, 0.5


def terms(passage: str, language: Language) -> list[str]:
    """The stems that carry a text's meaning; in a script without spaces, characters and pairs."""
    plain = _THOUSANDS.sub("", unicodedata.normalize("NFKC", passage))
    algorithm = _ALGORITHMS.get(text.primary(language.code), "")
    digits = {word: str(number) for number, word in enumerate(language.numerals, 2)}
    found: list[str] = []
    for index, run in enumerate(_UNSPACED.split(plain)):
        words = text.words(run) if index % 2 else [digits.get(w, w) for w in text.words(run)]
        words = [word for word in words if word not in language.stop]
        if index % 2:
            found += (*words, *map("".join, pairwise(run)))
        else:
            found += (_stem(word[:_LONGEST_WORD], algorithm) for word in words)
    return found


@lru_cache(maxsize=100_000)
def _stem(word: str, algorithm: str) -> str:
    if not word.isalpha():
        return word
    if not algorithm:
        return stem(word)
    import snowballstemmer

    # A stemmer holds state, so threads can't share one.
    root = str(snowballstemmer.stemmer(algorithm).stemWord(word)) or word
    # Latin and Greek plurals, which the stemmer does not know: nuclei, mitochondria.
    return re.sub(r"(?<=\w{4})i?(?:us|um|on|a|i)$", "", root) if algorithm == "english" else root


class Ranking:
    """An inverted index. Scores are whole numbers, so that every machine breaks ties alike."""

    def __init__(self, entries: Sequence[Sequence[str]]) -> None:
        self._size = sum(map(bool, entries))
        mean = sum(map(len, entries)) / (self._size or 1)
        self._postings: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for index, entry in enumerate(entries):
            for term, count in Counter(entry).items():
                damped = count * (_K1 + 1) / (count + _K1 * (1 - _B + _B * len(entry) / mean))
                self._postings[term].append((index, round(100 * damped)))

    def weight(self, term: str) -> int:
        """How rare a term is. One that occurs nowhere counts as one that occurs once."""
        count = len(self._postings.get(term, ())) or 1
        return round(100 * math.log(1 + (max(self._size - count, 0) + 0.5) / (count + 0.5))) or 1

    def best(self, wanted: Iterable[str]) -> Iterator[tuple[int, int]]:
        """The entries that hold any of some terms, each with its score, the best first."""
        scores: dict[int, int] = defaultdict(int)
        for term in wanted:
            weight = self.weight(term)
            for index, damped in self._postings.get(term, ()):
                scores[index] -= weight * damped
        heap = [(score, index) for index, score in scores.items()]
        heapq.heapify(heap)
        while heap:
            score, index = heapq.heappop(heap)
            yield index, -score // 100
