"""Proven coding exercises join a lesson after the gate, so no sign-off can alter one."""

from collections.abc import Iterator, Sequence

from coursemake.core import text
from coursemake.core.errors import InputError
from coursemake.core.exercise import Proven
from coursemake.core.files import digest
from coursemake.lessons import exercise_text
from coursemake.lessons.checklist import Checked, Checklist, Evidence
from coursemake.lessons.lesson import Claim, CodingExercise, Lesson
from coursemake.lessons.signoffs import Signoff


def with_exercises(
    gated: tuple[Checklist, Lesson], proven: Sequence[Proven], signoffs: Sequence[Signoff]
) -> tuple[Checklist, Lesson]:
    """A topic that failed lists its exercises for the teacher, and shows none to learners."""
    checklist, lesson = gated
    checked, warnings, exercises = list(checklist.claims), list(checklist.warnings), []
    taken = {claim.id: claim.where for claim in checked}
    for one in sorted(proven, key=lambda one: one.source):
        exercise, lost = _exercise(one)
        claim = exercise.claim
        if claim.id in taken:
            raise InputError(f"{taken[claim.id]}: the id {claim.id} is that of {one.source}")
        taken[claim.id] = one.source
        exercises.append(exercise)
        checked.append(_checked(claim, one))
        warnings += (*lost, *_ignored(claim, signoffs))
    checklist = checklist.replace(claims=tuple(checked), warnings=tuple(warnings))
    ready = lesson.status == "ready"
    return checklist, lesson.replace(exercises=tuple(exercises)) if ready else lesson


def _exercise(proven: Proven) -> tuple[CodingExercise, list[str]]:
    """The exercise, and warnings of what its statement loses."""
    title = " ".join(proven.title.split()) or proven.id
    read = exercise_text.read(proven.statement, proven.source)
    hints = (exercise_text.read(hint, proven.source) for hint in proven.hints)
    said = (exercise_text.written((*hint.blocks, *hint.folded)) for hint in hints)
    folded = (exercise_text.written([box]) for box in read.folded)
    claim = Claim(
        id=f"exercise-{proven.id}",
        kind="exercise",
        text=f"The coding exercise “{title}” can be solved, and its starter does not solve it.",
        origin="overlay",
        where=proven.source,
        method="run",
    )
    given = {line.strip() for line in proven.program.starter.splitlines()}
    lines = (line.strip() for line in proven.solution.splitlines())
    exercise = CodingExercise(
        id=f"code-{proven.id}",
        claim=claim,
        title=title,
        statement=read.blocks,
        prompt=exercise_text.written(read.blocks) or title,
        hints=tuple(filter(None, (*said, *folded))),
        program=proven.program,
        solution=proven.shown,
        to_write=sum(bool(line) and line not in given and line[0] != "#" for line in lines),
    )
    return exercise, read.warnings


def _checked(claim: Claim, proven: Proven) -> Checked:
    return Checked(
        **claim.model_dump(include={"id", "kind", "origin", "text", "where", "method"}),
        hash=digest(proven.statement, proven.program.model_dump(), proven.solution),
        status="verified",
        evidence=Evidence(source=proven.source, proof=_proof(proven)),
    )


def _proof(proven: Proven) -> str:
    count = len(proven.program.expected)
    tests = text.counted(count, "test") if count else "the tests"
    whose = f"A solution by the model {proven.solved_by}" if proven.solved_by else "Your solution"
    mutants = f"The tests reject {proven.rejected} of its {text.counted(proven.mutants, 'mutant')}."
    tried = mutants if proven.mutants else "No mutant of it was tried."
    return f"The starter fails. {whose} passes {tests}. {tried}"


def _ignored(claim: Claim, signoffs: Sequence[Signoff]) -> Iterator[str]:
    verdicts = [signoff.verdict for signoff in signoffs if signoff.claim == claim.id]
    if verdicts and verdicts[-1] != "confirmed":
        yield (
            f"{claim.where}: the sign-off on {claim.id} has no effect. "
            "To change or withdraw a coding exercise, edit or remove this file."
        )
