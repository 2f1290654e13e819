"""Making blocks from their parts. Each function gives no block where there is nothing to show."""

import textwrap
from collections.abc import Iterable
from typing import Literal, NamedTuple

from coursemake.sources.document import Block, Place, Role, Span
from coursemake.sources.spans import tidy

_BREAK = Span(kind="break")
_SPANNED_COLUMNS = 40
"""Merged cells are spread over this many columns at most, so a small file stays a small table."""


class Part(NamedTuple):
    """A piece of a list: an item or a term, which opens an entry, or what follows one."""

    opens: bool
    place: Place
    blocks: list[Block]
    number: int = 0
    """The number that an item was given."""


class Cell(NamedTuple):
    """A table's cell, and how many columns and rows it covers."""

    place: Place
    spans: tuple[Span, ...]
    columns: int = 1
    rows: int = 1


def flat(blocks: Iterable[Block]) -> tuple[Span, ...]:
    """Blocks as one run of spans, for a place that can hold no blocks."""
    spans: list[Span] = []
    for block in blocks:
        if block.kind == "code" or block.kind == "math":
            spans.append(Span(kind=block.kind, text=block.text))
        if block.role != "teacher":
            spans += [*block.spans, _BREAK, *flat(block.children), _BREAK]
    return tidy(spans)


def paragraph(spans: tuple[Span, ...], place: Place, caption: str = "") -> list[Block]:
    """A paragraph, or a figure if it holds images alone."""
    if any(span.kind != "image" and span.text.strip() for span in spans):
        return [Block(kind="paragraph", place=place, spans=spans)]
    images = tuple(span for span in spans if span.kind == "image")
    if not images:
        return []
    children = paragraph(tidy([Span(text=caption)]), place)
    return [Block(kind="figure", place=place, spans=images, children=tuple(children))]


def heading(inner: list[Block], level: int, place: Place) -> list[Block]:
    """A heading. One without words leaves only its images."""
    spans = flat(inner)
    if all(span.kind == "image" for span in spans):
        return inner
    return [Block(kind="heading", place=place, spans=spans, level=level)]


def code(text: str, language: str, place: Place) -> list[Block]:
    """A listing, without blank lines at its ends."""
    text = text.rstrip().lstrip("\n")
    text = text if language == "output" else textwrap.dedent(text)
    return [Block(kind="code", place=place, text=text, language=language)] if text else []


def box(role: Role, inner: list[Block], place: Place, title: str = "") -> list[Block]:
    """A box, whose leading heading is its title."""
    spans = tidy([Span(text=title)])
    if not spans and inner and inner[0].kind == "heading":
        spans, inner = inner[0].spans, inner[1:]
    if not inner:
        spans, inner = (), paragraph(spans, place)
    if role == "solution" and inner:
        inner = [_unpointed(inner[0]), *inner[1:]]
    if inner and inner[0].role == role and not inner[0].spans and role != "quote":
        # A wrapper around a box of its own role, as an exercise is around its problem.
        first, *rest = inner
        if all(block.role == "solution" for block in rest):
            inner = [*first.children, *rest]
    if not inner:
        return []
    return [Block(kind="box", place=place, role=role, spans=spans, children=tuple(inner))]


def _unpointed(answer: Block) -> Block:
    """An answer without the "See the figure." that it repeats from its question."""
    if len(answer.spans) < 3 or answer.spans[0].text != "See " or answer.spans[1].href != "#":
        return answer
    _, _, after, *rest = answer.spans
    if not after.text.startswith(". "):
        return answer
    return answer.replace(spans=tidy([after.replace(text=after.text[2:]), *rest]))


def figure(inner: list[Block], place: Place) -> list[Block]:
    """Images with their caption. A figure that frames something else is that thing."""
    images = tuple(span for span in flat(inner) if span.kind == "image")
    if not images or any(block.kind in ("table", "code") for block in inner):
        return inner
    caption: list[Block] = []
    for block in inner:
        if block.kind == "figure":
            caption += block.children
        elif block.kind in ("paragraph", "heading"):
            caption += paragraph(tidy(s for s in block.spans if s.kind != "image"), block.place)
        else:
            caption.append(block)
    return [Block(kind="figure", place=place, spans=images, children=tuple(caption))]


def _entries(parts: list[Part]) -> tuple[list[Block], list[tuple[Part, list[Block]]]]:
    """What comes before the first entry, and each opening part with what follows it."""
    before: list[Block] = []
    entries: list[tuple[Part, list[Block]]] = []
    for part in parts:
        if part.opens:
            entries.append((part, []))
        else:
            (entries[-1][1] if entries else before).extend(part.blocks)
    return before, entries


def listing(parts: list[Part], ordered: Literal["", "1", "a"], place: Place) -> list[Block]:
    """A list. An empty item stays only where the items are counted."""
    before, entries = _entries(parts)
    items, count, last = [], 0, 0
    for index, (part, more) in enumerate(entries, 1):
        # Markdown's writers often give every item the same number.
        count, last = part.number if part.number not in (0, last) else count + 1, part.number
        if part.blocks or more or ordered:
            number = count if ordered == "1" and count != index else 0
            items.append(
                Block(kind="item", place=part.place, children=(*part.blocks, *more), number=number)
            )
    if not any(item.children for item in items):
        return before
    return [*before, Block(kind="list", place=place, children=tuple(items), ordered=ordered)]


def definitions(parts: list[Part]) -> list[Block]:
    """Terms with their meanings. Two terms in a row share the meaning that follows them."""
    before, entries = _entries(parts)
    found: list[Block] = []
    shared: list[Block] = []
    for part, meaning in reversed(entries):
        term, shared = flat(part.blocks), meaning or shared
        if term and shared:
            found += [Block(kind="definition", place=part.place, spans=term, children=(*shared,))]
        else:
            found += reversed([*part.blocks, *meaning])
        shared = [block for block in meaning if block.kind == "paragraph"]
    return before + found[::-1]


def table(rows: list[list[Cell]], caption: tuple[Span, ...], place: Place) -> list[Block]:
    """A table with each cell in its column. A first row that is one wide cell is the caption."""
    if len(rows) > 1 and len(rows[0]) == 1 and len(rows[1]) > 1 and not caption:
        caption, rows = rows[0][0].spans, rows[1:]
    found = []
    above: dict[int, tuple[int, tuple[Span, ...]]] = {}
    for number, row in enumerate(rows):
        cells: list[Block] = []
        waiting = row[::-1]
        while row and (waiting or above.get(len(cells), (0, ()))[0] > number):
            until, spans = above.get(len(cells), (0, ()))
            if until > number:
                cells.append(Block(kind="paragraph", place=row[0].place, spans=spans))
                continue
            cell = waiting.pop()
            room = _SPANNED_COLUMNS - len(cells)
            for spans in (cell.spans, *[()] * (min(cell.columns, room) - 1)):
                above[len(cells)] = (number + cell.rows if room > 0 else 0, spans)
                cells.append(Block(kind="paragraph", place=cell.place, spans=spans))
        if any(cell.spans for cell in cells):
            found.append(Block(kind="row", place=cells[0].place, children=tuple(cells)))
    if not found:
        return paragraph(caption, place)
    return [Block(kind="table", place=place, spans=caption, children=tuple(found))]


def attached(blocks: Iterable[Block]) -> list[Block]:
    """Blocks with each output joined to its code, and each solution to its exercise."""
    joined: list[Block] = []
    for block in blocks:
        last = joined[-1] if joined else None
        if last and last.kind == "code" and last.language != "output" and _is_output(block, last):
            joined[-1] = last.replace(output="\n".join(filter(None, (last.output, block.text))))
        elif last and block.role == "solution" and _is_unsolved(last):
            joined[-1] = last.replace(children=(*last.children, block))
        else:
            joined.append(block)
    return joined


def _is_output(block: Block, code: Block) -> bool:
    knitted = code.language and not block.language and block.text.startswith("## ")
    return block.kind == "code" and (block.language == "output" or bool(knitted))


def _is_unsolved(block: Block) -> bool:
    return block.role == "exercise" and block.children[-1].role != "solution"
