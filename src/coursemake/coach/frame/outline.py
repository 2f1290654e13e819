"""A note as a tree of headings, labels, list items, prose and table rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from markdown_it.token import Token
from markdown_it.utils import EnvType

from coursemake.coach.frame import dates, markup
from coursemake.coach.frame.names import named
from coursemake.core.text import UNSPACED

STOPS = tuple(".!?。！？")
COLONS = (":", "：", "…", "...")
_DEEPEST = 20
_BOLD, _LABEL = 7, 8
"""The levels of labels, below those of headings."""
_WRAPPED = 60
"""The width of a line that may have been broken for its length."""
_LABELLED = re.compile(r"[*_]{0,2}[\w ]{1,20}[*_]{0,2}[:：](?!//)")
_RUNS_ON = re.compile(r"(?:[,，、]|\b(?:the|an|of|and|or|to|my|with|for|by|und|et|de|и))$")


@dataclass
class Node:
    """A piece of a note. Lines count from 0, and `stop` is the first that is not its own."""

    kind: Literal["heading", "label", "item", "prose", "row", "cell"]
    text: str
    is_done: bool
    start: int
    stop: int
    level: int = 0
    """Of a heading or a label. Of a row, the column that its text is in."""
    indent: int = 0
    is_quoted: bool = False
    children: list["Node"] = field(default_factory=list)

    @property
    def is_title(self) -> bool:
        """Whether it heads what follows."""
        return self.kind in ("heading", "label")

    @property
    def end(self) -> int:
        """The first line after all that is beneath it."""
        return max([self.stop, *(one.end for one in self.children[-1:])])


@lru_cache(maxsize=256)
def outline(text: str, *, is_markdown: bool) -> Sequence[Node]:
    """The nodes at the top. In plain text, an indent does not make code."""
    lines = markup.visible(text)
    nodes = list(_blocks(lines))
    for node in nodes:
        margin = lines[node.start].removesuffix(markup.MARGIN.sub("", lines[node.start], count=1))
        node.indent = len(margin.replace("\u3000", "  ").expandtabs(4))
        node.is_quoted = ">" in margin
    margin_of_all = min((node.indent for node in nodes), default=0)
    top = Node("heading", "", False, 0, 0)
    above, last = [top], top
    for node, following in zip(nodes, [*nodes[1:], None], strict=False):
        is_apart = node.start > last.stop
        while not above[-1].is_title and not _is_within(node, above[-1]):
            above.pop()
        if node.kind == "prose" and above[-1].is_title:
            if is_markdown and is_apart and node.indent >= margin_of_all + 4 and not node.is_quoted:
                continue
            _label(node, lines[node.start].strip(), following, is_apart or last.is_title)
        ends_list = node.kind == "prose" and is_apart and above[-1].level == _LABEL
        if ends_list and any(one.kind == "item" for one in above[-1].children):
            above.pop()
        while node.is_title and above[-1].level >= node.level:
            above.pop()
        above[-1].children.append(last := node)
        if node.is_title or (node.kind != "row" and len(above) < _DEEPEST):
            above.append(node)
    return top.children


def _is_within(node: Node, other: Node) -> bool:
    is_deeper = node.indent >= other.indent + 2 and node.is_quoted == other.is_quoted
    return is_deeper and node.kind != "heading"


def _label(node: Node, source: str, following: Node | None, is_apart: bool) -> None:
    """Make a label of a line that does a heading's work."""
    is_prose = node.stop > node.start + 1 or node.is_quoted or not node.text
    if is_prose or dates.is_only_a_date(node.text):
        return
    is_short = len(node.text) <= _WRAPPED and not node.text.endswith(STOPS)
    is_marked = node.text.endswith(COLONS) or node.text.isupper() or is_apart
    name = named(node.text) if is_short and is_marked else ""
    if re.fullmatch(r"(\*\*|__)[^*_]+\1:?", source) or name not in ("", "group", "done"):
        node.kind, node.level = "label", _BOLD
    elif name or (is_short and following and following.kind == "item") or (
        node.text.endswith(COLONS) and not re.search(r"[.!?] \w", node.text)
    ):  # fmt: skip
        node.kind, node.level = "label", _LABEL


def _blocks(lines: list[str]) -> Iterator[Node]:
    links: EnvType = {}
    tokens = markup.parser().parse("\n".join(map(markup.regular, lines)), links)
    header: list[str] = []
    for index, token in enumerate(tokens):
        start, stop = token.map or (0, 0)
        if token.type in ("heading_open", "paragraph_open"):
            source = tokens[index + 1].content.split("\n")
            # Several lines above a rule are no heading.
            if token.type == "heading_open" and not source[1:]:
                level = int(token.tag[1])
                yield Node("heading", *markup.plain(source[0], links), start, stop, level)
            else:
                is_item = tokens[index - 1].type == "list_item_open"
                hangs = [is_item and one[:1].isspace() for one in lines[start:stop]]
                for first, last in pairwise([*_starts(source, hangs), len(source)]):
                    text, is_done = markup.plain(" ".join(source[first:last]), links)
                    if is_done or re.search(r"\w", text):
                        yield Node(
                            "item" if is_item and not first else "prose", text, is_done,
                            start + first, start + last,
                        )  # fmt: skip
        elif token.type == "thead_open":
            header = [text for text, _ in _cells(tokens, index, links)]
        elif token.type == "tr_open" and tokens[index - 1].type != "thead_open":
            yield from _row(header, _cells(tokens, index, links), start)


def _starts(lines: list[str], hangs: list[bool]) -> Iterator[int]:
    """Each line of a paragraph stands alone, unless it carries on the one before."""
    yield (first := 0)
    is_stopped = lines[-1].endswith(STOPS)
    for index, (before, line) in enumerate(pairwise(lines), 1):
        is_parted = before.endswith((*STOPS, *COLONS, "**", "~~")) or _LABELLED.match(line)
        is_sentence = line[:1].islower() and not lines[first][:1].islower()
        is_long = len(before) + len(re.findall(f"[{UNSPACED}]", before)) >= _WRAPPED
        signs = is_sentence + is_long + is_stopped + hangs[index]
        if is_parted or not (signs >= 2 or _RUNS_ON.search(before[-9:])):
            yield (first := index)


def _cells(tokens: list[Token], index: int, links: EnvType) -> list[tuple[str, bool]]:
    found = []
    while tokens[index].type != "tr_close":
        if tokens[index].type == "inline":
            found.append(markup.plain(tokens[index].content, links))
        index += 1
    return found


def _row(header: list[str], cells: list[tuple[str, bool]], line: int) -> Iterator[Node]:
    """The cell that says what the row is. The others are beneath it, each with its heading."""
    worded = [
        column for column, (text, _) in enumerate(cells)
        if named(text) not in ("group", "done") and len(text) > 1 and not dates.is_only_a_date(text)
    ]  # fmt: skip
    titled = [n for n, title in enumerate(header) if named(title) in ("goals", "habits", "values")]
    for main in (titled or worded)[:1]:
        is_done = cells[main][1] or any(is_ticked and not text[2:] for text, is_ticked in cells)
        row = Node("row", cells[main][0], is_done, line, line + 1, main)
        for column, (title, (text, is_struck)) in enumerate(zip(header, cells, strict=True)):
            if column != main and text and re.search(r"[^\W\d]|\d\W\d|%", text):
                said = f"{title}: {text}" if title else text
                row.children.append(Node("cell", said, is_struck, line, line + 1))
        yield row
