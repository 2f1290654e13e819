"""A Python file's new lines: the reply as the whole file, or merged into the old one."""

import re
import warnings
from pathlib import PurePosixPath

from coursemake.coding.patches.edits import PatchError
from coursemake.coding.patches.lines import split
from coursemake.coding.patches.python.choosing import DEFINES, chosen, syntax_error
from coursemake.coding.patches.python.demonstration import counterparts
from coursemake.coding.patches.python.merging import Merger, covers
from coursemake.coding.patches.python.statements import NAME, Statement, parse
from coursemake.coding.patches.whole import NO_CODE, says_left_out, version_of

UNWRITTEN = re.compile(r"\n    (pass|\.\.\.|raise NotImplementedError.*)$")
UNPARSED = re.compile("[\r\0\udc80-\udcff]")

# A bad escape in a model's string is not for the user's terminal.
warnings.filterwarnings("ignore", module=re.escape(NAME))


def revised(code: list[list[str]], prose: str, path: str, old: list[str]) -> list[str]:
    """The lines with the blocks of code in them. SyntaxError means that the result is not valid."""
    try:
        current = parse([UNPARSED.sub(" ", line) for line in old])
    except SyntaxError:
        current = []
    is_script = not any(x.name for x in current) and (
        any(x.kind == "script" and x.needs for x in current)
        or not any(DEFINES.search("\n".join(block)) for block in code)
    )
    given = (
        _script(code, path, old) if is_script else chosen(code, current, PurePosixPath(path).stem)
    )
    if all(x.kind == "docstring" for x in given):
        raise PatchError(NO_CODE.format(path=path))
    _refuse_renaming(given, current)
    if not current:
        new = _whole(given)
        if lost := set(DEFINES.findall("\n".join(old))) - set(DEFINES.findall("\n".join(new))):
            raise PatchError(
                f"{path} has a syntax error now, so write the whole file, with `{min(lost)}` too."
            )
    elif any(x.kind == "script" for x in current if is_script) or _is_whole(given, current):
        new = _whole(given)
    else:
        new = Merger(old, prose).merged(given, current)
    try:
        compile(UNPARSED.sub(" ", "\n".join(new)), NAME, "exec", dont_inherit=True)
    except SyntaxError as error:
        error.text = "".join(new[(error.lineno or 1) - 1 :][:1])
        raise
    return new


def _refuse_renaming(given: list[Statement], current: list[Statement]) -> None:
    """A solution under another name would leave the starter as it is, with no hint of why."""
    old, new = ([x for x in side if x.name] for side in (current, given))
    empty = all(not x.is_class and UNWRITTEN.search(x.code) for x in old)
    if old and new and empty and not {x.name for x in old} & {x.name for x in new}:
        raise PatchError(f"Keep the file's names: write the function `{old[0].name}`.")


def _script(code: list[list[str]], path: str, old: list[str]) -> list[Statement]:
    """In a file that defines nothing, prints and calls are the code, and not examples."""
    try:
        given = parse(version_of(path, old, code))
    except SyntaxError as error:
        raise syntax_error(error) from None
    return given if any(x.binds or "(" in x.code for x in given) else []


def _is_whole(given: list[Statement], current: list[Statement]) -> bool:
    """Whether the reply is the file with nothing forgotten but imports that it no longer needs."""
    pairs = {old: new for new, old in counterparts(given, current).items()}
    if len(given) < 2 or any(x.source is not given[0].source or x.margin for x in given):
        return False
    if any(map(str.strip, current[0].source[: current[0].start])) and not given[0].start:
        return False
    needed = {name for x in given for name in x.needs} - {name for x in given for name in x.binds}
    needed.add("annotations")
    drops = any(x.kind == "import" for x in given) and all("__all__" not in x.binds for x in given)
    for old in current:
        if old in pairs:
            if old.is_class and not covers(pairs[old].members, old.members):
                return False
        elif old.kind != "import" or not drops or not old.binds or old.binds & needed:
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
    closing = given[-1].source[given[-1].end :]
    if all(x.strip()[:1] in ("", "#") for x in closing) and not any(map(says_left_out, closing)):
        lines += split("\n".join(closing).rstrip())
    return lines[next((at for at, line in enumerate(lines) if line.strip()), 0) :]
