"""Test the lab as an instrument, on a built course, and print the figures of docs/figures.md."""

import argparse
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean, median

import numpy as np

from coursemake.lab.evolution.trial import Trial
from coursemake.lab.scoring import estimate
from coursemake.lab.simulation.learners import Cohort
from coursemake.lab.simulation.parameters import VALUES, table
from coursemake.lessons.domain import Domain
from coursemake.publish.policy import KNOBS
from coursemake.workflow.course import Course
from coursemake.workflow.lab import Lab

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from experiments import CORNERS, PARTS, deaf, evolved, scores, stripped, subject

RUNS = 30


def trial(lab: Lab, seed: int) -> Trial:
    """The trial of `coursemake evolve --seed`."""
    return Trial(lab.subject, list(lab.order), "", lab.policy, lab.rules, seed)


def course_scores(lab: Lab, cohort: Cohort, policy=None) -> np.ndarray:
    """Each learner's score on the course."""
    return np.mean([scores(lab.subject(topic), cohort, policy) for topic in lab.order], axis=0)


def stripping(lab: Lab) -> None:
    """Does a lesson score lower without a part that it has?"""
    cohort = Cohort(0, "bench", 1000)
    for part in PARTS:
        changes = {}
        for topic in lab.order:
            whole = lab.subject(topic)
            domain = Domain.model_validate(lab.course.inputs(topic).domain[1])
            lessons = (whole.lesson, stripped(whole.lesson, part))
            if lessons[0] != lessons[1] and whole.ideas.all:
                made = (subject(one, whole.planner.checklist, domain) for one in lessons)
                before, after = (scores(one, cohort).mean() for one in made)
                changes[topic] = after - before
        others = {topic: round(float(one), 2) for topic, one in changes.items() if one >= 0}
        lower = f"{len(changes) - len(others)} of {len(changes)} score lower"
        print(f"Without {part}: {lower}, by {-fmean(changes.values() or [0]):.1f}. Not: {others}")


def bounds(lab: Lab) -> None:
    """Does a policy with every setting at a bound win?"""
    found = trial(lab, 0)
    ranked = sorted(CORNERS, key=lambda one: found.sought(found.scores(one)).mean())
    winner, cohort = evolved(found, 10, 20).policy, Cohort(0, "bench", 1000)
    named = {
        "in force": lab.policy, "all lowest": CORNERS[0], "all highest": CORNERS[-1],
        "best corner": ranked[-1], "evolved": winner,
    }  # fmt: skip
    for name, policy in named.items():
        settings = [getattr(policy, knob) for knob in KNOBS]
        print(f"{name}: {course_scores(lab, cohort, policy).mean():.2f} {settings}")
    harmless = (found.compare(one, "search") for one in ranked[-64:])
    worst = max(min(topic.gain.low for topic in one.topics) for one in harmless)
    print(f"Of the 64 best corners, the least harmful costs a topic {-worst:.2f}")


def runs(lab: Lab) -> None:
    """Do the winners hold on the learners of a benchmark?"""
    gains, worse, inside = [], 0, 0
    for seed in range(RUNS):
        found, cohort = evolved(trial(lab, seed), 10, 20), Cohort(1000 + seed, "bench", 1000)
        fresh = estimate(course_scores(lab, cohort, found.policy) - course_scores(lab, cohort))
        print(f"seed {seed}: {found.winner}, claimed {found.gain}, fresh {fresh}", flush=True)
        if found.accepted:
            gains.append(found.gain.mean)
            worse += fresh.mean < 0
            inside += fresh.low <= found.gain.mean <= fresh.high
    print(f"{len(gains)} of {RUNS} accepted, median gain {median(gains or [0]):.2f}")
    print(f"{worse} are worse on fresh learners; {inside} claims lie in the fresh interval")


def null(lab: Lab) -> None:
    """How often is noise accepted, when only the intervals stand in its way?"""
    topics, accepted, tested = list(lab.order)[:3], 0, 0
    rules = lab.rules.replace(least_gain=0, most_harm=100)
    models = (deaf({topic: lab.subject(topic) for topic in topics}),) * 2
    for seed in range(RUNS):
        found = evolved(Trial(lab.subject, topics, "", lab.policy, rules, seed, models), 10, 20)
        accepted += found.accepted
        tested += any(one.fate in ("accepted", "rejected") for one in found.candidates)
    print(f"With no effect: {tested} of {RUNS} runs had a finalist, and {accepted} accepted one")


def assumptions(lab: Lab) -> None:
    """Does a winner still gain if every assumption is off by up to a quarter?"""
    winner, random = evolved(trial(lab, 0), 10, 20).policy, np.random.default_rng(0)
    assumed = [r for r in table(lab.model) if r.basis == "assumption" and r.name in VALUES]
    gains, cohort = [], Cohort(0, "bench", 300)
    for _ in range(RUNS):
        VALUES.update({row.name: row.value * random.uniform(0.75, 1.25) for row in assumed})
        other = Lab(lab.course, {})
        gains.append((course_scores(other, cohort, winner) - course_scores(other, cohort)).mean())
    VALUES.update({row.name: row.value for row in assumed})
    held = sum(gain > 0 for gain in gains)
    print(f"It gains in {held} of {RUNS} such worlds: {min(gains):+.2f} to {max(gains):+.2f}")


def cost(lab: Lab) -> None:
    """Processor seconds of each command, in a copy of the course."""
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("topics", "tasks", "policies"):
            if (lab.course.root / name).exists():
                shutil.copytree(lab.course.root / name, Path(scratch, name))
        for path in lab.course.root.glob("course.yaml"):
            shutil.copy(path, scratch)
        for command in ("build", "bench", "evolve"):
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            subprocess.run(["coursemake", "-C", scratch, command], check=True, capture_output=True)
            print(
                f"{command}: {sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before:.1f} s"
            )


if __name__ == "__main__":
    known = {one.__name__: one for one in (stripping, bounds, runs, null, assumptions, cost)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course", type=Path)
    parser.add_argument("--only", nargs="+", choices=known, default=list(known))
    given = parser.parse_args()
    for name in given.only:
        known[name](Lab(Course(given.course.resolve()), {}))
