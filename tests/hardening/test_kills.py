"""A build is killed at 50 seeded moments, and the next one equals a clean one.

A rehearsal counts the build's changes to the course's files in each phase. A trial draws a phase,
one of its changes, and how many calls after that the build is sent SIGKILL.
"""

import os
import random
import signal
import sys
from collections import Counter
from functools import cache
from itertools import count

import pytest
from courses import TIDES, Folder, picture, tree
from trials import CHECKED, EXERCISE, copied, differing, done, forked

from coursemake.workflow import run

KILLS = 50
EDITS = {
    "topics/tides.md": CHECKED["topics/tides.md"].replace("neap", "slack"),
    "topics/moon.svg": picture("Full Moon"),
    "topics/shore.md": TIDES.replace("Tides", "Coast"),
    "topics/swell.md": CHECKED["topics/swell.md"].replace("highest", "topmost"),
    "tasks/period.yaml": EXERCISE | {"statement": "Write `period(frequency)`."},
}
STORIES = ("cold", "edited", "undone", "cold in batches", "undone in batches")
_CHANGES = ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.utime")
_PHASES = {
    "ledger.py:sweep": "sweep", "ledger.py:seal": "seal", "ledger.py:settle": "settle",
    "course.py:__init__": "survey", "task_steps.py:exercise": "exercise job",
    "steps.py:exercise": "exercise job", "steps.py:lesson": "lesson job",
    "steps.py:export": "export job", "steps.py:": "other job",
    "file.py:_io_write": "Snakemake's records", "file.py:_io_delete": "Snakemake's records",
}  # fmt: skip


def phase():
    frame, stack = sys._getframe(), []
    while frame:
        stack.append(f"{frame.f_code.co_filename.rpartition('/')[2]}:{frame.f_code.co_name}")
        frame = frame.f_back
    found = (name for mark, name in _PHASES.items() if any(one.startswith(mark) for one in stack))
    return next(found, "between jobs")


def watching(course, story, heard):
    """What a build does first: have `heard` called before each change to the course's folder."""

    def hook(event, given):
        is_write = event == "open" and given[2] & (os.O_WRONLY | os.O_RDWR)
        is_change = (is_write or event in _CHANGES) and not isinstance(given[0], int)
        if is_change and str(given[0]).startswith((str(course.root), "build", ".snakemake")):
            heard(phase())

    def first():
        run.BATCH = 2 if "batches" in story else run.BATCH
        sys.addaudithook(hook)

    return first


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    """A clean build of each kind that a story can end in."""
    made = {}
    for story, files in (("cold", CHECKED), ("edited", CHECKED | EDITS)):
        made[story] = Folder(tmp_path_factory.mktemp(story), files)
        done(made[story], "build")
    made["undone"] = copied(made["cold"], tmp_path_factory.mktemp("undone"))
    for story in ("edited", "undone"):
        done(made[story], "export", "gift")
    methods = {one["method"] for t in ("tides", "waves") for one in made["cold"].claims(t)}
    assert methods >= {"algebra", "run"} and "1 / frequency" in made["cold"].read(
        "build/tasks/period/proof.md"
    )
    return made


def begun(story, clean, parent):
    if "cold" in story:
        return Folder(parent, CHECKED)
    course = copied(clean["undone"], parent)
    for name, content in EDITS.items():
        course.write(name, content)
    return course


@pytest.fixture(scope="module")
def rehearsed(clean, tmp_path_factory):
    @cache
    def changes(story):
        folder = tmp_path_factory.mktemp("rehearsal")
        course = begun(story, clean, folder)
        with (folder / "phases").open("ab", buffering=0) as noted:
            first = watching(course, story, lambda name: noted.write(f"{name}\n".encode()))
            done(course, "build", first=first)
        assert (course.read(run.LOG).count("Building DAG") > 1) == ("batches" in story)
        return Counter((folder / "phases").read_text().splitlines())

    return changes


@pytest.mark.parametrize("seed", range(KILLS))
def test_the_build_after_a_kill_equals_a_clean_one(seed, clean, rehearsed, tmp_path, figures):
    story, chance = STORIES[seed % len(STORIES)], random.Random(seed)
    aim, changes = chance.choice(sorted(rehearsed(story).items()))
    change, calls, seen = chance.randrange(changes), chance.randrange(12), count()

    def heard(name):
        if name == aim and next(seen) == change:
            later = count()
            sys.setprofile(lambda *_: next(later) < calls or os.kill(os.getpid(), signal.SIGKILL))

    course = begun(story, clean, tmp_path)
    assert forked(course, "build", first=watching(course, story, heard)).code == -signal.SIGKILL
    figures.append(f"{aim}: {story}")
    for name in EDITS if "undone" in story else ():
        course.write(name, CHECKED[name])
    done(course, "build", first=watching(course, story, lambda _: None))
    expected = clean[story.split()[0]]
    assert differing(course / "build", expected / "build") == []
    strays = tree(course.root).keys() - tree(expected.root).keys()
    assert [one for one in strays if one.endswith(".partial") or one[:10] != ".snakemake"] == []
