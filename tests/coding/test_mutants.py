import ast

from coursemake.coding.mutants import MOST, mutants
from coursemake.core.exercise import Program

PROGRAM = Program(file="m.py", starter="def f(n): ...\n", tests="from m import f\n")
PLAIN = "def f(n):\n    if n < 0:\n        raise ValueError\n    return n + 1\n"


def changes(solution, program=PROGRAM):
    return [one.change for one in mutants(solution, program)]


def test_each_mutant_is_distinct_and_does_what_it_says():
    made = mutants(PLAIN, PROGRAM)
    trees = {ast.dump(ast.parse(code)) for code in (PLAIN, *(one.code for one in made))}
    assert len(trees) == len({one.mark for one in made}) + 1 == len(made) + 1
    said = {(one.line, one.change): one.code for one in made}
    assert said[2, "`n < 0` becomes `n <= 0`"] == PLAIN.replace("<", "<=").strip()
    assert said[2, "`n < 0` becomes `n < -1`"] == PLAIN.replace("0", "-1").strip()
    assert said[4, "`n + 1` becomes `n - 1`"] == PLAIN.replace("+", "-").strip()
    assert "raise" not in said[3, "`raise ValueError` is dropped"]


def test_wording_annotations_and_demonstrations_are_left_alone():
    dressed = """
import logging
from typing import Literal
def f(n: Literal[1, 2]) -> "int":
    "Add 1."
    assert n != 7, "unlucky"
    logging.debug("n is %s", n + 2)
    message = "negative"
    if n < 0:
        raise ValueError(message)
    return n + 1
def main():
    print(f(1) + 2)
print(f(3))
if __name__ == "__main__":
    main()
"""
    assert [one.replace("(message)", "") for one in changes(dressed)] == changes(PLAIN)


def test_what_the_starter_hands_out_is_left_alone_but_a_new_helper_is_not():
    helper = "def double(n):\n    return n * 2\n"
    solution = helper + "def f(n):\n    return double(n)\n"
    change = "`n * 2` becomes `n + 2`"
    assert change in changes(solution)
    assert change not in changes(solution, PROGRAM.replace(starter=helper + PROGRAM.starter))


def test_marks_outlive_an_edit_elsewhere():
    edited = "# A note.\n\n" + PLAIN.replace("n + 1", "n * 5")
    before, after = (
        {one.change: one.mark for one in mutants(code, PROGRAM) if "n < 0" in one.change}
        for code in (PLAIN, edited)
    )
    assert before == after != {}


def test_a_long_solution_is_sampled_throughout():
    long = "def f(n):\n" + "".join(f"    n = n * {k} + 1\n" for k in range(200)) + "    return n\n"
    lines = [one.line for one in mutants(long, PROGRAM)]
    assert len(lines) == MOST
    assert {line // 50 for line in lines} >= {0, 1, 2, 3}
