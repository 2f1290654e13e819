"""One reading of any log's rows: which fields hold the time, the value and the words."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime, tzinfo
from functools import lru_cache
from typing import NamedTuple, Protocol

from coursemake.adapters.services import logs_times
from coursemake.core.coaching import ServiceError
from coursemake.core.text import encodable

_TIMES = (
    "timestamp", "datetime", "date", "day", "time", "ts", "at", "when", "t", "start", "starttime",
    "started", "startedat", "loggedat", "createdat", "created",
)  # fmt: skip
_VALUES = (
    "value", "score", "mood", "minutes", "mins", "hours", "pages", "duration", "amount", "count",
    "rating", "level",
)  # fmt: skip
_TEXTS = (
    "title", "book", "project", "task", "activity", "text", "note", "notes", "comment",
    "description", "message", "entry", "summary",
)  # fmt: skip
_ID = re.compile(r"(?:^|[\W_])(?i:id|rowid|pk|index|version)$|[a-z]I[Dd]$")
_TIME_OF_DAY = re.compile(r"\d\d?(?::\d\d| ?[apAP][mM])[\d:.+ -]*[A-Za-z]{0,4}")
_NUMBER = re.compile(r"([+-]?(?:\d+[.,]?\d*|\.\d+)(?:[eE][+-]?\d+)?)(?: ?/ ?(?:5|10|100)| ?%)?")
_NOTHING = ("", "-", "n/a", "na", "nan", "null", "none")
_LONGEST, _DEEPEST = 2000, 3
Row = dict[str, str]


class Rows(NamedTuple):
    """Rows as a source gives them."""

    numbered: Mapping[int, object]
    place: Callable[[int], str]
    """Where the row with a number is."""
    is_whole: bool = True


class Source(Protocol):
    """A place that holds rows."""

    def parts(self) -> Iterator[Rows]:
        """All of them or, of too many, those at each end. Raises ServiceError."""


class Layout(NamedTuple):
    """What the settings say of the fields."""

    name: str
    time: Sequence[str] = ()
    value: str | None = None
    text: Sequence[str] | None = None
    day_first: bool | None = None
    is_utc: bool = False
    needs_value: bool = False


class Entry(NamedTuple):
    """A row, understood."""

    at: datetime
    value: float | None
    text: str


def entries(given: Rows, layout: Layout, zone: tzinfo | None) -> tuple[list[Entry], str]:
    """The entries in the source's order, and what their value is called."""
    names, rows = dict[str, str](), dict[int, Row]()
    for number, data in given.numbered.items():
        if not isinstance(data, dict):
            raise ServiceError(f"{given.place(number)}: this is not an object with named fields")
        cells = dict(_cells(data))
        names |= {_key(name): name for name in cells}
        if row := {_key(name): cell for name, cell in cells.items() if cell}:
            rows[number] = row
    if not rows:
        return [], ""
    fields = _Fields(names, list(rows.values()), layout)
    times = {number: fields.time(row) for number, row in rows.items()}
    order = logs_times.day_first(times.values()) if layout.day_first is None else layout.day_first
    found = []
    for number, row in rows.items():
        what, cell = "time", times[number]
        if not cell:
            raise ServiceError(f"{given.place(number)}: this row has no time")
        try:
            at = logs_times.moment(cell, zone, is_day_first=order, is_utc=layout.is_utc)
            what, cell = "value", row.get(fields.value, "")
            found.append(Entry(at, _number(cell), fields.text(row)))
        except ValueError as error:
            # Half of a key could pass for harmless, so a long text is not quoted at all.
            quoted = f" {cell!r}" * (len(cell) <= 60)
            raise ServiceError(f"{given.place(number)}: the {what}{quoted} {error}") from None
    return found, names.get(fields.value, "").rpartition(".")[2].replace("_", " ")


class _Fields:
    """Those that the settings name, or else those with a usual name."""

    def __init__(self, names: Mapping[str, str], rows: Sequence[Row], layout: Layout) -> None:
        self._names, self._rows, self._is_named = names, rows, bool(layout.time)
        self._times = self._named(layout.time) or self._usual(_TIMES) or self._dated()
        usual = [one for one in self._usual((layout.name, *_VALUES)) if one not in self._times]
        self.value = self._named([layout.value])[0] if layout.value else self._numeric(usual)
        if layout.needs_value and not self.value:
            raise self._error("the field with the number is not known. Name it in `value`")
        words = [one for one in usual if not self._has_numbers(one)] + self._usual(_TEXTS)
        self._texts = [*dict.fromkeys(words)] if layout.text is None else self._named(layout.text)

    def time(self, row: Row) -> str:
        """A date may have its time of day in another field."""
        cells = [row[key] for key in self._times if key in row]
        if self._is_named:
            return " ".join(cells)
        clocks = [cell for cell in cells if _TIME_OF_DAY.fullmatch(cell)]
        day = next((cell for cell in cells if cell not in clocks and cell[4:]), "")
        return day if ":" in day or day.isdigit() else " ".join([day, *clocks[:1]]).strip()

    def text(self, row: Row) -> str:
        """A long one is cut between words, so that no half of a key is left."""
        text = "; ".join(row[key] for key in self._texts if key in row)
        return text[:_LONGEST].rpartition(" ")[0] + " …" if text[_LONGEST:] else text

    def _usual(self, wanted: Sequence[str]) -> list[str]:
        keys = sorted(self._names, key=lambda key: key.count("."))
        return [key for one in map(_key, wanted) for key in keys if f".{key}".endswith(f".{one}")]

    def _named(self, wanted: Sequence[str]) -> list[str]:
        if missing := [name for name in wanted if not self._usual([name])]:
            raise self._error(f"no row has a field `{missing[0]}`")
        return [self._usual([name])[0] for name in wanted]

    def _dated(self) -> list[str]:
        keys = [key for key, cell in self._rows[-1].items() if re.match(r"\d{4}-\d\d-\d\d", cell)]
        if len(keys) != 1:
            raise self._error("the field with the time is not known. Name it in `time`")
        return keys

    def _numeric(self, usual: Sequence[str]) -> str:
        """The first with a usual name, or else the only one."""
        if found := next(filter(self._has_numbers, usual), ""):
            return found
        others = (key for key, name in self._names.items() if not _ID.search(name))
        keys = [key for key in others if key not in self._times and self._has_numbers(key)]
        return keys[0] if len(keys) == 1 and keys[0] not in _TEXTS else ""

    def _has_numbers(self, key: str) -> bool:
        cells = [row[key] for row in (*self._rows[-200:], *self._rows[:200]) if key in row]
        return 2 * sum(bool(_NUMBER.fullmatch(one[:40])) for one in cells) >= len(cells) > 0

    def _error(self, told: str) -> ServiceError:
        names = [name for name in self._names.values() if len(name) <= 40]
        return ServiceError(f"{told}. The fields are {', '.join(names[:12])}")


def _cells(data: dict[str, object], within: str = "") -> Iterator[tuple[str, str]]:
    for name, value in data.items():
        if isinstance(value, dict) and within.count(".") < _DEEPEST:
            yield from _cells(value, f"{within}{name}.")
        else:
            parts = value if isinstance(value, list) else [value]
            plain = (int(one) if isinstance(one, bool) else one for one in parts)
            text = ", ".join(str(one) for one in plain if isinstance(one, str | int | float))
            yield _whole(within + name), _whole(text)


def _whole(text: str) -> str:
    return " ".join(encodable(text).split())


@lru_cache(maxsize=256)
def _key(name: str) -> str:
    """`createdAt` and `Created at` are `created_at`, and `Minutes (est.)` is `minutes`."""
    return re.sub(r"\([^()]*\)$|[\s_-]", "", unicodedata.normalize("NFKC", name).casefold())


def _number(cell: str) -> float | None:
    if cell.lower() in _NOTHING:
        return None
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell[:41]).replace("−", "-"))
    if found and re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", found[1]):
        raise ValueError("may have a decimal comma or a thousands mark. Write 1.234 or 1234")
    number = float(found[1].replace(",", ".")) if found and not cell[40:] else math.inf
    if abs(number) > 1e15:
        raise ValueError("is not a plain number")
    return number
