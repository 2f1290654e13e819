"""The requests that the coach makes of an ActivityWatch server."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import (
    AliasChoices,
    AliasPath,
    AwareDatetime,
    BaseModel,
    Field,
    FiniteFloat,
    TypeAdapter,
    ValidationError,
)

from coursemake.adapters.services.http import Answer, request
from coursemake.core.coaching import ServiceError
from coursemake.core.text import encodable

NAME = "ActivityWatch"
Shape = TypeVar("Shape")


class Bucket(BaseModel):
    """One watcher's events from one machine."""

    id: str
    type: str
    client: str
    hostname: str
    updated: AwareDatetime | None = Field(
        default=None, validation_alias=AliasChoices(AliasPath("metadata", "end"), "last_updated")
    )
    """The end of its last event. aw-server-rust gives it as `metadata.end`."""


class Event(BaseModel):
    """Its data may hold anything."""

    id: int
    timestamp: AwareDatetime
    duration: FiniteFloat
    data: dict[str, Any]

    def text(self, key: str) -> str:
        """A field on one line, or nothing if it is missing or no text."""
        value = self.data.get(key)
        whole = encodable(value) if isinstance(value, str) else ""
        return " ".join(whole.split())


_BUCKETS, _EVENTS = TypeAdapter(dict[str, Bucket]), TypeAdapter(list[Event])


@dataclass(frozen=True)
class Api:
    """Times are Unix seconds. Every method raises ServiceError."""

    url: str

    def buckets(self) -> dict[str, Bucket]:
        """All, by id."""
        return _read(_BUCKETS, self.ask("GET", ""))

    def events(self, id: str, start: float | None, end: float, most: int | None) -> list[Event]:
        """The latest that touch a stretch of time, clipped to it, the newest first.

        aw-server passes over any event that began more than a day before `start`.
        """
        bounds = {"start": start and stamp(start), "end": stamp(end), "limit": most}
        given = {name: value for name, value in bounds.items() if value}
        return _read(_EVENTS, self.ask("GET", id, "events", params=given))

    def ask(self, method: str, *path: str, **options: Any) -> Answer:
        """A request under `buckets/`. Making a bucket that is there gives 304."""
        route = "/".join(quote(part, safe="") for part in path)
        name = f"{NAME} at {self.url}"
        answer = request(name, method, f"{self.url}/api/0/buckets/{route}", **options)
        if answer.status not in (200, 304):
            raise ServiceError(f"{NAME} answered with status {answer.status}")
        return answer


def stamp(time: float) -> str:
    """A time as the server keeps it: in UTC, to the millisecond."""
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="milliseconds")


def _read(shape: TypeAdapter[Shape], answer: Answer) -> Shape:
    try:
        return shape.validate_python(answer.json())
    except ValidationError:
        raise ServiceError(f"what answers at that address is not {NAME}") from None
