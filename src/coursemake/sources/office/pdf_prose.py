"""The pages of a PDF that is running text, as headings and passages."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from coursemake.core.text import bare, words
from coursemake.sources.document import Block, Place, line
from coursemake.sources.office import office_blocks
from coursemake.sources.office.office_layout import Shape, in_order
from coursemake.sources.office.office_text import Paragraph, Run, size, spans
from coursemake.sources.office.pdf_lines import CJK
from coursemake.sources.office.pdf_paragraphs import ENDED, Joiner


@dataclass
class _Passage:
    place: Place
    paragraph: Paragraph
    rest: list[Sequence[Run]]
    """Its continuations in later columns and pages."""


def prose(
    pages: Iterable[tuple[Place, list[Shape]]], body: float, joiner: Joiner
) -> tuple[str, list[Block]]:
    """The document's title and its blocks. `body` is the size of its ordinary text."""
    flow = _flow(pages, body)
    ranks = [_rank(item.paragraph, body) if isinstance(item, _Passage) else 0 for item in flow]
    top = max(ranks, default=0)
    # Large text with nothing under it, such as an author's name, heads nothing.
    ranks = [
        0 if top > rank > 0 and rank <= following else rank
        for rank, following in zip(ranks, [*ranks[1:], 0], strict=False)
    ]
    sizes = sorted(set(ranks) - {0}, reverse=True)
    levels = {rank: min(6, level) for level, rank in enumerate(sizes, 1)}
    titled = ranks.count(top) == 1 and top in ranks[:5]
    title = ""
    found: list[Block] = []
    waiting: list[tuple[Paragraph, Place]] = []
    for item, rank in zip(flow, ranks, strict=True):
        if isinstance(item, _Passage) and not rank:
            runs = joiner.join([item.paragraph.runs, *item.rest])
            waiting.append((replace(item.paragraph, runs=runs), item.place))
            continue
        found += office_blocks.blocks(waiting)
        waiting = []
        if isinstance(item, Block):
            found.append(item)
            continue
        text = spans([replace(r, bold=False, italic=False, colour="") for r in item.paragraph.runs])
        if titled and rank == top:
            title = bare(line(text))
        else:
            found.append(Block(kind="heading", place=item.place, spans=text, level=levels[rank]))
    return title, found + office_blocks.blocks(waiting)


def _flow(pages: Iterable[tuple[Place, list[Shape]]], body: float) -> list[_Passage | Block]:
    """Everything in reading order. A paragraph carries on past footnotes and tables."""
    flow: list[_Passage | Block] = []
    unfinished: _Passage | None = None
    for place, shapes in pages:
        bottom = float("inf")
        for shape in in_order(shapes):
            if shape.block:
                flow.append(shape.block)
            for index, paragraph in enumerate(shape.paragraphs):
                if size(paragraph.runs) < 0.9 * body and not paragraph.mono:
                    flow.append(_Passage(place, paragraph, []))
                    continue
                ordinary = not (paragraph.mono or _rank(paragraph, body))
                new_column = shape.rect.top < bottom - body
                if unfinished and index == 0 and ordinary and _resumes(paragraph.text, new_column):
                    unfinished.rest.append(paragraph.runs)
                else:
                    unfinished = _Passage(place, paragraph, [])
                    flow.append(unfinished)
                text = paragraph.text.strip()
                if not ordinary or ENDED.search(text) or len(words(text)) < 6:
                    unfinished = None
                bottom = shape.rect.bottom
    return flow


def _resumes(text: str, new_column: bool) -> bool:
    if office_blocks.MARKER.match(text):
        return False
    return text[:1].islower() or (new_column and bool(CJK.match(text) or ENDED.search(text)))


def _rank(paragraph: Paragraph, body: float) -> int:
    """A heading's size in half points, and 0 for other text. A bold line ranks by its size too."""
    text, own = paragraph.text.strip(), size(paragraph.runs)
    if not re.search(r"[^\W\d]{2}", text) or re.match(f"[{office_blocks.BULLETS}]", text):
        return 0
    bold = all(run.bold for run in paragraph.runs if run.text.strip()) and not paragraph.mono
    sentence = text.endswith((".", "。", ",", ";"))
    large = own > 1.12 * body and len(text) <= (60 if sentence else 160)
    return (
        round(2 * own)
        if large or (bold and own > 0.95 * body and len(text) <= 80 and not sentence)
        else 0
    )
