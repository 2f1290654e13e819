"""`coursemake check`."""

import json

import pytest
from courses import Folder, tree
from provider import serving

from coursemake.lessons.entailment.lines import read

TRUE = {"claim": "cats purr", "evidence": "cats purr"}


def check(folder, *lines, flags=("--judge", "nli")):
    typed = "".join(f"{one if isinstance(one, str) else json.dumps(one)}\n" for one in lines)
    done = folder.run("check", *flags, typed=typed)
    return done, [json.loads(line) for line in done.out.splitlines()]


@pytest.fixture
def outside(tmp_path):
    return Folder(tmp_path, {})


def test_a_claim_is_verified_or_unverified_and_nothing_is_written(outside, classifier):
    done, lines = check(
        outside,
        {"Claim": "cats purr", "evidence": ["dogs bark.", "", "cats\npurr."], "label": 1},
        {"claim": "cats purr", "evidence": "cats never bark"},
        {"claim": "cats purr", "evidence": "cats bark"},
        {"claim": "cats purr", "evidence": []},
    )
    assert [(one["status"], one["score"], one["disagrees"]) for one in lines] == [
        ("verified", 0.96, False), ("unverified", 0.01, True), ("unverified", 0.1, False),
        ("unverified", None, False),
    ]  # fmt: skip
    assert [bool(one["reason"]) for one in lines] == [False, True, True, True]
    assert (done.code, tree(outside.root)) == (0, {})


def test_in_a_course_it_takes_the_threshold_and_records(tmp_path, classifier, no_extra):
    course = Folder(tmp_path)
    course.write("course.yaml", "models: {judge: {threshold: 0.99}}")
    assert check(course, TRUE)[1][0]["status"] == "unverified"
    no_extra()
    course.write("course.yaml", "")
    assert check(course, TRUE, flags=())[1][0]["status"] == "verified"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("{", "not JSON"),
        ("[]", "expected an object"),
        ({"claim": "a"}, "evidence is missing"),
        (TRUE | {"claim": " "}, "claim is empty"),
        (TRUE | {"claim": ["a"]}, "claim should be text"),
        (TRUE | {"evidence": [["a", 1]]}, "a list of texts"),
        (TRUE | {"claim": "\ud800"}, "surrogate"),
        (TRUE | {"claim": "a" * 2001}, "2,000 characters"),
        (TRUE | {"evidence": ["a" * 1000] * 200}, "200,000 characters"),
        (TRUE | {"language": "Spanish"}, "such as es"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_are_checked(outside, classifier, line, words):
    done, (bad, good) = check(outside, "", line, TRUE)
    assert (done.code, good["status"]) == (2, "verified")
    assert bad["error"].startswith("line 2: ") and words in bad["error"]


def test_the_language_is_the_lines_then_the_courses_then_told_from_the_words():
    line = {
        "claim": "La luna no es un planeta.",
        "evidence": "La luna es el satélite de la Tierra.",
    }
    assert read(json.dumps(line | {"language": "FR"}), "de").language == "fr"
    assert [read(json.dumps(line), usual).language for usual in ("de", None)] == ["de", "es"]


def test_a_missing_extra_is_told_once(outside, no_extra):
    no_extra()
    done, lines = check(outside, TRUE, TRUE)
    assert (done.code, lines, done.err.count("pip install '.[verify]'")) == (1, [], 1)


@pytest.mark.parametrize("flags", ["--judge none", "--judge nli/", "--judge nli --model a/b"])
def test_wrong_flags_are_refused(outside, flags):
    done, lines = check(outside, TRUE, flags=flags.split())
    assert (done.code, lines) == (2, [])


def test_a_chat_judge_cannot_pass_a_wrong_number(outside):
    claims = ("In 1820 the bridge opened.", "The bridge opened in 1821.")
    lines = [{"claim": claim, "evidence": "The bridge opened in 1820."} for claim in claims]
    with serving(lambda _: '{"reason": "Yes.", "verdict": "supported"}') as server:
        outside.environment |= server.environment | {"XDG_STATE_HOME": str(outside.root)}
        _, (right, wrong) = check(outside, *lines, flags=("--model", "openai/x"))
    assert (right["status"], wrong["status"]) == ("verified", "unverified")
    assert "1821" in wrong["reason"] and wrong["judge"] == "openai/x" and not tree(outside.root)
