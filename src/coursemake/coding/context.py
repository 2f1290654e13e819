"""Chooses what a model is shown of a repository: what bears on the task, within a budget."""

import ast
import re
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from coursemake.coding.patches.apply import PatchError
from coursemake.coding.tools import Bench
from coursemake.core.window import capped

_WORD = re.compile(r"[^\W\d]\w{2,}")
DEFINED = re.compile(r"\b(?:def|class|function|func|fn)\s+(\w+)")
_TEST = re.compile(r"(?:^|[/_.-])(?:tests?|specs?)[/_.-]", re.IGNORECASE)
_MOST_READ = 300
_LEAST_SHOWN = 200


class Shown(NamedTuple):
    """A file in a prompt."""

    path: str
    text: str
    partial: bool

    @property
    def block(self) -> str:
        """Its text in a code fence."""
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", self.text))])
        suffix = PurePosixPath(self.path).suffix.removeprefix(".")
        return f"{fence}{'python' if suffix == 'py' else suffix}\n{self.text.rstrip()}\n{fence}"


def text_of(bench: Bench, path: str) -> str | None:
    """A file's text as it is stored, if the model may read it and it is text."""
    try:
        data = None if bench.permissions.read(path) else bench.content(path)
        return None if data is None or b"\0" in data else data.decode()
    except (PatchError, OSError, UnicodeDecodeError):
        return None


def is_test(path: str) -> bool:
    """Whether a file is named as tests are."""
    return bool(_TEST.search(path))


def ranked(bench: Bench, paths: Iterable[str], clues: str) -> list[tuple[str, str]]:
    """The paths and texts of files, those first that the clues name or name a definition of."""
    words = set(_WORD.findall(clues))

    def named(path: str) -> int:
        pure = PurePosixPath(path)
        return 5 * (pure.name in clues) + len(words & {pure.stem, *pure.parts[:-1]})

    found = []
    for path in sorted(paths, key=lambda path: (-named(path), path))[:_MOST_READ]:
        if (text := text_of(bench, path)) is not None:
            score = named(path) + 3 * len(words & set(DEFINED.findall(text)))
            found.append((-score, path, text))
    found.sort()
    return [(path, text) for score, path, text in found if score or not found[0][0]]


def within(files: Sequence[tuple[str, str]], clues: str, room: int, most: int) -> list[Shown]:
    """The first files that fit in `room` bytes. One that is too long is shown in part."""
    shown: list[Shown] = []
    for path, stored in files[:most]:
        if room < _LEAST_SHOWN:
            break
        text = stored.removeprefix("\ufeff").replace("\r\n", "\n")
        part = text if len(text.encode()) <= room else _excerpt(text, clues, room)
        shown.append(Shown(path, part, part != text))
        room -= len(part.encode()) + len(path) + 40
    return shown


def listing(paths: Sequence[str], room: int) -> str:
    """The repository's files, the shallowest first if they don't all fit."""
    kept = []
    for path in sorted(paths, key=lambda path: (path.count("/"), path)):
        room -= len(path.encode()) + 1
        if room < 0:
            break
        kept.append(path)
    more = [f"… and {len(paths) - len(kept):,} more"] if len(kept) < len(paths) else []
    return "\n".join([*sorted(kept), *more]) or "There are none yet."


def _excerpt(text: str, clues: str, room: int) -> str:
    """Of Python, the imports and the definitions that the clues name, then others that fit."""
    cut = capped(text, room * len(text) // len(text.encode()))
    try:
        body = ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return cut
    lines, words = text.split("\n"), set(_WORD.findall(clues))
    spans = []
    for outer in body:
        is_class = isinstance(outer, ast.ClassDef)
        if isinstance(outer, ast.ClassDef):
            spans.append((0, outer.lineno, outer.lineno))
        for node in outer.body if isinstance(outer, ast.ClassDef) else [outer]:
            first = min(one.lineno for one in (node, *getattr(node, "decorator_list", ())))
            is_import = isinstance(node, ast.Import | ast.ImportFrom) and not is_class
            rank = -1 if getattr(node, "name", "") in words else 0 if is_import else 1
            spans.append((rank, first, node.end_lineno or first))
    parts = {}
    # By bits reversed, the rest are taken from all over the file, and not just from its start.
    for _, (rank, first, last) in sorted(
        enumerate(spans), key=lambda one: (one[1][0], f"{one[0]:032b}"[::-1])
    ):
        part = "\n".join(lines[first - 1 : last])
        if len(part.encode()) < room:
            parts[first] = part
            room -= len(part.encode()) + 1
        elif rank < 0 and not parts:
            return capped(part, room * len(part) // len(part.encode()))
    return "\n".join(parts[first] for first in sorted(parts)) or cut
