"""Child processes that don't outlive this one."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from subprocess import DEVNULL, PIPE, Popen


@contextmanager
def leashed(process: Popen[bytes]) -> Iterator[Popen[bytes]]:
    """Kill the group that a process leads on leaving, or when this process dies, even by `kill -9`.

    The watchdog's input closes however this process ends. A thread in the child would not do: it
    can't run during one long computation.
    """
    command = ["/bin/sh", "-c", f"read _; kill -9 -{process.pid}"]
    with process:
        try:
            with Popen(
                command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, cwd="/", start_new_session=True
            ):
                yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
