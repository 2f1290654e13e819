import re

import pytest
import yaml

from coursemake.adapters.scripted import Scripted, calling
from coursemake.coding.attempt import run_tests
from coursemake.coding.exercise import read_exercise
from coursemake.core.governance import governance
from coursemake.workflow.exercises import prove

FARE = "def f(age):\n    if age >= 18:\n        return 10\n    return 4\n"
GOOD = ("f(17) == 4", "f(18) == 10", "f(40) == 10")


def suite(*checks):
    tests = (f"def test_{at}():\n    assert {check}\n" for at, check in enumerate(checks))
    return "from fares import f\n" + "".join(tests)


@pytest.fixture
def proof(tmp_path):
    def of(solution, tests, *, replies=None, starter="def f(age): ...\n", **more):
        fields = {"topic": "t", "statement": "Price a ticket.", "starter": starter}
        fields |= {"tests": tests, "solution": solution} | more
        exercise = read_exercise(yaml.safe_dump(fields), "tasks/fare.yaml", tmp_path)
        return prove(
            exercise, id="fare", root=tmp_path, policy=governance(), traces=tmp_path / "traces",
            model=lambda: Scripted(replies) if replies else pytest.fail("a model was asked"),
        )  # fmt: skip

    return of


def test_good_tests_ship_and_the_proof_is_the_same_each_time(proof):
    first = proof(FARE, suite(*GOOD))
    assert (first.failure, first.notes, first.survivors) == ("", (), ())
    assert first.proven.rejected == first.proven.mutants > 8
    assert [name.partition("::")[2] for name in first.proven.program.expected] == [
        "test_0", "test_1", "test_2",
    ]  # fmt: skip
    assert proof(FARE, suite(*GOOD)) == first


@pytest.mark.parametrize(
    "solution, checks, told",
    [
        (FARE, ["f(5) == 4", "f(40) == 10"], "line 2: `age >= 18` becomes `age > 18`"),
        (FARE, ["type(f(17)) is int", "type(f(18)) is int"], "reject no mutant"),
        ("def f(age):\n    return age * 3\n", ["f(7) == 21"], "always gives the same answer"),
        (FARE, ["f(17) < f(18)"], "need 75%"),
        ("from math import sqrt as f\n", ["f(4) == 2"], "that a mutant could change"),
        (FARE, ["f(18) == 4"], "test_0 failed: test_fares.py:3: assert f(18) == 4"),
    ],
)
def test_what_does_not_ship(proof, solution, checks, told):
    found = proof(solution, suite(*checks))
    assert found.proven is None
    assert told in found.failure


def test_a_starter_that_passes_is_refused_before_a_model_is_asked(proof):
    assert proof(None, suite(*GOOD), starter=FARE).failure == "the starter already passes the tests"


def test_equivalent_mutants_at_a_tested_boundary_do_not_count(proof):
    clamp = "def f(x):\n    if x < 0:\n        return 0\n    return 9 if x > 9 else x\n"
    found = proof(clamp, suite(*(f"f({x}) == {min(max(x, 0), 9)}" for x in (-5, 0, 4, 9, 20))))
    assert found.proven
    assert any("line 2: `x < 0` becomes `x <= 0`" in note for note in found.survivors)


def test_a_survivor_can_be_marked_as_equivalent(proof):
    solution = "def f(text):\n    return text.strip().lstrip().rstrip()\n"
    tests = suite("f(' a ') == 'a'", "f('b') == 'b'")
    marks = re.findall(r"\[(m\w+)\]", proof(solution, tests).failure)
    assert len(marks) == 3
    found = proof(solution, tests, equivalent=[*marks, "m000000"])
    assert found.proven
    assert found.notes == ("equivalent: no surviving mutant has the mark m000000",)


def test_endless_mutants_are_rejected_and_unittest_classes_work(proof):
    solution = (
        "def f(n):\n    k = 0\n    while n != 0:\n        n -= 2\n        k += 1\n    return k\n"
    )
    tests = """
import unittest, fares
class Halves(unittest.TestCase):
    def test_all(self):
        for n in (0, 2, 8):
            with self.subTest(n):
                self.assertEqual(fares.f(n), n // 2)
"""
    proven = proof(solution, tests).proven
    assert proven.rejected == proven.mutants


def test_tests_that_read_the_source_reject_no_mutant_by_accident(proof):
    tests = suite("f(40) == 10", "'# adult' in open('fares.py').read()")
    assert proof(FARE + "# adult\n", tests).proven is None


def test_tests_whose_names_change_from_run_to_run_are_refused(proof):
    drawn = """
import random, pytest
@pytest.mark.parametrize("age", [{}.randint(19, 10**12)])
def test_any(age):
    assert f(age) == 10
"""
    assert "differ in their names" in proof(FARE, suite(*GOOD) + drawn.format("random")).failure
    assert proof(FARE, suite(*GOOD) + drawn.format("random.Random(0)")).proven


def test_tests_whose_outcome_changes_are_refused(proof, monkeypatch):
    codes = iter(["", FARE, FARE.replace("10", "11")])
    monkeypatch.setattr(
        "coursemake.coding.proof.run_tests",
        lambda program, _, *rest: run_tests(program, next(codes), *rest),
    )
    assert "differ in their outcome" in proof(FARE, suite(*GOOD)).failure


def write(code):
    patch = f"*** Begin Patch\n*** Update File: fares.py\n@@\n-def f(age): ...\n{code}*** End Patch"
    return calling("apply_patch", patch=re.sub(r"(?m)^(?=def|  )", "+", patch))


def test_a_model_supplies_the_solution_and_its_idle_guard_is_forgiven(proof, program):
    program("bwrap")
    guard = ":\n    if age < 0 or age > 150:\n        raise ValueError\n"
    guarded = FARE.replace(":\n", guard, 1)
    found = proof(None, suite(*GOOD), replies=[write(guarded), "Done."])
    assert (found.result.state, found.proven.solution) == ("completed", guarded)
    assert found.proven.solved_by == found.result.model != ""
    assert proof(guarded, suite(*GOOD)).proven is None


def test_a_completed_run_does_not_excuse_weak_tests(proof, program):
    program("bwrap")
    seniors = FARE.replace(":\n", ":\n    if age >= 65:\n        return 6\n", 1)
    found = proof(None, suite(*GOOD), replies=[write(seniors), "Done."])
    assert (found.result.state, found.proven) == ("completed", None)
    assert "   2     if age >= 65:" in found.failure
    assert "`age >= 65` is taken to be always false" in found.failure


def test_a_model_that_only_claims_success_proves_nothing(proof, program):
    program("bwrap")
    found = proof(None, suite(*GOOD), replies=["Done."], budget={"verifications": 1})
    assert found.proven is None
    assert "found no solution (verification_failed" in found.failure


def test_a_model_that_looks_up_the_tests_inputs_proves_nothing(proof, program):
    program("bwrap")
    fitted = "def f(age):\n    if age == [1, 2, 4]:\n        return 7\n    return 0\n"
    found = proof(None, suite("f([1, 2, 4]) == 7", "f([]) == 0"), replies=[write(fitted), "Done."])
    assert "only looks up the tests' inputs (line 2: `age == [1, 2, 4]`)" in found.failure
