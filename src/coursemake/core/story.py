"""A trace as Markdown that a teacher can read. Whatever others wrote in it is set as code."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from coursemake.core import text
from coursemake.core.audit import Audit, spent
from coursemake.core.events import (
    Asked,
    Ended,
    Event,
    Noted,
    Observed,
    Replied,
    Retried,
    Ruled,
    Spent,
    Started,
    State,
    Steered,
    Verified,
)
from coursemake.core.model import Call
from coursemake.core.text import counted
from coursemake.core.trace import Line

ENDINGS: dict[State, str] = {
    "completed": "The work passed its check.",
    "verification_failed": "The work did not pass its check.",
    "budget_exhausted": "The run reached a limit of its budget.",
    "stuck": "The model was getting no further, so the run was stopped.",
    "policy_denied": "The run was stopped for what its policy forbids.",
    "provider_error": "The model could not be asked.",
    "aborted": "The run was broken off.",
}
_TOLD = {
    "ok": "It was told:",
    "failed": "That failed. It was told:",
    "denied": "**Denied.** It was told:",
    "malformed": "That could not be read. It was told:",
    "skipped": "That was not done:",
}
_ROWS, _CHARACTERS = 40, 4000
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def story(lines: Sequence[Line], audit: Audit, *, timeless: bool = False) -> str:
    """With `timeless` it leaves out all that differs between a run and its replay."""
    events = [line.event for line in lines]
    blocks: list[str] = []
    if events and isinstance(start := events[0], Started):
        when = "" if timeless else f" It began on {lines[0].at:%Y-%m-%d at %H:%M} UTC."
        blocks += _opening(start, when)
    if not audit.passed:
        blocks += ["**This trace fails its audit, so don't rely on it:**", quoted(*audit.faults)]
    blocks += _steps(events, timeless)
    replies = [event.reply for event in events if isinstance(event, Replied)]
    checks = sum(isinstance(event, Verified) and event.checked for event in events)
    blocks.append(f"In all: {figures(spent(events).replace(verifications=checks))}.")
    if not timeless and (recorded := sum(reply.recorded for reply in replies)):
        blocks.append(
            f"Replies read from `replies/`, at no new cost: {recorded} of {len(replies)}."
        )
    if audit.passed:
        blocks.append(f"The trace passes its audit. The head of its chain is {named(audit.head)}.")
    return "\n\n".join(blocks) + "\n"


def figures(used: Spent) -> str:
    """What a run used, in words."""
    return (
        f"{counted(used.turns, 'turn')}, {counted(used.tool_calls, 'tool call')}, "
        f"{counted(used.verifications, 'check')}, {counted(used.denials, 'denial')}, "
        f"{counted(used.input_tokens, 'token')} in and {used.output_tokens:,} out, "
        f"cost {price(used)}"
    )


def price(used: Spent) -> str:
    """A run's cost. An unknown price is never shown as nothing."""
    if used.unpriced and not used.cost:
        return "unknown"
    return f"${used.cost:.4f}{' or more' if used.unpriced else ''}"


def named(value: str) -> str:
    """A short text as inline code."""
    return text.code(" ".join(_UNSEEN.sub("", value).split())[:200] or "?")


def quoted(*values: str, whole: bool = False) -> str:
    """Texts as a code block. Of a long one, the start and the end."""
    value = text.trimmed(_UNSEEN.sub("", "\n".join(values))) or "(nothing)"
    rows, half = value.split("\n"), _ROWS // 2
    if not whole and len(rows) > _ROWS + 1:
        gap = f"… {len(rows) - _ROWS:,} more lines are in the trace …"
        value = "\n".join([*rows[:half], gap, *rows[-half:]])
    if not whole and len(value) > _CHARACTERS:
        half = _CHARACTERS // 2
        value = f"{value[:half]}\n… more is in the trace …\n{value[-half:]}"
    return text.fenced(value, "text")


def _opening(start: Started, when: str) -> Iterator[str]:
    if whom := start.facts.get("asks"):
        yield f"# A question to {named(str(whom))}"
    elif name := start.facts.get("conversation"):
        yield f"# The conversation {named(str(name))}"
    else:
        yield f"# The run of {named(start.subject)}"
    guided = ", in guided mode: it wrote code, and the program made the calls" * start.guided
    topic = f" The topic was {named(start.topic)}." if start.topic else ""
    yield f"The model was {named(start.model)}{guided}.{topic}{when}"
    task = start.facts.get("task")
    asked = (message.text for message in start.messages if message.role == "user")
    goal = task.get("goal") if isinstance(task, dict) else None
    yield from ("The goal:", quoted(str(goal or next(asked, ""))))


def _steps(events: Sequence[Event], timeless: bool) -> Iterator[str]:
    turn, endings = 0, ENDINGS
    calls: dict[str, Call] = {}
    for event in events:
        match event:
            case Retried() if not timeless:
                yield f"The provider failed, and was asked again after {event.wait:.3g} s:"
                yield quoted(event.error)
            case Asked(trimmed=trimmed) if trimmed:
                yield f"To fit the model's window, {counted(trimmed, 'old message')} had to be cut."
            case Replied(reply=reply):
                turn, calls = turn + 1, {call.id: call for call in reply.calls}
                yield f"## Turn {turn}{' (recorded)' * (reply.recorded and not timeless)}"
                if reply.text.strip() or not calls:
                    yield from ("The model said:", quoted(reply.text))
                if reply.cut:
                    yield "Its reply was cut off at the limit of tokens."
            case Ruled() | Observed():
                if event.call in calls:
                    yield from _call(calls.pop(event.call))
                if isinstance(event, Observed):
                    yield from (_TOLD[event.status], quoted(event.text))
            case Noted():
                yield f"## {named(event.kind)}"
                yield quoted(json.dumps(event.data, ensure_ascii=False, indent=1))
            case Steered():
                yield from ("A person said:", quoted(event.text))
            case Verified(checked=False):
                endings = ENDINGS | {"completed": "Nothing was checked."}
                yield quoted(event.text)
            case Verified():
                yield f"The work was checked, and **{'passed' if event.passed else 'failed'}**:"
                yield quoted(event.text)
            case Ended():
                yield from (f"## The end: {event.state.replace('_', ' ')}", endings[event.state])
                if event.reason:
                    yield quoted(event.reason)
                if event.state == "completed" and event.digest and endings is ENDINGS:
                    yield f"That holds for the files whose digest is {named(event.digest)}."


def _call(call: Call) -> Iterator[str]:
    try:
        given: Any = json.loads(call.arguments or "{}")
    except (ValueError, RecursionError):
        given = None
    match call.name, given:
        case "read_file", {"path": str(path)}:
            yield f"It asked to read {named(path)}."
        case "apply_patch", {"patch": str(patch)}:
            yield from ("It asked to make this change:", quoted(patch))
        case "run_command", {"argv": list(argv)}:
            yield from ("It asked to run:", quoted(" ".join(map(str, argv))))
        case "delegate", {"task": str(task)}:
            yield from ("It asked for a worker:", quoted(task))
        case "research", {"question": str(question)}:
            yield from ("It asked for a researcher:", quoted(question))
        case "ask", {"conversation": str(whom), "question": str(question)}:
            yield from (f"It put a question to {named(whom)}:", quoted(question))
        case "git_diff", _:
            yield "It asked to see its changes so far."
        case _:
            yield from (f"It called {named(call.name)} with:", quoted(call.arguments))
