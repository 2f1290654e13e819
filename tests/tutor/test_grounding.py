import pytest

from coursemake.tutor.grounding import misquotes
from coursemake.tutor.service import Reply
from coursemake.tutor.sitting import Occasion
from coursemake.tutor.turn import Turn

POINT = "Turgor is the pressure of a cell's contents against its wall."


@pytest.mark.parametrize(
    ("reason", "sentence", "dropped"),
    [
        ("open", "The lesson adds that the contents press against the wall.", False),
        ("open", "The lesson adds that pressure is crucial for keeping shape and function.", True),
        ("open", "You described a tyre, which keeps its shape when it is pumped up.", False),
        ("stuck", "You mentioned turgor.", True),
        ("stuck", "What happens to a balloon as you fill it?", False),
    ],
)
def test_a_remark_may_report_only_what_was_said(reason, sentence, dropped):
    occasion = Occasion(reason, "osmosis", "What is turgor like?", (POINT,))
    reply = Reply("c", Turn(number=1, move="ask", phase="core"), "a tyre", occasion=occasion)
    assert misquotes(sentence, reply) == dropped
