"""All that a running host holds, and the dependencies that hand it to the routes."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

from fastapi import Depends, HTTPException, Request

from coursemake.core.files import digest
from coursemake.host.access import Caller, Role, viewer
from coursemake.host.place import Place
from coursemake.host.runs import Runs
from coursemake.host.tokens import TEACHER, Tokens
from coursemake.host.work import Sandboxes, Work
from coursemake.tutor.answers import RunTests
from coursemake.tutor.record import Learner, Record
from coursemake.tutor.service import Tutor
from coursemake.workflow.tutoring import Remarks

Value = TypeVar("Value")


class Host:
    """One course, as it is served."""

    def __init__(
        self, root: Path, place: Place, tokens: Tokens, model: str, run_tests: RunTests | None
    ) -> None:
        self.root, self.place, self.tokens, self.run_tests = root, place, tokens, run_tests
        self.tutor = Tutor(root)
        self.remarks = Remarks(self.tutor, model)
        self.work = Work()
        self.runs = Runs(self.work)
        self.streams: Counter[str] = Counter()
        """How many each token has open."""
        self.sandboxes = Sandboxes(self.work)
        self.shut_down: Callable[[], None] = lambda: None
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
        learner = self.roll.by_id(holder) if holder else None
        return learner and Caller("learner", learner, token)

    async def do(self, learner: Learner, job: Callable[[], Value]) -> Value:
        """Do a blocking job for a learner, after their earlier ones."""
        async with self.work.turn(learner.id):
            return await self.work(job)

    def close(self) -> None:
        """Let go of the model and the record."""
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
