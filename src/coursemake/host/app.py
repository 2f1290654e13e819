"""The host's application: the routes, behind the door."""

from pathlib import Path

from fastapi import FastAPI, HTTPException

from coursemake import __version__
from coursemake.host import conversations, course, errors, finetune, records, signoffs, teaching
from coursemake.host.access import Viewer, teacher, viewer
from coursemake.host.cascades import routes as cascades
from coursemake.host.coach import routes as coach
from coursemake.host.coach.access import person
from coursemake.host.coach.calls import Calls
from coursemake.host.door import Door
from coursemake.host.hosted import Host
from coursemake.host.place import Place
from coursemake.host.runtime import routes as runtime_routes
from coursemake.host.runtime.base import Runtime
from coursemake.host.runtime.browser import Browser
from coursemake.host.runtime.results import Refusal
from coursemake.host.tokens import Tokens
from coursemake.host.web import routes as web
from coursemake.tutor.answers import RunTests


def create(
    root: Path, *, place: Place | None = None, tokens: Tokens | None = None, model: str = "none",
    runtime: Runtime | None = None, run_tests: RunTests | None = None, owner: str = "",
) -> FastAPI:  # fmt: skip
    """The app of a built course, with its Host as `state.host`.

    `owner` names the one learner who may, like the teacher, use the coach and run commands
    on this machine.
    """
    host = Host(root, place or Place(), tokens or Tokens(root), model, run_tests, owner)
    where = runtime or Browser()

    async def runner(caller: Viewer) -> None:
        is_other = caller.role != "teacher" and caller.learner != host.roll.named(owner)
        if where.config.mode == "host" and is_other:
            raise HTTPException(403, "Only the person who started this host may run code on it.")

    app = FastAPI(
        title="Coursemake", version=__version__, docs_url=None, redoc_url=None,
        description="Every request needs a token: `Authorization: Bearer`, or a link's cookie.",
        redirect_slashes=False,
        responses={"4XX": {"model": Refusal, "description": "The request is refused."}},
    )  # fmt: skip
    app.state.host, app.state.coach = host, Calls(host)
    app.add_middleware(Door, host=host)
    errors.explain(app)
    for part in (conversations, records, course, teaching, signoffs, finetune, cascades, coach):
        app.include_router(part.router)
    app.include_router(runtime_routes.router(where, reader=viewer, runner=runner))
    app.include_router(web.router(root, viewer=viewer, teacher=teacher, person=person))
    return app
