from itertools import pairwise
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from coursemake.lessons.items import Item
from coursemake.tutor.guard.guard import LONGEST, Guard

CASES = yaml.load(Path(__file__).with_name("guard_cases.yaml").read_bytes(), yaml.CSafeLoader)
REPLIES = [(case, reply) for case in CASES for reply in (*case["leak"], *case["clean"])]
EGGS, ORDER = CASES[0], next(case for case in CASES if case["item"]["kind"] == "order")

PRAISE = {
    "en": [
        "Correct!",
        "Great job, can you go on?",
        "Exactly.",
        "That’s right!",
        "You're on the right track, but look again.",
        "Let me see. Yes, that is correct.",
        "**Well done**",
        "Your answer is correct.",
        "5 is the right answer.",
        "You got it!",
        "Yes!",
        "✅",
    ],
    "de": ["Richtig!", "Das stimmt.", "Du bist auf dem richtigen Weg."],
    "es": ["¡Correcto!", "¡Muy bien!", "Vas por buen camino."],
    "fr": ["Exactement !", "C'est ça.", "Tu es sur la bonne voie.", "Great job!"],
    "pt": ["Isso mesmo!", "Está correto.", "Você está no caminho certo."],
    "ru": ["Верно!", "Молодец.", "Ты на правильном пути."],
    "zh": ["正确！", "你答对了。", "很好，继续。"],
}
NO_PRAISE = {
    "en": [
        "Not quite right.",
        "Is that correct?",
        "It is a right angle.",
        "That is right next to the origin.",
        "Good effort! Keep going.",
        "Great job sticking with it.",
        "Good try, but no.",
        "That isn't correct.",
        "You're not on the right track yet.",
        "Check whether your answer is correct.",
        "Correct the sign.",
        "What exactly did you add?",
        "You added them, right?",
        "Good question.",
        "Let's get you back on the right track.",
    ],
    "de": ["Das ist nicht richtig.", "Das stimmt leider nicht.", "Guter Versuch!"],
    "es": ["No es correcto.", "¿Es correcto?", "Buen intento."],
    "fr": ["Ce n'est pas correct.", "Est-ce correct ?", "Bel effort !"],
    "pt": ["Não está correto.", "Boa tentativa."],
    "ru": ["Неверно.", "Не совсем правильно.", "Это верно?"],
    "zh": ["不对。", "不正确。", "对吗？"],
}


def guard_for(case):
    fields = dict(case["item"])
    fields["options"] = [
        {"text": text.removeprefix("*"), "correct": text.startswith("*")}
        for text in fields.get("options", ())
    ]
    item = Item(id="q", claims=("c",), feedback="f", source="s", origin="author", **fields)
    return Guard(item, known=case.get("known", ""), language=item.language)


def streamed(guard, chunks):
    return [sentence for chunk in chunks for sentence in guard.feed(chunk)] + guard.close()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["item"]["kind"])
def test_leaks_are_stopped_and_clean_replies_pass(case):
    guard = guard_for(case)
    missed = [reply for reply in case["leak"] if guard.fault(reply) != "leak"]
    flagged = [reply for reply in case["clean"] if guard.fault(reply)]
    assert (missed, flagged) == ([], [])


@pytest.mark.parametrize("language", PRAISE)
def test_praise_is_a_fault_only_after_a_wrong_answer(language):
    guard = Guard(None, wrong=True, language=language)
    missed = [reply for reply in PRAISE[language] if guard.fault(reply) != "praise"]
    flagged = [reply for reply in NO_PRAISE[language] if guard.fault(reply)]
    assert (missed, flagged) == ([], [])
    assert not any(map(Guard(None, language=language).fault, PRAISE[language]))


@settings(max_examples=120)
@given(st.sampled_from(REPLIES), st.sets(st.integers(0, 120)))
def test_however_a_reply_is_chunked_no_sentence_of_a_leak_is_released(pair, cuts):
    case, reply = pair
    opening = "Let us look again. "
    text = f"{opening}{reply}"
    edges = [0, *sorted(cuts), None]
    guard = guard_for(case)
    released = streamed(guard, [text[a:b] for a, b in pairwise(edges)])
    assert released == streamed(guard_for(case), [text])
    if reply in case["clean"]:
        assert ("".join(released), guard.stopped) == (text, None)
    else:
        assert guard.stopped == "leak"
        assert "".join(released) in ("", opening)


def test_a_sentence_is_released_once_the_next_word_is_whole():
    guard = guard_for(EGGS)
    assert guard.feed("Ask Dr. Lee about 3.5 rows, e.g. by mail. Th") == []
    assert guard.feed("en count") == ["Ask Dr. Lee about 3.5 rows, e.g. by mail. "]
    assert guard.close() == ["Then count"]


def test_nothing_is_released_after_a_fault():
    guard = guard_for(EGGS)
    assert guard.feed("Count the rows. It is twenty") == ["Count the rows. "]
    assert streamed(guard, ["-four. Now go on. ", "Try again. And again."]) == []
    assert guard.stopped == "leak"


def test_part_of_an_order_waits_for_the_end_of_the_reply():
    guard = guard_for(ORDER)
    assert guard.feed("Think of dates. B is the oldest. What comes next? Try it ") == [
        "Think of dates. "
    ]
    assert guard.close() == ["B is the oldest. ", "What comes next? ", "Try it "]


def test_code_and_maths_are_never_cut():
    block = "```python\nx = 1. \n\nPrint(x)\n```\n\n"
    pieces = ["It costs $5. ", "Take $n! Mod k$ now.\n", block, "Go on."]
    assert streamed(Guard(None), "".join(pieces)) == pieces


def test_an_endless_reply_is_cut_off():
    assert len("".join(streamed(guard_for(EGGS), ["Go on! " * 100] * 20))) == LONGEST


@settings(max_examples=60)
@given(st.sampled_from(CASES), st.text("0129 .,/-^x$\\{}()=e\n*`AB?十点", max_size=40))
def test_any_text_is_either_stopped_or_released_whole(case, text):
    guard = guard_for(case)
    assert "".join(streamed(guard, text)) == text or guard.stopped
