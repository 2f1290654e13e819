"""A coding exercise's statement: from Markdown to blocks, and from blocks to lesson text."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from coursemake.core import text
from coursemake.core.errors import InputError
from coursemake.sources.document import Block, Span, passage, walk
from coursemake.sources.markdown import reader, templates
from coursemake.sources.origin import Origin

_WEB = re.compile(r"https?://|mailto:", re.IGNORECASE)

_SESSION = re.compile(r"^>>> .*(?:\n.*\S.*)*", re.MULTILINE)
_DUNDER = re.compile(r"__([a-z_]+?)__", re.ASCII)


class Statement(NamedTuple):
    """What a statement shows at once, and what it must not."""

    blocks: tuple[Block, ...]
    folded: list[Block]
    """The boxes that hold a solution."""
    warnings: list[str]


def read(markdown: str, source: str) -> Statement:
    """Notes for the teacher are dropped. Only links to the web are kept, and no image."""
    name = f"{source}, statement"
    try:
        whole = reader.blocks(_with_sessions(markdown), Origin(name))
    except RecursionError:
        raise InputError(f"{name}: the markup is nested too deeply") from None
    folded: list[Block] = []
    blocks = _shown(whole, folded, set(_DUNDER.findall(markdown)))
    pictured = any(span.kind == "image" for block in walk(blocks) for span in block.spans)
    lost = f"{source}: a statement can't hold an image, so learners read its description"
    return Statement(blocks, folded, [lost] * pictured)


def _with_sessions(markdown: str) -> str:
    """To Markdown, a bare `>>> f(1)` is a quote within quotes. Here it is code."""
    return "\n".join(
        chunk if is_code else _SESSION.sub(lambda found: text.fenced(found[0], "pycon"), chunk)
        for is_code, chunk in templates.chunks(re.sub(r"\r\n?", "\n", markdown))
    )


def _shown(
    blocks: Iterable[Block], folded: list[Block], names: Container[str]
) -> tuple[Block, ...]:
    kept: list[Block] = []
    for block in blocks:
        if block.role != "teacher":
            spans = tuple(_span(span, names) for span in block.spans)
            cleaned = block.replace(spans=spans, children=_shown(block.children, folded, names))
            (folded if block.role == "solution" else kept).append(cleaned)
    return tuple(kept)


def _span(span: Span, names: Container[str]) -> Span:
    """Markdown takes a bare `__init__` for a bold word. `names` are those that were typed so."""
    if span.kind == "text" and span.style == "strong" and span.text in names:
        span = span.replace(kind="code", style="", text=f"__{span.text}__")
    return span if _WEB.match(span.href) else span.replace(href="")


def written(blocks: Iterable[Block]) -> str:
    """Blocks as lesson text, which has no tables, links or images."""
    return passage(map(_plain, blocks))


def _plain(block: Block) -> Block:
    if block.kind == "table":
        return _listed(block)
    return block.replace(
        kind="box" if block.kind == "figure" else block.kind,
        spans=tuple(_spelt(block.spans)),
        children=tuple(map(_plain, block.children)),
    )


def _spelt(spans: Sequence[Span]) -> Iterator[Span]:
    """An image is its description, and a link is followed by its address."""
    for span, after in zip(spans, (*spans[1:], Span()), strict=False):
        pictured = span.kind == "image"
        yield Span(text=f"[{span.text}]" * bool(span.text)) if pictured else span
        if span.href not in ("", after.href, span.text):
            yield Span(text=f" ({span.href})")


def _listed(table: Block) -> Block:
    """A table as a list of its rows, in which each cell follows the name of its column."""
    head, *rows = table.children or (table,)
    names = [cell.spans for cell in head.children] if rows else []
    items = []
    for row in rows or [head]:
        spans: list[Span] = []
        for column, cell in enumerate(row.children):
            name = names[column] if column < len(names) else ()
            if cell.spans:
                spans += (Span(text="; " * bool(spans)), *name, Span(text=": " * bool(name)))
                spans += cell.spans
        said = Block(kind="paragraph", place=row.place, spans=tuple(spans))
        items.append(Block(kind="item", place=row.place, children=(said,)))
    listed = Block(kind="list", place=table.place, children=tuple(items))
    return _plain(Block(kind="box", place=table.place, spans=table.spans, children=(listed,)))
