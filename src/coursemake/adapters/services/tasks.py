"""What the task lists have in common: how a task is told, and how an action on one is."""

from datetime import datetime, time

from coursemake.core.coaching import Action, ServiceError, Signal
from coursemake.core.text import counted, shorten


def quoted(title: str) -> str:
    """A title, as part of a sentence."""
    return f"“{shorten(' '.join(title.split()), 200)}”"


def in_days(moment: datetime, now: datetime) -> str:
    """A moment's day, as seen from today."""
    days = (moment.astimezone(now.tzinfo).date() - now.date()).days
    near = {-1: "yesterday", 0: "today", 1: "tomorrow"}
    span = counted(abs(days), "day")
    return near.get(days, f"in {span}" if days > 0 else f"{span} ago")


def task_signal(
    ref: str, title: str, urgency: float, due: datetime | None, now: datetime, state: str
) -> Signal:
    """`state` follows "is". What is due at midnight was given a day, and has all of that day."""
    is_late = False
    if due:
        due = due.astimezone(now.tzinfo)
        due = due.replace(hour=23, minute=59, second=59) if due.time() == time.min else due
        is_late = due < now
        state += f", and {'was' if is_late else 'is'} due {in_days(due, now)}"
    return Signal(
        kind="task", ref=ref, name=" ".join(title.split()), value=urgency, due=due,
        text=f"The task {quoted(title)} is {state}.", concern="overdue tasks" * is_late,
    )  # fmt: skip


def intent(action: Action, tool: str, place: str = "") -> str:
    """What an action would do to a list."""
    if action.target:
        return f"Mark {quoted(action.text or action.target)} as done in {tool}."
    if not action.text.strip():
        raise ServiceError("a task needs some words")
    return f"Add the task {quoted(action.text)} to {tool}{place}."
