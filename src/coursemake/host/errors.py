"""Every failure is answered with a status and one sentence."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from coursemake.core import faults
from coursemake.core.errors import InputError
from coursemake.core.text import encodable, shorten
from coursemake.host.door import refusal
from coursemake.tutor.catalogue import UnavailableError
from coursemake.tutor.database import RecordError
from coursemake.tutor.record import UnknownError
from coursemake.tutor.transcripts import StaleError

_STATUSES = {UnknownError: 404, StaleError: 409, UnavailableError: 503, RecordError: 503}


def explain(app: FastAPI) -> None:
    """Have an app answer its failures so."""
    for kind in (HTTPException, RequestValidationError, InputError, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> Response:
    return refusal(request.scope, told(error, f"{request.app.state.host.root}/"))


def told(error: Exception, folder: str) -> HTTPException:
    """The answer to a failure. It does not say in which folder the course lies."""
    if isinstance(error, HTTPException):
        return error
    if isinstance(error, RequestValidationError):
        return HTTPException(422, " ".join(dict.fromkeys(map(_fault, error.errors()[:5]))))
    if isinstance(error, InputError):
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 422)
        return HTTPException(status, encodable(str(error).replace(folder, "")))
    return HTTPException(500, "Coursemake has a fault. The host's terminal shows it.")


def _fault(fault: Mapping[str, Any]) -> str:
    """FastAPI's own list would repeat all that was sent."""
    field = ".".join(map(str, fault["loc"][1:]))
    if not field or fault["type"] == "json_invalid":
        return "Send a JSON object, with the content type application/json."
    return encodable(f"{shorten(field, 60)}: {faults.message(fault)}.")
