"""The small changes that turn one node of a syntax tree into a likely mistake."""

import ast
import copy
from collections.abc import Iterator
from typing import TypeVar

Node = TypeVar("Node", bound=ast.AST)

EDGES: dict[type, type] = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
"""Comparisons that differ only where the two sides are equal."""
_OPPOSITES: dict[type, type] = {
    ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Gt: ast.Lt, ast.GtE: ast.LtE, ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq, ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Is: ast.IsNot, ast.IsNot: ast.Is,
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.Div: ast.Mult, ast.Pow: ast.Mult,
    ast.FloorDiv: ast.Mult, ast.Mod: ast.FloorDiv, ast.LShift: ast.RShift, ast.RShift: ast.LShift,
    ast.BitAnd: ast.BitOr, ast.BitOr: ast.BitAnd, ast.BitXor: ast.BitAnd, ast.And: ast.Or,
    ast.Or: ast.And,
}  # fmt: skip
_SWAPPED = {"min": "max", "max": "min", "any": "all", "all": "any", "sum": "max"}
_WRAPPERS = {"abs", "reversed", "round", "set", "sorted"}
_TIDIERS = {"casefold", "copy", "lower", "lstrip", "replace", "rstrip", "strip", "title", "upper"}


def changes(node: ast.AST, *, is_condition: bool) -> Iterator[ast.AST]:
    """What may stand in a node's place. The node itself is left as it is."""
    if isinstance(node, ast.stmt):
        yield from _of_statement(node)
    elif isinstance(node, ast.expr):
        yield from _of_expression(node)
        if is_condition and not isinstance(node, ast.Constant):
            yield from (ast.Constant(True), ast.Constant(False))
            if not isinstance(node, ast.Compare | ast.UnaryOp):
                yield ast.UnaryOp(ast.Not(), node)


def _of_statement(node: ast.stmt) -> Iterator[ast.stmt]:
    match node:
        case ast.Return(ast.Compare() | ast.UnaryOp(ast.Not()) | ast.BoolOp(ast.And())):
            yield from (ast.Return(ast.Constant(value)) for value in (True, False))
        case ast.Return(ast.Constant() | None):
            pass
        case ast.Return():
            yield ast.Return(ast.Constant(0))
        case ast.AugAssign():
            yield ast.Pass()
            if opposite := _OPPOSITES.get(type(node.op)):
                yield _with(node, op=opposite())
        case ast.Expr(ast.Constant()):
            pass
        case ast.Expr() | ast.Assign() | ast.Raise() | ast.Break() | ast.Continue() | ast.Delete():
            yield ast.Pass()


def _of_expression(node: ast.expr) -> Iterator[ast.expr]:
    match node:
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                for other in filter(None, (EDGES.get(type(op)), _OPPOSITES[type(op)])):
                    yield _with(node, ops=[*ops[:at], other(), *ops[at + 1 :]])
        case ast.BinOp(op=op) if type(op) in _OPPOSITES:
            yield _with(node, op=_OPPOSITES[type(op)]())
            if isinstance(op, ast.Div):
                yield _with(node, op=ast.FloorDiv())
        case ast.BoolOp(joint, values):
            yield _with(node, op=_OPPOSITES[type(joint)]())
            for at in range(len(values)):
                rest = [*values[:at], *values[at + 1 :]]
                yield _with(node, values=rest) if rest[1:] else rest[0]
        case ast.UnaryOp(ast.Not() | ast.USub() | ast.Invert(), operand):
            yield operand
        case ast.Constant(bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(int(number) | float(number)) if abs(number) < 1e15:
            yield ast.Constant(number + 1)
            lower = ast.Constant(abs(number - 1))
            yield lower if number >= 1 else ast.UnaryOp(ast.USub(), lower)
        case ast.Constant(str(text)):
            yield ast.Constant("" if text else "?")
        case ast.Call(ast.Name(name)) if name in _SWAPPED:
            yield _with(node, func=ast.Name(_SWAPPED[name]))
        case ast.Call(ast.Name(name), [first, *_]) if name in _WRAPPERS:
            yield first
        case ast.Call(ast.Attribute(subject, method)) if method in _TIDIERS:
            yield subject


def _with(node: Node, **fields: object) -> Node:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
