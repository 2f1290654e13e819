"""The manifest of a release: the digest of each source, and of each artifact made from it."""

from collections.abc import Iterable
from typing import Literal

from coursemake import __version__
from coursemake.coding.task import Result
from coursemake.core.contract import Contract, Stored
from coursemake.workflow import targets
from coursemake.workflow.course import Course
from coursemake.workflow.release.artifacts import strays
from coursemake.workflow.release.sources import Sources, sha256


class Part(Contract):
    """Artifacts that are made from the same sources, and from the shared ones."""

    kind: Literal["topic", "task", "course"]
    id: str
    sources: tuple[str, ...]
    repository: str = ""
    """The Git tree id of the files that a code task started from."""
    artifacts: dict[str, str]
    """The SHA-256 of each, by its path from the course's folder."""


class Release(Stored):
    """What passed the gate. This file exists only after a pass."""

    in_full = True

    released: Literal[True] = True
    coursemake: str
    """The version that built it, which supplies any policy or prompt that the course lacks."""
    sources: dict[str, str]
    """The SHA-256 of each, by its path from the course's folder or its key in course.yaml."""
    shared: tuple[str, ...]
    """The sources that bear on every part."""
    parts: tuple[Part, ...]


def manifest(course: Course) -> Release:
    """That of a course whose build is whole."""
    sources = Sources(course)

    def hashed(paths: Iterable[str]) -> dict[str, str]:
        return {path: sha256(course.root / path) for path in sorted(paths)}

    parts = []
    for topic, names in sources.topics.items():
        made = hashed([*targets.topic_targets(topic), *targets.drafts(course, topic)])
        parts.append(Part(kind="topic", id=topic, sources=tuple(names), artifacts=made))
    for job in course.tasks.jobs.values():
        tree = Result.load(course.root / job.outcome).initial if job.task else ""
        names, made = sources.tasks[job.id], hashed(job.targets)
        parts.append(
            Part(kind="task", id=job.id, sources=tuple(names), repository=tree, artifacts=made)
        )
    every = sorted({name for part in parts for name in part.sources})
    made = hashed([*targets.course_targets(course), *targets.exported(course), *strays(course)])
    parts.append(Part(kind="course", id=course.id, sources=tuple(every), artifacts=made))
    return Release(
        coursemake=__version__,
        sources=sources.digests(),
        shared=tuple(sources.shared),
        parts=tuple(parts),
    )
