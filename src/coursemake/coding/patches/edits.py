"""What every form of patch is read into."""

import re
from dataclasses import dataclass, field
from typing import Literal

Marked = tuple[str, str]
"""A line without its line feed, after its mark: a space, `-` or `+`."""

MARKERS = {
    "envelope": re.compile(r"\*\*\* ?(Begin Patch|(Add|Update|Delete) File:)", re.IGNORECASE),
    "blocks": re.compile(r"<{5,9} ?SEARCH>?\s*$", re.IGNORECASE),
    "unified": re.compile(
        r"diff --git |@@(\s|$|-)|\+\+\+ \S|Binary files .* differ|(```|~~~)+ ?(u?diff|patch)\s*$"
    ),
}


class PatchError(Exception):
    """A patch that can't be applied. The message tells the model how to mend it."""


@dataclass
class Hunk:
    """Lines to find, and what becomes of them."""

    name: str
    lines: list[Marked]
    start: int | None = None
    """How many lines a diff says come before it."""
    heading: str = ""
    """What a diff gives after its second `@@`: the start of a line above it."""
    anchors: tuple[str, ...] = ()
    """The lines that open the blocks around it, outermost first."""
    at_end: bool = False
    appends: bool = False
    """With no lines to find, it goes after its anchor, or else at the end."""
    old_open: bool = False
    new_open: bool = False
    """Whether that side is marked as having no final newline."""

    @property
    def old(self) -> list[str]:
        return [text for mark, text in self.lines if mark != "+"]

    @property
    def new(self) -> list[str]:
        return [text for mark, text in self.lines if mark != "-"]


@dataclass
class Edit:
    """What happens to one file. An empty path stands for the default."""

    path: str
    kind: Literal["update", "create", "delete", "whole"] = "update"
    hunks: list[Hunk] = field(default_factory=list)
    target: str = ""
    """Where the file is moved or copied to."""
    copies: bool = False
    caption: str = ""
    """A whole file's first line, if that comment is what named it."""
    stated: bool = True
    """A whole file's path was given as a label, and not guessed from prose or the default."""


def form_of(line: str) -> str:
    """The form of patch that this line is a marker of, if any."""
    return next((form for form, marker in MARKERS.items() if marker.match(line)), "")


def refuse_other_form(line: str, own: str) -> None:
    """What lies between a patch's parts is skipped as prose, so it must not be a patch too."""
    if form_of(line) not in ("", own) and not line.startswith(("```", "~~~")):
        raise PatchError(f"The patch changes form at `{shown(line)}`. Use one form for all of it.")


def shown(text: str) -> str:
    """A line, short and printable enough for a message."""
    text = text.removesuffix("\r")
    short = text if len(text) <= 160 else text[:160] + "…"
    return re.sub(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", short)
