"""Blocking work, in threads, so that one learner's slow answer holds up nobody else."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import TypeVar

import anyio
from fastapi import HTTPException

from coursemake.host import limits

Value = TypeVar("Value")
LANES = 2
PATIENCE = 0.05
"""Seconds after which a job counts as slow."""
_THREADS = 500


class Work:
    """Quick jobs queue for a few lanes, as many threads would only fight for the interpreter.

    A job that turns out slow goes on, and leaves its lane to the next.
    """

    def __init__(self) -> None:
        self._lanes = asyncio.Semaphore(LANES)
        self._threads = anyio.CapacityLimiter(_THREADS)
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def turn(self, learner: str) -> asyncio.Lock:
        """Held around a learner's job, so that a burst of theirs takes one place in the queue."""
        return self._turns[learner]

    async def __call__(self, job: Callable[[], Value]) -> Value:
        """Do a job."""
        await self._lanes.acquire()
        held = [self._lanes]

        def leave() -> None:
            if held:
                held.pop().release()

        timer = asyncio.get_running_loop().call_later(PATIENCE, leave)
        try:
            return await self.apart(job)
        finally:
            timer.cancel()
            leave()

    async def apart(self, job: Callable[[], Value]) -> Value:
        """Do a job that is known to be slow. It does not keep the host from ending."""
        return await anyio.to_thread.run_sync(job, abandon_on_cancel=True, limiter=self._threads)


class Sandboxes:
    """Tests a few learners' programs at once. Each learner has one place in the queue."""

    def __init__(self, work: Work) -> None:
        self._work, self._free = work, asyncio.Semaphore(limits.GRADING)
        self._waiting: Counter[str] = Counter()

    async def run(self, learner: str, job: Callable[[], Value]) -> Value:
        """Do a job in its turn, or refuse it at once if too many wait."""
        waiting = self._waiting
        if waiting[learner] >= limits.GRADING_EACH or waiting.total() >= limits.GRADING_QUEUE:
            told = "Too many programs are waiting to be tested. Try again in a moment."
            raise HTTPException(429, told, {"Retry-After": "5"})
        waiting[learner] += 1
        try:
            async with self._work.turn(f"code of {learner}"), self._free:
                return await self._work.apart(job)
        finally:
            waiting[learner] -= 1
