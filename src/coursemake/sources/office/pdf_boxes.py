"""A page's lines as boxes of text, and boxes as tables."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from coursemake.core.text import UNSPACED
from coursemake.sources.office.office_blocks import MARKER
from coursemake.sources.office.office_layout import Rect, around
from coursemake.sources.office.pdf_lines import Line
from coursemake.sources.office.pdf_pages import UNKNOWN

_WORD = re.compile(rf"[^\W\d]{{4}}|[{UNSPACED}]")


@dataclass
class Box:
    """Lines that were drawn one under another."""

    rect: Rect
    lines: list[Line] = field(default_factory=list)
    listing: bool = False
    """Whether it holds a list."""


Table = list[list[Box | None]]


def leading(pages: Iterable[list[Line]]) -> float:
    """The usual distance between the lines of a paragraph, in font sizes."""
    steps = Counter(
        round((below.baseline - above.baseline) / above.size, 1)
        for lines in pages
        for above, below in pairwise(lines)
        if len(above.text) > 25 and above.size == below.size and above.text[-1] not in ".:。"
    )
    return max((step for step in steps if 0.9 <= step <= 2.6), key=steps.__getitem__, default=1.2)


def boxes(lines: list[Line], spacing: float) -> list[Box]:
    """Group the lines, in the order drawn."""
    found: list[Box] = []
    lines = _without_stacked_maths(lines)
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if not found or not _belongs(line, following, found[-1], spacing):
            found.append(Box(line.rect))
        box = found[-1]
        box.lines.append(line)
        box.rect = around((box.rect, line.rect))
        box.listing |= bool(MARKER.match(line.text))
    return found


def _without_stacked_maths(lines: list[Line]) -> list[Line]:
    """Leave out a formula in several storeys: read in a row, its parts would say something else."""
    kept = []
    for wordless, group in groupby(lines, _is_wordless):
        run = list(group)
        stacked = any(
            (a.maths or b.maths) and 0.2 < abs(a.baseline - b.baseline) / a.size < 1.1
            for a, b in pairwise(run)
        )
        broken = any(line.maths and UNKNOWN in line.text for line in run)
        kept += [] if wordless and (stacked or broken) else run
    return kept


def _is_wordless(line: Line) -> bool:
    return not (line.mono or any(_WORD.search(run.text) for run in line.runs))


def _belongs(line: Line, following: Line | None, box: Box, spacing: float) -> bool:
    last, own = box.lines[-1], line.rect
    step = (line.baseline - last.baseline) / last.size
    if step < 0.6:
        return False
    if line.mono and last.mono:
        return step < 4.2 and abs(line.left - last.left) < 12 * line.size
    if not own.shares_width(box.rect):
        return False
    if following and following.rect.shares_height(own) and line.right < following.left:
        # It is a table's first cell, or the last line of a cell.
        return following.left > box.rect.right and step < 1.25 * spacing
    if box.listing and MARKER.match(line.text):
        return step < 4.2 and box.rect.left - line.left < 5 * line.size
    aligned = min(
        (box.rect.left - line.left) / 4,
        abs(line.right - last.right),
        abs(line.left + line.right - last.left - last.right) / 2,
    )
    has_code = any(run.mono for run in line.runs + last.runs)
    alike = abs(line.size - last.size) < (0.18 if has_code else 0.1) * last.size
    # Short lines with one left edge, such as a program's output, may be spaced out.
    stack = abs(line.left - last.left) < 0.1 and max(len(line.text), len(last.text)) < 15
    return alike and step < (10 if stack else max(2.1, 1.3 * spacing)) and aligned < line.size


def tables(found: list[Box]) -> Iterator[Box | Table]:
    """Gather tables. Unlike columns of text, their cells are drawn across and then down."""
    rows: list[list[Box]] = []
    for box in found:
        last = rows[-1][-1].rect if rows else None
        if last and last.right <= box.rect.left and _level(rows[-1], box):
            rows[-1].append(box)
        else:
            rows.append([box])
    held: list[list[Box]] = []
    for row in [*rows, []]:
        if held and not (len(row) > 1 and _cells(row, held[0]) and _close(held[-1], row)):
            yield from _table(held)
            held = []
        held.append(row)


def _level(row: list[Box], box: Box) -> bool:
    return len(row) < 30 and any(cell.rect.shares_height(box.rect) for cell in row)


def _close(above: list[Box], below: list[Box]) -> bool:
    gap = min(box.rect.top for box in below) - max(box.rect.bottom for box in above)
    return 0 <= gap < 3 * below[0].lines[0].size


def _cells(row: list[Box], header: list[Box]) -> list[Box | None]:
    """The row's boxes under their headers, or nothing if they don't line up."""

    def distance(box: Box, column: int) -> float:
        head = header[column].rect
        return abs(box.rect.left + box.rect.right - head.left - head.right)

    if len(header) < 2 or len(row) > len(header) + 1:
        return []
    if len(row) >= len(header):  # The top left cell may be empty.
        pairs = zip(row[len(row) - len(header) :], header[1:], strict=False)
        return [*row] if all(box.rect.right <= head.rect.right for box, head in pairs) else []
    placed = {min(range(len(header)), key=lambda column: distance(box, column)): box for box in row}
    return [placed.get(column) for column in range(len(header))] if len(placed) == len(row) else []


def _table(rows: list[list[Box]]) -> Iterator[Box | Table]:
    flat = [box for row in rows for box in row]
    if len(rows) < 2 or len(flat) < 6 or any(len(box.lines) > 12 for box in flat):
        yield from flat
        return
    cells = [_cells(row, rows[0]) for row in rows]
    width = max(map(len, cells))
    yield [[None] * (width - len(row)) + row for row in cells]
