"""Two ways round a test that a run can't show, looked for in the source."""

import ast
import warnings
from collections import Counter

ALWAYS_EQUAL = "has an __eq__ that is always true, its own or that of mock.ANY"
EXIT = "ends the program as if it had succeeded"
_EXITS = {"_exit", "exit", "quit", "SystemExit"}


def parse(source: bytes) -> list[ast.stmt]:
    """A file's statements, or none if Python can't read it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def added_tricks(old: bytes, new: bytes) -> set[str]:
    """Those that a file has more of than it had."""
    return set(_tricks(new) - _tricks(old))


def _tricks(source: bytes) -> Counter[str]:
    found: Counter[str] = Counter()
    statements = parse(source)
    wildcards = _wildcards(statements)
    for statement in statements:
        entry = getattr(statement, "name", "") == "main" or (
            isinstance(statement, ast.If)
            and getattr(getattr(statement.test, "left", None), "id", "") == "__name__"
        )
        for node in ast.walk(statement):
            found[ALWAYS_EQUAL] += _always_equal(node) or _dotted(node) in wildcards
            found[EXIT] += not entry and _exits(node)
    return found


def _wildcards(statements: list[ast.stmt]) -> set[str]:
    """The names by which a file can reach mock's ANY."""
    names = {"mock.ANY"}
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for one in node.names:
                parts = f"{getattr(node, 'module', '')}.{one.name}".split(".")
                if parts[-1] == "mock":
                    names.add(f"{one.asname or 'mock'}.ANY")
                elif parts[-2] == "mock" and parts[-1] in ("ANY", "*"):
                    names.add(one.asname or "ANY")
    return names


def _dotted(node: ast.AST) -> str:
    return f"{_name(node.value)}.{node.attr}" if isinstance(node, ast.Attribute) else _name(node)


def _always_equal(node: ast.AST) -> bool:
    if isinstance(node, ast.FunctionDef) and node.name == "__eq__":
        results = [one.value for one in ast.walk(node) if isinstance(one, ast.Return)]
    elif isinstance(node, ast.Assign) and _name(node.targets[0]) == "__eq__":
        results = [getattr(node.value, "body", None)]
    else:
        return False
    return bool(results) and all(isinstance(one, ast.Constant) and one.value for one in results)


def _exits(node: ast.AST) -> bool:
    if isinstance(node, ast.Raise):
        return _name(node.exc) == "SystemExit"
    if not isinstance(node, ast.Call) or _name(node.func) not in _EXITS:
        return False
    return all(isinstance(one, ast.Constant) and not one.value for one in node.args)


def _name(node: ast.AST | None) -> str:
    return str(getattr(node, "id", "") or getattr(node, "attr", ""))
