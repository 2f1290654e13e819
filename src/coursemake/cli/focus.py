"""`coach focus`: work on one thing for a set time."""

import sys
from contextlib import suppress
from time import sleep
from typing import TYPE_CHECKING, Annotated

import typer

from coursemake.cli.coach import opened
from coursemake.cli.context import Json, answer, tell
from coursemake.core.errors import GateError, InputError
from coursemake.core.text import counted

if TYPE_CHECKING:
    from coursemake.coach.focus.control import Focus
    from coursemake.coach.focus.period import Period

app = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Work on one thing for a set time."
)
Action = Annotated[list[str] | None, typer.Argument(metavar="[ACTION]…", help="The next action.")]
Success = Annotated[str, typer.Option("--success", "-s", help="How you will know that it is done.")]
Minutes = Annotated[int | None, typer.Option("--minutes", "-m", help="The timebox.")]
SECONDS = 2.0
"""Between two looks at the active window."""
_NEXT = {
    "planning": "`coach focus start` starts it, and `coach focus end` drops it.",
    "review": "Was the condition met? Answer with `coach focus review yes`, `partly` or `no`.",
}


@app.command()
def plan(
    action: Action = None, success: Success = "", minutes: Minutes = None, json: Json = False
) -> None:
    """Plan a period, or give the active one its success condition."""
    _show(_focus().plan(" ".join(action or ()), success, minutes))


@app.command()
def start(
    action: Action = None, success: Success = "", minutes: Minutes = None,
    watches: Annotated[bool, typer.Option("--watch", "-w", help="Then watch it here.")] = False,
    json: Json = False,
) -> None:  # fmt: skip
    """Start a period. It needs a next action and --success, given here or planned."""
    one = _focus().start(" ".join(action or ()), success, minutes)
    if watches:
        watch()
    else:
        _show(one)


@app.command()
def end(json: Json = False) -> None:
    """Stop the period early, or drop a plan or a review."""
    _show(_focus().end())


@app.command()
def review(
    met: Annotated[str, typer.Argument(metavar="yes|partly|no")],
    note: Annotated[str, typer.Option(help="What helped or hindered, for the coach.")] = "",
    json: Json = False,
) -> None:  # fmt: skip
    """Say whether the success condition was met."""
    _show(_focus().review(met, note), "Noted. ")


@app.command()
def watch(json: Json = False) -> None:
    """Run the timer here, and nudge on drift. After Ctrl-C the period goes on."""
    focus, told = _focus(), tuple[object, ...]()
    if (one := focus.tick()).phase != "active":
        raise GateError("no focus period is active; `coach focus start` starts one")
    try:
        with suppress(KeyboardInterrupt):
            while True:
                one, news = _ticked(focus)
                if one.phase != "active" or not one.ends:
                    break
                if told != (news, one.nudged):
                    _rewrite("\a" * bool(one.nudge))
                    tell(news)
                    told = news, one.nudged
                left = max(round((one.ends - focus.coach.clock()).total_seconds()), 0)
                _rewrite(f"{left // 60}:{left % 60:02} left")
                sleep(SECONDS)
    finally:
        _rewrite("\a" * (one.phase == "review"))
        focus.watcher.leave()
    _show(focus.coach.board().focus)


def _focus() -> "Focus":
    from coursemake.workflow.coach_focus import focus

    return focus(opened())


def _ticked(focus: "Focus") -> tuple["Period", str]:
    """The settings are read anew, so that a gate that is closed meanwhile holds at once."""
    try:
        fresh = _focus()
    except InputError as error:
        return focus.coach.board().focus, f"Drift is not watched: {error}"
    one, board = fresh.tick(), fresh.coach.board()
    cards = [
        f"{card.text}: {card.result or f'`coach confirm {card.id}` does it'}."
        for card in board.proposals
        if card.effector == "minimise"
    ]
    return one, "\n".join((one.nudge or _head(one), *_unwatched(one), *cards))


def _rewrite(text: str) -> None:
    """Put a text in place of the last line of a terminal."""
    if sys.stderr.isatty():
        print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)


def _head(one: "Period") -> str:
    if one.phase == "locked":
        return "No focus period is under way, and the coach is back in the study mode."
    if not one.ends:
        return one.line
    told = "runs until" if one.phase == "active" else "ended at"
    return f"The focus period {told} {one.ends.astimezone():%H:%M}: {one.action}"


def _unwatched(one: "Period") -> list[str]:
    return [f"Drift is not watched: {one.unwatched}."] if one.unwatched else []


def _show(one: "Period", before: str = "") -> None:
    lines = (
        before + _head(one),
        one.success and f"It is a success if: {one.success}",
        one.minutes and one.phase == "planning" and f"Timebox: {counted(one.minutes, 'minute')}",
        one.drifts and f"Drift was nudged {counted(one.drifts, 'time')}.",
        *_unwatched(one),
        _NEXT.get(one.phase),
    )
    answer(one.model_dump(mode="json"), "\n".join(str(line) for line in lines if line))
