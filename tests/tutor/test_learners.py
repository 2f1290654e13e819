"""Scripted learners take whole lessons."""

import learners
import pytest
from tutoring import TOPICS, Talk, asked, right, tutor_in, wrong

from coursemake.core import text


@pytest.fixture(scope="module")
def tutor(tmp_path_factory):
    return tutor_in(tmp_path_factory.mktemp("learners"))


@pytest.mark.parametrize("topic", ["derivative", "osmosis", "recursion"])
@pytest.mark.parametrize("learner", learners.IDLE)
def test_an_idle_learner_never_reaches_mastery(tutor, topic, learner):
    talk = Talk(tutor, "learn", topic, name=learner.__name__).play(learner, most=40)
    assert len(talk.turns) > 15
    assert not any(turn.mastered for turn in talk.turns)
    assert max(turn.mastery for turn in talk.turns) < 0.6


@pytest.mark.parametrize("topic", TOPICS)
def test_a_good_learner_goes_through_every_phase_to_mastery(tutor, topic):
    talk = Talk(tutor, "learn", topic, name="good").play()
    assert talk.turn.done and talk.turn.mastered and len(talk.turns) < 25
    phases = list(dict.fromkeys(turn.phase for turn in talk.turns))
    wanted = ["diagnose", "intuition", "core", "practice", "reconstruction", "transfer", "close"]
    assert phases == wanted


@pytest.mark.parametrize("topic", TOPICS)
def test_mastery_can_be_earned_on_gradable_items_alone(tutor, topic):
    talk = Talk(tutor, "learn", topic, name="terse")
    talk.play(learners.knows_items_only, lambda talk: talk.turn.mastered, most=25)
    assert talk.turn.mastered
    assert {one.kind for one in talk.responses if one.topic == topic}.isdisjoint(
        {"explain", "open"}
    )


@pytest.mark.parametrize("topic", TOPICS)
def test_no_turn_holds_the_word_that_its_gap_asks_for(tutor, topic):
    talk = Talk(tutor, "learn", topic, name="reader").play()
    quiz = Talk(tutor, "quiz", topic, name="quizzed").play()
    gaps = [(turn, asked(tutor, turn)) for turn in talk.turns + quiz.turns if turn.item]
    gaps = [(turn, item) for turn, item in gaps if item.kind == "cloze" and turn.number]
    assert gaps
    for turn, item in gaps:
        told = " ".join(text.words(f"{turn.lead} {turn.body}"))
        assert f" {' '.join(text.words(item.answer))} " not in f" {told} "


def test_a_learner_who_is_always_wrong_is_taught_and_never_rises(tutor):
    def errs(tutor, turn):
        item = asked(tutor, turn)
        return wrong(tutor, turn) if item and item.kind != "explain" else right(tutor, turn)

    talk = Talk(tutor, "learn", "osmosis", name="lost").play(errs, most=90)
    chances = [turn.mastery for turn in talk.turns]
    assert chances == sorted(chances, reverse=True)
    assert talk.turn.done and "not mastered" in talk.turn.say
    assert any("Osmosis is the net movement" in turn.body for turn in talk.turns[:6])


def test_answers_copied_from_solutions_count_only_after_a_rest(tmp_path):
    tutor = tutor_in(tmp_path)
    Talk(tutor, "quiz", "roman-republic").play(learners.begs)
    assert not Talk(tutor, "learn", "roman-republic").play().turn.mastered
    tutor.clock.wait(days=1)
    assert Talk(tutor, "learn", "roman-republic").play().turn.mastered
