"""PDF files: decks of slides, and running text."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import replace

from coursemake.core.errors import InputError
from coursemake.sources.document import Document, Place, Reading
from coursemake.sources.office import (
    office_blocks,
    office_code,
    opening,
    pdf_boxes,
    pdf_limits,
    pdf_lines,
    pdf_pages,
    slides,
)
from coursemake.sources.office.office_layout import Rect, Shape, around
from coursemake.sources.office.office_text import usual
from coursemake.sources.office.pdf_boxes import Box
from coursemake.sources.office.pdf_lines import Line
from coursemake.sources.office.pdf_margins import without_margins
from coursemake.sources.office.pdf_pages import UNKNOWN, Page
from coursemake.sources.office.pdf_paragraphs import Joiner, paragraphs
from coursemake.sources.office.pdf_prose import prose
from coursemake.sources.office.slides_content import Slide

_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff\ufb1d-\ufdff\ufe70-\ufefc]")


def read(data: bytes, name: str) -> Reading:
    """Read a PDF as one document."""
    with opening.opened(data, name, "PDF"), pdf_limits.bounded(len(data), name):
        return Reading([_document(data, name)], {})


def _document(data: bytes, name: str) -> Document:
    losses = opening.Losses(name, "page")
    pages = [(page, _legible(page, losses)) for page in pdf_pages.pages(data, name)]
    if not any(lines for _, lines in pages):
        cause = "is scanned or has no readable text layer; run text recognition (OCR) on it"
        raise InputError(f"{name}: the file {cause if losses.warnings() else 'holds no text'}")
    pages = _unless_typewritten(pages)
    body = usual(((ln.size, ln.text) for _, lines in pages for ln in lines if not ln.mono), 10.0)
    texts = without_margins(pages, body)
    _warn_of_pictures([page for page, lines in pages if lines], losses)
    spacing, joiner = pdf_boxes.leading(texts), Joiner(texts)
    laid_out = [
        (page, _shapes(lines, _place(page), spacing, joiner))
        for (page, _), lines in zip(pages, texts, strict=True)
    ]
    if sum(_is_slide(page, lines) for page, lines in pages) > len(pages) / 2:
        title, blocks = slides.deck([_slide(page, shapes) for page, shapes in laid_out], losses)
    else:
        title, blocks = prose(((_place(page), shapes) for page, shapes in laid_out), body, joiner)
    return Document(source=name, title=title, blocks=tuple(blocks), warnings=losses.warnings())


def _place(page: Page) -> Place:
    return Place(unit="page", number=page.number)


def _legible(page: Page, losses: opening.Losses) -> list[Line]:
    """The page's lines. Its glyphs are then let go, since a book has millions."""
    lines = pdf_lines.lines(page)
    page.glyphs.clear()
    text = "".join(line.text for line in lines)
    covered = sum((p.right - p.left) * (p.bottom - p.top) for p in page.pictures)
    scanned = covered > 0.5 * page.width * page.height or len(page.paths) > 300
    if (scanned and not re.search(r"[^\W\d]", text)) or text.count(UNKNOWN) > 0.3 * len(text):
        losses.add(page.number, "the page is scanned or has no readable text, and was left out")
        return []
    causes = {
        "formulas can't be read from a PDF; check them, or use the source file": any(
            line.maths for line in lines
        ),
        "some characters could not be read": UNKNOWN in text,
        "text that is turned on its side was left out": page.turned > 60,
        "right-to-left text may be in the wrong order": _RIGHT_TO_LEFT.search(text),
    }
    for cause in filter(causes.get, causes):
        losses.add(page.number, cause)
    return lines


def _unless_typewritten(pages: list[tuple[Page, list[Line]]]) -> list[tuple[Page, list[Line]]]:
    """In a document that is typed in a fixed-width font throughout, the font says nothing."""
    every = [line for _, lines in pages for line in lines]
    if not office_code.is_typewritten([(line.text, line.mono) for line in every]):
        return pages

    def plain(line: Line) -> Line:
        return replace(line, runs=tuple(replace(run, mono=False) for run in line.runs))

    return [(page, list(map(plain, lines))) for page, lines in pages]


def _warn_of_pictures(pages: list[Page], losses: opening.Losses) -> None:
    """Icons don't count, nor do logos and backdrops, which are in one place on most pages."""
    counts = Counter(picture for page in pages for picture in set(page.pictures))
    for page in pages:
        for picture in page.pictures:
            small = min(picture.right - picture.left, picture.bottom - picture.top) < 30
            if not small and counts[picture] <= max(2, len(pages) / 2):
                losses.add(page.number, "a picture was left out")


def _shapes(lines: list[Line], place: Place, spacing: float, joiner: Joiner) -> list[Shape]:
    boxes = pdf_boxes.boxes(lines, spacing)
    lefts = sorted(box.rect.left for box in boxes)
    shapes = []
    for item in pdf_boxes.tables(boxes):
        if isinstance(item, Box):
            margin = lefts[bisect_left(lefts, item.rect.left - 7 * item.lines[0].size)]
            text = tuple(paragraphs(item, margin, spacing, joiner))
            shapes.append(Shape(item.rect, text, body=item.listing))
            continue
        cells = [
            [joiner.join(line.runs for line in box.lines) if box else () for box in row]
            for row in item
        ]
        rect = around(box.rect for row in item for box in row if box)
        shapes.append(Shape(rect, block=office_blocks.table(cells, place)))
    return shapes


def _is_slide(page: Page, lines: list[Line]) -> bool:
    large = usual(((line.size, line.text) for line in lines), page.height) > 0.024 * page.height
    return page.width > page.height and large


def _slide(page: Page, shapes: list[Shape]) -> Slide:
    def scaled(rect: Rect) -> Rect:
        width, height = page.width, page.height
        return Rect(rect.left / width, rect.top / height, rect.right / width, rect.bottom / height)

    marks = (scaled(path) for path in page.paths)
    strokes = [m for m in marks if m.right - m.left < 0.4 and m.top > 0.1 and m.bottom < 0.92]
    drawn = sum(mark.bottom - mark.top > 0.02 for mark in strokes) >= 2
    return Slide(_place(page), [replace(s, rect=scaled(s.rect)) for s in shapes], drawn)
