"""The main process's survey, kept for the jobs that run in other processes.

A job that surveyed the course again would take time, write to the library, and might see an edit
that the digests in its `params` don't hold.
"""

import copy
import io
import pickle
import threading
from pathlib import Path
from typing import Any

from coursemake.core.errors import InputError
from coursemake.core.files import write
from coursemake.workflow.course import Course
from coursemake.workflow.library import STORE

_FILE = STORE / "survey.pickle"
_ANEW = {threading.Event: threading.Event, type(threading.Lock()): threading.Lock}


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        make = _ANEW.get(type(value))
        return (make, ()) if make else NotImplemented


def keep(course: Course) -> None:
    """Store the survey, less what belongs to this process: its screen, and its models' purse."""
    kept = copy.copy(course)
    vars(kept).pop("drafter", None)
    kept.tasks = copy.copy(course.tasks)
    kept.tasks.tell = print
    _Pickler(stored := io.BytesIO()).dump(kept)
    write(course.root / _FILE, stored.getvalue())


def kept(root: Path) -> Course:
    """The survey of the build that started this job."""
    try:
        course: Course = pickle.loads((root / _FILE).read_bytes())
    except FileNotFoundError:
        raise InputError(
            f"{root / _FILE} is missing: a job needs the course's folder on a shared file system"
        ) from None
    return course
