"""The `local` model. Its server starts at the first call, and all threads share it."""

import atexit
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from coursemake.adapters.local import store
from coursemake.adapters.local.process import LOAD_SECONDS, WINDOW, Server
from coursemake.core.model import Model, ProviderError, Reply, Request, Traits

DYING_SECONDS = 0.5
"""A connection may break a little before its server is seen to be dead."""
_servers: dict[Path, Server] = {}
_starting = threading.Lock()


class Local:
    """A model on this machine. `connect(base_url, key)` gives a client of its server."""

    traits = Traits(calls_tools=False, window=WINDOW)

    def __init__(self, name: str = "local", *, connect: Callable[[str, str], Model]) -> None:
        self.name = name
        self._connect = lru_cache(maxsize=1)(connect)

    def __call__(self, request: Request, seconds: float) -> Reply:
        """Loading counts against `seconds`. The server drops a request when its client hangs up."""
        deadline = time.monotonic() + seconds
        server, url = _shared(weights(self.name), deadline)
        client = self._connect(url, server.key)
        try:
            reply = client(request, _left(deadline))
        except ProviderError as error:
            if server.ended(DYING_SECONDS):
                message = "the local model's server died, perhaps for lack of memory"
                raise ProviderError(message, passing=True) from None
            message = str(error).replace(client.name, self.name)
            raise ProviderError(message, passing=error.passing, wait=error.wait) from None
        return reply.replace(usage=reply.usage.replace(cost=0.0))


@contextmanager
def serving(name: str = "local") -> Iterator[tuple[str, str]]:
    """The base URL and the key of a model's server, which `Local` shares. It stops on leaving."""
    path = weights(name)
    try:
        server, url = _shared(path, time.monotonic() + LOAD_SECONDS)
        yield url, server.key
    finally:
        release(path)


def release(path: Path) -> None:
    """Stop the server of these weights, if there is one."""
    with _starting:
        if path in _servers:
            _servers.pop(path).stop()


def weights(name: str) -> Path:
    """A model's GGUF file. Raises ProviderError, with the cure, if it can't be served."""
    if cure := store.missing_extra():
        raise ProviderError(f"{cure}, and then `{store.pull_command(name)}`")
    source = store.source_of(name)
    if isinstance(source, Path):
        if not source.is_file():
            raise ProviderError(f"{source}: there is no such file")
        return source
    if model := store.find(name):
        return model.path
    raise ProviderError(f"the model {name} is not here yet: run `{store.pull_command(name)}`")


@atexit.register
def stop() -> None:
    """Stop every server of this process. The next call starts its own again."""
    while _servers:
        _servers.popitem()[1].stop()


def _shared(path: Path, deadline: float) -> tuple[Server, str]:
    if not _starting.acquire(timeout=_left(deadline)):
        raise ProviderError("the local model is still loading", passing=True)
    try:
        if path in _servers and _servers[path].ended():
            _servers.pop(path).stop()
        if path not in _servers:
            _servers[path] = Server(path)
        return _servers[path], _servers[path].url(_left(deadline))
    finally:
        _starting.release()


def _left(deadline: float) -> float:
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        raise ProviderError("the local model ran out of time", passing=True)
    return seconds
