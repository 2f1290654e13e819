"""The rules of the dialogue benchmark, and the models that take part in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError

from coursemake.adapters.replies import Recorded
from coursemake.core import faults
from coursemake.core.brief import Accept, Brief, no_tools
from coursemake.core.errors import GateError, InputError
from coursemake.core.events import Ended
from coursemake.core.files import digest, write
from coursemake.core.governance import Budget
from coursemake.core.loop import run
from coursemake.core.model import Model, Reply, Request, Traits
from coursemake.core.prompts import Prompts
from coursemake.core.trace import Trace
from coursemake.core.trace import read as read_trace
from coursemake.lab.dialogues import page, playing, results
from coursemake.lab.dialogues.results import Setup, Transcripts
from coursemake.tutor import briefing, learner_model, remarks, service
from coursemake.tutor.catalogue import NEEDED, OUTLINE, Catalogue
from coursemake.tutor.turn import Turn
from coursemake.workflow import models, targets
from coursemake.workflow.course import Course
from coursemake.workflow.purse import Purse
from coursemake.workflow.settings import model_name
from coursemake.workflow.tutoring import THINKING

_MESSAGE = Budget(turns=2, verifications=2, reply_tokens=2000)
"""What one message of a learner may use. Some models always think first."""


def setup(given: object) -> Setup:
    """What the workflow's `config` holds under `dialogues`."""
    try:
        found = Setup.model_validate(given)
    except ValidationError as error:
        raise InputError(faults.first(error, "dialogues")) from None
    return found.replace(
        model=_name(found.model, "--model"),
        learner_model=_name(found.learner_model, "--learner-model"),
    )


def _name(given: str, flag: str) -> str:
    try:
        return "" if given.strip().lower() in ("", "none") else model_name(given.strip())
    except ValueError as error:
        raise InputError(f"{flag}: {error}") from None


def topics(course: Course, lab: str) -> list[str]:
    """The topics that a lab's folder is about."""
    return [course.inputs(one).id] if (one := targets.lab_topic(lab)) else list(course.topics)


def read(course: Course, topic: str) -> list[str]:
    """The topics that the tutor may open in one lesson."""
    inputs = course.inputs(topic)
    return list(dict.fromkeys([inputs.id, *inputs.prerequisites, *inputs.related]))


def needs(course: Course, topic: str) -> list[str]:
    """The files of those."""
    return [OUTLINE, *(f"build/lessons/{one}/{n}" for one in read(course, topic) for n in NEEDED)]


def key(course: Course, wanted: Setup) -> str:
    """A digest of what the dialogues depend on, besides the lessons and the code."""
    root, asked = course.root, list[object]()
    if names := list(filter(None, (wanted.model, wanted.learner_model))):
        asked += [models.named(root, "tutor", name)[:4] for name in names]
        asked += [
            *map(Prompts(root).digest_of, ("tutor-", "learn")),
            course.tasks.policy.model_dump(),
        ]
    fitted = learner_model.in_force(root).model_dump()
    taught = (course.outline.model_dump(), course.policy.model_dump(), fitted)
    return digest(wanted.model_dump(), taught, asked)


def transcripts(course: Course, wanted: Setup, topic: str, stored: str) -> None:
    """Play and judge one topic's dialogues. If a model fails, nothing is written."""
    material = Catalogue(course.root).ready(topic)
    if material is None:
        Transcripts(topic=topic, left_out="which is being revised").save(stored)
        return
    if not material.items.keys() - {one.id for one in material.lesson.exercises}:
        Transcripts(topic=topic, left_out="which has no questions to ask").save(stored)
        return
    company = company_of(course, wanted)
    cast = playing.Cast(Prompts(course.root), company.ask) if wanted.learner_model else None
    try:
        with playing.teaching(course.root, topic, company.remark) as begin:
            played = list(playing.play(material, begin, wanted.seed, cast))
    except (InputError, GateError) as error:
        company.errors.append(error)
        raise GateError(str(error)) from None
    results.judged(material, played).save(stored)


def report(wanted: Setup, stored: Iterable[str], data: str, readable: str) -> None:
    """Gather the topics' dialogues."""
    found = results.gather(wanted, [Transcripts.load(path) for path in stored])
    found.save(data)
    write(readable, page.page(found))


class Company:
    """The models of one build's dialogues, which share its spending cap."""

    def __init__(self, course: Course, wanted: Setup) -> None:
        self._course, self._wanted = course, wanted
        self.purse = Purse(course.settings.drafting, course.tasks.tell, course.tasks.stopping)
        self._models: dict[str, Recorded] = {}
        self.errors: list[Exception] = []
        """Why some topic has no dialogues."""

    def remark(self, tutor: service.Tutor, reply: service.Reply) -> Turn:
        """A turn, with the remark that a learner would get."""
        stopped = self._course.tasks.stopping.is_set
        if stopped():
            raise GateError("The dialogues were interrupted.")
        if not (self._wanted.model and reply.occasion) or briefing.spoils(reply, reply.occasion):
            return reply.turn
        model, policy, calls = (
            self._model(self._wanted.model),
            self._course.tasks.policy,
            self._calls,
        )
        budget = policy.budget.tightened(THINKING[model.effort or "off"]).replace(turns=1)
        made = remarks.make(
            tutor, reply, _Whole(model), policy.replace(budget=budget), lambda _: None, stopped
        )
        assert made.trace
        self._settle(made.trace, calls, failed=made.why in ("failed", "late", "stopped"))
        return reply.turn.replace(remark=made.text)

    def ask(self, brief: Brief, accept: Accept) -> None:
        """Have the learners' model write a message."""
        policy, calls = self._course.tasks.policy, self._calls
        trace = Trace(self._course.root / "state/traces", brief.subject)
        ended = run(
            brief, (), no_tools,
            policy.replace(budget=policy.budget.tightened(_MESSAGE)), accept,
            model=self._model(self._wanted.learner_model), trace=trace,
        )  # fmt: skip
        failed = ended.state in ("provider_error", "aborted") or not ended.spent.turns
        self._settle(trace.path, calls, failed=failed)

    @property
    def _calls(self) -> int:
        return self.purse.bill.calls + self.purse.bill.failed

    def _model(self, name: str) -> Recorded:
        if name not in self._models:
            paying = self.purse.paying(models.choose(self._course.root, "tutor", name))
            self._models[name] = Recorded(paying, self._course.root / "replies")
        return self._models[name]

    def _settle(self, trace: Path, calls: int, *, failed: bool) -> None:
        """Keep a run's trace only if it made a call. A missing reply would bend the rates."""
        events = [line.event for line in read_trace(trace)] if failed else []
        if calls == self._calls:
            trace.unlink()
        if failed:
            reason = next((one.reason for one in events if isinstance(one, Ended)), "")
            raise GateError(f"The dialogues are unfinished: {reason or 'they were interrupted'}")


@lru_cache(maxsize=1)
def company_of(course: Course, wanted: Setup) -> Company:
    """The one that every topic of a build shares."""
    return Company(course, wanted)


@dataclass(frozen=True)
class _Whole:
    """A model that is never hung up on, so that what is recorded does not depend on timing."""

    model: Model

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def traits(self) -> Traits:
        return self.model.traits

    def __call__(self, request: Request, seconds: float) -> Reply:
        return self.model(request.replace(hear=None), seconds)
