"""What is drawn on each page of a PDF, in points from its top left corner."""

import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from pdfminer.pdfcolor import PDFColorSpace
from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdffont import PDFFont, PDFType3Font, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFGraphicState, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import PDFStream, resolve1
from pdfminer.psparser import PSLiteral
from pdfminer.utils import Matrix, apply_matrix_pt, apply_matrix_rect, decode_text

from coursemake.core.errors import InputError
from coursemake.sources.office import opening, pdf_limits
from coursemake.sources.office.office_code import is_monospace
from coursemake.sources.office.office_layout import Rect
from coursemake.sources.office.office_text import hue

UNKNOWN = "\ufffd"
_BOLD = re.compile(r"bold|black|heavy|demi|-medi(?!um)|^(?:cm|sf|ec)(?:bx|ssbx|b\d)", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|-it$|^(?:cm|sf|ec)(?:ti|sl|bxti)", re.IGNORECASE)
_MATHS = re.compile(
    r"math|^cm(?:mi|sy|ex)|^ms[ab]m|^symbol|^mt-?extra|^r?[tp]x(?:mi|sy)", re.IGNORECASE
)
_COMPATIBLE = re.compile("[\ufb00-\ufb06\u2f00-\u2fdf\U0001d400-\U0001d7ff]")


class Font(NamedTuple):
    """What a font's name and flags say of it."""

    bold: bool
    italic: bool
    mono: bool
    maths: bool


class Glyph(NamedTuple):
    """A character on a page."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: Font
    colour: str


@dataclass
class Page:
    """The glyphs in the order drawn, and the outlines of all else."""

    number: int
    width: float
    height: float
    glyphs: list[Glyph] = field(default_factory=list)
    paths: list[Rect] = field(default_factory=list)
    dots: list[Rect] = field(default_factory=list)
    """The paths that are small discs or squares."""
    pictures: list[Rect] = field(default_factory=list)
    turned: int = 0
    """How many characters were skipped because they are not upright."""


def pages(data: bytes, name: str) -> Iterator[Page]:
    """Draw the pages one by one."""
    try:
        sources = list(islice(PDFPage.get_pages(io.BytesIO(data)), opening.MAX_PAGES + 1))
    except PDFEncryptionError:
        raise InputError(f"{name}: the file is encrypted; save it without a password") from None
    opening.check_length(len(sources), name, "page")
    resources = PDFResourceManager()
    for number, source in enumerate(sources, 1):
        left, bottom, right, top = source.mediabox
        width, height = abs(right - left), abs(top - bottom)
        page = Page(number, height, width) if source.rotate % 180 else Page(number, width, height)
        pdf_limits.Interpreter(resources, _Recorder(resources, page)).process_page(source)
        yield page


class _Recorder(PDFTextDevice):
    def __init__(self, resources: PDFResourceManager, page: Page) -> None:
        super().__init__(resources)
        self._page = page
        self._font = cache(_font)
        self._spellings: list[str | None] = []
        """For each open tag, the text that stands in for its glyphs."""
        self._outer: list[Matrix] = []

    def begin_tag(self, tag: PSLiteral, props: object = None) -> None:
        text = props.get("ActualText") if isinstance(props, dict) else None
        self._spellings.append(decode_text(text) if isinstance(text, bytes) else None)

    def end_tag(self) -> None:
        del self._spellings[-1:]

    def begin_figure(self, name: str, bbox: object, matrix: Matrix) -> None:
        self._outer.append(self._matrix())

    def end_figure(self, name: str) -> None:
        self.set_ctm(self._outer.pop())

    def _matrix(self) -> Matrix:
        return self.ctm or (1, 0, 0, 1, 0, 0)

    def render_image(self, name: str, stream: PDFStream) -> None:
        left, bottom, right, top = apply_matrix_rect(self._matrix(), (0, 0, 1, 1))
        height = self._page.height
        self._page.pictures.append(Rect(left, height - top, right, height - bottom))

    def paint_path(
        self,
        graphicstate: PDFGraphicState,
        stroke: bool,
        fill: bool,
        evenodd: bool,
        path: Sequence[Any],
    ) -> None:
        figures: list[list[tuple[float, float]]] = []
        for step in path:
            if step[0] == "m" or not figures:
                figures.append([])
            if len(step) >= 3:
                figures[-1].append(apply_matrix_pt(self._matrix(), step[-2:]))
        for points in filter(None, figures):
            xs, ys = [x for x, _ in points], [self._page.height - y for _, y in points]
            self._page.paths.append(Rect(min(xs), min(ys), max(xs), max(ys)))
            width, height = max(xs) - min(xs), max(ys) - min(ys)
            if len(set(points)) >= 4 and 1.5 < width < 14 and abs(width - height) < 0.05 * width:
                self._page.dots.append(self._page.paths[-1])

    def render_char(
        self,
        matrix: Matrix,
        font: PDFFont,
        fontsize: float,
        scaling: float,
        rise: float,
        cid: int,
        ncs: PDFColorSpace,
        graphicstate: PDFGraphicState,
    ) -> float:
        advance = font.char_width(cid) * fontsize * scaling
        across, slope, _, up, x, y = matrix
        size = abs(fontsize * up)
        if isinstance(font, PDFType3Font) and size < 2:  # A bitmap font, measured in pixels.
            size *= abs(font.get_height())
        if across * fontsize <= 0 or abs(slope) > 0.1 * abs(across) or not size:
            self._page.turned += 1
        elif -size < x < self._page.width and -size < y < self._page.height:
            baseline, colour = self._page.height - y - rise * up, _colour(graphicstate.ncolor)
            text, right = self._text(font, cid), x + advance * across
            self._page.glyphs.append(
                Glyph(text, x, right, baseline, size, self._font(font), colour)
            )
        return advance

    def _text(self, font: PDFFont, cid: int) -> str:
        if self._spellings and (text := self._spellings[-1]) is not None:
            self._spellings[-1] = ""
            return _plain(text)
        try:
            return _plain(font.to_unichr(cid))
        except PDFUnicodeNotDefined:
            return UNKNOWN


def _plain(text: str) -> str:
    """Undo ligatures and look-alikes."""
    if text.isascii() and text.isprintable():
        return text
    text = re.sub("[\x00-\x1f\ud800-\udfff]", UNKNOWN, re.sub(r"\s", " ", text))
    return _COMPATIBLE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)


def _font(font: PDFFont) -> Font:
    name = str(font.fontname).rpartition("+")[2]
    weight = resolve1(font.descriptor.get("FontWeight"))
    return Font(
        bold=bool(_BOLD.search(name)) or (isinstance(weight, int) and weight >= 600),
        italic=bool(_ITALIC.search(name)),
        mono=is_monospace(name),
        maths=bool(_MATHS.search(name)),
    )


def _colour(colour: object) -> str:
    match colour:
        case (float() | int() as red, float() | int() as green, float() | int() as blue):
            return hue(red, green, blue)
    return ""
