"""The links of the built pages: each local one leads to a file, and to a place in it."""

import os
import posixpath
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree

SITE = "build/site/"
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
_LINKS = ("href", "src", "xlink:href", "poster")
_HTML = etree.HTMLParser(encoding="utf-8", huge_tree=True)


class Page(NamedTuple):
    """What a page points to, and what can be pointed to in it."""

    links: tuple[str, ...]
    anchors: frozenset[str]


class Pages:
    """Those of one course. Each is parsed once, however many lead to it."""

    def __init__(self, root: Path) -> None:
        self._root, self.read = root, cache(self._read)
        self._exists = cache(lambda name: os.path.isfile(root / name))  # noqa: PTH113 (never raises)

    def broken(self, name: str) -> Iterator[str]:
        """What is wrong with the links of a page. The site is published without the rest."""
        for link in self.read(name).links:
            address, _, anchor = link.partition("#")
            path = unquote(address.partition("?")[0])
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
            target = target if path else name
            if not target.startswith(SITE if name.startswith(SITE) else "build/"):
                yield f"{link} leads out of the site"
            elif not self._exists(target):
                yield f"{link} leads to no file"
            elif anchor and target.endswith(".html") and not self.has(target, unquote(anchor)):
                yield f"{link} leads to no place on that page"

    def has(self, name: str, anchor: str) -> bool:
        """Whether a page has this place."""
        return anchor in self.read(name).anchors

    def _read(self, name: str) -> Page:
        top = etree.fromstring((self._root / name).read_bytes() or b" ", _HTML)
        links: dict[str, None] = {}
        anchors = set()
        for element in () if top is None else top.iter("*"):
            for key, value in element.items():
                if key == "id":
                    anchors.add(value)
                elif key in _LINKS and not _ELSEWHERE.match(value):
                    links[value] = None
        return Page(tuple(links), frozenset(anchors))
