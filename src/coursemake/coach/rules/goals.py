"""Goals: the next step of each, and the lessons that they name."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from coursemake.coach.frame import Entry
from coursemake.coach.rules.words import covers, cue, forms, telling
from coursemake.core.coaching import Signal
from coursemake.core.text import words

_RARE = 9
"""Letters of a title's word that a goal would hardly have by chance."""


class Step(NamedTuple):
    """A line with no open line under it, and the goals above it, the nearest first."""

    entry: Entry
    above: tuple[Entry, ...]

    @property
    def goal(self) -> Entry:
        """The outermost of those lines."""
        return (self.entry, *self.above)[-1]

    @property
    def due(self) -> date | None:
        """Its own date, or an earlier one above it."""
        return min(filter(None, (one.due for one in (self.entry, *self.above))), default=None)

    @property
    def dated(self) -> Entry | None:
        """The line that sets that date."""
        lines = (*reversed(self.above), self.entry)
        return next((one for one in lines if one.due and one.due == self.due), None)


class Named(NamedTuple):
    """The topics that a goal names, in teaching order."""

    topics: list[Signal]
    teaches: bool
    """Whether a lesson is work on the goal."""
    is_met: bool
    """Whether to learn them is all that the goal asks."""

    @property
    def next(self) -> Signal | None:
        """The first that is not finished."""
        return next((one for one in self.topics if not is_finished(one)), None)


class Titles:
    """The topics by their words, so that many goals in a large course stay quick."""

    def __init__(self, topics: Sequence[Signal]) -> None:
        self._titles = [(one, telling(one.name)) for one in topics]
        self._having: dict[str, set[int]] = {}
        for at, (topic, title) in enumerate(self._titles):
            for form in forms([*title, *words(topic.topic)]):
                self._having.setdefault(form, set()).add(at)

    def near(self, some: list[str]) -> list[tuple[Signal, list[str]]]:
        """Those with any of these words, in order, each with its title's."""
        found = {at for form in forms(some) for at in self._having.get(form, ())}
        return [self._titles[at] for at in sorted(found)]


def goals(frame: Sequence[Entry]) -> list[list[Step]]:
    """The open steps of each goal, in the order of the files. A goal with none is its own step.

    The numbered goals of a category stay together, since they take turns as steps do.
    """
    chains: list[Step] = []
    latest: dict[tuple[str, str], Step] = {}
    for one in frame:
        if one.part == "goals":
            parent = latest.get((one.note, one.under))
            above = (parent.entry, *parent.above) if parent else ()
            chains.append(Step(one, tuple(line for line in above if not line.is_category)))
            latest[one.note, one.text] = chains[-1]
    parents = {one.above[0] for one in chains if one.above}
    found: dict[object, list[Step]] = {}
    for step in chains:
        if step.entry not in parents and not step.entry.is_category:
            top = step.goal
            key = (top.note, top.under) if top.under and top.is_numbered else top
            found.setdefault(key, []).append(step)
    return list(found.values())


def is_finished(topic: Signal) -> bool:
    """Whether a topic's lesson has nothing more to teach."""
    return topic.ref.startswith("finished/")


def named(goal: str, titles: Titles) -> Named:
    """By a whole title or id in the goal, or else by the goal's whole subject in a title."""
    learns, own = bool(cue("learn").search(goal)), telling(goal)
    studies = learns or bool(cue("study").search(goal))
    subject = telling(cue("learn").sub(" ", cue("tail").split(goal)[0])) or own
    near, whole = titles.near(own), list[Signal]()
    for topic, title in near:
        is_meant = studies or covers(title, subject) or len("".join(title)) >= _RARE
        if is_meant and (covers(own, title) or (studies and covers(own, words(topic.topic)))):
            whole.append(topic)
    if not whole:
        return Named([one for one, title in near if learns and covers(title, subject)], True, True)
    is_met = covers(words(" ".join(f"{one.name} {one.topic}" for one in whole)), subject)
    return Named(whole, learns or is_met, is_met)
