"""How a build went, from its checklists and the results of its tasks."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from coursemake.core.contract import Contract, Stored
from coursemake.workflow.tasks import Job


class Tally(Contract):
    """One topic's figures, and what failed it."""

    id: str
    title: str
    verified: int
    open: int
    questions: int
    cards: int
    refuted: tuple[str, ...]
    errors: tuple[str, ...]
    warnings: tuple[str, ...]


class TaskTally(Contract):
    """How one task ended."""

    id: str
    kind: Literal["code", "exercise"]
    topic: str
    state: str
    """Its run's state; or `proven`, `withheld`, `audit_failed`, or `refused` if it never began."""
    failure: str
    """Why it fails the build, and what to do."""
    warning: str = ""


class Summary(Stored):
    """The state of the topics and tasks that a build covered."""

    topics: tuple[Tally, ...]
    errors: tuple[str, ...]
    """Bad input that belongs to no one topic."""
    tasks: tuple[TaskTally, ...] = ()

    def failures(self) -> list[str]:
        """Every message that fails the build."""
        own = (message for topic in self.topics for message in (*topic.errors, *topic.refuted))
        return [*self.errors, *own, *(task.failure for task in self.tasks if task.failure)]

    def exit_code(self) -> int:
        """1 if a claim was refuted or a task failed, or else 2 for bad input, or else 0."""
        failed = any(task.failure and task.state != "refused" for task in self.tasks)
        return (
            1 if failed or any(one.refuted for one in self.topics) else 2 if self.failures() else 0
        )


def summarise(
    root: Path, topics: Iterable[str], errors: Sequence[str], tasks: Iterable[Job] = ()
) -> Summary:
    """The summary of those of these topics that have a checklist, and of these tasks."""
    folders = (root / "build/lessons" / topic for topic in topics)
    tallies = (_tally(folder) for folder in folders if (folder / "checklist.json").exists())
    return Summary(
        topics=tuple(tallies), errors=tuple(errors), tasks=tuple(_task(root, job) for job in tasks)
    )


def _task(root: Path, job: Job) -> TaskTally:
    from coursemake.workflow.task_tally import standing, warning

    state, failure = standing(root, job)
    kind: Literal["code", "exercise"] = "exercise" if job.exercise else "code"
    return TaskTally(
        id=job.id,
        kind=kind,
        topic=job.topic,
        state=state,
        failure=failure,
        warning=warning(root, job),
    )


def _tally(folder: Path) -> Tally:
    from coursemake.lessons.checklist import Checklist

    checklist = Checklist.load(folder / "checklist.json")
    return Tally(
        id=checklist.topic,
        title=checklist.title,
        verified=len(checklist.having("verified")),
        open=sum(claim.open for claim in checklist.claims),
        questions=_count(folder / "quiz.json", "items"),
        cards=_count(folder / "cards.json", "cards"),
        refuted=tuple(claim.refutation() for claim in checklist.having("refuted")),
        errors=checklist.errors,
        warnings=checklist.warnings,
    )


def _count(path: Path, key: str) -> int:
    return len(json.loads(path.read_bytes())[key]) if path.exists() else 0
