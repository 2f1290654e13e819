"""Recognising code, and a program's output, in formats that have no markup for either."""

import ast
import builtins
import re
import textwrap
import warnings
from collections.abc import Sequence

_MONOSPACE = re.compile(
    r"mono(?!type|ton)|courier|consol|menlo|monaco|typewriter|code(?!c)|cascadia|iosevka|fixedsys"
    r"|letter ?gothic|nimbusmon|^(?:cm|ec|sf|tx)i?tt",
    re.IGNORECASE,
)
_PYTHON = re.compile(
    r"^ *(?:def \w+\(.*\).*:|class \w+(?:\(.*\))?:|for [\w, ]+ in .*:|elif .*:|else ?:|try ?:"
    r"|from [\w.]+ import \w.*|import [\w.]+(?: as \w+)?|print\(.*\)) *$",
    re.MULTILINE,
)
_PROMPT = re.compile(r"^ *>>>(?: |$)", re.MULTILINE)
_NUMBERS = re.compile(r"(?:[-\d\s.,()\[\]]|True|False|None)+")
_LONGEST = 20_000


def is_monospace(font: str) -> bool:
    """Whether a font's name is that of a fixed-width family."""
    return bool(_MONOSPACE.search(font))


def is_typewritten(lines: Sequence[tuple[str, bool]]) -> bool:
    """Whether a document's prose is in a fixed-width font. Each line says if it is in one."""
    typed = "\n".join(text for text, mono in lines if mono)
    mostly = len(typed) > 0.9 * sum(len(text) for text, _ in lines)
    return mostly and sum(map(typed.count, "=(){}[]<>;_$")) < 0.02 * len(typed)


def tidy(text: str) -> str:
    """Code without its common margin, trailing spaces and outer blank lines."""
    lines = text.replace("\u00a0", " ").split("\n")
    return textwrap.dedent("\n".join(line.rstrip() for line in lines)).strip("\n")


def language(code: str) -> str:
    """`pycon`, `python`, or nothing where that is not evident."""
    if _PROMPT.search(code):
        return "pycon"
    if len(code) > _LONGEST or re.search(r"^\$ |;$|\) ?\{$|<-", code, re.MULTILINE):
        return ""
    tree = _parsed(code)
    acts = tree and any(isinstance(node, ast.Call | ast.List | ast.If) for node in ast.walk(tree))
    return "python" if _PYTHON.search(code) or (acts and re.search(r"= |:\n", code)) else ""


def is_code(text: str) -> bool:
    """Whether text in an ordinary font is code all the same. `F = m * a` is not."""
    quoted = re.search(r"""\w\(["']""", text)
    return bool(_PROMPT.match(text) or ((_PYTHON.search(text) or quoted) and _parsed(text)))


def could_print(code: str, output: str) -> bool:
    """Whether each line is made of numbers, or starts with a string that this code holds."""
    tree = _parsed(code)
    if tree is None or not re.search(r"\b(?:print|input)\(", code):
        return False
    strings = tuple(filter(None, map(_string, ast.walk(tree))))
    lines = [line.strip() for line in output.split("\n") if line.strip()]
    return all(line.startswith(strings) or _NUMBERS.fullmatch(line) for line in lines)


def is_whole_output(code: str, output: str) -> bool:
    """Whether nothing suggests that the code is a fragment, or that the output is abridged."""
    tree = _parsed(code)
    if tree is None or re.search(r"\binput\(|\bopen\(|print\(\)|\\n", code) or _is_fragment(tree):
        return False
    defined = {node.name: node.body for node in tree.body if isinstance(node, ast.FunctionDef)}
    inner = {name: _calls(body) for name, body in defined.items()}
    made = [c for call in _calls(tree.body) for c in inner.get(ast.unparse(call.func), [call])]
    prints = [call for call in made if ast.unparse(call.func) == "print"]
    printed = (_string(argument) for call in prints for argument in call.args)
    return (
        not re.search(r"\.\.\.|…|⋮|Traceback", output)
        and output.count("\n") + 1 >= len(prints)
        and all(text in output for text in printed)
    )


def _calls(body: list[ast.stmt]) -> list[ast.Call]:
    """The calls that are made whatever the conditions."""
    values = (node.value for node in body if isinstance(node, ast.Expr))
    return [value for value in values if isinstance(value, ast.Call)]


def _is_fragment(tree: ast.Module) -> bool:
    known, used = set(vars(builtins)), set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Load()):
                used.add(name)
            case ast.Name(id=name) | ast.arg(arg=name):
                known.add(name)
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                known.add(name)
            case ast.alias():
                known.add(node.asname or node.name.partition(".")[0])
    return not used <= known


def _string(node: ast.AST) -> str:
    return (
        node.value.strip() if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
    )


def _parsed(code: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code) if len(code) <= _LONGEST else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
