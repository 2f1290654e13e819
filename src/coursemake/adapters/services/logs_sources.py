"""Where a log's rows come from: a JSONL file, a SQLite query or a JSON URL."""

import json
import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from coursemake.adapters.services import http
from coursemake.adapters.services.logs_rows import Rows
from coursemake.core.coaching import ServiceError

PART = 1_000_000
"""Bytes that are read of a long file."""
MOST_ROWS = 50_000
SECONDS = 5.0
_READING = (
    sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE,
)  # fmt: skip
_FEWER = "Ask for the latest only"
_DEEPEST = 4


@dataclass(frozen=True)
class Lines:
    """A JSONL file."""

    path: Path
    name: str

    def parts(self) -> Iterator[Rows]:
        """Its end and then, if it is long, its beginning."""
        try:
            start = max(self.path.stat().st_size - PART, 0)
            yield self._rows(start, is_whole=not start)
            if start:
                yield self._rows(0, is_whole=False)
        except OSError as error:
            raise ServiceError(f"{self.name} can't be read: {error.strerror}") from None

    def _rows(self, start: int, *, is_whole: bool) -> Rows:
        with self.path.open("rb") as file:
            file.seek(start)
            lines = file.read(PART).splitlines(keepends=True)
        place, found = partial(self._place, start), {}
        for number, line in enumerate(lines, 1):
            if not line.strip() or (start and number == 1):
                continue
            try:
                found[number] = json.loads(line.decode("utf-8-sig"))
            except (ValueError, RecursionError) as error:
                if number == len(lines) and re.fullmatch(rb"\s*\{[^\r\n]*", line):
                    break  # It is still being written.
                if isinstance(error, UnicodeError):
                    raise ServiceError(f"{place(number)}: this is not UTF-8 text") from None
                told = "this is not JSON; each line must be one whole object"
                raise ServiceError(f"{place(number)}: {told}") from None
        if not (found or is_whole):
            raise ServiceError(f"{self.name} has a line of over {PART:,} bytes")
        return Rows(found, place, is_whole)

    def _place(self, start: int, number: int) -> str:
        """The lines before a part are counted only for an error."""
        with self.path.open("rb") as file:
            for at in range(0, start, PART):
                number += file.read(min(PART, start - at)).count(b"\n")
        return f"{self.name}:{number}"


@dataclass(frozen=True)
class Database:
    """A query of a SQLite file."""

    path: Path
    name: str
    query: str

    def parts(self) -> Iterator[Rows]:
        """All its rows."""
        refused, deadline = list[int](), time.monotonic() + SECONDS

        def authorize(action: int, table: str | None, *_: str | None) -> int:
            # SQLite asks this of itself when it sets up a table function, such as json_each.
            if (action, table) == (sqlite3.SQLITE_UPDATE, "sqlite_master"):
                return sqlite3.SQLITE_IGNORE
            # Its full-text tables ask this, which tells only whether the file has changed.
            if action in _READING or (action, table) == (sqlite3.SQLITE_PRAGMA, "data_version"):
                return sqlite3.SQLITE_OK
            refused.append(action)
            return sqlite3.SQLITE_DENY

        try:
            address = f"{self.path.as_uri()}?mode=ro"
            with closing(sqlite3.connect(address, SECONDS, uri=True)) as database:
                database.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
                database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, PART)
                database.set_authorizer(authorize)
                database.set_progress_handler(lambda: time.monotonic() > deadline, 100)
                found = self._fetched(database.execute(self.query))
        except sqlite3.Error as error:
            cause = "the query may only read: give one SELECT" if refused else str(error)
            if cause == "interrupted":
                cause = f"the query took over {SECONDS:g} seconds"
            # The rest of this message would be the row's own text.
            raise ServiceError(f"{self.name}: {cause.partition(' with text ')[0]}") from None
        yield Rows(found, lambda number: f"{self.name}, row {number} of the query")

    def _fetched(self, cursor: sqlite3.Cursor) -> dict[int, object]:
        if not cursor.description:
            raise ServiceError(f"{self.name}: the query may only read: give one SELECT")
        names, size, found = [one[0] for one in cursor.description], 0, dict[int, object]()
        for number, row in enumerate(cursor, 1):
            size += sum(len(one) for one in row if isinstance(one, str | bytes))
            if number > MOST_ROWS or size > http.MOST_BYTES:
                raise ServiceError(
                    f"{self.name}: the query gives over {MOST_ROWS:,} rows or {http.MOST_BYTES:,} "
                    f"bytes. {_FEWER}, with ORDER BY … DESC LIMIT 1000"
                )
            found[number] = dict(zip(names, row, strict=True))
        return found


@dataclass(frozen=True)
class Address:
    """A URL that answers with JSON."""

    url: str
    variable: str
    """The name of the one that holds its token."""
    rows: str | None = None
    header: str | None = None

    def parts(self) -> Iterator[Rows]:
        """All its rows. No further page is asked for."""
        headers = {"Accept": "application/json"}
        if token := os.environ.get(self.variable, "").strip():
            if not (token.isascii() and token.isprintable()):
                raise ServiceError(f"{self.variable} holds characters that no token has")
            headers[self.header or "Authorization"] = token if self.header else f"Bearer {token}"
        answer = http.request("its address", "GET", self.url, headers=headers)
        if answer.status in (401, 403):
            cure = "Check the token in" if token else "Put its token in"
            raise ServiceError(f"its address refused the request. {cure} {self.variable}")
        if 300 <= answer.status < 400:
            raise ServiceError("its address leads on to another. Give that one as `url`")
        found = self._listed(answer.json())
        if len(found) > MOST_ROWS:
            raise ServiceError(f"the answer has over {MOST_ROWS:,} rows. {_FEWER}")
        yield Rows(dict(enumerate(found, 1)), lambda number: f"row {number} of the answer")

    def _listed(self, data: Any) -> list[object]:
        """A list of rows, a mapping from days to rows or values, or a single row."""
        for step in self.rows.split(".") if self.rows else ():
            if not (isinstance(data, dict) and step in data):
                raise ServiceError(f"the answer has no `{self.rows}`")
            data = data[step]
        if not self.rows and (lists := dict(_lists(data))):
            full = [name for name in lists if lists[name]]
            if full[1:]:
                raise ServiceError(f"set `rows` to one of the answer's {', '.join(full[:8])}")
            data = lists[full[0]] if full else []
        if _is_by_day(data):
            return [
                (one if isinstance(one, dict) else {"value": one}) | {"date": day}
                for day, given in data.items()
                for one in (given if isinstance(given, list) else [given])
            ]
        return data if isinstance(data, list) else [data]


def _is_by_day(data: Any) -> bool:
    return isinstance(data, dict) and all(re.match(r"\d{4}-\d\d-\d\d", key) for key in data)


def _lists(data: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
    """The places that may hold rows. What has a date of its own is a row, unless it holds rows."""
    if _is_by_day(data) or (isinstance(data, list) and all(isinstance(r, dict) for r in data[:1])):
        yield ".".join(path), data
    elif isinstance(data, dict) and len(path) < _DEEPEST:
        is_dated = any(key.lower() in ("date", "day", "time") for key in data)
        for key, value in data.items():
            if value or not is_dated:
                yield from _lists(value, (*path, key))
