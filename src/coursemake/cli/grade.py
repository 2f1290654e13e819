"""`grade`: the grader as a filter, and learners' files against a coding exercise."""

import textwrap
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coursemake.cli.context import Json, NoSandbox, answer, options
from coursemake.cli.lines import answer_each
from coursemake.core.errors import GateError, InputError

if TYPE_CHECKING:
    from coursemake.core.exercise import Program
    from coursemake.workflow.exercises import Marker


def grade(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE]...", help="Learners' Python files, with --exercise."),
    ] = None,
    exercise: Annotated[
        str, typer.Option(metavar="ID", help="Grade the files against this coding exercise.")
    ] = "",
    no_sandbox: NoSandbox = False,
    json: Json = False,
) -> None:
    """Grade answers: a line of JSON with `item` and `response` in, and one with `verdict` out."""
    if files and exercise:
        _grade_files(exercise, files)
        return
    if files or exercise:
        raise InputError("give both, as in: coursemake grade --exercise median ada.py ben.py")
    marker = cache(_marker)
    answer_each(lambda line: _graded(line, marker))


def _graded(line: str, marker: Callable[[], "Marker"]) -> dict[str, str]:
    from coursemake.lessons.grading import grade as grader
    from coursemake.lessons.grading import lines
    from coursemake.lessons.grading.verdict import Verdict

    attempt = lines.read(line)
    if attempt.item.kind == "code" and attempt.item.program:
        return Verdict(*marker()(attempt.item.program, attempt.response))._asdict()
    return grader.grade(*attempt)._asdict()


def _marker() -> "Marker":
    from coursemake.workflow.exercises import marker

    return marker(options.root)


def _grade_files(exercise: str, files: list[Path]) -> None:
    from coursemake.core.exercise import LONGEST_CODE
    from coursemake.core.files import decode

    if missing := [path for path in files if not path.is_file()]:
        raise InputError(f"{missing[0]}: there is no such file")
    mark, program = _marker(), _built(exercise)
    results = []
    for path in files:
        if path.stat().st_size > LONGEST_CODE:
            verdict, reason = "invalid", f"The file may have {LONGEST_CODE:,} bytes at most."
        else:
            try:
                code = decode(path.read_bytes(), path.name)
            except InputError as error:
                verdict, reason = "invalid", str(error)
            else:
                verdict, reason = mark(program, code)
        results.append({"file": str(path), "verdict": verdict, "reason": reason})
        if not options.json:
            answer(None, f"{path}: {verdict}\n{textwrap.indent(reason, '    ')}")
    right = sum(one["verdict"] == "correct" for one in results)
    answer({"exercise": exercise, "results": results}, f"{right} of {len(results)} correct")


def _built(exercise: str) -> "Program":
    """The tests of an exercise, which is proven first if it has changed."""
    from coursemake.cli import builder
    from coursemake.coding.proof import Proof

    with builder.opened() as course:
        job = course.tasks.job(course.tasks.named(exercise) or exercise)
        if job.exercise is None:
            raise InputError(f"{job.name} is a code task, not an exercise")
        builder.make(course, [job.outcome])
        proof = Proof.load(course.root / job.outcome)
    if proof.proven is None:
        raise GateError(f"{exercise} is not proven, so it grades nothing: {proof.failure}")
    return proof.proven.program
