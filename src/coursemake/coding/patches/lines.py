"""Text as lines. Only a line feed ends one, and a carriage return stays a part of its line."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from coursemake.coding.patches.edits import Marked

BOM = "\ufeff"
MAX_ALIGNED = 400_000_000
"""Pairs of lines. Aligning takes a bit for each."""
UNREADABLE = re.compile("[\udc80-\udcff\ufffd]+")


def split(text: str) -> list[str]:
    """The lines of a text, whether or not the last one is ended."""
    return text.removesuffix("\n").split("\n") if text else []


def seen(line: str) -> str:
    """A line as a model sees it: no carriage return, and one sign for bytes that aren't UTF-8."""
    line = line.removesuffix("\r")
    return line if line.isascii() else UNREADABLE.sub("\ufffd", line)


def indent(line: str) -> str:
    """The spaces and tabs that a line starts with."""
    return line[: len(line) - len(line.lstrip(" \t"))]


def align(old: Sequence[str], new: Sequence[str]) -> list[Marked]:
    """Both versions as one list of kept, removed and added lines."""
    most = min(len(old), len(new))
    head = next((i for i in range(most) if old[i] != new[i]), most)
    tail = next((i for i in range(most - head) if old[-1 - i] != new[-1 - i]), most - head)
    numbers: dict[str, int] = {}
    a, b = (
        [numbers.setdefault(line, len(numbers)) for line in side[head : len(side) - tail]]
        for side in (old, new)
    )
    common = [(0, 0, head)]
    if len(a) * len(b) <= MAX_ALIGNED:
        blocks = LCSseq.editops(a, b).as_matching_blocks()
        common += [(head + block.a, head + block.b, block.size) for block in blocks]
    marked: list[Marked] = []
    i = j = 0
    for x, y, size in [*common, (len(old) - tail, len(new) - tail, tail)]:
        marked += [("-", line) for line in old[i:x]] + [("+", line) for line in new[j:y]]
        marked += [(" ", line) for line in old[x : x + size]]
        i, j = x + size, y + size
    return marked
