"""One build at a time: the lock, and the survey that the Snakefile works from."""

import atexit
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from coursemake.core.errors import InputError
from coursemake.workflow import cluster, survey
from coursemake.workflow.course import Course
from coursemake.workflow.ledger import Ledger
from coursemake.workflow.library import STORE
from coursemake.workflow.release import standing
from coursemake.workflow.settings import is_course

_handed: dict[Path, Ledger] = {}


@contextmanager
def session(root: Path, tick: Callable[[int, int], None] = lambda *_: None) -> Iterator[Course]:
    """Lock and survey a course. The system frees the lock of a process that was killed."""
    if not is_course(root):
        raise InputError(
            f"{root} is not a course: it has no topics folder and no course.yaml. "
            "Make one with `coursemake init DIR --from NOTES`."
        )
    (root / STORE).mkdir(parents=True, exist_ok=True)
    lock = FileLock(root / STORE / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print("Waiting for another build of this course to end.", file=sys.stderr)
        lock.acquire()
    try:
        course = standing.surveyed(root, tick)
        with _passing_on_control_c(course.tasks.stopping):
            yield course
    finally:
        lock.release()


@contextmanager
def _passing_on_control_c(stopping: threading.Event) -> Iterator[None]:
    """Tasks run in other threads, where Python raises no KeyboardInterrupt."""

    def stop(*_: object) -> None:
        stopping.set()
        raise KeyboardInterrupt

    is_main = threading.current_thread() is threading.main_thread()
    is_ours = is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if is_ours:
        signal.signal(signal.SIGINT, stop)
    try:
        yield
    finally:
        if is_ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)


@contextmanager
def handing(ledger: Ledger) -> Iterator[None]:
    """Meanwhile the Snakefile works from this ledger and its course."""
    _handed[ledger.course.root] = ledger
    try:
        yield
    finally:
        del _handed[ledger.course.root]


def for_snakefile(*, main: bool, dry: bool) -> Ledger:
    """That of the working directory: the one that a command hands over, or one of a new survey.

    A job that Snakemake runs in a process of its own works under the main process's lock, and
    from its survey. Only a command with no profile is sure to start no such job.
    """
    root = Path.cwd()
    try:
        if not main:
            return Ledger(survey.kept(root))
        is_handed = root in _handed
        if not is_handed:
            stack = ExitStack()
            atexit.register(stack.close)
            _handed[root] = Ledger(stack.enter_context(session(root)))
    except InputError as error:
        print(error, file=sys.stderr)
        raise SystemExit(2) from None
    if not (is_handed or dry):
        _handed[root].sweep()
    if cluster.profile() or not is_handed:
        survey.keep(_handed[root].course)
    return _handed[root]
