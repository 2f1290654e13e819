"""Which windows are drift, and what follows from seeing one."""

import re
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from coursemake.coach.focus.notes import DriftBegan, DriftEnded, Nudged
from coursemake.coach.focus.period import Period
from coursemake.coach.focus.settings import Focusing
from coursemake.coach.notes import Note
from coursemake.coach.privacy import scrubbed
from coursemake.core.text import UNSPACED, words

_OWN = "Coursemake"
"""It is in the title of a terminal that runs the coach."""
_COMMON = frozenset(
    words(
        "about after again before best between chapter complete could does done down each every "
        "finish first five four from have home hour into just last learn least look make minute "
        "more most much need next once only open other over page part read review should some "
        "start step study take than that their them then there these they thing this three "
        "through time today until very video watch week what when where which while will with "
        "without work would write your"
    )
)


class Seen(NamedTuple):
    """The active window. It is never stored."""

    app: str
    title: str
    window: str = ""
    """How the desktop knows it, if it can be minimised."""


def distraction(seen: Seen, one: Period, settings: Focusing, course: str = "") -> str:
    """The word or the app that makes a window drift, or nothing if it is work.

    `course` is the title that ends those of the coach's page and the course's others.
    """
    if course and f"· {course}" in seen.title:
        return ""
    said = [f" {' '.join(words(text))} " for text in (seen.app, seen.title)]

    def has(phrase: str) -> bool:
        wanted = words(phrase)
        return bool(wanted) and any(f" {' '.join(wanted)} " in text for text in said)

    # A browser puts its own name in every title.
    shared = _telling(one.action) & {_stem(word) for word in _terms(seen.title)}
    if shared - _telling(seen.app) or any(map(has, (_OWN, *settings.allowed))):
        return ""
    app = " ".join(words(scrubbed(seen.app))[:4])[:40] if settings.strict else ""
    return next(filter(has, settings.distracting), app)


def noted(one: Period, what: str, settings: Focusing, now: datetime) -> list[Note]:
    """What a look adds to the ledger. `what` is the distraction, if there is one."""
    if not what:
        return [DriftEnded(at=now)] if one.drift else []
    notes: list[Note] = [] if one.drift else [DriftBegan(at=now)]
    is_late = is_past(one.drift.since if one.drift else now, settings.grace_seconds, now)
    is_cool = not one.nudged or is_past(one.nudged, settings.cool_down_seconds, now)
    return [*notes, Nudged(at=now, what=what)] if is_late and is_cool else notes


def is_past(since: datetime, seconds: int, now: datetime) -> bool:
    """Whether so many seconds have gone by."""
    return now - since >= timedelta(seconds=seconds)


def _terms(text: str) -> list[str]:
    """Words, and pairs of characters in a script without spaces."""
    runs = re.findall(f"[{UNSPACED}]+", text)
    return [*words(text), *(a + b for run in runs for a, b in pairwise(run))]


def _telling(text: str) -> set[str]:
    """The terms that say what a text is about: long words, acronyms and those pairs."""
    acronyms = {one.casefold() for one in re.findall(r"\b[A-Z]{2,3}\b", text)}
    kept = (
        one for one in _terms(text)
        if (one[3:] and not one.isdigit()) or one in acronyms or re.match(f"[{UNSPACED}].", one)
    )  # fmt: skip
    return {_stem(one) for one in kept if one not in _COMMON} - _COMMON


def _stem(word: str) -> str:
    return word.removesuffix("s") if word[4:] else word
