"""A reply that is heard as it is written, and can be given up at any moment."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

from coursemake.core.model import Model, ProviderError, Reply, Request, Traits

POLL_SECONDS = 0.05


class Streamed:
    """A model for the loop. `hear` is as in a Request, but is called in the loop's own thread.

    It is asked often, also while nothing comes. A model that can't stream gives one piece.
    """

    def __init__(self, model: Model, hear: Callable[[str], bool]) -> None:
        self.name: str = model.name
        self.late = False
        """Whether the time ran out."""
        self._model, self._hear = model, hear

    @property
    def traits(self) -> Traits:
        """The model's."""
        return self._model.traits

    def __call__(self, request: Request, seconds: float) -> Reply:
        """The reply, as far as it was wanted. A call that has been heard is not tried again."""
        coming: SimpleQueue[str | Reply | BaseException] = SimpleQueue()
        over, deadline, heard = threading.Event(), time.monotonic() + seconds, ""

        def put(piece: str) -> bool:
            coming.put(piece)
            return not over.is_set()

        def call() -> None:
            try:
                coming.put(self._model(request.replace(hear=put), seconds))
            except BaseException as error:
                coming.put(error)

        threading.Thread(target=call, daemon=True).start()
        try:
            while True:
                got: str | Reply | BaseException = ""
                with suppress(Empty):
                    got = coming.get(timeout=POLL_SECONDS)
                if time.monotonic() >= deadline:
                    self.late = True
                    raise ProviderError(f"{self.name} did not end its reply in time")
                if isinstance(got, BaseException):
                    raise ProviderError(str(got)) if heard else got
                if isinstance(got, Reply):
                    self._hear("" if heard else got.text)
                    return got
                heard += got
                if not self._hear(got):
                    return Reply(text=heard)
        finally:
            over.set()
