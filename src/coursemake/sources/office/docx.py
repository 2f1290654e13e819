"""Word files, by way of mammoth's HTML."""

import io
import re
import zipfile
from collections.abc import Iterable
from typing import Any

import mammoth
from lxml import etree

from coursemake.core.errors import InputError
from coursemake.core.files import digest
from coursemake.core.text import bare
from coursemake.sources import html
from coursemake.sources.document import Block, Document, Place, Reading, line
from coursemake.sources.office import office_blocks, opening
from coursemake.sources.office.docx_markup import NUMBERED, Markup
from coursemake.sources.office.docx_styles import Styles

_TEXT = re.compile(r"word/(?:document|footnotes|endnotes)\d*\.xml")
_START = re.compile(
    r"((?:<(?:p|pre|h\d|[uo]l|li|blockquote|t[a-z]+)(?: [^>]*)?>){0,30})"
    + NUMBERED.format(r"(\d+)")
)
_NOTE_LINKS = re.compile(
    r'<sup><a href="#(?:foot|end)note-[^>]*>(\[\d+\])</a></sup>'
    r'| <a href="#(?:foot|end)note-ref-[^>]*>↑</a>'
)
_UNSHOWN = re.compile(r'<img(?: alt="[^"]*")? src="" />')


def read(data: bytes, name: str) -> Reading:
    """Read a Word file as one document."""
    losses = opening.Losses(name, "paragraph")
    media: dict[str, bytes] = {}

    def keep(image: Any) -> dict[str, str]:
        suffix = (image.content_type or "").removeprefix("image/").removesuffix("+xml")
        if suffix not in opening.PICTURES:
            return {"src": ""}
        with image.open() as stream:
            picture = stream.read()
        media[key := f"{digest(picture)}.{suffix}"] = picture
        return {"src": f"embedded:{key}"}

    with opening.opened(data, name, "Word"):
        parts = opening.archive(data, name)
        styles = Styles(_xml(parts, "word/styles.xml"), _xml(parts, "word/numbering.xml"))
        markup = Markup(styles, losses)
        converted = mammoth.convert_to_html(
            _rewritten(parts, markup),
            style_map=markup.style_map(),
            include_embedded_style_map=False,
            convert_image=mammoth.images.img_element(keep),
        )
    page, numbers = _by_paragraph(converted.value, losses)
    title, blocks = markup.title, list(_placed(html.blocks(page, name), numbers))
    if not title and _opens_with_title(blocks):
        title = bare(line(blocks.pop(0).spans))
    if all(block.kind == "figure" for block in blocks):
        raise InputError(f"{name}: the file holds no text")
    document = Document(source=name, title=title, blocks=tuple(blocks), warnings=losses.warnings())
    return Reading([document], media)


def _xml(parts: zipfile.ZipFile, path: str) -> etree._Element:
    data = parts.read(path) if path in parts.namelist() else b"<none/>"
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False))


def _rewritten(parts: zipfile.ZipFile, markup: Markup) -> io.BytesIO:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as copy:
        for path in sorted(set(parts.namelist())):
            if _TEXT.fullmatch(path):
                markup.rewrite(root := _xml(parts, path))
                copy.writestr(path, etree.tostring(root))
            else:
                copy.writestr(path, parts.read(path))
    return buffer


def _by_paragraph(page: str, losses: opening.Losses) -> tuple[str, list[int]]:
    """The HTML with a line for each paragraph, and the paragraph's number for each line."""
    page = _NOTE_LINKS.sub(lambda link: link[1] or "", page.replace("\n", " "))
    first, *rest = _START.split(page)
    lines, numbers = [first], [1]
    for tags, number, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        text, lost = _UNSHOWN.subn("", text)
        if lost:
            losses.add(int(number), opening.UNSHOWN)
        lines.append(tags + text)
        numbers.append(int(number))
    return "\n".join(lines), numbers


def _placed(blocks: Iterable[Block], numbers: list[int]) -> Iterable[Block]:
    for block in blocks:
        number = numbers[min(block.place.number, len(numbers)) - 1]
        place = Place(unit="paragraph", number=number)
        if block.kind == "code":
            yield office_blocks.code(block.text, place)
        else:
            yield block.replace(place=place, children=tuple(_placed(block.children, numbers)))


def _opens_with_title(blocks: list[Block]) -> bool:
    """Whether the first block is a heading that outranks all the others."""
    if not blocks or blocks[0].kind != "heading":
        return False
    return all(block.level > blocks[0].level for block in blocks[1:] if block.kind == "heading")
