"""From a patch in any form to the new bytes of each file, without touching the disk."""

import re
from collections.abc import Callable

from coursemake.coding.patches.edits import Edit, Hunk, PatchError, shown
from coursemake.coding.patches.forms import read_edits
from coursemake.coding.patches.lines import BOM, split
from coursemake.coding.patches.matching import Effort
from coursemake.coding.patches.splicing import overwritten, patched
from coursemake.coding.patches.whole import is_excerpt, refuse_elision, refuse_loss

__all__ = ["PatchError", "plan"]

MAX_FILE = 5_000_000
MAX_FILES = 200

Files = dict[str, bytes | None]


def plan(patch: str, read: Callable[[str], bytes | None], default: str = "") -> Files:
    """The new bytes of each path that the patch changes, with None for one that it deletes.

    `read` is asked once for each path, before any hunk is tried, and what it raises passes through.
    Paths are not checked here: the caller authorises them. `default` is for a patch with none.
    """
    edits = read_edits(patch, default)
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


def _path(path: str) -> str:
    if not path:
        raise PatchError("The patch does not name its file. Put the path on the line above it.")
    if len(path) > 1000 or re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", path):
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
        raise PatchError("it is binary or UTF-16, and can't be patched.")
    effort.spend(len(data or b"") // 100)
    text = (data or b"").decode(errors="surrogateescape")
    adds = bool(edit.hunks) and not any(hunk.old for hunk in edit.hunks)
    if edit.kind == "whole":
        new = edit.hunks[0].new
        if edit.caption and edit.caption.strip() not in map(str.strip, split(text)[:3]):
            new = new[1:]
        refuse_elision(split(text), new)
        if not edit.stated and is_excerpt(split(text), new):
            raise PatchError(
                "the block looks like only a part of it. Send a diff, "
                "or the whole file with its path alone on the line above the fence."
            )
        refuse_loss(split(text), new)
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
