"""What students type, and what they should be told."""

from pathlib import Path

import pytest

from coursemake.core.errors import InputError
from coursemake.lessons.algebra.expression import read
from coursemake.lessons.algebra.notation import latex
from coursemake.lessons.grading import algebra_equivalence
from coursemake.lessons.grading.algebra import grade_algebra, has_form
from coursemake.lessons.grading.grade import grade
from coursemake.lessons.grading.key import Gradable, Option

# A key with any settings, and then its answers by verdict, parted by two spaces.
TABLE = Path(__file__).with_name("algebra_answers.txt").read_text("utf-8")


def item(answer, **fields):
    return Gradable(**{"kind": "algebra", "prompt": "Work it out.", "answer": answer, **fields})


def cases():
    for line in TABLE.strip().splitlines():
        if not line.startswith(" "):
            key, _, setting = line.partition(" | ")
            name, _, domain = setting.partition(" ")
            fields = {"assume": {name: domain}} if domain else {"form": name or None}
            continue
        verdict, *responses = line.strip().split("  ")
        yield pytest.param(item(key, **fields), verdict, responses, id=f"{key} {verdict}")


@pytest.mark.parametrize(("asked", "verdict", "responses"), list(cases()))
def test_what_students_type(asked, verdict, responses):
    found = {response: grade_algebra(asked, response) for response in responses}
    assert {text: got for text, got in found.items() if got.verdict != verdict} == {}
    assert verdict != "invalid" or all(got.reason for got in found.values())


@pytest.mark.parametrize(
    "response",
    [
        *("9^9^9^9", "9**9**9**9", "x^9^9^9", "999999999!", "((99!)!)!", "1e999999", "1e-999999"),
        *("x + 1e-999999", "x + 0*9^9^9", "(x+1)^99999", "x + 0(x+1)^99999", "x + e^(-10^9)"),
        *("(" * 200 + "x" + ")" * 200, "x" + "+0" * 240, "x^" * 240 + "x", "-" * 490 + "x"),
        *("sin " * 120 + "x", "x" + " " * 10**6 + "+0", "9" * 400, "sinh(9^99)", "1e" + "9" * 50),
        *("binomial(10^99, 10^98)", "exp(exp(exp(exp(x+9))))", "round(x, 10^50)", "sin(i*9^99)"),
        *("x" + "=x" * 200, "\\frac" * 90, "1.5e" + "9" * 50, "root(x, 1e-90)", "|" * 499),
    ],
    ids=lambda response: response[:24],
)
@pytest.mark.parametrize("key", ["x", "y = x"])
def test_a_vast_answer_is_never_correct_and_never_reaches_sympy(key, response, monkeypatch):
    monkeypatch.delattr("coursemake.lessons.grading.algebra_equivalence.compare")
    verdict = grade_algebra(item(key, form="simplified"), response).verdict
    assert verdict in ("invalid", "incorrect")


@pytest.mark.parametrize(
    "key",
    [
        *("x^2/3 - 1e-3*y", "root(x, 3) + cbrt(y)", "log(x, 2)*log(y)", "Abs(x)*floor(y)"),
        *("ceiling(x) - sign(x)", "conjugate(z) + re(z)*im(z) + arg(z)", "binomial(n, k)*n!"),
        *("Mod(n, 3) + gcd(n, 6) + lcm(n, 4)", "gamma(x) + erf(x)", "Min(x, 1, y) + Max(x, 2)"),
        *("asin(x) + asinh(x) + coth(x)", "exp(I*theta)*pi", "mass*v_0^2 + Km*alpha_1", "-oo"),
        *("f(x)*g(x, y)", "round(x, 2)", "2*x*(1/2)*3^x", "sin(x)^2*x*(x + 1)", "1/RT"),
        *("Matrix([[1, x], [y, 2]])", "Sum(1/k, (k, 1, n))", "Product(i, (i, 1, n))"),
        *("diff(f(x), x, 2)*x", "integrate(f(x), x)", "integrate(f(t), (t, 0, x))"),
        *("limit(f(x), x, 0, '+')", "limit(f(x), x, oo)", "subs(f(x), x, 2)"),
        *("det(Matrix([[a, b], [c, d]]))", "trace(transpose(Matrix([[a, b], [c, d]])))"),
    ],
)
def test_a_key_is_right_as_written_and_as_shown(key):
    shown = f"${latex(read([key])[0])}$"
    assert grade_algebra(item(key), key).verdict == "correct"
    assert grade_algebra(item(key), shown).verdict == "correct"


def test_a_key_with_calculus_is_left_to_sympy():
    asked = item("Sum(k, (k, 1, n))")
    assert grade_algebra(asked, "n(n+1)/2").verdict == "correct"
    assert grade_algebra(asked, "n(n-1)/2").verdict == "incorrect"
    assert grade_algebra(asked, "(n+1)^99999").verdict == "invalid"


@pytest.mark.parametrize("key", ["", "2x +", "1/2x", "x > 3", "x = 1 = y", "(1, 2)", "x=1, y=2"])
def test_an_unreadable_key_is_the_authors_error(key):
    with pytest.raises(InputError, match="can't read the key"):
        grade_algebra(item(key), "x")


def test_the_question_typed_back_is_not_an_answer():
    asked = item("x + 1", given="(x^2 - 1)/(x - 1)")
    assert grade_algebra(asked, r"\frac{-1+x²}{x-1}").verdict == "incorrect"
    assert grade_algebra(asked, "1 + x").verdict == "correct"
    assert grade_algebra(item("x = 3", given="2x = 6"), "6=2x").verdict == "incorrect"
    assert grade_algebra(item("exp(x)", given="exp(x)"), "e^x").verdict == "correct"


def test_a_trap_may_lack_a_solution_or_add_one():
    for key, wrong, typed in [("x = ±2", "x = 2", "2"), ("x = 2", "x = ±2", "-2, 2")]:
        asked = item(key, traps=[Option(text=wrong, correct=False, misconception="Roots.")])
        assert grade_algebra(asked, typed) == ("incorrect", "", "Roots.")
        assert grade_algebra(asked, key).verdict == "correct"


def test_a_trap_names_its_misconception_in_any_spelling():
    trap = Option(text="a^2 + b^2", correct=False, misconception="Squares add.", feedback="Try 1.")
    asked = item("a^2 + 2*a*b + b^2", traps=[trap])
    assert grade_algebra(asked, "(a+b)²−2ab") == ("incorrect", "Try 1.", "Squares add.")
    assert grade_algebra(asked, "a^2-b^2").misconception == ""


def test_a_letter_of_the_prompt_is_no_slip():
    assert grade_algebra(item("2*a", prompt="Differentiate $2ax$."), "2x").verdict == "incorrect"
    assert grade_algebra(item("2*a"), "2x").verdict == "invalid"


def test_only_an_integrals_constant_is_free():
    shift = item("x^2 + c", prompt="Move the graph of $x^2$ up by c.")
    assert grade_algebra(shift, "x^2 + c + 1").verdict == "incorrect"
    integral = item("(t + a)^2/2 + C", prompt=r"Find $\int (t + a)\,dt$.")
    assert grade_algebra(integral, "t^2/2 + at + k").verdict == "correct"
    assert grade_algebra(integral, "t^2/2 + a + k").verdict == "incorrect"
    unstated = item("x^2", given="integrate(2*x, x)")
    for response in ("x^2 + 1", "x^2 + C"):
        assert grade_algebra(unstated, response).verdict == "correct"


@pytest.mark.parametrize(
    ("form", "has", "lacks"),
    [
        (
            "factored",
            "(x-1)*(x+1)  x^2+1  2*x*(x+3)^2  -(x-2)/(x+1)  sin(x)*(x+1)  2^2*3  (x-y)*(x^2+y^2)",
            "x^2-1  2*(x^2-1)  2*x+4  (x^2-1)*(x^2+1)  x*y+x  12  x^4+4  (x+1)/(x^2-4)",
        ),
        (
            "expanded",
            "x^2+2*x+1  x  x/2-1/3  2*x*y-y^2  x+1/x  x*sin(x+1)+1  -x^3+1  y=2*x+1",
            "(x+1)^2  x*(x+1)  x+x  2*3*x  x-(y+1)  (x+1)/2  y=2*(x+1)",
        ),
        (
            "simplified",
            "x+1  (x+1)/(x-1)  2*sqrt(2)  3/4  2*(x+1)  (x+1)^2+3  1/x+1/y  -x/2  2*x*exp(x^2)  0",
            "x+x  2/4  x*x  (x^2-1)/(x-1)  sqrt(8)  1*x  log(exp(x))  2^3  (n+1)!/n!",
        ),
    ],
)
def test_has_form(form, has, lacks):
    assert [each for each in has.split("  ") if not has_form(each, form)] == []
    assert [each for each in lacks.split("  ") if has_form(each, form)] == []


@pytest.mark.parametrize("response", ["", "x"])
def test_a_key_of_invisible_characters_is_refused_whatever_the_response(response):
    with pytest.raises(InputError, match="has no answer"):
        grade(item("\ufeff\x01"), response)


def test_a_key_too_vast_to_work_out_is_not_tried_at_every_point(monkeypatch):
    tried = []
    monkeypatch.setattr(algebra_equivalence, "_at", lambda *given: tried.append(given))
    key, answer = read(["x + e^9999", "x"])
    assert algebra_equivalence.equivalent(key, answer, {}) == "unknown"
    assert 0 < len(tried) < 100
