"""Finding the one place in a file that a hunk means.

Its line number holds if the lines there are exactly the hunk's. Next come an exact match, one that
ignores trailing white space, and one at another indentation. Two matches at a step are refused.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz, process

from coursemake.coding.patches.edits import Hunk, Marked, PatchError, shown
from coursemake.coding.patches.lines import indent, seen

MAX_COMPARED = 5_000_000


@dataclass
class Effort:
    """The lines that one patch has had read or compared."""

    lines: int = 0

    def spend(self, lines: int) -> None:
        self.lines += lines
        if self.lines > MAX_COMPARED:
            raise PatchError(
                f"Placing this patch takes over {MAX_COMPARED:,} comparisons of lines. "
                "Send fewer hunks at once, each with a line that is rare in the file."
            )


class Finder:
    """A file's lines, indexed by their text without the white space around it."""

    def __init__(self, lines: list[str], effort: Effort) -> None:
        effort.spend(len(lines))
        self.effort = effort
        self.lines = [seen(line) for line in lines]
        self.keys = [line.strip() for line in self.lines]

    @cached_property
    def places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for at, key in enumerate(self.keys):
            places[key].append(at)
        return dict(places)

    def locate(self, hunk: Hunk) -> tuple[int, list[Marked]]:
        """Where the hunk starts, and its lines at the file's indentation."""
        old = [seen(line) for line in hunk.old]
        size = len(old)
        if not old:
            return self._gap(hunk), hunk.lines
        if hunk.start is not None and self.lines[hunk.start : hunk.start + size] == old:
            heads = self.places.get(hunk.heading, ()) if hunk.heading else ()
            if not heads or heads[0] < hunk.start + size:
                return hunk.start, hunk.lines
        found = self._narrowed(self._alike(old), hunk)
        trimmed = [line.rstrip() for line in old]
        shifts = {at: _shift(old, self.lines[at : at + size]) for at in found}
        matches = (
            [at for at in found if self.lines[at : at + size] == old]
            or [at for at in found if [x.rstrip() for x in self.lines[at : at + size]] == trimmed]
            or [at for at in found if shifts[at]]
        )
        if not matches:
            raise PatchError(f"{hunk.name} does not match. {self._nearest(old)}")
        if len(matches) > 1:
            raise PatchError(
                f"{hunk.name} matches {len(matches)} places, at lines {_numbers(matches)}. "
                "Add lines from around the one that you mean, until only it matches."
            )
        return matches[0], _shifted(hunk, *shifts[matches[0]] or ("", ""))

    def _alike(self, old: list[str]) -> list[int]:
        keys = [line.strip() for line in old]
        rarest = min(range(len(keys)), key=lambda i: len(self.places.get(keys[i], ())))
        starts = [at - rarest for at in self.places.get(keys[rarest], ()) if at >= rarest]
        self.effort.spend(len(starts) * len(keys))
        return [at for at in starts if self.keys[at : at + len(keys)] == keys]

    def _narrowed(self, found: list[int], hunk: Hunk) -> list[int]:
        last = len(self.lines) - len(hunk.old)
        if hunk.at_end and last in found:
            return [last]
        if not hunk.anchors or not found:
            return found
        blocks = self._blocks(hunk)
        inside = {at for block in blocks for at in block}
        near = [at for at in found if at in inside] or [
            at for at in found if at + len(hunk.old) > blocks[0].start
        ]
        if not near:
            raise PatchError(
                f"{hunk.name} matches only above its @@ line, at line {_numbers(found)}. "
                "After @@ put a line from above the change, or nothing."
            )
        return near

    def _blocks(self, hunk: Hunk) -> list[range]:
        """Each line that the anchors lead to, with the lines indented under it."""
        blocks = [range(len(self.lines))]
        for anchor in hunk.anchors:
            key = seen(anchor).strip()
            within = sorted({at for block in blocks for at in block})
            self.effort.spend(len(within))
            begins = re.compile(re.escape(key) + r"(?!(?<=\w)\w)")
            heads = [at for at in within if self.keys[at] == key] or [
                at for at in within if begins.match(self.keys[at])
            ]
            if not heads:
                raise PatchError(
                    f"{hunk.name} follows `@@ {shown(anchor)}`, but there is no such line. "
                    + self._nearest([anchor])
                )
            blocks = [self._block(at) for at in heads]
        return blocks

    def _block(self, head: int) -> range:
        depth, end = len(indent(self.lines[head])), head + 1
        while end < len(self.lines) and (
            self.keys[end][:1] in ("", ")", "{") or len(indent(self.lines[end])) > depth
        ):
            end += 1
        self.effort.spend(end - head)
        return range(head, end)

    def _gap(self, hunk: Hunk) -> int:
        if not self.lines:
            return 0
        if hunk.start is not None and hunk.start <= len(self.lines):
            return hunk.start
        if hunk.appends and (hunk.at_end or not hunk.anchors):
            return len(self.lines)
        if hunk.appends and len(blocks := self._blocks(hunk)) == 1:
            return blocks[0].start + 1
        raise PatchError(
            f"{hunk.name} does not show where its lines go. Give the unchanged lines around them."
        )

    def _nearest(self, old: list[str]) -> str:
        """The real lines at the place that most of the hunk's lines point to."""
        if not self.lines:
            return "The file is empty."
        short = [key[:200] for key in self.keys]
        votes: dict[int, float] = defaultdict(float)
        for i, line in [(i, line) for i, line in enumerate(old) if line.strip()][:12]:
            close = process.extract(line.strip()[:200], short, scorer=fuzz.ratio, limit=8)
            for _, score, at in close:
                votes[max(at - i, 0)] += score**3
        start = Counter(votes).most_common(1)[0][0] if votes else 0
        real = self.lines[start : start + len(old)]
        wrong = next((i for i, line in enumerate(real) if line.rstrip() != old[i].rstrip()), None)
        wrong = min(len(real), len(old) - 1) if wrong is None else wrong
        first = max(start + max(wrong - 8, 0) - 1, 0)
        rows = enumerate(self.lines[first : min(start + len(old) + 1, first + 20)], first + 1)
        listing = "\n".join(f"{number:>4} | {shown(line)}" for number, line in rows)
        return (
            f"It first differs at its line `{shown(old[wrong])}`. "
            f"Copy from the nearest real lines, without their numbers:\n{listing}"
        )


def _shift(old: list[str], real: list[str]) -> tuple[str, str] | None:
    """The indentation to take from every line and to give to it, if one such change fits all."""
    shifts = set()
    for ours, theirs in zip(old, real, strict=True):
        if ours.strip():
            a, b = indent(ours), indent(theirs)
            if not (a.endswith(b) or b.endswith(a)):
                return None
            shared = min(len(a), len(b))
            shifts.add((a[: len(a) - shared], b[: len(b) - shared]))
    return shifts.pop() if len(shifts) == 1 else None


def _shifted(hunk: Hunk, taken: str, given: str) -> list[Marked]:
    if any(m == "+" and text.strip() and not text.startswith(taken) for m, text in hunk.lines):
        raise PatchError(f"{hunk.name} is indented unlike the file. Copy the file's indentation.")
    return [
        (mark, given + text[len(taken) :] if mark == "+" and text.strip() else text)
        for mark, text in hunk.lines
    ]


def _numbers(places: list[int]) -> str:
    return ", ".join(str(at + 1) for at in places[:8]) + (", …" if len(places) > 8 else "")
