"""Does a request's work with the coach: off the event loop, within limits, and with its errors."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil
from typing import TYPE_CHECKING, Annotated

from fastapi import Depends, HTTPException, Request

from coursemake.coach.proposals import Proposal
from coursemake.core.coaching import ServiceError
from coursemake.core.errors import GateError, InputError
from coursemake.host import errors, limits
from coursemake.host.coach.forms import Standing
from coursemake.host.hosted import Host

if TYPE_CHECKING:
    from coursemake.coach.service import Coach

Job = Callable[["Coach"], object]


class Calls:
    """Those of one host."""

    def __init__(self, host: Host) -> None:
        self._host, self._busy, self._asked = host, 0, deque[float]()

    async def look(self) -> Standing:
        """How things stand. Many open pages take one place in the queue, as a learner does."""
        async with self._host.work.turn("the coach"):
            return await self._host.work(lambda: self._run(lambda _: None))

    async def change(self, job: Job, *, asks: bool = False) -> Standing:
        """Do a job, which may wait for a tool. One that `asks` may call a model."""
        if self._busy >= limits.COACH_AT_ONCE:
            told = "The coach is busy with your earlier requests. Try again in a moment."
            raise HTTPException(429, told, {"Retry-After": "5"})
        if asks:
            self._count()
        self._busy += 1
        try:
            return await self._host.work.apart(lambda: self._run(job))
        finally:
            self._busy -= 1

    def _count(self) -> None:
        now, span = time.monotonic(), 60 * limits.COACH_MINUTES
        while self._asked and now - self._asked[0] >= span:
            self._asked.popleft()
        if len(self._asked) >= limits.COACH_ASKS:
            told = f"The coach answers {limits.COACH_ASKS} times in {limits.COACH_MINUTES} minutes."
            wait = ceil(self._asked[0] + span - now)
            raise HTTPException(429, f"{told} Try again in {wait} s.", {"Retry-After": str(wait)})
        self._asked.append(now)

    def _run(self, job: Job) -> Standing:
        from coursemake.coach.desk import UnknownProposalError
        from coursemake.coach.service import Advice

        watcher = self._host.watcher
        with self._refusing(503, InputError, GateError, OSError):
            coach = watcher.coach()
            coach.ledger.past()
        with (
            self._refusing(503, ServiceError, OSError),
            self._refusing(409, GateError),
            self._refusing(404, UnknownProposalError),
        ):
            result = job(coach)
            watcher.start()
            if result is not None:
                watcher.tick(coach)
            one, told = result, [coach.unmirrored]
            if isinstance(result, Advice):
                one, told = next(iter(result.proposals), None), [*result.notices, *told]
            return Standing(
                **dict(coach.board()), now=coach.clock(), quiet=watcher.quiet(coach),
                proposal=one if isinstance(one, Proposal) else None,
                told=tuple(filter(None, dict.fromkeys(told))),
            )  # fmt: skip

    @contextmanager
    def _refusing(self, status: int, *kinds: type[Exception]) -> Iterator[None]:
        try:
            yield
        except kinds as error:
            told = errors.told(InputError(str(error)), f"{self._host.root}/")
            raise HTTPException(status, told.detail) from None


async def _calls(request: Request) -> Calls:
    calls: Calls = request.app.state.coach
    return calls


Calling = Annotated[Calls, Depends(_calls)]
