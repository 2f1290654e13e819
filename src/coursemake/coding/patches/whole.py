"""Whole files: a path and a fenced block."""

import re

from coursemake.coding.patches.edits import Edit, Hunk, PatchError, shown
from coursemake.coding.patches.fences import SESSIONS, Fence
from coursemake.coding.patches.labels import is_path
from coursemake.coding.patches.lines import align, seen

REMARK = re.compile(r"(#|//|/\*|<!--|--|;|\{/\*|\.\.\.|…|[\[(](?=\.\.\.|…|rest of))", re.I)
CODE = r"(code|file|class|module|functions?|methods?|implementation|imports|logic|contents?|tests)"
LEFT_OUT = re.compile(
    rf"^\W*(the )?(rest|remainder)( of)?( the| your| this)?( \w+)? {CODE}\b"
    r"(\W*$|.*\b(here|same|unchanged|before|omitted|as is)\b)"
    rf"|^\W*(keep |the |all |your )*(rest|everything else|(existing|other|remaining|previous) "
    rf"{CODE})\b.{{0,30}}\b(unchanged|omitted|the same|as before|as is|here)\W*$"
    r"|(\.\.\.|…)\W*(the )?(rest|existing|remaining|unchanged|same as|other|previous|omitted)\b"
    rf"|\b(existing|remaining|other|previous|rest of( the)?) {CODE} ?(\.\.\.|…)"
    r"|\bomitted for brevity|^\W*(unchanged|same as before)\W*$",
    re.I,
)
DOTS = re.compile(r"(#|//|/\*|<!--)? ?(\.\.\.|…) ?(\*/|-->)?")
DEFINED = re.compile(r"\s*(?:(?:async|export|pub) )*(?:def|class|function|func|fn) (\w+)")
NO_CODE = "Your reply holds no new code for {path}. Write it in full, in one fenced block."


def read_whole(blocks: list[Fence], default: str) -> list[Edit]:
    """An edit for each named block, or else for the only block that could be the default file."""
    edits = []
    for block in blocks:
        if block.path and not is_session(block, block.path):
            edits.append(_edit(block))
        elif edits and not block.closed:
            raise PatchError(
                f"{edits[-1].path}: a fence after it is never closed. If the file holds fences "
                "of its own, put it between fences of four backticks."
            )
    paths = [edit.path for edit in edits]
    if len(set(paths)) < len(paths):
        raise PatchError("A whole file is given twice. Send only its new text.")
    if edits:
        return edits
    code = [block for block in blocks if not block.path and not is_session(block, default)]
    if len(code) > 1:
        raise PatchError("No block names its file. Put the path on the line above each fence.")
    return [_edit(block) for block in code]


def is_session(block: Fence, path: str) -> bool:
    """Whether a block shows commands or their output, and so can't be this file."""
    suffix = path.rpartition("/")[2].rpartition(".")[2]
    if block.language in ("text", "plaintext"):
        return not block.stated and suffix not in ("txt", "text")
    scripts = ("sh", "bash", "zsh", "cmd", "env", path.rpartition("/")[2])
    return block.language in SESSIONS and (suffix not in scripts or not path)


def _edit(block: Fence) -> Edit:
    if not block.closed:
        raise PatchError(
            f"{block.path or 'The file'} is cut off: its fence is never closed. "
            "Send all of it, or send only the change as a diff."
        )
    if block.path and not block.stated and not is_path(block.path):
        raise PatchError(
            f"`{shown(block.path)}` is in doubt as a path. Put the path alone on the line above "
            'the fence. If it has odd characters, open the fence with ```path="PATH".'
        )
    hunks = [Hunk("the file", [("+", line) for line in block.lines])]
    return Edit(block.path, "whole", hunks, caption=block.caption, stated=block.stated)


def is_excerpt(old: list[str], new: list[str]) -> bool:
    """Whether a block is too short to be taken for the file, when nothing says that it is."""
    return len(old) > 10 and 3 * len(new) < len(old)


def refuse_loss(old: list[str], new: list[str]) -> None:
    """Refuse one function sent under its file's name, which would wipe out the others."""
    had, kept = (
        dict.fromkeys(found[1] for found in map(DEFINED.match, lines) if found)
        for lines in (old, new)
    )
    lost = [name for name in had if name not in kept]
    if len(lost) > max(len(kept), 1) and any(name in had for name in kept):
        named = ", ".join(lost[:5]) + " and more" * (len(lost) > 5)
        raise PatchError(
            f"as the whole file, this would lose {named}. "
            "To change a part of it or to remove definitions, send a diff."
        )


def says_left_out(line: str) -> bool:
    """Whether a line is a remark that stands for code which is not given."""
    text = line.strip()
    return len(text) < 200 and bool(REMARK.match(text) and LEFT_OUT.search(text))


def refuse_elision(old: list[str], new: list[str]) -> None:
    """Refuse new text that has a remark, or only dots, in the place of the old."""
    known = {seen(line).strip() for line in old}
    removed = False
    for mark, line in align([seen(x) for x in old], [seen(x) for x in new]):
        removed = mark == "-" or (removed and mark == "+")
        fresh = mark == "+" and line.strip() not in known
        if fresh and (says_left_out(line) or (removed and DOTS.fullmatch(line.strip()))):
            raise PatchError(
                f"`{shown(line.strip())}` leaves code out, and that code would be lost. "
                "Write every line."
            )


def version_of(path: str, old: list[str], blocks: list[list[str]]) -> list[str]:
    """Of unnamed blocks, the last that is a changed version of the file, or else the longest."""
    if not blocks:
        raise PatchError(NO_CODE.format(path=path))
    known = {seen(line).strip() for line in old if len(line.strip()) > 2}
    same = [line.rstrip() for line in old if line.strip()]
    changed = [x for x in blocks if [line.rstrip() for line in x if line.strip()] != same]
    alike = [x for x in changed if 2 * len(known & set(map(str.strip, x))) >= len(known) > 0]
    new = alike[-1] if alike else max(changed or blocks, key=lambda x: len("".join(x)))
    if is_excerpt(old, new):
        raise PatchError(f"That is only a part of {path}. Write the whole file.")
    refuse_elision(old, new)
    return new
