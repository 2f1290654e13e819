"""Guided mode: a file's new text, from a small model's free reply."""

import re
from pathlib import PurePosixPath

from coursemake.coding.patches.apply import PatchError, plan
from coursemake.coding.patches.edits import form_of
from coursemake.coding.patches.fences import Fence, fences
from coursemake.coding.patches.labels import captioned
from coursemake.coding.patches.lines import BOM, split
from coursemake.coding.patches.python.choosing import DEFINES, syntax_error, unfenced
from coursemake.coding.patches.python.files import revised
from coursemake.coding.patches.splicing import overwritten
from coursemake.coding.patches.unified import write_unified
from coursemake.coding.patches.whole import NO_CODE, is_session, version_of

MAX_REPLY = 100_000
MAX_PYTHON = 1_000_000
PYTHON = ("", "python", "py", "python3", "py3")


def rewritten(reply: str, path: str, current: str) -> str:
    """The file's text with the reply's code in it. PatchError says what to tell the model."""
    if len(reply) > MAX_REPLY:
        raise PatchError(f"Your reply is over {MAX_REPLY:,} characters long. Send only the code.")
    if re.search("[\0\ud800-\udfff]", reply):
        raise PatchError("Your reply holds a character that is not text.")
    # A fence may open at the end of a sentence, and close at the end of the code.
    reply = re.sub(r"(?m)(?<=[:.]) ?(```\w+)$", r"\n\1", re.sub(r"\r\n?", "\n", reply))
    if path.endswith(".py"):
        reply = re.sub(r"(?m)^([^`\n]*[^`\s\"'])```$", r"\1\n```", reply)
    lines = split(reply)
    blocks = fences(lines, path)
    if _is_patch(lines, blocks):
        data = plan(reply, {path: current.encode(errors="surrogateescape")}.get, path).get(path)
        if data is None:
            raise PatchError(NO_CODE.format(path=path))
        return data.decode(errors="surrogateescape")
    blocks = _meant(blocks, path)
    old = [line.removesuffix("\r") for line in split(current.removeprefix(BOM))]
    if not path.endswith((".py", ".pyi", ".pyw")):
        new = version_of(path, old, [_uncaptioned(block, path, old) for block in blocks])
        if not blocks[-1].closed and _unbalanced("\n".join(blocks[-1].lines)):
            raise PatchError(f"Your reply is cut off. Write all of {path}, and nothing else.")
        return overwritten(current, new)
    if len(current) > MAX_PYTHON:
        raise PatchError(f"{path} is over {MAX_PYTHON:,} characters long, too long to rewrite.")
    code = [
        _uncaptioned(block, path, old)
        for block in blocks
        if block.language in PYTHON or DEFINES.search("\n".join(block.lines)) or block.stated
    ]
    inside = {at for block in blocks for at in range(block.start, block.end)}
    prose = [line for at, line in enumerate(lines) if at not in inside]
    if not any(DEFINES.search("\n".join(block)) for block in code):
        code = [x for x in (unfenced([y for y in prose if not y.startswith("```")]), *code) if x]
    try:
        return overwritten(current, revised(code, "\n".join(prose), path, old))
    except SyntaxError as error:
        raise syntax_error(error, f"{path} with your code in it") from None
    except (RecursionError, MemoryError):
        raise PatchError("Your code is nested too deeply. Write it more simply.") from None


def as_patch(path: str, old: str, new: str) -> str:
    """A unified diff that `plan` applies exactly. It is empty if the texts are the same."""
    return write_unified(path, old, new)


def _is_patch(lines: list[str], blocks: list[Fence]) -> bool:
    """Whether the reply is a patch, with no block of plain code to go by."""
    plain = [x for x in blocks if not any(map(form_of, [lines[x.start], *x.lines[:3]]))]
    return not plain and any(map(form_of, lines))


def _meant(blocks: list[Fence], path: str) -> list[Fence]:
    """Without commands, output, and blocks labelled as other files, unless those are all."""
    name = PurePosixPath(path)
    code = [x for x in blocks if x.lines and x.language != "diff" and not is_session(x, path)]

    def is_other(block: Fence) -> bool:
        label = PurePosixPath(block.path if block.stated else "")
        return label.suffix == name.suffix and label.name not in ("", name.name)

    return [block for block in code if not is_other(block)] or code


def _uncaptioned(block: Fence, path: str, old: list[str]) -> list[str]:
    lines = block.lines
    names_it = PurePosixPath(captioned(lines[0])).name == PurePosixPath(path).name
    return lines[1:] if names_it and lines[0] not in old[:3] else lines


def _unbalanced(text: str) -> bool:
    return any(text.count(pair[0]) > text.count(pair[1]) for pair in ("{}", "()", "[]"))
