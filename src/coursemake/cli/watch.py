"""`watch`: rebuild on each save, and reload the browser."""

import json as json_text
import os
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from coursemake.cli.context import Json, options, plain, tell
from coursemake.core.errors import InputError
from coursemake.core.text import counted

if TYPE_CHECKING:
    from coursemake.host.watch.rebuilds import Rebuilt

FIRST_PORT = 8643


def watch(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=f"Default: {FIRST_PORT} if free. 0 is any free one."),
    ] = None,
    json: Json = False,
) -> None:
    """Show the site in a browser, and rebuild and reload it at each save. It asks no model."""
    from itertools import chain, repeat
    from threading import Thread

    import uvicorn

    from coursemake.host.place import LOOPBACK, listener
    from coursemake.host.watch.app import App
    from coursemake.host.watch.board import Board
    from coursemake.host.watch.rebuilds import Rebuilds
    from coursemake.workflow.settings import is_course

    root = options.root
    if not is_course(root):
        raise InputError(f"{root} is not a course. Make one with `coursemake init`.")
    try:
        socket = listener(LOOPBACK, FIRST_PORT if port is None else port)
    except InputError:
        if port is not None:
            raise
        socket = listener(LOOPBACK, 0)
    url = f"http://{LOOPBACK}:{socket.getsockname()[1]}"
    board, events = Board(), chain(["ready"], repeat("rebuilt"))
    rebuilds = Rebuilds(root, board, lambda rebuilt: _report(next(events), url, rebuilt))
    rebuilds.saves.follow()
    config = uvicorn.Config(
        App(root, board), access_log=False, log_config=None, log_level="error",
        server_header=False, proxy_headers=False, ws="none", lifespan="off",
    )  # fmt: skip
    tell(f"Watching {root}. Open {url}, and end with Ctrl-C.")
    server = uvicorn.Server(config)
    server.handle_exit = _end  # type: ignore[method-assign]
    Thread(target=rebuilds.forever, daemon=True).start()
    server.run([socket])


def _end(sig: int, frame: object) -> None:
    """Nothing is waited for: the next build redoes whatever this one leaves half made."""
    import psutil

    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(0)


def _report(event: str, url: str, rebuilt: "Rebuilt") -> None:
    saved, jobs, seconds, failures = rebuilt
    if options.json:
        data = {"event": event, "url": url, "ok": not failures, **rebuilt._asdict()}
        line = json_text.dumps(data | {"seconds": round(seconds, 3)})
    else:
        names = ", ".join(saved[:3]) + f" and {len(saved) - 3:,} more" * (len(saved) > 3)
        ran = f"Ran {counted(jobs, 'job')} in {seconds:.1f} s." if jobs else "Up to date."
        ended = f"Failed, with {counted(len(failures), 'message')}." if failures else ran
        line = plain(f"{names}: {ended}" if names else ended)
    with suppress(OSError):  # The browser is still served when nobody reads this.
        for failure in failures:
            tell(failure)
        print(line, flush=True)
