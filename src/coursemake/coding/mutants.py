"""Mutants of a solution: copies with one small mistake each, in the parts that a learner writes."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from coursemake.coding.changes import EDGES, changes
from coursemake.coding.listing import parse
from coursemake.coding.places import Place, error_wording, learners_parts, replaced, within
from coursemake.core.exercise import Program
from coursemake.core.files import digest

MOST = 60
"""Mutants of one solution."""
_MOST_A_LINE = 20
_MOST_A_TABLE = 4
_WEIGHED = 2000
"""Places in one solution that are considered."""
_ONE_ANSWER = """
def _one_answer(function, first=[], depth=[0]):
    import copy, functools
    @functools.wraps(function)
    def call(*arguments, **named):
        depth[0] += 1
        try:
            value = function(*arguments, **named)
        finally:
            depth[0] -= 1
        if depth[0]:
            return value
        first[:] = first or [copy.deepcopy(value)]
        return copy.deepcopy(first[0])
    return call
{0} = _one_answer({0})
"""

Edge = tuple[int, int, int, int]
"""A `<`, `<=`, `>` or `>=`: where its right side begins and ends, as lines and columns."""


class Mutant(NamedTuple):
    """A solution with one mistake."""

    line: int
    change: str
    mark: str
    """Names it under `equivalent`. It stays the same when other lines are edited."""
    code: str
    edge: Edge | None = None
    """The comparison whose boundary it moves."""
    is_threshold: bool = False
    """Whether that boundary is a number that the code states."""
    guard: int = 0
    """The line of the `if` that it lies in, where that only returns or raises."""
    removes_guard: bool = False
    is_precaution: bool = False
    """Whether that `if` raises or looks for an empty input, and so is not a case of the problem."""
    is_constant: bool = False
    """Whether it gives one answer to every call."""

    def __str__(self) -> str:
        return f"line {self.line}: {self.change} [{self.mark}]"


def mutants(solution: str, program: Program) -> list[Mutant]:
    """At most `MOST` distinct mutants, by line. The same solution always has the same ones."""
    tree = parse(solution)
    plain = ast.unparse(tree)
    named = set(re.findall(r"\w+", program.tests + program.starter))
    parts = learners_parts(tree, program.starter, named)
    found = [
        Mutant(one.lineno, change, _mark(change), plain + _ONE_ANSWER.format(one.name),
               is_constant=True)
        for one in parts
        if isinstance(one, ast.FunctionDef) and one.name in named and _varies(one)
        for change in [f"{one.name}() gives its first answer to every call"]
    ][: MOST // 2]  # fmt: skip
    wording = error_wording(tree)
    places = [place for part in parts for place in within(Place(part, "body", (tree,)), wording)]
    room: Counter[object] = Counter()
    seen = {plain}
    for mutant, place, new in sorted(_candidates(places), key=lambda one: one[0].mark):
        table = next((one for one in place.around if _is_table(one)), None)
        if len(found) >= MOST or room[mutant.line] >= _MOST_A_LINE or room[table] >= _MOST_A_TABLE:
            continue
        with replaced(place, new):
            code = ast.unparse(tree)
        if code not in seen and _compiles(code):
            seen.add(code)
            room.update(filter(None, (mutant.line, table)))
            found.append(mutant._replace(code=code))
    return sorted(found, key=lambda one: (one.line, one.change, one.mark))


def _varies(function: ast.FunctionDef) -> bool:
    """Whether a function takes arguments and may return more than one value."""
    nodes = list(ast.walk(function))
    values = [one.value for one in nodes if isinstance(one, ast.Return) and one.value]
    is_fixed = len({*map(ast.dump, values)}) < 2 and all(type(v) is ast.Constant for v in values)
    takes = any(isinstance(one, ast.arg) for one in ast.walk(function.args))
    return takes and not is_fixed and not any(isinstance(one, ast.Yield) for one in nodes)


def _candidates(places: list[Place]) -> Iterator[tuple[Mutant, Place, ast.AST]]:
    """Each change, described, but with no code yet."""
    repeats: Counter[str] = Counter()
    for place in places[:: 1 + len(places) // _WEIGHED]:
        node, parent = place.node, place.around[-1]
        if not isinstance(node, ast.stmt | ast.expr):
            continue
        is_condition = place.field in ("test", "ifs")
        guard = next((one for one in (node, *place.around[::-1]) if _is_guard(one)), None)
        shown = node if is_condition or not isinstance(node, ast.Constant) else _context(place)
        for new, _ in zip(changes(node, is_condition=is_condition), range(MOST), strict=False):
            with replaced(place, new):
                after = ast.unparse(new if shown is node else shown)
            change = _told(ast.unparse(shown), "" if isinstance(new, ast.Pass) else after)
            repeats[change] += 1
            mutant = Mutant(node.lineno, change, _mark(change, repeats[change]), "")
            if is_condition and after in ("True", "False"):
                told = change.removesuffix(f"becomes `{after}`")
                mutant = mutant._replace(change=f"{told}is taken to be always {after.lower()}")
            if isinstance(guard, ast.If):
                is_off = parent is guard and is_condition and after == "False"
                mutant = mutant._replace(
                    guard=guard.lineno, removes_guard=is_off, is_precaution=_is_precaution(guard)
                )
            yield _at_edge(mutant, place, new), place, new


def _at_edge(mutant: Mutant, place: Place, new: ast.AST) -> Mutant:
    node = place.node
    compare = place.around[-1] if isinstance(node, ast.Constant) else node
    if not isinstance(compare, ast.Compare):
        return mutant
    sides = [compare.left, *compare.comparators]
    for at, op in enumerate(compare.ops):
        left, right = sides[at : at + 2]
        is_shifted = isinstance(new, ast.Compare) and type(new.ops[at]) is EDGES.get(type(op))
        if type(op) in EDGES and (is_shifted or node in (left, right)):
            edge = (
                right.lineno,
                right.col_offset,
                right.end_lineno or 0,
                right.end_col_offset or 0,
            )
            stated = (re.fullmatch(r"-?[\d.]+|[A-Z_]{2,}", ast.unparse(s)) for s in (left, right))
            return mutant._replace(edge=edge, is_threshold=any(stated))
    return mutant


def _context(place: Place) -> ast.AST:
    """The small expression or statement that shows which constant is meant."""
    for one in place.around[::-1]:
        if _is_table(one) or (isinstance(one, ast.stmt) and hasattr(one, "body")):
            break
        if not isinstance(one, ast.Slice | ast.UnaryOp | ast.keyword | ast.comprehension):
            return one
    return place.node


def _is_table(node: ast.AST) -> bool:
    return len(getattr(node, "elts", ()) or getattr(node, "keys", ())) > 3


def _is_guard(node: ast.AST) -> bool:
    if not isinstance(node, ast.If) or node.orelse:
        return False
    return isinstance(node.body[-1], ast.Raise | ast.Return) and len(node.body) < 3


def _is_precaution(guard: ast.If) -> bool:
    stated = (one.value for one in ast.walk(guard.test) if isinstance(one, ast.Constant))
    is_plain = not any(isinstance(one, ast.BinOp) for one in ast.walk(guard.test))
    is_empty = is_plain and all(value in (None, "", 0, 1) for value in stated)
    return is_empty or isinstance(guard.body[-1], ast.Raise)


def _compiles(code: str) -> bool:
    try:
        parse(code)
    except SyntaxError:
        return False
    return True


def _told(before: str, after: str) -> str:
    """A change in words. Of long code, the stretch that differs."""
    same = next((at for at, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), 0)
    start = same - 30 if same > 50 else 0
    old, new = (
        "…" * bool(start) + text[start : start + 70] + "…" * (len(text) > start + 70)
        for text in (before, after)
    )
    return f"`{old}` becomes `{new}`" if after else f"`{old}` is dropped"


def _mark(change: str, repeat: int = 1) -> str:
    return "m" + digest(change, repeat)[:6]
