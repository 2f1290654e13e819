"""Lesson text as a terminal shows it."""

import re
import shutil

from rich.console import Console
from rich.text import Text

from coursemake.cli.context import plain
from coursemake.core import text
from coursemake.publish.readable import readable

_INDENT = "    "
_NARROWEST = 20
_GLUE = "\ue000"
"""Stands for a space at which a line must not break."""
_MARKER = re.compile(r" *(?:(?:[A-Z]|\d{1,3})[.)] |[-*•] )?")


def columns() -> int:
    """The width of a line of prose."""
    return max(shutil.get_terminal_size().columns - 1, _NARROWEST)


def shown(lesson_text: str, width: int = 0) -> str:
    """Wrapped prose with maths in Unicode. Code blocks and display maths are indented."""
    width = width or columns()
    source = text.encodable(plain(lesson_text))
    parts = [""]
    for piece in text.pieces(source):
        if piece.kind == "text":
            parts[-1] += piece.text
            continue
        made = f"`{piece.text}`" if piece.kind == "code" else piece.text
        if piece.kind in ("math", "display"):
            made = plain(readable(source[piece.start : piece.end]))
        if piece.kind in ("block", "display"):
            parts += [made if piece.kind == "block" else wrapped(made, width - len(_INDENT)), ""]
        else:
            parts[-1] += made.replace(" ", _GLUE) if len(made) <= width // 2 else made
    blocks = (
        "\n".join((_INDENT + line).rstrip() for line in part.split("\n"))
        if index % 2
        else wrapped(re.sub(r"\n{3,}", "\n\n", part.strip()), width).replace(_GLUE, " ")
        for index, part in enumerate(parts)
    )
    return "\n\n".join(filter(str.strip, blocks))


def wrapped(lines: str, width: int) -> str:
    """Each line folded to a width. An option or a list's entry hangs from its marker."""
    console, folded = Console(), []
    for line in lines.split("\n"):
        marker = found[0] if (found := _MARKER.match(line[: width // 2])) else ""
        for index, row in enumerate(Text(line[len(marker) :]).wrap(console, width - len(marker))):
            folded.append(((" " * len(marker) if index else marker) + row.plain).rstrip())
    return "\n".join(folded)
