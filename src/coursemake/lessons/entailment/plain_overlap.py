"""What a claim's words alone tell: its sentences, and the part of a passage that bears on it."""

import re
import textwrap
from typing import NamedTuple

from coursemake.core import text
from coursemake.lessons.entailment.plain_words import read
from coursemake.lessons.grading.explanation_words import lexicon
from coursemake.lessons.language import Language, stem
from coursemake.lessons.sentences import split

LONGEST_WHOLE = 600
"""In a passage of more characters, a classifier starts to miss even a sentence that is copied."""
LONGEST_SHOWN = 1800
"""The characters of a passage that a judge is shown, which is about what a classifier can read."""

_NAME = re.compile(r"(?<![\w'’-])(?:The )?([A-ZÀ-Þ][\w-]{0,40}(?: [A-ZÀ-Þ][\w-]{0,40}){0,5})")


class Overlap(NamedTuple):
    """How many of a claim's telling words a passage has, and which it lacks."""

    share: float
    lacking: list[str]


def statements(claim: str, language: Language) -> list[str]:
    """A claim's sentences. One that says too little by itself goes with its neighbour."""
    found: list[str] = []
    waiting = ""
    for sentence in _sentences(claim, language):
        waiting = text.joined(waiting, sentence).strip()
        telling = [token for token in read(waiting, language) if token.tells]
        if telling and (len(telling) > 1 or len(text.words(waiting)) > 2):
            found.append(waiting)
            waiting = ""
    if found and waiting:
        found[-1] = text.joined(found[-1], waiting)
    return [claim.strip()] if len(found) == 1 else found


def overlap(claim: str, passage: str, language: Language) -> Overlap:
    """A word counts if the passage has it, a near relative, or a common synonym."""
    had = {form for forms in _telling(passage, language).values() for form in forms}
    wanted = _telling(claim, language)
    lacking = [word for word, forms in wanted.items() if had.isdisjoint(forms)]
    return Overlap(1 - len(lacking) / len(wanted) if wanted else 0, lacking)


def narrowed(passage: str, claim: str, language: Language) -> str:
    """A long passage's sentences that have most of a claim's words, with their neighbours."""
    if len(passage) <= LONGEST_WHOLE:
        return passage
    said = [
        part
        for sentence in _sentences(passage, language)
        for part in textwrap.wrap(sentence, LONGEST_SHOWN // 3 - 1)
    ]
    wanted = language.content(claim)
    has = [language.content(sentence) & wanted for sentence in said]
    kept: set[int] = set()
    while said:
        best = max(range(len(said)), key=lambda at: len(has[at] & wanted))
        more = kept | {at for at in (best - 1, best, best + 1) if 0 <= at < len(said)}
        if kept and (
            not has[best] & wanted or sum(len(said[at]) + 1 for at in more) > LONGEST_SHOWN
        ):
            break
        kept, wanted = more, wanted - has[best]
    return text.joined(*(said[at] for at in sorted(kept)))


def named(passage: str, claim: str, language: Language) -> str:
    """A passage that is known to be about a claim's subject, with the subject's name written in.

    It goes in place of a `she`, an `its` or a `the book` that opens the passage, or before a lone
    surname. It is the one name of the claim that the passage lacks.
    """
    unnamed = language.cue("(?P<whose><unnamed_owner>)|<unnamed>")
    if opener := unnamed.match(passage):
        lacking = [one for one in _NAME.finditer(claim) if _is_new(one[1], passage, language)]
        if len(lacking) != 1 or unnamed.search(claim, 0, lacking[0].start()):
            return passage
        return lacking[0][0] + ("'s" if opener["whose"] else "") + passage[opener.end() :]
    found = _NAME.match(claim)
    words = found[1].split() if found else []
    if not found or words[0].lower() in language.stop or found[1] in passage:
        return passage
    if any(map(language.cue("<qualifying>").fullmatch, words)):
        return passage
    lone = rf"(?:^|(?<=, )|(?<![\w.-])[a-z]+ )(?={re.escape(words[-1])}(?![\w-]| [A-Z]))"
    given = "".join(f"{word} " for word in words[:-1])
    return re.sub(lone, lambda before: before[0] + given, passage, count=1)


def _is_new(name: str, passage: str, language: Language) -> bool:
    words = text.words(name)
    return words[0] not in language.stop and set(words).isdisjoint(text.words(passage))


def _sentences(passage: str, language: Language) -> list[str]:
    return [one for part in text.paragraphs(passage) for one in split(part, language)]


def _telling(passage: str, language: Language) -> dict[str, set[str]]:
    """Each telling word, with the forms by which it is known."""
    words, found = lexicon(text.primary(language.code)), {}
    for token in read(passage, language):
        if token.tells and token.text not in found:
            forms = {token.key, *token.parts}
            if token.kind != "number":
                forms |= {stem(word)[:5] for word in text.words(token.text)}
                forms |= {word.sense.lstrip("~") for word in words.read(token.text) if word.weight}
            found[token.text] = forms
    return found
