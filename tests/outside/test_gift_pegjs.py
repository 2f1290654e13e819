"""The GIFT export, as gift-pegjs reads it."""

import json
import re
import subprocess

import pytest
from export_samples import package
from lms_reading import decimal, literal, moodle, visible
from lms_samples import awkward

from coursemake.publish.exports import gift
from coursemake.publish.exports.html import html

SCRIPT = """
const source = require("fs").readFileSync(0, "utf8");
console.log(JSON.stringify(require(process.argv[1]).parse(source)));
"""
TYPES = {
    "MC": "multichoice", "Short": "shortanswer", "Numerical": "numerical", "Matching": "match",
    "Essay": "essay", "Description": "description",
}  # fmt: skip


@pytest.fixture
def parse(program, node_modules):
    def run(data):
        command = [program("node"), "-e", SCRIPT, node_modules / "gift-pegjs"]
        return json.loads(subprocess.check_output(command, input=data))

    return run


def check(parsed, data, report, course, quizzes):
    questions = [entry for entry in parsed if entry["type"] != "Category"]
    # The two readers agree on what each entry is.
    seen = [(entry.id, entry.type, entry.title, entry.stem) for entry in moodle(data.decode())]
    assert seen == [(q["id"], TYPES[q["type"]], q["title"], q["stem"]["text"]) for q in questions]
    by_id = {q["id"]: q for q in questions if q["type"] != "Description"}
    essays = {(remark.topic, remark.item) for remark in report.remarks if "essay" in remark.why}
    assert by_id
    for quiz in quizzes:
        for item in quiz.items:
            for n, version in enumerate(item.versions()):
                question = by_id.pop(course.identifier("question", quiz.topic, item.id, str(n)))
                assert (question["type"] == "Essay") == ((quiz.topic, item.id) in essays)
                check_key(question, version)
    assert not by_id


def check_key(question, item):
    choices = question.get("choices", [])
    right = [choice["text"] for choice in choices if choice["isCorrect"] and choice["weight"] != 0]
    match question["type"]:
        case "Essay":
            assert html(item.key) in question["globalFeedback"]["text"]
            if item.program:
                assert item.program.starter.strip("\n") in visible(question["stem"]["text"])
        case "Matching":
            pairs = {p["subquestion"]["text"]: int(p["subanswer"]) for p in question["matchPairs"]}
            assert sorted(pairs, key=pairs.get) == list(map(html, item.in_order))
        case "MC" if item.kind == "order":
            assert [one["text"].startswith(f"<p>{html(item.in_order[0])}") for one in right] == [
                True
            ]
        case "MC":
            assert [one["text"] for one in right] == [html(item.key)]
            assert len(choices) == len(item.options)
        case "Short":
            assert re.sub(r"\\(?=\*)", "", right[0]["text"]) == literal(item.answer).strip()
        case _:
            (key,), number = right, float(decimal(item, item.answer))
            margin = max(item.tolerance or 0, (item.relative or 0) * abs(number))
            assert abs(key["number"] - number) <= key["range"] + 1e-11 * abs(number)
            if not item.figures and (margin or "/" not in item.number):
                assert key["range"] == pytest.approx(margin, rel=1e-9, abs=0)
            assert len(choices) == 1 + len(item.traps)


@pytest.mark.parametrize("made", [package(), awkward()], ids=["every kind", "awkward"])
def test_made_up_courses_keep_their_keys(parse, made):
    data, report = gift.export(made)
    check(parse(data), data, report, made, [topic.quiz for topic in made.topics])


def test_built_courses_keep_their_keys(parse, course):
    path, report = course.export("gift")
    named = package(id=re.search(r"(?m)^id: (.*)", (course.root / "course.yaml").read_text())[1])
    data = path.read_bytes()
    check(parse(data), data, report, named, course.quizzes().values())


def test_an_empty_course_parses(parse):
    parsed = parse(gift.export(package()._replace(topics=[])).data)
    assert [entry["type"] for entry in parsed] == ["Category", "Description"]
