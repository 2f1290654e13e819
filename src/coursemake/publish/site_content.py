"""What a lesson's page holds: the parts of its notes, and what the overlay adds to them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from coursemake.core import text
from coursemake.lessons.extract.exercises import answer_apart
from coursemake.lessons.items import BLANK, Item
from coursemake.lessons.language import Language, language
from coursemake.lessons.lesson import Claim, Lesson, Prompts
from coursemake.sources.document import Block, Span, line, passage

_SHOWN = ("objectives", "openers", "intuition", "analogies", "exercises", "reflections", "transfer")


class Part(NamedTuple):
    """A heading and the blocks up to the next one. The first part has no heading."""

    anchor: str
    level: int
    """From 2, under the page's title, with no level skipped."""
    heading: tuple[Span, ...]
    blocks: list[Block]


def _folded(blocks: Iterable[Block], spoken: Language) -> list[Block]:
    """The blocks, with answer keys and `Answer:` lines put in solution boxes."""
    found: list[Block] = []
    key: list[Block] = []

    def close() -> None:
        for head in key[:1]:
            title = {"spans": head.spans, "children": tuple(key[1:])}
            found.append(Block(kind="box", place=head.place, role="solution").replace(**title))
        key.clear()

    for block in (part for whole in blocks for part in answer_apart(whole, spoken)):
        if key and block.kind == "heading" and block.level <= key[0].level:
            close()
        if key or (block.kind == "heading" and spoken.role(line(block.spans)) == "solution"):
            key.append(block)
        elif block.kind == "paragraph" and spoken.cue(r"<answer>\s*[:：]").match(line(block.spans)):
            found.append(Block(kind="box", place=block.place, role="solution", children=(block,)))
        elif block.kind in ("list", "item", "box") and block.role != "solution":
            found.append(block.replace(children=tuple(_folded(block.children, spoken))))
        else:
            found.append(block)
    close()
    return found


def parts(lesson: Lesson) -> list[Part]:
    """The notes, split at their headings."""
    found = [Part("", 1, (), [])]
    above: list[int] = []
    used: Counter[str] = Counter()
    for block in _folded(lesson.notes, language(lesson.language)):
        if block.kind != "heading" or not (title := line(block.spans)):
            found[-1].blocks.append(block)
            continue
        above = [level for level in above if level < block.level] + [block.level]
        slug = "-".join(["s", *text.words(title)[:12]])
        used[slug] += 1
        anchor = slug if used[slug] == 1 else f"{slug}--{used[slug]}"
        found.append(Part(anchor, min(len(above) + 1, 6), block.spans, []))
    return found


def opening(lesson: Lesson) -> tuple[list[Part], list[Part]]:
    """The parts up to the end of the objectives, if the notes open with them; and the rest."""
    first, *rest = parts(lesson)
    boxes = [n for n, block in enumerate(first.blocks[:4], 1) if block.role == "objectives"]
    if boxes:
        return _divided([first, *rest], 0, boxes[-1])
    if rest and len(first.blocks) <= 2:
        lists = [n for n, block in enumerate(rest[0].blocks[:3], 1) if block.kind == "list"]
        if lists and language(lesson.language).role(line(rest[0].heading)) == "objectives":
            return _divided([first, *rest], 1, lists[0])
    return [], [first, *rest]


def _divided(whole: list[Part], index: int, count: int) -> tuple[list[Part], list[Part]]:
    part = whole[index]
    head, tail = part._replace(blocks=part.blocks[:count]), Part("", 1, (), part.blocks[count:])
    return [*whole[:index], head], [tail, *whole[index + 1 :]]


def added_prompts(lesson: Lesson) -> Prompts:
    """The prompts that the notes don't already show."""
    notes = _squeezed(passage(lesson.notes))
    added = {
        name: tuple(p for p in getattr(lesson.prompts, name) if _squeezed(p) not in notes)
        for name in _SHOWN
    }
    return Prompts().replace(**added)


def _squeezed(value: str) -> str:
    return "".join(text.words(value))


def added_claims(lesson: Lesson) -> list[Claim]:
    """The overlay's claims, but for those shown in the quiz, as a correction or as a step.

    A model's relation is only an arrow on the map.
    """
    placed = {entry.correction for entry in lesson.misconceptions}
    placed.update(step for example in lesson.examples for step in example.steps)
    placed.update(claim.id for claim in lesson.claims if claim.kind == "answer")
    placed.update(c.id for c in lesson.claims if c.kind == "relation" and c.drafted)
    return [c for c in lesson.claims if c.origin == "overlay" and c.id not in placed]


def asked(item: Item) -> str:
    """A prompt without a blank that stands alone at its end: the answer's field stands there."""
    return item.prompt.removesuffix(f"\n\n{BLANK}")
