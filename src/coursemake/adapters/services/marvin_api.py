"""Amazing Marvin's API: its tokens, its limits and its form of a task."""

import os
from datetime import date
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from coursemake.adapters.services.accounts import Account
from coursemake.adapters.services.http import Answer
from coursemake.core.coaching import ServiceError

ACCOUNT = Account("Marvin", {"GET": 3, "POST": 1}, daily=1440)
LIMITED, FULL = "MARVIN_API_TOKEN", "MARVIN_FULL_ACCESS_TOKEN"
_HEADERS = {LIMITED: "X-API-Token", FULL: "X-Full-Access-Token"}
_BASE = "https://serv.amazingmarvin.com/api"


def _or_none(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
    """Marvin stores whatever it is sent."""
    try:
        return handler(value)
    except ValidationError:
        return None


_Lenient = WrapValidator(_or_none)


class Item(BaseModel):
    """A task or a project."""

    id: str = Field(alias="_id", min_length=1)
    title: str
    db: str = "Tasks"
    note: Annotated[str | None, _Lenient] = None
    due: Annotated[date | None, _Lenient] = Field(default=None, alias="dueDate")
    stars: Annotated[int | None, _Lenient] = Field(default=None, alias="isStarred")
    frog: Annotated[int | None, _Lenient] = Field(default=None, alias="isFrogged")
    done: Any = None
    backburner: Any = None
    deleted: Any = Field(default=None, alias="deletedAt")


def has_full_access() -> bool:
    """Whether documents can be read and updated."""
    return bool(os.environ.get(FULL, "").strip())


def token(variable: str = LIMITED) -> str:
    """A token from the environment."""
    if found := os.environ.get(variable, "").strip():
        return found
    raise ServiceError(f"set {variable} to the token in Marvin's API settings")


def address() -> str:
    """Where the API is."""
    return (os.environ.get("MARVIN_API_BASE") or _BASE).rstrip("/")


def get(path: str, *, acts: bool = True, **parameters: str) -> Answer:
    """A query. `acts` says that it is part of an action."""
    return _ask("GET", path, acts=acts, params=parameters)


def post(path: str, **body: object) -> Answer:
    """A change."""
    return _ask("POST", path, acts=True, json=body)


def _ask(method: str, path: str, *, acts: bool, **options: Any) -> Answer:
    variable = FULL if path.partition("/")[0] == "doc" else LIMITED
    # Or else `#word`, `+today` and `~15` in a title would be taken as commands.
    headers = {_HEADERS[variable]: token(variable), "X-Auto-Complete": "false"}
    url = f"{address()}/{path}"
    return ACCOUNT.ask(method, url, variable, acts=acts, headers=headers, **options)
