"""A lesson's coding exercises as items."""

from coursemake.lessons.grading.key import python
from coursemake.lessons.items import Item
from coursemake.lessons.lesson import CodingExercise


def coded(exercise: CodingExercise) -> Item:
    """Its answer is the reference solution, as a learner would hand it in."""
    worked = python(exercise.solution)
    return Item(
        id=exercise.id,
        kind="code",
        title=exercise.title,
        prompt=exercise.prompt,
        program=exercise.program,
        answer=exercise.solution,
        solved_by=exercise.solved_by,
        claims=(exercise.claim.id,),
        hints=exercise.hints,
        solution=(worked,),
        feedback=worked,
        source=exercise.claim.where,
        origin="author",
    )
