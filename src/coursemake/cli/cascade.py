"""`cascade`: run one to its end without a host, go on with one, and look into them."""

import signal
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coursemake.cli.author import hand_over
from coursemake.cli.context import Json, ModelName, NoSandbox, answer, options, tell
from coursemake.core.errors import GateError, InputError

if TYPE_CHECKING:
    from coursemake.cascade.order import Order, Pick
    from coursemake.cascade.view import CascadeView
    from coursemake.core.model import Model, Traits

app = typer.Typer(no_args_is_help=True, help="Hand long work through fresh conversations.")
_ID = "A cascade's id, or the six characters that end it."
_GO_ON = "The work was cut off through no fault of yours. Go on from where you were."
Id = Annotated[str, typer.Argument(metavar="ID", help=_ID)]
Branch = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Put the result on a new branch of the repository."),
]


@app.command()
def run(
    goal: Annotated[str, typer.Argument(help="What to do.")],
    repo: Annotated[Path, typer.Option(metavar="DIR", help="The folder to copy.")] = Path(),
    model: ModelName = "",
    worker_model: Annotated[str, typer.Option(metavar="NAME", help="The workers' model.")] = "",
    researcher_model: Annotated[str, typer.Option(metavar="NAME", help="The researchers'.")] = "",
    verify: Annotated[
        str | None, typer.Option(metavar="CMD", help="The command that must pass at the end.")
    ] = None,
    write: Annotated[
        list[str] | None, typer.Option(metavar="GLOB", help="What may be changed. Repeat it.")
    ] = None,
    command: Annotated[
        list[str] | None,
        typer.Option(metavar="CMD", help="How a command may begin: python by default. Repeat it."),
    ] = None,
    cost: Annotated[float | None, typer.Option(help="The most US dollars in all.")] = None,
    generations: Annotated[int | None, typer.Option(help="The most leads in a row.")] = None,
    children: Annotated[int | None, typer.Option(help="The most workers and researchers.")] = None,
    concurrency: Annotated[int | None, typer.Option(help="The most conversations at once.")] = None,
    branch: Branch = None,
    no_sandbox: NoSandbox = False,
    json: Json = False,
) -> None:
    """Work towards a goal on a copy of a folder. The result is an answer and a patch."""
    from coursemake.cli.cascade_order import ordered
    from coursemake.workflow.cascade_places import outside

    root = options.root
    order = ordered(
        root, goal, repo, verify=verify, write=write or (), commands=command or (),
        models={"lead": model, "worker": worker_model, "researcher": researcher_model},
        limits={
            "cost": cost, "generations": generations, "children": children,
            "concurrency": concurrency,
        },
    )  # fmt: skip
    _check(order, branch)
    _finish(begin(root, order, outside(root, Path(order.repo))), branch)


@app.command()
def resume(
    id: Annotated[str, typer.Argument(metavar="[ID]", help="By default the last one paused.")] = "",
    say: Annotated[
        str | None, typer.Option(metavar="TEXT", help="A message for the lead to go on with.")
    ] = None,
    branch: Branch = None,
    no_sandbox: NoSandbox = False,
    json: Json = False,
) -> None:
    """Go on with a cascade that was stopped or killed, or whose lead's provider failed."""
    from coursemake.cascade.ledger import Ledger
    from coursemake.cascade.order import Say
    from coursemake.cascade.view import view
    from coursemake.cli.cascade_order import words
    from coursemake.workflow import cascades
    from coursemake.workflow.cascade_places import find
    from coursemake.workflow.task_records import PASSING

    paused = (one.id for one in _views() if one.state == "paused")
    if not (id := id or next(paused, "")):
        raise InputError("no cascade is paused. `coursemake cascade list` shows them all.")
    folder = find(options.root, id)
    if (order := Ledger(folder).order).built_from:
        raise InputError(f"a build started it, so `coursemake build {order.subject}` goes on")
    _check(order, branch)
    with cascades.locked(folder) as ledger:
        found = view(ledger)
        if say is not None or found.state in PASSING:
            text = _GO_ON if say is None else words(say, "--say")
            ledger.act(Say(key=uuid.uuid4().hex, line=found.head, text=text))
    _finish(folder, branch)


@app.command("list")
def list_(json: Json = False) -> None:
    """List the cascades, the newest first."""
    from coursemake.cli.cascade_text import listing

    answer(*listing(list(_views())))


@app.command()
def show(
    id: Id,
    conversation: Annotated[str, typer.Argument(metavar="[CONVERSATION]")] = "",
    json: Json = False,
) -> None:
    """Show a cascade's tree and result, or the transcript of one conversation."""
    from coursemake.cascade.ledger import Ledger
    from coursemake.cli.cascade_text import talk
    from coursemake.workflow.cascade_places import find, seen

    ledger = Ledger(find(options.root, id))
    found = seen(ledger)
    answer(*(talk(ledger, found, conversation) if conversation else report(found)))


@app.command()
def ask(
    id: Id, conversation: str, question: str, no_sandbox: NoSandbox = False, json: Json = False
) -> None:
    """Put a question to a conversation that has ended. It answers from what it saw."""
    from coursemake.cascade.view import view
    from coursemake.cli.cascade_order import words
    from coursemake.workflow import cascade_places, cascades

    question, folder = words(question, "the question"), cascade_places.find(options.root, id)
    with cascades.opened(options.root, folder) as driver:
        earlier = set(driver.ledger.pasts)
        ended = driver.ask(conversation, question, uuid.uuid4().hex).ended
        (asked,) = (one for one in view(driver.ledger).questions if one.id not in earlier)
    if ended and ended.state != "completed":
        raise GateError(f"{asked.to} gave no answer: {ended.reason}")
    answer(asked.model_dump(mode="json"), asked.answer)


@app.command()
def deliver(id: Id, branch: str, json: Json = False) -> None:
    """Put a completed cascade's result on a new branch of its repository."""
    from coursemake.workflow.cascade_places import find

    answer(*_delivered(find(options.root, id), branch))


def begin(root: Path, order: "Order", within: Path) -> Path:
    """Make a cascade, and tell what to know before it runs."""
    from coursemake.workflow import cascades, models
    from coursemake.workflow.purse import is_free

    def traits(one: "Pick") -> "Traits":
        return models.adapter(models.Choice(one.model, one.effort, one.tools, one.window)).traits

    # These are slow. Between its making and its running, a cascade looks paused.
    if not traits(lead := order.pick("lead")).calls_tools:
        tell(f"{lead.model} can't call tools, so it works alone, in guided mode.")
    for one in dict.fromkeys(order.models.values()):
        if not (traits(one).output_price or is_free(one.model)):
            tell(f"warning: the price of {one.model} is not known, so the cap on cost may not hold")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = cascades.create(root, order, within)
    tell(f"Cascade {folder.name}")
    return folder


def follow(
    root: Path, folder: Path, wrap: Callable[["Model"], "Model"] = lambda model: model
) -> "CascadeView":
    """Drive a cascade to its end, telling each step. Ctrl-C or SIGTERM pauses it, with exit 1."""
    from coursemake.cascade.ledger import Ledger
    from coursemake.cascade.view import view
    from coursemake.cli.cascade_text import progress
    from coursemake.workflow import cascades

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with cascades.opened(root, folder, wrap) as driver:
            driver.ledger.watchers.append(progress)
            driver.run()
            return view(driver.ledger, driver.running)
    except KeyboardInterrupt:
        tell(f"Paused. To go on: coursemake cascade resume {folder.name}")
        answer(report(view(Ledger(folder)))[0], "")
        raise typer.Exit(1) from None


def report(view: "CascadeView") -> tuple[dict[str, object], str]:
    """How a cascade stands, as data and in words."""
    from coursemake.cli import cascade_text

    return cascade_text.report(view)


def _check(order: "Order", branch: str | None) -> None:
    """Refuse now what would otherwise fail after the work."""
    from coursemake.adapters.providers import offer
    from coursemake.workflow import delivery, models

    for pick in (order.pick("lead"), order.pick("worker"), order.pick("researcher")):
        if lack := models.unusable(pick.model):
            raise InputError(f"{pick.model} can't be used: {lack.rstrip('.')}.{offer()}")
    if branch is not None and (why := delivery.obstacle(Path(order.repo), branch)):
        raise InputError(f"--branch: {why}")


def _finish(folder: Path, branch: str | None) -> None:
    found = follow(options.root, folder)
    if found.method == "author":
        return hand_over(found, branch)
    data, text = report(found)
    if branch and found.patch:
        try:
            more, said = _delivered(folder, branch)
            data, text = data | more, f"{text}\n{said}"
        except InputError as error:
            tell(f"warning: {error}")
            data |= {"delivered": None}
    answer(data, text)
    raise typer.Exit(0 if found.state == "completed" else 1)


def _delivered(folder: Path, branch: str) -> tuple[dict[str, object], str]:
    from coursemake.cascade.ledger import Ledger
    from coursemake.core.text import few
    from coursemake.workflow import delivery

    ledger = Ledger(folder)
    commit = delivery.deliver(ledger, branch)
    if differing := delivery.lacking(ledger, commit):
        tell(
            "warning: the branch is not quite what the cascade ended with, as HEAD differs from "
            f"the files that were copied in {few(differing)}"
        )
    said = f"The branch {branch} holds the result, as one commit on HEAD."
    return {"delivered": {"branch": branch, "commit": commit}}, said


def _views() -> Iterator["CascadeView"]:
    """The newest first."""
    from coursemake.cascade.ledger import Ledger
    from coursemake.workflow.cascade_places import every, seen

    for folder in reversed(every(options.root)):
        try:
            yield seen(Ledger(folder))
        except (InputError, GateError) as error:
            tell(f"warning: {error}")
