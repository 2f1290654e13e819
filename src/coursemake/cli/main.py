"""The `coursemake` command. Heavy modules are imported by the commands that use them."""

import atexit
import gc
import io
import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from coursemake import __version__
from coursemake.cli import (
    author,
    bench,
    build,
    cascade,
    check,
    coach,
    doctor,
    draft,
    evolve,
    export,
    fit,
    focus,
    grade,
    init,
    learn,
    model,
    new,
    policy,
    progress,
    prompt_evolve,
    release,
    self_check,
    serve,
    setup,
    signoff,
    speak,
    task,
    topic,
    trace,
    watch,
)
from coursemake.cli.context import Json, options, tell
from coursemake.cli.shell.command import shell
from coursemake.core.errors import GateError, InputError, fault

GARBAGE = 100_000
"""With Python's own threshold, much time goes on searching the libraries for garbage."""


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """Typer words a bad choice as pydantic does, which names the exception first."""
        try:
            return super().invoke(ctx)
        except typer.BadParameter as error:
            error.message = error.message.removeprefix("Value error, ")
            raise


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _version(wanted: bool) -> None:
    if wanted:
        print(f"coursemake {__version__}")
        raise typer.Exit


@app.callback()
def _before(
    directory: Annotated[
        Path, typer.Option("-C", metavar="DIR", help="The course's folder.")
    ] = Path(),
    json: Json = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Build a checked course from a folder of notes."""
    options.root, options.json = directory.resolve(), json


for command in (
    init.init, build.build, topic.plan, topic.map_, topic.animate, topic.verify, topic.quiz,
    topic.cards, draft.draft,
    learn.learn, learn.diagnose, learn.bridge, learn.review,
    progress.progress, progress.feedback, serve.serve, watch.watch,
    fit.fit, bench.bench, evolve.evolve, prompt_evolve.prompt_evolve,
    export.export, release.release, grade.grade, check.check,
    signoff.signoff, build.outputs, doctor.doctor,
    setup.setup, trace.trace, self_check.self_check, new.new, speak.speak,
    author.author, shell,
):  # fmt: skip
    app.command(command.__name__.rstrip("_").replace("_", "-"))(command)
app.add_typer(task.app, name="task")
app.add_typer(cascade.app, name="cascade")
coach.app.add_typer(focus.app, name="focus")
app.add_typer(coach.app, name="coach")
app.add_typer(policy.app, name="policy")
app.add_typer(model.app, name="model")


def main() -> None:
    """Exit with 0 when done, 1 when a gate or a run failed, and 2 for bad input or usage."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    gc.set_threshold(GARBAGE)
    atexit.register(gc.freeze)  # The system frees memory sooner than a last search would.
    try:
        app(prog_name="coursemake")
    except SystemExit as stop:
        # Typer has told a usage error on standard error, perhaps before it came to `--json`.
        usage = getattr(stop.__context__, "format_message", None)
        if usage and "--json" in sys.argv:
            print(json.dumps({"error": usage()}, ensure_ascii=False))
        raise
    except InputError as error:
        _fail(str(error), 2)
    except GateError as error:
        _fail(str(error), 1)
    except OSError as error:
        _fail(f"{error.filename or 'coursemake'}: {error.strerror or error}", 1)
    except Exception as error:
        _fail(fault(error), 1)


def _fail(message: str, code: int) -> None:
    tell(message)
    if options.json:
        print(json.dumps({"error": message}, ensure_ascii=False))
    sys.exit(code)
