"""Diagnosis, the drill, the bridge and the review, and what the policy does to a lesson."""

import pytest
from tutoring import Talk, asked, right, wrong

from coursemake.core.errors import InputError
from coursemake.tutor import diagnosis

MAPPING = "In my kitchen the heat under a pan changes from one moment to the next in that way"


def knowing(*topics, side=None):
    """A learner who knows these topics, and of any other at most one side."""

    def learner(tutor, turn):
        sides = diagnosis.sides(tutor.catalogue.material(turn.topic))
        partly = side is not None and turn.item in [item.id for item in sides[side]]
        return right(tutor, turn) if turn.topic in topics or partly else "I don't know"

    return learner


@pytest.mark.parametrize(
    ("learner", "gap", "topic"),
    [
        (knowing(), "missing_prerequisite", "slope"),
        (knowing("slope"), "missing_prerequisite", "derivative"),
        (knowing("slope", "derivative"), "new", "integral"),
        (knowing("slope", "derivative", side=0), "formal_gap", "integral"),
        (knowing("slope", "derivative", side=1), "partial_intuition", "integral"),
        (knowing("integral"), "none", "integral"),
    ],
)
def test_a_diagnosis_finds_the_gap_along_the_course_map(tutor, learner, gap, topic):
    talk = Talk(tutor, "diagnose", "integral").play(learner)
    assert (talk.turn.finding.gap, talk.turn.finding.topic) == (gap, topic)
    assert tutor.catalogue.material(topic).title in talk.turn.say
    assert len(talk.turns) <= 12


def test_a_diagnosis_gives_no_hint_and_trusts_what_is_mastered(tutor):
    Talk(tutor, "quiz", "derivative").play()
    talk = Talk(tutor, "diagnose", "integral")
    assert talk.say("hint").item == talk.turns[0].item and "No hints" in talk.turn.lead
    talk.play(knowing())
    assert {turn.topic for turn in talk.turns} == {"integral"}


def test_a_quiz_asks_each_item_once_and_gives_the_score(tutor):
    talk = Talk(tutor, "quiz", "osmosis")
    talk.say(wrong(tutor, talk.turn))
    talk.play(
        lambda tutor, turn: "skip" if asked(tutor, turn).kind == "explain" else right(tutor, turn)
    )
    closed = tutor.catalogue.material("osmosis").closed
    met = {turn.item for turn in talk.turns} - {None}
    assert met > {item.id for item in closed}
    assert f"{len(closed) - 1} of {len(met)}" in talk.turn.say
    assert talk.say("more").done


def test_a_second_quiz_uses_other_numbers(tutor):
    first, second = (Talk(tutor, "quiz", "derivative").play() for _ in "12")
    assert {turn.variant for turn in first.turns} == {0}
    assert {turn.variant for turn in second.turns} == {0, 1}


def bridging(tutor, turn):
    return MAPPING if turn.question.kind == "open" else right(tutor, turn)


def test_a_bridge_to_a_topic_shows_both_sides_and_asks_on_the_other(tutor):
    talk = Talk(tutor, "bridge", "derivative", "Osmosis").play(bridging)
    said = " ".join(turn.say for turn in talk.turns)
    assert "The derivative is the limit" in said and "Osmosis is the net movement" in said
    assert [turn.topic for turn in talk.turns if turn.item] == ["derivative", "osmosis"]
    assert [one.text for one in talk.responses].count(MAPPING) == 2


def test_a_bridge_to_a_field_keeps_the_learners_text_as_text(tutor):
    talk = Talk(tutor, "bridge", "derivative", "cooking {term} <b>").play(bridging)
    assert any("“cooking {term} <b>” plays the part of “derivative”" in t.say for t in talk.turns)
    assert talk.turn.done


@pytest.mark.parametrize(
    ("topic", "other", "message"),
    [("derivative", "osmossis", "'osmosis'"), ("derivativ", "x", "'derivative'"),
     ("slope", "slope", "different"), ("slope", "", "leads to")],
)  # fmt: skip
def test_a_misspelt_topic_is_an_error_with_near_matches(tutor, topic, other, message):
    with pytest.raises(InputError, match=message):
        Talk(tutor, "bridge", topic, other)


def test_a_review_takes_what_is_due_and_puts_it_off(tutor):
    assert Talk(tutor, "review").turn.done
    quiz = Talk(tutor, "quiz", "osmosis")
    missed = quiz.turn.item
    quiz.say(wrong(tutor, quiz.turn))
    quiz.say(right(tutor, quiz.turn))
    known = quiz.turn.item
    quiz.say(right(tutor, quiz.turn))
    assert "next review" in Talk(tutor, "review").turn.say
    tutor.clock.wait(days=1, hours=1)

    def reviewing(tutor, turn):
        return "good" if turn.question.kind == "pick" else right(tutor, turn)

    talk = Talk(tutor, "review").play(reviewing, most=99)
    items = {turn.item for turn in talk.turns}
    assert missed in items and known not in items
    cards = tutor.catalogue.material("osmosis").cards.values()
    first = next(turn for turn in talk.turns if turn.move == "card")
    card = next(one for one in cards if one.front == first.question.prompt)
    assert card.back not in first.say and card.back in talk.turns[first.number + 1].lead
    Talk(tutor, "review").play(reviewing, most=99)
    assert "Nothing is due" in Talk(tutor, "review").turn.say


def lesson_under(tutor, **settings):
    path = tutor.root / "policies/teaching.yaml"
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{name}: {value}\n" for name, value in settings.items()))
    return Talk(tutor, "learn", "osmosis", name=str(settings)).play().turns


@pytest.mark.parametrize(
    ("setting", "sign"),
    [
        ("analogy_density", "bicycle tyre"), ("socratic_ratio", "Limp lettuce"),
        ("formalism", "worked example"), ("retrieval_practice", "5. "),
        ("diagram_bias", "look at the figure"), ("reflection_bias", "Which did you mix up"),
        ("interdisciplinary_bias", "Jam keeps"), ("challenge_rate", "Answer in your own words"),
    ],
)  # fmt: skip
def test_each_setting_of_the_policy_shapes_the_lesson(tutor, setting, sign):
    low, high = (lesson_under(tutor, **{setting: value}) for value in (0, 1.0))
    assert not any(sign in turn.say for turn in low)
    assert any(sign in turn.say for turn in high)
    assert low[-1].mastered and high[-1].mastered
