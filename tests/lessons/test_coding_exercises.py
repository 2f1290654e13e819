"""A proven coding exercise's way into the checklist, the lesson and the quiz."""

import json

import pytest
from exercise_samples import LEAP, SECRET, SOLUTION, exercise
from pydantic import ValidationError
from teaching import TIDES, TIDES_OVERLAY, animated

from coursemake.core.errors import InputError
from coursemake.lessons.grading import lines
from coursemake.lessons.grading.grade import grade
from coursemake.lessons.items import Quiz
from coursemake.lessons.questions.coding import coded
from coursemake.publish.concepts import concept_map
from coursemake.publish.report import checklist_markdown
from coursemake.publish.search import search_entry
from coursemake.workflow.inputs import Inputs
from coursemake.workflow.lesson import make_lesson


def test_an_exercise_adds_a_claim_and_an_item_and_changes_nothing_else(teach, tmp_path):
    plain, taught = teach(TIDES, TIDES_OVERLAY), teach(TIDES, TIDES_OVERLAY, exercises=[LEAP])
    *claims, claim = taught.checklist.claims
    assert (claim.status, claim.method, claim.where) == ("verified", "run", "tasks/leap.yaml")
    assert (
        "The starter fails. Your solution passes 2 tests. The tests reject 8 of its 9 mutants."
    ) in checklist_markdown(taught.checklist)
    taught.quiz.save(tmp_path / "quiz.json")
    item = json.loads((tmp_path / "quiz.json").read_bytes())["items"][-1]
    assert (item["id"], item["kind"], item["claims"]) == ("code-leap", "code", [claim.id])
    assert item["answer"] == SOLUTION
    assert item["program"] == LEAP.program.model_dump(mode="json", exclude_defaults=True)
    assert SECRET in item["solution"][0]
    assert tuple(claims) == plain.checklist.claims
    assert taught.quiz.items[:-1] == plain.quiz.items
    assert taught.cards == plain.cards
    assert concept_map(taught.lesson) == concept_map(plain.lesson)
    assert animated(taught) == animated(plain)
    found = search_entry(taught.lesson).model_dump_json()
    assert "Leap years" in found
    assert SECRET not in found


def test_the_ids_outlast_edits_and_twins_both_ship(teach, tmp_path):
    edited = LEAP.replace(title="Other", statement="Mend it.", solution="x = 1\n")
    twin = LEAP.replace(id="leap-2", source="tasks/leap-2.yaml")
    first, second = teach(TIDES, exercises=[LEAP, twin]), teach(TIDES, exercises=[twin, edited])
    assert [(i.id, i.claims) for i in first.quiz.items] == [
        (i.id, i.claims) for i in second.quiz.items
    ]
    first.quiz.save(tmp_path / "quiz.json")
    assert [item.kind for item in Quiz.load(tmp_path / "quiz.json").items].count("code") == 2
    assert "Your solution passes" in second.checklist.claims[-1].evidence.proof


@pytest.mark.parametrize("verdict", ["rejected", "corrected, correction: No, source: me"])
def test_a_signoff_changes_nothing_and_the_teacher_is_told(teach, verdict):
    before = teach(TIDES, exercises=[LEAP])
    claim = before.checklist.claims[-1]
    named = f"claim: {claim.id}, hash: '{claim.hash}', text: t, by: ada, date: 2026-01-01"
    after = teach(TIDES, "", f"signoffs: [{{{named}, verdict: {verdict}}}]", [LEAP])
    assert (after.lesson, after.checklist.claims) == (before.lesson, before.checklist.claims)
    assert "has no effect" in after.checklist.warnings[-1]


def test_a_topic_that_fails_ships_no_exercise(teach):
    false = "claims: [{text: It is quoted., cite: {source: notes.md, quote: Not there at all.}}]"
    taught = teach(TIDES, false, exercises=[LEAP])
    assert (taught.lesson.status, taught.lesson.exercises) == ("revising", ())
    assert taught.quiz.items == ()


def test_a_claim_that_takes_an_exercises_id_is_bad_input(teach):
    taught = teach(TIDES, "claims: [{id: exercise-leap, text: Leap.}]", exercises=[LEAP])
    assert taught.checklist.errors == (
        "notes.yaml:1: the id exercise-leap is that of tasks/leap.yaml",
    )


def test_a_title_and_an_exercise_make_a_topic():
    inputs = Inputs(
        id="t", title="T", overlay=("t.yaml", "title: T"), language="en", run_code=False,
        check_seconds=5,
    )  # fmt: skip
    assert make_lesson(inputs, {}.get)[1].status == "revising"
    assert make_lesson(inputs, {}.get, [LEAP])[1].status == "ready"


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_the_statement_reads_as_lesson_text(end):
    assert exercise(statement=LEAP.statement.replace("\n", end)).prompt.split("\n\n") == [
        r"Write `leap(year)`. A year $y$ is a leap year if $y \bmod 4 = 0$, except that:",
        "1. a century is not one,",
        "2. unless 400 divides it.",
        "• Year: 1900; Result: `False`",
        "• Year: 2000; Result: `True`",
        '```python\nif leap(2024):\n    print("29 days")\n```',
    ]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Write __init__, and **this**.", "Write `__init__`, and this."),
        ("Try:\n>>> f(1)\n2\n\nGo.", "Try:\n\n```pycon\n>>> f(1)\n2\n```\n\nGo."),
        ("```\n>>> f(1)\n```", "```\n>>> f(1)\n```"),
        ("Add $5 to $10: 2*3*4, list<int>.", "Add $5 to $10: 2*3*4, list<int>."),
        ("See [the *docs*](https://example.org).", "See the docs (https://example.org)."),
        ("![a tree](tree.png)", "[a tree]"),
        ("<!-- nothing -->", "Leap years"),
    ],
)
def test_what_programmers_type_keeps_its_meaning(typed, read):
    assert exercise(statement=typed).prompt == read


def test_a_statement_gives_away_neither_a_folded_solution_nor_a_teachers_note():
    folded = "<details><summary>Solution</summary>\n\nUse a remainder.\n</details>"
    made = exercise(statement=f"Do it.\n\n{folded}\n\n::: instructor\nThey will fail.\n:::\n")
    assert made.prompt == "Do it."
    assert made.hints[-1].endswith("Use a remainder.")
    assert "They will fail" not in made.model_dump_json()


def test_a_line_gives_the_program_and_the_attempt_as_they_were_typed():
    item = coded(exercise()).model_dump(mode="json")
    item["program"]["later"] = 1
    typed = "\n  \ndef leap(year):\r\n\treturn 'a  b' \n\n"
    attempt = lines.read(json.dumps({"item": item, "response": typed}))
    assert (attempt.item.program, attempt.response) == (LEAP.program, typed)
    with pytest.raises(InputError, match="running its tests"):
        grade(attempt.item, SOLUTION)


@pytest.mark.parametrize(
    ("program", "said"),
    [(None, "needs its `program`"), ("leap.py", "item.program"), ({"file": "a.py"}, "starter")],
)
def test_a_code_item_without_a_whole_program_is_bad_input(program, said):
    item = {"kind": "code", "prompt": "Leap.", "answer": "x", "program": program}
    with pytest.raises(InputError, match=said):
        grade(*lines.read(json.dumps({"item": item, "response": "x"})))


def test_a_quiz_cannot_hold_a_code_item_with_no_program():
    with pytest.raises(ValidationError, match="has a program"):
        Quiz(topic="t", items=[coded(exercise()).model_dump() | {"program": None}])
