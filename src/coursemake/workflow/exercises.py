"""Proves exercises and marks attempts, with the real sandbox and the course's policy."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from coursemake.adapters import commands
from coursemake.coding.attempt import Marked, grade_attempt, laid_out, verify
from coursemake.coding.exercise import Exercise
from coursemake.coding.proof import Proof, check_solution, check_starter
from coursemake.coding.task import Task
from coursemake.core.exercise import LONGEST_CODE, Program
from coursemake.core.files import decode
from coursemake.core.governance import POLICY, Budget, Governance, governance
from coursemake.core.model import Model
from coursemake.workflow.coding import run_task

Marker = Callable[[Program, str], Marked]


def prove(
    exercise: Exercise, *, id: str, root: Path, policy: Governance, model: Callable[[], Model],
    traces: Path,
) -> Proof:  # fmt: skip
    """Prove an exercise. The model is asked for a solution only if the teacher gave none."""
    budget = Budget.model_validate(exercise.budget)
    proof = _prove(exercise, budget, id, root, policy, model, traces)
    ignored = (
        f"an exercise can't raise a budget; {field} stays at {getattr(policy.budget, field):g}"
        for field in policy.budget.looser(budget)
    )
    return proof.replace(notes=(*proof.notes, *ignored))


def _prove(
    exercise: Exercise, budget: Budget, id: str, root: Path, policy: Governance,
    model: Callable[[], Model], traces: Path,
) -> Proof:  # fmt: skip
    # An exercise's `command_seconds` is for one run of the tests, and the mutants need many.
    limits = policy.budget.tightened(budget).limits._replace(seconds=policy.budget.command_seconds)
    own = commands.shell(trusted=True)
    if failure := check_starter(exercise, own, limits):
        return Proof(id=id, failure=failure)
    if exercise.solution is not None:
        return check_solution(
            exercise, exercise.solution, id=id, solved_by="", shell=own, limits=limits
        )
    program = exercise.program
    with as_task(exercise) as (task, repo):
        done = run_task(
            task, id=id, repo=repo, root=root, model=model(), policy=policy, traces=traces
        )
    result, written = done.result, done.files.get(program.file, b"")
    if result.state != "completed":
        told = f"{result.model} found no solution ({result.state}: {result.reason})"
        advice = "Add one under `solution:`, or choose another model."
        return Proof(id=id, failure=f"{told}. {advice}", result=result)
    if len(written) > LONGEST_CODE:
        failure = f"the model's solution has more than {LONGEST_CODE:,} bytes"
        return Proof(id=id, failure=failure, result=result)
    solution = decode(written.decode(errors="replace").encode(), program.file)
    proof = check_solution(
        exercise, solution, id=id, solved_by=result.model, shell=commands.shell(), limits=limits
    )
    return proof.replace(result=result)


@contextmanager
def as_task(exercise: Exercise) -> Iterator[tuple[Task, Path]]:
    """The task of solving an exercise, and a repository of its starter and its tests."""
    program, budget = exercise.program, Budget.model_validate(exercise.budget)
    task = Task(
        goal=exercise.statement, repo=".", write=(program.file,), commands=(("python",),),
        verify=verify(program), budget=budget.replace(command_seconds=program.seconds),
        topic=exercise.topic,
    )  # fmt: skip
    with laid_out(program, program.starter) as repo:
        yield task, repo


def marker(root: Path) -> Marker:
    """What marks attempts in a folder. An InputError if there is no sandbox and no opt-in."""
    own = root / POLICY
    limits = governance(decode(own.read_bytes(), POLICY) if own.is_file() else "").budget.limits
    shell = commands.shell()
    return lambda program, code: grade_attempt(program, code, shell, limits)
