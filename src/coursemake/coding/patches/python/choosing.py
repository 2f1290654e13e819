"""Which of a reply's blocks, and which of their statements, are the new code."""

import re
from collections import Counter

from coursemake.coding.patches.edits import PatchError, shown
from coursemake.coding.patches.python.demonstration import (
    EXAMPLE,
    SHOWS,
    TEST,
    everything,
    without_demonstration,
)
from coursemake.coding.patches.python.statements import Statement, parse
from coursemake.coding.patches.whole import DOTS, says_left_out

DEFINES = re.compile(r"^[ \t]*(?:async +)?(?:def|class) +(\w+)", re.M)
BODY = re.compile(r"(return|yield|raise|else|elif|except|finally|break|continue|import|from)\b")
CODE = re.compile(r"(async def|def|class) \w|@\w|import \w|from [\w.]+ import |[A-Z_]+ = ")


def unfenced(lines: list[str]) -> list[str]:
    """The code in a reply that has no fence: from its first line of code to the prose after it."""
    start = next((at for at, line in enumerate(lines) if CODE.match(line.lstrip())), len(lines))
    sentence = re.compile(r"[A-Z*][\w*']*[,:]?( [^=\s]|:\W*$)")
    ends = [at for at in range(start + 1, len(lines)) if sentence.match(lines[at])][:10]
    whole = (at for at in ends if not isinstance(_parsed(lines[start:at]), SyntaxError))
    return lines[start : next(whole, len(lines))]


def syntax_error(error: SyntaxError, where: str = "your code") -> PatchError:
    """What to tell the model."""
    line = f": `{shown(error.text.strip())}`" if error.text else ""
    return PatchError(f"Line {error.lineno} of {where} has a syntax error ({error.msg}){line}")


def chosen(blocks: list[list[str]], current: list[Statement], module: str) -> list[Statement]:
    """The last version of each statement that isn't the old one again, in the reply's order."""
    known = {old.code for old in everything(current)}
    names = {old.name for old in everything(current)} - {""}
    parsed = [_less_broken_examples(block) for block in blocks]
    good = [(at, block) for at, block in enumerate(parsed) if not isinstance(block, SyntaxError)]
    fresh = {x.name: at for at, block in good for x in everything(block) if x.code not in known}
    for at, block in enumerate(parsed):
        if isinstance(block, SyntaxError):
            named = [x for x in DEFINES.findall("\n".join(blocks[at])) if not TEST.match(x)]
            lost = any(
                fresh.get(name, -1) < at and (name in names or name not in fresh) for name in named
            )
            if lost or not good:
                raise syntax_error(block)
    picked: dict[tuple[str, int], Statement] = {}
    defined = (names | fresh.keys()) - {""}
    for _, block in good:
        usage = not any(x.name in names for x in block) and any(_uses(x, defined) for x in block)
        if any(x.name and x.name in fresh for x in block) and all(x.code in known for x in block):
            continue
        # A block may set one name twice, and then both statements count.
        repeats: Counter[str] = Counter()
        for new in block:
            if (usage and new.kind not in ("definition", "import")) or _is_stub(new, names, known):
                continue
            repeats[new.key] += new.kind not in ("definition", "import")
            key = (new.key, repeats[new.key])
            if key not in picked or new.code not in known:
                if key in picked and new.is_class:
                    _keep_members(picked[key], new)
                picked[key] = new
    given = without_demonstration(list(picked.values()), current, module)
    old = {line.strip() for line in current[0].source} if current else set()
    for new in given:
        _refuse_gaps(new, old)
    return given


def _parsed(lines: list[str]) -> list[Statement] | SyntaxError:
    try:
        return parse(lines)
    except SyntaxError as error:
        return error


def _less_broken_examples(lines: list[str]) -> list[Statement] | SyntaxError:
    """A reply that runs out of tokens mostly does so in the examples after its code."""
    whole = _parsed(lines)
    if not isinstance(whole, SyntaxError):
        return whole
    starts = [at for at, x in enumerate(lines[: whole.lineno]) if re.match(r"[\w>]", x)]
    cut = starts[-1] if starts else 0
    head, tail = "\n".join(lines[:cut]), "\n".join(lines[cut:])
    classes = re.findall(r"(?m)^(?:async +)?(?:def|class) +(\w+)", tail)
    assigned = re.match(r"(\w+) *[:=]", tail)
    if (
        not DEFINES.search(head)
        or BODY.match(tail)
        or not all(TEST.match(name) or EXAMPLE.match(name) for name in classes)
        or (assigned and re.search(rf"\b{assigned[1]}\b", head))
        or re.search(r"(?m)^\s+return\b", "" if classes else tail)
    ):
        return whole
    rest = _parsed(lines[:cut])
    return whole if isinstance(rest, SyntaxError) else rest


def _keep_members(earlier: Statement, later: Statement) -> None:
    """A class that is shown twice, each time with other methods, has them all."""
    keys = {member.key for member in later.members}
    later.members[:0] = [x for x in earlier.members if x.name and x.key not in keys]


def _uses(statement: Statement, defined: set[str]) -> bool:
    shows = statement.kind == "script" and SHOWS.search(statement.code)
    return bool(shows or (statement.kind == "script" and statement.needs & defined))


def _is_stub(new: Statement, names: set[str], known: set[str]) -> bool:
    """An existing definition whose body is only a sign that it stays as it is."""
    if new.is_class:
        new.members[:] = [x for x in new.members if not _is_stub(x, names, known)]
        return False
    body = [x for x in new.code.split("\n")[1:] if not x.startswith(("def ", "async def ", "@"))]
    empty = [line.strip() for line in body] in (["..."], ["pass"])
    return new.name in names and empty and new.code not in known


def _refuse_gaps(new: Statement, old: set[str]) -> None:
    """A class may leave methods out, since those are kept. A function may leave nothing out."""
    if new.is_class:
        for member in new.members:
            _refuse_gaps(member, old)
    elif new.name:
        end = new.end
        while end < len(new.source) and new.source[end].startswith(new.margin + " "):
            end += 1
        for line in map(str.strip, new.source[new.start : end]):
            if line not in old and (says_left_out(line) or DOTS.fullmatch(line)):
                raise PatchError(f"`{shown(line)}` leaves code out. Write all of `{new.name}`.")
