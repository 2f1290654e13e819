"""What a learner's message is, besides an answer: agreement, a plea, a question, an echo."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from coursemake.core import text
from coursemake.tutor.catalogue import Material, runs
from coursemake.tutor.wording import cue

Intent = Literal[
    "agree", "stuck", "skip", "stop", "repeat", "greet", "beg", "retell", "question", "distress",
    "answer",
]  # fmt: skip
_PHRASES: tuple[Intent, ...] = ("stop", "skip", "stuck", "repeat", "agree", "greet")
_SHORT = 40
"""The most words in a message that is taken for anything but an answer."""
_PHRASE = 10
"""The most words in one phrase."""
_COPIED = 0.7


def tidied(message: str) -> str:
    """A message as the patterns of `hear` take it."""
    plain = unicodedata.normalize("NFKC", message).lower().replace("’", "'")
    return " ".join(re.sub(r"[^\w']+|(?<!\w)'|'(?!\w)", " ", plain).split())


def intent(message: str, code: str) -> Intent:
    """What a message asks for."""
    plain = tidied(message)
    if cue(code, "distress").search(plain):
        return "distress"
    if len(text.words(plain)) > _SHORT or len(plain) > 10 * _SHORT:
        return "answer"
    if not plain and re.search("[?？👍👌✅🙂😊]", message):
        return "stuck" if re.search("[?？]", message) else "agree"
    if cue(code, "retell").search(plain):
        return "retell"
    if cue(code, "beg").search(plain):
        return "beg"
    if kinds := _phrases(plain, code):
        return next(kind for kind in _PHRASES if kind in kinds)
    asks = message.rstrip().endswith(("?", "？"))
    opens = cue(code, "question").match(_unfilled(plain, code) + " ?" * asks)
    states = message.rstrip().endswith((".", "。")) and len(text.words(plain)) > 8
    return "question" if opens and (asks or not states) else "answer"


def _tokens(plain: str) -> list[str]:
    return re.findall(f"[{text.UNSPACED}]|[^ {text.UNSPACED}]+", plain)


def _phrases(plain: str, code: str) -> set[str]:
    """The kinds of phrase that make up the whole of a message, or none if it holds more."""
    words = _tokens(plain)
    reached: dict[int, set[str]] = {0: set()}
    for start in range(len(words)):
        for end in range(min(len(words), start + _PHRASE), start, -1) if start in reached else ():
            phrase = text.joined(*words[start:end])
            kind = next((k for k in ("filler", *_PHRASES) if cue(code, k).fullmatch(phrase)), None)
            if kind:
                reached.setdefault(end, reached[start] | {kind})
    return reached.get(len(words), set()) - {"filler"}


def only_says(kind: Intent, message: str, material: Material) -> bool:
    """Whether a message has a phrase of this kind, and few other words, none the lesson's."""
    words, code = _tokens(tidied(message)), material.lesson.language
    rest, found, at = [], False, 0
    while at < len(words) <= _SHORT:
        phrases = (text.joined(*words[at : at + size]) for size in range(_PHRASE, 0, -1))
        phrase = next((one for one in phrases if cue(code, kind).fullmatch(one)), "")
        found |= len(_tokens(phrase)) > 1
        rest += [] if phrase or cue(code, "filler").fullmatch(words[at]) else [words[at]]
        at += len(_tokens(phrase)) or 1
    content = material.language.content
    added = content(" ".join(rest)) - content(material.title)
    hollow = len(added) <= 4 and not (added & material.stems or re.search(r"\d", message))
    return found and hollow


def _unfilled(plain: str, code: str) -> str:
    words = _tokens(plain)
    while len(words) > 1 and any(
        cue(code, k).fullmatch(words[0]) for k in ("filler", "agree", "greet")
    ):
        words = words[1:]
    return text.joined(*words)


def subject(message: str, code: str) -> str:
    """A question without the words that only ask."""
    asking = cue(code, "asking")
    parts = re.findall(f"[{text.UNSPACED}]+|[^ {text.UNSPACED}]+", tidied(message))
    kept = (part for part in parts if not asking.fullmatch(part))
    return " ".join(asking.sub(" ", one) if len(_tokens(one)) > 1 else one for one in kept)


def picked(message: str, code: str, names: Iterable[str]) -> str | None:
    """Which of some short replies a message is, or starts with before a comma or a stop."""
    ways = (tidied(message), tidied(re.split(r"[,.;:!，。；！]", message)[0]))
    return next((name for way in ways for name in names if cue(code, name).fullmatch(way)), None)


def echoes(message: str, sources: Iterable[str], material: Material | None = None) -> bool:
    """Whether a message is mostly copied from these texts or the lesson, with slips or cuts."""
    said, sources = runs(message), list(sources)
    known = {run for source in sources for run in runs(source)}
    held = [run in known or (material is not None and run in material.runs) for run in said]
    size = len(said[0]) if said else 0
    covered = {at + step for at, copied in enumerate(held) if copied for step in range(size)}
    return bool(said) and len(covered) >= _COPIED * (len(said) + size - 1)


def is_analogy(message: str, material: Material) -> bool:
    """Whether it likens the idea to something that the lesson does not speak of."""
    compares = cue(material.lesson.language, "analogy").search(tidied(message))
    own = material.language.content(message) - material.stems
    rest = cue(material.lesson.language, "analogy").sub(" ", tidied(message))
    return bool(compares) and len(own) >= 2 and is_sentence(rest, material)


def is_sentence(message: str, material: Material) -> bool:
    """Whether it has the small words that hold a sentence together, and others too."""
    words = text.words(message)
    small = sum(word in material.language.stop for word in words)
    linked = cue(material.lesson.language, "linking").search(tidied(message))
    glued = small >= len(words) / 6 or bool(linked) or not material.language.known
    return glued and len(set(words)) >= 4 and len(words) - small >= 2


def is_about(message: str, material: Material, prompt: str) -> bool:
    """Whether it is an attempt: a few words or more, of which some are the lesson's."""
    said = material.language.content(message)
    shared = said & (material.stems | material.language.content(prompt))
    if is_sentence(message, material):
        return len(shared) >= max(1, len(said) / 4)
    return len(shared) >= 2 and len(shared) >= len(said) / 2
