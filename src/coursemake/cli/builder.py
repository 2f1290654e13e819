"""A build as the commands run it: under the course's lock, with a progress bar."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

from coursemake.cli.context import options, plain
from coursemake.core.errors import GateError, InputError
from coursemake.core.typed import suggest
from coursemake.workflow import run
from coursemake.workflow.course import Course
from coursemake.workflow.session import session
from coursemake.workflow.summary import Summary
from coursemake.workflow.targets import targets as all_targets


@contextmanager
def _progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    console = Console(file=sys.stderr)
    columns = (doing, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=console, transient=True) as progress:
        task = progress.add_task(doing, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)


@contextmanager
def opened() -> Iterator[Course]:
    """The course that `-C` names."""
    with ExitStack() as stack:
        with _progress("Reading") as tick:
            course = stack.enter_context(session(options.root, tick))
        yield course


def make(course: Course, targets: Sequence[str], config: Mapping[str, object] | None = None) -> int:
    """Make the targets, and return how many jobs ran. A gate's verdict is left to the caller."""
    with _progress("Building") as tick:
        screen = sys.stderr  # While the workflow runs, that name leads to its log.
        course.tasks.tell = lambda message: print(plain(message), file=screen, flush=True)
        outcome = run.run(course, targets, tick, config)
    if outcome.stopped:
        raise GateError(outcome.stopped)
    if outcome.unknown:
        hint = suggest(outcome.unknown, [*course.topics, *course.tasks.jobs, *all_targets(course)])
        raise InputError(f"there is no topic, task, target or rule {outcome.unknown!r}.{hint}")
    if outcome.faults:
        shown = "\n".join(list(dict.fromkeys(outcome.faults))[:5])
        kind = InputError if course.own_rules and not outcome.jobs else GateError
        raise kind(f"{shown}\nThe build failed. Its log is {course.root / run.LOG}")
    return outcome.jobs


def exit_code(course: Course, summary: Summary) -> int:
    """That of the topics and tasks, or else that of the models' work, which the build has told."""
    return summary.exit_code() or (course.drafter.exit_code() if course.drafter else 0)
