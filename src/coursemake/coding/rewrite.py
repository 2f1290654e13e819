"""Guided mode: a file's new text, from a small model's free reply."""

import ast
import re
import warnings
from pathlib import PurePosixPath

from coursemake.coding.patches.apply import PatchError, plan
from coursemake.coding.patches.edits import form_of
from coursemake.coding.patches.fences import Fence, captioned, fences
from coursemake.coding.patches.lines import BOM, seen, split
from coursemake.coding.patches.python.choosing import DEFINES, chosen, syntax_error, unfenced
from coursemake.coding.patches.python.demonstration import counterparts
from coursemake.coding.patches.python.merging import Merger, covers
from coursemake.coding.patches.python.statements import NAME, Statement, parse
from coursemake.coding.patches.splicing import overwritten
from coursemake.coding.patches.unified import write_unified
from coursemake.coding.patches.whole import is_session, refuse_elision

MAX_REPLY = 100_000
MAX_PYTHON = 1_000_000
NO_CODE = "Your reply holds no new code for {path}. Write it in full, in one fenced block."
PYTHON = ("", "python", "py", "python3", "py3")

# A bad escape in a model's string is not for the user's terminal.
warnings.filterwarnings("ignore", module=re.escape(NAME))


def rewritten(reply: str, path: str, current: str) -> str:
    """The file's text with the reply's code in it. PatchError says what to tell the model."""
    if len(reply) > MAX_REPLY:
        raise PatchError(f"Your reply is over {MAX_REPLY:,} characters long. Send only the code.")
    if re.search("[\0\ud800-\udfff]", reply):
        raise PatchError("Your reply holds a character that is not text.")
    # A fence may open at the end of a sentence, and close at the end of the code.
    reply = re.sub(r"(?m)(?<=[:.]) ?(```\w+)$", r"\n\1", re.sub(r"\r\n?", "\n", reply))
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
        return overwritten(current, _other_language(blocks, path, old))
    if len(current) > MAX_PYTHON:
        raise PatchError(f"{path} is over {MAX_PYTHON:,} characters long, too long to rewrite.")
    code = [
        _uncaptioned(block, path, old)
        for block in blocks
        if block.language in PYTHON or DEFINES.search("\n".join(block.lines)) or block.path
    ]
    inside = {at for block in blocks for at in range(block.start, block.end)}
    prose = [line for at, line in enumerate(lines) if at not in inside]
    if not any(DEFINES.search("\n".join(block)) for block in code):
        code = [x for x in (unfenced([y for y in prose if not y.startswith("```")]), *code) if x]
    try:
        return overwritten(current, _python(code, "\n".join(prose), path, old))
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
    """Without commands and output, and without other files if a block is not labelled as one."""
    name = PurePosixPath(path)
    code = [x for x in blocks if x.lines and x.language != "diff" and not is_session(x, path)]

    def is_other(block: Fence) -> bool:
        label = PurePosixPath(block.path or captioned(block.lines[0]))
        return label.suffix == name.suffix and label.name not in ("", name.name)

    return [block for block in code if not is_other(block)] or code


def _uncaptioned(block: Fence, path: str, old: list[str]) -> list[str]:
    lines = block.lines
    if not block.closed and lines[-1].endswith("```"):
        lines = [*lines[:-1], lines[-1].rstrip("`")]
    names_it = PurePosixPath(captioned(lines[0])).name == PurePosixPath(path).name
    return lines[1:] if names_it and lines[0] not in old[:3] else lines


def _other_language(blocks: list[Fence], path: str, old: list[str]) -> list[str]:
    """The last block that is a version of the file, or else the longest."""
    known = {seen(line).strip() for line in old if len(line.strip()) > 2}
    versions = [(_uncaptioned(block, path, old), block) for block in blocks]
    if not versions:
        raise PatchError(NO_CODE.format(path=path))
    changed = [x for x in versions if "".join(x[0]).split() != "".join(old).split()] or versions
    alike = [x for x in changed if 2 * len(known & set(map(str.strip, x[0]))) >= len(known) > 0]
    new, block = alike[-1] if alike else max(changed, key=lambda x: len("".join(x[0])))
    text = "\n".join(new)
    if not block.closed and any(text.count(a) > text.count(b) for a, b in ("{}", "()", "[]")):
        raise PatchError(f"Your reply is cut off. Write all of {path}, and nothing else.")
    if len(old) > 10 and 3 * len(new) < len(old):
        raise PatchError(f"That is only a part of {path}. Write the whole file.")
    refuse_elision(old, new)
    return new


def _python(code: list[list[str]], prose: str, path: str, old: list[str]) -> list[str]:
    readable = [re.sub("[\r\0\udc80-\udcff]", " ", line) for line in old]
    try:
        current = parse(readable)
    except SyntaxError:
        current = []
    if any(x.name for x in current):
        given = chosen(code, current, PurePosixPath(path).stem)
        if not any(x.kind not in ("import", "docstring") for x in given) and not _adds(given, code):
            raise PatchError(NO_CODE.format(path=path))
        new = (
            _whole(given)
            if _is_whole(given, current)
            else Merger(old, prose).merged(given, current)
        )
    else:
        new = _afresh(code, path, old, current)
    text = re.sub("[\r\0\udc80-\udcff]", " ", "\n".join(new))
    try:
        compile(ast.parse(text, NAME), NAME, "exec", dont_inherit=True)
    except SyntaxError as error:
        error.text = "".join(new[(error.lineno or 1) - 1 :][:1])
        raise
    return new


def _adds(given: list[Statement], code: list[list[str]]) -> bool:
    """A missing import can be the whole fix."""
    return bool(given) and len(given) == sum(bool(x.strip()) for block in code for x in block)


def _afresh(
    code: list[list[str]], path: str, old: list[str], current: list[Statement]
) -> list[str]:
    """For a file with no definitions to replace: a new one, a script, or one that doesn't parse."""
    runs = any(x.kind == "script" and x.code not in ("pass", "...") for x in current)
    if runs or not any(DEFINES.search("\n".join(block)) for block in code):
        blocks = [Fence(0, 0, "", block, True, "") for block in code]
        new = _other_language(blocks, path, old)
        if all(x.kind == "script" and not x.needs and not x.binds for x in parse(new)):
            raise PatchError(NO_CODE.format(path=path))
        return _whole(parse(new))
    given = chosen(code, current, PurePosixPath(path).stem)
    if not given:
        raise PatchError(NO_CODE.format(path=path))
    if current:
        return (
            _whole(given) if _is_whole(given, current) else Merger(old, "").merged(given, current)
        )
    new = _whole(given)
    if missing := set(DEFINES.findall("\n".join(old))) - set(DEFINES.findall("\n".join(new))):
        raise PatchError(
            f"{path} has a syntax error now, so write the whole file, with `{min(missing)}` too."
        )
    return new


def _is_whole(given: list[Statement], current: list[Statement]) -> bool:
    """Whether the reply is the file with nothing forgotten but imports that it no longer needs."""
    pairs = {old: new for new, old in counterparts(given, current).items()}
    if len(given) < 2 or any(x.source is not given[0].source or x.margin for x in given):
        return False
    if any(map(str.strip, current[0].source[: current[0].start])) and not given[0].start:
        return False
    needed = {name for x in given for name in x.needs} - {name for x in given for name in x.binds}
    imports = any(x.kind == "import" for x in given)
    for old in current:
        if old in pairs:
            if old.is_class and not covers(pairs[old].members, old.members):
                return False
        elif old.kind != "import" or not imports or not old.binds or old.binds & needed:
            return False
        elif "__future__" in old.code or "__all__" in {x for y in current for x in y.binds}:
            return False
    return True


def _whole(given: list[Statement]) -> list[str]:
    """The statements with the comments and space between them, but none of what was dropped."""
    lines: list[str] = []
    previous = None
    for new in given:
        start = previous.end if previous and previous.source is new.source else 0
        between = new.source[start : new.start]
        plain = start <= new.start and all(x.strip()[:1] in ("", "#") for x in between)
        if plain and (start or not previous):
            lines += new.text("", start)
        else:
            spaced = previous and (new.name or previous.name)
            lines += [""] * (2 if spaced else 0) + new.text("", new.lead)
        previous = new
    return lines[next((at for at, line in enumerate(lines) if line.strip()), 0) :]
