"""What one slide says: its title, prose, code and output, without the labels of its drawings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from coursemake.core.text import words
from coursemake.sources.document import Block, Place
from coursemake.sources.office import office_blocks, office_code
from coursemake.sources.office.office_layout import Shape, in_order
from coursemake.sources.office.office_text import Paragraph, size

_OUTPUT = re.compile(
    r"\s*(?:output|prints|salida|sortie|ausgabe|输出)\s*[:：]?\s*\n", re.IGNORECASE
)
_STEP = re.compile(r"\s*(?:\w+ ?=+ ?)?\w+\(.{0,60}\):?\s*")
_CROWD = 60
"""How many of a slide's shapes each other shape is compared with."""


@dataclass(frozen=True)
class Slide:
    """A slide of a deck, or a page of its PDF. Positions are fractions of its width and height."""

    place: Place
    shapes: Sequence[Shape]
    drawn: bool = False
    """Whether it has lines or arrows."""
    notes: Sequence[Paragraph] = ()


def title(slide: Slide) -> Shape | None:
    """The title's placeholder, or else short text at the top that nothing outweighs."""
    texts = [shape for shape in slide.shapes if shape.text.strip()]
    if declared := next((shape for shape in texts if shape.title), None):
        return declared
    sparse = len(texts) <= 4 and sum(len(words(shape.text)) for shape in texts) <= 40
    limit = 0.6 if sparse and (len(texts) == 1 or slide.place.number == 1) else 0.22
    fitting = [shape for shape in texts if shape.rect.top < limit and _could_be_title(shape)]
    best = max(fitting, key=lambda shape: (size(shape.runs), -shape.rect.top), default=None)
    if best is None:
        return None
    rivals = [s for s in texts if s is not best and (len(words(s.text)) > 3 or s.rect.top < limit)]
    alone = all(shape.rect.top >= best.rect.bottom for shape in texts if shape is not best)
    largest = max((size(shape.runs) for shape in rivals), default=0)
    return best if size(best.runs) > largest * (0.85 if alone else 1.1) else None


def _could_be_title(shape: Shape) -> bool:
    lines = [paragraph for paragraph in shape.paragraphs if paragraph.text.strip()]
    text = shape.text.strip()
    return (
        len(lines) <= 2
        and len(text) <= (50 if text.islower() else 120)
        and not any(line.mono or line.marker is not None for line in lines)
        and not any(run.math for run in shape.runs)
        and not re.search(r"[@=]|\w[.。]$|^\w+\(\)\W*$|^\W*$", text)
        and not office_blocks.MARKER.match(text.lstrip("0123456789"))
    )


def content(slide: Slide, heading: Shape | None) -> tuple[list[Block], bool]:
    """The slide's blocks in reading order, and whether a drawing's labels were left out."""
    shapes = [s for s in slide.shapes if s is not heading and (s.block or s.text.strip())]
    programs = [
        block.text
        for shape in shapes[:_CROWD]
        if any(paragraph.mono for paragraph in shape.paragraphs)
        for block in _blocks(shape, slide.place)
        if block.language == "python"
    ]
    shapes = [_as_output(shape, programs, slide.place) for shape in shapes]
    kept = _without_labels(shapes, slide.drawn, programs)
    found = [block for shape in in_order(kept) for block in _blocks(shape, slide.place)]
    return _paired(found), len(kept) < len(shapes)


def _blocks(shape: Shape, place: Place) -> list[Block]:
    if shape.block:
        return [shape.block]
    text = office_code.tidy(shape.text)
    lines = [paragraph for paragraph in shape.paragraphs if paragraph.text.strip()]
    listing = all(line.mono for line in lines) and office_code.language(text)
    if listing or office_code.is_code(text):
        return [office_blocks.code(text, place)]
    paragraphs = shape.paragraphs
    if len(words(text)) > 8 and all(run.bold for run in shape.runs if run.text.strip()):
        paragraphs = tuple(
            replace(p, runs=tuple(replace(run, bold=False) for run in p.runs)) for p in paragraphs
        )
    return office_blocks.blocks((paragraph, place) for paragraph in paragraphs)


def _without_labels(shapes: list[Shape], drawn: bool, programs: list[str]) -> list[Shape]:
    """Drop a drawing's words, and a flow chart's steps. A label or two alone are no drawing."""
    loose = [shape for shape in shapes if _is_loose(shape)]
    labels = [shape for shape in loose if _is_label(shape, drawn)]
    steps = [shape for shape in loose if _is_step(shape)]
    if not drawn and len(labels) < 3:
        labels = []
    if not drawn or len(steps) < 2:
        steps = [s for s in steps if any(s.text.split()[0] in program for program in programs)]
    dropped = set(map(id, labels + steps))
    solid = [shape for shape in shapes if id(shape) not in dropped][:_CROWD]
    return [s for s in shapes if id(s) not in dropped or any(_names(s, other) for other in solid)]


def _is_loose(shape: Shape) -> bool:
    return not (
        shape.block
        or shape.body
        or any(run.math or run.href for run in shape.runs)
        or any(paragraph.marker is not None for paragraph in shape.paragraphs)
    )


def _is_label(shape: Shape, drawn: bool) -> bool:
    text = office_code.tidy(shape.text)
    if any(paragraph.mono for paragraph in shape.paragraphs):
        return len(text.split()) == 1 and not office_code.language(text)
    count = len(re.findall(r"\S*\w\S*", text))
    most = 3 + ("\n" in text) if drawn else 2
    short = count <= most and len(words(text)) <= 6 and not office_code.is_code(text)
    return short and not re.search(r"\w[.!。]$", text) and (drawn or "=" not in text)


def _is_step(shape: Shape) -> bool:
    lines = shape.text.strip().split("\n")
    return len(lines) <= 3 and not shape.paragraphs[0].mono and all(map(_STEP.fullmatch, lines))


def _names(label: Shape, other: Shape) -> bool:
    """Whether the label heads a column of text, or is a picture's caption."""
    own, its = label.rect, other.rect
    is_picture = other.block is not None and other.block.kind == "figure"
    gap = own.top - its.bottom if is_picture else its.top - own.bottom
    aligned = min(abs(own.left - its.left), abs(own.left + own.right - its.left - its.right) / 2)
    return -0.02 < gap < 0.06 and aligned < 0.03 and label.text.strip()[:1].isupper()


def _as_output(shape: Shape, programs: list[str], place: Place) -> Shape:
    """The shape as a block of output, if it says so or a program beside it could print it."""
    label = _OUTPUT.match(shape.text)
    lines = shape.text[label.end() if label else 0 :].split("\n")
    text = office_code.tidy("\n".join(line for line in lines if line.strip()))
    if not programs or not text or office_code.language(text):
        return shape
    if not label:
        listed = any(paragraph.marker is not None for paragraph in shape.paragraphs)
        shown = re.sub(r"\n *(?:\.\.\.|…)$", "", text)
        fits = any(office_code.could_print(program, shown) for program in programs)
        if listed or not fits or not ("\n" in text or shape.paragraphs[0].mono):
            return shape
    return replace(shape, block=Block(kind="code", place=place, text=text, language="output"))


def _paired(blocks: list[Block]) -> list[Block]:
    """Give the output to its program, if the slide has just one of each and they agree."""
    listings = sorted((b for b in blocks if b.kind == "code"), key=lambda block: block.language)
    if [block.language for block in listings] != ["output", "python"]:
        return blocks
    output, program = listings
    if not office_code.is_whole_output(program.text, output.text):
        return blocks
    joined = program.replace(output=output.text)
    return [joined if block is program else block for block in blocks if block is not output]
