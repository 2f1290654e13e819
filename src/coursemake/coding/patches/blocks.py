"""SEARCH/REPLACE blocks."""

import re

from coursemake.coding.patches.edits import MARKERS, Edit, Hunk, PatchError, refuse_other_form
from coursemake.coding.patches.labels import FENCE, above, captioned, in_info, named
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
    """From the line above the block, or else from the fence that it opens."""
    near = [i for i in range(max(at - 3, 0), at) if lines[i].strip()]
    if not near:
        return ""
    line = lines[near[-1]].strip()
    if fence := FENCE.match(line):
        return in_info(fence[3]) or _path(lines[max(near[-1] - 3, 0) : near[-1]], min(near[-1], 3))
    spaced = line.count(" ") < 2 and re.search(r"^[a-z].*\w\.\w+$", line[:300])
    return captioned(line) or (named(f"`{line}`") if spaced else "") or above(lines, at)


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
