"""A tree of HTML elements to blocks. Markdown and CNXML are read through this too."""

import re
from dataclasses import dataclass, field

from coursemake.sources import blocks as build
from coursemake.sources import elements, mathml, spans
from coursemake.sources.document import Block, Place, Span
from coursemake.sources.markup import Element, classes, content, tag, words
from coursemake.sources.origin import Origin

_PLAIN = Span()


@dataclass
class _Run:
    """The blocks of one container, and the paragraph that is still open."""

    place: Place | None = None
    spans: list[Span] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    caption: str = ""
    footnotes: list[Block] = field(default_factory=list)

    def close(self, *following: Block) -> None:
        if self.place:
            self.blocks += build.paragraph(spans.tidy(self.spans), self.place, self.caption)
        self.blocks += [*self.footnotes, *following]
        self.place, self.spans, self.caption, self.footnotes = None, [], "", []


def blocks(root: Element, origin: Origin) -> list[Block]:
    """The blocks inside an element."""
    return _Flow(root, origin).inside(root)


class _Flow:
    def __init__(self, root: Element, origin: Origin) -> None:
        self.origin = origin
        self.line = root.sourceline or 1
        self.kinds = {one.get("id"): elements.kind(one) for one in root.iterfind(".//*[@id]")}

    def inside(self, element: Element) -> list[Block]:
        run = _Run()
        self.children(element, run, _PLAIN)
        run.close()
        return build.attached(run.blocks)

    def children(self, element: Element, run: _Run, look: Span) -> None:
        self.line = element.sourceline or self.line
        self.text(element.text, run, look)
        for child in element:
            if tag(child) and not elements.is_unread(child):
                self.line = child.sourceline or self.line
                self.element(child, run, look)
            else:
                self.line += (content(child) if tag(child) else child.text or "").count("\n")
            self.text(child.tail, run, look)

    def text(self, text: str | None, run: _Run, look: Span) -> None:
        if not text:
            return
        if run.place is None and not text.isspace():
            blank = len(text) - len(text.lstrip())
            run.place = self.origin.place(self.line + text.count("\n", 0, blank))
        run.spans.append(look.replace(text=text))
        self.line += text.count("\n")

    def element(self, element: Element, run: _Run, look: Span) -> None:
        place = self.origin.place(self.line)
        if (formula := self.formula(element, place)) is not None:
            if formula and elements.is_display(element):
                run.close(Block(kind="math", place=place, text=formula))
            elif formula:
                run.place = run.place or place
                run.spans.append(Span(kind="math", text=formula))
        elif element.get("data-type") == "footnote":
            run.footnotes += build.box("note", self.inside(element), place)
        elif (found := self.block(element, place)) is not None:
            run.close(*found)
        elif tag(element) in elements.CONTAINERS:
            run.close()
            self.children(element, run, look)
            run.close()
        elif span := self.atom(element, look):
            run.place = run.place or place
            run.spans.append(span)
            run.caption = element.get("title", "") if span.kind == "image" else run.caption
        else:
            quotes = "“”" if tag(element) == "q" else ("", "")
            self.text(quotes[0], run, look)
            self.children(element, run, elements.look(element, look))
            self.text(quotes[1], run, look)

    def formula(self, element: Element, place: Place) -> str | None:
        math = elements.math(element)
        if math is None or isinstance(math, str):
            return math
        try:
            return mathml.latex(math)
        except mathml.UnconvertibleError as error:
            self.origin.warn(place, f"a formula was left out: its MathML has <{error}>")
            return ""

    def atom(self, element: Element, look: Span) -> Span | None:
        match tag(element):
            case "br":
                return Span(kind="break")
            case "img":
                href = self.origin.image(element.get("src") or element.get("data-src", ""))
                return Span(kind="image", text=element.get("alt", "").strip(), href=href)
            case "code" | "kbd" | "tt" | "samp":
                return look.replace(kind="code", text=content(element).replace("\n", " "))
            case "a" if "data-reference" in element.attrib or words(element) == "[link]":
                target = element.get("href", "").rpartition("#")[2]
                return spans.reference(self.kinds.get(target, target))
        return None

    def block(self, element: Element, place: Place) -> list[Block] | None:
        name = tag(element)
        if role := elements.role(element):
            title = element.get("data-title") or element.get("title", "")
            return build.box(role, self.contents(element, place), place, title)
        if level := elements.level(element):
            return build.heading(self.inside(element), level, place)
        if name == "pre":
            return build.code(elements.code(element), elements.language(element), place)
        if element.get("data-type") == "figure" or (name == "div" and "figure" in classes(element)):
            return build.figure(self.inside(element), place)
        if name in ("ul", "ol", "dl", "figure", "table"):
            return self.contents(element, place)
        return None

    def contents(self, element: Element, place: Place) -> list[Block]:
        match tag(element):
            case "ul" | "ol":
                return build.listing(self.parts(element, "li"), elements.ordered(element), place)
            case "dl":
                return build.definitions(self.parts(element, "dt"))
            case "figure":
                return build.figure(self.inside(element), place)
            case "table" if not elements.is_layout(element):
                return self.table(element, place)
        return self.inside(element)

    def parts(self, element: Element, opener: str) -> list[build.Part]:
        """What each child of a list holds, and whether it opens an entry."""
        found = []
        run = _Run()
        self.text(element.text, run, _PLAIN)
        for child in element:
            self.line = child.sourceline or self.line
            is_group = tag(child) == "div" and child.find(opener) is not None
            if tag(child) == opener or is_group:
                run.close()
                place = self.origin.place(self.line)
                found.append(build.Part(False, place, run.blocks))
                run = _Run()
                if is_group:
                    found += self.parts(child, opener)
                else:
                    given = child.get("value") or (len(found) == 1 and element.get("start")) or ""
                    number = int(given) if re.fullmatch("[0-9]{1,9}", given) else 0
                    found.append(build.Part(True, place, self.inside(child), number))
            elif tag(child) and not elements.is_unread(child):
                self.element(child, run, _PLAIN)
            self.text(child.tail, run, _PLAIN)
        run.close()
        return [*found, build.Part(False, self.origin.place(self.line), run.blocks)]

    def table(self, element: Element, place: Place) -> list[Block]:
        caption = [block for each in element.findall("caption") for block in self.inside(each)]
        rows = [
            [
                build.Cell(
                    self.origin.place(cell.sourceline or self.line),
                    build.flat(self.inside(cell)),
                    _extent(cell, "colspan"),
                    _extent(cell, "rowspan"),
                )
                for cell in row.iterchildren("td", "th")
            ]
            for row in element.iter("tr")
        ]
        return build.table(rows, build.flat(caption), place)


def _extent(cell: Element, attribute: str) -> int:
    found = re.fullmatch(r"[1-9]\d?", cell.get(attribute, ""))
    return int(found[0]) if found else 1
