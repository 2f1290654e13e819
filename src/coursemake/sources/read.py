"""Reading a file of any format."""

import re
from itertools import accumulate
from pathlib import Path

from coursemake.core.errors import InputError
from coursemake.sources import formats, markup, shape
from coursemake.sources.document import Block, Document, Reading, walk
from coursemake.sources.rights import rights


def read(path: Path, name: str) -> Reading:
    """The documents in a file. `name` is what messages call it."""
    suffix = path.suffix.lower()
    if suffix not in formats.SUFFIXES:
        known = ", ".join(formats.SUFFIXES)
        raise InputError(f"{name}: this kind of file can't be read; use one of {known}")
    is_text = suffix in (*formats.MARKDOWN, ".txt", ".cnxml")
    data = markup.load(path, name, formats.MAX_TEXT_BYTES if is_text else formats.MAX_BYTES)
    try:
        reading, split = _whole(data, suffix, name)
    except RecursionError:
        raise InputError(f"{name}: the markup is nested too deeply") from None
    [whole] = reading.documents
    _check_depth(whole)
    if not whole.blocks and path.stem.lower() not in shape.INDEXES:
        raise InputError(whole.warnings[0] if whole.warnings else f"{name}: the file has no text")
    documents = shape.documents(whole, path, split)
    boxes = (block for one in documents for block in one.blocks if block.role == "credits")
    attribution, licence, statements = whole.rights
    noticed = () if whole.drafted else map(_statement, boxes)  # A model's are unchecked words.
    stated = rights(attribution, [licence], [*statements, *noticed])
    return Reading([one.replace(rights=stated) for one in documents], reading.media)


def _statement(block: Block) -> str:
    """Credits as plain text, with the addresses that they link to."""
    spans = [span for span in block.spans if span.kind != "image"]
    text = "".join(" " if span.kind == "break" else span.text for span in spans)
    links = dict.fromkeys(span.href for span in spans if span.href.startswith("http"))
    inner = (_statement(child) for child in block.children if child.role != "teacher")
    return " ".join((text, *(f"<{link}>" for link in links if link not in text), *inner))


def _whole(data: bytes, suffix: str, name: str) -> tuple[Reading, bool | None]:
    """The file as one document, and whether it must or must not be split."""
    match suffix:
        case ".ipynb":
            from coursemake.sources import notebook

            return notebook.read(data, name), None
        case ".cnxml":
            from coursemake.sources import cnxml

            return cnxml.read(data, name), False
        case ".docx":
            from coursemake.sources.office import docx

            return docx.read(data, name), None
        case ".pptx":
            from coursemake.sources.office import pptx

            return pptx.read(data, name), False
        case ".html" | ".htm":
            from coursemake.sources import html

            return html.read(data, name), None
        case ".txt":
            from coursemake.sources import plain

            return plain.read(data, name), None
        case ".pdf":
            from coursemake.sources.office import pdf

            return pdf.read(data, name), None
    from coursemake.sources.markdown import reader

    return reader.read(data, name)


def _check_depth(document: Document) -> None:
    level = list(document.blocks)
    for _ in range(formats.MAX_BLOCK_DEPTH):
        level = [child for block in level for child in block.children]
    if level:
        where = level[0].place.within(document.source)
        raise InputError(f"{where}: the markup is nested too deeply")
    for block in walk(document.blocks):
        inline = (span.text for span in block.spans if span.kind == "math")
        if any(map(_is_deep, [block.text] if block.kind == "math" else inline)):
            where = block.place.within(document.source)
            raise InputError(f"{where}: a formula's braces are nested too deeply")


def _is_deep(latex: str) -> bool:
    steps = (1 if brace == "{" else -1 for brace in re.findall(r"(?<!\\)[{}]", latex))
    return any(depth > formats.MAX_TAG_DEPTH for depth in accumulate(steps))
