"""Work that is given up at Ctrl-C or SIGTERM."""

import math
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from threading import Event, Thread, current_thread, main_thread
from typing import TypeVar

Value = TypeVar("Value")
GRACE_SECONDS = 3
"""How long after Ctrl-C a run has to end its trace."""


@contextmanager
def sigterm_as_control_c(stopping: Event) -> Iterator[Callable[[], None]]:
    """Yields a call that takes the signal back from a library that has set its own handler."""

    def stop(*_: object) -> None:
        stopping.set()
        raise KeyboardInterrupt

    def take() -> None:
        if current_thread() is main_thread():
            signal.signal(signal.SIGTERM, stop)

    before = signal.getsignal(signal.SIGTERM)
    take()
    try:
        yield take
    finally:
        if current_thread() is main_thread():
            signal.signal(signal.SIGTERM, before)


def unless_stopped(work: Callable[[], Value], stopping: Event, grace: float = 0) -> Value:
    """Only the main thread hears Ctrl-C, and Snakemake then waits for every job.

    So the work is done by a thread that can be left behind. Its commands die with this process.
    """
    future: Future[Value] = Future()

    def settle() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    if stopping.is_set():
        raise KeyboardInterrupt
    Thread(target=settle, daemon=True).start()
    deadline = math.inf
    while not wait([future], 0.1).done:
        if stopping.is_set():
            deadline = min(deadline, time.monotonic() + grace)
        if time.monotonic() >= deadline:
            raise KeyboardInterrupt
    return future.result()
