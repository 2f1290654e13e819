"""Telling a reply's code from the examples and tests that come with it."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator

from rapidfuzz import fuzz, process

from coursemake.coding.patches.python.statements import Statement

TEST = re.compile(r"[Tt]est(s?$|s?_|s?[A-Z])|.*(Tests?|TestCase|_tests?)$")
EXAMPLE = re.compile(r"main$|demo|example|run_(tests|examples)")
SHOWS = re.compile(r"\b(p?print|input|exit)\(|^\s*assert |\b(unittest|doctest|pytest)\.", re.M)
ALIKE = 70


def everything(statements: list[Statement]) -> Iterator[Statement]:
    """The statements and all that is nested in their definitions."""
    for statement in statements:
        yield statement
        yield from everything(statement.members)


def counterparts(given: list[Statement], current: list[Statement]) -> dict[Statement, Statement]:
    """For each of the reply's statements, the one in the file that it is a version of."""
    by_key = defaultdict(list)
    for statement in current:
        by_key[statement.key].append(statement)
    pairs: dict[Statement, Statement] = {}
    for statement in reversed(given):
        if twins := by_key.get(statement.key):
            same = [twin for twin in twins if twin.code == statement.code]
            pairs[statement] = (same or twins)[-1]
            twins.remove(pairs[statement])
    paired = set(pairs.values())
    left = {old: old.code for old in current if old.kind == "script" and old not in paired}
    for statement in given:
        if statement.kind == "script" and statement not in pairs and left:
            close = process.extractOne(statement.code, left, scorer=fuzz.ratio, score_cutoff=ALIKE)
            if close:
                pairs[statement] = close[2]
                del left[close[2]]
    return pairs


def without_demonstration(
    given: list[Statement], current: list[Statement], module: str
) -> list[Statement]:
    """What the file has a version of, the new definitions, and all that those need."""
    tests_belong = any(TEST.match(name) for name in (module, *(old.name for old in current)))
    defined = {name for x in (*given, *current) if x.kind == "definition" for name in x.binds}
    names = {old.name for old in everything(current)}
    pairs = counterparts(given, current)
    # A reply that shows only a part of the file has its own examples, however like the file's.
    covers = {x.name for x in current} <= {x.name for x in given} | {""}
    imported = {name for x in (*given, *current) if x.kind == "import" for name in x.binds}
    shown = {n for x in given if x.kind == "script" or TEST.match(x.name) for n in x.needs}

    def belongs(statement: Statement) -> bool:
        if statement.kind == "definition":
            checks = statement.name in shown and SHOWS.search(statement.code)
            calls = statement.needs & defined - statement.binds
            shows = calls and (checks or EXAMPLE.match(statement.name))
            tests = TEST.match(statement.name) and not tests_belong
            return statement.name in names or not (tests or (shows and any(names)))
        if statement in pairs:
            return statement.kind != "script" or covers
        if statement.kind == "docstring":
            return statement is given[0]
        if statement.kind == "import":
            return bool(re.search(r"__future__|\*", statement.code))
        if statement.is_main or SHOWS.search(statement.code) or statement.needs & defined:
            return False
        if statement.kind == "constant":
            return all(
                x.startswith("__") or (x.isupper() and x not in shown) for x in statement.binds
            )
        return bool(_altered(statement) & imported)

    offered = [x for x in given if not _imports_itself(x, module, defined) or x in pairs]
    kept = {statement for statement in offered if belongs(statement)}
    provided = {name for old in current if old.kind != "import" for name in old.binds}
    suppliers = defaultdict(list)
    for statement in offered:
        tries_out = statement.kind == "script" and (
            SHOWS.search(statement.code)
            or (isinstance(statement.node, ast.Expr) and _altered(statement) & defined)
        )
        if not tries_out and not statement.is_main:
            for name in statement.binds | _altered(statement):
                suppliers[name].append(statement)
    wanted = [name for statement in kept for name in statement.needs]
    wanted += [name for old in current for name in old.needs - provided]
    while wanted:
        for statement in suppliers.pop(wanted.pop(), []):
            if statement not in kept:
                kept.add(statement)
                wanted += statement.needs
    return [statement for statement in given if statement in kept]


def _altered(statement: Statement) -> set[str]:
    """The names whose objects a statement may set up, as `TABLE[k] = v` and `random.seed(n)` do."""
    if statement.kind != "script":
        return set()
    names = set()
    for node in ast.walk(statement.node):
        target: ast.AST | None = None
        if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
            target = node
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            target = node.value.func if isinstance(node.value.func, ast.Attribute) else None
        if target and (root := re.match(r"\w+", ast.unparse(target))):
            names.add(root[0])
    return names


def _imports_itself(statement: Statement, module: str, defined: set[str]) -> bool:
    """A copy of the tests imports the code, under the module's name or under an invented one."""
    if isinstance(statement.node, ast.ImportFrom):
        own = (statement.node.module or "").rpartition(".")[2] == module
        return bool(statement.binds & defined) or (own and not statement.binds)
    return isinstance(statement.node, ast.Import) and statement.code == f"import {module}"
