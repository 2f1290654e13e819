"""The benchmark that `bench --record` keeps, and what counts as a fall from it."""

import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import fmean
from typing import Annotated, Self

from pydantic import Field, ValidationError, model_validator

from coursemake.adapters.git_files import git
from coursemake.core.contract import Stored
from coursemake.core.errors import InputError
from coursemake.core.files import digest, resource
from coursemake.core.governance import Weights
from coursemake.core.text import counted, shorten
from coursemake.lab.benchmark.results import Benchmark
from coursemake.lab.simulation import parameters
from coursemake.lab.simulation.learners import Cohort
from coursemake.tutor import learner_model
from coursemake.workflow.course import Course
from coursemake.workflow.lab import Lab
from coursemake.workflow.release.verdict import Case

FILE = "policies/baseline.json"
MOST_FALL = 0.1
"""The points that the mean may lose."""
_SAME = 0.001
_AGAIN = "run `coursemake bench --record` and commit the baseline"
Points = Annotated[float, Field(ge=-100, le=100)]


class Baseline(Stored):
    """The scores that a release must keep up, and how they were measured."""

    in_full = is_kept = True

    score: Points
    """The mean of the topics' scores."""
    seed: int
    learners: int = Field(ge=100, le=100_000)
    weights: Weights
    simulator: str
    """A digest of the simulator's code, its parameters and its random numbers."""
    learner_model: str
    """A digest of the rates that it was given."""
    topics: dict[str, Points] = Field(min_length=1)

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if abs(fmean(self.topics.values()) - self.score) > _SAME:
            raise ValueError("its score is not the mean of its topics' scores")
        return self


def baseline_of(root: Path, found: Benchmark) -> Baseline:
    """That of a whole course's benchmark."""
    return Baseline(
        score=found.score, seed=found.seed, learners=found.learners, weights=found.weights,
        simulator=_simulator(), learner_model=_rates(root),
        topics=dict(sorted((one.topic, one.findings.taught.score.mean) for one in found.topics)),
    )  # fmt: skip


def recorded(root: Path) -> Baseline | None:
    """The course's baseline, if it has one."""
    try:
        return Baseline.load(root / FILE)
    except OSError as error:
        if isinstance(error, FileNotFoundError) and not (root / FILE).is_symlink():
            return None
        cause = str(error.strerror)
    except ValidationError as error:
        first = error.errors()[0]
        place = shorten(".".join(map(str, first["loc"])), 80)
        cause = f"{place}: " * bool(place) + first["msg"].removeprefix("Value error, ")
    raise InputError(f"{FILE} can't be used: {cause}. Restore it, or {_AGAIN}.")


def benchmark(course: Course, *, is_whole: bool) -> Case:
    """Put the baseline's own learners through today's plans, and score them by its weights."""
    case = Case(check="benchmark", subject=FILE)
    try:
        if (old := recorded(course.root)) is None:
            if shutil.which("git") and git(course.root, "ls-tree", "HEAD", "--", FILE):
                cure = "Restore it, or commit its removal."
                return case.replace(faults=(f"{FILE} is in the last commit, but is gone. {cure}",))
            return case.replace(skipped="No baseline: `coursemake bench --record` records one.")
        if not is_whole:
            return case.replace(skipped="The benchmark waits until the lessons are whole.")
        lab = Lab(course, {"seed": old.seed, "learners": old.learners})
    except InputError as error:
        return case.replace(faults=(str(error),), bad_input=True)
    now = {topic: lab.score(topic, old.weights) for topic in old.topics if topic in course.topics}
    instruments = {
        "simulator": old.simulator == _simulator(),
        "learner model": old.learner_model == _rates(course.root),
    }
    changed = " and the ".join(name for name, is_same in instruments.items() if not is_same)
    notes = []
    if now:
        before = fmean(old.topics[topic] for topic in now)
        notes.append(
            f"The score is {fmean(now.values()):.2f}, and was {before:.2f}: "
            f"{counted(len(now), 'topic')}, {old.learners:,} simulated learners, seed {old.seed}."
        )
    if added := [topic for topic in course.topics if topic not in old.topics]:
        notes.append(f"Not compared, as the baseline lacks them: {', '.join(added)}.")
    if old.weights != lab.rules.weights:
        notes.append("The weights have changed. Both scores are by the baseline's.")
    faults = _falls(old.topics, now, changed, lab.rules.most_harm)
    return case.replace(faults=tuple(faults), notes=tuple(notes))


def _falls(
    old: Mapping[str, float], now: Mapping[str, float], changed: str, most_harm: float
) -> Iterator[str]:
    """An instrument that was changed but gives every old score again is the same instrument."""
    if gone := [topic for topic in old if topic not in now]:
        yield (
            f"{FILE}: these topics are gone or renamed, so they can't be compared: "
            f"{', '.join(gone)}. If that is meant, {_AGAIN}."
        )
    lost = {topic: old[topic] - score for topic, score in now.items()}
    if changed and any(abs(points) > _SAME for points in lost.values()):
        yield (
            f"{FILE}: the {changed} changed since it was recorded, so the scores can't be "
            f"compared. Read the report of `coursemake bench`, then {_AGAIN}."
        )
        return
    mean = fmean(lost.values()) if lost else 0
    least = MOST_FALL if mean > MOST_FALL else most_harm + _SAME
    falls = [f"the course fell by {mean:.2f} points"] * (mean > MOST_FALL)
    falls += (
        f"{topic} fell from {old[topic]:.2f} to {now[topic]:.2f}"
        for topic in sorted(lost, key=lambda one: -lost[one])
        if lost[topic] > least
    )
    if falls:
        cure = f"`coursemake bench` says what would help. If the fall is meant, {_AGAIN}."
        yield "\n  ".join([f"{FILE}: the benchmark has fallen:", *falls, cure])


def _simulator() -> str:
    """It leaves out the planner, whose changes are changes to the lessons."""
    code = [*sorted(resource("lab/simulation").glob("*.py")), resource("lab/scoring.py")]
    drawn = [one.round(6).tolist() for one in Cohort(0, "bench", 3).traits.values()]
    return digest([path.read_text("utf-8") for path in code], parameters.VALUES, drawn)


def _rates(root: Path) -> str:
    return digest(learner_model.in_force(root).model_dump(include={"pooled", "skills"}))
