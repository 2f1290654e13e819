"""The two routes of the runtime."""

import re
from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic_core import to_json

from coursemake.coding.patches.edits import shown
from coursemake.core import faults
from coursemake.host.runtime.base import CONFIG, EXECUTE, VIA, RefusedError, Runtime
from coursemake.host.runtime.requests import OPERATIONS, Call
from coursemake.host.runtime.results import Refusal, Result, RuntimeConfig

_REFUSALS = {
    403: "The path may lead outside the root.",
    404: "There is no such file or folder.",
    409: "The server is browser-only.",
    413: "A file or a text is too large.",
    422: "The request is malformed, or can't be applied to that file.",
    429: "Too many requests are running.",
    502: "The other server can't be reached, refuses, or answers badly.",
    504: "The other server did not answer in time.",
    507: "The disk is full.",
    508: "The servers pass the request round in a loop.",
}


def router(
    runtime: Runtime, *, reader: Callable[..., object], runner: Callable[..., object]
) -> APIRouter:
    """`reader` and `runner` are dependencies that raise for one who may not look, or not run."""
    routes = APIRouter(tags=["runtime"], route_class=_Explaining)

    @routes.get(CONFIG, dependencies=[Depends(reader)])
    async def runtime_config() -> RuntimeConfig:
        """Where a learner's code runs."""
        return runtime.config

    @routes.post(
        EXECUTE,
        dependencies=[Depends(runner)],
        response_model=Result,
        responses={code: {"model": Refusal, "description": why} for code, why in _REFUSALS.items()},
    )
    async def runtime_execute(
        call: Annotated[Call, Body(discriminator="operation")], request: Request
    ) -> Response:
        """Carry out one operation there. A failed command is still a 200, with its exit code."""
        via = re.findall(r"[0-9a-f]{16}", request.headers.get(VIA, ""))
        result = await runtime.execute(call, via)
        return Response(to_json(result, inf_nan_mode="null"), media_type="application/json")

    return routes


class _Explaining(APIRoute):
    """Tells a malformed request in a sentence. FastAPI's own list would echo all that was sent."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def explaining(request: Request) -> Response:
            try:
                return await handle(request)
            except RequestValidationError as error:
                told = dict.fromkeys(map(_explained, error.errors()[:5]))
                raise RefusedError(422, " ".join(told)) from None

        return explaining


def _explained(fault: dict[str, Any]) -> str:
    field = [shown(str(part)) for part in fault["loc"][2:4]]
    if not field or fault["type"] == "json_invalid":
        return (
            'Send JSON of the form {"operation": …, "payload": {…}}, '
            f"where the operation is one of {', '.join(OPERATIONS)}."
        )
    if field == ["payload", "command"] and fault["type"].endswith("_type"):
        return "payload.command: give a line of text, or a list of texts."
    return f"{'.'.join(field)}: {faults.message(fault)}."
