"""`task run`."""

import os
import shlex
import shutil
import signal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coursemake.cli.context import Json, answer, from_here, options, tell
from coursemake.core.errors import InputError
from coursemake.core.text import counted

if TYPE_CHECKING:
    from coursemake.coding.run import Done
    from coursemake.core.events import Event

app = typer.Typer(no_args_is_help=True, help="Have a model work on a code task.")
ModelName = Annotated[
    str,
    typer.Option("--model", metavar="NAME", help="A litellm name, local, claude-cli or codex-cli."),
]


def _opt_in(given: bool) -> bool:
    if given:
        os.environ["COURSEMAKE_NO_SANDBOX"] = "1"
    return given


NoSandbox = Annotated[
    bool,
    typer.Option(
        "--no-sandbox",
        callback=_opt_in,
        help="Where bubblewrap is missing, run code anyway.",
    ),
]


@app.command()
def run(
    file: Annotated[Path, typer.Argument(help="The task's YAML file.")],
    model: ModelName = "",
    no_sandbox: NoSandbox = False,
    json: Json = False,
) -> None:
    """Ask the model afresh, on a copy of the repository. The result is a patch and a trace."""
    from slugify import slugify

    from coursemake.adapters.replies import Recorded
    from coursemake.coding.loading import load_task
    from coursemake.core.governance import POLICY, governance
    from coursemake.workflow import coding
    from coursemake.workflow.models import choose
    from coursemake.workflow.settings import typed_text

    root, name = options.root, str(file)
    path = root / file if (root / file).exists() else file.absolute()
    if not path.exists():
        raise InputError(f"{name}: there is no such file")
    loaded = load_task(typed_text(path, name), name)
    task, id = loaded.value, slugify(path.stem, max_length=80) or "task"
    repo = (path.parent / Path(task.repo).expanduser()).resolve()
    if not repo.is_dir():
        raise loaded.error(("repo",), f"there is no folder {repo}")
    policy = governance(typed_text(root / POLICY, POLICY))
    for field in policy.budget.looser(task.budget):
        kept = f"{field} stays at {getattr(policy.budget, field):g}"
        tell(f"warning: {loaded.where('budget', field)}: a task can't raise a budget; {kept}")
    # Not even the course's records are written, where the course lies in the repository.
    outside = not root.is_relative_to(repo)
    traces = coding.traces_folder(root) if outside else coding.own_traces()
    asked = Recorded(choose(root, "coder", model), root / "replies", replay=False)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    done = coding.run_task(
        task, id=id, repo=repo, root=root, model=asked, policy=policy, traces=traces, watch=progress
    )
    is_target = coding.is_course(root) and path.resolve().parent == root / "tasks"
    if is_target and done.result.state == "completed":
        asked.keep()
        shutil.rmtree(root / "build/tasks" / id, ignore_errors=True)
    answer(*report(done, repo))
    raise typer.Exit(done.result.state != "completed")


def report(done: "Done", repo: Path | None = None) -> tuple[dict[str, object], str]:
    """A run's result, as data and in words."""
    result, patch = done.result, done.trace.with_suffix(".patch")
    spent = result.spent
    cost = "cost unknown" if spent.unpriced else f"${spent.cost:.4f}"
    tokens = counted(spent.input_tokens + spent.output_tokens, "token")
    lines = [
        f"{result.state}: {result.reason or 'the check passed on a clean copy'}",
        f"Model:   {result.model}, {counted(spent.turns, 'turn')}, {tokens}, {cost}",
        f"Changed: {', '.join(result.changed) or 'nothing'}",
        f"Digest:  {result.digest}",
        f"Patch:   {from_here(patch)}",
        f"Trace:   {from_here(done.trace)}",
    ]
    if repo and result.changed and result.state == "completed":
        lines.append(
            f"To take it: {shlex.join(['git', '-C', from_here(repo), 'apply', str(patch)])}"
        )
    data = result.model_dump(mode="json") | {"patch": str(patch), "trace": str(done.trace)}
    return data, "\n".join(lines)


def progress(event: "Event") -> None:
    """Tell a line for each step of a run."""
    said = ""
    if event.type == "started":
        said = f"Asking {event.model}{', in guided mode' * event.guided}."
    elif event.type == "retried":
        said = f"  waiting {event.wait:g} s: {event.error}"
    elif event.type == "replied":
        said = ", ".join(call.name for call in event.reply.calls[:10]) or "reply"
    elif event.type == "observed":
        said = f"  {event.status}" + (f": {event.text}" if event.status != "ok" else "")
    elif event.type == "verified":
        said = f"  check {'passed' if event.passed else 'failed'}: {event.text}"
    if said:
        tell(said.partition("\n")[0][:160])
