"""Answer keys that stand apart from their questions, and which question each answer belongs to."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from coursemake.core import text
from coursemake.lessons.extract.notes import Stretch, lines
from coursemake.lessons.language import Language
from coursemake.lessons.sentences import length
from coursemake.sources.document import Block, Span, line, passage

_NUMBER = re.compile(r"(?:^|(?<=\s))(\d{1,3})[.)]\s+")
_COUNTED = re.compile(r"(?:Q|(?!Part|Section|Step)[A-Z][^\W\d]{5,11} )?(\d{1,3})[.):]\s+")
_LABEL = re.compile(r"([^:：.]{1,40})[:：]\s*(?=\d{1,3}[.)]\s|$)")


class Key(NamedTuple):
    """One run of answers."""

    label: str
    """The heading of the questions, if the key names one."""
    answers: list[tuple[int, Sequence[Block]]]
    """Each with its number, which is 0 if it has none."""


def keys(at: Stretch, language: Language) -> Iterator[Key]:
    """The runs of answers under a heading: lists, numbered lines, or `Part A: 1. b 2. a`."""
    label = heading(at, language)
    run: list[tuple[int, Sequence[Block]]] = []
    for block in at.blocks:
        if block.kind == "list":
            for number, item in numbered(block):
                inline = _inline(f"{number}. ", item.children[0]) if item.children else []
                run += inline if len(inline) > 1 else [(number, item.children)]
            continue
        if block.kind == "table":
            run += _tabled(block, language)
            continue
        if counted := counted_paragraph(block):
            inline = _inline(f"{counted[0]}. ", counted[1])
            run += (
                inline
                if length(line(block.spans)) < 6 * len(inline)
                else [(counted[0], [counted[1]])]
            )
            continue
        for spans in lines(block):
            lead = _LABEL.match(line(spans))
            found = _inline("", block.replace(spans=tuple(spans)))
            if lead or not found:
                yield from [Key(label, run)] if run else ()
                label, run = lead[1] if lead else label, []
            run += found
    yield from [Key(label, run)] if run else ()


def heading(at: Stretch, language: Language) -> str:
    """The questions that a key's heading names, as `Answers to Part A` or a subheading does."""
    if language.role(at.title) != "solution":
        return at.title
    named = language.cue(r"(?: <relative> |\s*[:(–-]\s*)(?:<article> )?(.+)").search(at.title)
    return named[1] if named else ""


def counted_paragraph(block: Block) -> tuple[int, Block] | None:
    """The number of a paragraph such as `Problem 3. …`, and the paragraph without it."""
    prose = takewhile(lambda span: span.kind == "text", block.spans)
    label = (
        _COUNTED.match("".join(span.text for span in prose)) if block.kind == "paragraph" else None
    )
    if not label:
        return None
    spans, left = [], label.end()
    for span in block.spans:
        spans.append(span.replace(text=span.text[left:]) if left > 0 else span)
        left -= len(span.text)
    return int(label[1]), block.replace(spans=tuple(s for s in spans if s.text or s.kind != "text"))


def _tabled(table: Block, language: Language) -> Iterator[tuple[int, Sequence[Block]]]:
    """The rows of a table that has the question's number first, and a column of answers."""
    header = [line(cell.spans) for row in table.children[:1] for cell in row.children]
    column = next((n for n, name in enumerate(header) if language.role(name) == "solution"), 0)
    for row in table.children[1:] if column else ():
        number = re.fullmatch(r"Q?(\d{1,3})\.?", line(row.children[0].spans))
        if number and len(row.children) > column:
            yield int(number[1]), [row.children[column]]


def numbered(listed: Block) -> list[tuple[int, Block]]:
    """A list's items, each with its number, which is 0 if the list has none."""
    counted = listed.ordered == "1"
    return [(counted * (item.number or n), item) for n, item in enumerate(listed.children, 1)]


def _inline(before: str, paragraph: Block) -> list[tuple[int, Sequence[Block]]]:
    """The answers of a line such as `1. b 2. a`, whose numbers rise by one."""
    found: list[tuple[int, list[Span]]] = []
    for span in (Span(text=before), *paragraph.spans) if paragraph.kind == "paragraph" else ():
        done = 0
        for mark in _NUMBER.finditer(span.text) if span.kind == "text" else ():
            opens = not found and span.text[: mark.start()].rstrip()[-1:] in ":："
            if opens or (found and int(mark[1]) == found[-1][0] + 1):
                for _, spans in found[-1:]:
                    spans.append(span.replace(text=span.text[done : mark.start()].rstrip(" ,;")))
                found.append((int(mark[1]), []))
                done = mark.end()
        for _, spans in found[-1:]:
            spans.append(span.replace(text=span.text[done:]))
    return [(number, [paragraph.replace(spans=tuple(spans))]) for number, spans in found]


def paired(
    key: Key, groups: Sequence[tuple[list[str], Sequence[int]]], language: Language
) -> dict[tuple[int, int], Sequence[Block]]:
    """The answer for each (group, place in it), given each group's heading's words and numbers.

    If the key could belong to two groups, or may have slipped by a question, nothing is paired.
    """
    wanted = text.words(key.label)
    named = [n for n, (title, _) in enumerate(groups) if title[: len(wanted)] == wanted]
    if not named and language.role(key.label) == "exercise":
        named = list(range(len(groups)))
    if key.answers[0][0]:
        named = [n for n in named if groups[n][1][0]] or named
    places = [(n, at) for n in named for at in range(len(groups[n][1]))]
    asked = [groups[n][1][at] for n, at in places]
    given = [number for number, _ in key.answers]
    counting = given in (list(range(1, len(given) + 1)), [0] * len(given))
    distinct = 0 not in asked and len(set(asked)) == len(asked) and len(set(given)) == len(given)
    if distinct and (set(given) == set(asked) or (not counting and set(given) <= set(asked))):
        place = dict(zip(asked, places, strict=True))
        found = {place[number]: blocks for number, blocks in key.answers}
    elif counting and len(given) == len(asked) and not (distinct and given[0]):
        found = {at: blocks for at, (_, blocks) in zip(places, key.answers, strict=True)}
    else:
        return {}
    return {at: blocks for at, blocks in found.items() if passage(blocks)}
