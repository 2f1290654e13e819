"""A coding exercise as a worksheet sets it, and as the key answers it."""

from coursemake.lessons.grading.key import shown_file
from coursemake.lessons.lesson import CodingExercise
from coursemake.publish import coding
from coursemake.publish.exports.pdf_questions import hinted
from coursemake.publish.exports.typst_blocks import Notes
from coursemake.publish.exports.typst_code import Code, call, stacked
from coursemake.publish.exports.typst_text import Setter, breakable, listing

ON_PAPER = (
    "On paper no test is run. The worksheet has the statement, the starter and lines to write on, "
    "and the key has the tests, and the solution if learners get it."
)
_FEWEST_LINES, _MOST_LINES = 8, 48


def coding_question(exercise: CodingExercise, number: int, notes: Notes) -> Code:
    """The room to write comes in fours, so that it doesn't give the solution's length away."""
    setter, program = notes.setter, exercise.program
    lines = ((shown_file(program.starter).count("\n") + exercise.to_write) // 4 + 2) * 4
    parts = (
        call("subhead", setter.phrase(exercise.title)),
        notes.blocks(exercise.statement),
        _file(setter.say["coding"]["starter"], program.file, program.starter),
        call("ruled", max(_FEWEST_LINES, min(lines, _MOST_LINES))),
    )
    return call("question", f"{number}.", stacked(parts))


def coding_answer(exercise: CodingExercise, number: int, setter: Setter, brief: bool) -> Code:
    """The solution if learners get it. The hints and the tests, unless it is `brief`."""
    say, program = setter.say, exercise.program
    parts = []
    if exercise.solution:
        parts.append(_file(say["roles"]["solution"], program.file, exercise.solution))
        parts.append(call("remark", breakable(say["coding"]["passes"])))
    if not brief or not parts:
        reasons = (
            *hinted(exercise.hints, setter),
            _file(say["coding"]["tests"], coding.tests_file(program), program.tests),
            call("remark", breakable(exercise.claim.where)),
        )
        parts.append(call("reasons", stacked(reasons)))
    return call("answer", f"{number}.", stacked(parts))


def _file(role: str, name: str, source: str) -> Code:
    return call("labelled", breakable(f"{role} · {name}"), listing(shown_file(source)))
