"""The audit of a trace: that it is as it was written, and that the run kept to its own policy."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import isclose
from pathlib import Path

from coursemake.core.contract import Stored
from coursemake.core.errors import GateError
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
    Verified,
)
from coursemake.core.governance import Budget, Governance
from coursemake.core.phases import phases
from coursemake.core.trace import Line, read

_MOST_FAULTS = 10
_ROUNDING = 1e-6


class Audit(Stored):
    """What a trace shows. It holds no time and no path, so a rebuild gives the same bytes."""

    passed: bool
    """Whether the trace can be trusted. That of a run that failed can be."""
    state: State | None = None
    head: str = ""
    spent: Spent = Spent()
    """Counted from the events."""
    faults: tuple[str, ...] = ()


def audit(path: Path, result_head: str = "") -> Audit:
    """Check a trace. Only `result_head` can show that a whole chain was written anew."""
    lines, damage = intact(path)
    if damage:
        return Audit(passed=False, faults=(damage,))
    events = [line.event for line in lines]
    head, last = (lines[-1].head, events[-1]) if lines else ("", None)
    faults = list(_faults(events))
    if result_head and head != result_head:
        faults.append(f"its chain ends at {head or 'nothing'}, but the result's at {result_head}")
    return Audit(
        passed=not faults,
        state=last.state if isinstance(last, Ended) else None,
        head=head,
        spent=spent(events),
        faults=tuple(faults[:_MOST_FAULTS]),
    )


def intact(path: Path) -> tuple[list[Line], str]:
    """A trace's lines up to the first that is not as it was written, and what is wrong there."""
    lines: list[Line] = []
    try:
        for line in read(path):
            lines.append(line)
    except GateError as error:
        return lines, "line " + str(error).removeprefix(f"{path}:")
    return lines, ""


def spent(events: Sequence[Event]) -> Spent:
    """What these events used."""
    usages = [event.reply.usage for event in events if isinstance(event, Replied)]
    results = [event for event in events if isinstance(event, Observed) and event.call]
    turn, denied = 0, set()
    for event in events:
        turn += isinstance(event, Replied)
        if isinstance(event, Observed) and event.status == "denied":
            denied.add(turn)
    return Spent(
        turns=turn,
        tool_calls=sum(result.status != "skipped" for result in results),
        verifications=sum(isinstance(event, Verified) for event in events),
        denials=len(denied),
        input_tokens=sum(max(usage.input_tokens, 0) for usage in usages),
        output_tokens=sum(max(usage.output_tokens, 0) for usage in usages),
        cost=sum(max(usage.cost or 0, 0) for usage in usages),
        unpriced=sum(usage.cost is None for usage in usages),
    )


def _faults(events: Sequence[Event]) -> Iterator[str]:
    if not events:
        yield "it is empty: it was cut short, or its run is still going"
        return
    if all(isinstance(event, Noted) for event in events):
        return
    first, last = events[0], events[-1]
    if not isinstance(first, Started):
        yield "line 1: it does not begin with the start of a run"
        return
    for number, (before, event) in enumerate(pairwise(events), 2):
        if isinstance(before, Ended) or isinstance(event, Started | Noted):
            yield f"line {number}: this is no part of the run that began on line 1"
            return
        if isinstance(event, Replied | Retried) and not isinstance(before, Asked | Retried):
            yield f"line {number}: the model had not been asked"
    if not isinstance(last, Ended):
        yield f"it stops at line {len(events)}: it was cut short, or its run is still going"
    yield from _transitions(events, first.policy)
    yield from _calls(events)
    yield from _budgets(events, first.policy.budget)
    if isinstance(last, Ended):
        yield from _ending(events, last)


def _transitions(events: Sequence[Event], policy: Governance) -> Iterator[str]:
    entered = [(number, one) for number, event in enumerate(events, 1) for one in phases(event)]
    for (_, before), (number, phase) in pairwise(entered):
        if phase not in policy.contracts.transitions.get(before, ()):
            yield f"line {number}: its policy does not let {phase} follow {before}"


def _calls(events: Sequence[Event]) -> Iterator[str]:
    """Each call is ruled on at most once and has one result, before the run goes on."""
    rulings: dict[str, str] = {}
    for number, event in enumerate(events, 1):
        if isinstance(event, Asked | Replied | Verified | Ended):
            yield from (f"line {number}: the call {call!r} has had no result" for call in rulings)
            calls = Counter(c.id for c in event.reply.calls) if isinstance(event, Replied) else {}
            if any(count > 1 for count in calls.values()):
                yield f"line {number}: two calls have the same id"
            rulings = dict.fromkeys(calls, "")
        elif isinstance(event, Ruled):
            if rulings.get(event.call) in ("", "ask"):
                rulings[event.call] = event.ruling
            else:
                yield f"line {number}: no call {event.call!r} awaits a ruling"
        elif isinstance(event, Observed) and (event.call or event.status != "malformed"):
            ruling = rulings.pop(event.call, None)
            if ruling is None:
                yield f"line {number}: no call {event.call!r} awaits a result"
            elif ruling != "allow" and event.status in ("ok", "failed"):
                yield f"line {number}: the call {event.call!r} ran without being allowed"


def _budgets(events: Sequence[Event], budget: Budget) -> Iterator[str]:
    """A provider may overcharge for one reply. Nothing more may then be asked, run or checked."""
    used = spent(events)
    for name in ("turns", "tool_calls", "verifications", "denials"):
        if (count := getattr(used, name)) > (most := getattr(budget, name)):
            yield f"it used {count} {name.replace('_', ' ')}, over its budget of {most}"
    cost, retries = 0.0, 0
    for number, event in enumerate(events, 1):
        stops = (isinstance(event, Observed) and event.status == "skipped") or (
            isinstance(event, Ended) and event.state == "budget_exhausted"
        )
        if cost > budget.cost + _ROUNDING and not stops:
            yield f"line {number}: it did not stop at its budget of ${budget.cost:g}"
            return
        if isinstance(event, Replied):
            cost, retries = cost + max(event.reply.usage.cost or 0, 0), 0
        retries += isinstance(event, Retried)
        if isinstance(event, Retried) and retries == budget.retries + 1:
            yield f"line {number}: one retry more than its budget of {budget.retries}"


def _ending(events: Sequence[Event], end: Ended) -> Iterator[str]:
    check = events[-2]
    is_verified = isinstance(check, Verified) and check.passed and check.digest == end.digest
    if end.state == "completed" and not is_verified:
        yield f"line {len(events)}: it ends as completed, but not on a passed check of that work"
    for name, count in spent(events):
        if not isclose(stated := getattr(end.spent, name), count, abs_tol=_ROUNDING):
            yield f"line {len(events)}: it gives {name} as {stated}, but its events come to {count}"
