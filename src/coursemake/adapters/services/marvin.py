"""Amazing Marvin: the tasks of the day, and creating and completing one.

Marvin has no idempotency key, so a new task's note holds a marker that a retry looks for. The API
is described at https://github.com/amazingmarvin/MarvinAPI. That leaves out `doneItems` and the
errors of `markDone`, which follow https://github.com/andreasd083/amazing-marvin-complete-mcp.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

from pydantic import ValidationError

from coursemake.adapters.services import marvin_api as api
from coursemake.adapters.services.accounts import listed
from coursemake.adapters.services.http import Answer
from coursemake.adapters.services.marvin_api import Item
from coursemake.adapters.services.tasks import intent, quoted, task_signal
from coursemake.core.coaching import Action, Done, ServiceError, Signal, Window

_FRESH_SECONDS = 300
_GONE = "that task was deleted in Marvin meanwhile"


class Marvin:
    """Its tokens and its address come from the environment."""

    def read(self, window: Window) -> list[Signal]:
        """The tasks that are scheduled for today or due by then, the most urgent first."""
        written = api.ACCOUNT.usage().latest.get("POST")
        version = (api.address(), api.token(), written, time.time() // _FRESH_SECONDS)
        signals = [_signal(*one, window.end) for one in _recent(window.end.date(), version)]
        return sorted(signals, key=lambda one: -(one.value or 0))

    def describe(self, action: Action) -> str:
        """What would be added or completed."""
        api.token()
        return intent(action, "Marvin", "'s inbox")

    def perform(self, action: Action, key: str, *, again: bool) -> Done:
        """Create a task, or complete the target."""
        self.describe(action)
        return (
            _complete(action, again=again) if action.target else _create(action, key, again=again)
        )


def _now() -> datetime:
    return datetime.fromtimestamp(time.time()).astimezone()


def _offset() -> int:
    """Minutes east of Greenwich."""
    return (_now().utcoffset() or timedelta()) // timedelta(minutes=1)


def _open(day: date, *, acts: bool) -> list[tuple[Item, bool]]:
    """Each task, and whether it is scheduled."""
    today = listed(api.get("todayItems", acts=acts, date=str(day)), Item)
    due = listed(api.get("dueItems", acts=acts, by=str(day)), Item)
    found = {one.id: (one, False) for one in due} | {one.id: (one, True) for one in today}
    return [
        (one, is_today)
        for one, is_today in found.values()
        if one.db == "Tasks" and not (one.done or one.deleted or one.backburner)
    ]


@lru_cache(maxsize=1)
def _recent(day: date, _version: object) -> list[tuple[Item, bool]]:
    """However often a host looks, it asks once in five minutes, and after each change of ours."""
    return _open(day, acts=False)


def _signal(task: Item, is_today: bool, now: datetime) -> Signal:
    """Marvin has no urgency, so one is made on about Taskwarrior's scale."""
    urgency = 5 * is_today + 2 * min(max(task.stars or 0, -1), 3) + 2 * bool(task.frog)
    due = datetime.combine(task.due, datetime.min.time(), now.tzinfo) if task.due else None
    if task.due:
        late = (now.date() - task.due).days
        urgency += min(max(9 + late, 0), 12)
    state = "scheduled for today" if is_today else "open"
    return task_signal(task.id, task.title, urgency, due, now, state)


def _create(action: Action, key: str, *, again: bool) -> Done:
    marker, told = f"coursemake:{key}", f"Added {quoted(action.text)} to Marvin."
    for one in _candidates(date.fromisoformat(key[:8])) if again else ():
        if marker in (one.note or ""):
            return Done(told + " It has been completed since." * bool(one.done), one.id)
    title = " ".join(action.text.split())
    answer = api.post("addTask", title=title, note=marker, done=False, timeZoneOffset=_offset())
    _check(answer)
    # The description promises no body, so the status alone says that the task is there.
    with suppress(ValidationError):
        return Done(told, Item.model_validate_json(answer.body).id)
    return Done(told)


def _candidates(proposed: date) -> Iterator[Item]:
    """Where an earlier try may be by now. Each place is asked only if the one before lacks it."""
    today = _now().date()
    yield from listed(api.get("children", parentId="unassigned"), Item)
    yield from listed(api.get("todayItems", date=str(today)), Item)
    for day in sorted({today, min(proposed, today), min(proposed + timedelta(days=1), today)}):
        # Clients use this route, but it is not in the description and may go.
        if (answer := api.get("doneItems", date=str(day))).status == 404:
            break
        yield from listed(answer, Item)


def _complete(action: Action, *, again: bool) -> Done:
    """`markDone` also stops the task's timer, which an update of its document would not."""
    id, title = action.target, quoted(action.text or action.target)
    was_done = (api.has_full_access() and _is_done(id)) or not _mark(id)
    if was_done and not again:
        return Done(f"{title} was done already in Marvin.", id)
    if api.has_full_access():
        # A device that syncs later keeps, of each field, the version with the latest time.
        keys, now = ("fieldUpdates.done", "fieldUpdates.doneAt", "updatedAt"), time.time()
        setters = [{"key": key, "val": int(now * 1000)} for key in keys]
        _check(api.post("doc/update", itemId=id, setters=setters))
    return Done(f"Marked {title} as done in Marvin.", id)


def _is_done(id: str) -> bool:
    answer = api.get("doc", id=id)
    task = {"error": "not_found"} if answer.status == 404 else answer.json()
    if not isinstance(task, dict):
        raise ServiceError("Marvin answered with JSON of an unknown form")
    if task.get("error") == "not_found" or task.get("deletedAt"):
        raise ServiceError(_GONE)
    return bool(task.get("done"))


def _mark(id: str) -> bool:
    """Whether the task was open. One that is done already gets status 400."""
    answer = api.post("markDone", itemId=id, timeZoneOffset=_offset())
    if answer.status == 404:
        raise ServiceError(_GONE)
    if answer.status == 400 and all(one.id != id for one, _ in _open(_now().date(), acts=True)):
        return False
    _check(answer)
    return True


def _check(answer: Answer) -> None:
    if not 200 <= answer.status < 300:
        raise ServiceError(f"Marvin answered with status {answer.status}")
