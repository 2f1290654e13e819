"""The schedule is the library's, whatever the order in which answers arrive."""

import secrets
from datetime import UTC, datetime, timedelta, timezone

import fsrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursemake.tutor.record import Record
from coursemake.tutor.response import Response
from coursemake.tutor.schedule import scheduled

START = datetime(2030, 1, 7, tzinfo=UTC)
GOOD, AGAIN = fsrs.Rating.Good, fsrs.Rating.Again
RIGHT, WRONG = {"verdict": "correct"}, {"verdict": "incorrect"}
MEANINGS = [
    (RIGHT, GOOD),
    (WRONG, AGAIN),
    (RIGHT | {"aided": True}, AGAIN),
    ({"verdict": "shown"}, AGAIN),
    ({"verdict": "unsure"}, None),
    *(({"rating": one.name.lower()}, one) for one in fsrs.Rating),
]


def answer(hours, fields):
    usual = {"topic": "slope", "kind": "cloze", "entry": "a"}
    return Response(at=START + timedelta(hours=hours), **usual | fields)


def by_the_library(reviews):
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card = fsrs.Card(card_id=1)
    for hours, rating in reviews:
        card, _ = scheduler.review_card(card, rating, START + timedelta(hours=hours))
    return (card.due, card.stability, card.difficulty) if reviews else None


def ours(responses):
    due = scheduled(responses)
    return due and (due.due, due.stability, due.difficulty)


@given(st.lists(st.tuples(st.integers(8, 2000), st.sampled_from(MEANINGS)), max_size=10))
def test_spaced_answers_are_scheduled_as_the_library_does(steps):
    hours, responses, reviews = 0, [], []
    for gap, (fields, rating) in steps:
        hours += gap
        responses.append(answer(hours, fields))
        reviews += [(hours, rating)] if rating else []
    assert ours(responses) == by_the_library(reviews)


@pytest.mark.parametrize(
    ("answers", "reviews"),
    [
        ([RIGHT, RIGHT, RIGHT], [(0, GOOD)]),
        ([WRONG, RIGHT], [(0, AGAIN)]),
        ([WRONG, WRONG, RIGHT | {"aided": True}], [(0, AGAIN)]),
        ([RIGHT, WRONG, WRONG], [(0, GOOD), (1, AGAIN)]),
        ([WRONG | {"probe": True}, RIGHT, RIGHT], [(0, AGAIN), (1, GOOD)]),
    ],
)
def test_a_quick_repeat_counts_only_as_a_first_lapse_or_after_a_probe(answers, reviews):
    assert ours(map(answer, range(3), answers)) == by_the_library(reviews)


def test_a_time_in_another_zone_is_the_same_instant():
    one = answer(0, RIGHT)
    there = one.replace(at=one.at.astimezone(timezone(timedelta(hours=9))))
    assert ours([there]) == by_the_library([(0, GOOD)])


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    return Record(tmp_path_factory.mktemp("record"))


ANSWERS = st.builds(
    lambda hours, meaning, kind, probe: answer(hours, meaning[0] | {"kind": kind, "probe": probe}),
    st.sampled_from([0, 1, 7, 8, 30, 200]),
    st.sampled_from(MEANINGS),
    st.sampled_from(["cloze", "cloze", "card"]),
    st.booleans(),
)


@given(st.lists(ANSWERS, min_size=2, max_size=8), st.data())
def test_answers_that_arrive_late_and_twice_give_the_same_schedule(record, answers, data):
    timely = list(enumerate(sorted(answers, key=lambda one: one.at)))
    schedules = []
    with record.database.writing():
        for arrivals in (timely, data.draw(st.permutations(timely * 2))):
            learner = record.learner(secrets.token_hex(8))
            added = [record.add(learner, one, str(key)) for key, one in arrivals]
            assert sum(added) == len(answers)
            schedules.append(record.schedule(learner))
    apart = ([one for one in answers if one.kind == kind] for kind in ("cloze", "card"))
    assert schedules[0] == schedules[1]
    assert set(schedules[0]) == set(map(scheduled, apart)) - {None}
