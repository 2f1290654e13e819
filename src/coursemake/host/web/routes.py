"""The site at `/`, and the web app's own pages and files under `/app/`."""

import mimetypes
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, HTTPException, Request, Response
from fastapi.responses import FileResponse, JSONResponse
from pydantic import Field

from coursemake.host.access import Caller
from coursemake.host.headers import INERT
from coursemake.host.web import assets, install
from coursemake.host.web.site import Site
from coursemake.publish import markup

_HEADERS = {
    "Cache-Control": "private, no-cache",
    "Content-Security-Policy": "frame-ancestors 'self'",
}
_UNKEPT = _HEADERS | {"Cache-Control": "no-store"}
Phrases = Annotated[list[Annotated[str, Field(max_length=1000)]], Body(max_length=50)]
Check = Callable[..., Any]
"""It refuses a request, or gives its caller."""


def _tagged(
    request: Request, version: str, make: Callable[[], Response], **headers: str
) -> Response:
    """A response that a browser which has this version need not fetch again."""
    known = version in request.headers.get("If-None-Match", "")
    response = Response(status_code=304) if known else make()
    response.headers.update(_HEADERS | headers | {"ETag": f'"{version}"'})
    return response


def _typed(name: str, content: str | bytes) -> Response:
    return Response(content, media_type=mimetypes.guess_type(name)[0])


def router(root: Path, *, viewer: Check, teacher: Check, person: Check) -> APIRouter:
    """The pages of a course. `person` admits the one whom the coach is for."""
    site = Site(root)
    routes, admitted = APIRouter(include_in_schema=False), [Depends(viewer)]

    @routes.get("/app/teacher", dependencies=[Depends(teacher)])
    def teacher_page() -> Response:
        return Response(site.own_page("teacher"), media_type="text/html", headers=_UNKEPT)

    @routes.get("/app/cascades", dependencies=[Depends(teacher)])
    def cascades_page() -> Response:
        return Response(site.own_page("cascades"), media_type="text/html", headers=_UNKEPT)

    @routes.get("/app/coach", dependencies=[Depends(person)])
    def coach_page() -> Response:
        return Response(site.own_page("coach"), media_type="text/html", headers=_UNKEPT)

    @routes.get("/app/manifest.webmanifest")
    def manifest(caller: Annotated[Caller, Depends(viewer)]) -> Response:
        made = install.manifest(site.catalogue.outline, caller)
        return JSONResponse(made, media_type="application/manifest+json", headers=_UNKEPT)

    @routes.get("/app/icon-{size:int}.png", dependencies=admitted)
    def icon(size: int, request: Request) -> Response:
        if size not in install.SIZES:
            raise HTTPException(404, "there is no icon of that size")
        return _tagged(request, assets.version(), lambda: _typed("icon.png", install.icon(size)))

    @routes.get("/app/offline", dependencies=admitted)
    def offline() -> Response:
        return JSONResponse(site.offline(), headers=_UNKEPT)

    @routes.get("/app/questions/{topic}", dependencies=admitted)
    def questions(topic: str) -> Response:
        return JSONResponse(site.questions(topic), headers=_UNKEPT)

    @routes.post("/app/phrases", dependencies=admitted)
    def phrases(texts: Phrases) -> Response:
        """Lesson text as HTML, for the concepts and beliefs that have maths or code in them."""
        return JSONResponse([markup.phrase(text) for text in texts], headers=_UNKEPT)

    @routes.get("/app/{name}", dependencies=admitted)
    def own(name: str, request: Request) -> Response:
        if name in site.PAGES:
            return _tagged(request, site.stamp(), lambda: _typed("page.html", site.own_page(name)))
        if name not in assets.BUNDLES:
            raise HTTPException(404, "there is no such page")
        scope = {"Service-Worker-Allowed": "/"} if name == "worker.js" else {}
        return _tagged(
            request, assets.version(), lambda: _typed(name, assets.bundle(name)), **scope
        )

    @routes.get("/{name:path}", dependencies=admitted)
    def built(name: str, request: Request) -> Response:
        path = site.find(name or "index.html")
        if site.is_framed(path):
            return _tagged(request, site.version(path), lambda: _typed(path.name, site.page(path)))
        policy = INERT if path.is_relative_to(site.folder / "media") else {}
        return _tagged(request, site.version(path), lambda: FileResponse(path), **policy)

    return routes
