"""The proof of an exercise: the starter fails, the solution passes, and mutants of it don't."""

from coursemake.coding.attempt import run_tests, wanting, wildcard
from coursemake.coding.exercise import Exercise
from coursemake.coding.idle import looked_up, misnamed
from coursemake.coding.listing import parse
from coursemake.coding.mutants import mutants
from coursemake.coding.strength import try_mutants, weigh
from coursemake.coding.task import Result
from coursemake.core.contract import Stored
from coursemake.core.errors import GateError
from coursemake.core.exercise import Proven
from coursemake.core.ports import Limits, Shell

_ADVICE = (
    "Add a test that fails for each of these mutants of the solution. "
    "If no test could, list its mark under `equivalent:`."
)
_UNSTEADY = (
    "two runs of the tests differ in their {}, so a right answer could be marked wrong. "
    "Write the cases out, or draw them from `random.Random(0)`, and keep the clock out of them"
)


class Proof(Stored):
    """How an exercise stood up. It holds no time and no path, so a rebuild gives the same bytes."""

    id: str
    failure: str = ""
    """Why it does not ship, with the surviving mutants if they are the cause."""
    proven: Proven | None = None
    """What ships. None after a failure."""
    result: Result | None = None
    """How the loop ended, if a model was asked for the solution."""
    notes: tuple[str, ...] = ()
    """For the teacher, of an exercise that ships. The build warns of each."""
    survivors: tuple[str, ...] = ()
    """The mutants that its tests accept, as line and change."""


def check_starter(exercise: Exercise, shell: Shell, limits: Limits) -> str:
    """A failure if the starter leaves nothing to do, or else nothing."""
    tested = run_tests(exercise.program, exercise.starter, shell, limits)
    return "" if tested.shortfall(()) else "the starter already passes the tests"


def check_solution(
    exercise: Exercise, solution: str, *, id: str, solved_by: str, shell: Shell, limits: Limits
) -> Proof:
    """The rest of the proof, for the teacher's solution or a model's."""
    tested = run_tests(exercise.program, solution, shell, limits)
    again = run_tests(exercise.program, solution, shell, limits)
    if tested.said("test", "marked").keys() != again.said("test", "marked").keys():
        return Proof(id=id, failure=_UNSTEADY.format("names"))
    if {*tested.passed} != {*again.passed}:
        return Proof(id=id, failure=_UNSTEADY.format("outcome"))
    if fault := wanting(tested, ()):
        return Proof(id=id, failure=f"the solution does not pass: {fault}")
    program = exercise.program.replace(expected=tested.passed)
    try:
        parse(solution)
        if not solved_by:
            program = program.replace(wildcard=bool(wildcard(program, solution)))
        elif line := looked_up(solution, program.tests, exercise.statement):
            raise GateError(
                f"the solution by {solved_by} only looks up the tests' inputs ({line}). "
                "Add more cases, or a solution of your own under `solution:`"
            )
        if not (made := mutants(solution, program)):
            raise GateError(
                "the solution adds nothing to the starter that a mutant could change, "
                "so the tests can't be shown to reject a wrong answer"
            )
        trials = try_mutants(program, solution, made, shell, limits)
    except SyntaxError as error:
        return Proof(id=id, failure=f"the solution can't be mutated: {error.msg}")
    except GateError as error:
        return Proof(id=id, failure=str(error))
    found = weigh(trials, exercise.equivalent, by_model=bool(solved_by))
    if found.weakness:
        lines = [f"{found.weakness}. {_ADVICE}", *(f"  {one}" for one in found.survivors)]
        if solved_by:
            lines.append(f"The solution, by {solved_by}:")
            lines += [f"{at:4} {line}" for at, line in enumerate(solution.splitlines(), 1)]
        return Proof(id=id, failure="\n".join(lines))
    alive = {one.mark for one, end in trials.ends.items() if end == "passed"}
    stale = (mark for mark in exercise.equivalent if mark not in alive)
    notes = [
        *misnamed(program.starter, program.tests, solution),
        *(f"equivalent: no surviving mutant has the mark {mark}" for mark in stale),
    ]
    proven = Proven(
        id=id, source=exercise.source, title=exercise.title, statement=exercise.statement,
        hints=exercise.hints, program=program, solution=solution, solved_by=solved_by,
        show_solution=exercise.show_solution, mutants=len(made), rejected=found.rejected,
    )  # fmt: skip
    return Proof(
        id=id, proven=proven, notes=tuple(notes), survivors=tuple(map(str, found.survivors))
    )
