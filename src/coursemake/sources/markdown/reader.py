"""Reading a Markdown file, or the Markdown in a notebook's cell."""

import re

from coursemake.core import text as lesson_text
from coursemake.core.errors import InputError
from coursemake.sources import blocks as build
from coursemake.sources import flow, formats, markup, roles
from coursemake.sources.document import Block, Place, Reading, line
from coursemake.sources.markdown import attributes, dialects, frontmatter, tabs, templates
from coursemake.sources.markdown.parser import parser
from coursemake.sources.markdown.render import Renderer
from coursemake.sources.markdown.stash import Stash
from coursemake.sources.origin import Origin

_TABLE_HEAD = re.compile(r"(?m)^([ >]*+)(\|.+)\n([ >]*+)\|(?=[ :|]*+-)[-:| ]++$")


def read(data: bytes, name: str) -> tuple[Reading, bool | None]:
    """A file as one document, and what its front matter says about splitting."""
    matter, text = frontmatter.split(markup.text(data, name), name)
    origin = Origin(name, rights=matter.rights, drafted=matter.drafted)
    boxes = [box for key, items in matter.lists for box in _box(key, items, origin)]
    found = [box for box in boxes if box.role != "summary"] + blocks(text, origin)
    found += [box for box in boxes if box.role == "summary"]
    title = " ".join(matter.title.split())
    if re.search(r"[*`$<{&]", title):
        title = lesson_text.bare(line(build.flat(blocks(f"# {title}", origin))))
    return origin.reading(found, title, matter.language, matter.weight), matter.split


def blocks(text: str, origin: Origin) -> list[Block]:
    """The blocks of Markdown text."""
    markup.check_length(text, origin.name)
    stash = Stash()
    prepared = "\n".join(
        chunk if is_code else _mended(dialects.stashed(chunk, stash))
        for is_code, chunk in templates.chunks(tabs.one_variant(text))
    )
    env: dict[str, object] = {"stash": stash}
    tokens = parser().parse(prepared, env)
    for token in tokens:
        if token.level > formats.MAX_BLOCK_DEPTH and token.map:
            where = origin.place(token.map[0] + 1).within(origin.name)
            raise InputError(f"{where}: the markup is nested too deeply")
    root = markup.parse_html(Renderer(text, stash).blocks(tokens, env), origin.name)
    attributes.apply(root)
    return flow.blocks(root, origin)


def _mended(prose: str) -> str:
    """Prose with the near misses that other parsers forgive put right."""
    prose = re.sub(r"(?m)^(#{1,6}|[ \t]*+(?:[-*+]|\d+\.))\u00a0", r"\1 ", prose)
    prose = re.sub(r"(?m)^(#{2,6})(?=[^\W\d_])", r"\1 ", prose)
    prose = _TABLE_HEAD.sub(_ruled, prose)
    return re.sub(r'(?m)^( *+)===\+? (?=")', r"\1!!! tab ", prose)


def _ruled(head: re.Match[str]) -> str:
    """A table's first two lines, with as many columns in the rule as in the header."""
    columns = len(re.findall(r"(?<!\\)\|", head[2].rstrip().removesuffix("|")))
    return f"{head[1]}{head[2]}\n{head[3]}{'|-' * columns}|"


def _box(key: str, items: list[tuple[int, str]], origin: Origin) -> list[Block]:
    """A list from the front matter, as older Carpentries lessons have them."""
    parts = []
    for number, text in items:
        place = Place(number=number)
        inner = build.paragraph(build.flat(blocks(" ".join(text.split()), origin)), place)
        parts.append(build.Part(True, place, inner))
    first = parts[0].place
    return build.box(roles.role([key]) or "note", build.listing(parts, "", first), first)
