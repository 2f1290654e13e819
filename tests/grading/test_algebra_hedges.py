"""An expression is read past the hedges, fillers and emoji around it."""

import pytest

from coursemake.lessons.grading.grade import grade
from coursemake.lessons.grading.key import Gradable


@pytest.mark.parametrize(
    "frame", ["{} 😀", "{} :)", "ok so {}", "{} i think", "y is {}", "{} right?"]
)
def test_a_frame_changes_no_verdict(frame):
    item = Gradable(kind="algebra", prompt="Differentiate $x^2 + x$.", answer="2*x + 1")
    assert grade(item, frame.format("2x+1")).verdict == "correct"
    assert grade(item, frame.format("2x-1")).verdict == "incorrect"
