"""A lesson's coding exercises as items."""

from coursemake.lessons.grading.key import python
from coursemake.lessons.items import Item
from coursemake.lessons.lesson import CodingExercise


def coded(exercise: CodingExercise) -> Item:
    """Its answer is the solution's file. If learners don't get that, the tests are its feedback."""
    worked = python(exercise.solution or exercise.program.tests)
    return Item(
        id=exercise.id,
        kind="code",
        title=exercise.title,
        prompt=exercise.prompt,
        program=exercise.program,
        answer=exercise.solution,
        claims=(exercise.claim.id,),
        hints=exercise.hints,
        solution=(worked,) if exercise.solution else (),
        feedback=worked,
        source=exercise.claim.where,
        origin="author",
    )
