"""`coach`: ask what is worth doing, and settle the answer."""

from typing import TYPE_CHECKING, Annotated

import typer

from coursemake.cli.context import Json, answer, options, tell
from coursemake.cli.learn import TutorModel
from coursemake.core.errors import GateError, InputError
from coursemake.core.text import counted

if TYPE_CHECKING:
    from coursemake.coach.proposals import Proposal
    from coursemake.coach.service import Advice, Coach

app = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Find one worthwhile thing to do, and do it."
)
Id = Annotated[str, typer.Argument(metavar="ID", help="A proposal's id.")]
Mode = Annotated[str, typer.Option("--mode", metavar="MODE", help="study, focus or off-screen.")]
Words = Annotated[list[str], typer.Argument(metavar="TEXT…")]


def opened(model: str = "") -> "Coach":
    """The coach of the course."""
    from coursemake.workflow.coaching import coach

    return coach(options.root, model)


@app.command()
def propose(mode: Mode = "", model: TutorModel = "", json: Json = False) -> None:
    """Read your sources and your goals, and propose what to do."""
    from coursemake.coach.modes import named

    _advised(opened(model).propose(named(mode) if mode else None))


@app.command()
def capture(
    thought: Words,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Confirm it at once.")] = False,
    model: TutorModel = "", json: Json = False,
) -> None:  # fmt: skip
    """Route a thought to a task list, your goals or the capture file."""
    coach = opened(model)
    advice = coach.capture(" ".join(thought))
    if yes:
        one = coach.confirm(advice.proposals[0].id)
        advice = advice.replace(proposals=(one,), has_failed=one.state == "failed")
    _advised(advice)


@app.command()
def confirm(
    id: Id, text: Annotated[str, typer.Option(help="Your own wording of it.")] = "",
    json: Json = False,
) -> None:  # fmt: skip
    """Carry a proposal out. It acts once, however often it is confirmed."""
    coach = opened()
    before, one = coach.desk.get(id), coach.confirm(id, text)
    if one.state != "taken":
        cure = f"`coach confirm {one.id}` tries again, and `coach dismiss {one.id}` gives it up."
        raise GateError(f"{one.result}\n{cure}")
    _settled(coach, one, "It was done already. " * (before.state == "taken") + one.result)


@app.command()
def dismiss(
    id: Id, reason: Annotated[str, typer.Option(help="Why, for the coach to remember.")] = "",
    forever: Annotated[
        bool, typer.Option("--forever", help="Its line is not a goal: never propose it again.")
    ] = False,
    json: Json = False,
) -> None:  # fmt: skip
    """Turn a proposal down, so that it is not made again soon."""
    coach = opened()
    one = coach.dismiss(id, reason, forever=forever)
    _settled(coach, one, f"Dismissed{' for ever' * forever}: {one.text}")


@app.command()
def discuss(id: Id, message: Words, model: TutorModel = "", json: Json = False) -> None:
    """Ask about a proposal, or say what would suit you better."""
    coach = opened(model)
    one = coach.discuss(id, " ".join(message))
    reply = coach.desk.get(id).discussion[-1].reply
    answer(one.model_dump(mode="json") | {"reply": reply}, f"{reply}\n\n{card(one)}")


@app.command("list")
def list_(json: Json = False) -> None:
    """Show the proposals that wait."""
    waiting = opened().board().proposals
    told = "\n\n".join(map(card, waiting)) or "Nothing waits. `coach propose` asks for something."
    answer({"proposals": [one.model_dump(mode="json") for one in waiting]}, told)


@app.command()
def status(json: Json = False) -> None:
    """Print one short line, for a bar or tmux."""
    now = opened().board()
    answer(now.model_dump(mode="json"), now.line)


@app.command()
def brief(
    mode: Mode = "",
    thought: Annotated[str, typer.Option(help="The brief of `capture`, for this thought.")] = "",
    json: Json = False,
) -> None:  # fmt: skip
    """Print exactly what a model would be sent. Nothing is sent or written."""
    from dataclasses import replace

    from coursemake.coach.deciding import shape
    from coursemake.coach.desk import typed
    from coursemake.coach.modes import named

    coach = opened()
    situation = coach.situation("capture" if thought else named(mode) if mode else None)
    briefing = coach.brief(replace(situation, thought=typed(thought)))
    for notice in situation.notices:
        tell(notice)
    data = {
        "messages": [{"role": one.role, "text": one.text} for one in briefing.messages],
        "schema": shape(briefing, situation.effectors),
        "notices": situation.notices,
    }
    answer(data, "\n\n".join(one.text for one in briefing.messages))


@app.command()
def frame(json: Json = False) -> None:
    """Show how each line of your goals and notes was read."""
    from coursemake.coach.frame import folder
    from coursemake.coach.frame.reading import readings

    coach = opened()
    root, settings, barred = coach.root, coach.settings, set(coach.ledger.past().barred())
    place, inbox = folder.place(root, settings.frame), folder.inbox(root, settings)
    notes, _ = folder.notes(place, coach.clock().date(), inbox)
    lines = [one for note in notes for one in readings(note, barred)]
    for notice in (notices := coach.frame().notices):
        tell(notice)
    told = [
        f"{f'{one.note}:{one.line}':14} {one.role + '?' * one.is_guess:10} {one.text}"
        + f"  [due {one.due}]" * bool(one.due)
        for one in lines
    ]
    if any(one.is_guess for one in lines):
        told.append("\n? is a guess. A heading such as Goals, Bad habits or Notes settles it.")
    data = {"lines": [one.model_dump(mode="json") for one in lines], "notices": notices}
    answer(data, "\n".join(told) or "The frame is empty. Write your goals in frame/goals.md.")


@app.command()
def gate(
    effector: Annotated[str, typer.Argument(help="With none, all the gates are shown.")] = "",
    setting: Annotated[str, typer.Argument(metavar="[off|confirm|auto]")] = "",
    json: Json = False,
) -> None:  # fmt: skip
    """Show the gates, or set one in course.yaml."""
    if effector:
        from coursemake.workflow.coach_gates import set_gate

        set_gate(options.root, effector, setting)
    gates = opened().settings.gates()
    answer({"gates": gates}, "\n".join(f"{name:12} {one}" for name, one in gates.items()))


@app.command()
def rebuild(json: Json = False) -> None:
    """Fill the coach's ActivityWatch buckets from its ledger. Nothing is added twice."""
    from coursemake.core.coaching import ServiceError

    coach = opened()
    if not coach.memory:
        raise InputError("course.yaml names no `activitywatch` under `coach.collectors`")
    try:
        added = coach.remember(coach.memory)
    except ServiceError as error:
        raise GateError(str(error)) from None
    answer({"added": added}, f"The buckets lacked {counted(added, 'event')}, and now hold all.")


def card(one: "Proposal") -> str:
    """A proposal, for a terminal."""
    stands = {"taken": f"Done: {one.result}", "failed": f"The last try failed: {one.result}"}
    more = (one.why, one.does, stands.get(one.state, ""))
    lines = (line for told in more for line in told.splitlines())
    return "\n".join((f"{one.id}  {one.text}", *(f"{'':10}{line}" for line in lines)))


def _advised(advice: "Advice") -> None:
    for notice in advice.notices:
        tell(notice)
    waits = next((one.id for one in advice.proposals if one.state != "taken"), "")
    by = "Plain rules decided." if advice.by == "rules" else f"{advice.by} decided."
    how = f" Settle one with `coach confirm {waits}` or `coach dismiss {waits}`." * bool(waits)
    blocks = (advice.status, advice.pattern, *map(card, advice.proposals), by + how)
    answer(advice.model_dump(mode="json"), "\n\n".join(filter(None, blocks)))
    if advice.has_failed:
        raise typer.Exit(1)


def _settled(coach: "Coach", one: "Proposal", told: str) -> None:
    if coach.unmirrored:
        tell(coach.unmirrored)
    answer(one.model_dump(mode="json"), f"{told}\n{one.hint}".strip())
