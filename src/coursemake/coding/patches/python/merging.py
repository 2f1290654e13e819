"""Placing a reply's statements among a file's own, whose other lines are left as they are.

A merge can't delete a definition. For that the reply must be the whole file.
"""

import ast
import re
from collections import defaultdict

from coursemake.coding.patches.edits import PatchError
from coursemake.coding.patches.python.demonstration import counterparts, everything
from coursemake.coding.patches.python.statements import Statement


class Merger:
    """Collects changes to a file's lines, by the indexes that they have now."""

    def __init__(self, lines: list[str], prose: str) -> None:
        self.lines, self.prose = lines, prose
        self.replaced: dict[int, tuple[int, list[str]]] = {}
        self.inserted: dict[int, list[str]] = defaultdict(list)

    def merged(self, given: list[Statement], current: list[Statement]) -> list[str]:
        """The file with the given statements in it."""
        homes = self._homes(given, current)
        for home in dict.fromkeys(homes.values()):
            self._body([x for x in homes if homes[x] is home], home.members)
        self._imports([x for x in given if x.kind == "import"], current)
        self._body([x for x in given if x not in homes and x.kind != "import"], current)
        result: list[str] = []
        at = 0
        while at <= len(self.lines):
            end, text = self.replaced.get(at, (at + 1, self.lines[at : at + 1]))
            result += self.inserted.get(at, []) + text
            at = end
        return result

    def _homes(
        self, given: list[Statement], current: list[Statement]
    ) -> dict[Statement, Statement]:
        """The class or function that each definition given without it belongs in."""
        top = {old.name for old in current}
        holders = defaultdict(list)
        for old in everything(current):
            for name in {member.name for member in old.members}:
                holders[name].append(old)
        used = {name for x in given for name in x.needs - x.binds}
        homes = {}
        for new in (x for x in given if x.name):
            inner = _is_method(new) or not (new.name in top or new.name in used)
            fits = [x for x in holders[new.name] if _fits(new, x)]
            if inner and fits:
                homes[new] = self._one(fits, new)
        for new in given:
            if _is_method(new) and new not in homes and new.name not in top:
                classes = [x for x in dict.fromkeys(homes.values()) if x.is_class]
                if classes := classes or [x for x in current if x.is_class and x.members]:
                    homes[new] = self._one(classes, new)
        return homes

    def _one(self, homes: list[Statement], new: Statement) -> Statement:
        named = [home for home in homes if re.search(rf"\b{home.name}\b", self.prose)]
        if len(homes) > 1 and len(named) != 1:
            raise PatchError(
                f"`{new.name}` could belong to {' or '.join(home.name for home in homes[:6])}. "
                "Write it under the `class` line of the one that you mean."
            )
        return (named or homes)[0]

    def _imports(self, given: list[Statement], current: list[Statement]) -> None:
        leading = next((i for i, x in enumerate(current) if x.kind not in PREAMBLE), len(current))
        head = current[:leading]
        have = {name for old in current for name in _imported(old)}
        top = head[0].end if head and head[0].kind == "docstring" else _first_line(current)
        bottom = head[-1].end if head else top
        first: list[str] = []
        last: list[str] = []
        for new in given:
            if not _imported(new) <= have:
                (first if "__future__" in new.code else last).extend(_without(new, have))
                have |= _imported(new)
        if (first or last) and not any(x.kind == "import" for x in head):
            below = [""] * (bottom < len(self.lines) and bool(self.lines[bottom].strip()))
            first, last = [], [""] * bool(head) + first + last + below * 2
        self.inserted[top] += first
        self.inserted[bottom] += last

    def _body(self, given: list[Statement], current: list[Statement]) -> None:
        pairs = counterparts(given, current)
        margin = current[0].margin
        gap = [""] * (1 if margin else 2)
        setters = {name: old for old in current for name in old.binds}
        following: dict[Statement, Statement | None] = {}
        after = None
        for new in reversed(given):
            following[new] = after = pairs.get(new, after)
        previous = None
        floor: dict[str, Statement] = {}
        for new in given:
            if new in pairs:
                self._replace(pairs[new], new)
                previous = pairs[new]
                continue
            text = new.text(margin, new.lead)
            if new.kind == "docstring":
                continue
            needed = [floor.get(x) or setters.get(x) for x in new.needs_at_once | new.binds]
            last = max((x for x in needed if x), key=lambda x: x.end, default=None)
            before = following[new]
            if before and before.kind in PREAMBLE:
                before = None
            if before and not (last and last.end > before.start):
                spaced = gap if new.name or before.name else []
                self.inserted[_first_line([before])] += text + spaced
                anchor = last
            else:
                default = previous if previous and previous.kind not in PREAMBLE else _tail(current)
                anchor = max(filter(None, (last, None if before else default)), key=lambda x: x.end)
                self.inserted[anchor.end] += (gap if new.name or anchor.name else []) + text
            if anchor:
                floor |= dict.fromkeys(new.binds, anchor)

    def _replace(self, old: Statement, new: Statement) -> None:
        if old.is_class and new.is_class and old.members and not covers(new.members, old.members):
            self._header(old, new)
            self._body([x for x in new.members if x.code not in ("pass", "...")], old.members)
        elif old.code != new.code or old.text("") != new.text(""):
            self.replaced[_own_start(old, new)] = (old.end, new.text(old.margin))

    def _header(self, old: Statement, new: Statement) -> None:
        """A class that is given in part takes any new decorators and bases."""
        assert isinstance(new.node, ast.ClassDef)
        if new.members and (new.node.bases or new.node.decorator_list):
            size = (
                new.members[0].lead - new.start
                if new.node.bases
                else new.node.lineno - 1 - new.start
            )
            end = old.members[0].lead if new.node.bases else old.node.lineno - 1
            text = new.text(old.margin)[:size]
            while text and not text[-1].strip():
                text.pop()
            while end > old.start and not self.lines[end - 1].strip():
                end -= 1
            start = _own_start(old, new)
            if start < end:
                self.replaced[start] = (end, text)
            else:
                self.inserted[start] += text


PREAMBLE = ("docstring", "import")


def covers(given: list[Statement], current: list[Statement]) -> bool:
    """Whether a class's new body has a version of everything in its old one."""
    keys = {new.key for new in given}
    return all(old.key in keys or old.code in ("pass", "...") for old in current)


def _own_start(old: Statement, new: Statement) -> int:
    """Decorators stay if the reply shows none."""
    return old.start if getattr(new.node, "decorator_list", None) else old.node.lineno - 1


def _first_line(statements: list[Statement]) -> int:
    """Above the first statement and its comments, but below a comment that heads the file."""
    return statements[0].lead or statements[0].start


def _tail(current: list[Statement]) -> Statement:
    """The last definition, so that what is added comes before any code that runs the file."""
    return next((x for x in reversed(current) if x.name), current[-1])


def _is_method(new: Statement) -> bool:
    if not isinstance(new.node, ast.FunctionDef | ast.AsyncFunctionDef):
        return False
    first = [argument.arg for argument in (*new.node.args.posonlyargs, *new.node.args.args)][:1]
    return first in (["self"], ["cls"]) or new.code.startswith("@staticmethod")


def _fits(new: Statement, holder: Statement) -> bool:
    """A plain function is not a version of a method that takes `self`."""
    twins = [x for x in holder.members if x.name == new.name]
    return any(x.code.startswith("@static") or _is_method(x) == _is_method(new) for x in twins)


def _imported(statement: Statement) -> set[tuple[str, str]]:
    if not isinstance(statement.node, ast.Import | ast.ImportFrom):
        return set()
    source = statement.code.partition("import ")[0]
    return {(source, ast.unparse(alias)) for alias in statement.node.names}


def _without(new: Statement, have: set[tuple[str, str]]) -> list[str]:
    """An import, less the names that the file imports already."""
    if not _imported(new) & have:
        return new.text("")
    missing = sorted(_imported(new) - have)
    return [f"{missing[0][0]}import {', '.join(name for _, name in missing)}"]
