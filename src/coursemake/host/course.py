"""The routes for everyone: coming in, leaving, and what the course holds."""

import re
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from coursemake.core.contract import Contract
from coursemake.host.access import Caller, Role, Viewer
from coursemake.host.coach.access import is_person
from coursemake.host.door import ENTER
from coursemake.host.hosted import Host, Hosted

router = APIRouter(tags=["course"])
TEACHERS_PAGE = "/app/teacher"
_OWN_PATH = re.compile(r"/(?![/\\])[^\\\x00-\x20\x7f]*")
_COOKIE_SECONDS = 400 * 24 * 3600


class Person(Contract):
    """A learner."""

    id: str
    name: str


class Session(Contract):
    """Who is calling, and how the host is set."""

    role: Role
    learner: Person | None
    course: str
    language: str
    model: str
    """Empty if there is none."""
    thinking: str
    grade_code: bool
    coach: bool
    """Whether the course uses the coach, and it is this caller's."""


class Topic(Contract):
    """A line of the table of contents."""

    id: str
    title: str
    unit: str
    ready: bool
    """Whether it can be taught: it is built, and has passed the gate."""


@router.get(ENTER, status_code=303, response_class=RedirectResponse)
async def enter(
    host: Hosted, caller: Viewer, request: Request, token: str,
    to: Annotated[str, Query(description="A path on this host.")] = "",
) -> Response:  # fmt: skip
    """Keep a link's token as a cookie, and go on to a page whose address does not hold it."""
    is_own = _OWN_PATH.fullmatch(to) and caller.token not in to
    home = TEACHERS_PAGE if caller.role == "teacher" else "/"
    response = RedirectResponse(to if is_own else home, 303, {"Referrer-Policy": "no-referrer"})
    here = f"https://{request.headers['host']}".lower()
    # Strict would leave the cookie out of the redirect, when the link stands in an email.
    response.set_cookie(
        host.cookies[caller.role], caller.token, _COOKIE_SECONDS, httponly=True, samesite="lax",
        secure=request.url.scheme == "https" or here == host.place.url,
    )  # fmt: skip
    if host.place.is_class:  # A classroom's computers are shared, so each has one person.
        response.delete_cookie(host.cookies["learner" if caller.role == "teacher" else "teacher"])
    return response


@router.post("/api/leave", status_code=204)
async def leave(host: Hosted, response: Response) -> None:
    """Make this browser forget its links."""
    for name in host.cookies.values():
        response.delete_cookie(name)


def described(host: Host, caller: Caller) -> Session:
    """A caller's session."""
    outline, learner = host.tutor.catalogue.outline, caller.learner
    return Session(
        role=caller.role, learner=learner and Person(id=learner.id, name=learner.name),
        course=outline.title, language=outline.language, model=host.remarks.name,
        thinking=host.remarks.thinking, grade_code=host.run_tests is not None,
        coach=host.watcher.is_running and is_person(host, caller),
    )  # fmt: skip


@router.get("/api/session")
async def session(host: Hosted, caller: Viewer) -> Session:
    """Who is calling, and how the host is set."""
    return described(host, caller)


@router.get("/api/topics")
async def topics(host: Hosted) -> list[Topic]:
    """Every topic, in teaching order."""
    catalogue = host.tutor.catalogue
    return await host.work(
        lambda: [
            Topic(id=one.id, title=one.title, unit=one.unit, ready=bool(catalogue.ready(one.id)))
            for one in catalogue.outline.topics
        ]
    )
