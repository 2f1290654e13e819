"""Code with the output that the notes give for it."""

import ast
import builtins
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from coursemake.lessons.extract.notes import TEACHING, Notes
from coursemake.lessons.lesson import Claim
from coursemake.sources.document import Block, passage

PYTHON = ("python", "py", "python3", "ipython", "ipython3", "pycon")
_UNSTEADY = {"input", "open", "id", "hash", "dir", "help", "exec", "eval", "globals", "locals"}
_LAZY = {"range", "map", "filter", "zip", "keys", "values", "items", "reversed", "enumerate"}


class Cell(NamedTuple):
    """A piece of code, and what the notes say that it prints."""

    block: Block
    code: str
    output: str | None
    words: str
    """Both, as they stand in the notes."""


def cells(block: Block) -> Iterator[Cell]:
    """A code block as one cell or, for a `>>>` transcript, as a cell for each output."""
    rows = block.text.split("\n")
    start = next((n for n, row in enumerate(rows) if row.startswith(">>>")), None)
    if start is None:
        yield Cell(block, block.text, block.output, passage([block]))
        return
    code: list[str] = []
    output: list[str] = []
    for index in range(start, len(rows) + 1):
        row = rows[index] if index < len(rows) else ">>>"
        if row.startswith(">>>") and (output or index == len(rows)):
            words = passage([block.replace(text="\n".join(rows[start:index]), output=None)])
            yield Cell(block, "\n".join(code).strip("\n"), "\n".join(output).strip() or None, words)
            code, output, start = [], [], index
        if row.startswith((">>>", "...")) and not output:
            code.append(row[4:])
        else:
            output.append(row)


def code_claims(notes: Notes) -> Iterator[Claim]:
    """A claim for each piece of code that is shown with its output."""
    for stretch in notes.having(*TEACHING, "example"):
        for block in stretch.blocks:
            for cell in cells(block) if block.kind == "code" else ():
                if cell.output and cell.code:
                    python = is_python(block)
                    yield notes.claim(
                        "code",
                        cell.words,
                        block,
                        stretch,
                        code=cell.code,
                        output=cell.output,
                        language="python" if python else block.language,
                        standalone=python and _stands_alone(cell.code),
                    )


def is_python(block: Block) -> bool:
    """Whether a block is Python code."""
    return block.kind == "code" and (block.language in PYTHON or block.text.startswith(">>>"))


def _stands_alone(code: str) -> bool:
    """Whether a reader can work out the output from this code alone, in any version of Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    bound: set[str] = set()
    used: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom | ast.Set | ast.SetComp):
            return False
        if isinstance(node, ast.Call) and _name(node) == "print" and any(map(_lazy, node.args)):
            return False
        if isinstance(node, ast.Expr) and _lazy(node.value):
            return False
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            bound.add(node.name)
        elif isinstance(node, ast.arg):
            bound.add(node.arg)
    names = [node for node in nodes if isinstance(node, ast.Name)]
    updated = {id(node.target) for node in nodes if isinstance(node, ast.AugAssign)}
    assigned = {
        id(target): node.end_lineno or node.lineno
        for node in nodes
        if isinstance(node, ast.Assign)
        for target in node.targets
    }
    first_bound: dict[str, float] = dict.fromkeys(bound, 0)
    for name in names:
        if isinstance(name.ctx, ast.Store) and id(name) not in updated:
            at = assigned[id(name)] + 0.5 if id(name) in assigned else name.lineno
            first_bound[name.id] = min(at, first_bound.get(name.id, at))
    for name in names:
        read = not isinstance(name.ctx, ast.Store) or id(name) in updated
        if read and first_bound.get(name.id, name.lineno + 1) > name.lineno:
            used.add(name.id)
    return (
        not used & _UNSTEADY
        and all(hasattr(builtins, name) for name in used - {"_"})
        and ("_" not in used)
    )


def _name(call: ast.Call) -> str:
    return str(getattr(call.func, "id", getattr(call.func, "attr", "")))


def _lazy(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and _name(node) in _LAZY
