"""One note's entries, and the places where a line could be added to it."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from coursemake.coach.frame import dates, fields, prose
from coursemake.coach.frame.entry import Entry
from coursemake.coach.frame.markup import lead
from coursemake.coach.frame.names import Name, as_part, heading, named
from coursemake.coach.frame.outline import STOPS, Node, outline
from coursemake.coach.privacy import keyless, scrubbed
from coursemake.coach.settings import Part
from coursemake.core.files import digest
from coursemake.core.text import words

_SEEN = 300
"""Characters of an entry that a brief shows."""
_STEP = re.compile(r"next|step|action|schritt|paso|étape|passo|шаг|步", re.I)


class Slot(NamedTuple):
    """A line that a new one may follow: the last of its list, or the heading of an empty one."""

    part: Part
    node: Node
    is_empty: bool = False


class _Within(NamedTuple):
    part: Part | None
    under: str = ""
    due: date | None = None
    is_sorted: bool = False
    """Whether `under` is a category."""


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
        self.nodes = nodes = outline(text, is_markdown=not name.lower().endswith(".txt"))
        headings = [one for one in nodes if one.kind == "heading"]
        self._title = headings[0] if [one.level for one in headings] == [1] else None
        is_done, due = self._fields(fields.front(text), None)
        if not is_done:
            self._section(nodes, _Within(given, due=due), None)
        counts = Counter(one.old for one in self.entries)
        self.entries = [one._replace(old=one.old * (counts[one.old] == 1)) for one in self.entries]

    def rewritten(self, text: str) -> "Note":
        """The same note with another text."""
        return Note(self.name, text, self._today, self.given, self.otherwise)

    def _section(self, nodes: Sequence[Node], within: _Within, above: Node | None) -> None:
        has_steps = within.under and any(_has(one, "item") for one in nodes)
        is_all_quoted = all(one.is_quoted for one in nodes)
        at, last = len(self.slots), None
        opening = [] if within.under else _opening(nodes)
        for node in nodes:
            is_motto = node.is_quoted and not is_all_quoted and not prose.is_aim(node.text)
            is_reason = bool(has_steps) and node.text.endswith(STOPS)
            is_reason |= node.start in opening and not self._due(node.text, node.start)
            is_aside = node.kind == "cell" or (node.kind == "prose" and (is_motto or is_reason))
            is_listed = self._node(node, within, is_aside=is_aside)
            if is_listed and not (last and node.is_title and not last.is_title):
                last = node
        part = within.part or self.otherwise
        if last and not within.under:
            self.slots.insert(at, Slot(part, last))
        elif above and not within.under and len(self.slots) == at:
            self.slots.append(Slot(part, above, is_empty=True))

    def _node(self, node: Node, within: _Within, *, is_aside: bool) -> bool:
        """Read it and all beneath it. True if it is a line of its section's own list."""
        is_done, due = self._fields(node.children, within.due)
        if node.is_done or is_done:
            return node.kind in ("item", "row")
        name, text = self._named(node, within)
        if name in ("done", "inbox") or (fields.field(node.text) and not node.children):
            return False
        part = within.part or self.otherwise
        if own := as_part(name):
            self.names_goals |= own == "goals" and not text
            is_about = own == part or (own == "notes" and node.kind != "heading")
            within = within._replace(part=(part := own), under=within.under * is_about)
        elif is_aside and part == "goals" and not name:
            part = "notes"
        within = within._replace(due=due if part == "goals" else None)
        if part == "goals":
            due = self._due(node.text, node.start) or due
        if not text:
            self._section(node.children, within._replace(due=due), node)
            return False
        is_category = part == "goals" and due == within.due and self._is_category(node, text)
        said = self._add(node, text, part, within, is_category=is_category)
        # "Password:" and the word beneath it are a secret only when they are read together.
        value = node.children[0].text if node.children else " "
        is_secret = " " not in value and any(
            cut(value) not in cut(f"{said}: {value}") for cut in (keyless, scrubbed)
        )
        self._section(node.children[is_secret:], _Within(within.part, said, due, is_category), node)
        return not name and not is_aside

    def _is_category(self, node: Node, text: str) -> bool:
        """A note of its own in a folder of goals is one goal, as is what is labelled "Goal:"."""
        is_own = node is self._title and self.given == "goals" and "/" in self.name
        is_bare = node.is_title and bool(node.children) and text == node.text
        return is_bare and not is_own and prose.is_category(text)

    def _named(self, node: Node, within: _Within) -> tuple[Name, str]:
        """What it names, and the words of its own that are left."""
        text, name = node.text, named(node.text) if node.children and node.kind != "row" else ""
        if labelled := fields.LABELLED.fullmatch(text):
            label = named(labelled[1])
            if label and (label != "group" or (within.under and _STEP.search(labelled[1]))):
                return label, text if within.under and label == "habits" else labelled[2]
        if node.is_title:
            name = heading(text, is_title=node is self._title and not within.part)
        if name == "notes" and node is self._title:
            return "group", ""
        is_value = within.part == "values" and node is not self._title and not _has(node, "item")
        if name == "group" and is_value and node.is_title:
            return "", text
        return name, "" if name or self._only_heads(node) else text

    def _only_heads(self, node: Node) -> bool:
        """Whether it introduces a list, or is the title of a note whose goals have headings."""
        is_one_goal = self.given == "goals" and "/" in self.name
        if node is self._title and not is_one_goal and _has_goals_as_headings(node):
            return True
        is_intro = (
            node.is_title and self.given in (None, "goals") and prose.is_introduction(node.text)
        )
        return bool(node.children) and (is_intro or dates.is_only_a_date(node.text))

    def _add(self, node: Node, text: str, part: Part, within: _Within, *, is_category: bool) -> str:
        """Its entries. The result is the text of the last."""
        if node.is_title or node.children:
            text = re.sub(r"^\d{1,3}[.)] ", "", text.rstrip(":： "))
        for one in prose.sentences(text) if node.kind == "prose" else [text]:
            due = self._due(one, node.start) if part == "goals" else None
            own, is_doubtful = part, part == "goals" and not (due or node.is_title)
            if is_doubtful and prose.is_confession(one):
                own = "habits"
            elif is_doubtful and node.kind == "prose" and prose.is_remark(one):
                own = "notes"
            is_doubtful &= (node.kind == "prose" or within.is_sorted) and not node.children
            if re.search(r"\w", text := one):
                entry = Entry(
                    own, one, self.name, node.start + 1,
                    self._old(node, one, within.under), within.under, due or within.due,
                    is_category, bool(re.search(r"\d|[a-z]\)", lead(self._lines[node.start]))),
                    own != part or (is_doubtful and not prose.is_to_do(one)),
                )  # fmt: skip
                self.entries.append(entry)
        return text

    def _old(self, node: Node, text: str, under: str) -> str:
        """A line may be replaced only if a model is shown all of it."""
        if node.kind in ("row", "cell") or node.stop > node.start + 1 or len(text) > _SEEN:
            return ""
        line = self._lines[node.start].rstrip()
        written = line.removeprefix(lead(line))
        is_shown = Counter(words(written)) <= Counter(words(text))
        is_public = is_shown and all(scrubbed(one) == one for one in {written, text})
        return digest(under, line)[:12] if is_public else ""

    def _fields(self, nodes: Sequence[Node], due: date | None) -> tuple[bool, date | None]:
        """Whether the lines beneath a goal say that it is done, and when it is due."""
        is_done = False
        for node in nodes:
            if not node.children and (found := fields.field(node.text)):
                is_done |= found.is_done
                due = self._due(found.when, node.start) or due
        return is_done, due

    def _due(self, text: str, line: int) -> date | None:
        try:
            return dates.due(text, self._today)
        except ValueError as error:
            self.notices.append(f"{self.name}:{line + 1}: {error}")
            return None


def _opening(nodes: Sequence[Node]) -> list[int]:
    """The lines of sentences that stand before the lists, and name nothing to do."""
    first = list(takewhile(lambda one: one.kind == "prose" and not one.children, nodes))
    rest = nodes[len(first) :]
    if not (first and any(_has(one, "item") for one in rest) and rest[0].start > first[-1].stop):
        return []
    told = (one for one in first if one.text.endswith(STOPS))
    return [one.start for one in told if not any(map(prose.is_to_do, prose.sentences(one.text)))]


def _has(node: Node, kind: str) -> bool:
    return node.kind == kind or any(_has(one, kind) for one in node.children)


def _has_goals_as_headings(node: Node) -> bool:
    return any(
        heading(one.text) in ("", "goals") or _has_goals_as_headings(one)
        for one in node.children
        if one.kind == "heading" or (one.is_title and named(one.text) == "goals")
    )
