"""The course, as the coach's source and effector: what is due, and the start of a conversation."""

import getpass
import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import quote

from coursemake.core.coaching import Action, Done, ServiceError, Signal, Window
from coursemake.core.errors import InputError
from coursemake.core.files import digest
from coursemake.core.text import bare, counted
from coursemake.tutor import mastery, progress
from coursemake.tutor.catalogue import OUTLINE, Catalogue, Material
from coursemake.tutor.database import exists
from coursemake.tutor.due import upcoming
from coursemake.tutor.learner_model import Rates
from coursemake.tutor.record import FILE, Record
from coursemake.tutor.response import Response
from coursemake.tutor.schedule import Due
from coursemake.tutor.service import Tutor
from coursemake.tutor.turn import Workflow

WEAK = 0.5
PILE, STALE = 20, timedelta(days=3)
"""Reviews pile up when so many are due, or one has been due so long."""


@dataclass(frozen=True)
class Learning:
    """One learner's record. Reading it adds neither the file nor the learner."""

    root: Path
    learner: str | None = None
    clock: Callable[[], datetime] = lambda: datetime.now(UTC)

    def read(self, window: Window) -> Sequence[Signal]:
        """Due reviews, what is weak, the topics still to master, and last the mastered ones."""
        with self._built():
            catalogue = Catalogue(self.root)
            responses, coming, taught = self._recorded(catalogue)
            weak, topics, done = list[Signal](), dict[str, Signal](), list[Signal]()
            for entry in catalogue.outline.topics:
                if not ((material := catalogue.ready(entry.id)) and material.items):
                    continue
                own, rates = responses.get(entry.id, []), catalogue.model.rates(entry.id)
                stands = progress.standing(material, own, rates)
                # A lesson with too few questions can't be mastered, and would be next for ever.
                if stands.mastered or (entry.id in taught and len(material.closed) < 2):
                    done.append(_finished(material, stands))
                    continue
                weak += [*_mistaken(material, own), *_weak(material, own, rates)]
                before = [topics[id] for id in entry.prerequisites if id in topics]
                topics[entry.id] = _topic(material, stands if own else None, before)
        weak.sort(key=lambda one: one.value or 0)
        return [*_reviews(coming, window.end), *weak, *topics.values(), *done, *self._stranger()]

    def describe(self, action: Action) -> str:
        """Which conversation would be started."""
        with self._built():
            if action.effector == "review":
                return "Starts a review of the questions and cards that are due."
            title = Catalogue(self.root).material(action.target).title
            return f"Starts the lesson “{bare(title)}” with the tutor."

    def perform(self, action: Action, key: str, *, again: bool) -> Done:
        """Start the conversation, or find the unfinished one, and say how to go on with it."""
        workflow: Workflow = "review" if action.effector == "review" else "learn"
        with self._built():
            lesson = Catalogue(self.root).material(action.target) if workflow == "learn" else None
            tutor, topic = Tutor(self.root, self.clock), lesson.id if lesson else ""
            with closing(tutor.record.database):
                learner = tutor.record.learner(self._name(tutor.record))
                # What an earlier try began may have been finished since.
                tried = (
                    one for one in (tutor.transcripts.of(learner) if again else ())
                    if (one.state.workflow, one.state.topic) == (workflow, topic)
                    and f"{one.updated.astimezone(self.clock().tzinfo):%Y%m%d}" >= key[:8]
                )  # fmt: skip
                found = next(tried, None) or tutor.start(learner, workflow, topic)
                is_login = tutor.record.named(getpass.getuser()) == learner
        name = f"The lesson “{bare(lesson.title)}”" if lesson else "The review"
        page = f"/lessons/{quote(topic)}.html" if lesson else "/app/review"
        if not found.state.asked:
            return Done(f"{name} has nothing left to ask now.", page)
        command = ["coursemake", workflow, *[topic] * bool(topic)]
        command += [] if is_login else ["--learner", learner.name]
        stands = "waits where you left it" if found.turns > 1 else "is started"
        return Done(f"{name} {stands}. Go on with `{shlex.join(command)}`.", page)

    @contextmanager
    def _built(self) -> Iterator[None]:
        if not (self.root / OUTLINE).is_file():
            raise ServiceError("the course is not built; run `coursemake build`")
        try:
            yield
        except InputError as error:
            raise ServiceError(str(error)) from None

    def _name(self, record: Record) -> str:
        known = record.learners()
        return self.learner or (known[0].name if len(known) == 1 else getpass.getuser())

    def _stranger(self) -> list[Signal]:
        """A notice if the record has learners, and not the one that the settings name."""
        if not (self.learner and exists(self.root / FILE)):
            return []
        record = Tutor(self.root).record
        with closing(record.database):
            if record.named(self.learner) or not record.learners():
                return []
        told = f"The record has no learner “{self.learner}”, so nothing counts as done or due."
        return [Signal(kind="notice", ref="learner", text=f"{told} Check `coach.learner`.")]

    def _recorded(
        self, catalogue: Catalogue
    ) -> tuple[dict[str, list[Response]], list[Due], set[str]]:
        """The responses by topic, the schedule, and the topics whose lesson reached its end."""
        if not exists(self.root / FILE):
            return {}, [], set()
        tutor = Tutor(self.root)
        with closing(tutor.record.database):
            if not (learner := tutor.record.named(self._name(tutor.record))):
                return {}, [], set()
            states = (one.state for one in tutor.transcripts.of(learner))
            return (
                progress.worked_on(tutor.record.responses(learner)),
                upcoming(catalogue, tutor.record, learner),
                {one.topic for one in states if one.workflow == "learn" and not one.asked},
            )


def _reviews(coming: Sequence[Due], now: datetime) -> Iterator[Signal]:
    if due := [one.due.astimezone(now.tzinfo) for one in coming if one.due <= now]:
        told = f"{counted(len(due), 'review')} {'are' if due[1:] else 'is'} due"
        since = f"{', the oldest' * bool(due[1:])} since {due[0].date()}"
        yield Signal(
            kind="reviews", text=f"{told}{since * (due[0].date() < now.date())}.",
            ref=f"reviews/{now.date()}", value=len(due), due=due[0],
            concern="reviews piling up" * (len(due) >= PILE or now - due[0] >= STALE),
        )  # fmt: skip


def _mistaken(material: Material, own: list[Response]) -> Iterator[Signal]:
    for one in progress.misconceptions(material, own):
        if not one.repaired:
            yield Signal(
                kind="weak", ref=f"weak/{material.id}/{digest(one.belief)[:8]}",
                text=f"In “{bare(material.title)}”, {counted(one.count, 'answer')} showed a "
                f"mistaken belief that is not put right yet: “{bare(one.belief)}”",
                name=bare(one.belief), topic=material.id,
            )  # fmt: skip


def _weak(material: Material, own: list[Response], rates: Rates) -> Iterator[Signal]:
    """Few answers leave mastery low too, so a concept is weak only if its last one was a miss."""
    for concept, answers in progress.by_concept(own).items():
        right = [one.verdict == "correct" for one in mastery.evidence(answers)]
        if right and not right[-1] and (chance := mastery.chance(answers, rates)) < WEAK:
            name, title = bare(answers[0].concept), bare(material.title)
            where = f"In “{title}”, " * (name.casefold() != title.casefold())
            yield Signal(
                kind="weak", ref=f"weak/{material.id}/{concept}", name=name, topic=material.id,
                text=f"{where}“{name}” is weak: {sum(right)} of {counted(len(right), 'answer')} "
                "right.",
                value=chance,
            )  # fmt: skip


def _topic(material: Material, stands: mastery.Standing | None, before: list[Signal]) -> Signal:
    title = bare(material.title)
    told = f"The lesson “{title}” is not begun."
    if stands:
        told = f"The lesson “{title}” is begun, with mastery at {stands.chance:.0%}."
    if before:
        told += f" It builds on “{before[0].name}”, which is not mastered yet."
    return Signal(
        kind="topic", text=told, ref=f"topic/{material.id}", name=title, topic=material.id,
        value=stands.chance if stands else None, needs=tuple(one.topic for one in before),
    )  # fmt: skip


def _finished(material: Material, stands: mastery.Standing) -> Signal:
    title = bare(material.title)
    return Signal(
        kind="topic", ref=f"finished/{material.id}", name=title, topic=material.id,
        text=f"The lesson “{title}” is {'mastered' if stands.mastered else 'finished'}.",
        value=stands.chance,
    )  # fmt: skip
