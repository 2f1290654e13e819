"""PowerPoint files.

python-pptx opens the package. The shapes are read from its XML, because its own shapes leave out
all alternative content, and with that every box that holds an equation.
"""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath

import pptx
from lxml.etree import QName
from lxml.etree import _Element as Element
from pptx.oxml import parse_xml
from pptx.slide import Slide as Source

from coursemake.core.errors import InputError
from coursemake.core.files import digest
from coursemake.sources.document import Block, Document, Place, Reading, Span, walk
from coursemake.sources.office import office_blocks, opening, pptx_text, slides
from coursemake.sources.office.office_layout import Rect, Shape
from coursemake.sources.office.office_text import Paragraph, Run
from coursemake.sources.office.pptx_text import RELATION
from coursemake.sources.office.slides_content import Slide

_Placing = Callable[[float, float], tuple[float, float]]
_FURNITURE = ("ftr", "hdr", "dt", "sldNum")
_TITLES = ("title", "ctrTitle")


def read(data: bytes, name: str) -> Reading:
    """Read a deck as one document."""
    losses = opening.Losses(name, "slide")
    media: dict[str, bytes] = {}
    with opening.opened(data, name, "PowerPoint"):
        opening.archive(data, name)
        deck = pptx.Presentation(io.BytesIO(data))
        opening.check_length(len(deck.slides), name, "slide")
        width, height = deck.slide_width or 9144000, deck.slide_height or 6858000
        shown = [
            _Reader(source, Place(unit="slide", number=number), losses, media).slide(
                lambda x, y: (x / width, y / height)
            )
            for number, source in enumerate(deck.slides, 1)
            if source.element.get("show") not in ("0", "false")
        ]
        title, blocks = slides.deck(shown, losses)
    if not title and all(block.kind == "figure" for block in blocks):
        raise InputError(f"{name}: the slides hold no text")
    used = {span.href for block in walk(blocks) for span in block.spans}
    document = Document(source=name, title=title, blocks=tuple(blocks), warnings=losses.warnings())
    return Reading([document], {key: media[key] for key in media if f"embedded:{key}" in used})


@dataclass
class _Reader:
    source: Source
    place: Place
    losses: opening.Losses
    media: dict[str, bytes]

    def slide(self, placing: _Placing) -> Slide:
        tree = self.source.shapes.element
        outlines = (node.get("prst", "").lower() for node in tree.iterfind(".//{*}prstGeom"))
        drawn = any(mark in name for name in outlines for mark in ("arrow", "connector", "line"))
        return Slide(self.place, list(self._shapes(tree, placing)), drawn, self._notes())

    def _shapes(self, tree: Element, placing: _Placing) -> Iterator[Shape]:
        for node in pptx_text.children(tree):
            kind, role = QName(node).localname, _role(node)
            hidden = node.find("*/{*}cNvPr[@hidden='1']") is not None
            if hidden or role in _FURNITURE:
                continue
            lineage = self._lineage(node)
            rect = _rect(lineage, placing)
            if kind == "grpSp":
                yield from self._shapes(node, _within(node, placing))
            elif kind == "pic":
                yield from self._picture(node, rect)
            elif kind == "graphicFrame":
                yield from self._frame(node, rect)
            elif (body := node.find("{*}txBody")) is not None:
                styles = [s for item in lineage for s in item.iterfind("{*}txBody/{*}lstStyle")]
                if role:
                    style = "titleStyle" if role in _TITLES else "bodyStyle"
                    master = self.source.slide_layout.slide_master.element
                    styles += master.findall(f"{{*}}txStyles/{{*}}{style}")
                text = self._text(body, styles)
                yield Shape(rect, text, title=role in _TITLES, body=bool(role))

    def _lineage(self, node: Element) -> list[Element]:
        """A shape, then the placeholders of the layout and the master that it inherits from."""
        own = node.find("*/{*}nvPr/{*}ph")
        if own is None:
            return [node]
        layout = self.source.slide_layout
        role = "title" if _role(node) in _TITLES else "body"
        index = own.get("idx", "0")
        parents = [
            shape
            for shape in layout.shapes.element
            if any(ph.get("idx", "0") == index for ph in shape.iterfind("*/{*}nvPr/{*}ph"))
        ]
        roots = [shape for shape in layout.slide_master.shapes.element if _role(shape) == role]
        return [node, *parents[:1], *roots[:1]]

    def _text(self, body: Element, styles: list[Element]) -> tuple[Paragraph, ...]:
        return pptx_text.paragraphs(body, styles, self._link, self._warn)

    def _link(self, key: str) -> str:
        relation = self.source.part.rels.get(key)
        return relation.target_ref if relation and relation.is_external else ""

    def _warn(self, cause: str) -> None:
        self.losses.add(self.place.number, cause)

    def _part(self, node: Element | None, attribute: str) -> tuple[str, bytes]:
        """The suffix and bytes of the part that an element refers to, if it is in the file."""
        key = "" if node is None else node.get(RELATION + attribute, "")
        relation = self.source.part.rels.get(key)
        if relation is None or relation.is_external:
            return "", b""
        part = relation.target_part
        return PurePosixPath(part.partname).suffix[1:].lower(), part.blob

    def _picture(self, node: Element, rect: Rect) -> Iterator[Shape]:
        if any(True for _ in node.iter("{*}videoFile", "{*}audioFile")):
            self._warn("a video or a sound was left out")
            return
        suffix, data = self._part(node.find(".//{*}blip"), "embed")
        if suffix not in opening.PICTURES:
            self._warn(opening.UNSHOWN)
            return
        key = f"{digest(data)}.{suffix}"
        self.media[key] = data
        names = node.find("*/{*}cNvPr")
        text = "" if names is None else " ".join(names.get("descr", "").split())
        is_file_name = text.lower().rpartition(".")[2] in opening.PICTURES
        image = Span(kind="image", text="" if is_file_name else text, href=f"embedded:{key}")
        yield Shape(rect, block=Block(kind="figure", place=self.place, spans=(image,)))

    def _frame(self, node: Element, rect: Rect) -> Iterator[Shape]:
        if rows := node.findall(".//{*}tbl/{*}tr"):
            cells = [[self._cell(cell) for cell in row.iterfind("{*}tc")] for row in rows]
            yield Shape(rect, block=office_blocks.table(cells, self.place))
        elif data := self._part(node.find(".//{*}relIds"), "dm")[1]:
            bodies = parse_xml(data).iterfind(".//{*}pt/{*}t")
            items = (Paragraph(tuple(self._runs(body)), marker="") for body in bodies)
            self._warn("a SmartArt diagram was read as a plain list")
            yield Shape(rect, tuple(items), body=True)
        elif node.find(".//{*}chart") is not None:
            self._warn("a chart was left out")
        else:
            self._warn(opening.EMBEDDED)

    def _cell(self, cell: Element) -> list[Run]:
        return [run for body in cell.iterfind("{*}txBody") for run in self._runs(body)]

    def _runs(self, body: Element) -> list[Run]:
        return [run for paragraph in self._text(body, []) for run in (*paragraph.runs, Run(" "))]

    def _notes(self) -> list[Paragraph]:
        if not self.source.has_notes_slide:
            return []
        shapes = pptx_text.children(self.source.notes_slide.shapes.element)
        bodies = (b for node in shapes if _role(node) == "body" for b in node.iterfind("{*}txBody"))
        read = partial(pptx_text.paragraphs, styles=[], link=lambda _: "", warn=self._warn)
        return [paragraph for body in bodies for paragraph in read(body)]


def _role(node: Element) -> str:
    """The kind of placeholder that a shape is, or nothing."""
    placeholder = node.find("*/{*}nvPr/{*}ph")
    return "" if placeholder is None else placeholder.get("type", "obj")


def _pair(frame: Element, name: str) -> tuple[float, float]:
    node = frame.find(f"{{*}}{name}")
    if node is None:
        return 0, 0
    return float(node.get("x", node.get("cx", 0))), float(node.get("y", node.get("cy", 0)))


def _rect(lineage: list[Element], placing: _Placing) -> Rect:
    for frame in (f for n in lineage for path in ("{*}xfrm", "*/{*}xfrm") for f in n.findall(path)):
        (x, y), (width, height) = _pair(frame, "off"), _pair(frame, "ext")
        return Rect(*placing(x, y), *placing(x + width, y + height))
    return Rect(0, 0.25, 1, 1)


def _within(group: Element, placing: _Placing) -> _Placing:
    """A group has coordinates of its own."""
    frame = group.find("{*}grpSpPr/{*}xfrm")
    if frame is None:
        return placing
    (left, top), (width, height) = _pair(frame, "off"), _pair(frame, "ext")
    (x0, y0), (across, down) = _pair(frame, "chOff"), _pair(frame, "chExt")
    return lambda x, y: placing(
        left + (x - x0) * (width / across if across else 1),
        top + (y - y0) * (height / down if down else 1),
    )
