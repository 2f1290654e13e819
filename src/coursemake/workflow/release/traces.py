"""The audit of every trace in `state/traces/`. Nothing of it is kept for the next release."""

from collections.abc import Iterator
from pathlib import Path

from coursemake.cascade.ledger import ORDER, Ledger
from coursemake.core.audit import intact
from coursemake.core.errors import GateError, InputError
from coursemake.core.events import Asked, Replied
from coursemake.core.traces import beside
from coursemake.workflow import cascade_audit
from coursemake.workflow.audits import audited
from coursemake.workflow.release.verdict import Case

FOLDER = "state/traces"
_ROUNDING = 1e-6
_DAMAGED = f"Restore it from a copy, or read it and move it out of {FOLDER}/."
_UNENDED = (
    "If it is still going, release again when it has ended. If it was killed, {}read it with "
    f"`coursemake trace show` and move it out of {FOLDER}/."
)


def traces(root: Path) -> Iterator[Case]:
    """A case for each that fails, or else one for all. A rebuild adds traces, so none is counted.

    A run with no end fails: it can't be told from one whose end was cut off.
    """
    cascades = {path.parent for path in (root / FOLDER).glob(f"cascades/*/{ORDER}")}
    whole = {path for folder in cascades for path in cascade_audit.traces(folder)}
    failed = False
    for path in sorted(cascades | (set((root / FOLDER).rglob("*.jsonl")) - whole)):
        name = path.relative_to(root).as_posix()
        try:
            faults = _of_cascade(path) if path in cascades else audited(path).faults
        except (InputError, GateError, OSError, ValueError) as error:
            faults = (f"it can't be read: {error}",)
        if faults:
            failed = True
            told = "\n  ".join([f"{name} fails its audit:", *faults, _cure(path, faults)])
            yield Case(check="traces", subject=name, faults=(told,))
    if not failed:
        yield Case(check="traces", subject=FOLDER)


def _cure(path: Path, faults: tuple[str, ...]) -> str:
    result = path / cascade_audit.RESULT if path.is_dir() else beside(path)
    is_unended = any("still going" in one or "has no trace" in one for one in faults)
    if result.exists() or not is_unended:
        return _DAMAGED
    return _UNENDED.format("go on with `coursemake cascade resume`, or " * path.is_dir())


def _of_cascade(folder: Path) -> tuple[str, ...]:
    """A proposal that nobody approved has run nothing."""
    if not cascade_audit.traces(folder) and not Ledger(folder).order.approved:
        return ()
    return audited(folder).faults or tuple(_overdrawn(folder))


def _overdrawn(folder: Path) -> Iterator[str]:
    """The budgets that bound its conversations together."""
    ledger = Ledger(folder)
    budget, seats = ledger.order.budget, ledger.seats.all
    parents = [seats[name] for name, past in ledger.pasts.items() if past.hands_on]
    used = {
        "children": sum(len(ledger.pasts[seat.id].intents) for seat in parents),
        "generations": max((seat.generation + 1 for seat in parents), default=0),
        "depth": max((seat.depth + 1 for seat in parents), default=0),
    }
    for name, count in used.items():
        if count > (most := getattr(budget, name)):
            yield f"its {name} came to {count}, over its budget of {most}"
    calls = []
    for path in cascade_audit.traces(folder):
        asked = None
        for line in intact(path)[0]:
            if isinstance(line.event, Asked):
                asked = line.at
            elif asked and isinstance(line.event, Replied) and line.event.reply.usage.cost:
                calls.append((line.at, asked, line.event.reply.usage.cost))
    # A provider may overcharge for the calls under way. No other may then be paid for.
    last = max((asked for _, asked, _ in calls), default=None)
    if last and sum(cost for at, _, cost in calls if at < last) > budget.cost + _ROUNDING:
        yield f"it did not stop at its budget of ${budget.cost:g}"
