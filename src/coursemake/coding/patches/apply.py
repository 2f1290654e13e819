"""From a patch in any form to the new bytes of each file, without touching the disk."""

import re
import textwrap
from collections.abc import Callable

from coursemake.coding.patches.blocks import read_blocks
from coursemake.coding.patches.edits import Edit, Hunk, PatchError, form_of, shown
from coursemake.coding.patches.envelope import read_envelope
from coursemake.coding.patches.fences import Fence, fences
from coursemake.coding.patches.lines import BOM, split
from coursemake.coding.patches.matching import Effort
from coursemake.coding.patches.splicing import overwritten, patched
from coursemake.coding.patches.unified import read_unified
from coursemake.coding.patches.whole import is_session, read_whole, refuse_elision

__all__ = ["PatchError", "plan"]

MAX_PATCH = 2_000_000
MAX_FILE = 5_000_000
MAX_FILES = 200
READERS = {"envelope": read_envelope, "blocks": read_blocks, "unified": read_unified}
NO_PATCH = (
    "No change was found in the patch. Send a unified diff, or a block like this:\n"
    "path/to/file\n<<<<<<< SEARCH\nlines that are in the file now\n=======\n"
    "the lines to put there\n>>>>>>> REPLACE"
)

Files = dict[str, bytes | None]


def plan(patch: str, read: Callable[[str], bytes | None], default: str = "") -> Files:
    """The new bytes of each path that the patch changes, with None for one that it deletes.

    `read` is asked once for each path, before any hunk is tried, and what it raises passes through.
    Paths are not checked here: the caller authorises them. `default` is for a patch that names none.
    """
    edits = _edits(patch, default)
    for edit in edits:
        edit.path, edit.target = _path(edit.path or default), edit.target and _path(edit.target)
    paths = dict.fromkeys(path for edit in edits for path in (edit.path, edit.target) if path)
    if len(paths) > MAX_FILES:
        raise PatchError(f"The patch names {len(paths)} files, and the limit is {MAX_FILES}.")
    before = {path: read(path) for path in paths}
    _refuse_clashes(list(paths))
    files, effort = dict(before), Effort()
    for edit in edits:
        try:
            _apply(edit, files, before, effort)
        except PatchError as error:
            raise PatchError(f"{shown(edit.path)}: {error}") from None
    if changed := {path: data for path, data in files.items() if data != before[path]}:
        return changed
    raise PatchError("The patch changes nothing: its new lines are the same as the old ones.")


def _edits(patch: str, default: str) -> list[Edit]:
    if len(patch) > MAX_PATCH:
        raise PatchError(f"The patch is over {MAX_PATCH:,} characters long. Send it in parts.")
    if re.search("[\0\ud800-\udc7f\udd00-\udfff]", patch):
        raise PatchError("The patch holds a character that is not text. Only text can be changed.")
    lines = split(patch.removeprefix(BOM))
    if all(line.endswith("\r") for line in lines[:-1]):
        lines = [line.removesuffix("\r") for line in lines]
    if not any(map(form_of, lines)) and form_of(next(filter(_is_marker, lines), "").lstrip()):
        lines = _dedented(lines)
    blocks = [block for block in fences(lines, default) if not lines[block.start][0].isspace()]
    files = [block for block in blocks if _is_file(block)]
    quoted = {at for block in files for at in range(block.start, block.end)}
    forms = (form_of(line) for at, line in enumerate(lines) if at not in quoted)
    found = [form for form in forms if form]
    if not found:
        edits = read_whole(fences(lines, default), default)
    else:
        # A fence that says `diff` may hold either of the other forms.
        start = next(at for at, line in enumerate(lines) if at not in quoted and form_of(line))
        form = found[1] if found[1:] and lines[start][0] in "`~" else found[0]
        edits = READERS[form](lines)
        edited = {edit.path or default for edit in edits}
        for block in files:
            if block.path not in edited and form != "blocks" or _beside(block, edited, lines):
                raise PatchError(
                    f"{block.path} is given whole, beside changes in another form. "
                    "Send it in a patch of its own."
                )
    if not edits:
        raise PatchError(NO_PATCH)
    return edits


def _beside(block: Fence, edited: set[str], lines: list[str]) -> bool:
    """Whether a named block is a file of its own, and not text inside a SEARCH/REPLACE block."""
    marks = (x for x in reversed(lines[: block.start]) if x.startswith(("<<<<<", ">>>>>")))
    return block.path not in edited and not next(marks, "").startswith("<")


def _is_marker(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("--- ")


def _dedented(lines: list[str]) -> list[str]:
    """A patch that is indented as a whole, or only has space before its first line."""
    lines = split(textwrap.dedent("\n".join(lines)))
    return lines


def _is_file(block: Fence) -> bool:
    """Whether a block is a named file, which may quote a patch further down."""
    opening = [line for line in block.lines if line.strip()][:2]
    patch = block.language in ("diff", "udiff", "patch") or any(map(form_of, opening))
    return bool(block.path) and not patch and not is_session(block, block.path)


def _path(path: str) -> str:
    if not path:
        raise PatchError("The patch does not name its file. Put the path on the line above it.")
    if len(path) > 1000 or shown(path[:160]) != path[:160] or not path.isprintable():
        raise PatchError(f"`{shown(path)}` can't be the path of a file.")
    return re.sub(r"^(\./+)+(?=[^/])", "", path)


def _refuse_clashes(paths: list[str]) -> None:
    """Two spellings of one file would lose an edit, and a file can't be a folder too."""
    spelt: dict[tuple[str, ...], str] = {}
    for path in paths:
        parts = (path[0] == "/") * ("/",) + tuple(x for x in path.split("/") if x not in ("", "."))
        if spelt.setdefault(parts, path) != path:
            raise PatchError(f"{spelt[parts]} and {path} are one file. Spell its path in one way.")
    for parts, path in spelt.items():
        if folder := next((spelt[parts[:n]] for n in range(len(parts)) if parts[:n] in spelt), ""):
            raise PatchError(f"{folder} can't be both a file and the folder of {path}.")


def _apply(edit: Edit, files: Files, before: Files, effort: Effort) -> None:
    data = before[edit.path] if edit.copies else files[edit.path]
    if data and len(data) > MAX_FILE and (edit.hunks or edit.kind == "whole"):
        raise PatchError(f"it is over {MAX_FILE:,} bytes long, which is too long to patch.")
    if data and edit.hunks and b"\0" in data:
        raise PatchError(
            "it is binary or UTF-16, and only text with one-byte line ends is patched."
        )
    effort.spend(len(data or b"") // 100)
    text = (data or b"").decode(errors="surrogateescape")
    adds = bool(edit.hunks) and not any(hunk.old for hunk in edit.hunks)
    if edit.kind == "whole":
        new = edit.hunks[0].new
        if edit.caption and edit.caption.strip() not in map(str.strip, split(text)[:3]):
            new = new[1:]
        refuse_elision(split(text), new)
        text = overwritten(text, new)
    elif edit.kind == "create":
        if text.strip():
            raise PatchError("it already exists. Change its lines, or send the whole file.")
        text = patched("", [_created(edit.hunks)], effort)
    elif data is None and (edit.kind == "delete" or edit.target or not adds):
        raise PatchError("there is no such file. Give its path from the top of the repository.")
    elif edit.hunks:
        text = patched(text, edit.hunks, effort)
    if edit.kind == "delete":
        if edit.hunks and text.removeprefix(BOM).strip():
            raise PatchError("the diff deletes it, but it has lines that the diff does not show.")
        files[edit.path] = None
        return
    if edit.target and edit.target != edit.path:
        if files[edit.target] is not None:
            raise PatchError(f"it can't become {edit.target}, which already exists.")
        if not edit.copies:
            files[edit.path] = None
    files[edit.target or edit.path] = text.encode(errors="surrogateescape")


def _created(hunks: list[Hunk]) -> Hunk:
    lines = [line for hunk in hunks for line in hunk.lines]
    if stray := next((mark + text for mark, text in lines if mark != "+" and text.strip()), ""):
        raise PatchError(f"start each line of a new file with `+`, also `{shown(stray)}`.")
    added = [("+", text) for _, text in lines]
    return Hunk("the new file", added, new_open=any(hunk.new_open for hunk in hunks))
