"""An exercise's Python as its author typed it: whether it parses, and what the tests import."""

import ast
import keyword
import re
import symtable
import sys
import threading
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Self

from coursemake.core.errors import InputError
from coursemake.core.typed import suggest

DEEPEST = 100
"""Levels of a syntax tree."""
_TAKEN = sys.stdlib_module_names | {"pytest", "py", "pluggy", "iniconfig", "packaging", "pygments"}
_RUN_BY_PYTEST = re.compile(r"conftest|sitecustomize|usercustomize")
_QUIET = threading.Lock()


def parse(code: str) -> ast.Module:
    """The tree of code that compiles. Nothing is run. Every refusal is a SyntaxError."""
    try:
        with _QUIET, warnings.catch_warnings(action="ignore"):
            compile(code, "<code>", "exec", dont_inherit=True)
            tree = ast.parse(code)
    except (RecursionError, MemoryError):
        raise SyntaxError("it is nested too deeply") from None
    except ValueError:
        raise SyntaxError("it holds characters that are not text") from None
    level: list[ast.AST] = [tree]
    for _ in range(DEEPEST):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise SyntaxError("it is nested too deeply")
    return tree


class Listing(NamedTuple):
    """The starter, the tests or the solution, and where it was typed."""

    key: str
    text: str
    name: str
    above: int
    """The lines of its file that come before it."""
    is_block: bool
    """Whether its lines are the file's. YAML joins those of any value that doesn't follow `|`."""

    @classmethod
    def read(cls, key: str, text: str, name: str, above: int = 0, *, is_block: bool = True) -> Self:
        """Code that parses, or else an InputError."""
        if fenced := re.fullmatch(r"\s*```\w*\n(.*\n)```\s*", text, re.DOTALL):
            above += text.count("\n", 0, fenced.start(1)) if is_block else 0
            text = fenced[1]
        listing = cls(key, text.rstrip() + "\n", name, above, is_block)
        try:
            parse(listing.text)
        except SyntaxError as error:
            advice = ""
            if not is_block:
                advice = f". To keep its lines, write `{key}: |` and indent the code below it"
            elif isinstance(error, TabError):
                advice = ". Indent with spaces only"
            elif error.msg.startswith("expected an indented block"):
                advice = ". A body that is left to fill in needs `pass` or `...`"
            cause = re.sub(r" on line \d+| \(detected at line \d+\)", "", error.msg)
            raise listing.error(error.lineno or 1, f"not valid Python: {cause}{advice}") from None
        return listing

    def error(self, line: int, message: str) -> InputError:
        """An error at a line of the code."""
        at = self.above + line if self.is_block else self.above
        return InputError(f"{self.name}:{at}: {self.key}: {message}")

    def defined(self) -> list[str]:
        """The names that it binds at its top level."""
        with _QUIET, warnings.catch_warnings(action="ignore"):
            symbols = symtable.symtable(self.text, "<code>", "exec").get_symbols()
        return [one.get_name() for one in symbols if one.is_local() or one.is_declared_global()]


def handed_in(tests: Listing, starter: Listing, given: str | None, where: str) -> str:
    """The name of the learner's file: the one that is `given`, or that the tests import."""
    nodes = list(ast.walk(parse(tests.text)))
    functions = (one for one in nodes if isinstance(one, ast.FunctionDef | ast.AsyncFunctionDef))
    if not any(one.name.startswith("test") for one in functions):
        raise tests.error(1, "there is no test; put each check in a function named test_…")
    imports = sorted(_imports(tests))
    if not given:
        line, module = _told(tests, starter, imports)
        if problem := unfit(module):
            raise tests.error(line, f"the learner's file can't be {module}.py: {problem}")
        return f"{module}.py"
    module = given.removesuffix(".py")
    if problem := unfit(module):
        raise InputError(f"{where}: file: it can't be {given}: {problem}")
    texts = (one.value for one in nodes if isinstance(one, ast.Constant))
    is_named = any(text == module or f"{module}.py" in str(text) for text in texts)
    if not is_named and module not in (name for _, name, _ in imports):
        others = [(line, name) for line, name, _ in imports if name not in _TAKEN]
        line, found = others[0] if others else (1, "nothing of the learner's")
        raise tests.error(line, f"they import {found}, but the learner's file is {module}.py")
    return f"{module}.py"


def check_names(tests: Listing, solution: Listing, file: str) -> None:
    """Refuse tests that import a name which the solution lacks."""
    defined = solution.defined()
    if "__getattr__" in defined or any("*" in names for _, _, names in _imports(solution)):
        return
    for line, module, names in sorted(_imports(tests)):
        for name in names if f"{module}.py" == file else ():
            if name != "*" and name not in defined:
                message = f"they import {name}, which the solution does not define."
                raise tests.error(line, message + suggest(name, defined))


def _told(
    tests: Listing, starter: Listing, imports: list[tuple[int, str, list[str]]]
) -> tuple[int, str]:
    body = parse(starter.text).body
    own = [one.name for one in body if isinstance(one, ast.FunctionDef | ast.ClassDef)]
    stem = Path(starter.name).stem
    foreign = [one for one in imports if one[1] not in _TAKEN]
    likely = [one for one in foreign if set(one[2]) & set(own) or one[1] == stem]
    found = (
        likely
        or _scripts(tests, imports)
        or foreign
        or [one for one in imports if set(one[2]) & set(own)]
    )
    modules = list(dict.fromkeys(module for _, module, _ in found))
    if not modules:
        example = f"from exercise import {', '.join(own) or '*'}"
        advice = f"begin with `{example}`, or if they run it, name it with `file:`"
        raise tests.error(1, f"they don't import the learner's file; {advice}")
    if modules[1:]:
        message = f"they import {' and '.join(modules)}; say which is the learner's, with `file:`"
        raise tests.error(found[-1][0], message)
    return found[0][0], modules[0]


def _scripts(
    tests: Listing, imports: list[tuple[int, str, list[str]]]
) -> list[tuple[int, str, list[str]]]:
    """The files that the tests run as programs, as if they imported them."""
    runs = any(module in ("subprocess", "runpy") for _, module, _ in imports)
    return [
        (node.lineno, node.value.removesuffix(".py"), [])
        for node in ast.walk(parse(tests.text))
        if runs and isinstance(node, ast.Constant) and isinstance(node.value, str)
        if re.fullmatch(r"[\w-]+\.py", node.value)
    ]


def unfit(module: str) -> str:
    """Why a module of this name could not be tested. Empty if it could."""
    if not module.isidentifier() or keyword.iskeyword(module) or len(module) > 100:
        return "Python imports only a name of letters, digits and underscores, such as leap_year.py"
    if module in _TAKEN or _RUN_BY_PYTEST.fullmatch(module) or module.startswith("__"):
        return "Python or pytest has a module of that name; choose another"
    if module.startswith("test_") or module.endswith("_test"):
        return "that is the name of a test file; choose another"
    return ""


def _imports(listing: Listing) -> Iterator[tuple[int, str, list[str]]]:
    """The line, the module and the names of each import."""
    for node in ast.walk(parse(listing.text)):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, one.name.partition(".")[0], []) for one in node.names)
        elif isinstance(node, ast.ImportFrom):
            if node.level:
                raise listing.error(node.lineno, "there is no package here; leave out the dot")
            module = (node.module or "").partition(".")[0]
            yield node.lineno, module, [one.name for one in node.names]
