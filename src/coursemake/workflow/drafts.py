"""The author and the judge of one build, which all its topics share.

Snakemake runs two jobs at a time. So the first draft that it asks for starts the pieces of every
draft that is due, on threads of their own, and each rule only waits for its topic's.
"""

import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from coursemake.core import typed
from coursemake.core.errors import InputError
from coursemake.core.exercise import Proven
from coursemake.core.judge import Judge
from coursemake.core.prompts import Prompts
from coursemake.lessons.checklist import Checklist
from coursemake.lessons.domain import Domain
from coursemake.lessons.drafting.draft import Draft
from coursemake.lessons.drafting.jobs import Job, gathered, jobs
from coursemake.lessons.drafting.kinds import KINDS
from coursemake.lessons.language import language
from coursemake.lessons.lesson import Lesson
from coursemake.lessons.overlay import Overlay
from coursemake.workflow import models
from coursemake.workflow.forecast import Forecast, not_installed, unloadable
from coursemake.workflow.inputs import Inputs
from coursemake.workflow.judges import choose_judge, judge_name
from coursemake.workflow.lesson import make_lesson
from coursemake.workflow.pieces import NoJudge, Pieces, Ran, Rehearsed
from coursemake.workflow.purse import Purse, dollars, is_local

if TYPE_CHECKING:
    from coursemake.workflow.course import Course

_QUIET_SECONDS = 5
"""The least time between two lines of progress."""
_Run = Future[Ran | None]
"""It gives None for a spare that was not wanted."""


class _Turn(NamedTuple):
    job: Job
    run: _Run
    after: Sequence[_Run]
    """The runs that decide whether it is wanted. They are ahead of it in the queue."""


class Drafter:
    """Makes drafts, with the model that is named or else the course's author."""

    def __init__(self, course: "Course", model: str = "") -> None:
        self._course, self._stopping = course, course.tasks.stopping
        self._named = model and models.checked(model)
        self.judge_name = judge_name(course.settings) or (
            "none" if course.settings.models.judge else "nli"
        )
        self.purse = Purse(course.settings.drafting, self.tell, self._stopping)
        self.due: list[str] = []
        """The topics whose drafts will be asked for."""
        self.replayed = 0
        self.errors: list[str] = []
        """Bad input that no one topic is to blame for, such as a prompt."""
        self.faults: list[str] = []
        """Why pieces did not end."""
        self.is_used = self.is_warned = False
        """Whether it was given work, and whether it has told that the judge can't work."""
        self._rehearsed: dict[str, list[tuple[Job, Rehearsed]]] = {}
        self._runs: dict[str, list[_Run]] = {}
        self._waiting: deque[_Turn] = deque()
        self._starting, self._counting = threading.Lock(), threading.Lock()
        self._done = self._total = 0
        self._told = 0.0

    def tell(self, message: str) -> None:
        """Say something to whoever runs the build."""
        self._course.tasks.tell(message)

    @cached_property
    def author(self) -> str:
        """The author's name."""
        return self._named or models.chosen(self._course.root, "author").model

    @cached_property
    def judge(self) -> Judge | None:
        """The judge. One that is not installed has a purse apart, so that it stops no author."""
        is_apart = not_installed(self._course.root, self.judge_name)
        return self._judge(Purse(self.purse.limits) if is_apart else self.purse)

    def forecast(self, topics: Iterable[str]) -> Forecast:
        """The calls that these topics' drafts take. It calls no chat model."""
        closed = Purse(self.purse.limits)
        closed.stop("it was not asked")
        judge, found = self._judge(closed) or NoJudge(), []
        for topic in topics:
            if topic not in self._rehearsed:
                self._rehearsed[topic] = self._pieces.rehearse(self._jobs(topic), judge)
            if self._stopping.is_set():
                raise KeyboardInterrupt
            found += [rehearsed for _, rehearsed in self._rehearsed[topic]]
        return Forecast.of(
            self._course.root, found, self.author, self.judge_name, self.purse.limits
        )

    def draft(self, topic: str) -> Draft:
        """A topic's draft."""
        self.is_used = True
        try:
            self._start(topic)
        except InputError as error:
            self.errors.append(str(error))
            return Draft(topic=topic, model=self.author, unfinished=str(error))
        ran = [one for run in self._runs[topic] if (one := run.result())]
        draft = gathered(topic, self.author, [one.piece for one in ran])
        with self._counting:
            self.replayed += sum(one.replayed for one in ran)
            self.faults += filter(None, [draft.unfinished])
        return draft.replace(
            unfinished=draft.unfinished and (self.purse.stopped or draft.unfinished),
            unjudged=draft.unjudged if self.judge else "",
        )

    def wait(self, seconds: float) -> None:
        """After Ctrl-C, let the runs end their traces."""
        wait([run for runs in list(self._runs.values()) for run in runs], seconds)

    def lesson(
        self, inputs: Inputs, exercises: Sequence[Proven], draft: Draft | None
    ) -> tuple[Checklist, Lesson]:
        """A topic through the gate, with its draft, the judge and the references."""
        self.is_used, course = True, self._course
        return make_lesson(
            inputs, course.library.document, exercises, draft=draft, judge=self.judge,
            references=course.excerpts(inputs.id),
        )  # fmt: skip

    @property
    def failure(self) -> str:
        """Why a chat model's work is not done, and the cure."""
        return self.purse.failure or min(self.faults, default="")

    def exit_code(self) -> int:
        """A judge that is not installed fails nothing: what it would check waits."""
        return 1 if self.failure else 2 if self.errors else 0

    @cached_property
    def _pieces(self) -> Pieces:
        root, repairs = self._course.root, self.purse.limits.repairs
        author = models.choose(root, "author", self.author)
        return Pieces(root, author, self._course.tasks.policy, repairs)

    def _judge(self, purse: Purse) -> Judge | None:
        return None if self.judge_name == "none" else choose_judge(self._course.root, purse=purse)

    def _jobs(self, topic: str) -> list[Job]:
        course, inputs = self._course, self._course.topics[topic]
        overlay = typed.load(Overlay, inputs.overlay[1], inputs.overlay[0]).value
        return jobs(
            topic, course.library.document(inputs.document), overlay,
            Domain.model_validate(inputs.domain[1]), language(inputs.language),
            Prompts(course.root), self.purse.limits.passages, self.purse.limits.spares,
        )  # fmt: skip

    def _start(self, topic: str) -> None:
        with self._starting:
            if topic in self._runs:
                return
            topics = [one for one in dict.fromkeys([topic, *self.due]) if one not in self._runs]
            self._announce(self.forecast(topics))
            turns = [turn for one in topics for turn in self._turns(one)]
            self._total += sum(not turn.after for turn in turns)
            self._waiting += sorted(turns, key=self._place)
            at_once = 1 if is_local(self.author) else self.purse.limits.at_once
            self._told = time.monotonic()
            for _ in range(min(at_once, len(self._waiting))):
                threading.Thread(target=self._work, daemon=True).start()

    def _announce(self, ahead: Forecast) -> None:
        if not ahead.calls:
            return
        if ahead.hindrance:
            self.purse.stop(ahead.hindrance)
            return
        lacks = ahead.judge_lacks or unloadable(self._course.root, self.judge_name)
        for line in ahead.replace(judge_lacks=lacks).lines():
            self.tell(line)
        self.is_warned = bool(lacks)
        self.purse.announced |= {self.author, self.judge_name}

    def _turns(self, topic: str) -> Iterator[_Turn]:
        """Give each piece a run, and yield those that `replies/` does not settle."""
        runs = self._runs[topic] = []
        for job, rehearsed in self._rehearsed.pop(topic):
            run: _Run = Future()
            if rehearsed.maybe or rehearsed.calls or (rehearsed.ran.piece.unjudged and self.judge):
                yield _Turn(job, run, tuple(runs) if rehearsed.maybe else ())
            else:
                run.set_result(rehearsed.ran)
            runs.append(run)

    def _place(self, turn: _Turn) -> tuple[int, int]:
        """Spares go last. The local model reads a kind's instructions once if it comes in a row."""
        if is_local(self.author):
            return bool(turn.after), list(KINDS).index(turn.job.kind)
        return len(turn.after), 0

    def _work(self) -> None:
        with suppress(IndexError):
            while True:
                turn = self._waiting.popleft()
                try:
                    turn.run.set_result(self._take(turn))
                except BaseException as error:
                    turn.run.set_exception(error)

    def _take(self, turn: _Turn) -> Ran | None:
        before = [ran.piece for run in turn.after if (ran := run.result())]
        if self._stopping.is_set():
            raise KeyboardInterrupt
        if turn.after:
            is_open = any(one.unfinished for one in before)
            if is_open or not turn.job.need.is_wanted(one.overlay for one in before):
                return None
            with self._counting:
                self._total += 1
        ran = self._pieces.perform(turn.job, self.judge or NoJudge(), self.purse)
        self._progress()
        return ran

    def _progress(self) -> None:
        bill, now = self.purse.bill, time.monotonic()
        with self._counting:
            self._done += 1
            is_left = self._done < self._total or bool(self._waiting)
            is_due = now - self._told >= _QUIET_SECONDS and is_left
            if is_due and not (self.purse.stopped or self._stopping.is_set()):
                self._told = now
                spent = f", for {dollars(bill.cost)} so far" if bill.cost else ""
                self.tell(f"Drafted {self._done:,} of {self._total:,} pieces{spent}.")
