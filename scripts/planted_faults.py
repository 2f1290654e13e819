"""Real textbook sentences, each with one planted fault, and their paragraphs.

Numbers, names and negations are found by patterns of this file's own, so that the plain check
can't hide what it fails to read.
"""

import hashlib
import random
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from coursemake.lessons.language import language
from coursemake.lessons.sentences import split
from coursemake.sources.document import line, walk
from coursemake.sources.read import read

EACH = 100
UNCHANGED = 40

_WORDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "twelve"]
_NUMBER = re.compile(rf"(?<![\w.,])(?:\d+(?:[.,]\d+)*|{'|'.join(_WORDS)})(?!\w)")
_NAME = re.compile(r"\b(?:[A-Z][a-zé]{2,}|[A-Z]{2,})(?: (?:[A-Z]\. )?[A-Z][a-zé]{2,})*\b")
_NEGATION = re.compile(r" (?:not(?! only| just)|never)\b|(?<=\bcan)not\b")
_VERB = re.compile(r"\b(?:is|are|was|were|can|could|will|would|must|(?:has|have|had)(?= \w+ed))\b")
_CITED = re.compile(r"\([^()]*\d{4}[^()]*\)")

Plant = Callable[[str, str, random.Random], str]


def planted(notes: Path, seed: int) -> Iterator[tuple[str, str, str]]:
    """The kind of fault, the claim and the paragraph. No sentence is used twice."""
    chance, english = random.Random(seed), language("en")
    everything = list(_paragraphs(notes))
    if not everything:
        sys.exit(f"{notes} holds no openstax-* folder with modules")
    whole = " ".join(everything)
    lower = set(re.findall(r"\b[a-z]+\b", whole))
    inner = set(re.findall(r"(?<=[a-z,] )[A-Z]\w+", whole))

    def names(passage: str) -> list[re.Match[str]]:
        """Capitalised words that the books never write in lower case, and longer names."""
        return [
            found
            for found in _NAME.finditer(passage)
            for first in [found[0].split()[0]]
            if first in inner
            and (
                first.lower() not in lower or (" " in found[0] and found.start() and first != "The")
            )
        ]

    others = sorted({found[0] for found in names(whole)})

    def name(sentence: str, paragraph: str, chance: random.Random) -> str:
        if not (own := _uncited(sentence, names(sentence))):
            return ""
        old = chance.choice(own)
        stems = {word[:4] for word in old[0].split()}
        near, far = (
            [one for one in pool if stems.isdisjoint(word[:4] for word in one.split())]
            for pool in ([found[0] for found in names(paragraph)], others)
        )
        return _put(old, chance.choice(near or far))

    sentences = [
        (sentence, paragraph)
        for paragraph in everything
        if hashlib.sha256(paragraph.encode()).digest()[0] % 2 == seed % 2
        for sentence in split(paragraph, english)
        if 8 <= len(sentence.split()) <= 45 and sentence.endswith(".")
    ]
    chance.shuffle(sentences)
    plants: list[tuple[str, Plant, int]] = [
        ("negation removed", _asserted, EACH // 2),
        ("number", _number, EACH),
        ("name", name, EACH),
        ("negation added", _denied, EACH // 2),
        ("unchanged", lambda sentence, *_: sentence, UNCHANGED),
    ]
    used: set[str] = set()
    for kind, plant, count in plants:
        goal = len(used) + count
        for sentence, paragraph in sentences:
            if len(used) < goal and sentence not in used:
                claim = plant(sentence, paragraph, chance)
                if claim and (claim in paragraph) == (kind == "unchanged"):
                    used.add(sentence)
                    yield kind, claim, paragraph


def _paragraphs(notes: Path) -> Iterator[str]:
    files = (*notes.glob("openstax-*/contents/*.md"), *notes.glob("openstax-*/modules/*/*.cnxml"))
    for path in sorted(files):
        for document in read(path, path.name).documents:
            for block in walk(document.blocks):
                if block.kind == "paragraph" and len(words := line(block.spans)) > 200:
                    yield words


def _uncited(sentence: str, found: list[re.Match[str]]) -> list[re.Match[str]]:
    """Those outside a citation such as (Smith, 2004), which nobody would put in a claim."""
    cited = [range(*one.span()) for one in _CITED.finditer(sentence)]
    return [one for one in found if not any(one.start() in span for span in cited)]


def _put(old: re.Match[str], new: str) -> str:
    return old.string[: old.start()] + new + old.string[old.end() :]


def _number(sentence: str, paragraph: str, chance: random.Random) -> str:
    if not (own := _uncited(sentence, list(_NUMBER.finditer(sentence)))):
        return ""
    old = chance.choice(own)
    others = [one for one in _NUMBER.findall(paragraph) if _digits(one) != _digits(old[0])]
    alike = [one for one in others if abs(len(_digits(one)) - len(_digits(old[0]))) < 2]
    if others:
        return _put(old, chance.choice(alike or others))
    if old[0] in _WORDS:
        return _put(old, chance.choice([word for word in _WORDS if word != old[0]]))
    return _put(old, old[0][:-1] + str((int(old[0][-1]) + chance.randint(1, 9)) % 10))


def _digits(number: str) -> str:
    spelt = dict(zip(_WORDS, ["2", "3", "4", "5", "6", "7", "8", "9", "10", "12"], strict=True))
    return spelt.get(number, number)


def _asserted(sentence: str, _: str, chance: random.Random) -> str:
    found = list(_NEGATION.finditer(sentence))
    return _put(chance.choice(found), "") if found else ""


def _denied(sentence: str, _: str, chance: random.Random) -> str:
    found = [one for one in _VERB.finditer(sentence) if not _NEGATION.match(sentence, one.end())]
    verb = chance.choice(found) if found else None
    return _put(verb, f"{verb[0]} {chance.choice(['not', 'not', 'never'])}") if verb else ""
