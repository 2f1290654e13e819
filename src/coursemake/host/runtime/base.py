"""What every mode has in common."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

from fastapi import HTTPException

from coursemake.host.runtime.requests import Call
from coursemake.host.runtime.results import Result, RuntimeConfig

CONFIG = "/api/agent-runtime/config"
EXECUTE = "/api/agent-runtime/execute"
VIA = "Coursemake-Via"
"""The header that lists the servers which have passed a request on."""
REFUSED = "Coursemake-Refused"
"""The header that tells a runtime's 403 or 404 from one for a wrong token or address."""


class Runtime(Protocol):
    """One of the modes."""

    @property
    def config(self) -> RuntimeConfig:
        """What anyone who may read the course is told."""

    async def execute(self, call: Call, via: Sequence[str] = ()) -> Result | dict[str, Any]:
        """Carry out a request, or raise a RefusedError. A dict is another server's answer."""


class RefusedError(HTTPException):
    """A request that is not carried out."""

    def __init__(self, status: int, sentence: str) -> None:
        wait = {"Retry-After": "1"} if status == 429 else {}
        super().__init__(status, sentence, {REFUSED: "1", **wait})


class Slots:
    """Lets so many run at once, and refuses the next with no wait."""

    def __init__(self, count: int, what: str) -> None:
        self._free = threading.Semaphore(count)
        self._full = f"The limit of {count} {what} at once is reached. Try again in a moment."

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Hold one."""
        if not self._free.acquire(blocking=False):
            raise RefusedError(429, self._full)
        try:
            yield
        finally:
            self._free.release()
