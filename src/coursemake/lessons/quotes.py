"""The `quote` check: is a text a passage of a document, white space and markup aside?"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from rapidfuzz import fuzz, process

from coursemake.core import text
from coursemake.lessons.extract.definitions import definitions
from coursemake.lessons.extract.exercises import exercises
from coursemake.lessons.extract.notes import Notes
from coursemake.lessons.language import Language
from coursemake.lessons.lesson import Claim
from coursemake.lessons.sentences import is_whole, mentions, names, split
from coursemake.sources.document import Block, Document, passage, walk

_MARKUP = re.compile(r"[*_]{1,3}(?=\S)(?<!\w.)(?<!\w..)|(?<=\S)[*_]{1,3}(?!\w)|\[\[|\]\]|• ")
_LINK = re.compile(r"\[([^\[\]]{1,300})\]\([^()\s]{1,2000}\)")
_ITEM = re.compile(r"^\s*\w\. ")
_ENDS = ".!。！"
_FEWEST_WORDS = 3
_SUBJECT = r"(?:[^,]{1,60}, )?(?:<article> ?)?"
_MEANS = r"(?: ?\([^()]*\))? ?(?:<is>|<states>|[:：–—-]+) ?"
_NAMED = r" ?(?:<is> )?<called> ?(?:<article> )?"


class Found(NamedTuple):
    """How a text stands in a document."""

    fit: Literal["whole", "part", "doubted", "cut", "absent"]
    """Whole sentences; a fair part of one; words that the author may not mean; a part cut from
    what could reverse it; or none."""
    sentence: str = ""
    """The sentence that it is part of or, if absent, the nearest one."""


def same(left: str, right: str) -> bool:
    """Whether two texts are one, markup, a closing stop and the first letter's case aside."""
    return plain(left) == plain(right)


def plain(value: str) -> str:
    """What `same` compares."""
    even = _even(value)
    return even[:1].lower() + even[1:]


def within(part: str, whole: str) -> bool:
    """Whether one text is a stretch of another. Of `term: meaning`, each half must be."""
    return all(half in _even(whole).casefold() for half in _even(part).casefold().split(": ", 1))


class Passages:
    """The text of a document, prepared for looking up quotes."""

    def __init__(self, documents: Iterable[Document], language: Language) -> None:
        self.language, self._documents = language, list(documents)
        blocks = [block for document in self._documents for block in _leaves(document.blocks)]
        self._paragraphs = [_level(paragraph) for paragraph in blocks]
        self._whole = "\n".join(self._paragraphs)
        self._flat = self._whole.replace("\n", " ")
        self._last = 0

    def holds(self, quote: str) -> bool:
        """Whether the words occur at all. Quotes asked in reading order take linear time."""
        wanted = _level(quote)
        at = self._flat.find(wanted, self._last)
        at = self._flat.find(wanted) if at < 0 else at
        self._last = max(at, 0)
        return at >= 0

    def find(self, quote: str) -> Found:
        """The best of the places where a quote stands."""
        wanted = _even(quote)
        if not wanted:
            return Found("absent")
        places = [self._fit(*span) for span in self._spans(wanted)]
        if places := places or list(self._defining(*wanted.partition(": ")[::2])):
            return min(
                places, key=lambda found: ("whole", "part", "doubted", "cut").index(found.fit)
            )
        near = process.extractOne(wanted, self._paragraphs, scorer=fuzz.partial_token_sort_ratio)
        sentences = split(near[0], self.language) if near else []
        best = process.extractOne(wanted, sentences, scorer=fuzz.ratio, score_cutoff=55)
        return Found("absent", best[0] if best else "")

    def place(self, quote: str) -> tuple[str, str] | None:
        """Where a quote of the teaching begins, and the section that it stands in."""
        wanted = _even(quote)
        found = (place for said, place in self._places if wanted.startswith(said) or wanted in said)
        return next(found, None) if wanted else None

    @cached_property
    def _places(self) -> list[tuple[str, tuple[str, str]]]:
        return [
            (said, (notes.where(one.block), one.stretch.section))
            for notes in self._notes
            for one in notes.sentences
            if (said := _even(one.text))
        ]

    @cached_property
    def definitions(self) -> list[Claim]:
        """The entries of glossaries and tables, and the other definitions that were found."""
        return [claim for notes in self._notes for claim in definitions(notes)]

    def numbered(self, steps: Sequence[str]) -> tuple[str, bool]:
        """A numbered list that has each step in an item of its own, and whether in this order."""
        found = ("", False)
        for block in (block for document in self._documents for block in walk(document.blocks)):
            items = [_even(passage(one.children)) for one in block.children if block.ordered == "1"]
            places = [_place(_even(step), items) for step in steps]
            if -1 not in places and len(set(places)) == len(steps) and not found[1]:
                found = (passage([block]), places == sorted(places))
        return found

    def _spans(self, wanted: str) -> Iterator[tuple[int, int]]:
        first = f"[{re.escape(wanted[0].lower() + wanted[0].upper())}]"
        pattern = rf"(?<!\d[.,]){first}{re.escape(wanted[1:])}(?![.,]\d)"
        spans = (match.span() for match in re.finditer(pattern, self._flat))
        return (span for span in spans if is_whole(self._flat, *span))

    def _defining(self, term: str, meaning: str) -> Iterator[Found]:
        """Where the text gives this meaning to this term, in whatever form."""
        if not (term and meaning):
            return
        if sentence := self._defined.get((term.casefold(), plain(meaning))):
            yield Found("whole", sentence)
        for start, end in self._spans(meaning):
            found = self._fit(start, end)
            lead, _, rest = found.sentence.partition(self._flat[start:end])
            if any(self._links(name, lead, rest) for name in names(term)):
                yield found

    def _links(self, name: str, lead: str, rest: str) -> bool:
        """Whether the words around a meaning say that it is this name's, and no longer name's."""
        cue = self.language.cue
        for found in mentions(name, lead)[-1:]:
            subject = cue(_SUBJECT).fullmatch(lead[: found.start()])
            return bool(subject and cue(_MEANS).fullmatch(lead[found.end() :]))
        return not lead and any(
            cue(_NAMED).fullmatch(rest[: found.start()]) and not text.words(rest[found.end() :])
            for found in mentions(name, rest)
        )

    @cached_property
    def _notes(self) -> list[Notes]:
        return [Notes(document, self.language) for document in self._documents]

    @cached_property
    def _defined(self) -> dict[tuple[str, str], str]:
        return {
            (_even(claim.term).casefold(), plain(claim.meaning)): claim.text
            for claim in self.definitions
        }

    @cached_property
    def _doubted(self) -> set[str]:
        """Myths, statements set to be judged, and exercises' options, unless meant elsewhere."""
        doubted: set[str] = set()
        meant: set[str] = set()
        for notes in self._notes:
            for one in notes.sentences:
                (meant if one.meant else doubted).add(_even(one.text))
            for block in (block for one in exercises(notes) for block in walk(one.problem)):
                for option in block.children if block.kind == "list" else ():
                    doubted.add(_even(passage(option.children)))
        return doubted - meant

    def _fit(self, start: int, end: int) -> Found:
        opening = self._whole.rfind("\n", 0, start) + 1
        closing = self._whole.find("\n", end)
        before, after = (
            self._flat[opening:start],
            self._flat[end : closing if closing > 0 else None],
        )
        quote = self._flat[start:end]
        lead = split(f"{before}Word", self.language)[-1][:-4]
        rest = split(f"word{after}", self.language)[0][4:]
        sentence = lead + quote + rest
        if rest.rstrip("\"')").endswith(("?", "？")):
            return Found("cut", sentence)
        if _even(_ITEM.sub("", sentence)) in self._doubted:
            return Found("doubted", sentence)
        if not text.words(lead + rest) or re.fullmatch(r"\w\.\s*", lead + rest.strip(_ENDS)):
            return Found("whole", sentence)
        reversed_ = self.language.cue("<reversing>").search(f"{lead} {rest}")
        fair = self.language.known and not reversed_ and len(text.words(quote)) >= _FEWEST_WORDS
        return Found("part" if fair else "cut", sentence)


def _place(step: str, items: Sequence[str]) -> int:
    """The item that opens with a step's words, or else the only one that holds them."""
    words = re.compile(rf"(?<!\w){re.escape(step)}(?!\w)", re.IGNORECASE)
    opening = [at for at, item in enumerate(items) if words.match(item)]
    places = opening or [at for at, item in enumerate(items) if words.search(item)]
    return places[0] if len(places) == 1 else -1


def _leaves(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        yield from text.paragraphs(passage([block]))


def _level(value: str) -> str:
    """Markup is taken out of prose only: in code and maths a star or an underscore is content."""
    parts = (
        _MARKUP.sub("", _LINK.sub(r"\1", piece.text)) if piece.kind == "text" else piece.text
        for piece in text.pieces(value)
    )
    return text.level("".join(parts).replace("`", "").replace("$", "＄")).replace("＄", "$")


def _even(value: str) -> str:
    return _level(value).rstrip(_ENDS)
