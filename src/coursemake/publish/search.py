"""The site's search index."""

import json
from collections.abc import Iterable, Iterator

from coursemake.core.contract import Contract, Stored
from coursemake.lessons.lesson import Lesson
from coursemake.publish import pages
from coursemake.publish.readable import readable
from coursemake.publish.site_content import added_claims, added_prompts, parts
from coursemake.sources.document import Block, line


class Passage(Contract):
    """A stretch of a lesson's page, as plain text."""

    anchor: str
    heading: str
    text: str


class SearchEntry(Stored):
    """What can be found in one lesson."""

    id: str
    title: str
    terms: tuple[str, ...] = ()
    passages: tuple[Passage, ...] = ()


def search_entry(lesson: Lesson) -> SearchEntry:
    """A lesson's words. Solutions and false beliefs are left out, so no snippet shows one."""
    found = [(part.anchor, line(part.heading), list(_texts(part.blocks))) for part in parts(lesson)]
    prompts, claims = added_prompts(lesson), lesson.by_id()
    added = {
        "objectives": [*prompts.objectives, *prompts.openers],
        "intuition": [*prompts.intuition, *prompts.analogies],
        "points": [claim.text for claim in added_claims(lesson)],
        "material": [one.ask or one.text for kind in lesson.material for one in kind.entries],
        "mistakes": [claims[entry.correction].text for entry in lesson.misconceptions],
        "examples": [example.problem for example in lesson.examples],
        "further": [*prompts.exercises, *prompts.reflections, *prompts.transfer],
        "coding": [said for one in lesson.exercises for said in (one.title, one.prompt)],
    }
    say = pages.words(lesson.language)["drafted"]
    if lesson.notes_drafted:
        found = [(at, " · ".join(filter(None, (head, say["mark"]))), t) for at, head, t in found]
    drafted = {*lesson.drafted, *(claim.text for claim in lesson.claims if claim.drafted)}
    for entry in (entry for kind in lesson.material for entry in kind.entries):
        if entry.text in lesson.drafted or (entry.claim and entry.claim.drafted):
            drafted.add(entry.ask or entry.text)
    for anchor, texts in added.items():
        found.append((anchor, "", [one for one in texts if one not in drafted]))
        if theirs := [one for one in texts if one in drafted]:
            found.append((anchor, say["mark"], theirs))
    terms = (readable(claim.term) for claim in lesson.claims if claim.kind == "definition")
    return SearchEntry(
        id=lesson.id,
        title=lesson.title,
        terms=tuple(dict.fromkeys(filter(None, terms))),
        passages=tuple(
            Passage(anchor=anchor, heading=readable(heading), text=_joined(texts))
            for anchor, heading, texts in found
            if heading or texts
        ),
    )


def _joined(texts: Iterable[str]) -> str:
    return " ".join(filter(None, map(readable, texts)))


def _texts(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        if block.role not in ("solution", "teacher"):
            yield block.text.replace("$", "\\$") if block.kind == "code" else line(block.spans)
            yield from _texts(block.children)


def search_script(entries: Iterable[SearchEntry]) -> str:
    """The index as a script, since a page on `file://` can't fetch JSON."""
    rows = (
        [
            entry.id,
            entry.title,
            entry.terms,
            [[p.anchor, p.heading, p.text] for p in entry.passages],
        ]
        for entry in entries
    )
    lines = (json.dumps(row, ensure_ascii=False, separators=(",", ":")) + ",\n" for row in rows)
    return f"window.searchIndex = [\n{''.join(lines)}];\n"
