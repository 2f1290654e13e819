"""Whether an exercise's tests are strong enough: they run on every mutant, and a rule decides.

Two kinds of survivor don't count, since they are usually equivalent to the solution. One moves a
boundary that a test lies exactly on. The other is in a needless guard of a model's solution.
"""

import ast
import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from coursemake.coding.attempt import under_test, verify
from coursemake.coding.listing import parse
from coursemake.coding.mutants import Edge, Mutant
from coursemake.core.errors import GateError
from coursemake.core.exercise import Program
from coursemake.core.files import resource
from coursemake.core.ports import Limits, Shell

ENOUGH = 75
"""The percentage of mutants that the tests must reject."""


class Trials(NamedTuple):
    """What the tests made of a solution's mutants."""

    ends: dict[Mutant, str]
    """Of each: `passed`, `failed`, `crashed` or `endless`."""
    met: frozenset[Edge]
    """The solution's comparisons whose two sides were equal in some test."""


class Strength(NamedTuple):
    """The rule's finding."""

    counted: int
    rejected: int
    survivors: list[Mutant]
    """All that are not marked as equivalent, whether or not they count."""
    weakness: str
    """Empty if the tests are strong enough."""


def try_mutants(
    program: Program, solution: str, mutants: Sequence[Mutant], shell: Shell, limits: Limits
) -> Trials:
    """Run the tests on every mutant, in one command. A GateError if that gives no verdict."""
    # The second is no mutant. If it failed, so would the rest, whatever their mistakes.
    versions = [solution, ast.unparse(parse(solution)), *(one.code for one in mutants)]
    arguments = ["-p", "no:cacheprovider", "--disable-plugin-autoload", verify(program)[-1]]
    job = {"file": program.file, "versions": versions, "arguments": arguments}
    driver = resource("coding/mutant_driver.py").read_text("utf-8")
    with under_test(program, solution) as folder:
        (folder / "job.json").write_text(json.dumps(job), "utf-8")
        finished = shell(["python", "-c", driver], folder, limits._replace(output=1_000_000))
    if finished.stopped:
        raise GateError(f"the run of the mutants was stopped: {finished.stopped}")
    reports = [json.loads(line) for line in finished.output.splitlines() if line[:7] == '{"end":']
    if len(reports) != len(versions) or reports[1]["end"] != "passed":
        raise GateError(
            "the solution passed the tests once, but not when it was run beside its mutants; "
            "make the tests independent of chance, the clock and the code's comments"
        )
    ends = {one: report["end"] for one, report in zip(mutants, reports[2:], strict=True)}
    return Trials(ends, frozenset(map(tuple, reports[0]["met"])))


def weigh(trials: Trials, equivalent: Collection[str], *, by_model: bool) -> Strength:
    """Apply the rule. Survivors that are probably equivalent are listed, but don't count."""
    rejected = [one for one, end in trials.ends.items() if end != "passed"]
    survivors = [
        one for one, end in trials.ends.items() if end == "passed" and one.mark not in equivalent
    ]
    entered = {one.guard for one in rejected if one.line > one.guard}
    needless = (one for one in survivors if one.removes_guard and by_model)
    idle = {one.guard for one in needless if one.is_precaution or one.guard in entered}
    counted = [one for one in survivors if one.edge not in trials.met and one.guard not in idle]
    tested = trials.met | {one.edge for one in rejected}
    untested = sorted({one.line for one in counted if one.is_threshold and one.edge not in tested})
    total = len(rejected) + len(counted)
    weakness = ""
    if not rejected:
        weakness = "the tests reject no mutant of the solution"
    elif any(one.is_constant for one in counted):
        weakness = "the tests accept a function that always gives the same answer"
    elif untested:
        weakness = f"no test lies on the boundary that line {untested[0]} of the solution draws"
    elif 100 * len(rejected) < ENOUGH * total:
        weakness = f"the tests reject {len(rejected)} of {total} mutants, and need {ENOUGH}%"
    return Strength(total, len(rejected), survivors, weakness)
