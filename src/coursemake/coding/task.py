"""The contracts of a code task and of its result."""

from typing import Annotated

from pydantic import Field

from coursemake.core.contract import Stored
from coursemake.core.events import Spent, State
from coursemake.core.governance import Budget
from coursemake.core.typed import Text, Texts, TypedFile

Argv = Annotated[tuple[str, ...], Field(min_length=1)]


class Task(TypedFile):
    """Work for a model in a repository, and the command that decides whether it is done."""

    goal: Text
    repo: Text
    """A folder, from this file's. It need not be a Git repository."""
    write: Annotated[Texts, Field(min_length=1)]
    """Globs of what the model may change."""
    commands: tuple[Argv, ...] = ()
    """How the commands that it may run begin."""
    verify: Argv
    budget: Budget = Budget()
    """It can only tighten the governance policy."""
    python: Text | None = None
    """The interpreter that `python` stands for. The default is Coursemake's own."""
    topic: Text | None = None
    """The topic that its traces are listed under."""


class Result(Stored):
    """How a task ended. It holds no time and no path, so a rebuild gives the same bytes."""

    task: str
    state: State
    reason: str
    model: str
    guided: bool
    initial: str
    """The Git tree id of the repository as it was copied."""
    digest: str
    """The Git tree id of the final files. `completed` holds for this tree only."""
    changed: tuple[str, ...]
    spent: Spent
    head: str
    """The head of the trace's chain."""
