"""A deck of slides as one document, whether it came from PowerPoint or from a PDF."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from coursemake.core.text import bare, words
from coursemake.sources.document import Block, Place, Role, Span, line, passage
from coursemake.sources.office import office_blocks, slides_content
from coursemake.sources.office.office_layout import Shape
from coursemake.sources.office.office_text import Run, spans
from coursemake.sources.office.opening import Losses
from coursemake.sources.office.slides_content import Slide

_CREDIT = (
    r"(?:acknowledge?ments?|(?:image |photo )?credits|licen[sc]e|licensing|copyright|attributions?"
    r"|agradecimientos|créditos|licencia|remerciements|danksagung|致谢)"
)
_CREDITS = re.compile(rf"{_CREDIT}(?:\W+(?:and\W+)?(?:{_CREDIT}|contributions))?\W*", re.IGNORECASE)
_LICENCE = re.compile(r"creative commons|all rights reserved|\bCC[- ]BY\b|©", re.IGNORECASE)
_CONTINUED = re.compile(
    r"[ ,:–-]{0,3}(?:\((?:cont\w*\W?d?|续|\d+(?: ?(?:/|of) ?\d+)?)\)|\bcont(?:inued|\.|['’]d))$",
    re.IGNORECASE,
)


@dataclass
class _Section:
    """Consecutive slides under one title."""

    place: Place
    title: tuple[Span, ...] = ()
    divider: bool = False
    blocks: list[Block] = field(default_factory=list)
    seen: dict[str, int] = field(default_factory=dict)
    """Where in `blocks` the latest block with each opening line is."""

    def add(self, blocks: Sequence[Block]) -> None:
        """Take a slide's blocks. Of one that is built up over several slides, keep the fullest."""
        added = {}
        for block in blocks:
            lines = _lines(block)
            index = self.seen.get(lines[0])
            earlier = [] if index is None else _lines(self.blocks[index])
            if index is None or any(a != b for a, b in zip(lines, earlier, strict=False)):
                added[lines[0]] = len(self.blocks)
                self.blocks.append(block)
            elif len(lines) > len(earlier):
                self.blocks[index] = block
        self.seen |= added


def deck(slides: Sequence[Slide], losses: Losses) -> tuple[str, list[Block]]:
    """The deck's title and its blocks."""
    name = ""
    sections = [_Section(Place(number=1))]
    closing: list[Block] = []
    for index, slide in enumerate(_without_furniture(slides)):
        shape = slides_content.title(slide)
        title = _heading(shape) if shape else ()
        blocks, dropped = slides_content.content(slide, shape)
        notes = office_blocks.blocks((paragraph, slide.place) for paragraph in slide.notes)
        teacher = _box("teacher", slide.place, (), notes)
        is_cover = index == 0 and title and _is_cover(blocks)
        if is_cover or _is_credits(title, blocks):
            name = bare(line(title)) if is_cover else name
            text = [block for block in blocks if block.kind != "figure"]
            closing += _box("credits", slide.place, () if is_cover else title, text)
            sections[-1].add(teacher)
            continue
        if dropped:
            losses.add(slide.place.number, "a drawing and its labels were left out")
        if title and _key(title) != _key(sections[-1].title):
            sections.append(_Section(slide.place, title))
        section = sections[-1]
        section.divider = section.place == slide.place and not (blocks or dropped or slide.drawn)
        section.add(blocks + teacher)
    return name, _outline(sections) + closing


def _outline(sections: list[_Section]) -> list[Block]:
    """A slide that has only a title heads the slides after it."""
    found: list[Block] = []
    divided = False
    for section in sections:
        if section.title:
            level = 3 if divided and not section.divider else 2
            found.append(
                Block(kind="heading", place=section.place, spans=section.title, level=level)
            )
            divided |= section.divider
        found += section.blocks
    return found


def _heading(shape: Shape) -> tuple[Span, ...]:
    runs = [run for paragraph in shape.paragraphs for run in (*paragraph.runs, Run(" "))]
    return spans([replace(run, bold=False, italic=False, colour="") for run in runs])


def _key(title: tuple[Span, ...]) -> str:
    return _CONTINUED.sub("", line(title)).casefold()


def _lines(block: Block) -> list[str]:
    if block.kind == "figure":
        return [block.spans[0].href]
    text = f"{block.text}\n{block.output or ''}" if block.kind == "code" else passage([block])
    return f"{block.role or block.kind} {text}".rstrip().split("\n")


def _box(role: Role, place: Place, title: tuple[Span, ...], blocks: list[Block]) -> list[Block]:
    box = Block(kind="box", place=place, role=role, spans=title, children=tuple(blocks))
    return [box] if blocks else []


def _is_cover(blocks: list[Block]) -> bool:
    """A title slide has names and dates, and no lists or sentences."""
    return all(block.kind in ("paragraph", "figure") for block in blocks) and not any(
        len(words(text)) > 20 or (len(words(text)) > 5 and text.endswith((".", "。")))
        for text in (line(block.spans) for block in blocks)
        if not _LICENCE.search(text)
    )


def _is_credits(title: tuple[Span, ...], blocks: list[Block]) -> bool:
    """A slide called "Copyright" or "Credits" may also be a lesson on that subject."""
    heading, text = line(title), passage(blocks)
    if not title:
        return bool(blocks) and all(_LICENCE.search(passage([block])) for block in blocks)
    thanks = heading.casefold() not in (
        "copyright",
        "licence",
        "license",
        "licensing",
        "attribution",
    )
    return bool(_CREDITS.fullmatch(heading) and (thanks or _LICENCE.search(text)))


def _without_furniture(slides: Sequence[Slide]) -> list[Slide]:
    """Drop logos, and footers and slide numbers that are plain text."""
    counts = Counter(mark for slide in slides for mark in set(map(_mark, slide.shapes)))
    common = {mark for mark, count in counts.items() if mark and count > max(2, len(slides) / 2)}
    return [
        replace(slide, shapes=[shape for shape in slide.shapes if _mark(shape) not in common])
        for slide in slides
    ]


def _mark(shape: Shape) -> str:
    if shape.block:
        small = shape.rect.right - shape.rect.left < 0.3 or shape.rect.bottom - shape.rect.top < 0.3
        backdrop = shape.rect.right - shape.rect.left > 0.95
        return shape.block.spans[0].href if shape.block.spans and (small or backdrop) else ""
    at_edge = shape.rect.top > 0.88 or shape.rect.bottom < 0.08
    return re.sub(r"\d+", "0", shape.text.strip()) if at_edge and not shape.title else ""
