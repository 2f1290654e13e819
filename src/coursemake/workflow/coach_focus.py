"""Gives the focus mode its ways to see the active window."""

import os
from datetime import datetime
from functools import partial
from pathlib import Path

from coursemake.adapters.services import x11
from coursemake.coach.focus.control import Focus
from coursemake.coach.focus.drift import Seen
from coursemake.coach.focus.watching import Look, Watcher
from coursemake.coach.service import Coach
from coursemake.publish.outline import Outline


def focus(coach: Coach) -> Focus:
    """The focus mode of a coach. Under Wayland, X11 knows only a few of the windows."""
    looks: dict[str, Look] = {}
    if (display := os.environ.get("DISPLAY")) and not os.environ.get("WAYLAND_DISPLAY"):
        looks[f"X11 {display}"] = _on_desktop
    if given := coach.settings.collectors.activitywatch:
        looks["ActivityWatch"] = partial(_in_activitywatch, given.url)
    return Focus(coach, Watcher(coach, looks, x11.notify, partial(_title, coach.root)))


def _title(root: Path) -> str:
    """A course that is not built has no pages."""
    try:
        return Outline.load(root / "build/outline.json").title
    except (FileNotFoundError, ValueError):
        return ""


def _on_desktop(now: datetime) -> Seen | None:
    one = x11.Desktop().active()
    return Seen(one.app, one.title, one.window) if one and not one.is_minimised else None


def _in_activitywatch(url: str, now: datetime) -> Seen | None:
    """The title is only matched, so it is read whether or not a brief may hold titles."""
    from coursemake.adapters.services.activitywatch import Activity

    one = Activity(url).active(now)
    return Seen(*one) if one else None
