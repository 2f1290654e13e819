"""ActivityWatch's window and away time, which are only read."""

from collections.abc import Sequence
from datetime import datetime

from coursemake.adapters.services.activitywatch_api import NAME, Api, Bucket
from coursemake.adapters.services.activitywatch_screen import AWAY, THERE, Machine, screen
from coursemake.adapters.services.activitywatch_signals import DAY, DAYS, signals
from coursemake.adapters.services.activitywatch_spans import Span, latest
from coursemake.core.coaching import ServiceError, Signal, Window

WINDOWS, STATUSES = "currentwindow", "afkstatus"
MOST_BUCKETS, MOST_EVENTS = 12, 20_000
"""The latest are read. Events are counted by the bucket."""
_MOST_EARLIER = 3_000
"""Of the windows from before the last day, which only give the usual rate."""
_NOW, _MOST_NOW = 300, 20


class Activity:
    """Every request is bounded, so that years of events cost no more than a week's."""

    def __init__(self, url: str, *, titles: bool = False) -> None:
        self._api, self._titles = Api(url), titles

    def read(self, window: Window) -> list[Signal]:
        """The day at the screen, against the past week."""
        start, now = window.start.timestamp(), window.end.timestamp()
        week = now - (DAYS + 1) * DAY
        buckets = self._watchers(week)
        found = {
            one.id: self._statuses(one, week, start, now) if one.type == STATUSES
            else self._spans(one, start, now, MOST_EVENTS)
            for one in buckets
        }  # fmt: skip
        if not any(one.end >= start for spans in found.values() for one in spans):
            raise ServiceError(f"{NAME}'s watchers have recorded nothing in the last day")

        def windows() -> list[Span]:
            earlier = {
                one.id: found[one.id] + self._spans(one, week, start, _MOST_EARLIER)
                for one in buckets
                if one.type == WINDOWS
            }
            return screen(_machines(buckets, found | earlier), now).windows

        seen = screen(_machines(buckets, found), now)
        told = signals(seen, window.end, windows, titles=self._titles)
        if any(len(spans) >= MOST_EVENTS for spans in found.values()):
            text = f"Only the latest {MOST_EVENTS:,} events were read, so times may be short."
            told.append(Signal(kind="activity", ref=f"cut/{window.end.date()}", text=text))
        return told

    def active(self, now: datetime) -> tuple[str, str] | None:
        """The app and the title in use, as recorded, whatever `titles` says. Raises ServiceError.

        It is None if the person is away, or no window watcher is reporting.
        """
        time = now.timestamp()
        start = time - _NOW
        buckets = self._watchers(start)
        found = {
            one.id: self._spans(one, start if one.type == WINDOWS else None, time, _MOST_NOW)
            for one in buckets
        }
        last = latest(filter(None, (one.window(time) for one in _machines(buckets, found))))
        return (last.name, last.title) if last else None

    def _watchers(self, since: float) -> list[Bucket]:
        every = [one for one in self._api.buckets().values() if one.type in (WINDOWS, STATUSES)]
        if not every:
            raise ServiceError(
                f"{NAME} has no window or away bucket; start aw-watcher-window and aw-watcher-afk"
            )
        ends = {one.id: one.updated.timestamp() if one.updated else since for one in every}
        fresh = (one for one in every if ends[one.id] >= since)
        return sorted(fresh, key=lambda one: -ends[one.id])[:MOST_BUCKETS]

    def _statuses(self, bucket: Bucket, week: float, day: float, now: float) -> list[Span]:
        """An absence of over a week is one event, which is found only with no start given."""
        found = self._spans(bucket, week, now, MOST_EVENTS)
        if len(found) < MOST_EVENTS and all(one.start > day for one in found):
            return self._spans(bucket, None, now, len(found) + 1)
        return found

    def _spans(self, bucket: Bucket, start: float | None, end: float, most: int) -> list[Span]:
        found = []
        for one in self._api.events(bucket.id, start, end, most):
            begins = min(one.timestamp.timestamp(), end)
            ends = min(begins + max(one.duration, 0), end)
            if bucket.type == WINDOWS:
                found.append(Span(begins, ends, one.text("app"), one.text("title")))
            elif one.text("status") in (AWAY, THERE):
                found.append(Span(begins, ends, one.text("status")))
        return found


def _machines(buckets: Sequence[Bucket], found: dict[str, list[Span]]) -> list[Machine]:
    def of(host: str, type: str) -> list[Span]:
        own = (one for one in buckets if (one.hostname, one.type) == (host, type))
        return [span for one in own for span in found[one.id]]

    hosts = dict.fromkeys(one.hostname for one in buckets)
    return [Machine(of(host, WINDOWS), of(host, STATUSES)) for host in hosts]
