"""What the watchers of all the person's machines come to: where they were, and in which app."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from coursemake.adapters.services.activitywatch_spans import (
    PULSE,
    Span,
    joined,
    latest,
    timeline,
    without,
)

AWAY, THERE = "afk", "not-afk"
_STATUS_LAG = 240.0
"""`not-afk` ends at the last keystroke, and `afk` is reported three minutes after that."""
_WINDOW_LAG = 60.0
_GLANCE = 2.0
"""A window that is up for less was only passed through."""
_PROGRAM = re.compile(r"(?i).*[/\\]([^/\\]+\.(?:exe|app))|.*/s?bin/([^/]+)")
_NAME = re.compile(
    r"(?i)\w[\w+-]*(?: \w[\w+-]*){0,3}(?:\.\d+)*(?:\.(?:exe|bin|app))?"
    r"|(?:org|com|io|net|dev)(?:\.[\w-]+){2,}"
)
_LONGEST_NAME, _LONGEST_PATH = 40, 300


class Machine(NamedTuple):
    """The events of one host, as they were recorded."""

    windows: Sequence[Span]
    statuses: Sequence[Span]

    def status(self, now: float) -> str:
        """What its away watcher says now, or nothing if that is silent."""
        last = latest(self.statuses)
        return last.name if last and now - last.end <= _STATUS_LAG else ""

    def window(self, now: float) -> Span | None:
        """The one in use now."""
        last = latest(self.windows)
        is_fresh = last and now - last.end <= _WINDOW_LAG
        return last if is_fresh and self.status(now) != AWAY else None


class Screen(NamedTuple):
    """Timelines of all the machines together."""

    windows: list[Span]
    """Those in use. An app that can't be named has the name ""."""
    present: list[Span]
    """When an away watcher saw the person."""
    is_here: bool
    left: float | None
    """When they left, if they are away. With silent watchers they are neither here nor away."""


def screen(machines: Sequence[Machine], now: float) -> Screen:
    """Being away from one machine takes nothing from the time at another."""
    names = _names([one for machine in machines for one in machine.windows])
    windows, present, absences = list[Span](), list[Span](), list[float]()
    for machine in machines:
        statuses = joined(timeline(machine.statuses))
        if statuses and machine.status(now) == AWAY:
            # The window watcher may have reported a moment after the away watcher.
            statuses[-1] = statuses[-1]._replace(end=now)
            absences.append(statuses[-1].start)
        present += [one for one in statuses if one.name == THERE]
        windows += without(timeline(machine.windows), [one for one in statuses if one.name == AWAY])
    is_here = any(one.status(now) == THERE or one.window(now) for one in machines)
    is_away = absences and not is_here
    return Screen(
        [one._replace(name=names.get(one.name, "")) for one in timeline(windows)],
        joined(present),
        is_here,
        max(*absences, *(one.end for one in present + windows), 0) if is_away else None,
    )


def switches(windows: Sequence[Span]) -> list[float]:
    """The times of going straight from one app to another. A new title is no switch."""
    stays = (one for one in joined(windows, PULSE) if one.end - one.start >= _GLANCE)
    return [
        after.start
        for one, after in pairwise(stays)
        if one.name != after.name and after.start - one.end <= _WINDOW_LAG
    ]


def _names(windows: Sequence[Span]) -> dict[str, str]:
    """The apps that may be named, since a watcher may put a title or a path in their place.

    One must look like a program's name, and have been seen with a title other than itself.
    """
    found = {}
    for app, title in {(one.name, one.title) for one in windows if not one.name[_LONGEST_PATH:]}:
        path = _PROGRAM.fullmatch(app)
        name = path[1] or path[2] if path else app
        is_apart = title != app and bool(title or " " not in name)
        if is_apart and len(name) <= _LONGEST_NAME and _NAME.fullmatch(name) and name != "unknown":
            found[app] = name
    return found
