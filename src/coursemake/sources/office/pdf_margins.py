"""Running headers, footers, page numbers and tables of contents."""

import re
from collections import Counter
from collections.abc import Sequence

from coursemake.sources.office.pdf_lines import Line
from coursemake.sources.office.pdf_pages import Page

_LEADER = re.compile(r"(?:[.·…] ?){5}\s*\d*$")
_ENTRIES = 70
"""How far, in points, entries without dots reach beyond those with them."""
_NUMBER = re.compile(r"\d{1,5}")
_FOLIO = re.compile(
    r"\W*(?:page |第 ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:/|of) ?\d+)?(?: ?页)?\W*", re.IGNORECASE
)


def without_margins(pages: Sequence[tuple[Page, list[Line]]], body: float) -> list[list[Line]]:
    """Each page's lines, less those at its edge that recur, count the pages or are small print."""
    edges = [_edge(page, lines, body) for page, lines in pages]
    counts = Counter(
        mark
        for (page, _), edge in zip(pages, edges, strict=True)
        for mark in {mark for line in edge for mark in _marks(line, page.number)}
    )
    enough = 2 if len(pages) <= 4 else 3
    kept = []
    for (page, lines), edge in zip(pages, edges, strict=True):
        ends = min(_rows(lines), default=0), max(_rows(lines), default=0)
        running = [
            line
            for line in edge
            if any(counts[mark] >= enough for mark in _marks(line, page.number))
            or (round(line.baseline) in ends and _FOLIO.fullmatch(line.text))
            or (line.size < 0.85 * body and not 0.05 < line.baseline / page.height < 0.96)
        ]
        # A chapter's name changes, but it shares its row with the page number.
        rows = _rows(running)
        dropped = {id(line) for line in edge if round(line.baseline) in rows}
        kept.append(_without_contents([line for line in lines if id(line) not in dropped]))
    return kept


def _without_contents(lines: list[Line]) -> list[Line]:
    """An entry has dots that lead to a page number. A worksheet's dotted blank has no number."""
    numbered = _rows([line for line in lines if line.text[-1].isdigit()])
    led = numbered & _rows([line for line in lines if _LEADER.search(line.text[-30:])])
    if len(led) < 3:
        return lines
    top, bottom = min(led) - _ENTRIES, max(led) + _ENTRIES
    entries = {row for row in numbered if top < row < bottom}
    return [line for line in lines if round(line.baseline) not in entries]


def _rows(lines: list[Line]) -> set[int]:
    return {round(line.baseline) for line in lines}


def _edge(page: Page, lines: list[Line], body: float) -> list[Line]:
    """The lines near the top or the bottom that don't carry on text from inside the page."""
    found = []
    inside = None
    for line in lines:
        near = inside and 0.6 < (line.baseline - inside.baseline) / line.size < 1.5
        attached = inside and near and inside.size == line.size
        outer = not 0.1 < line.baseline / page.height < 0.87
        if outer and line.size < 1.1 * body and not line.mono and not attached:
            found.append(line)
        else:
            inside = line
    return found


def _marks(line: Line, page: int) -> list[tuple[int, str, int | None]]:
    """What stays the same in a running line: its text, or its number's distance from the page's."""
    row = round(line.baseline / 3)
    numbers = _NUMBER.findall(line.text)
    counted = [(row, _NUMBER.sub("", line.text), int(number) - page) for number in numbers[-4:]]
    return [(row, line.text, None), *counted]
