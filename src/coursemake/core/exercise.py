"""A coding exercise as a learner meets it. Code tasks prove one, and lessons show it."""

from typing import Annotated

from pydantic import Field

from coursemake.core.contract import Contract

ATTEMPT_SECONDS = 10
LONGEST_CODE = 100_000
"""Characters of a starter, of tests, of a solution or of an attempt."""


class Program(Contract):
    """What a learner starts from, and what judges the attempt."""

    file: str
    """The name of the one Python file that is handed in, such as `leap.py`."""
    starter: str
    tests: str
    """The text of a pytest file that imports it."""
    expected: tuple[str, ...] = ()
    """The tests that the reference solution passed. An attempt must pass them all."""
    seconds: Annotated[float, Field(gt=0, le=604_800)] = ATTEMPT_SECONDS
    """How long the tests of one attempt may take."""
    wildcard: bool = False
    """Whether an attempt may have a value that equals anything, as the teacher's solution does."""


class Proven(Contract):
    """An exercise whose starter fails, whose solution passes and whose tests reject mutants."""

    id: str
    source: str
    """Its task file, such as `tasks/leap.yaml`."""
    title: str
    statement: str
    """Markdown, as the teacher wrote it."""
    hints: tuple[str, ...] = ()
    program: Program
    solution: str
    solved_by: str = ""
    """The model that wrote the solution. Empty for the teacher's own."""
    show_solution: bool = True
    """Whether learners get the solution, if it is the teacher's own."""
    mutants: int
    """How many mutants of the solution were tried."""
    rejected: int
    """How many of them the tests rejected."""

    @property
    def shown(self) -> str:
        """The solution if learners get it, or else nothing. Nobody has read a model's."""
        return self.solution if self.show_solution and not self.solved_by else ""
