"""One note's entries, and the places where a line could be added to it."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sentencex import segment

from coursemake.coach.frame import dates, markup
from coursemake.coach.frame.entry import Entry
from coursemake.coach.frame.names import among_goals, named
from coursemake.coach.frame.outline import COLONS, STOPS, Node, outline
from coursemake.coach.privacy import scrubbed
from coursemake.coach.settings import Part
from coursemake.core.files import digest
from coursemake.core.text import words

_SHORT = 120
"""Characters of prose that stay one entry."""
_SEEN = 300
"""Characters of an entry that a brief shows."""
_FIELD = re.compile(r"([^:：]{1,30}?) ?(?:::?\s|：)\s*(.+)")
_STATUS = re.compile(r"status|state|progress|stand|estado|statut|état|статус|状态", re.I)
_STAMP = re.compile(
    r"(?:last )?(?:updated|edited|reviewed|created)(?::| on| \d)|(?:tags|author):", re.I
)
_WHEN = re.compile(rf"{dates.LABEL}|when|by(?: when)?|date|target|wann|bis|fecha|quand|когда", re.I)
_AIM = re.compile(
    r"\b(?:(?:want|need|have|plan|hope|aim|going|like|is) to|will|must|should|möchte|muss|quiero"
    r"|tengo que|veux|dois|quero|preciso|хочу|нужно|надо)\b|我想|我要", re.I,
)  # fmt: skip
_POINTER = re.compile(
    r"\b(?:these|here (?:is|are)|here['’]s|the following|below|this (?:file|page|note|list))\b"
    r"|\b(?:to|will|möchte|quiero|veux|quero|хочу|我想|我要)\W*$", re.I,
)  # fmt: skip
_SPEAKER = re.compile(r"\b(?:I|[Ww]e|[Tt]hings|[Ii]ch|[Jj]e|[Яя])\b")


class Slot(NamedTuple):
    """A line that a new one may follow: the last of its list, or the heading of an empty one."""

    part: Part
    node: Node
    is_empty: bool = False


class _Within(NamedTuple):
    part: Part | None
    under: str = ""
    due: date | None = None


class Note:
    """`given` is the part that its path names, and `otherwise` that of what nothing names."""

    def __init__(
        self, name: str, text: str, today: date, given: Part | None, otherwise: Part
    ) -> None:
        self.name, self.text, self.given, self.otherwise = name, text, given, otherwise
        self.entries: list[Entry] = []
        self.notices: list[str] = []
        self.slots: list[Slot] = []
        self.names_goals = given == "goals"
        self._today, self._lines = today, text.split("\n")
        nodes = outline(text, is_markdown=not name.lower().endswith(".txt"))
        is_done, due = self._fields(_front(text), None)
        if not is_done:
            self._section(nodes, _Within(given, due=due), None)
        counts = Counter(one.old for one in self.entries)
        self.entries = [one._replace(old=one.old * (counts[one.old] == 1)) for one in self.entries]

    def rewritten(self, text: str) -> "Note":
        """The same note with another text."""
        return Note(self.name, text, self._today, self.given, self.otherwise)

    def _section(self, nodes: Sequence[Node], within: _Within, title: Node | None) -> None:
        part = within.part or self.otherwise
        listed = next((one.start for one in nodes if one.kind != "prose"), -1)
        is_all_quoted = all(one.is_quoted for one in nodes)
        at, last = len(self.slots), None
        for node in nodes:
            is_aside = node.start < listed and node.text.endswith(STOPS) and not _is_aim(node.text)
            is_aside |= node.is_quoted and not is_all_quoted and not _is_aim(node.text)
            is_remark = node.kind == "cell" or (node.kind == "prose" and is_aside)
            is_lone = node.kind == "heading" and title is None and _is_title(node, nodes)
            if self._node(node, within, is_remark=is_remark, is_lone=is_lone):
                last = node if not (last and node.is_title and not last.is_title) else last
        if not within.under and last:
            self.slots.insert(at, Slot(part, last))
        elif not within.under and title and len(self.slots) == at:
            self.slots.append(Slot(part, title, is_empty=True))

    def _node(self, node: Node, within: _Within, *, is_remark: bool, is_lone: bool) -> bool:
        """Read it and all beneath it. True if it is a line of its section's own list."""
        is_done, due = self._fields(node.children, within.due)
        part, text = within.part or self.otherwise, node.text
        if node.is_done or is_done:
            return node.kind in ("item", "row")
        if _is_field(text) and not node.is_title:
            return False
        name = ""
        if (field := _FIELD.fullmatch(text)) and (name := named(field[1])):
            is_kept = name == "group" and not (within.under and node.kind != "heading")
            is_kept |= name == "group" and not _is_step(field[1])
            text, name = (text, "") if is_kept else (field[2], name)
            is_remark &= name != "group"
        elif node.is_title:
            name = among_goals(text) if within.part else named(text, loosely=True)
            if within.part is None and name in ("notes", "habits", "values") and not is_lone:
                name = among_goals(text) or name * (len(text.split()) <= 2)
            name = "group" if is_lone and name == "notes" and not within.part else name
        elif node.children and node.kind != "row":
            name = named(text)
        if name in ("done", "inbox"):
            return False
        heads = bool(name) and text == node.text
        heads |= bool(node.children) and node.kind != "row" and _only_heads(node, is_lone=is_lone)
        if name and name != "group":
            self.names_goals |= name == "goals" and heads
            is_about = name == part or (name == "notes" and node.kind != "heading")
            part = name  # type: ignore[assignment]
            within = within._replace(part=part, under=within.under * is_about)
        elif is_remark and part == "goals":
            part = "notes"
        due = (self._due(node.text, node.start) or due) if part == "goals" else None
        if heads:
            self._section(node.children, within._replace(due=due), node)
            return False
        said = self._add(node, text, _Within(part, within.under, due), within.due)
        is_bare = len(node.children) == 1 and " " not in (value := node.children[0].text)
        # "Password:" and the word beneath it are a secret only when they are read together.
        if not (is_bare and scrubbed(value) not in scrubbed(f"{said}: {value}")):
            self._section(node.children, _Within(within.part, said, due), node)
        return bool(said) and not name and not is_remark

    def _add(self, node: Node, text: str, within: _Within, inherited: date | None) -> str:
        """Its entries. The result is the text of the last."""
        part = within.part or self.otherwise
        if node.is_title or node.children:
            text = text.rstrip(":： ")
            text = markup.BULLET.sub("", text, count=1) if re.match(r"\d+[.)] ", text) else text
        is_long = node.kind == "prose" and len(text.encode()) > _SHORT
        sentences = [" ".join(one.split()) for one in segment("en", text)] if is_long else [text]
        said = ""
        for one in sentences:
            is_intro = node.kind == "prose" and (one.endswith(COLONS[:2]) or _POINTER.search(one))
            if re.search(r"\w", one) and not (is_intro and part == "goals" and not _is_aim(one)):
                due = within.due
                if sentences[1:] and part == "goals":
                    due = self._due(one, node.start) or inherited
                old = self._old(node, one, within.under)
                self.entries.append(
                    Entry(part, said := one, self.name, node.start + 1, old, within.under, due)
                )
        return said

    def _old(self, node: Node, text: str, under: str) -> str:
        """A line may be replaced only if a model is shown all of it."""
        line = self._lines[node.start].rstrip()
        if node.kind in ("row", "cell") or node.stop > node.start + 1 or len(text) > _SEEN:
            return ""
        is_shown = Counter(words(line[len(lead(line)) :])) <= Counter(words(text))
        is_private = scrubbed(line) != line or scrubbed(text) != text
        return digest(under, line)[:12] if is_shown and not is_private else ""

    def _fields(self, nodes: Sequence[Node], due: date | None) -> tuple[bool, date | None]:
        """What lines such as "Status: done" and "Due: 3 March" say of the one above them."""
        is_done = False
        for node in nodes:
            if node.is_title or not _is_field(node.text):
                continue
            key, value = found.groups() if (found := _FIELD.fullmatch(node.text)) else ("", "")
            if _STATUS.fullmatch(key):
                is_done |= named(value) == "done" or value == "100%"
            elif named(key) == "done":
                is_done |= value.lower() in ("yes", "y", "x", "true") or dates.is_only_a_date(value)
            elif not _STAMP.match(node.text):
                due = self._due(f"due: {value}" if key else node.text, node.start) or due
        return is_done, due

    def _due(self, text: str, line: int) -> date | None:
        try:
            return dates.due(text, self._today)
        except ValueError as error:
            self.notices.append(f"{self.name}:{line + 1}: {error}")
            return None


def lead(line: str) -> str:
    """What stands before a line's words: its indent, its bullet or hashes, and its box."""
    rest = line
    for marks in (markup.MARGIN, markup.BULLET, re.compile(r"#{1,6}\s+"), markup.BOX):
        rest = rest[found.end() :] if (found := marks.match(rest)) else rest
    return line.removesuffix(rest)


def _front(text: str) -> list[Node]:
    """Front matter's status and deadline, as lines."""
    front = markup.FRONT.match(text)
    lines = enumerate(re.sub("[\"']", "", front[0]).split("\n") if front else ())
    wanted = re.compile(rf"(?:status|done|completed|{dates.LABEL}): ", re.I)
    return [Node("cell", one.strip(), False, n, n + 1) for n, one in lines if wanted.match(one)]


def _is_field(text: str) -> bool:
    key, value = found.groups() if (found := _FIELD.fullmatch(text)) else ("", "")
    is_when = _WHEN.fullmatch(key) and (dates.is_only_a_date(value) or len(value.split()) <= 2)
    is_answer = named(key) == "done" and (len(value) <= 5 or dates.is_only_a_date(value))
    is_said = is_when or is_answer or _STATUS.fullmatch(key) or _STAMP.match(text)
    return bool(is_said) or dates.is_only_a_date(text)


def _is_step(label: str) -> bool:
    return bool(re.search(r"(?i)next|step|action|schritt|paso|étape|passo|шаг|步", label))


def _is_aim(text: str) -> bool:
    return bool(_AIM.search(text)) and not _POINTER.search(text)


def _is_title(node: Node, nodes: Sequence[Node]) -> bool:
    return node.level == 1 and sum(one.kind == "heading" for one in nodes) == 1


def _only_heads(node: Node, *, is_lone: bool) -> bool:
    """Whether it is an introduction, or the title of a note whose goals have headings."""
    is_spoken = node.kind == "label" and _SPEAKER.search(node.text) and not _is_aim(node.text)
    headings = (one for one in node.children if one.kind == "heading")
    has_own = is_lone and any(among_goals(one.text) in ("", "goals") for one in headings)
    is_when = dates.is_only_a_date(node.text)
    return bool(is_spoken or has_own or is_when or _POINTER.search(node.text))
