"""What is decided for every format alike: the title, the credits, and the parts of a book."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from coursemake.core import text as lesson_text
from coursemake.sources.document import Block, Document, line, walk

CHAPTER = re.compile(
    r"(?:chapter|unit|lecture|lesson|module|cap[ií]tulo|unidad|lecci[oó]n|tema|chapitre|leçon"
    r"|kapitel|lektion|vorlesung|capitolo|lezione|aula|глава|лекция|урок)\s+"
    r"(?:\d+|[ivxl]+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b(?!\.\d)"
    r"|第\s*[\d一二三四五六七八九十百]+\s*[章课課讲講]",
    re.IGNORECASE,
)
_SECTION_WORDS = 100
_BOOK_WORDS = 12_000
_PREFACE_WORDS = 50
INDEXES = ("index", "_index", "readme")
_PLACEHOLDER = re.compile(r"(?i)\W*(?:fixme|todo|tbd|title|untitled(?: \w+)?\d*|document\d*|)\W*")
_LESSON_SECTION = re.compile(
    r"(?i)[\d. ]*(?:summary|exercises|(?:learning )?objectives|key (?:points|terms)"
    r"|review questions|practice|examples?)"
)
_NO_LESSON = re.compile(
    r"(?i)(?:table of )?contents|toc|licen[cs]e(?:[- ]\w+)?|copying|copyright|code of conduct"
    r"|contributing|changelog"
)
_LICENCE = re.compile(
    r"Permission is hereby granted, free of charge|Redistribution and use in source and binary"
    r"|TERMS AND CONDITIONS FOR USE, REPRODUCTION|Everyone is permitted to copy and distribute"
    r"|Creative Commons Corporation|By exercising the Licensed Rights"
)
_CREDIT = re.compile(
    r"^\W*(?:©|\(c\) \d{4}|copyright (?:©|\(c\)|\d{4}))|all rights reserved|^access for free at"
    r"|\b(?:this|these|all|the) (?:\w+ ){0,2}(?:works?|text|contents?|materials?|notes|notebook"
    r"|lesson|book|page|slides|document|course)\b.{0,80}\b(?:licen[cs]ed|released|available"
    r"|distributed) under\b.{0,60}(?:licen[cs]e|creative commons|\bCC\b|CC0)",
    re.IGNORECASE,
)


def documents(whole: Document, path: Path, split: bool | None) -> list[Document]:
    """A file's documents, each with a title. `split` is the author's own word on splitting."""
    title, blocks = _titled(whole.title, _credited(whole.blocks))
    named = whole.replace(title=title or _name(path), blocks=tuple(blocks))
    if not whole.drafted and (_is_navigation(named) or _NO_LESSON.fullmatch(path.stem)):
        return [named.replace(navigation=True)]
    preface, chapters = _sections(blocks)
    if split is None:
        split = _is_book(chapters, bool(title))
    if not split or len(chapters) < 2:
        return [named]
    parts = [(named.title, preface)] if _count(preface) >= _PREFACE_WORDS else []
    carried = [] if parts else preface
    for heading, *body in chapters:
        if body:
            parts.append((_plain(heading), body))
    found = [named.replace(title=t, blocks=tuple(b), part=True, warnings=()) for t, b in parts]
    found = [part.replace(navigation=_is_navigation(part)) for part in found]
    if not found:
        return [named]
    credits = tuple(block for block in carried if block.role == "credits")
    found[0] = found[0].replace(warnings=whole.warnings, blocks=found[0].blocks + credits)
    return found


def is_links(blocks: Sequence[Block]) -> bool:
    """Whether blocks are links with next to nothing said about them."""
    passages = [block for block in walk(blocks) if block.kind != "heading"]
    spans = [span for block in passages for span in block.spans if span.kind != "image"]
    linked = sum(len(lesson_text.words(span.text)) for span in spans if span.href)
    said = sum(len(lesson_text.words(span.text)) for span in spans if not span.href)
    has_more = any(block.text for block in passages)
    return linked > 0 and not has_more and said <= min(linked * 0.6, 60 + linked * 0.2)


def _credited(blocks: Sequence[Block]) -> list[Block]:
    """Put a notice of copyright or licence, at either end of a file, in a box."""
    found = list(blocks)
    for index, block in enumerate(blocks):
        if block.kind == "paragraph" and (index < 3 or index >= len(blocks) - 3):
            text = line(block.spans)
            if len(text) < 500 and _CREDIT.search(text):
                found[index] = Block(
                    kind="box", place=block.place, role="credits", children=(block,)
                )
    return found


def _titled(stated: str, blocks: list[Block]) -> tuple[str, list[Block]]:
    """The title, and the blocks without the heading that says it."""
    stated = "" if _PLACEHOLDER.fullmatch(stated) else " ".join(stated.split())
    leading = (block for block in blocks if block.kind != "figure" and block.role != "credits")
    first = next(leading, None)
    if first is None or first.kind != "heading":
        return stated, blocks
    rest = [block for block in blocks if block is not first]
    text = _plain(first)
    peers = [block for block in rest if block.kind == "heading" and block.level <= first.level]
    if stated:
        repeats = lesson_text.words(text) == lesson_text.words(stated)
        return stated, rest if repeats else blocks
    # A heading with nothing under it, above others of its level, names the whole file.
    is_cover = bool(peers) and rest[0] is peers[0] and not CHAPTER.match(text)
    if peers and not is_cover:
        return "", blocks
    return "" if _PLACEHOLDER.fullmatch(text) else text, rest


def _plain(heading: Block) -> str:
    return lesson_text.bare(line(heading.spans))


def _name(path: Path) -> str:
    """A file's name as a title: `02-cell_walls.md` is Cell walls."""
    stem = path.absolute().parent.name if path.stem.lower() in INDEXES else path.stem
    name = re.sub(r"^\d{1,3}(?:[-_]|\. ?)+(?=[^\W\d])", "", stem).replace("_", " ")
    name = " ".join((name if " " in stem else re.sub(r"(?<!\d)-|-(?!\d)", " ", name)).split())
    return name[:1].upper() + name[1:] or path.name


def _is_navigation(document: Document) -> bool:
    blocks = [block for block in document.blocks if block.role != "credits"]
    if all(block.kind == "heading" for block in blocks) or is_links(blocks):
        return True
    opening = " ".join(line(block.spans) for block in blocks[:8])
    return bool(_NO_LESSON.fullmatch(document.title) or _LICENCE.search(opening))


def _sections(blocks: list[Block]) -> tuple[list[Block], list[list[Block]]]:
    """What stands before the first top heading, and each top heading with what is under it."""
    top = min((block.level for block in blocks if block.kind == "heading"), default=0)
    sections: list[list[Block]] = [[]]
    for block in blocks:
        if block.kind == "heading" and block.level == top:
            sections.append([])
        sections[-1].append(block)
    return sections[0], sections[1:]


def _is_book(chapters: list[list[Block]], titled: bool) -> bool:
    if len(chapters) < 2 or chapters[0][0].place.unit == "slide":
        return False
    titles = [_plain(chapter[0]) for chapter in chapters]
    numbered = {found[0].lower() for title in titles if (found := CHAPTER.match(title))}
    sizes = [_count(chapter) for chapter in chapters]
    if len(numbered) >= max(2, len(titles) / 3) or sum(sizes) >= _BOOK_WORDS:
        return True
    if titled or chapters[0][0].level != 1 or any(map(_LESSON_SECTION.fullmatch, titles)):
        return False
    return sum(size >= _SECTION_WORDS for size in sizes) > len(sizes) / 2


def _count(blocks: Iterable[Block]) -> int:
    spans = (span for block in walk(blocks) for span in block.spans if span.kind != "image")
    return sum(len(lesson_text.words(span.text)) for span in spans)
