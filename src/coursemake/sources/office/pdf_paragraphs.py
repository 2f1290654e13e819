"""A box's lines as paragraphs and lines of code."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from coursemake.core.text import words
from coursemake.sources.office.office_blocks import BULLETS, MARKER
from coursemake.sources.office.office_text import Paragraph, Run
from coursemake.sources.office.pdf_boxes import Box
from coursemake.sources.office.pdf_lines import CJK, Line

ENDED = re.compile(r"[.!?:。！？：][\"”’')）]*$")
_BULLET = re.compile(f"[{BULLETS}]")
_WORD = re.compile(r"[^\W\d]+(?:[-‐][^\W\d]+)*")
_BROKEN = re.compile(r"([^\W\d]{1,40})[-‐\u00ad]$")
_PREFIXES = ("self", "well", "non", "half", "cross")


class Joiner:
    """Joins wrapped lines. The document's own words tell a line's hyphen from a word's."""

    def __init__(self, pages: Iterable[list[Line]]) -> None:
        text = "\n".join(line.text for lines in pages for line in lines).casefold()
        self._known = set(_WORD.findall(re.sub(r"\b\w+[-‐\u00ad]\n\w+", " ", text)))

    def join(self, pieces: Iterable[Sequence[Run]]) -> tuple[Run, ...]:
        """Lines as one text. Line ends between words stay, in case it is a program's output."""
        runs: list[Run] = []
        for piece in pieces:
            if runs:
                runs[-1] = replace(runs[-1], text=self._end(runs[-1].text, piece[0].text))
            runs += piece
        return tuple(replace(run, text=run.text.replace("\u00ad", "")) for run in runs)

    def _end(self, above: str, below: str) -> str:
        broken, rest = _BROKEN.search(above[-41:]), re.match(r"[^\W\d]+", below)
        if broken and rest and below[0].islower():
            head, tail = broken[1].casefold(), rest[0].casefold()
            halves = head in _PREFIXES or (len(head) > 2 and {head, tail} <= self._known)
            halves |= above[-41:][: broken.start()].endswith("-")
            whole = head + tail in self._known or above[-1] != "-"
            compound = f"{head}-{tail}" in self._known or (halves and not whole)
            return above if compound else above[:-1]
        unspaced = CJK.match(above[-1:]) and CJK.match(below)
        return above if unspaced or re.search(r"\S[-‐–—/]$|\($", above[-2:]) else above + "\n"


def paragraphs(box: Box, margin: float, spacing: float, joiner: Joiner) -> list[Paragraph]:
    """The box's paragraphs. Their indents are measured from `margin`."""
    steps = [b.baseline - a.baseline for a, b in pairwise(box.lines) if a.mono and b.mono]
    groups: list[list[Line]] = []
    for line in box.lines:
        if groups and _wraps(groups[-1], line, box, spacing):
            groups[-1].append(line)
        else:
            groups.append([line])
    edge = min((group[0].left for group in groups if group[0].mono), default=margin)
    step = min([*steps, 1.7 * box.lines[0].size])
    found: list[Paragraph] = []
    stops: dict[int, float] = {}
    for above, group in zip([None, *groups], groups, strict=False):
        first = group[0]
        if first.mono and len(group) == 1:
            if above and above[-1].mono:
                found += [Paragraph(())] * (round((first.baseline - above[-1].baseline) / step) - 1)
            cell = max(1, (first.right - first.left) / len(first.text))
            pad = " " * (round((edge - margin) / cell) + round((first.left - edge) / cell))
            found.append(Paragraph((Run(pad, first.size, mono=True), *first.runs)))
            continue
        # Markers such as "9." and "10." start a little apart, and are on one level all the same.
        offset = round(2 * (min(line.left for line in group) - margin) / first.size)
        indent = next((stops[o] for o in (offset, offset - 1, offset + 1) if o in stops), offset)
        stops[offset] = indent
        found.append(Paragraph(joiner.join(line.runs for line in group), indent))
    return found


def _wraps(group: list[Line], line: Line, box: Box, spacing: float) -> bool:
    """Whether the line carries on the paragraph above it."""
    first, last, size = group[0], group[-1], line.size
    if first.mono and len(group) == 1 and (line.mono or not line.text[0].islower()):
        return False
    if _BULLET.match(line.text):
        return False
    ended, item = ENDED.search(last.text), MARKER.match(first.text)
    if line.text[0].islower() and not (ended or line.mono or MARKER.match(line.text)):
        return len(words(last.text)) > 3 or line.baseline - last.baseline < 1.3 * spacing * size
    tall = any(run.effect for run in last.runs + line.runs)
    if line.baseline - last.baseline > (max(1.45, 1.2 * spacing) + 0.35 * tall) * size:
        return False
    shift = line.left - last.left
    centred = abs(shift) > 0.5 * size and abs(shift + line.right - last.right) < 0.5 * size
    room = box.rect.right - last.right + (last.left - box.rect.left) * centred
    full = room < line.first_word + size
    wide = last.right - last.left > 18 * size
    if MARKER.match(line.text):
        return (
            full and wide and not ended and abs(shift) < size / 4 and not (item and first is last)
        )
    if item and line.left > first.left + 0.4 * size and not line.mono and not ended:
        return True
    if line.text[0].islower() and not line.mono:
        return full
    if not full or (ended and not centred and shift > 0.7 * size and not (item and first is last)):
        return False
    if item and line.left < first.left + 0.4 * size and (ended or first is not last):
        return False
    if all(run.bold for run in last.runs) and not all(run.bold for run in line.runs):
        return False
    return bool(
        wide or item or first is not last or (not ended and (centred or len(words(last.text)) > 4))
    )
