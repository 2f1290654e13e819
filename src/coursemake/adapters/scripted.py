"""A model that gives the replies it was handed, for tests and the self-check."""

import json
from collections.abc import Iterable

from coursemake.core.model import Call, ProviderError, Reply, Request, Traits, Usage


class Scripted:
    """Gives each reply in turn, and raises each exception. It keeps what it was asked."""

    name = "scripted"

    def __init__(
        self, replies: Iterable[Reply | str | BaseException], *, traits: Traits | None = None
    ) -> None:
        self._replies = iter(replies)
        self.traits = traits or Traits()
        self.requests: list[Request] = []

    def __call__(self, request: Request, seconds: float) -> Reply:
        self.requests.append(request)
        reply = next(self._replies, ProviderError("the script has no more replies"))
        if isinstance(reply, BaseException):
            raise reply
        return Reply(text=reply, usage=Usage(cost=0)) if isinstance(reply, str) else reply


def calling(name: str, /, **arguments: object) -> Reply:
    """A reply that calls one tool."""
    call = Call(id="", name=name, arguments=json.dumps(arguments))
    return Reply(calls=(call,), usage=Usage(cost=0))
