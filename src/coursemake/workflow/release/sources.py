"""The files that a course is made from, by names that hold wherever the course is."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from coursemake.workflow.course import Course
from coursemake.workflow.discovery import File, notes_folder
from coursemake.workflow.tasks import Job

_SHARED = (
    "course.yaml", "policies/*", "domains/*", "prompts/*", "rules/*.smk", "replies/**/*",
)  # fmt: skip


def sha256(path: Path) -> str:
    """What `sha256sum` prints."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def places(course: Course) -> dict[Path, str]:
    """The folders and files that course.yaml names outside the course, each by its key there."""
    root = course.root
    notes = (notes_folder(root, root, one, "course.yaml: topics") for one in course.settings.topics)
    named = {
        **{one.path: f"references[{at}]" for at, one in enumerate(course.found.references)},
        **{path: f"topics[{at}]" for at, path in enumerate(notes)},
        (root / "topics").resolve(): "topics",
    }
    return {path: name for path, name in named.items() if not path.is_relative_to(root)}


class Sources:
    """Those of each topic, of each task, and of the course as a whole."""

    def __init__(self, course: Course) -> None:
        self._course, self._places = course, {course.root: ""} | places(course)
        self._paths: dict[str, Path] = {}
        jobs = course.tasks.jobs.values()
        self.tasks = {job.id: self._named(self._of_task(job)) for job in jobs}
        self.topics = {topic: self._named(self._of_topic(topic)) for topic in course.topics}
        for job in jobs:
            if job.exercise:
                self.topics[job.topic] += self.tasks[job.id]
        self.shared = self._named(self._of_course())

    def digests(self) -> dict[str, str]:
        """Of each one, by name."""
        return {name: sha256(path) for name, path in sorted(self._paths.items())}

    def _of_task(self, job: Job) -> list[Path]:
        path = self._course.root / job.name
        return [path, *(path.parent / one for one in (job.exercise.beside if job.exercise else ()))]

    def _of_topic(self, topic: str) -> list[Path]:
        course, references = self._course, self._course.references
        named, inputs = references.topic(topic), course.topics[topic]
        files: list[File | str | None] = [named.document, named.overlay]
        if overlay := named.overlay:
            files += (references.cited(one, overlay, named.document) for one in inputs.sources)
        shown = (href[6:] for href in inputs.hrefs.values() if href.startswith("media:"))
        images = (references.media[name] for name in shown)
        return [
            *(file.path for file in files if isinstance(file, File)),
            *(path for path in images if not path.is_relative_to(course.library.folder)),
            course.root / f"signoffs/{topic}.yaml",
        ]

    def _of_course(self) -> list[Path]:
        course, found = self._course, self._course.found
        files = [*found.contents, *found.notices]
        for books in (one.found for one in found.references):
            files += books.notices
            files += (group.documents[0] for group in books.groups.values() if group.documents)
        own = (path for pattern in _SHARED for path in course.root.glob(pattern))
        strays = (p for p in course.root.glob("signoffs/*.yaml") if p.stem not in course.topics)
        paths = (*(file.path for file in files), *own, *strays)
        return [path for path in paths if not path.name.startswith(".")]

    def _named(self, paths: Iterable[Path]) -> list[str]:
        readable = (path for path in paths if os.access(path, os.R_OK) and path.is_file())
        named = {self._name(path): path for path in readable}
        self._paths |= named
        return sorted(named)

    def _name(self, path: Path) -> str:
        place = next((one for one in (path, *path.parents) if one in self._places), path.parent)
        name = Path(self._places.get(place, ""), path.relative_to(place)).as_posix()
        return name.encode(errors="backslashreplace").decode()
