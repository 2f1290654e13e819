"""Python source as statements that remember their own lines."""

import ast
import re
import symtable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from coursemake.coding.patches.lines import indent

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Kind = Literal["definition", "import", "constant", "docstring", "script"]
NAME = "<reply>"
VARIANT = re.compile(r"\.(setter|deleter|register)\b|\boverload$")
WRAPPER = "if 'indented':"


@dataclass(eq=False)
class Statement:
    """It lies on `source[start:end]`, decorators included."""

    node: ast.stmt
    source: list[str]
    start: int
    end: int

    @cached_property
    def kind(self) -> Kind:
        match self.node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                return "definition"
            case ast.Import() | ast.ImportFrom():
                return "import"
            case ast.Assign(targets=[ast.Name() | ast.Tuple(), *_]) | ast.AnnAssign():
                return "constant" if self.binds else "script"
            case ast.Expr(value=ast.Constant(value=str())):
                return "docstring"
        return "script"

    @cached_property
    def code(self) -> str:
        """Its text without comments or layout."""
        return ast.unparse(self.node)

    @property
    def name(self) -> str:
        return self.node.name if isinstance(self.node, Definition) else ""

    @property
    def is_class(self) -> bool:
        return isinstance(self.node, ast.ClassDef)

    @property
    def is_main(self) -> bool:
        return isinstance(self.node, ast.If) and "__name__" in ast.unparse(self.node.test)

    @cached_property
    def key(self) -> str:
        """What two versions of one statement share."""
        if isinstance(self.node, Definition):
            marks = [x for x in map(ast.unparse, self.node.decorator_list) if VARIANT.search(x)]
            if self.name == "_" or any(mark.endswith("overload") for mark in marks):
                marks.append(ast.unparse(getattr(self.node, "args", self.node)))
            return " ".join(["def", self.name, *marks])
        if self.kind == "constant":
            return " ".join(["=", *sorted(self.binds)])
        return "main" if self.is_main else "doc" if self.kind == "docstring" else self.code

    @cached_property
    def _table(self) -> symtable.SymbolTable:
        # An inner function is looked at alone, where `nonlocal` would be an error.
        code = re.sub(r"(?m)^(\s*)nonlocal ", r"\1global ", self.code)
        return symtable.symtable(code, NAME, "exec")

    @cached_property
    def binds(self) -> set[str]:
        return {x.get_name() for x in self._table.get_symbols() if x.is_local()}

    @cached_property
    def needs_at_once(self) -> set[str]:
        """The names that it reads when it is run, and not only when it is called."""
        return _reads(self._table, calls=False)

    @cached_property
    def needs(self) -> set[str]:
        return _reads(self._table, calls=True)

    @cached_property
    def members(self) -> list["Statement"]:
        """The body of a definition, unless it is on the header's line."""
        if not isinstance(self.node, Definition):
            return []
        first = self.node.body[0]
        if self.source[first.lineno - 1].encode()[: first.col_offset].strip():
            return []
        return _statements(self.node.body, self.source)

    @property
    def margin(self) -> str:
        return indent(self.source[self.start])

    @property
    def lead(self) -> int:
        """Where the comments directly above it start."""
        at = self.start
        while at and self.source[at - 1].startswith(self.margin + "#"):
            at -= 1
        return at

    def text(self, margin: str, start: int | None = None) -> list[str]:
        """Its lines at another margin. The inside of a string that is data stays as it is."""
        nodes = list(ast.walk(self.node))
        docs = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
        data = {
            at
            for node in nodes
            if isinstance(node, ast.Constant | ast.JoinedStr) and id(node) not in docs
            if re.search("'''|\"\"\"|\\\\$", self.source[node.lineno - 1])
            for at in range(node.lineno, node.end_lineno or 0)
        }
        first = self.start if start is None else start
        own = self.margin
        return [
            line
            if at in data or not line.strip() or not line.startswith(own)
            else margin + line[len(own) :]
            for at, line in enumerate(self.source[first : self.end], first)
        ]


def parse(lines: list[str]) -> list[Statement]:
    """The top statements. Definitions may be indented, as methods are. Raises SyntaxError."""
    lines = lines.copy()
    added = 0
    while True:
        try:
            body = ast.parse("\n".join(lines), NAME).body
            break
        except SyntaxError as error:
            at = max(min(error.lineno or 1, len(lines)) - 1, 0)
            first = not any(x.strip() and not x.lstrip().startswith("#") for x in lines[:at])
            starts = first or re.match(r"\s*(def |async def |class |@)", lines[at])
            if error.msg != "unexpected indent" or not starts or added == 5:
                error.lineno, error.text = at + 1 - added, lines[at]
                raise
            lines.insert(at, WRAPPER)
            added += 1
    flat: list[ast.stmt] = []
    for node in body:
        wraps = isinstance(node, ast.If) and lines[node.lineno - 1] == WRAPPER
        flat += node.body if isinstance(node, ast.If) and wraps else [node]
    return _statements(flat, lines)


def _statements(body: list[ast.stmt], source: list[str]) -> list[Statement]:
    found: list[Statement] = []
    for node in body:
        decorators = node.decorator_list if isinstance(node, Definition) else []
        start = min([node.lineno, *(mark.lineno for mark in decorators)]) - 1
        end = node.end_lineno or start + 1
        if found and start < found[-1].end:
            # Statements that share a line can only be kept or replaced together.
            last = found.pop()
            start = last.start
            node = ast.If(ast.Name("True"), [last.node, node], [], lineno=start + 1, col_offset=0)
        found.append(Statement(node, source, start, end))
    return found


def _reads(table: symtable.SymbolTable, *, calls: bool) -> set[str]:
    top = table.get_type() == "module"
    names = {
        symbol.get_name()
        for symbol in table.get_symbols()
        if symbol.is_referenced() and (top or symbol.is_global())
    }
    for child in table.get_children():
        if calls or child.get_type() == "class" or child.get_name().endswith(("comp", "genexpr")):
            names |= _reads(child, calls=calls)
    return names
