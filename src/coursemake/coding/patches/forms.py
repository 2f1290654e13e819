"""Telling which form a patch is in."""

import re
import textwrap

from coursemake.coding.patches.blocks import read_blocks
from coursemake.coding.patches.edits import Edit, PatchError, form_of
from coursemake.coding.patches.envelope import read_envelope
from coursemake.coding.patches.fences import Fence, fences
from coursemake.coding.patches.lines import BOM, split
from coursemake.coding.patches.unified import read_unified
from coursemake.coding.patches.whole import is_session, read_whole

MAX_PATCH = 2_000_000
MAX_LINES = 100_000
READERS = {"envelope": read_envelope, "blocks": read_blocks, "unified": read_unified}
NO_PATCH = (
    "No change was found in the patch. Send a unified diff, or a block like this:\n"
    "path/to/file\n<<<<<<< SEARCH\nlines that are in the file now\n=======\n"
    "the lines to put there\n>>>>>>> REPLACE"
)


def read_edits(patch: str, default: str) -> list[Edit]:
    """The edits of a patch, in the form of its first marker. With none, it holds whole files."""
    lines = _lines(patch)
    blocks = fences(lines, default)
    files = [x for x in blocks if _is_file(x) and not lines[x.start][0].isspace()]
    quoted = {at for block in files for at in range(block.start, block.end)}
    markers = [line for at, line in enumerate(lines) if at not in quoted and form_of(line)]
    if markers:
        # A fence that says `diff` may hold any form.
        form = form_of(next((line for line in markers if line[0] not in "`~"), markers[0]))
        edits = READERS[form](lines)
        _refuse_skipped(files, {edit.path or default for edit in edits}, lines)
    else:
        edits = read_whole(blocks, default)
    if not edits:
        raise PatchError(NO_PATCH)
    return edits


def _lines(patch: str) -> list[str]:
    if len(patch) > MAX_PATCH or patch.count("\n") > MAX_LINES:
        raise PatchError(
            f"The patch is over {MAX_PATCH:,} characters or {MAX_LINES:,} lines. Send it in parts."
        )
    if re.search("[\0\ud800-\udc7f\udd00-\udfff]", patch):
        raise PatchError("The patch holds a character that is not text. Only text can be changed.")
    lines = split(patch.removeprefix(BOM))
    if all(line.endswith("\r") for line in lines[:-1]):
        lines = [line.removesuffix("\r") for line in lines]
    if any(map(form_of, lines)):
        return lines
    # A patch may be indented as a whole, or in its fence under a list item.
    lines = split(textwrap.dedent("\n".join(lines) + "\n"))
    for block in reversed(fences(lines)):
        if lines[block.start][0].isspace() and _is_patch(block):
            closing = ["```"] * block.closed
            lines[block.start : block.end + 1] = [f"```{block.info}", *block.lines, *closing]
    return lines


def _is_patch(block: Fence) -> bool:
    opening = [line for line in block.lines if line.strip()][:2]
    return block.language in ("diff", "udiff", "patch") or any(map(form_of, opening))


def _is_file(block: Fence) -> bool:
    """Whether a block is a named file, which may quote a patch further down."""
    return bool(block.path) and not _is_patch(block) and not is_session(block, block.path)


def _refuse_skipped(files: list[Fence], edited: set[str], lines: list[str]) -> None:
    """A whole file between the parts of another form would be lost as prose."""
    others = {block.start: block.path for block in files if block.path not in edited}
    inside = False
    for at, line in enumerate(lines):
        if line.startswith(("<<<<<", ">>>>>")):
            inside = line[0] == "<"
        elif at in others and not inside:
            raise PatchError(
                f"{others[at]} is given whole, beside changes in another form. "
                "Send it in a patch of its own."
            )
