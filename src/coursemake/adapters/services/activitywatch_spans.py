"""Stretches of time, in Unix seconds. A timeline is a list of them in order, with no overlap."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

PULSE = 10.0
"""A watcher looks only now and then, so an event lasts until a next that is this near."""


class Span(NamedTuple):
    """`name` is an app, or `afk` or `not-afk`."""

    start: float
    end: float
    name: str = ""
    title: str = ""


def timeline(events: Iterable[Span]) -> list[Span]:
    """Events as a watcher meant them. Where they overlap, the one that began last holds."""
    ordered = sorted(events)
    filled = [
        one._replace(end=after.start) if 0 < after.start - one.end <= PULSE else one
        for one, after in pairwise(ordered)
    ] + ordered[-1:]
    waiting, begun, found = filled[::-1], list[Span](), list[Span]()
    for start, end in pairwise(sorted({time for one in filled for time in one[:2]})):
        while waiting and waiting[-1].start <= start:
            begun.append(waiting.pop())
        while begun and begun[-1].end <= start:
            begun.pop()
        if begun:
            found.append(Span(start, end, begun[-1].name, begun[-1].title))
    return found


def joined(spans: Iterable[Span], gap: float = 0) -> list[Span]:
    """Neighbours of one name as one, over gaps up to this long. Titles are dropped."""
    found: list[Span] = []
    for one in sorted(spans):
        if found and found[-1].name == one.name and one.start - found[-1].end <= gap:
            found[-1] = found[-1]._replace(end=max(found[-1].end, one.end))
        else:
            found.append(one._replace(title=""))
    return found


def without(spans: Iterable[Span], holes: Sequence[Span]) -> list[Span]:
    """What lies outside a timeline."""
    found = []
    for one in spans:
        start, index = one.start, bisect_right(holes, one.start, key=lambda hole: hole.end)
        while index < len(holes) and holes[index].start < one.end:
            found.append(one._replace(start=start, end=holes[index].start))
            start, index = holes[index].end, index + 1
        found.append(one._replace(start=start))
    return [one for one in found if one.end > one.start]


def between(spans: Iterable[Span], start: float, end: float) -> list[Span]:
    """What lies between two times."""
    inside = (one for one in spans if one.end > start and one.start < end)
    return [one._replace(start=max(one.start, start), end=min(one.end, end)) for one in inside]


def latest(spans: Iterable[Span]) -> Span | None:
    """The one that ends last."""
    return max(spans, key=lambda one: (one.end, one.start), default=None)


def minutes(spans: Iterable[Span]) -> float:
    """Their lengths in all."""
    return sum(one.end - one.start for one in spans) / 60
