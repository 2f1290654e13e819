"""Paragraphs that are marked only by their looks, as lists, code and prose."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from coursemake.sources.document import Block, Place
from coursemake.sources.office import office_code
from coursemake.sources.office.office_text import Marker, Paragraph, Run, spans

BULLETS = "•◦▪▫■□●○◆◇❖➢➤►▶▸‣⁃·✓✔\uf020-\uf0ff"
MARKER = re.compile(
    rf"\s*(?:[{BULLETS}]\s*|(?P<dash>[-–*])\s+"
    r"|\(?(?P<count>\d{1,2}|[a-zA-Z])(?:[.)]\s+|[、）]\s*))(?=\S)"
)
"""A list marker that was typed as text."""


@dataclass
class _List:
    indent: float
    marker: Marker
    items: list[list[Block]] = field(default_factory=list)

    def block(self) -> Block:
        items = tuple(
            Block(kind="item", place=item[0].place, children=tuple(item)) for item in self.items
        )
        return Block(kind="list", place=items[0].place, children=items, ordered=self.marker)


def blocks(paragraphs: Iterable[tuple[Paragraph, Place]]) -> list[Block]:
    """Fixed-width lines become code, and items become nested lists."""
    found: list[Block] = []
    nest: list[_List] = []

    def close(indent: float) -> None:
        while nest and nest[-1].indent > indent:
            done = nest.pop().block()
            (nest[-1].items[-1] if nest else found).append(done)

    for paragraph, place, is_code in _with_code_joined(paragraphs):
        paragraph = paragraph if is_code else _unmarked(paragraph, nest)
        block = code(paragraph.text, place) if is_code else prose(paragraph.runs, place)
        if not (block.spans or block.text):
            continue
        close(paragraph.indent)
        level = nest and nest[-1].indent == paragraph.indent
        if level and nest[-1].marker != paragraph.marker:
            close(paragraph.indent - 1e-6)
        if paragraph.marker is None:
            (nest[-1].items[-1] if nest else found).append(block)
            continue
        if not nest or nest[-1].indent < paragraph.indent:
            nest.append(_List(paragraph.indent, paragraph.marker))
        nest[-1].items.append([block])
    close(float("-inf"))
    return found


def prose(runs: Sequence[Run], place: Place) -> Block:
    """A paragraph, or a formula that stands alone."""
    found = spans(runs)
    if [span.kind for span in found] == ["math"]:
        return Block(kind="math", place=place, text=found[0].text)
    return Block(kind="paragraph", place=place, spans=found)


def code(text: str, place: Place) -> Block:
    """A code block, with its language where that is evident."""
    text = office_code.tidy(text)
    return Block(kind="code", place=place, text=text, language=office_code.language(text))


def table(rows: Iterable[Iterable[Sequence[Run]]], place: Place) -> Block:
    """A table from the runs of its cells."""

    def row(cells: Iterable[Sequence[Run]]) -> Block:
        children = tuple(Block(kind="paragraph", place=place, spans=spans(cell)) for cell in cells)
        return Block(kind="row", place=place, children=children)

    return Block(kind="table", place=place, children=tuple(map(row, rows)))


def _with_code_joined(
    paragraphs: Iterable[tuple[Paragraph, Place]],
) -> Iterator[tuple[Paragraph, Place, bool]]:
    held: list[tuple[Paragraph, Place]] = []
    for paragraph, place in [*paragraphs, (Paragraph((), marker=""), Place(number=1))]:
        continues = held and not paragraph.text.strip()
        if paragraph.marker is None and (paragraph.mono or continues):
            held.append((paragraph, place))
            continue
        if held:
            text = "\n".join(line.text for line, _ in held)
            yield Paragraph((Run(text),), held[0][0].indent), held[0][1], True
            held = []
        yield paragraph, place, False


def _unmarked(paragraph: Paragraph, nest: list[_List]) -> Paragraph:
    """Take off a typed marker. A number out of sequence stays in the text, where it is right."""
    match = MARKER.match(paragraph.text)
    if not match or next(run for run in paragraph.runs if run.text.strip()).math:
        return paragraph
    bare, count = paragraph.without(match.end()), match["count"]
    if not count:
        if paragraph.marker is not None:
            return bare
        # Dashes typed under real bullets are their sub-points.
        return replace(bare, marker="", indent=paragraph.indent + 0.5 * bool(match["dash"]))
    marker: Marker = "1" if count.isdigit() else "a"
    number = int(count) if count.isdigit() else ord(count.lower()) - ord("a") + 1
    for level in reversed(nest):
        if level.marker == marker and len(level.items) + 1 == number:
            return replace(bare, marker=marker, indent=level.indent)
    if number != 1:
        return paragraph
    under = nest and nest[-1].marker not in ("", marker) and nest[-1].indent >= paragraph.indent
    return replace(bare, marker=marker, indent=nest[-1].indent + 0.5 if under else paragraph.indent)
