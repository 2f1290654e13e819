"""A cascade in words: its steps as they happen, its tree, and its result."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from textwrap import indent
from typing import get_args

from coursemake.cascade.ledger import ORDER, PATCH, Ledger
from coursemake.cascade.order import Order
from coursemake.cascade.transcript import transcript
from coursemake.cascade.view import CascadeView, ConversationView
from coursemake.cli.context import aligned, from_here, tell
from coursemake.cli.task import step
from coursemake.coding.task import Result
from coursemake.core.events import Event, State
from coursemake.core.story import price
from coursemake.core.text import counted, few, shorten
from coursemake.workflow.task_records import PASSING


def progress(name: str, event: Event | None) -> None:
    """Tell a line for each step of each conversation."""
    if event and (said := event.state if event.type == "ended" else step(event)):
        reason = f": {shorten(event.reason, 160)}" if event.type == "ended" and event.reason else ""
        tell(f"{name}: {said.strip()}{reason}")


def tree(view: CascadeView) -> list[str]:
    """A row for each conversation. Children are indented under the one that started them."""
    rows = [
        ("  " * one.depth + one.id, _state(one), price(one.spent), _note(one))
        for one in view.conversations
    ]
    return aligned(rows)


def _state(one: ConversationView) -> str:
    return "handed on" if one.handed_on else one.state


def _note(one: ConversationView) -> str:
    task = shorten(one.task, 60) if one.role in ("worker", "researcher") else ""
    return f"{task} ({shorten(one.reason, 80)})".strip() if one.reason else task


def listing(views: Sequence[CascadeView]) -> tuple[dict[str, object], str]:
    """Several cascades, as data and in words."""
    data = [
        one.model_dump(include={"id", "method", "goal", "repo", "state"})
        | {"cost": one.spent.cost, "conversations": len(one.conversations)}
        for one in views
    ]
    rows = [
        (one.id, one.state, str(len(one.conversations)), price(one.spent), shorten(one.goal, 60))
        for one in views
    ]
    lines = aligned([("Cascade", "State", "Conversations", "Cost", "Goal"), *rows])
    return {"cascades": data}, "\n".join(lines) if views else "There are no cascades."


def talk(ledger: Ledger, view: CascadeView, name: str) -> tuple[dict[str, object], str]:
    """One conversation's transcript, as data and in words."""
    name = ledger.seat(name).id
    (found,) = (one for one in view.conversations if one.id == name)
    entries = transcript(ledger.pasts[name]) if name in ledger.pasts else []
    text = "\n".join(
        f"[{one.turn}] {one.kind} {one.label}".rstrip() + f"\n{indent(one.text, '    ')}".rstrip()
        for one in entries
    )
    data = {"conversation": found.model_dump(), "entries": [one.model_dump() for one in entries]}
    return dict(data), text or f"{name} has not started."


def report(view: CascadeView) -> tuple[dict[str, object], str]:
    """How a cascade stands, as data and in words."""
    from coursemake.adapters.git import Trees

    folder = Path(view.repository).parent
    order = Order.load(folder / ORDER)
    changed = []
    if view.digest != order.start:  # A proposal has no copy yet.
        changed = Trees(Path(view.repository), order.start).changed(order.start, view.digest)
    spent, is_done = view.spent, view.state == "completed"
    tokens = counted(spent.input_tokens + spent.output_tokens, "token")
    lines = [*tree(view), "", *([view.answer, ""] if view.answer else [])]
    lines += [
        f"{view.state}: {_verdict(view, order)}",
        f"Cascade: {view.id}, {counted(spent.turns, 'turn')}, {tokens}, cost {price(spent)}",
        f"Changed: {few(changed) or 'nothing'}",
        f"Traces:  {from_here(folder)}",
    ]
    if view.earlier:
        lines.append(f"The result of {view.earlier} is kept: {from_here(folder / PATCH)}")
    if view.state in get_args(State) and not is_done and not order.built_from:
        how = "" if view.state in PASSING else " --say TEXT"
        lines.append(f"To go on from there: coursemake cascade resume {view.id}{how}")
    if view.patch and changed:
        is_in_git = any((one / ".git").exists() for one in Path(view.repo, "x").parents)
        lines += [
            f"To take it: {shlex.join(['git', '-C', view.repo, 'apply', view.patch])}",
            *[f"As a branch: coursemake cascade deliver {view.id} NAME"] * is_in_git,
            f"With its history: {shlex.join(['git', 'fetch', view.repository, str(view.branch)])}",
        ]
    if is_done and order.passed_before:
        lines.append(f"Warning: {Result.WEAK_CHECK}")
    return view.model_dump(mode="json") | {"changed": changed}, "\n".join(lines).lstrip("\n")


def _verdict(view: CascadeView, order: Order) -> str:
    if view.verified:
        return f"`{shlex.join(order.verify)}` passed on a clean copy"
    again = f"build {order.subject}" if order.built_from else f"cascade resume {view.id}"
    return {
        "completed": "no check was declared, so there is only the model's word for it",
        "paused": f"`coursemake {again}` goes on with it",
        "running": "another process is running it",
        "proposed": "it waits for a person's approval",
        "declined": "it was never started",
    }.get(view.state, view.reason)
