"""The survey of `tasks/`: each task, and a digest of all that its result depends on."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from slugify import slugify

from coursemake.core.errors import GateError, InputError
from coursemake.core.files import digest
from coursemake.core.typed import suggest
from coursemake.workflow.fingerprint import fingerprint
from coursemake.workflow.settings import typed_text

if TYPE_CHECKING:
    from coursemake.coding.exercise import Exercise
    from coursemake.coding.task import Task
    from coursemake.core.governance import Governance

_SUFFIXES = (".yaml", ".yml")
_LONGEST_ID = 80
UNASKED = "`coursemake watch` asks no model. Run `coursemake build` to have it asked."


@dataclass
class Job:
    """One file of `tasks/`: a code task with its repository, or else an exercise."""

    id: str
    name: str
    """Such as `tasks/leap.yaml`."""
    topic: str
    """As it was written, until the course has resolved it to an id."""
    where_topic: str
    task: "Task | None" = None
    repo: Path = Path()
    exercise: "Exercise | None" = None
    key: str = ""
    lines: Mapping[str, str] = field(default_factory=dict)
    """`file:line` of each of a code task's keys."""

    def placed(self, error: Exception) -> str:
        """An error's message, with the line of the key that it begins with."""
        where = self.lines.get(str(error).partition(":")[0])
        return f"{where}: {error}" if where else str(error)

    @property
    def asks(self) -> bool:
        """Whether it needs a model."""
        return self.exercise is None or self.exercise.solution is None

    @property
    def is_cascade(self) -> bool:
        """Whether it runs as a cascade."""
        return bool(self.task and self.task.cascade)

    @property
    def folder(self) -> str:
        """Where its outputs go."""
        return f"build/tasks/{self.id}"

    @property
    def outcome(self) -> str:
        """The output that says how it ended."""
        return f"{self.folder}/{'proof' if self.exercise else 'result'}.json"

    @property
    def targets(self) -> list[str]:
        """Its outputs."""
        names = ["proof.md" if self.exercise else "patch.diff"]
        names += ["audit.json", "story.md"] * self.asks
        return [self.outcome, *(f"{self.folder}/{name}" for name in names)]


class Tasks:
    """A course's tasks. If it has none, nothing that runs them is imported."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.jobs: dict[str, Job] = {}
        self.broken: dict[str, str] = {}
        """What is wrong with each file that can't be used, by id."""
        self.warnings: list[str] = []
        self.repos: set[Path] = set()
        self.stopping = Event()
        """Set by Ctrl-C."""
        self.unasked: set[str] | None = None
        """If no model may be asked, the keys of the tasks that `replies/` was found to lack."""
        self.tell: Callable[[str], None] = lambda message: print(message, file=sys.stderr)
        for identity, paths in _files(root).items():
            _ = self.policy  # A bad one stops the build, and is no one task's fault.
            try:
                self.jobs[identity] = self._read(identity, *paths)
            except InputError as error:
                self.broken[identity] = str(error)

    def __bool__(self) -> bool:
        """Whether there is any task file."""
        return bool(self.jobs or self.broken)

    @cached_property
    def policy(self) -> "Governance":
        """The governance policy in force."""
        from coursemake.core.governance import POLICY, governance

        return governance(typed_text(self.root / POLICY, POLICY))

    def job(self, identity: str) -> Job:
        """The task with this id."""
        if identity not in self.jobs:
            unknown = f"there is no task {identity!r}.{suggest(identity, self.jobs)}"
            raise InputError(self.broken.get(identity, unknown))
        return self.jobs[identity]

    def named(self, name: str) -> str:
        """The id of the task that a teacher names by its id or its file, or nothing."""
        path = Path(os.path.relpath(self.root / name, self.root))
        identity = task_id(path)
        is_ours = str(path.parent) in (".", "tasks")
        return identity if is_ours and (identity in self.jobs or identity in self.broken) else ""

    def exercises(self, topic: str) -> list[Job]:
        """A topic's exercises."""
        return [job for job in self.jobs.values() if job.exercise and job.topic == topic]

    def settle(self, topic_id: Callable[[str], str]) -> None:
        """Give each task its topic's id, and its key."""
        for job in list(self.jobs.values()):
            policy = self.policy.model_dump()
            try:
                job.topic = job.topic and _at(f"{job.where_topic}: topic", topic_id, job.topic)
                job.key = digest(self._basis(job), policy, fingerprint("workflow.task_steps"))
                if job.is_cascade:
                    job.key = digest(job.key, self._cascade)
            except InputError as error:
                self.broken[job.id] = str(error)
                del self.jobs[job.id]

    def _basis(self, job: Job) -> list[object]:
        model = self._model if job.asks else []
        if job.task is None:
            return [job.exercise and job.exercise.model_dump(), model]
        from coursemake.adapters.git import repo_digest
        from coursemake.workflow.coding import left_out

        left = left_out(self.root, job.repo)
        files = _at(f"{job.name}: repo", lambda _: repo_digest(job.repo, left), "")
        return [job.task.model_dump(exclude_unset=True), files, model]

    @cached_property
    def _model(self) -> list[object]:
        from coursemake.core.prompts import Prompts
        from coursemake.workflow.models import chosen

        prompts = Prompts(self.root).digest_of("code-")
        return [prompts, chosen(self.root, "coder")._replace(source="")]

    @cached_property
    def _cascade(self) -> list[object]:
        from coursemake.core.prompts import Prompts

        prompts = Prompts(self.root).digest_of("cascade-")
        return [prompts, self.policy.cascade.model_dump(), fingerprint("workflow.task_cascade")]

    def _read(self, identity: str, path: Path, *others: Path) -> Job:
        name = f"tasks/{path.name}"
        if others:
            twins = " and ".join(f"tasks/{other.name}" for other in others)
            raise InputError(f"{name}:1: its id, {identity}, is also that of {twins}; rename one")
        job = read_job(path, name, self.policy, self.warnings.append)
        if job.task:
            self.repos.add(job.repo)
        return job


def read_job(path: Path, name: str, policy: "Governance", warn: Callable[[str], None]) -> Job:
    """The code task or the exercise in a file."""
    from coursemake.coding.exercise import is_exercise, read_exercise
    from coursemake.coding.loading import load_task

    if not name.isprintable():
        raise InputError(f"{name!a}: its name is not plain text")
    if not path.is_file():
        raise InputError(f"{name}: it leads to no file")
    identity, text = task_id(path), typed_text(path, name)
    if is_exercise(text, name):
        exercise = read_exercise(text, name, path.parent)
        return Job(identity, name, exercise.topic, exercise.where_topic, exercise=exercise)
    loaded = load_task(text, name)
    task = loaded.value
    written = os.path.expanduser(task.repo.replace("\\", "/"))  # noqa: PTH111 (never raises)
    if not os.path.isdir(path.parent / written):  # noqa: PTH112
        raise loaded.error(("repo",), f"there is no folder {task.repo!r}, from this file's own")
    bounds: dict[tuple[str, str], object] = {
        ("budget", limit): policy.budget for limit in policy.budget.looser(task.budget)
    }
    if task.cascade:
        from coursemake.cascade.order import LONGEST_TEXT

        if len(task.goal) > LONGEST_TEXT:
            raise loaded.error(("goal",), f"a cascade's has {LONGEST_TEXT:,} characters at most")
        # Here `budget.cost` is for all the conversations together.
        if bounds.pop(("budget", "cost"), None) and task.budget.cost > policy.cascade.cost:
            bounds["budget", "cost"] = policy.cascade
        bounds |= {("cascade", one): policy.cascade for one in policy.cascade.looser(task.cascade)}
    for (key, limit), bound in bounds.items():
        kept = f"{limit} stays at {getattr(bound, limit):g}"
        warn(f"{loaded.where(key, limit)}: a task can't raise a budget; {kept}")
    repo = (path.parent / written).resolve()
    lines = {key: loaded.where(key) for key in task.model_fields_set}
    return Job(identity, name, task.topic or "", loaded.where("topic"), task, repo, lines=lines)


def task_id(path: Path) -> str:
    """The id of the task in this file."""
    stem = path.stem if path.suffix.lower() in _SUFFIXES else path.name
    return slugify(stem, max_length=_LONGEST_ID) or "task"


def _files(root: Path) -> dict[str, list[Path]]:
    found = defaultdict(list)
    for path in sorted(root.glob("tasks/[!.~]*")):
        if path.suffix.lower() in _SUFFIXES and not path.is_dir():
            found[task_id(path)].append(path)
    return found


def _at(where: str, find: Callable[[str], str], wanted: str) -> str:
    try:
        return find(wanted)
    except (InputError, GateError) as error:
        raise InputError(f"{where}: {error}") from None
