"""Answers in sentences. The messages are model-written and model-labelled."""

import shutil

import pytest
from tutoring import CHECKOUT, make

from coursemake.lessons.grading.key import Option
from coursemake.lessons.items import Item
from coursemake.tutor.catalogue import Catalogue
from coursemake.tutor.gist import marked, put_forward

BELIEF = "A false belief."
FORCE = "_____ is the upward force that a liquid exerts on an object in it."
BAR = "A bar has a density of 8 g/cm³. You cut it in half. What is the density of one half?"


@pytest.fixture(scope="module")
def material(tmp_path_factory):
    root = tmp_path_factory.mktemp("gist")
    (root / "topics").mkdir()
    for path in (CHECKOUT / "topics").glob("osmosis*"):
        shutil.copy(path, root / "topics")
    return Catalogue(make(root)).material("osmosis")


def item(kind, prompt, right, *wrong, **more):
    others = tuple(Option(text=one, correct=False, misconception=BELIEF) for one in wrong)
    if kind == "choice":
        more["options"] = (Option(text=right, correct=True), *others)
    else:
        more |= {"answer": right, "traps": others}
    return Item.model_construct(kind=kind, prompt=prompt, id="q", **more)


PAIRS = [
    ("cloze", FORCE, "upthrust", "weight", [
        "the {} force", "{} is the upward force", "the upward force is {}", "pretty sure its {}",
        FORCE.replace("_____", "{}"), "{} because it pushes", "{} not friction", "{} right?",
        "drag, no wait {}", "{}, we did it last week", "its not drag, its {}",
    ]),
    ("cloze", "Use the _____ library.", "`numpy`", "`pandas`", [
        "the {} library", "you should use {}", "Use the {} library.",
    ]),
    ("numeric", BAR, "8", "4", [
        "the density of one half is {}", "16 x 0.5 = {}", "{} because it is the same stuff",
        "2+2=5, 5+1={}", "you cut it so {}", "{} not 16",
    ]),
    ("numeric", "Solve $2(x+5)=4$.", "-3", "7", ["2x+10=4 so 2x=-6 so x={}", "2x=-6, x={}"]),
    ("algebra", "Expand $(x+3)^2$.", "x^2+6*x+9", "x^2+9", [
        "(x+3)(x+3) = {}", "it expands to {}", "i got {} because you square it",
    ]),
    ("choice", "What happens to the log?", "It floats", "It sinks",
     ["pretty sure {}", "{} cos its wood"]),
    ("choice", "What is the slope?", "$-3$", "$3$", ["-12/4 = {}", "the slope is {}"]),
]  # fmt: skip
DENIALS = ["not {}", "it isn't {}", "i dont think its {}", "anything but {}", "{} is wrong"]


@pytest.mark.parametrize(("kind", "prompt", "one", "other", "frames"), PAIRS)
def test_the_reading_is_the_same_whichever_is_right(material, kind, prompt, one, other, frames):
    for right, wrong in ((one, other), (other, one)):
        asked = item(kind, prompt, right, wrong)
        for frame in frames:
            assert marked(material, asked, frame.format(right)).verdict == "correct", frame
            missed = marked(material, asked, frame.format(wrong))
            assert (missed.verdict, missed.misconception) == ("incorrect", BELIEF), frame


@pytest.mark.parametrize(("kind", "prompt", "right", "wrong"), [pair[:4] for pair in PAIRS])
def test_what_puts_nothing_forward_is_invalid(material, kind, prompt, right, wrong):
    messages = [frame.format(right) for frame in DENIALS]
    messages += [f"{right} or {wrong}", prompt, "", "so " * 150, f"{right} " + "and so on " * 50]
    messages += ["we havent done this", "can u help", "this is boring", "my brother is 8"]
    asked = item(kind, prompt, right, wrong)
    verdicts = {one: marked(material, asked, one) for one in messages}
    assert {one: v for one, v in verdicts.items() if v.verdict != "invalid" or not v.reason} == {}


CASES = [
    (item("choice", "One that does not elicit a response is a(n) _____.", "neutral stimulus",
          "conditioned stimulus", "unconditioned stimulus"),
     ["neutral", "A because it doesnt do anything yet", "the first one", "a right?",
      "One that does not elicit a response is a neutral stimulus"],
     ["conditioned", "gonna go with c"], ["stimulus", "a and b", "i have 2 questions"]),
    (item("choice", "What happens?", "The mean rises, and the median stays.",
          "The median rises, and the mean stays."),
     ["the mean rises"], ["the median rises"], ["not the mean rises, and the median stays"]),
    (item("choice", "What happens to the log?", "It floats", "It sinks"),
     ["floats", "it will float"], ["the log sinks"], ["it wont float", "b it floats"]),
    (item("cloze", FORCE, "upthrust"), ["upthrust :)"], ["asdfgh", "air resistance"],
     ["upthrust, weight, drag", "upthrust weight drag", "upthrust? no", FORCE[6:]]),
    (item("cloze", "The law of _____ sets prices.", "supply and demand"),
     ["pretty sure its supply and demand"], ["cost and price"], ["supply"]),
    (item("cloze", "The _____ operator negates.", "not"),
     ["not", "pretty sure its not"], ["and"], []),
    (item("cloze", "Yesterday she _____ home.", "went"), [], ["was going", "did"], ["can i go"]),
    (item("cloze", "El _____ guarda los datos.", "disco duro", language="es"),
     ["pues el disco duro porque guarda"], ["pues la memoria"],
     ["no es el disco duro", "esto es aburrido"]),
    (item("cloze", "液体对物体向上的力叫_____。", "浮力", language="zh"),
     ["我觉得是浮力"], ["我觉得是重力"], ["不是浮力"]),
    (item("numeric", "Solve $2(x+5)=4$.", "-3"), ["x is -3"], [],
     ["2x=-6", "x=3, x=-3", "less than -3", "not x = -3", "give me 2 secs"]),
    (item("algebra", "Solve $x^2=4$.", "x = 2 or x = -2"),
     ["square root it so x=2 or x=-2"], ["square root it so x=2"], []),
    (item("order", "Order them.", "B, C, A", steps=("eat", "buy", "cook")),
     ["first b, then c and finally a"], ["it goes a b c"], ["b c after a", "not b c a"]),
]  # fmt: skip


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0].prompt[:20])
def test_messages_get_their_verdicts(material, case):
    asked, *groups = case
    verdicts = zip(("correct", "incorrect", "invalid"), groups, strict=True)
    wanted = {one: verdict for verdict, group in verdicts for one in group}
    assert {one: marked(material, asked, one).verdict for one in wanted} == wanted


def test_a_part_of_the_key_asks_for_the_whole(material):
    asked = item("cloze", "The _____ links them.", "fundamental theorem of calculus")
    verdict = marked(material, asked, "fundamental theorem")
    assert verdict.verdict == "invalid"
    assert "whole term" in verdict.reason


def test_a_paste_of_the_lesson_is_no_answer(material):
    claims = [claim.text for claim in material.lesson.claims[:2]]
    gaps = [one for one in material.closed if one.kind == "cloze"]
    assert gaps
    for asked in gaps:
        pasted = " ".join([material.claims[asked.claims[0]].text, *claims])
        assert marked(material, asked, pasted).verdict == "invalid"


def test_the_answer_that_was_found_can_be_had(material):
    asked = item("choice", "What happens?", "It floats", "It sinks")
    assert put_forward(material, asked, "b because its heavy") == "It sinks"
