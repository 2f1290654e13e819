import pytest
from judged import signed
from pydantic import ValidationError

from coursemake.lessons.lesson import Lesson

NOTES = """
# Falling

Heavier things do not fall faster. It is a myth that feathers weigh nothing at all. Air slows a
feather, as anyone can see. A stone falls 4.9 m in its first second. Is the Moon falling too?

**Drag** is the force with which air resists a moving body.
"""


def own(taught):
    return [claim for claim in taught.checklist.claims if claim.origin == "overlay"]


@pytest.mark.parametrize(
    ("text", "quote", "status"),
    [
        ("Heavier things do not fall faster.", None, "verified"),
        ("Heavier  things do *not* fall faster", None, "verified"),
        ("Air slows a feather, as anyone can see.", None, "verified"),
        ("Air slows a feather.", None, "verified"),
        ("Drag is the force with which air resists a moving body.", None, "verified"),
        ("Feathers weigh nothing at all.", None, "unverified"),
        ("The Moon falling too.", None, "unverified"),
        ("A stone falls 4.", None, "unverified"),
        ("Heavier things fall faster.", "Heavier things do not fall faster.", "unverified"),
        ("Heavier things fall faster.", "Heavier things fall faster.", "refuted"),
    ],
)
def test_a_quote_verifies_only_what_the_source_says(teach, text, quote, status):
    cite = {"source": "notes.md"} | ({"quote": quote} if quote else {})
    taught = teach(NOTES, f"claims: [{ {'text': text, 'cite': cite} }]")
    assert [claim.status for claim in own(taught)] == [status]
    assert any(c.origin == "overlay" for c in taught.lesson.claims) == (status == "verified")


@pytest.mark.parametrize(
    "notes",
    [
        "## Myths\n\nA coat makes its own heat.",
        "A coat makes its own heat. That is false.",
        "## Quiz\n\nWhich is right?\n\n1. A coat makes its own heat.\n2. A coat slows heat loss.",
    ],
)
def test_a_quote_of_what_the_notes_do_not_mean_verifies_nothing(teach, notes):
    [claim] = own(teach(f"# Heat\n\n{notes}\n", "claims: [A coat makes its own heat.]"))
    assert claim.open and "calling it false" in claim.found


def test_a_sentence_of_the_notes_does_not_answer_just_any_question(teach):
    asked = "questions: [{prompt: '%s', answer: Heavier things do not fall faster.}]"
    assert own(teach(NOTES, asked % "Which falls faster?"))[0].status == "verified"
    assert own(teach(NOTES, asked % "Why is the sky blue?"))[0].open


def test_what_an_overlay_calls_a_false_belief_is_not_taken_from_the_notes(teach):
    belief = "Drag is the force with which air resists a moving body."
    overlay = f"misconceptions: [{{belief: {belief}, correction: Water has drag too.}}]"
    assert "Drag" not in teach(NOTES, overlay).cards


def test_a_refuted_claim_withholds_the_topic_and_says_what_was_found(teach):
    taught = teach(NOTES, 'title: F\nclaims:\n  - {text: A square, equal: ["diff(x^2, x)", "3x"]}')
    assert (taught.lesson.status, taught.lesson.notes, taught.quiz.items) == ("revising", (), ())
    [message] = taught.checklist.failures()
    assert message.startswith("notes.yaml:3: refuted")
    assert "3x" in message and "2*x" in message


def test_an_assumption_is_shown_with_the_formula_that_needs_it(teach):
    claim = '{text: A root, equal: ["sqrt(x^2)", "x"], assume: {x: positive}}'
    assert teach(NOTES, f"claims: [{claim}]").cards["A root"].endswith(r"\quad (x > 0)$$")


def test_a_wrong_option_that_is_right_is_refuted(teach):
    taught = teach(NOTES, 'questions: [{prompt: Add, equal: ["x + x", "2x"], wrong: ["x*2", "x"]}]')
    assert "'x*2', given as wrong, is right too" in taught.checklist.failures()[0]


def test_the_notes_code_runs_only_if_the_course_opts_in(teach):
    notes = "# Sums\n\n```pycon\n>>> 2 + 2\n5\n```\n"
    assert [(c.status, c.method) for c in teach(notes).checklist.claims] == [("verified", "quote")]
    assert "printed '4'" in teach(notes, run_code=True).checklist.failures()[0]


def test_an_example_ships_only_when_every_step_is_verified(teach):
    overlay = """
        examples:
          - {problem: Whole, steps: [Air slows a feather.]}
          - {problem: Broken, steps: [Air slows a feather., Therefore stones float.]}
    """
    assert [one.problem for one in teach(NOTES, overlay).lesson.examples] == ["Whole"]


def test_a_true_correction_is_the_key_and_the_belief_never_is(teach):
    pair = "{belief: Heavier things fall faster., correction: Heavier things do not fall faster.}"
    [item] = [
        i for i in teach(NOTES, f"misconceptions: [{pair}]").quiz.items if "Someone" in i.prompt
    ]
    assert "Heavier things fall faster." in item.prompt
    assert item.key == "Heavier things do not fall faster."


def test_a_belief_that_is_also_asserted_fails_the_topic(teach):
    pair = "{belief: Air slows a feather., correction: Air slows a feather.}"
    assert teach(NOTES, f"misconceptions: [{pair}]").lesson.status == "revising"


def test_a_sign_off_verifies_a_claim_until_the_claim_changes(teach):
    overlay = "claims: [{id: g, text: Gravity pulls at 9.8 newtons a kilogram.}]"
    [claim] = own(teach(NOTES, overlay))
    assert claim.open
    signoffs = signed(claim, "confirmed")
    assert claim.text in teach(NOTES, overlay, signoffs).texts
    changed = teach(NOTES, overlay.replace("9.8", "8.9"), signoffs)
    assert not any("Gravity" in text for text in changed.texts)
    assert "lapsed" in changed.checklist.warnings[0]


def test_nobody_can_confirm_what_a_check_refuted(teach):
    overlay = 'claims: [{text: Sum, equal: ["2 + 2", "5"]}]'
    [claim] = own(teach(NOTES, overlay))
    assert teach(NOTES, overlay, signed(claim, "confirmed")).lesson.status == "revising"
    assert teach(NOTES, overlay, signed(claim, "rejected")).lesson.status == "ready"


def test_a_correction_replaces_the_words_on_cards_and_a_rejection_removes_them(teach):
    drag = next(claim for claim in teach(NOTES).checklist.claims if claim.id == "term-drag")
    corrected = signed(drag, "corrected", correction="the resistance of a fluid")
    assert teach(NOTES, "", corrected).cards["Drag"] == "the resistance of a fluid"
    assert "Drag" not in teach(NOTES, "", signed(drag, "rejected")).cards


def test_an_overlay_drops_and_corrects_what_was_read(teach):
    assert "Drag" not in teach(NOTES, "drop: drag").cards
    assert "Did you mean 'Drag'" in teach(NOTES, "drop: Dreg").checklist.warnings[0]
    corrected = teach(NOTES, "correct: [{claim: drag, text: a pull towards the ground}]")
    assert "Drag" not in corrected.cards
    assert [claim.open for claim in own(corrected)] == [True]


def test_a_lesson_cannot_hold_an_unchecked_claim(teach):
    data = teach(NOTES).lesson.model_dump()
    data["claims"][0]["method"] = None
    with pytest.raises(ValidationError, match="verified"):
        Lesson.model_validate(data)
