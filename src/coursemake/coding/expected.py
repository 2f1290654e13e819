"""Which tests must pass: those of the initial tree, less those that excuse themselves."""

import ast
import re
from collections.abc import Callable, Iterator

from coursemake.coding.pytest_run import Tested
from coursemake.coding.tricks import parse
from coursemake.coding.verify_command import Command

_MARKS = re.compile(rb"skip|xfail|expectedFailure|pytestmark")
_SKIP = re.compile(
    r"(?:pytest\.(?:skip|xfail)|self\.skipTest|raise (?:unittest\.)?SkipTest)\((?:'[^']*')?\)"
    r"|(?:\w+ = )?pytest\.importorskip\('[\w.]+'\)"
)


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
    bound = {name for name, at in last.said("skipped at").items() if _always_skips(at, source)}
    return _renamed([n for n in dict.fromkeys(wanted) if n not in bound], first, last, source)


def _renamed(
    wanted: list[str], first: Tested, last: Tested, source: Callable[[str], bytes]
) -> list[str]:
    """The ids, with a new case that passed for each case of the same test that is gone.

    A case's id may come from the code under test, the clock or chance.
    """
    old, now = (run.said("test", "marked", "deselected") for run in (first, last))
    fresh: dict[str, list[str]] = {}
    for name in last.passed:
        if name not in old and "[" in name:
            fresh.setdefault(name.partition("[")[0], []).append(name)
    gone = {name.partition("[")[0] for name in wanted if name not in now}
    spare = {test: fresh[test] for test in gone & fresh.keys() if not _spelled_out(test, source)}
    return [n if n in now else (spare.get(n.partition("[")[0]) or [n]).pop() for n in wanted]


def _spelled_out(test: str, source: Callable[[str], bytes]) -> bool:
    """Whether a test's cases are all literals, so that their ids can't honestly change."""
    arguments = [
        argument
        for function in _functions(source(_file(test)))
        for one in function.decorator_list
        if function.name == test.rpartition("::")[2] and isinstance(one, ast.Call)
        for argument in [*one.args, *one.keywords]
        if ast.unparse(one.func).endswith("parametrize")
    ]
    nodes = [node for argument in arguments for node in ast.walk(argument)]
    return bool(nodes) and all(getattr(node, "id", "pytest") == "pytest" for node in nodes)


def _always_skips(place: str, source: Callable[[str], bytes]) -> bool:
    """Whether `file:line` is a skip that its function can't get past, whatever the code does."""
    file, _, line = place.rpartition(":")
    for function in _functions(source(file)):
        for statement in function.body:
            if str(statement.lineno) == line and _SKIP.fullmatch(ast.unparse(statement)):
                returns = (one for one in ast.walk(function) if isinstance(one, ast.Return))
                return all(one.lineno > statement.lineno for one in returns)
    return False


def _functions(source: bytes) -> list[ast.FunctionDef | ast.AsyncFunctionDef]:
    nodes = (node for statement in parse(source) for node in ast.walk(statement))
    return [node for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]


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
