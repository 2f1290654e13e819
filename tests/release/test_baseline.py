import json
import shutil
from statistics import fmean
from types import SimpleNamespace

import pytest
from courses import FALSE, Folder

from coursemake.adapters.git_files import git
from coursemake.core.files import write
from coursemake.core.governance import Weights
from coursemake.workflow.lab import Lab
from coursemake.workflow.release import baseline

OTHER = Weights(mastery=1, retention=0, transfer=0, engagement=0, confusion=0)


@pytest.fixture(scope="module")
def recorded(released, tmp_path_factory):
    copy = Folder(tmp_path_factory.mktemp("recorded"), {})
    shutil.copytree(released.root, copy.root, dirs_exist_ok=True)
    done = copy.run("bench", "--record", "--seed", 3, "--learners", 100, "--json")
    assert done.json["baseline"] == str(copy / baseline.FILE)
    assert not (copy / "build/release/manifest.json").exists()
    return json.loads(copy.read(baseline.FILE))


@pytest.fixture
def against(bench, recorded):
    """The check, against the baseline with some points added to each topic, or without it."""
    folder, course = bench

    def check(more=None, **changes):
        topics = dict(changes.pop("topics", recorded["topics"]))
        topics |= {topic: topics.get(topic, 0) + points for topic, points in (more or {}).items()}
        written = recorded | {"topics": topics, "score": fmean(topics.values())} | changes
        folder.write(baseline.FILE, json.dumps(written))
        return baseline.benchmark(course, is_whole=True)

    yield check
    (folder / baseline.FILE).unlink()


@pytest.mark.parametrize(
    ("more", "changes", "told"),
    [
        ({}, {}, ""),
        ({"tides": -5}, {}, ""),
        ({"tides": 0.15}, {}, ""),
        ({"tides": 0.25}, {}, "the course fell by 0.1"),
        ({"tides": 1.1, "waves": -9}, {}, "tides fell from"),
        ({"reefs": 3}, {}, "gone or renamed, so they can't be compared: reefs"),
        ({}, {"simulator": "old"}, ""),
        ({"tides": -5}, {"simulator": "old"}, "the simulator changed"),
        ({"tides": -5}, {"learner_model": "old"}, "the learner model changed"),
    ],
)
def test_what_counts_as_a_fall(against, more, changes, told):
    case = against(more, **changes)
    assert told in case.faults[0] and not case.bad_input if told else not case.faults


def test_a_new_topic_is_named_and_not_compared(against, recorded):
    case = against(topics={"tides": recorded["topics"]["tides"]})
    assert not case.faults and "the baseline lacks them: waves" in case.notes[1]


def test_other_weights_hide_no_fall_and_make_none(against, bench):
    lab = Lab(bench[1], {"seed": 3, "learners": 100})
    given = {"topics": {one: lab.score(one, OTHER) for one in ("tides", "waves")}}
    case = against(**given, weights=OTHER.model_dump())
    assert not case.faults and "weights have changed" in case.notes[1]
    assert against({"tides": 2}, **given, weights=OTHER.model_dump()).faults


@pytest.mark.parametrize("changes", [{"format": 2}, {"score": 99}, {"learners": 10**9}])
def test_a_baseline_that_cannot_be_used_is_bad_input(against, changes):
    case = against(**changes)
    assert case.bad_input and "can't be used" in case.faults[0]


@pytest.mark.parametrize("more", [["tides"], ["--dialogue"], ["--policy", "x.yaml"]])
def test_only_the_course_as_it_is_can_be_recorded(released, more):
    done = released.run("bench", "--record", *more)
    assert done.code == 2 and "whole course" in done.err


@pytest.mark.slow
def test_thinner_notes_fail_the_release_until_the_fall_is_recorded(course):
    assert course.run("bench", "--record").code == 0
    assert course.run("release", "--json").json["checks"]["benchmark"] == "passed"
    course.write("topics/waves.md", "# Waves\n\nWe will come to these.\n")
    done = course.run("release")
    assert done.code == 1 and "waves fell from" in done.err
    assert "in place of" in course.run("bench", "--record").out
    assert course.run("release").code == 0
    kept = course.read(baseline.FILE)
    course.write("topics/waves.yaml", FALSE)
    assert course.run("bench", "--record").code == 1 and course.read(baseline.FILE) == kept


def test_a_baseline_that_was_deleted_fails_until_that_is_committed(tmp_path, program):
    def commit():
        for words in (
            ["add", "-A"],
            ["-c", "user.name=t", "-c", "user.email=t@t", "commit", "-mx"],
        ):
            assert git(tmp_path, *words, own=True) is not None

    program("git")
    course, path = SimpleNamespace(root=tmp_path), tmp_path / baseline.FILE
    git(tmp_path, "init", own=True)
    write(path, "{}")
    commit()
    path.unlink()
    assert "is gone" in baseline.benchmark(course, is_whole=True).faults[0]
    commit()
    assert "No baseline" in baseline.benchmark(course, is_whole=True).skipped
