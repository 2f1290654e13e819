"""Opens a file as its reader would. Each function raises if the file is not what it should be."""

import io
import json
import posixpath
import sqlite3
import zipfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from coursemake.core.files import digest

_XML = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)


def opens(path: Path) -> None:
    """By its suffix. An image of the site is named by its content."""
    data = path.read_bytes()
    if path.parent.parts[-2:] == ("site", "media"):
        if not digest(data).startswith(path.stem):
            raise ValueError("it is not the image that its name stands for")
    elif path.suffix != ".diff":
        _READERS.get(path.suffix, _text)(data)


def _text(data: bytes) -> None:
    if not data.decode().strip():
        raise ValueError("it is empty")


def _xml(data: bytes) -> None:
    etree.fromstring(data, _XML)


def _pdf(data: bytes) -> None:
    from pypdf import PdfReader

    if not PdfReader(io.BytesIO(data), strict=True).pages:
        raise ValueError("it has no pages")


def _package(data: bytes) -> None:
    """An IMS package holds each file that its manifest names."""
    with _archive(data) as archive:
        names = set(archive.namelist())
        for name in sorted(names):
            if name.endswith((".xml", ".qti")):
                _xml(archive.read(name))
        listed = etree.fromstring(archive.read("imsmanifest.xml"), _XML).iter("{*}file")
        for href in (one.get("href", "") for one in listed):
            if not {href, posixpath.normpath(unquote(href))} & names:
                raise ValueError(f"its manifest names {href}, which it does not hold")


def _deck(data: bytes) -> None:
    with _archive(data) as archive, closing(sqlite3.connect(":memory:")) as collection:
        collection.deserialize(archive.read("collection.anki2"))
        lone = "SELECT count(*) FROM cards WHERE nid NOT IN (SELECT id FROM notes)"
        is_whole = collection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        if not is_whole or collection.execute(lone).fetchone()[0]:
            raise ValueError("its collection is damaged")
        if json.loads(archive.read("media")).keys() - set(archive.namelist()):
            raise ValueError("it lacks an image that it lists")


def _archive(data: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if damaged := archive.testzip():
        raise ValueError(f"{damaged} in it is damaged")
    return archive


_READERS: dict[str, Callable[[bytes], object]] = {
    ".svg": _xml, ".pdf": _pdf, ".zip": _package, ".imscc": _package, ".apkg": _deck,
    ".gift": bytes.decode,
}  # fmt: skip
