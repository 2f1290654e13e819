"""Key statements that make sense out of their context."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from coursemake.core import text
from coursemake.lessons.extract.defining import is_term
from coursemake.lessons.extract.doubts import FACT
from coursemake.lessons.extract.notes import Notes, Sentence
from coursemake.lessons.lesson import Claim
from coursemake.lessons.sentences import ENDS, length, masked, mentions
from coursemake.lessons.vocabulary import Vocabulary

_PER_SECTION = 3
_WORDS_PER_STATEMENT = 110


def vocabulary(notes: Notes, defined: Sequence[Claim]) -> Vocabulary:
    """What the notes teach: defined and marked terms, and the names that headings take up."""
    language = notes.language
    terms = [claim.term for claim in defined]
    for sentence in notes.sentences:
        terms += [
            words
            for words, style in sentence.marked
            if is_term(words, language)
            and (style == "term" or notes.count(words) >= (2 if style == "strong" else 3))
        ]
        if sentence.stretch.role == "summary":
            spans = (piece for piece in text.pieces(sentence.text) if piece.kind == "code")
            terms += [text.code(piece.text) for piece in spans if len(piece.text) <= 16]
    headings = dict.fromkeys([notes.document.title, *(one.section for one in notes.stretches)])
    for heading in headings:
        subjects = {
            language.cue(r"^<article> ").sub("", part.strip())
            for part in language.cue(r"[,:]|<joining>").split(heading)
        }
        terms += [
            phrase
            for phrase in _phrases(heading, notes)
            if notes.count(phrase) >= 2 and (phrase in subjects or re.search("[ `]", phrase))
        ]
    own = {claim.term for claim in defined}
    return Vocabulary(t for t in terms if t in own or not language.cue("<vague>").fullmatch(t))


def _phrases(heading: str, notes: Notes) -> Iterator[str]:
    """The runs of a heading's words between its small words and punctuation."""
    yield from (text.code(piece.text) for piece in text.pieces(heading) if piece.kind == "code")
    prose = " , ".join(piece.text for piece in text.pieces(heading) if piece.kind == "text")
    run: list[str] = []
    for word in [*re.findall(r"[\w’'-]+|\S", prose), ","]:
        if word[0].isalpha() and word.casefold() not in notes.language.stop:
            run.append(word)
            continue
        if run and is_term(" ".join(run), notes.language) and not run[-1].endswith(("ing", "ed")):
            yield " ".join(run)
        run = []


def statements(
    notes: Notes, terms: Vocabulary, taken: set[str], corrections: set[str]
) -> list[Claim]:
    """All of a summary that stands alone, and the best few sentences of each section."""
    sections: dict[str, list[tuple[float, int]]] = defaultdict(list)
    sizes: dict[str, int] = defaultdict(int)
    chosen: list[int] = []
    for index, sentence in enumerate(notes.sentences):
        sizes[sentence.stretch.section] += length(sentence.text)
        if not sentence.alone or sentence.text in taken or not _is_sentence(sentence, notes):
            continue
        label = notes.language.cue(FACT).match(sentence.text)
        if label and sentence.text[label.end() :] in corrections:
            continue
        if sentence.stretch.role == "summary":
            chosen.append(index)
        elif (score := _score(sentence, notes, terms)) > 0:
            sections[sentence.stretch.section].append((-score, index))
    for section, scored in sections.items():
        most = max(_PER_SECTION, sizes[section] // _WORDS_PER_STATEMENT)
        chosen += [index for _, index in sorted(scored)[:most]]
    return [
        notes.claim(
            "statement",
            one.text,
            one.block,
            one.stretch,
            marked=_taught(one, terms) or _subject(one, notes),
        )
        for one in (notes.sentences[index] for index in sorted(chosen))
    ]


def _taught(sentence: Sentence, terms: Vocabulary) -> tuple[str, ...]:
    return tuple(terms.within(sentence.text))


def _subject(sentence: Sentence, notes: Notes) -> tuple[str, ...]:
    """The noun that a sentence opens with, if the title or the heading is about it."""
    language = notes.language
    opening = r"(?:<article> )?(?:\w+ of )?(?!<vague>|\w+(?:ing|ed|ly)\b)(\w{5,}) (?=\w)"
    found = language.cue(opening).match(sentence.text)
    about = language.content(f"{notes.document.title} {sentence.stretch.section}")
    own = language.content(found[1]) if found else set()
    return (found[1],) if found and own and own <= about else ()


def _is_sentence(sentence: Sentence, notes: Notes) -> bool:
    """A bullet or a slide's line may lack its full stop, if it is as long as a sentence."""
    if sentence.text.rstrip("\"”')").endswith(tuple(ENDS)):
        return sentence.depth < 2 and length(sentence.text) >= 5
    whole = length(sentence.text) >= 6 and ": " not in masked(sentence.text)
    return whole and (
        sentence.depth == 1
        or (not sentence.depth and sentence.block.place.unit in ("slide", "page"))
    )


def _score(sentence: Sentence, notes: Notes, terms: Vocabulary) -> float:
    language, plain = notes.language, masked(sentence.text)
    taught = terms.within(sentence.text)
    about = language.content(sentence.text) & language.content(notes.document.title)
    explains = bool(about and language.cue("<pivot>").search(plain))
    if not (taught or explains or sentence.marked or (language.known and not sentence.before)):
        return 0
    opening = " ".join(sentence.text.split()[:5])
    return (
        1
        + min(len(taught), 2)
        + 2 * any(mentions(term, opening) for term in taught)
        + 1.5 * bool(sentence.marked)
        + 1.5 * bool(language.cue("<because>").search(plain))
        + 1.5 * explains
        + (not sentence.before)
        - 1.5 * bool(language.cue("<speaker>").search(plain))
        - 2 * bool(language.cue("<example>").search(plain))
        - 2 * sentence.stretch.boxed
        - 1.5 * (length(sentence.text) > 35)
        - sentence.text.endswith("!")
    )
