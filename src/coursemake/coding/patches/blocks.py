"""SEARCH/REPLACE blocks."""

import re

from coursemake.coding.patches.edits import MARKERS, Edit, Hunk, PatchError, refuse_other_form
from coursemake.coding.patches.fences import FENCE, above, captioned, fences, named
from coursemake.coding.patches.lines import align

DIVIDER = re.compile(r"={5,9}\s*$")
END = re.compile(r">{5,9} ?REPLACE\s*$", re.IGNORECASE)


def read_blocks(lines: list[str]) -> list[Edit]:
    """An edit for each block. One without a path is for the file of the block before it."""
    edits: list[Edit] = []
    path = ""
    body: list[str] | None = None
    for at, line in enumerate(lines):
        name = f"block {len(edits) + 1}"
        if MARKERS["blocks"].match(line):
            if body is not None:
                break
            path, body = _path(lines, at) or path, []
        elif END.match(line):
            if body is None:
                raise PatchError(f"{name} has no `<<<<<<< SEARCH` line.")
            edits.append(_edit(path, name, body))
            body = None
        elif body is not None:
            body.append(line)
        else:
            refuse_other_form(line, "blocks")
    if body is not None:
        raise PatchError(f"{path}: block {len(edits) + 1} has no `>>>>>>> REPLACE` line.")
    return edits


def _path(lines: list[str], at: int) -> str:
    near = [line for line in lines[max(at - 6, 0) : at] if line.strip()]
    if near and FENCE.match(near[-1]):
        return fences([*(x for x in near[-2:-1] if not FENCE.match(x)), near[-1]])[0].path
    if not near or END.match(near[-1]):
        return ""
    spaced = near[-1].strip().count(" ") < 3 and re.search(r"\w\.\w+\s*$", near[-1])
    return captioned(near[-1]) or above(lines, at) or (named(f"`{near[-1]}`") if spaced else "")


def _edit(path: str, name: str, body: list[str]) -> Edit:
    dividers = [at for at, line in enumerate(body) if DIVIDER.match(line)]
    if len(dividers) > 1:
        dividers = [at for at in dividers if body[at].rstrip() == "======="]
    if len(dividers) != 1:
        raise PatchError(
            f"{path}: {name} needs exactly one `=======` line. "
            "If the text itself has such a line, send a unified diff."
        )
    old, new = body[: dividers[0]], body[dividers[0] + 1 :]
    if not any(line.strip() for line in old):
        return Edit(path, "create", [Hunk(name, [("+", line) for line in new])])
    return Edit(path, "update", [Hunk(name, align(old, new))])
