"""Editing a text, and the unified diff of two."""

import re
from itertools import accumulate
from math import isqrt

from coursemake.coding.patches.apply import plan
from coursemake.coding.patches.edits import Hunk, PatchError
from coursemake.coding.patches.lines import MAX_ALIGNED, align, split
from coursemake.coding.patches.matching import Effort
from coursemake.coding.patches.splicing import patched
from coursemake.host.runtime.base import RefusedError
from coursemake.host.runtime.requests import FILE_BYTES, EditPayload
from coursemake.host.runtime.results import DiffResult
from coursemake.host.runtime.root import steps

CONTEXT = 3
MAX_LINES = isqrt(MAX_ALIGNED)
"""Longer texts are aligned piece by piece, which can take many seconds."""


def edited(text: str, edit: EditPayload) -> str:
    """The text after an edit."""
    _refuse_long(text, edit.patch or "", edit.search or "", edit.replace_with or "")
    try:
        if edit.patch is not None:
            return _after_patch(text, edit.patch, "/".join(steps(edit.path)))
        return _replaced(text, edit.search or "", edit.replace_with or "", every=edit.all)
    except PatchError as error:
        raise RefusedError(422, f"Nothing was changed. {error}") from None


def difference(before: str, after: str, name: str) -> DiffResult:
    """What `git apply` takes to turn one into the other. difflib's time has no bound."""
    _refuse_long(before, after)
    marked = align(*(re.findall(r"[^\n]*\n|[^\n]+", side) for side in (before, after)))
    spans: list[list[int]] = []
    for at in (at for at, (mark, _) in enumerate(marked) if mark != " "):
        if not spans or at - CONTEXT > spans[-1][1]:
            spans.append([max(at - CONTEXT, 0), 0])
        spans[-1][1] = min(at + 1 + CONTEXT, len(marked))
    old, new = ([0, *accumulate(int(mark != other) for mark, _ in marked)] for other in "+-")
    parts = [f"--- a/{name}\n+++ b/{name}\n"] if spans else []
    for start, end in spans:
        parts.append(f"@@ -{_range(old[start], old[end])} +{_range(new[start], new[end])} @@\n")
        for mark, line in marked[start:end]:
            parts += [mark, line, "" if line.endswith("\n") else "\n\\ No newline at end of file\n"]
    added, removed = len(marked) - old[-1], len(marked) - new[-1]
    return DiffResult(diff="".join(parts), added=added, removed=removed)


def _range(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + (end > start)},{end - start}"


def _replaced(text: str, search: str, replace: str, *, every: bool) -> str:
    if "\r" not in search + replace and text.count("\n") == text.count("\r\n") > 0:
        search, replace = (one.replace("\n", "\r\n") for one in (search, replace))
    count = text.count(search)
    if not count:  # Whole lines may still match, but for the white space around them.
        lines = align(split(search), split(replace))
        return patched(text, [Hunk("The search text", lines)], Effort())
    if not every and text.find(search) != text.rfind(search):
        raise PatchError(
            "The search text matches more than one place. Lengthen it, or set `all` to true."
        )
    if len(text) + count * (len(replace) - len(search)) > FILE_BYTES:
        raise RefusedError(413, f"The file would be over the limit of {FILE_BYTES:,} bytes.")
    return text.replace(search, replace)


def _after_patch(text: str, patch: str, path: str) -> str:
    def read(named: str) -> bytes:
        if named != path:
            raise PatchError(f"The patch names {named}, and may change only {path}.")
        return text.encode()

    data = plan(patch, read, path)[path]
    if data is None:
        raise PatchError("An edit can't delete a file. Run `rm` with shell.exec.")
    return data.decode()


def _refuse_long(*texts: str) -> None:
    if any(len(split(text)) > MAX_LINES for text in texts):
        raise RefusedError(413, f"A text to edit or compare may have {MAX_LINES:,} lines at most.")
