"""Where a map's boxes and arrows go. Only sizes come in, so no label ever reaches Graphviz."""

import threading
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]
Size = tuple[float, float]

ARROWHEAD = 8
_LARGE = 160
"""Above this many boxes and arrows, Graphviz can take minutes."""
_GAP = 12
_GRAPHVIZ = threading.Lock()


class Arrow(NamedTuple):
    """An arrow to place, between two boxes given by their indexes."""

    source: int
    target: int
    label: Size


class Route(NamedTuple):
    """An arrow in its place."""

    curve: list[Point]
    """A cubic Bézier path, which ends where the arrowhead begins."""
    tip: Point
    label: Point


class Placement(NamedTuple):
    """The size of the drawing, the centre of each box and the route of each arrow."""

    size: Size
    centres: list[Point]
    routes: list[Route]


def place(boxes: Sequence[Size], arrows: Sequence[Arrow]) -> Placement:
    """Lay a map out from left to right."""
    if boxes and len(boxes) + len(arrows) <= _LARGE:
        return _layered(boxes, arrows)
    return _forest(boxes, arrows)


def _layered(boxes: Sequence[Size], arrows: Sequence[Arrow]) -> Placement:
    from pygraphviz import AGraph

    lines = [
        f"rankdir=LR; nodesep={_GAP / 72}; ranksep=0.45",
        f'node [shape=box, fixedsize=true, label=""]; edge [arrowsize={ARROWHEAD / 10}]',
        *(f"{n} [width={w / 72:.3f}, height={h / 72:.3f}]" for n, (w, h) in enumerate(boxes)),
        *(
            f'{source} -> {target} [id={n}, label=<<TABLE BORDER="0" FIXEDSIZE="TRUE" '
            f'WIDTH="{w:.0f}" HEIGHT="{h:.0f}"><TR><TD></TD></TR></TABLE>>]'
            for n, (source, target, (w, h)) in enumerate(arrows)
        ),
    ]
    with _GRAPHVIZ:
        graph = AGraph(string="digraph {" + "\n".join(lines) + "}")
        try:
            graph.layout("dot")
            bounds = graph.graph_attr["bb"]
            centres = [graph.get_node(n).attr["pos"] for n in range(len(boxes))]
            edges = sorted((int(e.attr["id"]), e.attr["pos"], e.attr["lp"]) for e in graph.edges())
        finally:
            graph.close()
    width, height = map(float, bounds.split(",")[2:])

    def point(written: str) -> Point:
        x, y = written.split(",")[-2:]
        return float(x), height - float(y)

    routes = []
    for _, spline, label in edges:
        tip, *curve = map(point, spline.split())
        routes.append(Route(curve, tip, point(label)))
    return Placement((width, height), list(map(point, centres)), routes)


def _forest(boxes: Sequence[Size], arrows: Sequence[Arrow]) -> Placement:
    """Lay out a spanning forest as an indented list, in linear time, and add the other arrows."""
    column = max((w for w, _ in boxes), default=0)
    column += max((arrow.label[0] for arrow in arrows), default=0) + 80
    centres: list[Point] = [(0, 0)] * len(boxes)
    roots, children = _spanning(len(boxes), arrows)
    pending = [(root, 0) for root in reversed(roots)]
    top = bottom = right = 0.0
    while pending:
        box, depth = pending.pop()
        w, h = boxes[box]
        centres[box] = (depth * column + w / 2, top + h / 2)
        right, bottom = max(right, depth * column + w), max(bottom, top + h)
        pending += [(child, depth + 1) for child in reversed(children[box])]
        if not children[box]:
            top = bottom + _GAP
    branches = {(box, child) for box, below in enumerate(children) for child in below}
    routes = [_route(arrow, arrow[:2] in branches, boxes, centres) for arrow in arrows]
    for arrow, route in zip(arrows, routes, strict=True):
        right = max(right, route.label[0] + arrow.label[0] / 2, route.curve[1][0])
    return Placement((right, bottom), centres, routes)


def _spanning(count: int, arrows: Sequence[Arrow]) -> tuple[list[int], list[list[int]]]:
    """The roots of a breadth-first forest, and each box's children."""
    targets: list[list[int]] = [[] for _ in range(count)]
    children: list[list[int]] = [[] for _ in range(count)]
    for arrow in arrows:
        targets[arrow.source].append(arrow.target)
    pointed_at = {arrow.target for arrow in arrows}
    roots = [box for box in range(count) if box not in pointed_at]
    seen, queue = set(roots), deque(roots)
    unreached = (box for box in range(count) if box not in seen)
    while len(seen) < count:
        if not queue:  # What is left hangs from a cycle.
            roots.append(next(unreached))
            seen.add(roots[-1])
            queue.append(roots[-1])
        box = queue.popleft()
        children[box] = [target for target in dict.fromkeys(targets[box]) if target not in seen]
        seen.update(children[box])
        queue.extend(children[box])
    return roots, children


def _route(arrow: Arrow, branch: bool, boxes: Sequence[Size], centres: Sequence[Point]) -> Route:
    (x0, y0), (x1, y1) = centres[arrow.source], centres[arrow.target]
    start, half = x0 + boxes[arrow.source][0] / 2, boxes[arrow.target][0] / 2
    if branch:
        end = x1 - half - ARROWHEAD
        bend = end - arrow.label[0] - 8
        curve = [(start, y0), (bend, y0), (bend - 40, y1), (bend, y1), *[(end, y1)] * 3]
        return Route(curve, (x1 - half, y1), ((bend + end) / 2, y1 - arrow.label[1] / 2))
    if x1 - half > start + 2 * ARROWHEAD:
        end = x1 - half - ARROWHEAD
        middle = (start + end) / 2
        curve = [(start, y0), (middle, y0), (middle, y1), (end, y1)]
        return Route(curve, (x1 - half, y1), (middle, (y0 + y1) / 2))
    end = x1 + half + ARROWHEAD
    bend = max(start, end) + 40
    curve = [(start, y0), (bend, y0), (bend, y1), (end, y1)]
    return Route(curve, (x1 + half, y1), (bend - 8 + arrow.label[0] / 2, (y0 + y1) / 2))
