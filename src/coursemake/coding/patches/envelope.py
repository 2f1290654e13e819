"""`*** Begin Patch` envelopes."""

import re

from coursemake.coding.patches.edits import Edit, Hunk, PatchError, refuse_other_form, shown

DIRECTIVE = re.compile(
    r"\*\*\* ?(begin patch|end patch|end of file|(?:add|update|delete) file:|move to:)(.*)", re.I
)
NUMBERED = re.compile(r"@@ ?-(\d{1,9})[\d,]* \+[\d,]+ ?@@")


def read_envelope(lines: list[str]) -> list[Edit]:
    """The edits of every envelope. What is around them, such as a heredoc, is skipped."""
    sections: list[tuple[str, str, list[str]]] = []
    begun = inside = False
    for line in lines:
        directive = DIRECTIVE.match(line)
        verb = directive[1].lower() if directive else ""
        if verb in ("begin patch", "end patch"):
            begun, inside = verb == "begin patch", False
        elif directive and verb.endswith("file:"):
            sections.append((verb.split()[0], _path(directive[2]), []))
            inside = True
        elif inside:
            sections[-1][2].append(line)
        elif begun and line.strip():
            raise PatchError(f"`{shown(line)}` needs a `*** Update File: PATH` line above it.")
        else:
            refuse_other_form(line, "envelope")
    if begun:
        raise PatchError("The patch is cut off: it has no `*** End Patch` line.")
    return [_edit(*section) for section in sections]


def _path(text: str) -> str:
    if not (path := text.strip().removesuffix("***").strip().strip("`\"'")):
        raise PatchError("A `***` line of the patch has no path after its colon.")
    return path


def _edit(verb: str, path: str, body: list[str]) -> Edit:
    if verb == "delete":
        if any(line.strip() and not line.startswith(("-", "@@")) for line in body):
            raise PatchError(f"{path}: nothing may follow `*** Delete File`.")
        return Edit(path, "delete")
    if verb == "update":
        return _update(path, body)
    body = [line for line in body if not DIRECTIVE.match(line)]
    body = body[1:] if body and body[0].startswith("@@") else body
    while body and not body[-1].strip():
        body.pop()
    if stray := next((line for line in body if line.strip() and line[0] != "+"), ""):
        raise PatchError(f"{path}: start each line of a new file with `+`, also `{shown(stray)}`.")
    return Edit(path, "create", [Hunk("the new file", [("+", line[1:]) for line in body])])


def _update(path: str, body: list[str]) -> Edit:
    edit = Edit(path)
    parts: list[list[str]] = [[]]
    for line in body:
        directive = DIRECTIVE.match(line)
        if directive and directive[1].lower() == "move to:":
            edit.target = _path(directive[2])
        elif line.startswith("@@") and parts[-1] and not parts[-1][-1].startswith("@@"):
            parts.append([line])
        elif line.startswith("***") and not directive:
            raise PatchError(f"{path}: `{shown(line)}` is not a line that an envelope can have.")
        else:
            parts[-1].append(line)
    if [line[:4] for line in parts[0]] == ["--- ", "+++ "] and len(parts) > 1:
        del parts[0]
    for part in parts:
        hunk = _hunk(f"hunk {len(edit.hunks) + 1}", part)
        if hunk.lines:
            edit.hunks.append(hunk)
    return edit


def _hunk(name: str, part: list[str]) -> Hunk:
    hunk = Hunk(name, [], appends=True)
    while part and not part[-1]:
        part.pop()
    anchors = []
    start = None
    for line in part:
        if numbered := NUMBERED.match(line):
            start = int(numbered[1])
        elif line.startswith("@@"):
            anchors.append(line[2:].strip().removesuffix("@@").strip())
        elif DIRECTIVE.match(line):
            hunk.at_end = True
        elif not line.startswith("\\ No newline"):
            hunk.lines.append((line[0], line[1:]) if line[:1] in (" ", "-", "+") else (" ", line))
    hunk.anchors = tuple(anchor for anchor in anchors if anchor.strip(". "))
    if start is not None:
        hunk.start = max(start - 1, 0) if hunk.old else start
    return hunk
