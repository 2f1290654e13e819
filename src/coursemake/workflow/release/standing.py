"""A release stands only while the course is as it was when it passed. Every build loads this."""

from collections.abc import Callable, Iterable
from pathlib import Path

from coursemake.core.errors import InputError
from coursemake.core.files import digest, write
from coursemake.workflow.course import Course
from coursemake.workflow.fingerprint import everything
from coursemake.workflow.library import STORE

FOLDER = "build/release"
MANIFEST, REPORT, JUNIT = (f"{FOLDER}/{one}" for one in ("manifest.json", "report.md", "junit.xml"))
_STAMP = STORE / "released"


def stamp(course: Course) -> None:
    """Record what passed. It holds the libraries' versions, so it is kept out of the manifest."""
    write(course.root / _STAMP, _state(course))


def clear(root: Path) -> None:
    """Remove the last verdict, whichever it was."""
    for name in (MANIFEST, REPORT, JUNIT, _STAMP):
        (root / name).unlink(missing_ok=True)


def withdraw(root: Path) -> None:
    """Remove a release that passed. The report of one that failed stays, to be worked through."""
    if (root / MANIFEST).exists():
        clear(root)


def surveyed(root: Path, tick: Callable[[int, int], None]) -> Course:
    """Survey a course. Its release is withdrawn if a source, or Coursemake, is not the same."""
    try:
        course = Course(root, tick)
    except InputError:
        withdraw(root)
        raise
    if (root / MANIFEST).exists():
        kept = root / _STAMP
        if not (kept.exists() and kept.read_bytes() == _state(course).encode()):
            clear(root)
    return course


def withdraw_if_remade(root: Path, outputs: Iterable[str]) -> None:
    """Withdraw it before jobs write these files. The lab's reports are no part of a release."""
    if not all(path.startswith("build/lab/") for path in outputs):
        withdraw(root)


def _state(course: Course) -> str:
    from coursemake.workflow.release.sources import Sources

    keys = [*map(course.key, course.topics), *(job.key for job in course.tasks.jobs.values())]
    return digest(everything(), keys, course.found.errors, Sources(course).digests())
