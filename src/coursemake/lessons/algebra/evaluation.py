"""Works out an expression's tree with SymPy. Only the worker process imports this."""

from collections.abc import Mapping
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from coursemake.lessons.algebra.expression import Node

Value = Any
"""A SymPy expression or matrix. SymPy has no type annotations."""

Scope = Mapping[str, Value]
"""What each variable and each unknown function stands for."""

MOST_DIGITS = 100_000
UNFINISHED = (sympy.Sum, sympy.Product, sympy.Integral, sympy.Limit)
MATRIX_OPERATIONS = ("group", "neg", "+", "-", "*", "/", "^", "det", "trace", "transpose")


class UndecidedError(Exception):
    """An expression has no value, or none that can be found. The message says which."""


class IntegrationConstant(sympy.Dummy):  # type: ignore[misc]
    """The constant of an indefinite integral, named after the variable of integration."""


def evaluate(node: Node, scope: Scope) -> Value:
    """The value of a tree. Every part must have one, so that `1/(1/0)` is not 0."""
    value = _evaluate(node, scope)
    if value.has(sympy.nan, sympy.zoo, sympy.AccumBounds):
        raise UndecidedError("part of it is undefined")
    if value.has(*UNFINISHED) and not value.free_symbols and not value.has(AppliedUndef):
        raise UndecidedError("SymPy finds no value for it, and it may have none")
    return value


def _evaluate(node: Node, scope: Scope) -> Value:
    match node.head:
        case "number":
            whole, _, decimals = node.text.partition(".")
            return sympy.Rational(int(whole + decimals), 10 ** len(decimals))
        case "constant":
            return getattr(sympy, node.text)
        case "variable":
            return scope[node.text]
        case "Matrix":
            rows = [[_scalar(entry, scope) for entry in row.args] for row in node.args]
            return sympy.ImmutableMatrix(rows)
        case "subs":
            return evaluate(node.args[0], {**scope, node.text: evaluate(node.args[1], scope)})
        case "diff":
            return _derivative(node, scope)
        case "antiderivative":
            return _antiderivative(node, scope)
        case "integrate" | "Sum" | "Product":
            return _accumulation(node, scope)
        case "limit" | "limit+" | "limit-":
            return _limit(node, scope)
        case "apply":
            return scope[node.text](*(_scalar(arg, scope) for arg in node.args))
    operand = evaluate if node.head in MATRIX_OPERATIONS else _scalar
    return _operate(node.head, [operand(arg, scope) for arg in node.args])


def _scalar(node: Node, scope: Scope) -> Value:
    value = evaluate(node, scope)
    if value.is_Matrix:
        raise UndecidedError("a matrix is where a number should be")
    return value


def _operate(head: str, args: list[Value]) -> Value:
    match head, args:
        case "group", [a]:
            return a
        case "neg", [a]:
            return -a
        case "+", [a, b]:
            return a + b
        case "-", [a, b]:
            return a - b
        case "*", [a, b]:
            return a * b
        case "/", [a, b]:
            if b.is_Matrix:
                raise UndecidedError("it divides by a matrix")
            return a * _power(b, sympy.S.NegativeOne)
        case "^", [a, b]:
            return _power(a, b)
        case "root", [a, n]:
            if n.is_odd and a.is_real and not a.is_nonnegative:  # The cube root of -8 is -2.
                return a * _power(abs(a), 1 / n - 1)
            return _power(a, _power(n, sympy.S.NegativeOne))
        case "log", [a, base]:
            return sympy.nan if base.is_zero else sympy.log(a, base)
        case "round", [a, *places]:
            scale = _power(sympy.Integer(10), sympy.Add(*places))
            return sympy.sign(a) * sympy.floor(abs(a) * scale + sympy.S.Half) / scale
        case "gcd" | "lcm", _ if not all(arg.is_Integer for arg in args):
            # SymPy would take them for polynomials, and make gcd(n, 2) equal 1.
            return sympy.Function(head)(*args)
    return getattr(sympy, head)(*args)


def _power(base: Value, exponent: Value) -> Value:
    if base.is_Matrix:
        return base**exponent
    if exponent.is_negative and not base.is_nonzero and sympy.simplify(base) == 0:
        raise UndecidedError("it divides by zero")
    if base.is_Rational and exponent.is_Rational:
        digits = (max(abs(base.p), base.q).bit_length() - 1) * abs(exponent) * 3 / 10
        if digits > MOST_DIGITS:
            raise UndecidedError("a number in it is too large to work out")
    return base**exponent


def _varies_freely(name: str, scope: Scope) -> bool:
    """Whether a name stands for a continuous variable of its own, on which no other depends."""
    x = scope[name]
    others = [value for key, value in scope.items() if key != name and not isinstance(value, type)]
    own = x.is_Symbol and x.name == name and not x.is_integer
    return bool(own and not any(value.has(x) for value in others))


def _derivative(node: Node, scope: Scope) -> Value:
    """Where the name stands for a number, differentiate along a fresh variable and put it in."""
    point = scope[node.text]
    signs = {
        sign: True for sign in ("real", "positive", "negative") if getattr(point, f"is_{sign}")
    }
    x = point if _varies_freely(node.text, scope) else sympy.Dummy(node.text, **signs)
    value = evaluate(node.args[0], {**scope, node.text: x})
    for _ in range(int(node.args[1].text)):
        value = value.diff(x)
        if point.is_number and value.has(sympy.sign, sympy.Heaviside):
            _approach(value, x, point, "+-")  # At a corner there is no derivative.
    return value.subs(x, point)


def _antiderivative(node: Node, scope: Scope) -> Value:
    """An integral stays as it is, because the comparison differentiates it."""
    x = scope[node.text]
    if x.is_Dummy or not _varies_freely(node.text, scope):
        raise UndecidedError("the variable of an indefinite integral must be free to vary")
    return sympy.Integral(_scalar(node.args[0], scope), x) + IntegrationConstant(node.text)


def _accumulation(node: Node, scope: Scope) -> Value:
    """A definite integral, a sum or a product. What is assumed outside doesn't bind its index."""
    first, last = (_scalar(bound, scope) for bound in node.args[1:])
    if node.head == "integrate":
        x = sympy.Dummy(node.text, real=True)
        return sympy.integrate(_scalar(node.args[0], {**scope, node.text: x}), (x, first, last))
    if any(end.is_finite and end.is_integer is False for end in (first, last)):
        raise UndecidedError("a sum or product must run between whole numbers")
    if (last - first + 1).is_extended_negative:
        raise UndecidedError("a sum or product runs backwards")
    if first.is_Integer and last.is_Integer and last - first < 200:
        scopes = ({**scope, node.text: sympy.Integer(k)} for k in range(first, last + 1))
        combine = sympy.Add if node.head == "Sum" else sympy.Mul
        return combine(*(_scalar(node.args[0], each) for each in scopes))
    if first.is_Integer:  # A closed form can hide a first term that divides by zero.
        _scalar(node.args[0], {**scope, node.text: first})
    k = sympy.Dummy(node.text, integer=True)
    term = _scalar(node.args[0], {**scope, node.text: k})
    return getattr(sympy, node.head)(term, (k, first, last)).doit()


def _limit(node: Node, scope: Scope) -> Value:
    x = sympy.Dummy(node.text, real=True)
    body = _scalar(node.args[0], {**scope, node.text: x})
    return _approach(body, x, _scalar(node.args[1], scope), node.head.removeprefix("limit") or "+-")


def _approach(body: Value, x: Value, point: Value, sides: str) -> Value:
    if any(call.has(x) for call in body.atoms(AppliedUndef)):
        raise UndecidedError("it takes the limit of an unknown function")
    first, *others = (sympy.limit(body, x, point, side) for side in sides)
    if any(other != first and sympy.simplify(other - first) != 0 for other in others):
        raise UndecidedError("the limits from the left and from the right differ")
    return first
