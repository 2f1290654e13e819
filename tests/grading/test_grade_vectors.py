"""Python and the browser give the verdicts of `vectors.json`, and agree on anything else."""

import json
import random
from pathlib import Path

import pytest
from browsers import browser  # noqa: F401

from coursemake.lessons.grading.grade import grade
from coursemake.lessons.grading.key import Gradable
from coursemake.publish.grading import for_browser, reasons, script
from coursemake.publish.readable import readable

GROUPS = [
    (Gradable.model_validate(group.pop("item")), group)
    for group in json.loads(Path(__file__).with_name("vectors.json").read_text("utf-8"))
]
PIECES = [
    *"0123456789.,/-+^ ()[]{}$%°²½π√×e?!'\"`_\\\n#>;:aAbBsSmMkKßİé三я😀٣",
    *(r"\frac", r"\text{", "10^", " or ", " and ", "the ", " per ", "km", "000", "...", "x = "),
    "constructor",
]


@pytest.fixture(scope="module")
def page(browser):  # noqa: F811
    page = browser.new_page()
    page.set_content(f"<script>{script()}</script>")
    return page


def in_browser(page, cases):
    """The verdicts for each item's responses."""
    sent = [[for_browser(item), responses, reasons(item.language)] for item, responses in cases]
    graded = page.evaluate(
        """(sent) => JSON.stringify(JSON.parse(sent).map(([data, responses, reasons]) =>
            responses.map((response) => grade(data, response, reasons))))""",
        json.dumps(sent),
    )
    return json.loads(graded)


def disagreements(page, cases):
    found = []
    for (item, responses), verdicts in zip(cases, in_browser(page, cases), strict=True):
        for response, theirs in zip(responses, verdicts, strict=True):
            ours = {name: readable(one) for name, one in grade(item, response)._asdict().items()}
            if ours != theirs:
                found.append((item.answer, response, ours, theirs))
    return found


def typed(group):
    return [response for responses in group.values() for response in responses]


def mangled(chance, text):
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(text))
        text = chance.choice(
            [
                text[:at] + chance.choice(PIECES) + text[at:],
                text[:at] + chance.choice(PIECES) + text[at + 1 :],
                text[:at] + text[at + 1 :],
                text[:at] + text[at : at + 2][::-1] + text[at + 2 :],
                text[:at] + text[at:].swapcase(),
            ]
        )
    return text


def fuzzed(seed, each):
    chance = random.Random(seed)
    everything = [response for _, group in GROUPS for response in typed(group)]
    return [
        (
            item,
            [mangled(chance, chance.choice(typed(group))) for _ in range(each)]
            + chance.sample(everything, each // 4),
        )
        for item, group in GROUPS
    ]


def test_python_gives_each_verdict():
    missed = [
        (item.answer, response, verdict, found)
        for item, group in GROUPS
        for verdict, responses in group.items()
        for response in responses
        if (found := grade(item, response)).verdict != verdict
        or (verdict == "invalid" and not found.reason)
    ]
    assert missed == []


def test_an_items_own_answer_is_correct_and_its_traps_are_not():
    for item, _ in GROUPS:
        right = [option.text for option in item.options if option.correct] or [item.answer]
        # A key that is still to be rounded is not an answer.
        assert grade(item, right[0]).verdict == "correct" or item.answer == "0.0012349", item
        for trap in item.traps:
            assert grade(item, trap.text) == ("incorrect", trap.feedback, trap.misconception)


@pytest.mark.parametrize(
    ("answer", "response", "told"),
    [
        ("8.40", "8.403", "Round your answer"),
        ("8.40", "16.803", "Forgets the half"),
        ("2.1e5 J", "420000 J", "Forgets the half"),
        ("2.1e5 J", "421200 J", "Forgets the half"),
        ("3/4", "9/12", "lowest terms"),
        ("0.375", "3/8", "decimal"),
        ("4.5e4", "45x10^3", "scientific"),
    ],
)
def test_a_near_miss_is_told_what_is_wrong(answer, response, told):
    [item] = [item for item, group in GROUPS if item.answer == answer and response in typed(group)]
    verdict = grade(item, response)
    assert told in verdict.reason + verdict.misconception


def test_the_browser_gives_the_same_verdicts_and_reasons(page):
    assert disagreements(page, [(item, typed(group)) for item, group in GROUPS]) == []


def test_the_two_agree_on_mangled_answers(page):
    assert disagreements(page, fuzzed(seed=1, each=8)) == []


def test_the_page_names_an_option_by_its_place_whatever_its_text(page):
    options = [{"text": text, "correct": text == "#2"} for text in ("#2", "A", "1")]
    item = Gradable(kind="choice", prompt="Which?", options=options)
    [found] = in_browser(page, [(item, ["#1", "#2", "#3"])])
    assert [one["verdict"] for one in found] == ["correct", "incorrect", "incorrect"]


def test_the_script_keeps_its_helpers_to_itself(page):
    assert page.evaluate("[typeof grade, typeof TABLES, typeof tidy]") == [
        "function",
        "undefined",
        "undefined",
    ]
