"""Where a course's host is listening. Clients import this, so it imports nothing heavy."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import Field, ValidationError

from coursemake.core.contract import Stored
from coursemake.core.errors import InputError

FILE = "state/host.json"
LOCK = "state/host.lock"


class Address(Stored):
    """How a client on this machine reaches the host."""

    url: str
    pid: int = Field(gt=0)
    token: str = Field(repr=False)
    """The teacher's."""


def running(root: Path) -> Address | None:
    """The address of the course's host, if one is alive and listening."""
    try:
        found = Address.load(root / FILE)
        os.kill(found.pid, 0)  # The lock's holder may be another client that is only looking.
    except (OSError, ValidationError):
        return None
    try:
        with FileLock(root / LOCK, blocking=False):
            return None
    except Timeout:
        return found


@contextmanager
def claimed(root: Path) -> Iterator[None]:
    """Be the course's one host. The system frees the lock of a process that was killed."""
    (root / LOCK).parent.mkdir(exist_ok=True)
    lock = FileLock(root / LOCK)
    try:
        lock.acquire(timeout=0.5)
    except Timeout:
        other = running(root)
        if other is None:
            raise InputError("this course already has a host, which is still starting") from None
        raise InputError(
            f"this course already has a host, at {other.url}. Stop it with Ctrl-C in its terminal, "
            f"with /stop-host in `coursemake shell`, or with `kill {other.pid}`"
        ) from None
    try:
        (root / FILE).unlink(missing_ok=True)
        yield
    finally:
        (root / FILE).unlink(missing_ok=True)
        lock.release()


def save_secret(value: Stored, path: Path) -> None:
    """Replace a file atomically and durably with one that only its owner can ever read."""
    handle, partial = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".partial")
    with os.fdopen(handle, "wb") as file:
        file.write(value.model_dump_json(indent=1).encode() + b"\n")
        file.flush()
        os.fsync(handle)
    Path(partial).replace(path)
