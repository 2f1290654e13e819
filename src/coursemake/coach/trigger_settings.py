"""The contract of `coach.triggers` in `course.yaml`."""

import re
from datetime import time
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from coursemake.core.typed import Text, Typed

_OFF, _ON = ("off", "no", "false", "none", "never"), ("on", "yes", "true")
_HOURS = "give two times, such as 22:00-07:00 or 10pm to 7am, or `off`"


def hours(text: str) -> tuple[time, time] | None:
    """When the quiet hours begin and end, unless they are off."""
    text = " ".join(text.lower().split())
    if text in _OFF:
        return None
    ends = re.split(r"[-–—]+| to | until | till ", text.removeprefix("from "))
    if len(ends) != 2:
        raise ValueError(_HOURS)
    start, end = map(_time, ends)
    if start == end:
        raise ValueError("the two times are the same; for no triggers at all, write `daily: 0`")
    halves = [bool(re.search(r"[ap]\.?m", one)) for one in ends]
    bare = [re.fullmatch(r" ?([1-9]|1[0-2]) ?", one) for one in ends]
    # Is `10-7` the night? `22-7` is, and so is `10pm-7`; `9-11pm` is the evening.
    if bare[0] and (halves[1] or (bare[1] and start > end)):
        raise ValueError("say am or pm for both times, or use the 24-hour clock")
    return start, end


def _time(text: str) -> time:
    text = {"midnight": "0:00", "noon": "12:00"}.get(text.strip(), text.strip())
    found = re.fullmatch(r"(\d\d?)(?:[:.h]?([0-5]\d)|h)? ?(?:([ap])\.?m\.?)?", text, re.ASCII)
    if not found:
        raise ValueError(_HOURS)
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if not (1 <= hour <= 12 if half else (hour, minute) <= (24, 0)):
        raise ValueError(_HOURS)
    return time(hour % 12 + 12 * (half == "p") if half else hour % 24, minute)


def _checked(text: str) -> str:
    hours(text)
    return text


def _word(data: Any) -> str:
    return str(data).strip().lower() if isinstance(data, str | bool) else ""


class Trigger(Typed):
    """One reason to ask the coach."""

    cooldown: float = Field(default=120, ge=0, le=100_000)
    """The minutes for which it rests after it has fired."""


_Trigger = Annotated[
    Trigger | None,
    BeforeValidator(
        lambda data: None if _word(data) in _OFF else {} if _word(data) in _ON else data,
        json_schema_input_type=Trigger | bool | str,
    ),
]


class Triggering(Typed):
    """When the host asks the coach by itself."""

    every: float = Field(default=180, ge=0.01, le=86_400)
    """The seconds between two looks at the sources."""
    daily: int = Field(default=6, ge=0, le=100)
    """The most times in a day."""
    quiet: Annotated[Text, AfterValidator(_checked)] = "22:00-07:00"
    """The hours in which none fires, or `off`."""
    gap: float = Field(default=30, ge=0, le=100_000)
    """The minutes for which all rest after the coach has run, by a trigger or by request."""
    deadline: _Trigger = Field(default_factory=Trigger)
    """A Beeminder deadline is near."""
    switching: _Trigger = Field(default_factory=Trigger)
    """A spike in window switches."""
    reviews: _Trigger = Field(default_factory=Trigger)
    """Reviews pile up."""

    @model_validator(mode="before")
    @classmethod
    def _is_switched(cls, data: object) -> object:
        return {"daily": 0} if _word(data) in _OFF else {} if _word(data) in _ON else data
