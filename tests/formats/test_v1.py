"""A course of format 1 opens whole. `v1/` is frozen: when one of these fails, mend the product.

Coursemake 0.1.0 wrote it, from scripted models, simulated learners and model-made sign-offs. It has
its own copy of the prompts, since a reply is recorded for a prompt's text.
"""

import json
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
import yaml
from coaching import Clock, opened
from courses import Folder, tree
from provider import serving
from tutoring import right

from coursemake.core.files import digest
from coursemake.tutor import privacy
from coursemake.tutor.database import MIGRATIONS
from coursemake.tutor.record import FILE
from coursemake.tutor.service import Tutor
from coursemake.workflow.course import Course
from coursemake.workflow.release import baseline

V1 = Path(__file__).parent / "v1"
FROZEN = "5731b147456b0ecb53a3575f8b172521"
SOON_AFTER = datetime(2026, 12, 29, 20, tzinfo=UTC)
TOPICS = ("air", "tides", "waves")


def stored(root):
    return {name: content for name, content in tree(root).items() if content is not None}


def copied(parent, source=V1):
    course = Folder(parent, {})
    shutil.copytree(source, course.root, dirs_exist_ok=True)
    return course


def replayed(course, *targets):
    """Build, with a provider that has nothing to say."""
    with serving([]) as server:
        course.environment |= server.environment
        done = course.build(*targets)
    assert server.requests == [], done.err
    return course


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    made = ("lesson.json", "quiz.json", "cards.json", "map.json", "animation/manifest.json")
    paths = (f"build/lessons/{topic}/{name}" for topic in TOPICS for name in made)
    return replayed(copied(tmp_path_factory.mktemp("v1")), "build/outline.json", *paths)


@pytest.fixture
def course(built, tmp_path):
    return copied(tmp_path, built.root)


@pytest.fixture
def tutor(course):
    made = Tutor(course.root, Clock(SOON_AFTER))
    yield made
    made.record.database.close()


def standing(course, topic):
    return {one["text"]: (one["status"], one["method"]) for one in course.claims(topic)}


def test_the_course_is_as_it_was_frozen():
    assert digest(*(part for file in sorted(stored(V1).items()) for part in file)) == FROZEN


def test_each_kind_of_sign_off_still_applies(built):
    signed, tides = ("verified", "signoff"), standing(built, "tides")
    assert tides["The Moon raises the tides."] == signed
    assert tides["High water comes about every twelve hours."] == signed
    assert tides["The wind makes the tides."] == ("unverified", "signoff")
    assert tides["Lakes have tiny tides."][0] == "unverified"
    lesson = built.read("build/lessons/tides/lesson.json")
    assert "twelve hours" in lesson and "six hours" not in lesson and "wind" not in lesson
    assert "is like a crowd" in built.read("build/lessons/air/lesson.json")
    assert {status for status, _ in standing(built, "waves").values()} == {"verified"}
    assert "highest point" in built.read("build/lessons/waves/cards.json")


def test_a_draft_and_its_verdicts_replay(built):
    items = json.loads(built.read("build/lessons/air/quiz.json"))["items"]
    [asked] = (item for item in items if "candle" in item["prompt"])
    assert [one["text"] for one in asked["options"] if one["correct"]] == ["The air rises."]
    [claim] = (one for one in built.claims("air") if one["id"] in asked["claims"])
    assert (claim["status"], claim["evidence"]["judge"]) == ("verified", "openai/judge")


def test_a_task_and_a_cascade_replay_to_the_patch_that_they_had(course, program):
    program("bwrap")
    folders = ["build/tasks/add", "build/tasks/hand-on"]
    replayed(course, *(f"{folder}/result.json" for folder in folders))
    [patch] = V1.glob("state/traces/*-add-*.patch")
    for folder in folders:
        assert json.loads(course.read(f"{folder}/result.json"))["state"] == "completed"
        assert course.read(f"{folder}/patch.diff") == patch.read_text("utf-8")
    assert stored(V1).items() <= stored(course.root).items()


def test_the_traces_verify(course):
    paths = [*course.root.glob("state/traces/*.jsonl"), *course.root.glob("state/traces/*/*")]
    found = [course.run("trace", "verify", path, "--json").json for path in paths]
    assert [one["faults"] for one in found if not one["ok"]] == []
    ends = sorted(str(one["state"]) for one in found)
    assert ends == ["None", *["completed"] * 6, "verification_failed"]
    story = course.run("trace", "show", "hand-on").out
    assert "A cascade of 3 conversations" in story and "Mend add." in story


def test_the_record_gives_the_same_figures_under_the_fitted_model(tutor):
    one, two = tutor.record.learners()
    held, other = privacy.export(tutor, one), privacy.export(tutor, two)
    assert (held.learner, other.learner) == ("learner one", "learner two")
    marked = [(r.text, r.verdict) for r in held.responses if r.entry == "blank-term-tide"]
    assert marked == [("marmalade", "incorrect"), ("tide", "correct")]
    [tides] = held.mastery
    assert [point.mastery for point in tides.history] == pytest.approx([0.11974752, 0.48778936])
    assert (tides.ready, tides.right, tides.answers) == (True, 1, 4)
    due = [(s.entry, s.due.day) for s in (*held.schedule, *other.schedule)]
    assert due == [("blank-term-tide", 30), ("card-term-wave", 31)]
    assert [given.note for given in held.feedback] == ["Why twice a day?"]
    assert not tutor.record.add(two, other.responses[0], "phone-1")


def test_what_is_scheduled_is_still_in_the_lessons(built):
    assert '"blank-term-tide"' in built.read("build/lessons/tides/quiz.json")
    assert '"card-term-wave"' in built.read("build/lessons/waves/cards.json")


def test_the_conversation_goes_on_from_its_open_question(tutor):
    learner = tutor.record.named("learner one")
    conversation = tutor.start(learner, "learn", "tides")
    turn = tutor.last(conversation)
    assert (turn.number, turn.item) == (4, "repair-4894-statement-e2c7f63e")
    asked, answer = turn.item, "They happen every month, whenever the range is at its widest."
    turn = tutor.reply(learner, conversation.id, answer).turn
    assert (asked, answer) in [(r.entry, r.text) for r in tutor.record.responses(learner)]
    while not turn.done and turn.number < 60:
        turn = tutor.reply(learner, conversation.id, right(tutor, turn)).turn
    assert turn.done


def test_the_policy_rolls_back_to_its_earlier_file(course):
    assert course.run("policy", "show", "--json").json["policy"]["exercise_count"] == 3
    assert course.run("policy", "rollback").code == 0
    assert yaml.safe_load(course.read("policies/teaching.yaml"))["exercise_count"] == 4


def test_the_release_compares_the_lessons_with_the_baseline(course):
    case = baseline.benchmark(Course(course.root), is_whole=True)
    assert not case.bad_input
    assert "and was 2.30: 3 topics, 1,000 simulated learners, seed 0" in case.notes[0]


def test_the_coach_remembers_what_was_dismissed_and_what_was_done(course):
    coach = opened(course.root, Clock(SOON_AFTER))
    assert coach.desk.get("c2e458b8").reason == "Not this week"
    proposed = " ".join(one.text for one in coach.propose().proposals)
    assert "swell" in proposed and "currents" not in proposed
    assert coach.confirm("7490aae9").state == "taken"
    assert course.read("inbox.md").count("Ask about tide tables") == 1


def test_building_and_reading_rewrite_nothing(course):
    for command in ("progress --class", "policy show", "trace", "coach list"):
        assert course.run(*command.split()).code == 0
    before, after = stored(V1), stored(course.root)
    if len(MIGRATIONS) > 1:
        del before[FILE]
    assert [name for name in before if before[name] != after.get(name)] == []
    assert {name for name in after if name.startswith("replies/")} <= before.keys()
