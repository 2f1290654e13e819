"""The policy in force changes only when asked, and every change can be undone."""

import json
import os
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from courses import Folder

from coursemake.core import files
from coursemake.lab.evolution.records import Evolution
from coursemake.lab.scoring import Estimate
from coursemake.publish.policy import Policy
from coursemake.workflow import policies

POLICY, HISTORY = "policies/teaching.yaml", "state/policy/history.json"
WINNER = "build/lab/winner.yaml"
OURS = "\ufeff# Año de 数学\r\nExercise count: 4  # few\r\n\r\nformalism: .50\r\n"
BETTER = {"exercise_count": 3, "socratic_ratio": 0.7}


class Course(Folder):
    def policy(self, *words, code=0):
        done = self.run("policy", *words, "--json")
        assert done.code == code, done.err
        return done.json

    def adopt(self, **settings):
        self.write("mine.yaml", settings)
        return self.policy("adopt", self / "mine.yaml")

    def evolved(self, found, topic="", at=0):
        folder = f"build/lab/topics/{topic}/" if topic else "build/lab/"
        found.replace(topic=topic).save(self / f"{folder}evolution.json")
        self.write(f"{folder}winner.yaml", found.policy.model_dump())
        os.utime(self / f"{folder}winner.yaml", (at, at))

    @property
    def text(self):
        return (self / POLICY).read_bytes().decode() if (self / POLICY).exists() else None


@pytest.fixture
def course(tmp_path):
    made = Course(tmp_path)
    made.write(POLICY, OURS)
    return made


@pytest.fixture(scope="module")
def won(tmp_path_factory):
    """A real evolution of these lessons, given a winner whatever the search found."""
    made = Folder(tmp_path_factory.mktemp("evolved"))
    done = made.run("evolve", "--generations", 1, "--population", 1, "--json")
    assert done.code == 0, done.err
    assert not (made / POLICY).exists()
    assert made.run("policy", "diff", "--json").json["file"] == done.json["policy"]
    return Evolution.load(done.json["trace"]).replace(
        accepted=True, winner="01-01", policy=Policy(**BETTER), gain=Estimate(mean=2, low=1, high=3)
    )


def test_a_winner_changes_only_values_and_is_rolled_back_to_the_byte(course, won):
    course.evolved(won)
    (course / POLICY).chmod(0o640)
    shown = course.policy("diff")
    assert shown["changes"] == {"exercise_count": [4, 3], "socratic_ratio": [0.5, 0.7]}
    assert (shown["gain"], shown["interval"], course.text) == (2, [1, 3], OURS)
    done = course.run("policy", "adopt")
    assert (done.code, done.err) == (0, "")
    assert "not evidence about people" in done.out and "coursemake build" in done.out
    adopted = OURS.replace("4", "3") + "socratic_ratio: 0.7\r\n"
    assert course.text == adopted and stat.S_IMODE((course / POLICY).stat().st_mode) == 0o640
    shutil.rmtree(course / "build")
    shown = course.policy("show")
    assert shown["origin"] == "adopt" and shown["policy"].items() >= BETTER.items()
    assert shown["history"][0]["measured"]["gain"]["mean"] == 2
    kept = course.policy("rollback")["kept"]
    assert course.text == OURS and (course / kept).read_bytes().decode() == adopted
    assert "(rolled back)  adopted 01-01: +2.00" in course.run("policy", "show").out


def test_a_winner_is_refused_when_its_evidence_is_not_about_this_change(course, won):
    def refused(why):
        before = course.text
        assert why in course.policy("adopt", code=1)["error"]
        assert why in course.policy("diff")["refusal"] and course.text == before

    course.evolved(won.replace(accepted=False, policy=won.incumbent))
    refused("accepted no policy")
    course.evolved(won)
    course.write(WINNER, BETTER | {"formalism": 1})
    refused("no longer matches")
    assert course.policy("diff")["gain"] is None
    course.evolved(won)
    course.write(POLICY, "formalism: 0.9\n")
    refused("has changed since")
    course.write(POLICY, BETTER)
    refused("in force already")
    assert course.policy("show")["history"] == []
    course.write("build/lab/evolution.json", "{")
    assert "damaged" in course.policy("adopt", code=2)["error"]


def test_changed_lessons_are_warned_of(course, won):
    course.evolved(won)
    course.write("topics/waves.md", course.read("topics/waves.md").replace("highest", "top"))
    done = course.run("policy", "adopt", "--json")
    assert done.json["adopted"] and done.json["lessons_changed"] and "lessons have" in done.err


def test_the_default_is_the_latest_to_compare_and_never_a_guess_to_adopt(course, won):
    assert "no evolution" in course.policy("adopt", code=2)["error"]
    course.evolved(won, "waves", at=3)
    assert course.policy("adopt")["topic"] == "waves"
    course.policy("rollback")
    course.evolved(won, "tides", at=2)
    told = course.policy("adopt", code=2)["error"]
    assert "tides/winner.yaml" in told and "waves/winner.yaml" in told
    course.evolved(won, at=1)
    assert course.policy("diff")["topic"] == "waves"
    done = course.run("policy", "adopt", "--json")
    assert done.json["topic"] == "" and "waves/winner.yaml" in done.err


def test_rollback_steps_back_to_no_file_and_never_silently_over_an_edit(course):
    (course / POLICY).unlink()
    assert course.adopt(formalism=0.1)["tested"] is False
    first = course.text
    course.write(POLICY, edited := first + "# Mine.\n")
    assert course.policy("show")["origin"] == "edited"
    course.adopt(formalism=0.2)
    assert course.adopt(formalism=0.2)["adopted"] is False
    assert course.policy("rollback")["undone"] == 2 and course.text == edited
    assert "--force" in course.policy("rollback", code=1)["error"] and course.text == edited
    course.write(POLICY, b"broken: [\xff")
    kept = course.policy("rollback", "--force")["kept"]
    assert course.text is None and (course / kept).read_bytes() == b"broken: [\xff"
    assert "no change" in course.policy("rollback", code=1)["error"]
    shown = course.policy("show")
    assert shown["origin"] == "default"
    assert [step["rolled_back"] for step in shown["history"]] == [True, True, False, False]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("formalism:  # later", "formalism: 0.9  # later"),
        ("# Only this.", "# Only this.\nformalism: 0.9\n"),
        ("# Mac\rdiagram-bias: 0.5\r", "# Mac\rdiagram-bias: 0.5\rformalism: 0.9\r"),
        ('{"format": 1}', '{formalism: 0.9, "format": 1}'),
        ("---\n  format: 1\n...\n", "---\n  format: 1\n  formalism: 0.9\n...\n"),
        ("diagram_bias: &same 0.5\nformalism: *same\n", None),
    ],
)
def test_a_file_keeps_its_form_or_is_left_alone(course, before, after):
    course.write(POLICY, before)
    course.write("mine.yaml", "Formalism: .9")
    course.policy("adopt", course / "mine.yaml", code=0 if after else 2)
    assert course.text == (after or before)


@pytest.mark.parametrize("rolling_back", [False, True])
@pytest.mark.parametrize("writes", range(5))
def test_a_crash_at_any_write_leaves_a_history_that_agrees_with_the_file(
    course, writes, rolling_back
):
    course.adopt(formalism=0.1)
    versions, write, left = [OURS, course.text], files.keep, iter(range(writes))

    def dying(path, content):
        if next(left, None) is None:
            raise KeyboardInterrupt
        write(path, content)

    with mock.patch.object(files, "keep", dying), pytest.raises(KeyboardInterrupt):
        if rolling_back:
            policies.roll_back(course.root, force=False)
        else:
            policies.change(course.root, lambda now: now.replace(formalism=0.2), "set")
    if course.text != versions[-1]:
        versions = versions[:-1] if rolling_back else [*versions, course.text]
    for earlier in reversed(versions[:-1]):
        course.policy("rollback")
        assert course.text == earlier
    assert "no change" in course.policy("rollback", code=1)["error"] and course.text == OURS


def test_changes_at_once_are_all_kept(course):
    def more(_):
        policies.change(
            course.root, lambda now: now.replace(exercise_count=now.exercise_count + 1), "set"
        )

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(more, range(4)))
    assert course.text == OURS.replace("4", "8") and len(course.policy("show")["history"]) == 4


def test_bad_files_are_named_and_change_nothing(course, tmp_path):
    course.adopt(formalism=0.1)
    adopted, history = course.text, json.loads(course.read(HISTORY))
    course.write("mine.yaml", "\nformalism: 2\n")
    assert "mine.yaml:2" in course.policy("adopt", course / "mine.yaml", code=2)["error"]
    course.write(f"state/policy/{history['steps'][0]['before']}", "formalism: 1\n")
    assert "was changed" in course.policy("rollback", code=1)["error"]
    course.write(HISTORY, json.dumps(history | {"format": 2}))
    assert HISTORY in course.policy("rollback", code=2)["error"] and course.text == adopted
    empty = Course(tmp_path / "empty", {})
    assert "not a course" in empty.policy("rollback", code=2)["error"]
    assert not list(empty.root.iterdir())
