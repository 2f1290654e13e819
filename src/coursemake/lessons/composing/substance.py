"""Whether a model's notes say anything. Whether they are right is for a person to say."""

import re
from collections.abc import Iterable, Iterator

from coursemake.core import text
from coursemake.lessons.composing.reply import PARAGRAPH, POINT, Composed, Part, Term
from coursemake.lessons.language import Language, detect, language
from coursemake.lessons.sentences import split

_LEAST_WORDS = 60
_LEAST_DISTINCT = 30
_ENDS = tuple(".!?。！？")
_PLACEHOLDER = re.compile(
    r"^\W*(?:(?:(?:string|text|title|heading|section|paragraph|objective|term|definition|summary"
    r"|point|todo|tbd|n/a|placeholder) ?){1,2}\d+|string|todo|tbd|n/a|placeholder)\W*$"
    r"|^[\[<][^\[\]<>]*[\]>]\W*$|lorem ipsum|\[(?:insert|your|add|todo|placeholder)\b[^\]]*\]"
    r"|\b(?:text|content|definition|paragraph|summary) goes here\b|^as an ai\b"
    r"|^(?:sorry, )?i(?:.m sorry| am sorry| cannot| can.t)\b",
    re.IGNORECASE,
)


def spoken(notes: Composed, asked: str) -> Language:
    """The language that was asked for, or else the one that the notes are in."""
    return language(asked or detect(" ".join(notes.paragraphs())) or "en")


def tidied(notes: Composed, spoken: Language) -> Composed:
    """The notes less what is blank, said twice, or cut off in mid-sentence."""
    said: set[str] = set()
    sections = []
    for part in notes.sections:
        whole = (_whole(paragraph, PARAGRAPH, spoken) for paragraph in part.paragraphs)
        kept = [_joined(_fresh(sentences, said)) for sentences in whole]
        if any(kept) and text.words(part.heading):
            sections.append(Part(heading=part.heading, paragraphs=list(filter(None, kept))))
    terms: dict[tuple[str, ...], Term] = {}
    meanings: set[str] = set()
    for entry in notes.terms:
        name = tuple(text.words(entry.term))
        meaning = _joined(_whole(entry.definition, POINT, spoken))
        if name and set(text.words(meaning)) - set(name) and _fresh([meaning], meanings):
            terms.setdefault(name, Term(term=entry.term.rstrip(":： "), definition=meaning))

    def points(given: list[str]) -> list[str]:
        return _fresh((_joined(_whole(one, POINT, spoken)) for one in given), set())

    return Composed(
        title=notes.title,
        objectives=points(notes.objectives),
        sections=sections,
        terms=list(terms.values()),
        summary=points(notes.summary),
    )


def faults(given: Composed, subject: str, asked: str) -> Iterator[str]:
    """Why notes are hollow, in words for the model. `asked` is a language's code, or nothing."""
    tongue = spoken(given, asked)
    notes = tidied(given, tongue)
    points = (*given.objectives, *given.summary, *(one.definition for one in given.terms))
    if filler := next(filter(_PLACEHOLDER.search, (*given.paragraphs(), *points)), None):
        yield f"“{text.shorten(filler, 60)}” is a placeholder. Write the content itself."
    body = " ".join(notes.paragraphs())
    words, written = text.words(body), len(text.words(" ".join(given.paragraphs())))
    if written >= _LEAST_WORDS and (
        len(words) < written * 0.6 or len(set(words)) < _LEAST_DISTINCT
    ):
        yield "The sections repeat themselves. Say something new in each sentence."
    elif len(words) < _LEAST_WORDS or len(notes.sections) < 2:
        yield "The sections say too little. Give at least two, each with a heading and a paragraph."
    if len(notes.terms) < 2:
        yield "Give at least three different terms, each with a definition of its own."
    if not (notes.objectives and notes.summary):
        yield "Give the objectives and the summary."
    if text.primary(tongue.code) != "en" and detect(body) == "en":
        yield "The notes are in English, which is not the language that was asked for."
    # Notes in another language than their subject's can only be held to their own title.
    translated = asked and not (text.primary(asked) == "en" and subject.isascii())
    names = [subject, notes.title] if translated else [subject]
    if words and not any(_is_about(body, name, tongue) for name in names):
        yield f"The sections never name the subject. Write about “{text.shorten(subject, 100)}”."


def _is_about(body: str, subject: str, spoken: Language) -> bool:
    """Whether a text has half of a subject's words, or three of them. Endings may differ."""
    wanted = {_root(word) for word in spoken.content(subject) or text.words(subject)}
    words = set(text.words(body))
    found = sum(
        root in words or (len(root) > 2 and any(word.startswith(root) for word in words))
        for root in wanted
    )
    return found > 0 and found >= min(len(wanted) / 2, 3)


def _root(stem: str) -> str:
    return stem[:-1] if len(stem) > 4 else stem


def _whole(words: str, limit: int, spoken: Language) -> list[str]:
    """The sentences, less a last one that ran into the schema's limit."""
    sentences = split(words, spoken) if words else []
    is_cut = limit - 10 <= len(words) <= limit and not words.endswith(_ENDS)
    return sentences[:-1] if is_cut else sentences


def _fresh(sentences: Iterable[str], said: set[str]) -> list[str]:
    """Those that are not yet in `said`, to which they are added."""
    kept = []
    for sentence in sentences:
        key = " ".join(text.words(sentence))
        if key and key not in said:
            said.add(key)
            kept.append(sentence)
    return kept


def _joined(sentences: Iterable[str]) -> str:
    return re.sub("(?<=[。！？]) ", "", " ".join(sentences))
