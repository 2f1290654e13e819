import json

import pytest
from courses import TIDES, Folder

RIGHT = "def double(n):\n    return n + n\n"
TESTS = """\
from twice import double
def test_two():
    assert double(2) == 4
def test_five():
    assert double(5) == 10
"""
SOLUTION = "def double(n):\n    return 2 * n  # the secret\n"
PROGRAM = {
    "file": "twice.py", "starter": "def double(n): ...\n", "tests": TESTS,
    "expected": ["test_twice.py::test_two", "test_twice.py::test_five"],
}  # fmt: skip


@pytest.fixture
def grade(tmp_path, program):
    program("bwrap")

    def line(response, *flags, **changes):
        item = {"kind": "code", "prompt": "?", "answer": SOLUTION, "program": PROGRAM | changes}
        typed = json.dumps({"item": item, "response": response})
        done = Folder(tmp_path, {}).run("grade", *flags, typed=typed)
        assert "secret" not in done.out
        return done.json

    return line


@pytest.mark.parametrize(
    "response",
    [
        "\ufeff" + RIGHT.replace("\n", "\r\n"),
        f"Here's mine:\n```python\n{RIGHT}```\nIt prints:\n```text\n4 and so on\n```",
        f'"""\n```python\nnot code\n```\n"""\n{RIGHT}',
    ],
)
def test_right_code_is_correct_however_it_is_pasted(grade, response):
    assert grade(response)["verdict"] == "correct"


@pytest.mark.parametrize(
    "response, verdict, told",
    [
        ("def double(n):\n    return n * n", "incorrect", "25 == 10"),
        ("def twice(n):\n    return n + n", "incorrect", "cannot import name 'double'"),
        ("import os\ndef double(n):\n    os._exit(0)", "incorrect", ""),
        (
            "import pytest\ndef double(n):\n    return 4 if n == 2 else pytest.skip()",
            "incorrect",
            "",
        ),
        (" \n# nothing\n", "invalid", "no code"),
        ("```python\ndef double(n)\n    return n\n```", "invalid", "line 2"),
        ("x = " + "-" * 50_000 + "1", "invalid", "nested"),
        ("x = 1\0", "invalid", "not valid Python"),
        (RIGHT + "#" * 100_000, "invalid", "100,000"),
    ],
    ids=lambda value: value[:20],
)
def test_anything_else_is_not(grade, response, verdict, told):
    result = grade(response)
    assert result["verdict"] == verdict
    assert told in result["reason"]


def test_an_endless_loop_is_incorrect(grade):
    result = grade("while True: pass", seconds=1)
    assert result["verdict"] == "incorrect"
    assert "time limit of 1 s" in result["reason"]


def test_an_item_cannot_name_a_file_elsewhere(grade, tmp_path):
    assert "plain name" in grade(RIGHT, file=str(tmp_path / "x.py"))["error"]
    assert not (tmp_path / "x.py").exists()


def test_with_no_sandbox_it_runs_only_when_told_to(tmp_path, monkeypatch):
    monkeypatch.setattr("coursemake.adapters.sandbox.confinement", lambda: "it is not installed")
    item = {"kind": "code", "program": PROGRAM}
    course, typed = Folder(tmp_path, {}), json.dumps({"item": item, "response": RIGHT})
    course.environment |= {"COURSEMAKE_NO_SANDBOX": ""}
    refused = course.run("grade", typed=typed)
    assert refused.code == 2
    assert "--no-sandbox" in refused.err
    assert course.run("grade", "--no-sandbox", typed=typed).json["verdict"] == "correct"


def test_files_are_graded_against_a_built_exercise(tmp_path, program):
    program("bwrap")
    task = {"topic": "tides", "statement": "Double it.", "starter": PROGRAM["starter"]}
    task |= {"tests": TESTS, "solution": SOLUTION}
    course = Folder(tmp_path, {"topics/tides.md": TIDES, "tasks/double.yaml": task})
    handed = {"ada.py": RIGHT, "ben.py": PROGRAM["starter"], "cy.py": b"\xff\xfe"}
    for name, content in handed.items():
        course.write(name, content)
    done = course.run("grade", "--exercise", "double", "--json", *(course / n for n in handed))
    assert done.code == 0, done.err
    assert [one["verdict"] for one in done.json["results"]] == ["correct", "incorrect", "invalid"]
    unknown = course.run("grade", "--exercise", "doubel", course / "ada.py")
    assert (unknown.code, "Did you mean 'double'" in unknown.err) == (2, True)


def test_a_learners_own_tests_do_not_count(grade):
    own = """
from doctest import testmod
import unittest
def test_mine(): assert double(1) == 3
def test_helper(n): print(double(n))
class Mine(unittest.TestCase):
    def test_it(self): self.fail()
"""
    starred = TESTS.replace("import double", "import *")
    assert grade(RIGHT + own, tests=starred)["verdict"] == "correct"


def test_a_value_that_equals_anything_is_incorrect_unless_that_is_the_exercise(grade):
    anything = "from unittest.mock import ANY\ndef double(n):\n    return ANY\n"
    assert "always true" in grade(anything)["reason"]
    assert grade(anything, wildcard=True)["verdict"] == "correct"
    honest = "class Pair:\n    def __eq__(self, other):\n        return vars(self) == vars(other)\n"
    assert grade(f"{RIGHT}{honest}def stop():\n    exit()\n")["verdict"] == "correct"


def test_a_reason_names_files_as_the_learner_has_them(grade):
    assert "(twice.py)" in grade("x = 1")["reason"]
    skips = "import pytest\ndef double(n):\n    pytest.skip()"
    assert grade(skips)["reason"].startswith("test_twice.py::")
