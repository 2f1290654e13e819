"""What an exercise's source shows and no run does: idle checks, a misspelt starter, a look-up."""

import ast
import re
from collections.abc import Iterator

from coursemake.coding.listing import Listing, parse
from coursemake.core.typed import suggest

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_WORK = (ast.Call, ast.BinOp, ast.AugAssign, ast.Subscript, ast.For, ast.While, ast.comprehension)


def check_tests(tests: Listing) -> None:
    """Refuse the first test or check that could never fail."""
    tree = parse(tests.text)
    faults = list(_idle_tests(tree))
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert) and isinstance(node.test, ast.Tuple) and node.test.elts:
            told = 'this asserts a tuple, which is always true; write `assert condition, "message"`'
            faults.append((node.lineno, told))
    if faults:
        raise tests.error(*min(faults))


def _idle_tests(scope: ast.Module | ast.ClassDef) -> Iterator[tuple[int, str]]:
    seen = set()
    for node in scope.body:
        if not isinstance(node, _Function | ast.ClassDef):
            continue
        if isinstance(node, ast.ClassDef):
            yield from _idle_tests(node)
        if "test" in node.name.lower() and node.name in seen:
            yield node.lineno, f"{node.name} is defined twice, so the first never runs; rename one"
        seen.add(node.name)
        is_fixture = any("fixture" in ast.unparse(one) for one in node.decorator_list)
        if isinstance(node, _Function) and node.name.startswith("test") and not is_fixture:
            yield from _idle_checks(node)


def _idle_checks(within: ast.AST) -> Iterator[tuple[int, str]]:
    """A comparison may stand alone where the test expects it to raise."""
    for node in ast.iter_child_nodes(within):
        opened = " ".join(map(ast.unparse, getattr(node, "items", ())))
        expects = re.search(r"(?i)raises|warns", opened) or hasattr(node, "handlers")
        if isinstance(node, ast.Expr) and _is_condition(node.value):
            yield node.lineno, "this line checks nothing; put `assert` before it"
        elif isinstance(node, ast.Return) and _is_condition(node.value):
            yield node.lineno, "pytest ignores what a test returns; write `assert` for `return`"
        elif not expects and not isinstance(node, _Function | ast.ClassDef):
            yield from _idle_checks(node)


def _is_condition(node: ast.expr | None) -> bool:
    match node:
        case ast.Compare() | ast.UnaryOp(ast.Not()):
            return True
        case ast.BoolOp(_, [*_, last]) | ast.Tuple([last, _]):
            return _is_condition(last)
    return False


def misnamed(starter: str, tests: str, solution: str) -> Iterator[str]:
    """Notes on what the tests use and the starter lacks, if it has a definition that none use."""
    given, solved = parse(starter), parse(solution)
    used = set(re.findall(r"\w+", tests))
    called = {one.id for one in ast.walk(solved) if isinstance(one, ast.Name)}
    spare = [name for name in _defined(given) if name not in used | called]
    for name in _defined(solved) if spare else ():
        if name in used and name not in _defined(given):
            near = next((one for one in spare if suggest(name, [one])), spare[0])
            yield f"the tests use {name}, which the starter lacks; it defines {near}"


def _defined(tree: ast.Module) -> list[str]:
    return [one.name for one in tree.body if isinstance(one, _Function | ast.ClassDef)]


def looked_up(solution: str, tests: str, statement: str) -> str:
    """A list of the tests' that a function compares with, while it computes nothing.

    A number, a text or a tuple is not evidence: `if month == 2: return 28` is honest.
    """
    inputs = {ast.dump(one) for one in ast.walk(parse(tests)) if isinstance(one, ast.List)}
    stated = set(re.findall(r"\w+", statement))
    for function in parse(solution).body:
        nodes = list(ast.walk(function)) if isinstance(function, _Function) else []
        for node in () if any(isinstance(one, _WORK) for one in nodes) else nodes:
            match node:
                case ast.Compare(ast.Name(), [ast.Eq()], [ast.List([_, _, *_]) as known]):
                    words = set(re.findall(r"\w+", ast.unparse(known)))
                    if ast.dump(known) in inputs and words - stated:
                        return f"line {node.lineno}: `{ast.unparse(node)[:80]}`"
    return ""
