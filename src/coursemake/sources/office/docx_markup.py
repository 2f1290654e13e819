"""Rewrites Word's XML so that mammoth keeps what it would lose or could not tell.

Equations become runs of LaTeX, text boxes become paragraphs, and each paragraph starts with its
number and gets a style that says what it is.
"""

import re

from lxml.etree import SubElement
from lxml.etree import _Element as Element

from coursemake.sources.office import office_code, office_math, opening
from coursemake.sources.office.docx_styles import Item, Styles, W
from coursemake.sources.office.office_blocks import MARKER
from coursemake.sources.office.office_math import NAMESPACE as M

NUMBERED = "\ue000{}\ue001"
_CODE = re.compile(r"\bcode|sourcecode|verbatim|preformatted|macro|listing$|html typewriter")
_HEADING = re.compile(r"heading ([1-9])")
_LISTS = {"": "ul", "1": "ol", "a": "ol[type='a']"}
_DEEPEST = 9
_OBJECTS = (W + "drawing", W + "pict", W + "object", W + "altChunk")


class Markup:
    """Marks up the parts of one document, and gathers the style map that goes with them."""

    def __init__(self, styles: Styles, losses: opening.Losses) -> None:
        self.title = ""
        self._styles, self._losses = styles, losses
        self._ids: dict[str, str] = {}
        self._number = 0
        self._depth = 0
        """The level of the last heading that had a heading's style."""
        self._nest: list[tuple[Item, int]] = []
        """The open lists, each with its count of items."""
        self._typewritten = False

    def style_map(self) -> str:
        """mammoth's rules for the styles given out."""
        return "\n".join(f"{path[0]}.{key} => {path[2:]}" for path, key in self._ids.items())

    def rewrite(self, root: Element) -> None:
        """Mark up one part in place."""
        _flatten(root)
        for run in list(root.iter(W + "r")):
            if self._styles.has(run, "vanish"):
                run.clear()
        paragraphs = list(root.iter(W + "p"))
        lines = [(_text(paragraph), self._is_code(paragraph)) for paragraph in paragraphs]
        self._typewritten |= office_code.is_typewritten(lines)
        in_code = False
        for paragraph, (text, mono) in zip(paragraphs, lines, strict=True):
            filled = text.strip() or any(True for _ in paragraph.iter(M + "oMath", *_OBJECTS))
            if filled:
                self._number += 1
                in_code = mono and not self._typewritten and not _in_grid(paragraph)
                in_code = self._mark(paragraph, text, in_code)
            elif in_code:
                self._style(paragraph, "pre")
            if filled or in_code:
                paragraph.insert(1, _run(paragraph, NUMBERED.format(self._number)))

    def _mark(self, paragraph: Element, text: str, mono: bool) -> bool:
        """Style a paragraph and its runs, and say whether it is code."""
        names = self._styles.names(paragraph)
        if "title" in names[:1] and not self.title:
            self.title = " ".join(text.split())
            names = ["toc"]
        if names and names[0].startswith("toc"):
            paragraph.clear()
            return False
        level = self._heading(paragraph, names, text, mono)
        path = f"h{min(level, 6)}:fresh" if level else self._item(paragraph, text, mono)
        if not path:
            quoted = any(name.endswith("quote") for name in names)
            path = "pre" if mono else "blockquote > p:fresh" if quoted else "p:fresh"
        if "li:" not in path:
            self._nest = []
        self._style(paragraph, path)
        for run in paragraph.iter(W + "r"):
            self._dress(run, plain=bool(level) or path == "pre")
        self._objects(paragraph, text)
        return path == "pre"

    def _heading(self, paragraph: Element, names: list[str], text: str, mono: bool) -> int:
        outline = self._styles.look(paragraph, "pPr/outlineLvl")
        levels = [int(match[1]) for name in names if (match := _HEADING.fullmatch(name))]
        levels += [int(outline) + 1] if outline.isdigit() else [1] * ("title" in names)
        if levels and outline != "9":
            self._depth = levels[0]
            return self._depth
        runs = [run for run in paragraph.iter(W + "r") if _text(run).strip()]
        bold = runs and all(self._styles.has(run, "b") for run in runs)
        short = len(text) <= 80 and not text.strip().endswith((".", "。", ",", ";"))
        placed = mono or _in_grid(paragraph) or self._styles.item(paragraph) or "caption" in names
        if not bold or not short or placed or paragraph.find(f".//{M}oMath") is not None:
            return 0
        half_points = self._styles.look(runs[0], "rPr/sz")
        size = int(half_points) / 2 if half_points.isdigit() else 0
        return self._depth + 1 + (not self._depth) * ((size < 18) + (size < 14))

    def _item(self, paragraph: Element, text: str, mono: bool) -> str:
        """The HTML path of a list's item, whether Word numbers it or its marker was typed."""
        item = self._styles.item(paragraph)
        if item is None and not mono and not _in_grid(paragraph):
            item = self._typed(paragraph, text)
        if item is None:
            return ""
        last = self._nest[-1][0] if self._nest else None
        if last and item.marker == "a" and last.marker != "" and item.indent <= last.indent:
            # Letters straight after a numbered item are its options or parts.
            item = item._replace(indent=last.indent + (last.marker == "1"))
        count = 0
        while self._nest and (
            self._nest[-1][0].indent >= item.indent or len(self._nest) == _DEEPEST
        ):
            closed, items = self._nest.pop()
            count = items if closed == item else 0
        self._nest.append((item, count + 1))
        return " > li > ".join(_LISTS[level.marker] for level, _ in self._nest) + " > li:fresh"

    def _typed(self, paragraph: Element, text: str) -> Item | None:
        """Take off a typed marker. A number out of sequence stays in the text."""
        if not (match := MARKER.match(text)):
            return None
        left = self._styles.look(paragraph, "pPr/ind", "left")
        item = Item("", int(left) if left.isdigit() else 0)
        if count := match["count"]:
            item = item._replace(marker="1" if count.isdigit() else "a")
            before = int(count) - 1 if count.isdigit() else ord(count.lower()) - ord("a")
            fitting = [i for i, items in self._nest if (i.marker, items) == (item.marker, before)]
            if before and not fitting:
                return None
            item = fitting[-1] if fitting else item
        rest = match.end()
        for node in _pieces(paragraph):
            piece = _piece(node)
            node.tag, node.text, rest = W + "t", piece[rest:], rest - len(piece)
            if rest <= 0:
                break
        return item

    def _is_code(self, paragraph: Element) -> bool:
        runs = [run for run in paragraph.iter(W + "r") if _text(run).strip()]
        styled = any(map(_CODE.search, self._styles.names(paragraph)))
        return styled or (bool(runs) and all(map(self._is_mono, runs)))

    def _is_mono(self, run: Element) -> bool:
        font = self._styles.look(run, "rPr/rFonts", "ascii")
        return office_code.is_monospace(font) or any(map(_CODE.search, self._styles.names(run)))

    def _dress(self, run: Element, *, plain: bool) -> None:
        """mammoth sees only a run's own bold and italics, and not those of its character style."""
        if plain:
            for looks in run.iterfind(W + "rPr"):
                looks[:] = looks.findall(W + "vertAlign")
        elif self._is_mono(run) and not self._typewritten:
            self._style(run, "code")
        elif self._styles.names(run):
            toggles = [
                tag for key, tag in (("b", "strong"), ("i", "em")) if self._styles.has(run, key)
            ]
            self._style(run, " > ".join(toggles))

    def _objects(self, paragraph: Element, text: str) -> None:
        for equation in list(paragraph.iter(M + "oMath")):
            latex, whole = office_math.latex(equation)
            if not whole:
                self._losses.add(self._number, office_math.UNCONVERTED)
            holder = next(equation.iterancestors(M + "oMathPara"), equation)
            alone = holder is not equation or not text.strip()
            run = _run(paragraph, f"\\[{latex}\\]" if alone else f"\\({latex}\\)")
            self._style(run, f"span.math.{'display' if alone else 'inline'}:fresh")
            holder.addprevious(run)
        for node in list(paragraph.iter(*_OBJECTS)):
            if cause := _loss(node):
                self._losses.add(self._number, cause)
                node.clear()

    def _style(self, node: Element, path: str) -> None:
        kind = "p" if node.tag == W + "p" else "r"
        key = self._ids.setdefault(f"{kind} {path}", f"marked{len(self._ids)}")
        looks = node.find(f"{W}{kind}Pr")
        if looks is None:
            node.insert(0, looks := node.makeelement(f"{W}{kind}Pr"))
        looks.insert(0, node.makeelement(f"{W}{kind}Style", {W + "val": key}))


def _loss(node: Element) -> str:
    if node.tag in (W + "object", W + "altChunk"):
        return opening.EMBEDDED
    if node.find(".//{*}chart") is not None:
        return "a chart was left out"
    if node.find(".//{*}relIds") is not None:
        return "a SmartArt diagram was left out"
    embedded = (any(str(key).endswith("}embed") for key in b.attrib) for b in node.iter("{*}blip"))
    return "" if all(embedded) else opening.UNSHOWN


def _flatten(root: Element) -> None:
    """Keep one of each pair of alternatives, and put a text box after its anchor's paragraph."""
    for alternatives in reversed(list(root.iter("{*}AlternateContent"))):
        for child in list(alternatives[0]) if len(alternatives) else ():
            alternatives.addprevious(child)
        alternatives.clear()
    for change in list(root.iter(W + "del", W + "moveFrom")):
        change[:] = []
    for box in reversed(list(root.iter(W + "txbxContent"))):
        anchor = next(box.iterancestors(W + "p"), box)
        for child in list(reversed(box)):
            anchor.addnext(child)
        box.tag = W + "del"


def _in_grid(paragraph: Element) -> bool:
    """Whether it is in a table's cell. A row of one cell is only a frame."""
    cell = next(paragraph.iterancestors(W + "tc"), None)
    if cell is None:
        return False
    return any(
        True for before in (True, False) for _ in cell.itersiblings(W + "tc", preceding=before)
    )


def _pieces(node: Element) -> list[Element]:
    kinds = (W + "t", W + "tab", W + "br")
    return [child for run in node.iter(W + "r") for child in run if child.tag in kinds]


def _piece(node: Element) -> str:
    return node.text or "" if node.tag == W + "t" else " "


def _text(node: Element) -> str:
    return "".join(map(_piece, _pieces(node)))


def _run(paragraph: Element, text: str) -> Element:
    run = paragraph.makeelement(W + "r")
    SubElement(run, W + "t").text = text
    return run
