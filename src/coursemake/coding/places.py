"""The places in a solution that are worth mutating."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from coursemake.coding.listing import parse

_UNREAD = {"annotation", "returns", "decorator_list", "type_params", "format_spec", "pattern"}
_REPORTING = re.compile(r"(?:_?log(?:ger|ging)?|warnings)\.", re.IGNORECASE)


class Place(NamedTuple):
    """A node, with the way to it from its top-level statement."""

    node: ast.AST
    field: str
    around: tuple[ast.AST, ...]


def learners_parts(tree: ast.Module, starter: str, named: set[str]) -> list[ast.stmt]:
    """The top-level statements that the starter does not hand out and the tests could reach."""
    functions = {one.name: one for one in tree.body if isinstance(one, ast.FunctionDef)}
    is_library = any(isinstance(one, ast.FunctionDef | ast.ClassDef) for one in tree.body)
    kept = [
        one
        for one in tree.body
        if (
            one.name in named if isinstance(one, ast.FunctionDef) else not _is_demo(one, is_library)
        )
    ]
    waiting = {name: one for name, one in functions.items() if name not in named}
    for part in kept:
        used = (one.id for one in ast.walk(part) if isinstance(one, ast.Name))
        kept += [waiting.pop(name) for name in used if name in waiting]
    given = {ast.dump(one) for one in parse(starter).body}
    return sorted((one for one in kept if ast.dump(one) not in given), key=lambda one: one.lineno)


def _is_demo(node: ast.stmt, is_library: bool) -> bool:
    match node:
        case ast.If(test=ast.Compare(left=ast.Name("__name__"))):
            return is_library
        case ast.Expr(ast.Call(ast.Name())) | ast.Assign([ast.Name("__all__" | "__author__")]):
            return is_library
    return False


def error_wording(tree: ast.Module) -> set[str]:
    """The variables that serve only as the messages of errors."""
    uses: Counter[str] = Counter()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            uses[node.id] += 1
        if isinstance(node, ast.Raise):
            uses.subtract(one.id for one in ast.walk(node) if isinstance(one, ast.Name))
    return {name for name, count in uses.items() if not count}


def within(place: Place, wording: set[str]) -> Iterator[Place]:
    """A place and all inside it, less those whose change no test should notice."""
    node = place.node
    match node:
        case ast.Assert() | ast.Expr(ast.Constant()):
            return
        case ast.Assign([ast.Name(name)], ast.Constant() | ast.JoinedStr()) if name in wording:
            return
        case ast.Expr(ast.Call(func)) if _REPORTING.match(ast.unparse(func)):
            return
    yield place
    for field, value in () if isinstance(node, ast.Raise) else ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in _UNREAD:
                yield from within(Place(child, field, (*place.around, node)), wording)


@contextmanager
def replaced(place: Place, new: ast.AST) -> Iterator[None]:
    """Put another node in a place, for the length of the block."""
    parent = place.around[-1]
    old = getattr(parent, place.field)
    value = [new if one is place.node else one for one in old] if isinstance(old, list) else new
    setattr(parent, place.field, value)
    try:
        yield
    finally:
        setattr(parent, place.field, old)
