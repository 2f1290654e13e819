"""An expression is shown as it was written, and one that can't be read says why."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from latex2mathml.converter import convert
from lxml import etree

from coursemake.core.errors import InputError
from coursemake.lessons.algebra.compare import compare
from coursemake.lessons.algebra.expression import read
from coursemake.lessons.algebra.notation import latex
from coursemake.lessons.algebra.vocabulary import ALIASES, GREEK, USAGE


def shown(text):
    """The LaTeX, which must also convert to MathML with no command left over."""
    formula = latex(read([text])[0])
    assert "\\" not in "".join(etree.fromstring(convert(formula)).itertext())
    return formula


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("2+3", "2 + 3"),
        ("1 + x - x", "1 + x - x"),
        ("0.50*2", r"0.50 \cdot 2"),
        ("2*3^x", r"2 \cdot {3}^{x}"),
        ("2*Rational(1, 2)", r"2 \cdot \frac{1}{2}"),
        ("x*(x+1)", r"x \cdot (x + 1)"),
        ("3(x+1)", "3 (x + 1)"),
        ("a+(b+c)", "a + (b + c)"),
        ("a - -b", "a - (-b)"),
        ("a * -b", r"a \cdot (-b)"),
        ("-x^2", "-{x}^{2}"),
        ("(-x)^2", "{(-x)}^{2}"),
        ("(a+b)/(c+d)/2", r"\frac{\frac{a + b}{c + d}}{2}"),
        ("Rational(1, 2)^(n+1)", r"{(\frac{1}{2})}^{n + 1}"),
        ("exp(x)^2", r"{({\mathrm{e}}^{x})}^{2}"),
        ("1/2e-3", r"\frac{1}{2 \cdot {10}^{-3}}"),
        ("2e3^2", r"{(2 \cdot {10}^{3})}^{2}"),
        ("1 - expand(x + 1)", "1 - (x + 1)"),
        ("factorial(2n)", "(2 n)!"),
        ("factorial(n!)", "(n!)!"),
        ("Mod(a + b, 3) + 1", r"((a + b) \bmod 3) + 1"),
        ("log(x) + log(x, 2)", r"\ln(x) + \log_{2}(x)"),
        ("lambda*theta_max*x1", r"\lambda \theta_{max} x_{1}"),
        ("mass*g", r"\mathit{mass} \cdot g"),
        ("diff(x**2, x)", r"\frac{d}{d x} {x}^{2}"),
        ("diff(x + 1, x, 2)", r"\frac{d^{2}}{d x^{2}} (x + 1)"),
        ("diff(x*y, x)", r"\frac{d}{d x} (x y)"),
        ("2*diff(x, x)*y", r"(2 \cdot \frac{d}{d x} x) y"),
        ("integrate(x, (x, 0, 1))", r"\int_{0}^{1} x \, d x"),
        ("Sum(k + 1, (k, 1, n))^2", r"{(\sum_{k = 1}^{n} (k + 1))}^{2}"),
        ("limit(1/x, x, 0, '+')", r"\lim_{x \to {0}^{+}} \frac{1}{x}"),
        ("x*subs(x, x, 2)", r"x \cdot (\left. x \right|_{x = 2})"),
        ("Matrix([[1, 2], [3, 4]])", r"\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}"),
    ],
)
def test_shown_as_written(text, formula):
    assert shown(text).replace(r"\left(", "(").replace(r"\right)", ")") == formula


def test_every_form_that_an_error_suggests_can_be_read_and_shown():
    for name in (*USAGE, *ALIASES):
        for form in USAGE[ALIASES.get(name, name)]:
            assert shown(f"{name}({form.replace('order', '2').removesuffix(', …')})")
    for letter, name in GREEK.items():
        assert shown(letter) == shown(name) == f"\\{name}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "it is empty"),
        ("sine(x)", "did you mean sin?"),
        ("Integrate(x, x)", "did you mean integrate?"),
        ("sin x", "write sin(…)"),
        ("sin(x, y)", "write sin(x)"),
        ("diff(x^2)", "write diff(y, x)"),
        ("Sum(k, k, 1, 3)", "write Sum(term, (k, first, last))"),
        ("(x + 1", "brackets don't match"),
        ("x +", "not a well-formed expression"),
        ("1,000", "not a well-formed expression"),
        ("1 000", "a sign is missing before 000"),
        ("1/2x", "ambiguous"),
        ("e^2x", "write ^(2*x) or ^2*x"),
        ("a(b + c)", "write a*(…)"),
        ("f(x) + f", "both a variable and a function"),
        ("xy + x + y", "write x*y"),
        ("x = 2", "give the two sides separately"),
        (r"\frac{1}{2}", "not in LaTeX"),
        ("|x|", "write Abs(x)"),
        ("5!!", "!! has no meaning"),
        ("7 // 2", "/ is out of place"),
        ("x[0]", "[ is out of place"),
        ("(1, 2) + 3", "where a value should be"),
        ("Matrix([[1, 2], [3]])", "equally long"),
        ("x.real", "not a well-formed expression"),
        ("print(1)", "print is not a function"),
        ("__import__('os')", "_ has no meaning"),
        ("sin('x')", "' has no meaning"),
        ("(" * 300 + "x" + ")" * 300, "not a well-formed expression"),
        ("x" + "+x" * 500, "too many terms"),
        ("1" * 5000, "too long"),
    ],
    ids=lambda value: value[:30],
)
def test_unreadable(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        compare("1", text, seconds=60)


def test_an_unknown_domain_lists_the_known_ones():
    with pytest.raises(InputError, match="x is big; use real, positive"):
        compare("x", "x", assume={"x": "big"}, seconds=60)


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*"xf2.e_ ()[],+-*/^!²π∞'", "sin(", "diff(", "'+'"]), max_size=7))
def test_any_text_is_shown_or_refused(pieces):
    with suppress(InputError):
        assert shown("".join(pieces))
