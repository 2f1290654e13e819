"""Text as lines. Only a line feed ends one, and a carriage return stays a part of its line."""

import re
from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from coursemake.coding.patches.edits import Marked

BOM = "\ufeff"
MAX_ALIGNED = 100_000_000
"""Pairs of lines. Aligning takes a bit for each."""
_DEEPEST = 40
"""Cuts within cuts, after which the rest is given as removed and added."""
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


def align(old: Sequence[str], new: Sequence[str], *, cuts: int = 0) -> list[Marked]:
    """Both versions as one list of kept, removed and added lines."""
    most = min(len(old), len(new))
    head = next((i for i in range(most) if old[i] != new[i]), most)
    tail = next((i for i in range(most - head) if old[-1 - i] != new[-1 - i]), most - head)
    a, b = old[head : len(old) - tail], new[head : len(new) - tail]
    middle = _common(a, b) if len(a) * len(b) <= MAX_ALIGNED else _halved(a, b, cuts + 1)
    return [*_marked(" ", old[:head]), *middle, *_marked(" ", old[len(old) - tail :])]


def _common(old: Sequence[str], new: Sequence[str]) -> list[Marked]:
    numbers: dict[str, int] = {}
    a, b = ([numbers.setdefault(line, len(numbers)) for line in side] for side in (old, new))
    marked: list[Marked] = []
    i = j = 0
    # The last block is empty, and lies at the end of both.
    for block in LCSseq.editops(a, b).as_matching_blocks():
        marked += _marked("-", old[i : block.a]) + _marked("+", new[j : block.b])
        i, j = block.a + block.size, block.b + block.size
        marked += _marked(" ", old[block.a : i])
    return marked


def _halved(old: Sequence[str], new: Sequence[str], cuts: int) -> list[Marked]:
    """Long versions are cut at a line that each has once, or else have nothing in common."""
    counts = Counter(old), Counter(new)
    single = [i for i, line in enumerate(old) if counts[0][line] == counts[1][line] == 1]
    if not single or cuts > _DEEPEST:
        return _marked("-", old) + _marked("+", new)
    i = single[len(single) // 2]
    j = new.index(old[i])
    before, after = align(old[:i], new[:j], cuts=cuts), align(old[i + 1 :], new[j + 1 :], cuts=cuts)
    return [*before, (" ", old[i]), *after]


def _marked(mark: str, lines: Sequence[str]) -> list[Marked]:
    return [(mark, line) for line in lines]
