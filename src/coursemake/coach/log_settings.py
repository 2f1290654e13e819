"""The contract of `coach.collectors.logs` in `course.yaml`."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from coursemake.core.typed import Folded, Keyed, Text, Texts, Typed

_Number = Annotated[float, Field(allow_inf_nan=False)]


def _address(url: str) -> str:
    if not re.match(r"https?://[^\s/?#@]+(?:[/?#]|$)", url, re.IGNORECASE):
        raise ValueError("give an address such as http://127.0.0.1:8000/mood, with no password")
    return url


def _header(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,63}", name):
        raise ValueError("give only a header's name, such as X-API-Key")
    return name


class Log(Typed):
    """A person's own log. It has one of `jsonl`, `sqlite` and `url`."""

    jsonl: Text | None = None
    """A file with a JSON object on each line."""
    sqlite: Text | None = None
    """A database, which is only read."""
    query: Text | None = None
    """The SELECT that gives the database's rows."""
    url: Annotated[Text, AfterValidator(_address)] | None = None
    """An address that answers with JSON. Its token is in COURSEMAKE_LOG_<NAME>_TOKEN."""
    rows: Text | None = None
    """Where the rows are in the answer, such as `data.entries`."""
    header: Annotated[Text, AfterValidator(_header)] | None = None
    """The header that carries the token, if it is no bearer token."""
    time: Texts = ()
    """The field with a row's time, or the two with its date and its time of day."""
    value: Text | None = None
    """The field with its number."""
    text: Texts | None = None
    """The fields with its words. With `[]`, no words are read."""
    dates: Annotated[Literal["day_first", "month_first"], Folded] | None = None
    """How a date such as 01/02/2030 is meant."""
    zone: Annotated[Literal["local", "utc"], Folded] = "local"
    """The zone of a time that names none."""
    sum: bool = False
    """Whether a day's values add up, as pages and minutes do."""
    low: _Number | None = None
    """A value at or under this is a concern."""
    high: _Number | None = None
    """A value at or over this is a concern."""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if sum(map(bool, (self.jsonl, self.sqlite, self.url))) != 1:
            raise ValueError("give one of `jsonl`, `sqlite` and `url`")
        if self.sqlite and not self.query:
            raise ValueError("give a `query`, such as SELECT day, mood, note FROM moods")
        for field, source in (("query", "sqlite"), ("rows", "url"), ("header", "url")):
            if getattr(self, field) and not getattr(self, source):
                raise ValueError(f"`{field}` goes only with `{source}`")
        if self.low is not None and self.high is not None and self.low >= self.high:
            raise ValueError("`low` must be less than `high`")
        return self


def _named(logs: dict[str, Log]) -> dict[str, Log]:
    if not all(re.fullmatch(r"[^\x00-/:-@\[-^`{-\x9f]{1,40}", name) for name in logs):
        raise ValueError("a log's name has up to 40 letters, digits, hyphens and spaces")
    return logs


Logs = Annotated[dict[str, Log], Keyed, AfterValidator(_named)]
