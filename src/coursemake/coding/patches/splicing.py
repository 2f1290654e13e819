"""Putting hunks into a text, and leaving every other character as it is."""

from dataclasses import dataclass
from itertools import groupby

from coursemake.coding.patches.edits import Hunk, Marked, PatchError
from coursemake.coding.patches.lines import BOM, align, seen, split
from coursemake.coding.patches.matching import Effort, Finder


@dataclass
class _Change:
    start: int
    end: int
    lines: list[str]
    hunk: Hunk


def patched(text: str, hunks: list[Hunk], effort: Effort) -> str:
    """The text after hunks that all describe it as it is now, in any order."""
    quoted = any(line.startswith(BOM) for hunk in hunks for line in hunk.old[:1])
    bom = BOM if text.startswith(BOM) and not quoted else ""
    text = text.removeprefix(bom)
    lines = split(text)
    was_open = is_open = bool(text) and not text.endswith("\n")
    ends = ["\r" if line.endswith("\r") else "" for line in lines]
    if was_open:
        ends[-1] = ends[-2] if len(ends) > 1 else ""
    finder = Finder(lines, effort)
    changes: list[_Change] = []
    spelt_out = False
    for hunk in hunks:
        start, marked = finder.locate(hunk)
        end = start + len(hunk.old)
        # A hunk that has the file's own carriage returns means the line ends that it shows.
        literal = lines[start:end] == hunk.old and any(x.endswith("\r") for _, x in marked)
        changes += _changes(hunk, start, marked, None if literal else ends)
        if end == len(lines) and (hunk.old_open or hunk.new_open):
            spelt_out = literal
            if hunk.old_open != hunk.new_open:
                is_open = hunk.new_open

    kept = lines.copy()
    if was_open and not spelt_out:
        kept[-1] += ends[-1]
    result = _joined(kept, changes)
    if is_open and result and not spelt_out and any(ends[-1:]):
        result[-1] = result[-1].removesuffix("\r")
    new = "\n".join(result) + ("\n" if result and not is_open else "")
    return new if bom and new.startswith(BOM) and not text.startswith(BOM) else bom + new


def overwritten(text: str, new: list[str]) -> str:
    """The new lines, with the text's byte order mark, line ends and final newline."""
    old = [seen(line) for line in split(text.removeprefix(BOM))]
    new = [line.removesuffix("\r") for line in new]
    new[:1] = [line.removeprefix(BOM) for line in new[:1]]
    return patched(text, [Hunk("the file", align(old, new), start=0)], Effort())


def _changes(hunk: Hunk, at: int, marked: list[Marked], ends: list[str] | None) -> list[_Change]:
    """The hunk without its context. New lines end like those they replace, or the one above."""
    changes = []
    for unchanged, group in groupby(marked, lambda line: line[0] == " "):
        run = list(group)
        added = [text for mark, text in run if mark == "+"]
        end = at + len(run) - len(added)
        if not unchanged:
            if ends:
                near = [max(min(at + i, end - 1), 0) for i in range(len(added))]
                added = [x.removesuffix("\r") + ends[i] for x, i in zip(added, near, strict=True)]
            changes.append(_Change(at, end, added, hunk))
        at = end
    return changes


def _joined(lines: list[str], changes: list[_Change]) -> list[str]:
    result: list[str] = []
    last = None
    for change in sorted(changes, key=lambda change: (change.start, change.end)):
        if last and (change.start < last.end or change.end == last.start):
            raise PatchError(
                f"{last.hunk.name} and {change.hunk.name} both change line {change.start + 1}. "
                "Join them into one."
            )
        result += lines[last.end if last else 0 : change.start] + change.lines
        last = change
    return result + lines[last.end if last else 0 :]
