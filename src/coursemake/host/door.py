"""Every request passes here first: its Host, its Origin, its token, its rate, and then its size."""

import asyncio
import html
import re
from urllib.parse import parse_qs

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import cookie_parser
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from coursemake.host import limits
from coursemake.host.access import Caller
from coursemake.host.headers import GUARDS
from coursemake.host.hosted import ENDING, Host
from coursemake.host.runtime.base import EXECUTE

ENTER = "/enter"
_OWN_SITE = ("same-origin", "none")
_NO_TOKEN = "Open the link that you were given: `coursemake serve` prints it."
_DEAD_TOKEN = "This link does not work, or no longer does. Ask the teacher for a new one."
_FOR_CLIENTS = re.compile(r"POST /api/cascades|GET /api/cascades(/[\w-]+(/events|/patch)?)?")
_PAGE = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>Coursemake</title>'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    "<main><h1>Coursemake</h1><p>{}</p></main></html>"
)


def refusal(scope: Scope, error: HTTPException) -> Response:
    """A sentence: as a page for a browser that navigates, and else as JSON."""
    if "text/html" in Headers(scope=scope).get("accept", "") and scope["path"][:5] != "/api/":
        page = _PAGE.format(html.escape(error.detail.replace("`", "")))
        return HTMLResponse(page, error.status_code, error.headers)
    return JSONResponse({"detail": error.detail}, error.status_code, error.headers)


class Door:
    """ASGI middleware. It leaves the caller in the request's state."""

    def __init__(self, app: ASGIApp, host: Host) -> None:
        self._app, self._host, self._allowance = app, host, limits.Allowance()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        kept = b"no-store" if scope["path"].startswith(("/api/", ENTER)) else b"private, no-cache"
        begun = False

        async def sending(message: Message) -> None:
            nonlocal begun
            begun = True
            if message["type"] == "http.response.start":
                own = dict(message["headers"])
                usual = GUARDS | {b"cache-control": kept}
                added = [pair for pair in usual.items() if pair[0] not in own]
                message["headers"] = [*message["headers"], *added]
            await send(message)

        try:
            headers = Headers(scope=scope)
            self._check_source(scope, headers)
            scope.setdefault("state", {})["caller"] = self._caller(scope, headers)
            read = [await _body(scope, headers, receive)]
        except HTTPException as error:
            return await refusal(scope, error)(scope, receive, sending)

        async def receiving() -> Message:
            return read.pop() if read else await receive()

        try:
            if read[0]["type"] == "http.request":
                await self._app(scope, receiving, sending)
        except asyncio.CancelledError:  # Only the end of the host cancels a request.
            if not begun:
                await refusal(scope, HTTPException(503, ENDING))(scope, receive, sending)
        return None

    def _check_source(self, scope: Scope, headers: Headers) -> None:
        place, host = self._host.place, ",".join(headers.getlist("host"))
        if not place.is_named(host, scope["server"][0].removeprefix("::ffff:")):
            raise HTTPException(403, "This host does not answer to that name. Use your link.")
        own = all(place.is_own(one, scope["scheme"], host) for one in headers.getlist("origin"))
        by_cookie = scope["method"] not in ("GET", "HEAD") and "authorization" not in headers
        if not own or (by_cookie and headers.get("sec-fetch-site", "none") not in _OWN_SITE):
            raise HTTPException(403, "Pages of other sites may not call this host.")

    def _caller(self, scope: Scope, headers: Headers) -> Caller:
        if scope["path"] == ENTER:
            tokens = parse_qs(scope["query_string"].decode("latin-1")).get("token", [])[:1]
        elif "authorization" in headers:
            scheme, _, token = headers["authorization"].partition(" ")
            tokens = [token] if scheme.lower() == "bearer" else []
        else:
            jar = cookie_parser("; ".join(headers.getlist("cookie")))
            tokens = [jar[name] for name in self._host.cookies.values() if name in jar]
        found = [one for token in tokens if (one := self._host.caller(token.strip()))]
        if not found:
            told = _DEAD_TOKEN if tokens else _NO_TOKEN
            raise HTTPException(401, told, {"WWW-Authenticate": "Bearer"})
        caller = Caller(found[0].role, found[-1].learner, found[-1].token)
        if not self._allowance.takes(caller.token):
            told = f"Too many requests: the limit is {limits.PER_SECOND} a second."
            raise HTTPException(429, told, {"Retry-After": "1"})
        wanted = f"{scope['method']} {scope['path']}"
        if caller.role == "client" and not _FOR_CLIENTS.fullmatch(wanted):
            raise HTTPException(
                403, "An automated client can only propose, and read its proposals."
            )
        return caller


async def _body(scope: Scope, headers: Headers, receive: Receive) -> Message:
    """The whole body as one message, or the message that says that the client has gone."""
    most = limits.EXECUTE_BYTES if scope["path"] == EXECUTE else limits.BODY_BYTES
    stated, body = int(headers.get("content-length", 0)), bytearray()
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            while max(stated, len(body)) <= most:
                message = await receive()
                body += message.get("body", b"")
                if len(body) <= most and not message.get("more_body"):
                    return {**message, "body": bytes(body)}
    except TimeoutError:
        raise HTTPException(408, f"A request has {limits.BODY_SECONDS} s to arrive.") from None
    raise HTTPException(413, f"A request may have {most:,} bytes at most.")
