"""Reads expressions into the one tree that is both checked and shown."""

import ast
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from coursemake.core.errors import InputError
from coursemake.lessons.algebra import spelling
from coursemake.lessons.algebra.vocabulary import ALIASES, CONSTANTS, USAGE

LONGEST = 2000
DEEPEST = 120
OPERATORS = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.MatMult: "*",
    ast.Div: "/",
    ast.Pow: "^",
}


class Node(NamedTuple):
    """An operation and its operands."""

    head: str
    """An operator, a function, or `number`, `constant`, `variable`, `apply`, `neg`, `group`."""
    args: tuple["Node", ...] = ()
    text: str = ""
    """A number's digits, a name, or the variable that the operation binds."""

    def walk(self) -> Iterator["Node"]:
        """This node and all below it."""
        yield self
        for arg in self.args:
            yield from arg.walk()


def read(texts: Sequence[str], declared: Collection[str] = ()) -> list[Node]:
    """The trees of one claim's expressions. A `declared` name is a variable, even `E` or `I`."""
    tokens = []
    for text in texts:
        with _reading(text):
            if not text.strip() or len(text) > LONGEST:
                raise InputError("it is too long" if text.strip() else "it is empty")
            tokens.append(spelling.split(text))
    values = set(declared).union(*map(spelling.plain_names, tokens))
    trees = []
    for text, words in zip(texts, tokens, strict=True):
        with _reading(text):
            if words.count("(") != words.count(")") or words.count("[") != words.count("]"):
                raise InputError("its brackets don't match")
            syntax = ast.parse(spelling.respell(words, values), mode="eval").body
            trees.append(_value(_convert(syntax, declared, DEEPEST)))
    return trees


@contextmanager
def _reading(text: str) -> Iterator[None]:
    """Names the expression in the error."""
    shown = text if len(text) <= 80 else f"{text[:79]}…"
    try:
        yield
    except InputError as error:
        raise InputError(f"can't read {shown!r}: {error}") from None
    except (SyntaxError, RecursionError, MemoryError):
        raise InputError(f"can't read {shown!r}: it is not a well-formed expression") from None


def _convert(syntax: ast.expr, declared: Collection[str], depth: int) -> Node:
    """The whitelist: any other piece of Python is refused."""
    if depth == 0:
        raise InputError("it has too many terms or brackets")

    def each(*parts: ast.expr) -> list[Node]:
        return [_convert(part, declared, depth - 1) for part in parts]

    match syntax:
        case ast.Constant(str(text)) if spelling.NUMBER.fullmatch(text):
            return _number(text)
        case ast.Constant(str(name)) if name in CONSTANTS and name not in declared:
            return Node("constant", text=CONSTANTS[name])
        case ast.Constant(str(name)):
            return Node("variable", text=name)
        case ast.BinOp(ast.BinOp(op=ast.Div()), ast.MatMult()):
            raise InputError("a product after / is ambiguous; write a/(b*c) or (a/b)*c")
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            return _node(OPERATORS[type(op)], *each(left, right))
        case ast.UnaryOp(ast.USub(), operand):
            return _node("neg", *each(operand))
        case ast.UnaryOp(ast.UAdd(), operand):
            return each(operand)[0]
        case ast.Subscript(operand):
            return _node("factorial", *each(operand))
        case ast.Call(ast.Name("side"), [ast.Constant(str(side))]):
            return Node("side", text=side)
        case ast.Call(ast.Name("group"), [inner]):
            return _node("group", *each(inner))
        case ast.List(items) | ast.Call(ast.Name("group"), items):
            return Node("list", tuple(each(*items)))
        case ast.Call(ast.Constant(str(name)), args):
            return _call(name, each(*args))
        case ast.Call(ast.Attribute(owner, name), args) if name.removeprefix("_") in USAGE:
            return _call(name.removeprefix("_"), each(owner, *args))
    raise SyntaxError


def _number(text: str) -> Node:
    digits, _, exponent = text.lower().partition("e")
    number = Node("number", text=digits)
    if not exponent:
        return number
    power = Node("number", text=str(abs(int(exponent))))
    power = _node("neg", power) if exponent.startswith("-") else power
    return _node("*", number, _node("^", _number("10"), power))


def _value(node: Node) -> Node:
    """The node, which must stand for a value."""
    if node.head in ("list", "side"):
        raise InputError("a list or a limit's side is where a value should be")
    return node


def _node(head: str, *args: Node, text: str = "") -> Node:
    return Node(head, tuple(map(_value, args)), text)


def _call(written: str, args: list[Node]) -> Node:
    """A function's node, with its arguments checked and its other spellings resolved."""
    name = ALIASES.get(written, written)
    if name not in USAGE:
        if not args:
            raise InputError(f"{name}() needs an argument")
        return _node("apply", *args, text=name)
    if node := _known(name, args):
        return node
    raise InputError("write " + " or ".join(f"{written}({form})" for form in USAGE[name]))


def _known(name: str, args: list[Node]) -> Node | None:
    """The node for a known function, or None if it doesn't take these arguments."""
    match name, args:
        case "diff", [body, Node("variable", _, x), Node("number") as order, *more]:
            if not order.text.isdigit() or int(order.text) == 0:
                return None
            return _again(name, _node(name, body, order, text=x), more)
        case "diff", [body, Node("variable", _, x), *more]:
            return _again(name, _node(name, body, _number("1"), text=x), more)
        case "integrate", [body, Node("variable", _, x), *more]:
            return _again(name, _node("antiderivative", body, text=x), more)
        case (
            "integrate" | "Sum" | "Product",
            [body, Node("list", (Node("variable", _, x), first, last)), *more],
        ):
            return _again(name, _node(name, body, first, last, text=x), more)
        case "limit" | "subs", [body, Node("variable", _, x), point]:
            return _node(name, body, point, text=x)
        case "limit", [body, Node("variable", _, x), point, Node("side", _, side)]:
            return _node(name + side.replace("+-", ""), body, point, text=x)
        case "Matrix", [Node("list", items)] if items:
            rows = [_node("row", *(row.args if row.head == "list" else [row])) for row in items]
            if len({len(row.args) for row in rows}) > 1 or not rows[0].args:
                raise InputError("the rows of a matrix must be equally long, and not empty")
            return Node(name, tuple(rows))
        case "diff" | "integrate" | "Sum" | "Product" | "limit" | "subs" | "Matrix", _:
            return None
        case "expand" | "factor" | "simplify" | "cancel" | "together", [body]:
            return _value(body)
        case "Rational", [top, bottom]:
            return _node("/", top, bottom)
        case "exp", [power]:
            return _node("^", Node("constant", text="E"), power)
        case "cbrt", [body]:
            return _node("root", body, _number("3"))
        case "log10" | "log2", [body]:
            return _node("log", body, _number(name.removeprefix("log")))
        case "Min" | "Max", [_, _, *_]:
            return _node(name, *args)
    counts = [form.count(",") + 1 for form in USAGE[name]]
    return _node(name, *args) if len(args) in counts else None


def _again(name: str, inner: Node, more: list[Node]) -> Node | None:
    """`diff(y, x, t)` is `diff(diff(y, x), t)`, and likewise for integrals and sums."""
    return _known(name, [inner, *more]) if more else inner
