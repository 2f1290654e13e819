from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from coursemake.lessons.items import Item
from coursemake.tutor import mastery
from coursemake.tutor.response import Response

START = datetime(2030, 1, 7, tzinfo=UTC)
ITEMS = [
    Item(
        id=name, kind="numeric", prompt=name, answer="1", claims=("c",), feedback="f", source="s",
        origin="author",
    )
    for name in "abcdef"
]  # fmt: skip


def response(entry, verdict="correct", hours=0, **more):
    known = {"topic": "t", "kind": "numeric", "guess": 0.08} | more
    return Response(at=START + timedelta(hours=hours), entry=entry, verdict=verdict, **known)


RESPONSES = st.builds(
    response, st.sampled_from("abcdef"),
    st.sampled_from(["correct", "incorrect", "unsure", "shown"]),
    st.integers(0, 100), kind=st.sampled_from(["numeric", "choice", "explain"]),
    guess=st.sampled_from([0.08, 0.25, 0.5]), aided=st.booleans(), probe=st.booleans(),
)  # fmt: skip
HISTORIES = st.lists(RESPONSES, max_size=12).map(lambda all: sorted(all, key=lambda one: one.at))


@given(HISTORIES, RESPONSES)
def test_only_an_unaided_right_answer_raises_mastery_and_unsure_never_lowers_it(history, last):
    last = last.replace(at=START + timedelta(hours=104))
    before, after = mastery.chance(history), mastery.chance([*history, last])
    if last.verdict == "unsure" or (last.verdict == "correct" and last.aided):
        assert after == before
    else:
        assert after >= before if last.verdict == "correct" else after <= before


def test_a_right_answer_follows_bayes_rule():
    assert round(mastery.chance([response("a", guess=0.25)]), 4) == round(0.17 / (0.17 + 0.2), 4)


def test_one_question_answered_day_after_day_is_not_mastery():
    history = [response("a", hours=24 * day) for day in range(9)]
    assert mastery.standing(history, ITEMS) == (0.99, 1, 4, False)


def test_mastery_is_lost_when_the_answers_turn_wrong():
    history = [response(name) for name in "abcd"]
    assert mastery.standing(history, ITEMS).mastered
    assert not mastery.standing([*history, response("a", "incorrect", 48)], ITEMS).mastered


def test_a_missed_probe_may_be_made_good_unless_it_had_two_options():
    for guess, secured in ((0.25, {"a"}), (0.5, set())):
        missed = response("a", "incorrect", probe=True, guess=guess)
        assert mastery.secured([missed, response("a", guess=guess)]) == secured


def test_items_that_the_quiz_has_lost_do_not_count():
    assert mastery.standing([response(name) for name in "wxyz"], ITEMS).right == 0


def test_lucky_choices_alone_are_not_mastery_where_answers_can_be_typed():
    options = ({"text": "a", "correct": True}, {"text": "b", "correct": False})
    choices = [Item(**dict(one) | {"kind": "choice", "options": options}) for one in ITEMS[:4]]
    history = [response(name) for name in "abcd"]
    assert not mastery.standing(history, [*choices, *ITEMS[4:]]).mastered
    assert mastery.standing([*history, response("e")], [*choices, *ITEMS[4:]]).mastered
