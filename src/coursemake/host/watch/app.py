"""The server of `watch`: the pages, and a stream that tells each one of a rebuild."""

import asyncio
import json
import mimetypes
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from sse_starlette import EventSourceResponse
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from coursemake.core.files import resource
from coursemake.host.headers import GUARDS, INERT
from coursemake.host.place import LOOPBACK, Place
from coursemake.host.watch import pages
from coursemake.host.watch.board import Board

LOOK_SECONDS = 1
"""How often a page is looked at unasked, since a long build or another command may change it."""
PATIENCE_SECONDS = 0.5
"""How long a missing file waits its turn, before it is put first."""
MOST_FAILURES, LONGEST_FAILURE = 20, 4000


class App:
    """An ASGI application. It only reads, and only for a browser that calls it by its own name."""

    def __init__(self, root: Path, board: Board) -> None:
        self._root, self._board = root, board

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._answer(Request(scope, receive))
        response.headers.setdefault("Cache-Control", "no-cache")
        response.raw_headers += GUARDS.items()
        await response(scope, receive, send)

    async def _answer(self, request: Request) -> Response:
        address = request.scope["path"]
        if not Place().is_named(",".join(request.headers.getlist("host")), LOOPBACK):
            return PlainTextResponse("This server does not answer to that name.", 403)
        if request.method not in ("GET", "HEAD"):
            return PlainTextResponse("This server only reads.", 405, {"Allow": "GET, HEAD"})
        if address == "/watch.js":
            script = resource("host/watch/watch.js").read_bytes()
            return Response(script, media_type="text/javascript")
        if address == "/watch-events":
            name = pages.target(request.query_params.get("page", ""))
            return EventSourceResponse(self._states(name))
        name = pages.target(address)
        content = await self._awaited(name)
        if pages.is_page(name):
            page = pages.live(self._root, name, content)
            return HTMLResponse(page, 404 if content is None else 200)
        if content is None:
            return PlainTextResponse("There is no such file.", 404)
        kept = INERT | {"Cache-Control": "max-age=86400, immutable"}
        headers = kept if name.startswith("build/site/media/") else {}
        return Response(content, 200, headers, mimetypes.guess_type(Path(name).name)[0])

    async def _awaited(self, name: str) -> bytes | None:
        """A file, once its job has run. One that is far down the queue, or lost, is made next."""
        board, began, is_asked = self._board, time.monotonic(), False
        if (content := pages.read(self._root, name)) is not None:
            return content
        with board.viewing(name, lambda: None):
            while True:
                may_come = board.may_come(name)
                if (content := pages.read(self._root, name)) is not None:
                    return content
                is_late = not may_come or time.monotonic() - began > PATIENCE_SECONDS
                if is_late and not is_asked and board.would_hurry(name):
                    is_asked = True
                    board.ask()
                elif not may_come:
                    return None
                await asyncio.sleep(0.03)

    async def _states(self, name: str) -> AsyncIterator[str]:
        """A page's version and the failures, whenever either changes."""
        board, woken, loop, last = self._board, asyncio.Event(), asyncio.get_running_loop(), ""
        with board.viewing(name, lambda: loop.call_soon_threadsafe(woken.set)):
            while True:
                woken.clear()
                may_come = board.may_come(name)
                used = pages.used(self._root, name, pages.read(self._root, name))
                state = {
                    "version": "" if may_come and None in used else pages.version(used),
                    "failures": [one[:LONGEST_FAILURE] for one in board.failures[:MOST_FAILURES]],
                    "count": len(board.failures),
                }
                if (told := json.dumps(state)) != last:
                    yield (last := told)
                with suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), LOOK_SECONDS)
