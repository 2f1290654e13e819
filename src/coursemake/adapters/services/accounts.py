"""An account with a web service, whose rate limits all of a user's processes keep together."""

import math
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout
from platformdirs import user_state_path
from pydantic import BaseModel, Field, ValidationError

from coursemake.adapters.services.http import Answer, request
from coursemake.core.coaching import ServiceError
from coursemake.core.contract import Stored
from coursemake.core.text import counted

_Item = TypeVar("_Item", bound=BaseModel)
_TURN_SECONDS = 15.0
_PAUSE, _LONGEST_PAUSE = 60.0, 86_400.0
_RESERVED = 100
"""Of a day's requests, those that are kept for actions."""


class Usage(Stored):
    """The requests made of a service. Times are Unix seconds."""

    latest: dict[str, float] = Field(default_factory=dict)
    """When the last request ended, by its method."""
    hours: dict[int, int] = Field(default_factory=dict)
    """How many were made in each hour of the last day, by the hour's start."""
    paused_until: float = 0
    """The service asked for none before this."""


@dataclass(frozen=True)
class Account:
    """`gaps` are the seconds between two requests with one method."""

    name: str
    gaps: Mapping[str, float] = field(default_factory=dict)
    daily: float = math.inf

    @property
    def _path(self) -> Path:
        return user_state_path("coursemake") / "usage" / f"{self.name.lower()}.json"

    def usage(self) -> Usage:
        """A file that can't be read counts as none: the service's own refusal then applies."""
        try:
            return Usage.load(self._path)
        except (OSError, ValidationError):
            return Usage()

    def ask(self, method: str, url: str, variable: str, *, acts: bool, **options: Any) -> Answer:
        """One request, in its turn. `variable` names the token, for when that is refused."""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock"), timeout=_TURN_SECONDS):
                answer = self._send(method, url, self.daily - _RESERVED * (not acts), options)
        except Timeout:
            raise ServiceError(f"{self.name} is busy with the coach's other requests") from None
        except OSError as error:
            raise ServiceError(f"the requests to {self.name} can't be counted: {error}") from None
        if answer.status in (401, 403):
            raise ServiceError(f"{self.name} refused the token in {variable}")
        if answer.status >= 500:
            raise ServiceError(f"{self.name} is down (status {answer.status}); try again later")
        return answer

    def _send(self, method: str, url: str, most: float, options: dict[str, Any]) -> Answer:
        usage, now = self.usage(), time.time()
        self._refuse(usage.paused_until - now)
        hours = {hour: n for hour, n in usage.hours.items() if hour > now - 25 * 3600}
        if sum(hours.values()) >= most:
            raise ServiceError(f"{self.name}'s limit of {self.daily:,} requests a day is reached")
        gap = self.gaps.get(method, 0)
        time.sleep(min(max(usage.latest.get(method, 0) + gap - now, 0), gap))
        pause = 0.0
        try:
            answer = request(self.name, method, url, **options)
            pause = _pause(answer)
        finally:
            now = time.time()
            hour = int(now // 3600 * 3600)
            Usage(
                latest=usage.latest | {method: now}, hours=hours | {hour: hours.get(hour, 0) + 1},
                paused_until=now + pause if pause else 0,
            ).save(self._path)  # fmt: skip
        self._refuse(pause)
        return answer

    def _refuse(self, seconds: float) -> None:
        if 0 < seconds <= _LONGEST_PAUSE:
            wait = counted(math.ceil(seconds / 60), "minute")
            raise ServiceError(f"{self.name} asked for a pause; try again in {wait}")


def _pause(answer: Answer) -> float:
    """`Retry-After` is a number of seconds, or a date."""
    given, seconds = answer.headers.get("retry-after", "").strip(), _PAUSE
    if answer.status != 429 and not (answer.status == 503 and given):
        return 0
    with suppress(ValueError, OverflowError):
        is_date = not given.isdecimal()
        seconds = parsedate_to_datetime(given).timestamp() - time.time() if is_date else int(given)
    return min(max(seconds, 1), _LONGEST_PAUSE)


def listed(answer: Answer, model: type[_Item]) -> list[_Item]:
    """The items of an answer. An odd one is passed over, unless all are odd."""
    given, items = answer.json(), []
    for one in given if isinstance(given, list) else ():
        with suppress(ValidationError):
            items.append(model.model_validate(one))
    if not items and given not in ([], None):
        raise ServiceError(f"{answer.name} answered with JSON of an unknown form")
    return items
