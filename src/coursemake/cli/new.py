"""`new`: a model writes the notes of a topic."""

import shlex
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coursemake.cli.context import Json, ModelName, answer, from_here, options, tell
from coursemake.core.errors import InputError

if TYPE_CHECKING:
    from coursemake.core.events import Event
    from coursemake.workflow.new import Wish, Written

_LONGEST = 2000


def new(
    subject: Annotated[list[str], typer.Argument(metavar="SUBJECT", help="What to teach.")],
    model: ModelName = "",
    level: Annotated[str, typer.Option(help="The learners, such as 'age 12'.")] = "",
    language: Annotated[str, typer.Option(metavar="CODE", help="Such as es.")] = "",
    name: Annotated[str, typer.Option(metavar="ID", help="Default: from the subject.")] = "",
    json: Json = False,
) -> None:
    """Have a model draft notes on a subject. Learners see them only after your sign-off."""
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    from coursemake.workflow.new import write_notes
    from coursemake.workflow.settings import is_course

    wish = _wish(" ".join(subject), model, level, language, name)
    started = not is_course(options.root)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    console = Console(file=sys.stderr)
    columns = (SpinnerColumn(), "Writing", TimeElapsedColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        bar.add_task("", total=None)
        written = write_notes(options.root, wish, _progress)
    _report(written, started=started)


def _wish(subject: str, model: str, level: str, language: str, name: str) -> "Wish":
    from pydantic import TypeAdapter, ValidationError

    from coursemake.core.text import words
    from coursemake.core.typed import LanguageCode
    from coursemake.lessons.composing.reply import one_line
    from coursemake.workflow.new import Wish

    if max(len(subject), len(level)) > _LONGEST:
        raise InputError(f"a subject or a level may have at most {_LONGEST:,} characters")
    if not words(subject):
        raise InputError('name a subject, as in `coursemake new "photosynthesis"`')
    try:
        code = language and TypeAdapter(LanguageCode).validate_python(language)
    except ValidationError:
        raise InputError(
            f"--language: give a code, such as es or pt-BR, not {language!r}"
        ) from None
    return Wish(one_line(subject), model, one_line(level), code, one_line(name))


def _progress(event: "Event") -> None:
    if event.type == "started":
        slow = event.model.partition("/")[0] == "local"
        tell(f"Asking {event.model} for notes." + " On a CPU this takes a few minutes." * slow)
    elif event.type == "retried":
        tell(f"  waiting {event.wait:g} s: {event.error}"[:200])
    elif event.type == "observed" or (event.type == "verified" and not event.passed):
        tell(f"  refused: {event.text}"[:300])


def _report(written: "Written", *, started: bool) -> None:
    here = () if options.root == Path.cwd() else ("-C", from_here(options.root))
    command = shlex.join(["coursemake", *here])
    file, spent = from_here(written.path), written.ended.spent
    steps = [
        f"Read {file} against a book, and mend it.",
        f'{command} signoff {written.id} --all --source "the book that you used"',
        f"{command} build",
    ]
    cost = f", for ${spent.cost:.4f}" if spent.cost else ""
    lines = [f"Started a course in {options.root}."] * started
    lines += [
        f"{written.model} drafted {file}{cost}.",
        "It may be wrong, so learners see none of it until you sign it off:",
        *(f"  {number}. {step}" for number, step in enumerate(steps, 1)),
    ]
    data = {
        "topic": written.id, "path": str(written.path), "drafted": written.model,
        "course": str(options.root), "trace": str(written.trace), "next": steps,
        "spent": spent.model_dump(mode="json"),
    }  # fmt: skip
    answer(data, "\n".join(lines))
