"""The study and focus modes: all that there is to work on, the most pressing first."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Literal, NamedTuple

from coursemake.coach.frame import Entry
from coursemake.coach.modes import FILING
from coursemake.coach.proposals import Draft
from coursemake.coach.rules import evidence
from coursemake.coach.rules.evidence import quoted, said, where
from coursemake.coach.rules.goals import Step, Titles, goals, is_finished, named
from coursemake.coach.rules.words import cue, is_away
from coursemake.coach.situation import Situation
from coursemake.core.coaching import Action, Signal
from coursemake.core.text import counted

_NEAR, _SOON = timedelta(days=3), timedelta(days=14)
Lane = Literal["deadline", "task", "reviews", "goal", "lesson", "spare"]
_FIRST = 3


class Option(NamedTuple):
    """A thing to work on. It has no draft if it rests, or no effector suits it."""

    lane: Lane
    text: str
    draft: Draft | None
    rests: bool = False
    due: date | None = None
    """Only if that is near or past."""


@dataclass
class Study:
    """One pass over a situation. Each task and lesson is offered once, for its best reason."""

    situation: Situation
    met: list[Entry] = field(default_factory=list)
    """Goals whose lessons are all finished."""
    _used: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._today = self.situation.now.date()
        topics = evidence.signals(self.situation, "topic")
        self._titles = Titles(topics)
        self._open = {one.topic: one for one in topics if not is_finished(one)}
        self._weak = evidence.signals(self.situation, "weak")

    def options(self) -> list[Option]:
        """What is due, then reviews, goals, lessons and the other tasks."""
        steps = self._steps()
        found = [
            *self._deadlines(), *self._reviews(), *map(self._goal, steps), *self._lessons(steps),
            *self._tasks(),
        ]  # fmt: skip
        return sorted(found, key=lambda one: (one.lane != "deadline", one.due or date.max))

    def _option(
        self, lane: Lane, text: str, why: str, about: str, *, due: date | None = None,
        start: Action | None = None, task: Signal | None = None,
    ) -> Option:  # fmt: skip
        """Through `start` if its effector is on, or else a focus period, or else a list."""
        situation, near = self.situation, due if due and due <= self._today + _NEAR else None
        if task := task or evidence.open_task(situation, text, about):
            self._used.add(task.about)
            if task.about != about:
                why = said(why, f"It is an open task in {task.source.title()}")
                near = min(filter(None, (near, self._near(task))), default=None)
        if about in situation.resting or (task and task.about in situation.resting):
            return Option(lane, text, None, rests=True)
        if start and start.effector in situation.effectors:
            return Option(lane, start.text, Draft(start, why, about), due=near)
        filed = evidence.filings(situation, about)
        is_listed = bool(task) or any(one.effector in evidence.TOOLS for one in filed)
        # What is on a task list is worth a line in the inbox only if it presses.
        filer = evidence.filer(situation, tools=not is_listed) if near or not is_listed else ""
        focus = "focus" * ("focus" in situation.effectors)
        is_timeless = is_away(text) or cue("living").match(text)
        effector = (filer or focus * bool(near)) if is_timeless else (focus or filer)
        if filed and effector in FILING:
            why = said(why, f"You last filed it on {filed[-1].at.date()}")
        draft = Draft(Action(effector=effector, text=text), why, about) if effector else None
        return Option(lane, text, draft, due=near)

    def _near(self, signal: Signal) -> date | None:
        due = signal.due and signal.due.astimezone(self.situation.now.tzinfo).date()
        return due if due and due <= self._today + _NEAR else None

    def _deadlines(self) -> Iterator[Option]:
        for one in evidence.signals(self.situation, "deadline"):
            if one.concern:
                text = f"Do the work for your Beeminder goal {quoted(one.name)}"
                yield self._option("deadline", text, one.text, one.about, due=self._near(one))

    def _reviews(self) -> Iterator[Option]:
        for one in evidence.signals(self.situation, "reviews"):
            due = "review that is" if one.value == 1 else f"{one.value or 0:,.0f} reviews that are"
            start = Action(effector="review", text=f"Do the {due} due")
            # With no count, an open task from another day is known by its words.
            typed = "Do the reviews that are due: `coursemake review`"
            yield self._option("reviews", typed, one.text, one.about, start=start)

    def _tasks(self) -> Iterator[Option]:
        """What the person has just filed through the coach is not handed back at once."""
        filed = [one for one in self.situation.resting.values() if one.effector in evidence.TOOLS]
        refs = {f"{one.effector}:{one.ref}" for one in filed if one.state == "taken"}
        for one in evidence.signals(self.situation, "task"):
            due = self._near(one)
            if one.about not in self._used and (due or one.about not in refs):
                yield self._option("task", one.name, one.text, one.about, due=due, task=one)

    def _steps(self) -> list[Step]:
        """One a goal, and those that are due soon first. A step that rests still holds its turn."""
        found: dict[str, Step] = {}
        for steps in goals(self.situation.frame):
            for step in steps:
                lessons = named(step.entry.text, self._titles)
                if lessons.next or not (lessons.topics and lessons.is_met):
                    found.setdefault(step.entry.about, step)
                    break
                self.met.append(step.entry)
        soon = self._today + _SOON
        return sorted(found.values(), key=lambda s: s.due if s.due and s.due <= soon else date.max)

    def _goal(self, step: Step) -> Option:
        entry = step.entry
        why = f"It is your goal in {where(entry)}"
        if entry.under:
            why = f"It is the next step of {quoted(entry.under)}, in {where(entry)}"
        why += f", and {evidence.dated(step.due, self._today)}" if step.due else ""
        lessons = named(entry.text, self._titles)
        if not ((topic := lessons.next) and lessons.teaches):
            # `Outline` says nothing on its own in a bar or a list.
            is_bare = entry.under and len(entry.text.split()) == 1
            text = f"{entry.under}: {entry.text}" if is_bare else entry.text
            task = evidence.open_task(self.situation, entry.text)
            return self._option("goal", text, said(why), entry.about, due=step.due, task=task)
        if topic.about in self._used:
            return Option("goal", entry.text, None, rests=True)
        self._used.add(topic.about)
        if self._rests(topic):
            return Option("goal", entry.text, None, rests=True)
        why = said(why, topic.text, *self._weaknesses(topic))
        if "lesson" not in self.situation.effectors:
            why = said(why, f"`coursemake learn {topic.topic}` starts it")
        start = Action(effector="lesson", text=entry.text, target=topic.topic)
        return self._option("goal", entry.text, why, entry.about, due=step.due, start=start)

    def _lessons(self, steps: list[Step]) -> Iterator[Option]:
        for weak in self._weak:
            if topic := self._open.get(weak.topic):
                yield from self._lesson(topic, "")
        for entry in (one for step in steps for one in (step.entry, *step.above)):
            if topic := named(entry.text, self._titles).next:
                why = f"Your goal {quoted(entry.text)}, in {where(entry)}, names it"
                if entry.about not in self.situation.resting:
                    yield from self._lesson(topic, why)
        is_spare = any(one.about in self._used for one in self._open.values())
        # Only a dismissal passes a lesson over: one that was taken up is to be finished first.
        for topic in sorted(self._open.values(), key=lambda one: one.value is None):
            if not self._is_dismissed(topic):
                left = counted(len(self._open), "lesson")
                why = f"It is next in the course, which has {left} to go" * (topic.value is None)
                yield from self._lesson(topic, why, "spare" if is_spare else "lesson")
                break

    def _lesson(self, topic: Signal, why: str, lane: Lane = "lesson") -> Iterator[Option]:
        if topic.about in self._used:
            return
        self._used.add(topic.about)
        text = f"{'Take' if topic.value is None else 'Go on with'} the lesson {quoted(topic.name)}"
        if self._rests(topic):
            yield Option(lane, text, None, rests=True)
            return
        yield self._option(
            lane, f"{text}: `coursemake learn {topic.topic}`",
            said(*self._weaknesses(topic), topic.text, why), topic.about,
            start=Action(effector="lesson", text=text, target=topic.topic),
        )  # fmt: skip

    def _weaknesses(self, topic: Signal) -> list[str]:
        return [one.text for one in self._weak if one.topic == topic.topic][:2]

    def _states(self, topic: Signal) -> set[str]:
        """Of the resting proposals for a lesson, whatever each was made for."""
        return {
            one.state for about, one in self.situation.resting.items()
            if about == topic.about or (one.effector, one.action.target) == ("lesson", topic.topic)
        }  # fmt: skip

    def _rests(self, topic: Signal) -> bool:
        return bool(self._states(topic))

    def _is_dismissed(self, topic: Signal) -> bool:
        return self._states(topic) == {"dismissed"}


def varied(options: list[Option]) -> list[Draft]:
    """The drafts, with the first few each from another lane, and a goal among them.

    The course's next lesson is spare where another lesson has a better reason.
    """
    live = [one for one in options if one.draft]
    firsts = {one.lane: one for one in reversed(live)}
    top = [one for one in live if one is firsts[one.lane] and one.lane != "spare"]
    top, later = top[:_FIRST], top[_FIRST:]
    for goal in (one for one in later if one.lane == "goal"):
        top[-1] = goal
    return [one.draft for one in (*top, *(o for o in live if o not in top)) if one.draft]
