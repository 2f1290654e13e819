"""How each line of the frame was read, for its writer to check."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date

from coursemake.coach.frame.entry import Entry
from coursemake.coach.frame.note import Note
from coursemake.coach.frame.outline import Node
from coursemake.coach.modes import spelt
from coursemake.coach.privacy import keyless
from coursemake.core.contract import Contract

_ROLES = {"goals": "goal", "values": "value", "habits": "habit", "notes": "note"}


class Reading(Contract):
    """One line, or one sentence of a paragraph."""

    note: str
    line: int
    role: str
    text: str
    due: date | None = None
    is_guess: bool = False


def readings(note: Note, barred: Collection[str]) -> Iterator[Reading]:
    """Those of a note, in order. `barred` are the pointers that were dismissed for ever."""
    categories = {"", *(one.text for one in note.entries if one.is_category)}
    entries: dict[int, list[Entry]] = {}
    for one in note.entries:
        entries.setdefault(one.line, []).append(one)

    def role(one: Entry) -> str:
        if one.about in barred or one.is_category:
            return "heading" if one.is_category else "dismissed"
        is_step = one.part == "goals" and one.under not in categories
        return "step" if is_step else _ROLES.get(one.part, spelt(one.part))

    source = note.text.split("\n")
    for node in _nodes(note.nodes):
        line = node.start + 1
        for one in entries.get(line, ()):
            yield Reading(
                note=note.name, line=line, role=role(one), text=keyless(one.text), due=one.due,
                is_guess=one.is_guess,
            )  # fmt: skip
        if line not in entries:
            other = "done" if node.is_done else "heading" if node.is_title else "left out"
            text = node.text or " ".join(filter(str.isprintable, source[node.start].split()))
            yield Reading(note=note.name, line=line, role=other, text=keyless(text))


def _nodes(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        if node.kind != "cell":
            yield node
            yield from _nodes(node.children)
