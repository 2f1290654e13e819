"""Plain text: paragraphs, and the headings and lists that nobody could take for anything else."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from coursemake.sources import blocks as build
from coursemake.sources import markup, shape
from coursemake.sources.document import Block, Place, Reading, Span
from coursemake.sources.origin import Origin
from coursemake.sources.spans import tidy

_RULE = re.compile(r"\s*([-=~*_])\1{2,}\s*")
_HASHES = re.compile(r"(#{1,6}) +(?=\S)")
_MARKER = re.compile(
    r"\s*(?:[-*•‣◦–]|(?P<number>\d{1,3})[.)]|\(?(?P<letter>[a-hA-H])[.)])\s+(?=\S)"
)
_LABEL = re.compile(r"\s*(?:[^\s:.,;]+ ){0,4}[^\s:.,;]+(?: ?: | [-–—=] |：)\S")
_SENTENCE_END = (".", "!", "?", "。", "！", "？")


class _Line(NamedTuple):
    number: int
    text: str


def read(data: bytes, name: str) -> Reading:
    """A text file as one document."""
    lines = [_Line(*each) for each in enumerate(markup.text(data, name).split("\n"), 1)]
    groups = [list(run) for filled, run in groupby(lines, lambda x: bool(x.text.strip())) if filled]
    found: list[Block] = []
    for index, group in enumerate(groups):
        found += _blocks(group, first=index == 0, last=index == len(groups) - 1)
    return Origin(name).reading(_lists(found))


def _blocks(group: list[_Line], first: bool, last: bool) -> Iterator[Block]:
    level = _level(group, first)
    if level and not (last and len(group) == 1):
        title = group[0]._replace(text=group[0].text.lstrip("# "))
        yield _paragraph([title]).replace(kind="heading", level=level)
        group = group[1:]
    lines = [line for line in group if not _RULE.fullmatch(line.text)]
    labelled = sum(bool(_LABEL.match(line.text)) for line in lines) > 1
    run: list[_Line] = []
    for line in lines:
        if run and _opens(line, run, labelled):
            yield _passage(run)
            run = []
        run.append(line)
    if run:
        yield _passage(run)


def _level(group: list[_Line], first: bool) -> int:
    """The level of the heading that opens a group of lines, or 0."""
    text = group[0].text.strip()
    if len(text) > 80 or not any(map(str.isalpha, text)):
        return 0
    if hashes := _HASHES.match(text):
        return len(hashes[1])
    if len(group) > 1 and _RULE.fullmatch(group[1].text):
        return 1 if "=" in group[1].text else 2
    if text.endswith((".", ",", ";", ":", "!", "。", "：")) or "=" in text:
        return 0
    if shape.CHAPTER.match(text) and (len(group) == 1 or group[1].text[:1].isupper()):
        return 1
    if _MARKER.match(text) and not text.isupper():
        return 0
    alone = len(group) == 1 and len(text.split()) <= 9 and not text[0].islower()
    if (alone and (first or not _LABEL.match(text))) or (text.isupper() and len(text) > 3):
        return 1 if first else 3
    return 0


def _opens(line: _Line, run: list[_Line], labelled: bool) -> bool:
    """Whether a line starts a passage, and is not the rest of a wrapped one."""
    previous = run[-1].text.rstrip()
    ended = previous.endswith((*_SENTENCE_END, ":"))
    if marker := _MARKER.match(line.text):
        is_later = (marker["number"] or marker["letter"] or "1") not in ("1", "a", "A")
        return not is_later or ended or bool(_MARKER.match(run[0].text))
    if labelled and _LABEL.match(line.text):
        return ended or bool(_LABEL.match(run[0].text)) or len(previous) < 50
    return ended and len(previous) > 120


def _paragraph(lines: list[_Line]) -> Block:
    spans = tidy([Span(text="\n".join(line.text for line in lines))])
    return Block(kind="paragraph", place=Place(number=lines[0].number), spans=spans)


def _passage(lines: list[_Line]) -> Block:
    """A paragraph, or an item whose `level` is its indent."""
    number, text = lines[0]
    marker = _MARKER.match(text)
    if not marker:
        return _paragraph(lines)
    ordered: Literal["", "1", "a"] = "1" if marker["number"] else "a" if marker["letter"] else ""
    body = _paragraph([_Line(number, text[marker.end() :]), *lines[1:]])
    indent = len(text.expandtabs(4)) - len(text.expandtabs(4).lstrip())
    item = Block(kind="item", place=body.place, children=(body,), ordered=ordered, level=indent)
    return item.replace(number=int(marker["number"] or 0))


def _lists(blocks: list[Block]) -> list[Block]:
    """Gather items into lists. Indented items, and letters after a number, go one level down."""
    found: list[Block] = []
    rest = blocks[::-1]
    while rest:
        first = rest[-1]
        if first.kind != "item":
            found.append(rest.pop())
            continue
        parts = []
        while rest and rest[-1].kind == "item" and rest[-1].ordered == first.ordered:
            item, inner = rest.pop(), []
            while rest and rest[-1].kind == "item" and _is_under(rest[-1], item):
                inner.append(rest.pop())
            parts.append(
                build.Part(True, item.place, [*item.children, *_lists(inner)], item.number)
            )
        found += build.listing(parts, first.ordered, first.place)
    return found


def _is_under(item: Block, parent: Block) -> bool:
    return item.level > parent.level + 1 or (item.ordered, parent.ordered) == ("a", "1")
