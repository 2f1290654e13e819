"""The fuzzer's inputs: texts in fields, seeds and words to make them from, and mutations."""

import ast
import copy
import re
import runpy
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

from lxml import etree

ROOT = Path(__file__).parents[1]
Fields = Sequence[str]
_WORD = re.compile(r"\\?[^\W\d_]+|\d+|\s+|.", re.DOTALL)
_AWKWARD = [
    *"\n\r\t \x0c\x1b\x85\xa0\u200b\u2028\u202e\ufeff\u0301İßǅ٣²½Ⅷ①三😀<>&%$#{}[]()\\`'\"",
    *("0", "00", "-1", "999", "1" + "0" * 12, "9" * 40, "1e308", "1e-400", "../", "\udce9"),
]


def packed(fields: Fields) -> bytes:
    """Fields as the bytes that libFuzzer keeps."""
    return "\0".join(one.replace("\0", "") for one in fields).encode(errors="surrogatepass")


def unpacked(data: bytes) -> list[str]:
    """The reverse."""
    return data.decode(errors="surrogatepass").split("\0")


def vectors(*tests: str) -> list[str]:
    """The strings of some test files: their tables, their parameters and their literals."""
    found: list[str] = []
    for test in (ROOT / "tests" / name for name in tests):
        sys.path[:0] = [str(ROOT / "tests"), str(test.parent)]
        for name, value in runpy.run_path(str(test)).items():
            marks = getattr(value, "pytestmark", ()) if name.startswith("test_") else ()
            found += _strings(value if name.isupper() else [mark.args[1:] for mark in marks])
        found += _literals(test)
    return list(dict.fromkeys(found))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple | dict | type({}.items())):
        for one in value:
            yield from _strings(one)


def _literals(file: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def dictionary(globs: Sequence[str]) -> list[str]:
    """The short literals of a parser's source, and the words of its patterns and tables."""
    found: set[str] = set()
    for file in (file for glob in globs for file in (ROOT / "src/coursemake").glob(glob)):
        for text in _literals(file) if file.suffix == ".py" else file.read_text("utf-8").split():
            found.update([text] if len(text) < 24 else [])
            found.update(_WORD.findall(text) if text.count(" ") * 8 < len(text) else [])
    return sorted(word for word in found if word and not re.search("[\ud800-\udfff]", word))


class Mutator:
    """Changes one text. `raw` is libFuzzer's own mutation, which learns from comparisons."""

    def __init__(self, words: list[str], raw: Callable[[bytes, int], bytes]) -> None:
        self.words, self.raw, self.chance = words, raw, Random()

    def word(self) -> str:
        return self.chance.choice(_AWKWARD if self.chance.random() < 0.3 else self.words)

    def text(self, text: str, other: str) -> str:
        """By bytes, words or lines. `other` is the same field of a seed."""
        chance = self.chance
        if chance.random() < 0.15:
            data = text.encode(errors="surrogatepass")
            return self.raw(data or b" ", len(data) + 16).decode(errors="ignore")
        by_line = "\n" in text and chance.random() < 0.4
        ours, theirs = (x.splitlines(True) if by_line else _WORD.findall(x) for x in (text, other))
        at, start = chance.randint(0, len(ours)), chance.randint(0, len(theirs))
        end = at + chance.choice([0, 0, 1, 1, 2, 5])
        new = chance.choices(
            [
                [],
                [self.word()],
                [" ", self.word()],
                theirs[start : start + chance.choice([1, 3, 100])],
                ["(", *ours[at:end], ")"],
                ours[at:end] * 2,
                (ours[at:end] or [self.word()]) * chance.choice([12, 40, 150, 1500]),
            ],
            [18, 30, 10, 35, 3, 3, 1],
        )[0]
        return "".join([*ours[:at], *new, *ours[end:]])

    def markup(self, text: str, other: str) -> str:
        """By elements, so that most results are still well-formed."""
        with suppress(etree.LxmlError, ValueError):
            if self.chance.random() < 0.9:
                parser = etree.XMLParser(resolve_entities=False)
                root, donor = (etree.fromstring(one.encode(), parser) for one in (text, other))
                ours, theirs = (self.chance.choice([*x.iter("{*}*")]) for x in (root, donor))
                self._element(ours, theirs)
                return etree.tostring(root, encoding="unicode")
        return self.text(text, other)

    def _element(self, element: etree._Element, other: etree._Element) -> None:
        chance = self.chance
        names = [word for word in chance.sample(self.words, 40) if re.fullmatch("[a-z-]+", word)]
        name = etree.QName(etree.QName(element).namespace, (*names, "para")[0])
        place = chance.randint(0, len(element))
        match chance.randrange(9):
            case 0:
                element.tag = chance.choice([name, other.tag])
            case 1:
                key = chance.choice([name.localname, "class", *element.attrib, *other.attrib])
                element.set(key, chance.choice([self.word(), other.get(key, "")]))
            case 2:
                element.text = self.text(element.text or "", other.text or "")
            case 3:
                element.tail = self.word() if element.getparent() is not None else None
            case 4:
                del element[place : place + chance.choice([1, 100])]
            case 5:
                for _ in range(chance.choice([1, 1, 1, 2, 30])):
                    element.insert(place, copy.deepcopy(other))
            case 6:
                etree.SubElement(element, name).text = self.word()
            case 7:
                for _ in range(chance.choice([1, 1, 3, 25])):
                    inner = copy.deepcopy(element)
                    element[:] = [inner]
            case 8:
                element.insert(place, etree.Comment("a\nb"))
