"""Taskwarrior, through its own `task` command."""

import json
import os
import re
import shutil
import subprocess
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from pydantic import AwareDatetime, BaseModel, BeforeValidator, TypeAdapter, ValidationError

from coursemake.adapters.services.tasks import intent, quoted, task_signal
from coursemake.core.coaching import Action, Done, ServiceError, Signal, Window
from coursemake.core.text import shorten

SECONDS = 20.0
_NAMESPACE = uuid.UUID("6b0d5c1e-52f3-4c57-9d0a-3e8f1a7c4b92")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# With no `gc`, the short ids on the person's screen stay as they are. With `confirmation` off,
# a missing taskrc would be written unasked.
_SETTINGS = (
    "rc.gc=off", "rc.recurrence=off", "rc.confirmation=on", "rc.context=", "rc.verbose=nothing",
    "rc.color=off", "rc.json.array=on",
)  # fmt: skip
_NO_HOOKS = "rc.hooks=off"
_OPEN_TASKS = ("pending.data", "taskchampion.sqlite3*")
"""Where versions 2 and 3 keep them."""


def _extended(stamp: object) -> str:
    return re.sub(r"^(....)(..)(..T..)(..)", r"\1-\2-\3:\4:", str(stamp))


_Time = Annotated[AwareDatetime, BeforeValidator(_extended)]


class _Task(BaseModel):
    uuid: str
    status: str
    description: str = ""
    project: str = ""
    urgency: float = 0
    due: _Time | None = None
    start: str = ""


@dataclass(frozen=True)
class Taskwarrior:
    """Reads the open tasks that match `filter`, and creates tasks in `project`."""

    filter: Sequence[str] = ()
    project: str | None = None

    def read(self, window: Window) -> list[Signal]:
        """The tasks that can be worked on, the most urgent first."""
        # As one argument, a filter can hold neither a command nor a setting.
        own = [f"( {' '.join(self.filter)} )"] if "".join(self.filter).strip() else []
        folder = Path(_run(_NO_HOOKS, "_get", "rc.data.location").strip()).expanduser()
        # Even `export` deletes the tasks whose `until` has passed, so it is run on a copy.
        with TemporaryDirectory() as copy:
            for path in (path for name in _OPEN_TASKS for path in folder.glob(name)):
                shutil.copy(path, copy)
            tasks = _export("+PENDING", "-WAITING", "-BLOCKED", *own, data=copy)
        return [
            task_signal(one.uuid, one.description, one.urgency, one.due, window.end, _state(one))
            for one in sorted(tasks, key=lambda one: -one.urgency)
            if one.status == "pending"
        ]

    def describe(self, action: Action) -> str:
        """What would be added or completed."""
        _program()
        if action.target and not _UUID.fullmatch(action.target):
            raise ServiceError(f"{action.target[:40]!r} is not the UUID of a task")
        return intent(action, "Taskwarrior", f", in {self.project}" if self.project else "")

    def perform(self, action: Action, key: str, *, again: bool) -> Done:
        """Every try looks first, since importing a finished task would reopen it."""
        self.describe(action)
        id = action.target or str(uuid.uuid5(_NAMESPACE, key))
        found = next(iter(_export(id)), None)
        if action.target:
            return _complete(found, again=again)
        if not found:
            task = {"uuid": id, "status": "pending", "description": " ".join(action.text.split())}
            task |= {"project": self.project} if self.project else {}
            _run("import", "-", given=json.dumps(task, ensure_ascii=False))
        ended = found.status if found and found.status in ("completed", "deleted") else ""
        since = f" It has been {ended} since." if ended else ""
        return Done(f"Added {quoted(action.text)} to Taskwarrior.{since}", id)


def _state(task: _Task) -> str:
    return ("started" if task.start else "open") + (f" in {task.project}" if task.project else "")


def _complete(task: _Task | None, *, again: bool) -> Done:
    if task is None:
        raise ServiceError("that task is no longer in Taskwarrior")
    title = quoted(task.description)
    if task.status == "deleted":
        raise ServiceError(f"{title} was deleted in Taskwarrior meanwhile")
    if task.status != "completed":
        _run(task.uuid, "done")
    elif not again:
        return Done(f"{title} was done already in Taskwarrior.", task.uuid)
    return Done(f"Marked {title} as done in Taskwarrior.", task.uuid)


def _export(*filter: str, data: str = "") -> list[_Task]:
    try:
        return TypeAdapter(list[_Task]).validate_json(_run(_NO_HOOKS, *filter, "export", data=data))
    except ValidationError:
        raise ServiceError("`task export` printed something other than tasks") from None


def _program() -> str:
    if found := shutil.which("task"):
        return found
    raise ServiceError("Taskwarrior is not installed: there is no `task` on the PATH")


def _run(*words: str, given: str = "", data: str = "") -> str:
    try:
        ran = subprocess.run(
            [_program(), *_SETTINGS, *words], input=given, capture_output=True, check=False,
            encoding="utf-8", errors="replace", timeout=SECONDS,
            env=os.environ | ({"TASKDATA": data} if data else {}),
        )  # fmt: skip
    except subprocess.TimeoutExpired:
        raise ServiceError(f"Taskwarrior gave no answer in {SECONDS:g} seconds") from None
    except (OSError, ValueError) as error:
        raise ServiceError(f"Taskwarrior can't be run: {error}") from None
    if "without rc file" in ran.stderr:
        raise ServiceError("Taskwarrior is not set up: run `task` once")
    if ran.returncode:
        cause = shorten(" ".join((ran.stderr or ran.stdout).split()), 300)
        raise ServiceError(f"Taskwarrior failed: {cause or f'status {ran.returncode}'}")
    return ran.stdout
