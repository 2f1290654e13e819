"""Shapes on a slide or a page, and the order in which a person reads them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from coursemake.sources.document import Block
from coursemake.sources.office.office_text import Paragraph, Run


class Rect(NamedTuple):
    """An area, measured from the top left corner."""

    left: float
    top: float
    right: float
    bottom: float

    def shares_width(self, other: "Rect") -> bool:
        """Whether one is above the other, at least in part."""
        return self.left < other.right and other.left < self.right

    def shares_height(self, other: "Rect") -> bool:
        """Whether one is beside the other, at least in part."""
        return self.top < other.bottom and other.top < self.bottom


@dataclass(frozen=True)
class Shape:
    """A box of text, or a finished block such as a table or a picture."""

    rect: Rect
    paragraphs: tuple[Paragraph, ...] = ()
    block: Block | None = None
    title: bool = False
    """Whether the file says that this is the slide's title."""
    body: bool = False
    """Whether the file says that this is content, which is then never taken for a label."""

    @property
    def text(self) -> str:
        """The text, a paragraph to a line."""
        return "\n".join(paragraph.text for paragraph in self.paragraphs)

    @property
    def runs(self) -> list[Run]:
        """The runs of all the paragraphs."""
        return [run for paragraph in self.paragraphs for run in paragraph.runs]


def around(rects: Iterable[Rect]) -> Rect:
    """The smallest area that holds them all."""
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


def in_order(shapes: Sequence[Shape], depth: int = 6) -> list[Shape]:
    """Column by column where a gutter parts the shapes, and from the top down elsewhere."""
    parts = _columns(shapes)
    if len(parts) == 1:
        parts = _bands(shapes)
    if len(parts) <= 1 or not depth:
        return sorted(shapes, key=lambda shape: (shape.rect.top, shape.rect.left))
    return [shape for part in parts for shape in in_order(part, depth - 1)]


def _columns(shapes: Sequence[Shape]) -> list[list[Shape]]:
    """Shapes are side by side only if they also share some height."""
    parts = _split(shapes, lambda rect: (rect.left, rect.right))
    areas = [around(shape.rect for shape in part) for part in parts]
    return parts if any(map(Rect.shares_height, areas, areas[1:])) else [list(shapes)]


def _bands(shapes: Sequence[Shape]) -> list[list[Shape]]:
    """Rows, of which those that carry on the same columns stay together."""
    bands: list[list[Shape]] = []
    outline: list[Shape] = []
    for row in _split(shapes, lambda rect: (rect.top, rect.bottom)):
        columns = _columns(outline + row)
        if len(outline) > 1 and len(columns) > 1:
            bands[-1] += row
        else:
            bands.append(row)
            columns = _columns(row)
        outline = [Shape(around(shape.rect for shape in column)) for column in columns]
    return bands


def _split(
    shapes: Sequence[Shape], extent: Callable[[Rect], tuple[float, float]]
) -> list[list[Shape]]:
    """Cut at every gap along one axis. Frames often overlap a little, so their rims don't count."""
    parts: list[list[Shape]] = []
    reach = float("-inf")
    for shape in sorted(shapes, key=lambda shape: extent(shape.rect)):
        start, end = extent(shape.rect)
        rim = (end - start) * 0.04
        if start + rim >= reach:
            parts.append([])
        parts[-1].append(shape)
        reach = max(reach, end - rim)
    return parts
