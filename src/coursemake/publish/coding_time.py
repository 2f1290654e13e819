"""Coding exercises in a plan: as practice while they fit, and otherwise as homework."""

import math
from collections.abc import Sequence

from coursemake.core import text
from coursemake.lessons.grading.key import python
from coursemake.lessons.lesson import CodingExercise
from coursemake.publish import coding
from coursemake.publish.moves import Drafted
from coursemake.publish.plan import Move

_MOST = 0.4
"""The share of a lesson that coding may take, unless the rest leaves more."""
_BRISK = 0.75
"""The other steps keep this share of the time that they take at an easy pace."""
_CLOSING = ("reconstruction", "transfer", "reflection")


def estimate(exercise: CodingExercise) -> int:
    """Minutes, in fives: five to read and run, and one for each line that the starter lacks."""
    return 5 + 5 * math.ceil(exercise.to_write / 5)


def fitted(
    exercises: Sequence[CodingExercise], others: Sequence[Drafted], minutes: int, most: int
) -> tuple[list[Drafted], list[Move]]:
    """The steps with up to `most` exercises before the closing ones, and the homework."""
    easy = sum(step.needs for step in others)
    room = max(minutes - easy, min(minutes * _MOST, minutes - _BRISK * easy))
    room = min(room, minutes - len(others))
    practice: list[Drafted] = []
    homework = []
    for exercise in exercises:
        needs = estimate(exercise)
        if needs <= room and len(practice) < most:
            room -= needs
            move = _set(exercise, "At a computer, until the tests pass")
            practice.append(Drafted("practice", [move], needs, exercise.title, least=needs))
        else:
            homework.append(_set(exercise, f"Set for about {needs} minutes at a computer"))
    at = next((n for n, step in enumerate(others) if step.phase in _CLOSING), len(others))
    return [*others[:at], *practice, *others[at:]], homework


def _set(exercise: CodingExercise, cue: str) -> Move:
    program = exercise.program
    files = f"{text.code(program.file)} and {text.code(coding.tests_file(program))}"
    where = f"The lesson's page has {files} under “{exercise.title}”. The starter:"
    proof = text.code(f"build/tasks/{exercise.id.removeprefix('code-')}/proof.md")
    return Move(
        kind="set",
        cue=cue,
        text="\n\n".join((exercise.prompt, where, python(program.starter))),
        expect=python(exercise.solution) if exercise.solution else f"Only you have it, in {proof}.",
        where=exercise.claim.where,
        claims=(exercise.claim.id,),
        item=exercise.id,
    )
