"""Coding exercises in a plan."""

import pytest
from exercise_samples import LEAP, SECRET
from teaching import TIDES, TIDES_OVERLAY, planned

from coursemake.publish.report import plan_markdown

LONG = LEAP.replace(
    id="long", source="tasks/long.yaml", solution="".join(f"x{n} = {n}\n" for n in range(23))
)


def timed(plan):
    """The minutes of each exercise that is done in the lesson, and the homework."""
    moves = ((move.item, step.minutes) for step in plan.steps for move in step.moves)
    inside = [(item, minutes) for item, minutes in moves if item.startswith("code-")]
    return inside, [move.item for move in plan.homework]


def test_what_fits_is_practice_and_the_rest_is_homework(teach):
    taught = teach(TIDES, TIDES_OVERLAY, exercises=[LEAP, LONG])
    plan = planned(taught, 60)
    assert timed(plan) == ([("code-leap", 10)], ["code-long"])
    lesson, homework = plan_markdown(plan).split("## Homework")
    assert "Guided practice: Leap years (10 min)" in lesson
    assert SECRET in lesson
    assert "about 30 minutes" in homework
    assert plan.steps[-1].phase == "reflection"
    assert timed(planned(taught, 60, exercise_count=0)) == ([], ["code-leap", "code-long"])


@pytest.mark.parametrize("notes", [TIDES, "# Dunes\n\nSand.\n"], ids=["full", "thin"])
def test_each_exercise_is_set_once_and_never_hurried(teach, notes):
    taught = teach(notes, exercises=[LEAP, LONG])
    for minutes in (10, 11, 12, 25, 41, 50, 90, 600):
        plan = planned(taught, minutes)
        inside, homework = timed(plan)
        assert sorted([*dict(inside), *homework]) == ["code-leap", "code-long"]
        assert len(inside) + len(homework) == 2
        assert all(given >= {"code-leap": 10, "code-long": 30}[item] for item, given in inside)
        assert sum(step.minutes for step in plan.steps) in (minutes, 0)
    assert not homework
