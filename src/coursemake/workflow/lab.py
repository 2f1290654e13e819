"""The bodies of the lab's rules, and what each of its targets depends on.

A `topic` that is empty stands for the course.
"""

import io
import shutil
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache, reduce
from pathlib import Path

import numpy as np
import yaml
from pydantic import Field, ValidationError

from coursemake.core import faults
from coursemake.core.errors import InputError
from coursemake.core.files import digest, write
from coursemake.core.governance import Weights
from coursemake.core.typed import Typed
from coursemake.lab.benchmark import measuring
from coursemake.lab.benchmark.results import Benchmark, Observed, Simulated
from coursemake.lab.evolution import search, verdict
from coursemake.lab.evolution.records import Candidate, Generation
from coursemake.lab.evolution.trial import MOST_SEARCHED, Trial
from coursemake.lab.reports import pages
from coursemake.lab.scoring import CAVEAT, estimate, points
from coursemake.lab.simulation import chain, parameters
from coursemake.lab.simulation.learners import Cohort
from coursemake.lab.simulation.script import Subject
from coursemake.lessons.checklist import Checklist
from coursemake.lessons.domain import Domain
from coursemake.lessons.items import Quiz
from coursemake.lessons.lesson import Lesson
from coursemake.publish.graph import Graph
from coursemake.publish.manifest import Manifest
from coursemake.publish.planner import Planner
from coursemake.publish.policy import KNOBS, Policy
from coursemake.tutor import learner_model, record
from coursemake.workflow import targets
from coursemake.workflow.course import Course
from coursemake.workflow.fingerprint import fingerprint

_PARTS = ("lesson.json", "checklist.json", "quiz.json", "map.json", "animation/manifest.json")
_MAKERS = ("workflow.lesson", "lessons.questions.quiz", "publish.concepts", "publish.animation")


class Request(Typed):
    """What is asked of the lab: `lab` in Snakemake's config."""

    seed: int = 0
    learners: int = Field(default=1000, ge=100, le=100_000)
    policy: Policy | None = None
    """To benchmark in place of the one in force."""
    generations: int = Field(default=10, ge=1, le=40)
    population: int = Field(default=20, ge=1, le=99)


class Lab:
    """A course's lab, for one request."""

    def __init__(self, course: Course, config: Mapping[str, object]) -> None:
        try:
            self.request = Request.model_validate(config)
        except ValidationError as error:
            raise InputError(faults.explain(Request, error.errors()[0])) from None
        self.course, self.rules = course, course.tasks.policy.lab
        self.model = learner_model.in_force(course.root)
        self.policy = self.request.policy or course.policy
        self.order = {entry.id: at for at, entry in enumerate(course.outline.topics)}
        self.subject = lru_cache(2 * MOST_SEARCHED)(self._load)
        self._trial = cache(self._new_trial)

    def material(self, *topics: str) -> list[str]:
        """The files that these topics' plans are made from, and their prerequisites' lessons."""
        own = (f"build/lessons/{topic}/{name}" for topic in topics for name in _PARTS)
        earlier = (one for topic in topics for one in self._earlier(topic))
        return list(dict.fromkeys([*own, *(f"build/lessons/{one}/lesson.json" for one in earlier)]))

    def scope(self, topic: str) -> list[str]:
        """The topics of a benchmark, in the course's order."""
        return [topic] if topic else list(self.order)

    def simulated(self, topic: str) -> list[str]:
        """What a benchmark gathers."""
        names = ("simulated.json", "outcomes.npy")
        return [targets.lab(one) + name for one in self.scope(topic) for name in names]

    def candidates(self, topic: str, *generations: int) -> list[str]:
        """The candidates of these generations, or of all."""
        every = generations or range(1, self.request.generations + 1)
        names = (name.replace("-", "/") for number in every for name in self._names(number))
        return [f"{targets.lab(topic)}evolution/{name}.json" for name in names]

    def before(self, topic: str, number: int) -> list[str]:
        """What a generation is made from."""
        if number <= 1:
            return self.material(*self.order)
        last = f"{targets.lab(topic)}evolution/{number - 1:02}/generation.json"
        return [last, *self.candidates(topic, number - 1)]

    def bench_key(self, topic: str) -> str:
        """A digest of all that a topic's simulation rests on."""
        asked = (self.policy.model_dump(), self.rules.weights.model_dump(), self.request.learners)
        return digest(self._topic_key(topic), asked, fingerprint("lab.benchmark.measuring"))

    def report_key(self, topic: str) -> str:
        """A digest of the simulations, and of the learner record."""
        stored = sorted(self.course.root.glob(f"{record.FILE}*"))
        real = [digest(path.read_bytes()) for path in stored if not path.name.endswith("-shm")]
        keys = [self.bench_key(one) for one in self.scope(topic)]
        about = (self._title(topic), self.model.model_dump(), fingerprint("workflow.lab"))
        return digest(keys, real, about)

    @cached_property
    def search_key(self) -> str:
        """More generations leave the earlier ones as they are."""
        asked = (self.course.policy.model_dump(), self.rules.model_dump(), self.request.population)
        return digest(list(map(self._topic_key, self.order)), asked, fingerprint("workflow.lab"))

    @property
    def verdict_key(self) -> str:
        """A digest of the whole search."""
        return digest(self.search_key, self.request.generations, self.course.outline.title)

    def simulate(self, topic: str, findings: str, outcomes: str) -> None:
        """One topic's benchmark, and its learners' measures for the course's to average."""
        found, measures = measuring.benchmark(
            self.subject(topic), self.policy, self._cohort, self.rules.weights
        )
        found.save(findings)
        np.save(stored := io.BytesIO(), measures)
        write(outcomes, stored.getvalue())

    def score(self, topic: str, weights: Weights) -> float:
        """One topic's score as `simulate` finds it, with no advice and by any weights."""
        subject = self.subject(topic)
        scripts = (subject.script(self.policy), subject.untaught)
        taught, untaught = (chain.simulate(one, self._cohort).measures.round(6) for one in scripts)
        return estimate(points(taught - untaught, weights)).mean

    def bench(self, topic: str, data: str, readable: str, page: str) -> None:
        """The report."""
        folders = [self.course.root / targets.lab(one) for one in self.scope(topic)]
        outcomes = reduce(np.add, (np.load(one / "outcomes.npy") for one in folders)) / len(folders)
        findings = measuring.findings(outcomes, self._cohort, self.rules.weights)
        real = self._observed()
        found = Benchmark(
            title=self._title(topic), score=findings.taught.score.mean, caveat=CAVEAT,
            seed=self.request.seed, learners=self.request.learners,
            minutes=self.course.settings.minutes, policy=self.policy, weights=self.rules.weights,
            findings=findings, parameters=parameters.table(self.model),
            topics=tuple(Simulated.load(folder / "simulated.json") for folder in folders),
            observed=tuple(real[one] for one in self.scope(topic) if one in real),
        )  # fmt: skip
        found.save(data)
        write(readable, pages.bench_markdown(found))
        write(page, pages.bench_page(found))

    def generation(self, topic: str, number: int, output: str) -> None:
        """The archive after the last generation, and this one's proposals."""
        paths = [self.course.root / path for path in self.before(topic, number) if number > 1]
        last, results = Generation.load(paths[0]) if paths else None, map(Candidate.load, paths[1:])
        search.generation(self._trial(topic), last, results, self._names(number)).save(output)

    def candidate(self, topic: str, name: str, generation: str, output: str) -> None:
        """One candidate's result."""
        search.candidate(self._trial(topic), Generation.load(generation), name).save(output)

    def evolve(self, topic: str, data: str, winner: str, readable: str, page: str) -> None:
        """The trace and the winner. What a larger search left in the folder is removed."""
        paths = [self.course.root / path for path in self.candidates(topic)]
        lessons = digest([self.course.key(one) for one in sorted(self.order)])
        tried = [Candidate.load(path) for path in paths]
        found = verdict.decide(self._trial(topic), tried, self._title(topic), lessons)
        found.save(data)
        write(winner, yaml.safe_dump(found.policy.model_dump(include=set(KNOBS)), sort_keys=False))
        write(readable, pages.evolution_markdown(found))
        write(page, pages.evolution_page(found))
        _keep_only({*paths, *(path.with_name("generation.json") for path in paths)})

    @cached_property
    def _cohort(self) -> Cohort:
        return Cohort(self.request.seed, "bench", self.request.learners)

    def _title(self, topic: str) -> str:
        return self.course.inputs(topic).title if topic else self.course.outline.title

    def _names(self, generation: int) -> list[str]:
        return [f"{generation:02}-{at + 1:02}" for at in range(self.request.population)]

    def _earlier(self, topic: str) -> list[str]:
        wanted = self.course.inputs(topic).prerequisites
        return [one for one in wanted if self.order[one] < self.order[topic]]

    def _topic_key(self, topic: str) -> str:
        lessons = [self.course.key(one) for one in (topic, *self._earlier(topic))]
        given = (self.course.settings.minutes, self.model.rates(topic).model_dump())
        return digest(lessons, given, self.request.seed, fingerprint(*_MAKERS))

    def _load(self, topic: str) -> Subject:
        folder = self.course.root / "build/lessons"
        lesson, checklist, quiz, graph, manifest = (folder / topic / name for name in _PARTS)
        planner = Planner(
            Lesson.load(lesson), Checklist.load(checklist), Quiz.load(quiz), Graph.load(graph),
            Manifest.load(manifest), Domain.model_validate(self.course.inputs(topic).domain[1]),
            self.course.settings.minutes,
        )  # fmt: skip
        taught = [
            one for one in self._earlier(topic) if Lesson.load(folder / one / _PARTS[0]).claims
        ]
        return Subject(planner, self.model.rates(topic), taught)

    def _new_trial(self, topic: str) -> Trial:
        given = (self.course.policy, self.rules, self.request.seed)
        return Trial(self.subject, list(self.order), topic, *given)

    def _observed(self) -> dict[str, Observed]:
        if not (self.course.root / record.FILE).exists():
            return {}
        from coursemake.lab.benchmark.observed import observe
        from coursemake.tutor.service import Tutor

        return observe(Tutor(self.course.root))


def _keep_only(wanted: set[Path]) -> None:
    folders = {path.parent for path in wanted}
    for folder in next(iter(folders)).parent.iterdir():
        if folder not in folders:
            shutil.rmtree(folder)
        else:
            for path in set(folder.iterdir()) - wanted:
                path.unlink()
