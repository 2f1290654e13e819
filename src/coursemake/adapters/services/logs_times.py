"""A row's time, as people and programs store it."""

import re
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo

_UNREAD = "can't be read. Write it like 2030-01-31 14:05"
_NUMERIC = re.compile(r"(?<![\d:./-])(\d\d?)([-/.]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)\b")
_CLOCK = re.compile(r"\d:\d|\d ?[ap]\.?m\b|\dT\d|\dh|^\d{14}$|^\d+\.\d*[1-9]", re.IGNORECASE)
_EAST_ASIAN = re.compile(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]")
_BROWSERS = re.compile(r"(?:GMT|UTC)(?=[+-]\d)| \([\w ]+\)$")
"""In `GMT+0100 (CET)`, dateutil would turn the sign around."""
_SHEET, _JULIAN = datetime(1899, 12, 30), 2_440_587.5


def day_first(times: Iterable[str]) -> bool | None:
    """Whether the day comes before the month, if these times tell."""
    dates = [found for one in times if (found := _NUMERIC.search(one))]
    if any(int(date[1]) > 12 for date in dates):
        return True
    if any(int(date[3]) > 12 for date in dates):
        return False
    return True if any(date[2] == "." for date in dates) else None


def moment(text: str, own: tzinfo | None, *, is_day_first: bool | None, is_utc: bool) -> datetime:
    """The time in the person's own zone. A bare day is its end. Raises ValueError."""
    text = _EAST_ASIAN.sub(r"\1-\2-\3 ", text).strip()
    if len(text) > 80:
        raise ValueError(_UNREAD)
    try:
        found = _counted(text) or _written(text, own, is_day_first)
        if not (found.tzinfo or _CLOCK.search(text) or found.hour):
            return datetime.combine(found, datetime.max.time(), own)
        return found.replace(tzinfo=found.tzinfo or (UTC if is_utc else own)).astimezone(own)
    except (OverflowError, OSError):
        raise ValueError(_UNREAD) from None


def _counted(text: str) -> datetime | None:
    """Seconds or their parts since 1970, SQLite's Julian days, or a spreadsheet's days."""
    if not re.fullmatch(r"\d+(?:\.\d+)?(?:e\+?\d\d?)?", text):
        return None
    number = float(text)
    for parts in (1, 1e3, 1e6, 1e9):
        if 1e9 <= number / parts < 4e9:
            return datetime.fromtimestamp(number / parts, UTC)
    if 2_450_000 < number < 2_490_000:
        return datetime.fromtimestamp(round((number - _JULIAN) * 86_400), UTC)
    if 36_000 < number < 60_000:
        return _SHEET + timedelta(seconds=round(number * 86_400))
    if not re.fullmatch(r"(?:19|20)\d{6}(?:\d{4}|\d{6})?", text):
        raise ValueError("is no date, and no count of seconds or milliseconds since 1970")
    return None


def _written(text: str, own: tzinfo | None, is_day_first: bool | None) -> datetime:
    if not text[8:].isdigit():
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    from dateutil import parser  # type: ignore[import-untyped]

    if date := _NUMERIC.search(text):
        if is_day_first is None and int(date[1]) != int(date[3]):
            raise ValueError(
                "may have the day or the month first. Set `dates` to day-first or month-first"
            )
        if int(date[3 if is_day_first else 1]) > 12:
            first = "day" if is_day_first else "month"
            raise ValueError(f"does not have the {first} first, as the log's dates should")

    def zone(name: str | None, gap: int | None) -> tzinfo | int | None:
        if name and gap is None and name not in time.tzname:
            raise LookupError
        return own if name and gap is None else gap

    text, order = _BROWSERS.sub("", text), bool(date and is_day_first)
    try:
        found: list[datetime] = [
            parser.parse(text, default=unsaid, dayfirst=order, tzinfos=zone)
            for unsaid in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        ]
        found[0].utcoffset()  # A zone that is more than a day away fails only when it is used.
    except LookupError:
        raise ValueError("names a zone that may be several. Write an offset, as +01:00") from None
    except (ValueError, ArithmeticError):
        raise ValueError(_UNREAD) from None
    if found[0] != found[1]:
        raise ValueError("lacks the year, the month or the day. Write it like 2030-01-31 14:05")
    return found[0]
