"""The bodies of the rules that run tasks. A task that fails is a job that writes down why."""

from collections.abc import Callable
from threading import Event
from typing import TypeVar

from coursemake.adapters.replies import Recorded
from coursemake.coding.proof import Proof
from coursemake.coding.task import Result
from coursemake.core.errors import GateError, InputError
from coursemake.core.events import Spent
from coursemake.core.files import write
from coursemake.core.model import Model, ProviderError, Reply, Request, Traits
from coursemake.core.stopping import GRACE_SECONDS, unless_stopped
from coursemake.workflow.coding import run_task, traces_folder
from coursemake.workflow.tasks import UNASKED, Job, Tasks

Value = TypeVar("Value")


def _alone(tasks: Tasks, job: Job) -> tuple[Result, bytes]:
    assert job.task
    done = run_task(
        job.task, id=job.id, repo=job.repo, root=tasks.root, policy=tasks.policy,
        model=recorded(tasks, job, tasks.stopping), traces=traces_folder(tasks.root),
    )  # fmt: skip
    return done.result, done.patch


def code_task(
    tasks: Tasks, job: Job, result: str, patch: str,
    work: Callable[[Tasks, Job], tuple[Result, bytes]] = _alone,
) -> None:  # fmt: skip
    """Run one code task, by default in one conversation."""
    ended, changes = _attempt(tasks, job, lambda: work(tasks, job), lambda refusal: (refusal, b""))
    write(patch, changes)
    ended.save(result)


def exercise(tasks: Tasks, job: Job, proof: str) -> None:
    """Prove one exercise."""
    from coursemake.workflow.exercises import prove

    def work() -> Proof:
        assert job.exercise
        return prove(
            job.exercise, id=job.id, root=tasks.root, policy=tasks.policy,
            model=lambda: recorded(tasks, job, tasks.stopping), traces=traces_folder(tasks.root),
        )  # fmt: skip

    _attempt(tasks, job, work, lambda no: Proof(id=job.id, failure=no.reason, result=no)).save(
        proof
    )


def _attempt(
    tasks: Tasks, job: Job, work: Callable[[], Value], refused: Callable[[Result], Value]
) -> Value:
    """A run that could not start has a result too: `aborted`, with no head."""
    try:
        if job.key in (tasks.unasked or ()):  # Or each rebuild would leave one more trace.
            raise InputError(UNASKED)
        value = unless_stopped(work, tasks.stopping, GRACE_SECONDS)
    except (InputError, GateError) as error:
        value = refused(
            Result(
                task=job.id, state="aborted", reason=job.placed(error), model="", guided=False,
                initial="", digest="", changed=(), spent=Spent(), head="",
            )
        )  # fmt: skip
    except KeyboardInterrupt:
        tasks.stopping.set()
    if tasks.stopping.is_set():
        raise GateError(f"{job.name} was interrupted")
    return value


def recorded(tasks: Tasks, job: Job, stopping: Event) -> Recorded:
    """The coder, which is asked only what `replies/` does not hold."""
    from coursemake.workflow.models import choose

    live = _Live(choose(tasks.root, "coder"), tasks, job, stopping)
    return Recorded(live, tasks.root / "replies")


class _Live:
    """A model as a build asks it: announced before the first call, and given up at Ctrl-C."""

    def __init__(self, model: Model, tasks: Tasks, job: Job, stopping: Event) -> None:
        self.effort: str = getattr(model, "effort", "")
        self.name: str = model.name
        self._model, self._tasks, self._stopping, self._key = model, tasks, stopping, job.key
        self._notice = f"{job.name}: asking {model.name}, as replies/ has no answer."

    @property
    def traits(self) -> Traits:
        return self._model.traits

    def __call__(self, request: Request, seconds: float) -> Reply:
        if self._tasks.unasked is not None:
            self._tasks.unasked.add(self._key)
            raise ProviderError(UNASKED)
        if self._notice:
            self._tasks.tell(self._notice)
            self._notice = ""
        return unless_stopped(lambda: self._model(request, seconds), self._stopping)
