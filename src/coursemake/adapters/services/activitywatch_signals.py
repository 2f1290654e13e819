"""What is said of the time at the screen. Sentences round their figures, and values don't."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from statistics import median

from coursemake.adapters.services.activitywatch_screen import Screen, switches
from coursemake.adapters.services.activitywatch_spans import Span, between, joined, minutes
from coursemake.core.coaching import Signal

DAYS, DAY = 7, 86_400.0
_LATELY = 30
_FLOOR, _FIRST_FLOOR, _SPIKE = 20, 30, 2
"""The fewest switches in a spike, the same with no usual rate, and its multiple of that rate."""
_KNOWN, _BREAK, _LONG, _LATE, _WORTH = 120, 5, 90, 30, 5
"""Minutes: that make a usual rate, a break, a long stretch, a late night, and an app to name."""
_NIGHT_BEGINS, _NIGHT = 23, timedelta(hours=6)
_APPS, _FEWEST_DAYS = 4, 3


def signals(
    seen: Screen, now: datetime, week: Callable[[], Sequence[Span]], *, titles: bool
) -> list[Signal]:
    """Bad signs come first. `week` gives the past week's windows, which are dear to fetch."""
    found = [
        *_presence(seen, now),
        *_switching(seen, now, week),
        *_night(seen, now),
        *_today(seen, now),
        *_apps(seen, now, titles=titles),
    ]
    return sorted(found, key=lambda one: not one.concern)


def _presence(seen: Screen, now: datetime) -> Iterator[Signal]:
    hour, time = f"{now:%Y-%m-%d-%H}", now.timestamp()
    if seen.left is not None:
        gone = (time - seen.left) / 60
        yield _activity(f"away/{hour}", f"Away from the screen for {_about(gone)}.", gone)
    elif not seen.is_here:
        yield _activity(f"silent/{hour}", "ActivityWatch's watchers are not reporting now.")
    elif not seen.present or time - seen.present[-1].end > _BREAK * 60:
        told = "No away watcher is reporting, so breaks are not known."
        yield _activity(f"unwatched/{now.date()}", told)
    else:
        long = (time - joined(seen.present, _BREAK * 60 - 1)[-1].start) / 60
        told = f"At the screen for {_about(long)} with no break."
        concern = "long stretch without a break" * (long >= _LONG)
        yield _activity(f"stretch/{hour}", told, long, concern=concern)


def _switching(seen: Screen, now: datetime, week: Callable[[], Sequence[Span]]) -> Iterator[Signal]:
    since = now.timestamp() - _LATELY * 60
    if not seen.windows or seen.windows[-1].end <= since:
        return
    count = sum(time > since for time in switches(seen.windows))
    told = f"About {5 * round(count / 5)}" if count >= 5 else "Under 5"
    told += f" switches between apps in the last {_LATELY} minutes"
    is_spike = False
    if count >= _FLOOR:
        earlier = between(week(), 0, since)
        if minutes(earlier) >= _KNOWN:
            usual = len(switches(earlier)) * _LATELY / minutes(earlier)
            is_spike = count >= _SPIKE * usual
            told += f", against a usual {usual:.0f}"
        else:
            is_spike = count >= _FIRST_FLOOR
    yield Signal(
        kind="switching", ref=f"switching/{now:%Y-%m-%d-%H}", text=f"{told}.", value=count,
        concern="rapid window switching" * is_spike,
    )  # fmt: skip


def _night(seen: Screen, now: datetime) -> Iterator[Signal]:
    begins = _midnight(now - timedelta(hours=_NIGHT_BEGINS)).replace(hour=_NIGHT_BEGINS)
    late = minutes(between(seen.present, begins.timestamp(), (begins + _NIGHT).timestamp()))
    if late >= _LATE:
        is_night = now < begins + _NIGHT
        night = "tonight" if is_night else "last night"
        told = f"At the screen for {_about(late)} after {_NIGHT_BEGINS}:00 {night}."
        concern = "late night at the screen" * (is_night and seen.is_here)
        yield _activity(f"night/{begins.date()}", told, late, concern=concern)


def _today(seen: Screen, now: datetime) -> Iterator[Signal]:
    """Against the same hours of the past week's days at the screen."""
    start, end = _midnight(now).timestamp(), now.timestamp()
    if not (total := minutes(between(seen.present, start, end))):
        return
    earlier = [
        minutes(between(seen.present, start - back * DAY, end - back * DAY))
        for back in range(1, DAYS + 1)
        if between(seen.present, start - back * DAY, start - (back - 1) * DAY)
    ]
    told = f"At the screen for {_about(total)} today"
    if len(earlier) >= _FEWEST_DAYS:
        told += f", against {_about(median(earlier))} by this time on a usual day of the past week"
    yield _activity(f"screen/{now.date()}", f"{told}.", total)


def _apps(seen: Screen, now: datetime, *, titles: bool) -> Iterator[Signal]:
    """A title is given whole, since half of a secret in it would not be known for one."""
    spent: dict[str, dict[str, float]] = {}
    for one in between(seen.windows, _midnight(now).timestamp(), now.timestamp()):
        own = spent.setdefault(one.name, {})
        own[one.title] = own.get(one.title, 0) + minutes([one])
    for app, own in sorted(spent.items(), key=lambda pair: -sum(pair[1].values()))[:_APPS]:
        if (total := sum(own.values())) >= _WORTH:
            title = max(own, key=own.__getitem__) * titles
            told = f"In {app or 'apps with no plain name'} for {_about(total)} today"
            told += f", longest in the window “{title}”." if title else "."
            yield _activity(f"app/{app or 'other'}/{now.date()}", told, total, name=app)


def _activity(
    ref: str, text: str, value: float | None = None, name: str = "", concern: str = ""
) -> Signal:
    value = value and round(value, 1)
    return Signal(kind="activity", ref=ref, text=text, value=value, name=name, concern=concern)


def _midnight(now: datetime) -> datetime:
    return now.replace(hour=0, minute=0, second=0, microsecond=0)


def _about(length: float) -> str:
    if length < 10:
        return "under 10 minutes"
    if length < 85:
        return f"about {10 * round(length / 10)} minutes"
    if length < 48 * 60:
        return f"about {round(length / 30) / 2:g} hours"
    return "days"
