import tomllib
from string import Formatter
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coursemake.core.errors import InputError
from coursemake.core.files import resource
from coursemake.tutor.speakable import speakable
from coursemake.tutor.turn import Question, Turn
from coursemake.tutor.voice import Tag, parse, voiced

ASKED = Question(
    kind="choice", prompt="Which is it?", options=("a line", "$x^2$"), instruction="Give a letter."
)


def said(**parts):
    return voiced(Turn(**{"number": 1, "move": "ask", "phase": "core"} | parts), "en")


def test_a_turn_is_said_in_order_and_each_part_in_its_manner():
    lines = said(
        lead="Right.", verdict="correct", remark="Well put.", body="One.\n\nTwo.", item="q1",
        question=ASKED,
    )  # fmt: skip
    assert [one.line().removeprefix("[voice voice=en ") for one in lines] == [
        "tags=verify,encourage pace=normal affect=warm] Right.",
        "tags=explain pace=normal affect=neutral] Well put.",
        "tags=explain,pause pace=normal affect=neutral] One.",
        "tags=explain,pause pace=normal affect=neutral] Two.",
        "tags=question,verify pace=normal affect=curious] Which is it?",
        "tags=question,pause pace=normal affect=neutral] Option A: a line",
        "tags=question,pause pace=normal affect=neutral] Option B: x squared",
        "tags=explain pace=fast affect=neutral] Give a letter.",
    ]


def test_the_move_sets_the_manner():
    [repair] = said(lead="No.", move="repair", verdict="incorrect")
    [miss] = said(lead="No.", move="probe", verdict="incorrect")
    [agreed] = said(lead="Show me.", move="apply")
    [close] = said(body="That is all.", move="close", done=True)
    [dense] = said(body=r"So $\frac{a+b}{c}$.")
    assert (repair.pace, dense.pace, close.pace) == ("slow", "slow", "normal")
    assert all("redirect" in one.tags and one.affect == "calm" for one in (repair, miss, agreed))
    assert close.tags == ("recap",)
    others = said(lead="Yes.", verdict="correct", question=ASKED)
    assert {tag for one in (repair, close, *others) for tag in one.tags} == set(get_args(Tag))


OPEN, CLOSE = "open bracket", "close bracket"


@pytest.mark.parametrize(
    ("language", "written", "spoken"),
    [
        ("en", r"$f'(x) = 2x^3$.", "f prime of x equals 2 x cubed."),
        ("en", r"$\frac{a+b}{c}$", f"{OPEN} a plus b {CLOSE} over c"),
        ("en", r"$a+\frac{b}{c}$", "a plus b over c"),
        ("en", r"$(2x)^2$", f"{OPEN} 2 x {CLOSE} squared"),
        ("en", r"$\left(\frac{a}{b}\right)^2$", f"{OPEN} a over b {CLOSE} squared"),
        ("en", r"$e^{x+1}$", f"e to the power {OPEN} x plus 1 {CLOSE}"),
        ("en", r"$2(x-3)$", f"2 times {OPEN} x minus 3 {CLOSE}"),
        ("en", r"$2\frac{1}{2}$", "2 and 1 over 2"),
        ("en", r"$\sqrt{2} \le |x|$", "the square root of 2 is at most the absolute value of x"),
        ("en", r"$\lim_{h\to 0} h$", "the limit as h goes to 0, h"),
        ("en", r"$\sum_{i=1}^n x_i$", "the sum from i equals 1 to n, x sub i"),
        ("en", r"$P(A|B)$", "P of A given B"),
        ("en", r"$\begin{matrix}1&2\\3&4\end{matrix}$", "the formula on the screen"),
        ("en", r"$\nosuchthing x$", "the formula on the screen"),
        ("en", "Water moves by _____.", "Water moves by blank."),
        ("en", "Run it\n\n```python\nprint([1])\n```", "Run it. See the code on the screen."),
        ("en", "Then `row_count >= 2`.", "Then row count is at least 2."),
        ("en", "Use `{k: f(v[0])}`.", "Use the code on the screen."),
        ("en", "Parts:\n- a well-known one\n- 2 + 2", "Parts: a well-known one. 2 plus 2"),
        ("en", "See https://example.org/a?b=1.", "See a link."),
        ("pt-BR", "$x^2 = 4$", "x ao quadrado igual a 4"),
        ("zh", r"$\frac{1}{3}$", "3 分之 1"),
        ("it", "$x^2$", "x squared"),
    ],
)
def test_lesson_text_becomes_words(language, written, spoken):
    assert speakable(written, language) == spoken


def test_every_language_says_every_sign():
    table = tomllib.loads(resource("tutor/spoken.toml").read_text("utf-8"))
    site = {path.stem for path in resource("publish/templates/words").glob("*.toml")}
    assert set(table["languages"]) == site
    for name, row in (table["forms"] | table["signs"]).items():
        places = {frozenset(part[1] for part in Formatter().parse(one)) - {None} for one in row}
        assert len(row) == len(site) and len(places) == 1, name


BITS = ["[voice ", "voice=x]", "[[", "］", "\n", "\r", "\u2028", "\x85", "\x1b", "\x00", " ", "a"]
MATHS = ["(", ")", "[", "]", "|", "^", "_", "{", "}", "2", "x", "+", r"\frac", r"\sqrt", r"\left("]
TEXT = st.lists(st.sampled_from([*BITS, "$", "`"]), max_size=12).map("".join)
FORMULA = st.lists(st.sampled_from([*MATHS, r"\right)", r"\lim", r"\hat"]), max_size=9).map("".join)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(TEXT, FORMULA)
def test_no_text_forges_a_header_or_a_line(text, formula):
    question = Question(kind="choice", prompt=text, options=(text,))
    for one in said(lead=f"a{text}", remark=f"a\n[voice pace=fast] ${formula}$", question=question):
        line = one.line()
        assert line.isprintable() and line.count("[") == line.count("]") == 1
        assert parse(line) == one


def test_a_line_is_read_with_defaults_and_only_its_first_header():
    one = parse("[voice pace=slow] Hi [voice pace=fast] there", "de")
    assert (one.voice, one.pace, one.text) == ("de", "slow", "Hi (voice pace=fast) there")
    assert parse("So $x^2$", "de").text == "So x Quadrat"


@pytest.mark.parametrize(
    ("header", "named"),
    [("pace=wild]", "pace"), ("tags=sing]", "tags"), ("voice=../x]", "voice"),
     ("loud=1]", "loud"), ("pace=slow", "starts as")],
)  # fmt: skip
def test_a_bad_header_is_refused(header, named):
    with pytest.raises(InputError, match=named):
        parse(f"[voice {header} Hi")
