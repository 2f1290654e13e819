"""The one document model. Every format is read into blocks of spans; no markup survives."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from coursemake.core import text as lesson_text
from coursemake.core.contract import Contract, Stored
from coursemake.sources.rights import Rights

Role = Literal[
    "objectives", "questions", "prerequisites", "summary", "glossary", "exercise", "solution",
    "example", "definition", "note", "warning", "quote", "teacher", "references", "credits",
]  # fmt: skip
"""What the author's markup says that a box is. A `teacher` box never reaches a learner."""

_SCRIPTS = {
    "sub": str.maketrans("0123456789+-−–=()aeoxhklmnpstij", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼ"),
    "sup": str.maketrans("0123456789+-−–=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱ"),
}
_ORDINALS = ("st", "nd", "rd", "th", "e", "er", "o", "a", "®", "™")


class Place(Contract):
    """Where a passage stands in its file. Each number counts from 1."""

    unit: Literal["line", "page", "slide", "cell", "paragraph"] = "line"
    number: int

    def within(self, source: str) -> str:
        """`notes.md:12` or `deck.pptx, slide 3`."""
        if self.unit == "line":
            return f"{source}:{self.number}"
        return f"{source}, {self.unit} {self.number}"


class Span(Contract):
    """A run of text in one style."""

    kind: Literal["text", "code", "math", "image", "break"] = "text"
    text: str = ""
    """Literal text with no line ends; LaTeX for maths; the description of an image."""
    style: Literal["", "emphasis", "strong", "term", "sub", "sup", "struck"] = ""
    """`term` is for markup that says so, such as <dfn> or CNXML's <term>."""
    href: str = ""
    """A link's or an image's target as written. A wikilink has `wiki:Name`, and an image stored
    inside the document `embedded:<key of Reading.media>`. In a lesson, these are resolved to a
    web address, `topic:<id>`, `media:<file name>` or nothing."""


class Block(Contract):
    """A passage, or a container of passages.

    heading: `spans`, `level`. paragraph: `spans`. code: `text`, `language`, `output`.
    math: `text` (LaTeX). figure: `spans` (the images), `children` (the caption).
    list: `children` (items), `ordered`. item: `children`. definition: `spans` (the term),
    `children`. table: `children` (rows, the header first), `spans` (the caption).
    row: `children` (a paragraph for each cell). box: `role`, `spans` (the title), `children`.
    """

    kind: Literal[
        "heading", "paragraph", "code", "math", "figure", "list", "item", "definition", "table",
        "row", "box",
    ]  # fmt: skip
    place: Place
    spans: tuple[Span, ...] = ()
    children: tuple["Block", ...] = ()
    text: str = ""
    level: int = 0
    language: str = ""
    output: str | None = None
    """What the document says that this code prints."""
    ordered: Literal["", "1", "a"] = ""
    """How a list's items are counted: not at all, by numbers or by letters."""
    number: int = 0
    """An item's number as it was written, if that is not its place in the list."""
    role: Role | None = None


class Document(Stored):
    """One lesson's worth of notes: a file, or one part of a book."""

    source: str
    """The file's name, as messages give it."""
    title: str
    """Plain text. The heading that it came from is not repeated in `blocks`."""
    part: bool = False
    """Whether this is one part of a split file."""
    navigation: bool = False
    """Whether this is a table of contents, a licence or the like, and so no lesson."""
    weight: float | None = None
    language: str = ""
    """The language that the file declares, such as `es`."""
    drafted: str = ""
    """The model that the file says wrote it. Such a file is no source."""
    blocks: tuple[Block, ...] = ()
    warnings: tuple[str, ...] = ()
    """What could not be read, each with its place."""
    rights: Rights = Rights()
    """What the file says of its authors and terms."""


class Reading(NamedTuple):
    """All that one file holds."""

    documents: list[Document]
    media: dict[str, bytes]
    """Embedded images, by a file name with the right suffix."""


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """Every block, in reading order."""
    for block in blocks:
        yield block
        yield from walk(block.children)


def line(spans: Iterable[Span]) -> str:
    """Spans as one line of lesson text. Images and struck-out words are left out."""
    parts = []
    kept = (span for span in spans if span.kind != "image" and span.style != "struck")
    for kind, run in groupby(kept, lambda span: "text" if span.kind == "break" else span.kind):
        if kind == "text":
            parts.append(lesson_text.prose("".join(map(_literal, run))))
        elif kind == "code":
            parts.append(lesson_text.code("".join(span.text for span in run)))
        else:
            parts.append("$" + " ".join(span.text.strip() for span in run) + "$")
    return " ".join("".join(parts).split())


def _literal(span: Span) -> str:
    if span.kind == "break":
        return " "
    table = _SCRIPTS.get(span.style)
    if table is None or (span.style == "sup" and span.text in _ORDINALS):
        return span.text
    if all(ord(character) in table for character in span.text.strip()):
        return span.text.translate(table)
    return f"{'_' if span.style == 'sub' else '^'}({span.text})"


def passage(blocks: Iterable[Block]) -> str:
    """Blocks as lesson text, a paragraph each. Figures are left out."""
    return "\n\n".join(filter(None, map(_paragraphs, blocks)))


def _paragraphs(block: Block) -> str:
    match block.kind:
        case "code":
            shown = lesson_text.fenced(block.text, block.language)
            return f"{shown}\n\n{lesson_text.fenced(block.output)}" if block.output else shown
        case "math":
            return f"$${' '.join(block.text.split())}$$"
        case "figure":
            return ""
        case "row":
            return " | ".join(line(cell.spans) for cell in block.children)
        case "definition":
            return f"{line(block.spans)}: {passage(block.children)}"
        case "list":
            items = (passage(item.children) for item in block.children)
            return "\n\n".join(_marked(block, index, item) for index, item in enumerate(items))
    return "\n\n".join(filter(None, (line(block.spans), passage(block.children))))


def _marked(block: Block, index: int, item: str) -> str:
    marker = {
        "": "•",
        "1": f"{block.children[index].number or index + 1}.",
        "a": f"{chr(ord('A') + index % 26)}.",
    }[block.ordered]
    return marker + ("\n\n" if item.startswith("```") else " ") + item
