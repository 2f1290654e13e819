"""The passages that a model is shown, one at a time, and which are most worth its work."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from coursemake.lessons.drafting.wording import is_question
from coursemake.lessons.entailment.addressed import addressed
from coursemake.lessons.extract.notes import Notes, Sentence
from coursemake.lessons.sentences import length, masked

FEWEST_WORDS = 12
ENOUGH_WORDS = 45
"""A shorter paragraph is joined to the next."""
MOST_WORDS = 130
SHORTEST_RULE, LONG_RULE = 6, 28
LONGEST_SENTENCE = 1500
"""Characters."""


@dataclass(frozen=True)
class Passage:
    """Neighbouring sentences of the notes. A model knows them as s1, s2 and so on."""

    sentences: tuple[Sentence, ...]
    where: str
    worth: int
    """How much it explains. It follows from the passage alone, so no other edit changes it."""

    @property
    def text(self) -> str:
        """The sentences in a row."""
        return " ".join(one.text for one in self.sentences)

    @property
    def section(self) -> str:
        """The heading that it stands under."""
        return self.sentences[0].stretch.section

    @property
    def ids(self) -> list[str]:
        """The sentences' ids."""
        return [f"s{number}" for number in range(1, len(self.sentences) + 1)]

    def named(self, ids: Collection[str]) -> dict[str, Sentence]:
        """The sentences with these ids, in their order."""
        pairs = zip(self.ids, self.sentences, strict=True)
        return {name: sentence for name, sentence in pairs if name in ids}

    def quote(self, ids: Iterable[str]) -> str:
        """The words from the first of these sentences to the last, and what the first leans on."""
        cited = sorted(map(self.ids.index, ids))
        first = max(cited[0] - (not self.sentences[cited[0]].alone), 0)
        return " ".join(one.text for one in self.sentences[first : cited[-1] + 1])


def passages(notes: Notes) -> list[Passage]:
    """The best first, and one from each section before any second that is no better."""
    found = [
        Passage(tuple(run), notes.where(run[0].block), _worth(run, notes))
        for run in map(_ended, _runs(notes))
        if _words(run) >= FEWEST_WORDS
    ]
    return _ranked(found)


def rules(notes: Notes) -> list[Passage]:
    """The sentences that hold of every case, each on its own, in the same order."""
    barred = notes.language.cue("<partial>|<hedging>|<excepting>|<example>")
    return _ranked(
        Passage((one,), notes.where(one.block), _force(one, notes))
        for run in _runs(notes)
        for one in run
        if one.alone and length(one.text) >= SHORTEST_RULE and not barred.search(masked(one.text))
    )


def _ranked(found: Iterable[Passage]) -> list[Passage]:
    earlier: Counter[str] = Counter()
    ranked = []
    for passage in sorted(found, key=lambda one: -one.worth):
        ranked.append((earlier[passage.section] - passage.worth, passage))
        earlier[passage.section] += 1
    distinct = {one.text: one for _, one in sorted(ranked, key=lambda entry: entry[0])}
    return list(distinct.values())


def _runs(notes: Notes) -> Iterator[list[Sentence]]:
    """No run spans a heading, or a sentence that is left out."""

    def kept(one: Sentence) -> int | None:
        usable = one.meant and len(one.text) <= LONGEST_SENTENCE and not is_question(one.text)
        return id(one.stretch) if usable and not addressed(one.text, notes.language) else None

    for stretch, sentences in groupby(notes.sentences, kept):
        run: list[Sentence] = []
        for _, paragraph in groupby(sentences if stretch else (), lambda one: id(one.block)):
            said = list(paragraph)
            if run and _words(run) >= (MOST_WORDS // 2 if said[0].depth else ENOUGH_WORDS):
                yield from _parted(run)
                run = []
            run += said
        yield from _parted(run)


def _ended(run: list[Sentence]) -> list[Sentence]:
    """Less a lead-in to what the run does not hold."""
    return run[:-1] if run[-1].text.endswith((":", "：")) else run


def _parted(run: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    """A long run in parts of about one length."""
    total = _words(run)
    parts, so_far = total // MOST_WORDS + 1, 0
    places = []
    for one in run:
        places.append(so_far * parts // (total + 1))
        so_far += length(one.text)
    for _, part in groupby(zip(places, run, strict=True), lambda entry: entry[0]):
        yield [one for _, one in part]


def _worth(run: Sequence[Sentence], notes: Notes) -> int:
    """Terms, causes and conditions count for it. Asides, chat and symbols count against."""
    cue = notes.language.cue
    plain = masked(" ".join(one.text for one in run))
    signs = (
        any(one.marked for one in run),
        bool(cue("<explaining>").search(plain)),
        bool(cue("<when>|<whereas>").search(plain)),
        2 * sum(one.alone for one in run) >= len(run),
        _words(run) >= ENOUGH_WORDS,
    )
    faults = (
        run[0].stretch.boxed,
        run[0].stretch.role == "glossary",
        not run[0].alone,
        len(cue("<speaker>").findall(plain)) > 2,
        plain.count("X") > len(plain) / 4,
    )
    return sum(signs) - sum(faults)


def _force(sentence: Sentence, notes: Notes) -> int:
    """How plainly a sentence leads from one thing to another."""
    cue, plain = notes.language.cue, masked(sentence.text)
    conditional = bool(cue("<when>|<supposing>|<setting>").search(plain))
    defining = bool(sentence.marked or cue("<called>").search(plain))
    faults = (
        length(plain) > LONG_RULE,
        plain.count(",") + plain.count(";") > 2,
        sentence.stretch.boxed,
        bool(cue("<speaker>").search(plain)),
        plain.count("X") > len(plain) / 4,
    )
    signs = 3 * conditional + 2 * bool(cue("<explaining>|<whereas>").search(plain)) + defining
    return signs - sum(faults)


def _words(run: Iterable[Sentence]) -> int:
    return sum(length(one.text) for one in run)
