"""Reading a file within the limits, and parsing HTML and XML with no entities and no network."""

import re
from pathlib import Path
from typing import TypeAlias

from lxml import etree

from coursemake.core import files
from coursemake.core.errors import InputError, LimitError
from coursemake.sources import formats

Element: TypeAlias = etree._Element

_CONTROLS = re.compile(
    "\x1b\\[[0-9;]*[A-Za-z]|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffe\uffff]"
)
_CONTROL_REFERENCE = re.compile(
    r"&#(?:0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d)"
    r"|x0*(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]));?",
    re.IGNORECASE,
)


def load(path: Path, name: str, limit: int) -> bytes:
    """The bytes of a file that is neither empty nor too large."""
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise InputError(f"{name}: this is not a regular file")
        if size > limit:
            raise InputError(
                f"{name}: the file is too large ({size / 1e6:.1f} MB; the limit is "
                f"{limit / 1e6:.0f} MB); split it"
            )
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{name}: the file can't be read: {error.strerror}") from None
    if not data.strip():
        raise InputError(f"{name}: the file is empty")
    return data


def text(data: bytes, name: str) -> str:
    """The text of a file that is not binary."""
    decoded = files.decode(data, name)
    if "\0" in decoded:
        line = decoded.count("\n", 0, decoded.index("\0")) + 1
        raise InputError(f"{name}:{line}: this is binary data, not text; save the file as UTF-8")
    return printable(decoded)


def printable(source: str) -> str:
    """Text without control characters and terminal colours."""
    return _CONTROLS.sub("", source)


def check_length(source: str, name: str) -> None:
    """Refuse a text whose lines could not be numbered."""
    if source.count("\n") > formats.MAX_LINES:
        raise InputError(f"{name}: the file has over {formats.MAX_LINES:,} lines; split it")


def elements(data: bytes) -> int:
    """How many elements some markup opens, at most."""
    return data.count(b"<") - data.count(b"</")


def check_elements(count: int, name: str) -> None:
    """Refuse markup whose tree would fill the memory."""
    if count > formats.MAX_ELEMENTS:
        raise LimitError(f"{name}: the file has over {formats.MAX_ELEMENTS:,} elements; split it")


def parse_html(source: str, name: str) -> Element:
    """The tree of a page or a fragment. Comments are kept, since they take up lines."""
    check_length(source, name)
    # libxml2 drops what follows </html>, and pages that include other pages have several.
    source = re.sub(r"(?i)</(?:html|body) *>", "", _CONTROL_REFERENCE.sub("", printable(source)))
    check_elements(elements(data := f"<html>{source}".encode()), name)
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    return _shallow(etree.fromstring(data, parser), name)


def parse_xml(data: bytes, name: str) -> Element:
    """The tree of an XML file. Entities that the file declares are left out."""
    check_elements(elements(data), name)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_pis=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "amplification" in error.msg:
            raise LimitError(f"{name}: the file's entities expand to too much text") from None
        if "Excessive depth" in error.msg:
            raise LimitError(f"{name}:{error.lineno}: the markup is nested too deeply") from None
        cause = re.sub(r",? (?:line \d+, column \d+$|use XML_PARSE_HUGE.*)", "", error.msg)
        raise InputError(f"{name}:{error.lineno}: this is not well-formed XML: {cause}") from None
    etree.strip_elements(root, etree.Entity, with_tail=False)
    return _shallow(root, name)


def _shallow(root: Element, name: str) -> Element:
    level = [root]
    for _ in range(formats.MAX_TAG_DEPTH):
        level = [child for parent in level for child in parent]
    if level:
        raise LimitError(f"{name}:{level[0].sourceline}: the markup is nested too deeply")
    return root


def tag(element: Element) -> str:
    """An element's name without its namespace; nothing for a comment."""
    name: object = element.tag
    return name.rpartition("}")[2].rpartition(":")[2] if isinstance(name, str) else ""


def classes(element: Element) -> list[str]:
    """An element's classes, in lower case."""
    return (element.get("class") or "").lower().split()


def content(element: Element) -> str:
    """All the text inside an element."""
    return "".join(element.itertext())


def words(element: Element | None) -> str:
    """All the text inside an element, on one line."""
    return "" if element is None else " ".join(content(element).split())
