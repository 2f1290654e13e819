"""Fenced blocks in a model's text, and the paths that label them.

A Markdown parser won't do: models nest fences of one length, and a parser changes line ends.
"""

import re
from dataclasses import dataclass

from coursemake.coding.patches.labels import FENCE, above, captioned, in_info, line_above, named
from coursemake.coding.patches.lines import indent

PROSE_FILES = (".md", ".markdown", ".mdx", ".rst", ".txt", ".qmd")
SESSIONS = {"bash", "sh", "shell", "zsh", "console", "output", "text", "plaintext", "pycon", "cmd"}


@dataclass
class Fence:
    """One block. `start` and `end` are the indexes of its opening and closing lines."""

    start: int
    end: int
    info: str
    lines: list[str]
    closed: bool
    path: str
    """From the info string, the line above, or a comment on its first line."""
    caption: str
    """That comment, if the path is from there."""
    stated: bool
    """The path stands alone, and is not only mentioned in a sentence."""

    @property
    def language(self) -> str:
        return re.split(r"[\s:]", self.info)[0].lower()


def fences(lines: list[str], path: str = "") -> list[Fence]:
    """The outermost blocks. `path` is the file that a block without a name would be."""
    found: list[Fence] = []
    at = 0
    while at < len(lines):
        if opening := FENCE.match(lines[at]):
            info = opening[3].strip()
            name = in_info(info) or above(lines, at)
            end = _closing(lines, at, (name or path).endswith(PROSE_FILES))
            body = lines[at + 1 : end]
            if all(line.startswith(opening[1]) for line in body if line.strip()):
                body = [line.removeprefix(opening[1]) for line in body]
            stated = in_info(info) or named(line_above(lines, at))
            inner = captioned(body[0]) if body and not stated else ""
            caption, closed = body[0] if inner else "", end < len(lines)
            found.append(
                Fence(at, end, info, body, closed, inner or name, caption, bool(stated or inner))
            )
            at = end
        at += 1
    return found


def _closing(lines: list[str], start: int, prose: bool) -> int:
    margin = len(indent(lines[start]))
    opening = lines[start].strip()
    bar = opening[: len(opening) - len(opening.lstrip(opening[0]))]
    depth = quotes = 0
    for at in range(start + 1, len(lines)):
        if not _is_bar(lines[at], bar, margin):
            quotes += lines[at].count('"""')
        elif quotes % 2 and not prose and _quote_closes(lines, at):
            continue
        elif lines[at].strip().strip(bar[0]):
            depth += 1
        elif depth:
            depth -= 1
        elif prose and _opens_inner(lines, at, bar, margin):
            depth += 1
        else:
            return at
    return len(lines)


def _is_bar(line: str, bar: str, margin: int) -> bool:
    match = FENCE.match(line)
    return bool(match and len(match[1]) <= margin and match[2].startswith(bar))


def _quote_closes(lines: list[str], at: int) -> bool:
    """Whether a fence seems to lie in a docstring: the next triple quote stands alone."""
    line = next((line for line in lines[at : at + 60] if '"""' in line), "")
    return line.strip() == '"""'


def _opens_inner(lines: list[str], at: int, bar: str, margin: int) -> bool:
    """In a Markdown file, a bare fence opens a block if a bare one that starts no file is next."""
    after = next((i for i in range(at + 1, len(lines)) if _is_bar(lines[i], bar, margin)), None)
    if after is None or lines[after].strip().strip(bar[0]) or len(bar) > 3:
        return False
    return bool(lines[at + 1].strip()) and not above(lines, after)
