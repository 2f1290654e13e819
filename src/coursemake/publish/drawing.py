"""A map as an SVG picture."""

import math
import re
from collections.abc import Callable
from html import escape, unescape
from typing import NamedTuple

from markupsafe import Markup

from coursemake.core import files
from coursemake.publish import placement, wrapping
from coursemake.publish.graph import Edge, Graph, Node
from coursemake.publish.placement import Point, Route, Size
from coursemake.publish.readable import readable

ICONS = {
    "unit": "M-6-5h4l2 2h6v8h-12z",
    "prerequisite": "M6 0h-12m5-5l-5 5l5 5",
    "misconception": "M-5-5l10 10m0-10l-10 10",
    "practice": "M-6 6l1-4l8-8l3 3l-8 8z",
    "transfer": "M-5 5l10-10m-7 0h7v7",
}
"""Path data around the origin. Kinds with no icon differ in shape and in weight of type."""
_RADII = {"topic": 12, "unit": 3, "section": 3, "concept": 18, "fact": 0}
_BOLD = ("topic", "unit", "section")
_ICON = 20
_MARGIN = 12
_LEADING = 1.3


class _Label(NamedTuple):
    lines: list[str]
    font: int
    size: Size


def svg(graph: Graph) -> str:
    """A standalone picture, in light or dark colours as the viewer prefers."""
    index = {node.id: number for number, node in enumerate(graph.nodes)}
    names = [_name(node) for node in graph.nodes]
    phrases = [_label(edge.shown(), font=12, ems=8, padding=(8, 6)) for edge in graph.edges]
    arrows = [
        placement.Arrow(index[edge.source], index[edge.target], phrase.size)
        for edge, phrase in zip(graph.edges, phrases, strict=True)
    ]
    placed = placement.place([name.size for name in names], arrows)
    width, height = (math.ceil(side) + 2 * _MARGIN for side in placed.size)
    footnote = []
    if graph.footnote:
        note = _label(graph.footnote, font=12, ems=60, padding=(0, 0))
        centre = (note.size[0] / 2, height - _MARGIN + note.size[1] / 2)
        footnote = [f'<g class="phrase">{_text(note, centre)}</g>']
        width = max(width, math.ceil(note.size[0]) + 2 * _MARGIN)
        height += math.ceil(note.size[1]) + _MARGIN
    title = escape(readable(graph.title))
    style = files.resource("publish/templates/site/map.css").read_text(encoding="utf-8")
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" class="map" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="group" aria-label="{title}">',
        f"<title>{title}</title><style>{style}</style>",
        '<rect class="ground" width="100%" height="100%"/>',
        f'<g transform="translate({_MARGIN} {_MARGIN})">',
        *map(_arrow, graph.edges, placed.routes),
        *(
            f'<g class="phrase">{_text(phrase, route.label)}</g>'
            for phrase, route in zip(phrases, placed.routes, strict=True)
        ),
        *map(_box, graph.nodes, names, placed.centres),
        *footnote,
        "</g></svg>\n",
    ]
    return "\n".join(parts)


def embedded(drawn: str, address: Callable[[str], str]) -> Markup:
    """A picture from `svg` for a page that has its styles. Boxes link to their topics' pages."""

    def link(found: re.Match[str]) -> str:
        target = address(unescape(found[1]))
        return f'<a href="{escape(target)}">{found[2]}</a>' if target else found[2]

    bare = re.sub(r"<title>.*?</style>", "", drawn, count=1, flags=re.DOTALL)
    return Markup(re.sub(r'<g data-topic="([^"]*)">(.*)</g>', link, bare))


def _name(node: Node) -> _Label:
    return _label(
        node.label,
        font={"topic": 15, "fact": 13}.get(node.kind, 14),
        ems=11 if node.kind in _BOLD else 16,
        padding=(26 + _ICON * (node.kind in ICONS), 16),
        stretch=1.1 if node.kind in _BOLD else 1,
    )


def _label(label: str, font: int, ems: int, padding: Size, stretch: float = 1) -> _Label:
    lines = wrapping.wrap(readable(label), ems)
    width = max(map(wrapping.width, lines)) * font * stretch
    height = len(lines) * font * _LEADING
    return _Label(lines, font, (math.ceil(width + padding[0]), math.ceil(height + padding[1])))


def _text(label: _Label, centre: Point) -> str:
    x, y = centre
    first = y + label.font * (0.35 - _LEADING * (len(label.lines) - 1) / 2)
    lines = (
        f'<tspan x="{x:.1f}" y="{first + n * label.font * _LEADING:.1f}">{escape(line)}</tspan>'
        for n, line in enumerate(label.lines)
    )
    return f'<text font-size="{label.font}" text-anchor="middle">{" ".join(lines)}</text>'


def _box(node: Node, label: _Label, centre: Point) -> str:
    (x, y), (width, height) = centre, label.size
    left = x - width / 2
    shapes = (
        f'<rect x="{left:.1f}" y="{y - height / 2:.1f}" width="{width}" height="{height}" '
        f'rx="{_RADII.get(node.kind, 7)}"/>'
    )
    if node.kind in ICONS:
        shapes += f'<path transform="translate({left + 17:.1f} {y:.1f})" d="{ICONS[node.kind]}"/>'
        x += _ICON / 2
    box = f'<g class="node {node.kind}">{shapes}{_text(label, (x, y))}</g>'
    return f'<g data-topic="{escape(node.topic)}">{box}</g>' if node.topic else box


def _arrow(edge: Edge, route: Route) -> str:
    start, *rest = (f"{x:.1f},{y:.1f}" for x, y in route.curve)
    (x, y), (tip_x, tip_y) = route.curve[-1], route.tip
    across, down = (tip_y - y) * 0.42, (x - tip_x) * 0.42
    head = (route.tip, (x + across, y + down), (x - across, y - down))
    return (
        f'<g class="arrow{" stated" if edge.claim else ""}"><path d="M{start}C{" ".join(rest)}"/>'
        f'<polygon points="{" ".join(f"{x:.1f},{y:.1f}" for x, y in head)}"/></g>'
    )
