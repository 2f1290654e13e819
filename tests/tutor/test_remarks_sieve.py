"""What is left of a model's text, however it is cut into pieces."""

import pytest

from coursemake.adapters.scripted import Scripted
from coursemake.core.model import Message, Request
from coursemake.core.streaming import Streamed
from coursemake.lessons.items import Item
from coursemake.tutor.guard.guard import Guard
from coursemake.tutor.sieve import Sieve

ITEM = Item(
    id="sum", kind="numeric", prompt="What is six times seven?", answer="42", claims=("c",),
    feedback="It is 42.", source="notes", origin="author",
)  # fmt: skip
SAID = ("I think that you add the two numbers", "Not quite. Have another go.")


def sieved(reply, size):
    heard = []
    sieve = Sieve(Guard(ITEM, wrong=True), heard.append, SAID, may_ask=True)
    all(sieve.feed(reply[at : at + size]) for at in range(0, len(reply), size))
    sieve.close()
    return heard, sieve.fault


@pytest.mark.parametrize(
    ("reply", "shown"),
    [
        ("<think>So 42. Say little.</think>\n<response>You added.</response>", ["You added."]),
        ("<think>It is 42. I will", []),
        ('Tutor: "You added. Look again."', ["You added.", "Look again."]),
        ('"Times" is not "plus".', ['"Times" is not "plus".']),
        ("You added.\n\nLearner: Oh no. I see.", ["You added."]),
        ("## Hint\n- You **added**. 🙂 Look at *times*.", ["You added.", "Look at times."]),
        (r"Compare \(a * b\) with `a*b_` now.", ["Compare $a * b$ with `a*b_` now."]),
        ("Is a < b, or a*b more than a * c?", ["Is a < b, or a*b more than a * c?"]),
        ("You added\x1b[2J them.", ["You added[2J them."]),
        ("You added. But the question", ["You added."]),
        ("Not quite. I think that you add the two numbers. Why add?", ["Why add?"]),
        ("You added. You added. Look again.", ["You added.", "Look again."]),
        ("Stop. Look. Listen. Think. It is 42.", ["Stop.", "Look.", "Listen."]),
        ("Why add? It is 42.", ["Why add?"]),
        ("你用了加法。再看看题目。", ["你用了加法。", "再看看题目。"]),
        ("word " * 1000 + "end.", []),
    ],
    ids=lambda value: repr(value)[:30],
)  # fmt: skip
def test_only_whole_new_plain_sentences_are_shown(reply, shown):
    for size in (1, 7, len(reply)):
        assert sieved(reply, size) == (shown, None)


@pytest.mark.parametrize(
    "leak", ["It is 42.", "It is **forty-two**.", "It is 4🙂2.", "It is 4<response>2."]
)
def test_tidying_does_not_let_a_key_through(leak):
    for size in (1, 100):
        assert sieved(f"You added. {leak} Look again.", size) == (["You added."], "leak")


def test_no_part_of_an_answer_is_called_right():
    assert sieved("You correctly saw a product. Go on.", 5) == ([], "praise")
    assert sieved("Did you add correctly?", 5) == (["Did you add correctly?"], None)


def test_a_model_that_does_not_stream_is_heard_at_once():
    heard = []
    model = Streamed(Scripted(["You added."]), lambda piece: heard.append(piece) or True)
    request = Request(messages=(Message(role="user"),), reply_tokens=100, address="")
    assert model(request, 5).text == "".join(heard) == "You added."
