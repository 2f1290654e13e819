"""The study and focus modes: all that there is to work on, the most pressing first."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Literal, NamedTuple

from coursemake.coach.frame import Entry
from coursemake.coach.modes import FILING, TOOLS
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
    topic: str = ""
    """The id of the lesson that it is."""
    better: str = ""
    """The effector that would suit it, were it not left out of the settings."""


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
        self._order = {id: at for at, id in enumerate(self._open)}
        self._weak = evidence.signals(self.situation, "weak")

    def options(self) -> list[Option]:
        """What is due, then reviews, goals, lessons and the other tasks."""
        steps = self._steps()
        found = [
            *self._deadlines(), *self._reviews(), *map(self._goal, steps), *self._lessons(steps),
            *self._tasks(),
        ]  # fmt: skip
        found.sort(key=lambda one: (one.lane != "deadline", one.due or date.max))
        return list(self._grounded(found))

    def _grounded(self, options: list[Option]) -> Iterator[Option]:
        """Before a lesson come the earliest that it lacks, and any others among the options."""
        lessons, given = {one.topic: one for one in options if one.draft}, set[str]()
        for one in options:
            if one.topic in given:
                continue
            for at, topic in enumerate(self._missing(one.topic) if one.draft else ()):
                own = lessons.get(topic.topic)
                if topic.topic in given or (at and not own):
                    continue
                given.add(topic.topic)
                if not own or own.lane != "goal":
                    first = f" first, for {quoted(one.text)}" * (one.lane == "goal")
                    why = f"The lesson {quoted(self._open[one.topic].name)} builds on it"
                    own = self._taking(topic, why, one.lane, first)
                yield own._replace(lane=one.lane, due=one.due or own.due)
            given |= {one.topic} - {""}
            yield one

    def _missing(self, id: str) -> list[Signal]:
        """The unfinished lessons that one builds on, in teaching order, but the dismissed."""
        found, left = set[str](), [id] * bool(id)
        while left:
            needs = self._open.keys() & {*self._open[left.pop()].needs} - found
            found |= needs
            left += needs
        topics = (self._open[one] for one in sorted(found, key=self._order.__getitem__))
        return [one for one in topics if not self._is_dismissed(one)]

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
        topic = start.target if start else ""
        if start and start.effector in situation.effectors:
            return Option(lane, start.text, Draft(start, why, about), due=near, topic=topic)
        filed = evidence.filings(situation, about)
        is_listed = bool(task) or any(one.effector in TOOLS for one in filed)
        # What is on a task list is worth a line in the inbox only if it presses.
        filer = evidence.filer(situation, tools=not is_listed) if near or not is_listed else ""
        focus = "focus" * ("focus" in situation.effectors)
        is_timeless = is_away(text) or cue("living").match(text)
        effector = (filer or focus * bool(near)) if is_timeless else (focus or filer)
        if filed and effector in FILING:
            why = said(why, f"You last filed it on {filed[-1].at.date()}")
        draft = Draft(Action(effector=effector, text=text), why, about) if effector else None
        best = start.effector if start else "" if is_timeless else "focus"
        better = best * (best in situation.omitted)
        return Option(lane, text, draft, due=near, topic=topic, better=better)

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
            start = Action(effector="review", text="Do your reviews")
            # With no count, an open task from another day is known by its words.
            typed = "Do the reviews that are due: `coursemake review`"
            yield self._option("reviews", typed, one.text, one.about, start=start)

    def _tasks(self) -> Iterator[Option]:
        """What the person has just filed through the coach is not handed back at once."""
        filed = [one for one in self.situation.resting.values() if one.effector in TOOLS]
        refs = {f"{one.effector}:{one.ref}" for one in filed if one.state == "taken"}
        for one in evidence.signals(self.situation, "task"):
            due = self._near(one)
            if one.about not in self._used and (due or one.about not in refs):
                yield self._option("task", one.name, one.text, one.about, due=due, task=one)

    def _steps(self) -> list[Step]:
        """Those whose turn it is, with those that are due soon first."""
        soon = self._today + _SOON
        found = {
            step.entry.about: step
            for steps in goals(self.situation.frame)
            for step in self._turns(steps, soon)
        }
        return sorted(found.values(), key=lambda s: s.due if s.due and s.due <= soon else date.max)

    def _turns(self, steps: list[Step], soon: date) -> Iterator[Step]:
        """The first, and any that has a near date of its own.

        A step that rests holds its turn. A numbered goal that was dismissed passes it on.
        """
        dates, passed, is_held = set[Entry | None](), set[Entry](), False
        for step in steps:
            is_due = bool(step.due and step.due <= soon) and step.dated not in dates
            if not is_due and (is_held or step.goal in passed):
                continue
            lessons = named(step.entry.text, self._titles)
            if lessons.topics and lessons.is_met and not lessons.next:
                self.met.append(step.entry)
                continue
            yield step
            dates.add(step.dated)
            rest = self.situation.resting.get(step.entry.about)
            if rest and rest.state == "dismissed":
                passed.add(step.goal)
            else:
                is_held = True

    def _goal(self, step: Step) -> Option:
        entry = step.entry
        why = f"It is your goal in {where(entry)}"
        if entry.under:
            role = "a step of" if step.above else "your goal under"
            why = f"It is {role} {quoted(entry.under)}, in {where(entry)}"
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
        if topic.about not in self._used:
            self._used.add(topic.about)
            yield self._taking(topic, why, lane)

    def _taking(self, topic: Signal, why: str, lane: Lane, purpose: str = "") -> Option:
        verb = "Take" if topic.value is None else "Go on with"
        text = f"{verb} the lesson {quoted(topic.name)}{purpose}"
        if self._rests(topic):
            return Option(lane, text, None, rests=True)
        return self._option(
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


def varied(options: list[Option]) -> list[Option]:
    """Those that have a draft, with the first few each from another lane, and a goal among them.

    The course's next lesson is spare where another lesson has a better reason. Lessons and tasks
    with no date are spare too, where more is due.
    """
    live = [one for one in options if one.draft]
    firsts = {one.lane: one for one in reversed(live)}
    is_pressed = any(one.due and one is not firsts[one.lane] for one in live)
    spare = ("spare", "lesson", "task") if is_pressed else ("spare",)
    top = [one for one in live if one is firsts[one.lane] and (one.due or one.lane not in spare)]
    top, later = top[:_FIRST], top[_FIRST:]
    for goal in (one for one in later if one.lane == "goal"):
        top[-1] = goal
    return [*top, *(one for one in live if one not in top)]
