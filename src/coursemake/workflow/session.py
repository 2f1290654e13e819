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
from coursemake.workflow.course import Course
from coursemake.workflow.library import STORE
from coursemake.workflow.settings import is_course
from coursemake.workflow.targets import sweep

_held: dict[Path, Course] = {}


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
        _held[root] = Course(root, tick)
        with _passing_on_control_c(_held[root].tasks.stopping):
            yield _held[root]
    finally:
        _held.pop(root, None)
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


def for_snakefile(*, main: bool, dry: bool) -> Course:
    """The course in the working directory: the one that the command line holds, or a new survey.

    A job that Snakemake runs in a process of its own works under the main process's lock.
    """
    root = Path.cwd()
    if not main:
        return Course(root)
    if root not in _held:
        stack = ExitStack()
        atexit.register(stack.close)
        try:
            stack.enter_context(session(root))
        except InputError as error:
            print(error, file=sys.stderr)
            raise SystemExit(2) from None
    if not dry:
        sweep(_held[root])
    return _held[root]
