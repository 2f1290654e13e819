"""Which tests must pass: those of the initial tree, less those that excuse themselves."""

import ast
import re
from collections.abc import Callable, Iterator

from coursemake.coding.pytest_run import Tested
from coursemake.coding.tricks import parse
from coursemake.coding.verify_command import Command

_MARKS = re.compile(rb"skip|xfail|expectedFailure|pytestmark")


def expected(
    command: Command, first: Tested, last: Tested, source: Callable[[str], bytes]
) -> list[str]:
    """The ids that `last` must have passed, given the run on the initial tree.

    A file that could not be collected then, as when it imports what is still to be written, is
    judged by its source.
    """
    excused = first.said("excused")
    wanted = [name for name in first.said("test") if name not in excused]
    known = {_file(name) for name in first.said("test", "marked", "deselected", "excused")}
    marked, left = last.said("marked"), last.said("deselected", "excused")
    wanted += [name for name in last.said("test") if _file(name) not in known and name not in left]
    cases: dict[str, list[str]] = {}
    for name in last.said("test", "marked", "deselected"):
        cases.setdefault(name.partition("[")[0], []).append(name)
    for file in first.said("file") | last.said("file"):
        if file in known or file in left:
            continue
        for test, may_be_marked in _written(source(file), plain=command.framework == "pytest"):
            absent = [] if _picks(command) else [f"{file}::{test}"]
            found = cases.get(f"{file}::{test}", absent)
            wanted += [n for n in found if n not in left and not (may_be_marked and n in marked)]
    return list(dict.fromkeys(wanted))


def only_defines(source: bytes) -> bool:
    """Whether a script has tests, and nothing that could call them."""
    definitions = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
    rest = [statement for statement in parse(source) if not isinstance(statement, definitions)]
    calls = any(isinstance(node, ast.Call) for statement in rest for node in ast.walk(statement))
    return not calls and any(_written(source, plain=True))


def _file(name: str) -> str:
    return name.partition("::")[0]


def _picks(command: Command) -> bool:
    """Whether the command names single tests, so that the others of their file go unreported."""
    if command.framework == "pytest":
        return any("::" in word for word in command.arguments)
    return any(re.match(r"-k|(?:[\w.]+\.)?[A-Z]\w*(?:\.\w+)?$", word) for word in command.arguments)


def _written(source: bytes, *, plain: bool) -> Iterator[tuple[str, bool]]:
    """Each test in a file, and whether the file may have marked it. `plain` ones are pytest's."""
    marks = bool(_MARKS.search(source))

    def within(body: list[ast.stmt], prefix: str, marked: bool) -> Iterator[tuple[str, bool]]:
        for node in body:
            if not isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
                continue
            decorators = [ast.unparse(one).partition("(")[0] for one in node.decorator_list]
            may = marked or any(not one.endswith("parametrize") for one in decorators)
            if isinstance(node, ast.ClassDef):
                case = any(ast.unparse(base).endswith("TestCase") for base in node.bases)
                made = any(getattr(one, "name", "") == "__init__" for one in node.body)
                if case or (plain and node.name.startswith("Test") and not made):
                    yield from within(node.body, f"{prefix}{node.name}::", may)
                continue
            fixture = any(one.endswith("fixture") for one in decorators)
            if node.name.startswith("test") and (plain or prefix) and not fixture:
                yield prefix + node.name, may

    if b"__test__" not in source:
        yield from within(parse(source), "", marks)
