"""All that a running host holds, and the dependencies that hand it to the routes."""

import threading
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

from fastapi import Depends, HTTPException, Request

from coursemake.core.files import digest
from coursemake.host import limits
from coursemake.host.access import Caller, Role, Viewer, viewer
from coursemake.host.coach.watcher import Watcher
from coursemake.host.place import Place
from coursemake.host.runs import Runs
from coursemake.host.tokens import CLIENT, TEACHER, Tokens
from coursemake.host.work import Sandboxes, Work
from coursemake.tutor.answers import RunTests
from coursemake.tutor.record import Learner, Record
from coursemake.tutor.service import Tutor
from coursemake.workflow.coding import traces_folder
from coursemake.workflow.tutoring import Remarks

if TYPE_CHECKING:
    from coursemake.host.cascades.desk import Desk

Value = TypeVar("Value")
ENDING = "The host is ending. Try again when it is back."


class Host:
    """One course, as it is served."""

    def __init__(
        self, root: Path, place: Place, tokens: Tokens, model: str, run_tests: RunTests | None,
        owner: str,
    ) -> None:  # fmt: skip
        self.root, self.place, self.tokens, self.run_tests = root, place, tokens, run_tests
        self.owner = owner
        """The name of the learner whose machine this is, if any."""
        self.watcher = Watcher(root, model)
        self.tutor = Tutor(root)
        self.remarks = Remarks(self.tutor, model)
        self.work = Work()
        self.runs = Runs(self.work)
        self.streams: Counter[str] = Counter()
        """How many each token has open."""
        self.sandboxes = Sandboxes(self.work)
        self.shut_down: Callable[[], None] = lambda: None
        self.ending = False
        self._desk: Desk | None = None
        self._opening = threading.Lock()
        # A browser keeps cookies by name and not by port, so each course has names of its own.
        course = digest(str(root.resolve()))[:8]
        self.cookies: dict[Role, str] = {
            "teacher": f"coursemake-{course}-teacher",
            "learner": f"coursemake-{course}-learner",
        }
        # The event loop has a connection of its own, which never waits for a writer.
        self.roll = Record(root)

    def caller(self, token: str) -> Caller | None:
        """Whom a token lets in. An erased learner's lets in nobody."""
        holder = self.tokens.holder(token)
        if holder == TEACHER:
            return Caller("teacher", None, token)
        if holder == CLIENT:
            return Caller("client", None, token)
        learner = self.roll.by_id(holder) if holder else None
        return learner and Caller("learner", learner, token)

    async def do(self, learner: Learner, job: Callable[[], Value]) -> Value:
        """Do a blocking job for a learner, after their earlier ones."""
        async with self.work.turn(learner.id):
            return await self.work(job)

    def has_cascades(self) -> bool:
        """Whether any was ever made in this course."""
        return (traces_folder(self.root) / "cascades").is_dir()

    def desk(self) -> "Desk":
        """Its cascades. The first call imports their engine and resumes them, so it blocks."""
        from coursemake.host.cascades.desk import Desk

        with self._opening:
            if self.ending:
                raise HTTPException(503, ENDING)
            if not self._desk:
                self._desk = Desk(self)
                self._desk.resume_all()
            return self._desk

    def resume(self) -> None:
        """Go on with the cascades that the last host left, and with the coach's watch."""

        def resuming() -> None:
            with suppress(HTTPException):
                self.desk()

        if self.has_cascades():
            threading.Thread(target=resuming, daemon=True).start()
        self.watcher.start()

    def pause(self, seconds: float = 0) -> None:
        """End the coach's watch and the cascades' streams, and leave both to the next host."""
        with self._opening:
            self.ending = True
        self.watcher.stop()
        if self._desk:
            self._desk.keeper.close(seconds)

    def close(self) -> None:
        """Let go of the cascades, the model and the record."""
        self.pause()
        self.remarks.close()
        self.roll.database.close()
        self.tutor.record.database.close()


async def hosted(request: Request) -> Host:
    """The host that a request came to."""
    host: Host = request.app.state.host
    return host


async def _owner(learner: str, request: Request) -> Learner:
    """The learner whom the path names. A learner is not told whether another's id exists."""
    caller = await viewer(request)
    if caller.learner and learner in ("me", caller.learner.id):
        return caller.learner
    if caller.role != "teacher":
        raise HTTPException(403, "This is another learner's record.")
    if learner == "me":
        raise HTTPException(403, "The teacher has no record. Open a learner's link to learn.")
    if found := (await hosted(request)).roll.by_id(learner):
        return found
    raise HTTPException(404, "There is no such learner.")


Hosted = Annotated[Host, Depends(hosted)]
Owner = Annotated[Learner, Depends(_owner)]


async def streaming(host: Hosted, caller: Viewer) -> AsyncIterator[None]:
    """Holds a place among the open streams until the response has ended."""
    if host.streams[caller.token] >= limits.STREAMS_EACH or host.streams.total() >= limits.STREAMS:
        told = f"Too many streams are open: the limit is {limits.STREAMS_EACH} for each link."
        raise HTTPException(429, told, {"Retry-After": "5"})
    host.streams[caller.token] += 1
    try:
        yield
    finally:
        host.streams[caller.token] -= 1
