"""The learner record, as the coach reads it and starts conversations in it."""

import getpass
from datetime import timedelta

import pytest
from tutoring import Clock, Talk, built, tutor_in

from coursemake.core.coaching import Action, ServiceError, Window
from coursemake.tutor.response import Response
from coursemake.workflow.coach_course import Learning

LESSON = Action(effector="lesson", text="", target="slope")
REVIEW = Action(effector="review", text="")


def read(root, clock, learner=None):
    return {one.ref: one for one in Learning(root, learner).read(Window(clock(), clock()))}


def test_day_one_has_the_topics_in_order_and_makes_no_record(tmp_path):
    root = built(tmp_path)
    found = read(root, Clock())
    assert {(one.kind, one.value) for one in found.values()} == {("topic", None)}
    assert [*found].index("topic/slope") < [*found].index("topic/derivative")
    assert "builds on “The slope of a line”" in found["topic/derivative"].text
    assert found["topic/derivative"].needs == ("slope",)
    assert "The slope of a line" in Learning(root).describe(LESSON)
    with pytest.raises(ServiceError, match="no topic"):
        Learning(root).perform(LESSON.replace(target="gone"), "20300107-0", again=False)
    assert not (root / "state").exists()


def test_an_unbuilt_course_names_the_cure(tmp_path):
    with pytest.raises(ServiceError, match="not built; run `coursemake build`"):
        read(tmp_path, Clock())


def test_the_only_learner_has_reviews_weak_concepts_and_mastered_topics(tmp_path):
    tutor = tutor_in(tmp_path)
    learner = Talk(tutor, "learn", "slope").play().learner
    usual = {"at": tutor.clock(), "topic": "lists", "kind": "choice", "guess": 0.5}
    for one in (
        Response(entry="a", concept="Index", verdict="incorrect", misconception="From 1.", **usual),
        Response(entry="b", concept="slice", verdict="correct", **usual),
    ):
        tutor.record.add(learner, one)
    assert not any(one.kind == "reviews" for one in read(tutor.root, tutor.clock).values())
    tutor.clock.wait(days=5)
    found = read(tutor.root, tutor.clock)
    reviews = found["reviews/2030-01-12"]
    assert reviews.due == tutor.clock() - timedelta(days=4)
    assert reviews.concern == "reviews piling up"
    assert f"{reviews.value:.0f}" in Talk(tutor, "review").turn.say
    assert [one.name for one in found.values() if one.kind == "weak"] == ["From 1.", "Index"]
    assert "finished/slope" in found and "topic/slope" not in found
    assert "builds on" not in found["topic/derivative"].text
    other = read(tutor.root, tutor.clock, "another")
    assert "topic/slope" in other and "no learner “another”" in other["learner"].text
    assert "learner" not in read(tutor.root, tutor.clock, learner.name)
    assert tutor.record.learners() == [learner]


def test_a_lesson_is_started_once_and_says_how_to_go_on(tmp_path):
    tutor = tutor_in(tmp_path)
    own = Learning(tutor.root, None, tutor.clock)
    done = own.perform(LESSON, "20300107-0", again=False)
    assert done.text.endswith("`coursemake learn slope`.") and done.ref == "/lessons/slope.html"
    assert own.perform(LESSON, "20300107-1", again=False) == done
    assert len(tutor.transcripts.of(tutor.record.named(getpass.getuser()))) == 1
    other = Learning(tutor.root, "learner one", tutor.clock)
    learner = Talk(tutor, "learn", "slope").play().learner
    assert "nothing left" in other.perform(LESSON, "20300107-2", again=True).text
    assert len(tutor.transcripts.of(learner)) == 1
    tutor.clock.wait(days=2)
    done = other.perform(REVIEW, "20300109-3", again=False)
    assert "`coursemake review --learner 'learner one'`" in done.text and done.ref == "/app/review"
