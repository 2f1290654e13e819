"""The looks that a Word paragraph or run has, its own or inherited from its styles."""

from collections.abc import Iterator
from typing import NamedTuple

from lxml.etree import _Element as Element

from coursemake.sources.office.office_text import Marker

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_ANCESTORS = 20


class Item(NamedTuple):
    """How a paragraph stands in a list."""

    marker: Marker
    indent: float


class Styles:
    """A document's styles and numbering."""

    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {style.get(W + "styleId"): style for style in styles.iterfind(W + "style")}
        schemes = {
            scheme.get(W + "abstractNumId"): scheme
            for scheme in numbering.iterfind(W + "abstractNum")
        }
        self._levels = {
            (number.get(W + "numId"), level.get(W + "ilvl")): level
            for number in numbering.iterfind(W + "num")
            for source in (schemes.get(value(number, "abstractNumId"), number), number)
            for level in source.iter(W + "lvl")
        }

    def names(self, node: Element) -> list[str]:
        """The lower-case names of a paragraph's or a run's style and of those it is based on."""
        return [value(style, "name").lower() for style in self._chain(node)]

    def look(self, node: Element, path: str, attribute: str = "val") -> str:
        """The nearest value of a property. A run inherits from its paragraph's style too."""
        holders = [node, *self._chain(node)]
        if node.tag == W + "r":
            holders += (style for p in node.iterancestors(W + "p") for style in self._chain(p))
        return next(filter(None, (value(holder, path, attribute) for holder in holders)), "")

    def has(self, run: Element, toggle: str) -> bool:
        """Whether a run is bold, hidden or the like."""
        return self.look(run, f"rPr/{toggle}") in ("on", "1", "true")

    def item(self, paragraph: Element) -> Item | None:
        """The paragraph's place in a list that Word numbers."""
        depth = self.look(paragraph, "pPr/numPr/ilvl") or "0"
        level = self._levels.get((self.look(paragraph, "pPr/numPr/numId"), depth))
        if level is None or (counting := value(level, "numFmt")) == "none":
            return None
        marker: Marker = "" if counting == "bullet" else "a" if "Letter" in counting else "1"
        left = value(level, "pPr/ind", "left")
        return Item(marker, int(left) if left.isdigit() else 720 * (int(depth) + 1))

    def _chain(self, node: Element) -> Iterator[Element]:
        key = value(node, "pPr/pStyle" if node.tag == W + "p" else "rPr/rStyle")
        for _ in range(_ANCESTORS):
            if (style := self._styles.get(key)) is None:
                return
            yield style
            key = value(style, "basedOn")


def value(node: Element, path: str, attribute: str = "val") -> str:
    """An attribute of the element at a path such as `pPr/pStyle`. A bare toggle gives `on`."""
    found = node.find(W + path.replace("/", "/" + W))
    return "" if found is None else found.get(W + attribute, "on" if attribute == "val" else "")
