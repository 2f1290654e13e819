from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given, strategies

from coursemake.publish.maths import mathml
from coursemake.publish.readable import readable


def shown(latex):
    root = fromstring(mathml(latex, display=True))
    assert root.tag == "math"
    return "".join(root.itertext())


@pytest.mark.parametrize(
    ("latex", "characters"),
    [
        (r"x \in \R", "x∈ℝ"),
        (r"\bold{w} \cdot \mathbf{Ab}", "𝐰·𝐀𝐛"),
        (r"\boldsymbol{\theta}", "𝜽"),
        (r"\mathcal{L}", "ℒ"),
        ("f’(x)", "f′(x)"),
        (r"\argmax_x y", "arg\u2009maxxy"),
        (r"a < b \label{eq:one}", "a<b"),
        (r"\Rightarrow", "⇒"),
        (r"x^\textrm{$n$ times}", "xn\u00a0times"),
        (r"\binom{n}{k}^2 \not= 1", "(nk)2≠1"),
    ],
)
def test_a_formula_shows_its_characters(latex, characters):
    assert shown(latex) == characters


@pytest.mark.parametrize(
    "form", [r"\begin{aligned}%s\end{aligned}", r"\begin{align}%s\end{align}", "%s"]
)
def test_aligned_equations_are_rows_with_no_invented_numbers(form):
    rows = fromstring(mathml(form % r"a &= b \\ &= c \\", display=True)).iter("mtr")
    assert [["".join(cell.itertext()) for cell in row] for row in rows] == [["a", "=b"], ["", "=c"]]


@pytest.mark.parametrize("latex", [r"\frac{a}", "x^", r"\nosuchmacro x", r"\def\a{\a\a}\a"])
def test_a_formula_that_fails_shows_its_source(latex):
    assert mathml(latex) == f'<code class="tex">{latex}</code>'


def test_only_a_matrix_stretches_its_bare_brackets():
    root = fromstring(mathml(r"f(x) \begin{bmatrix} 1 \\ 2 \end{bmatrix}^T"))
    assert [mo.text for mo in root.iter("mo") if mo.get("stretchy") != "false"] == ["[", "]"]


def test_markup_in_a_formula_stays_text():
    assert shown(r"\text{<script>x</script>}") == "<script>x</script>"
    assert "javascript" not in mathml(r"\href{javascript:go()}{x}")
    assert "fixed" not in mathml(r"\style{position:fixed}{x}")


@given(
    strategies.lists(
        strategies.sampled_from([*"{}^_&<x'$ ", r"\frac", r"\sqrt", r"\text", r"\\", r"\left("])
    )
)
def test_any_formula_gives_well_formed_markup_and_text(tokens):
    assert fromstring(mathml("".join(tokens))).tag in ("math", "code")
    assert "\n" not in readable(f"$${''.join(tokens)}$$")


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        (r"$x^2 \le \pi$ in `f(x)`", "x² ≤ π in f(x)"),
        (r"$\frac{a+b}{2}$", "(a + b)/2"),
        (r"$\frac{1}{2a}$", "1/(2a)"),
        (r"$\frac{1}{2}x$", "(1/2)x"),
        (r"$\frac{dy}{dx}$", "dy/dx"),
        (r"$\sqrt{x+1}$", "√(x + 1)"),
        (r"$\sqrt{2}x$", "(√2)x"),
        (r"$e^{-i\theta}$", "e^(−iθ)"),
        (r"$\sum_{i=1}^n x_i$", "∑ᵢ₌₁ⁿ xᵢ"),
        (r"$\sin x$", "sin x"),
        (r"$\mathbf{v} \in \R^n$", "v ∈ ℝⁿ"),
        ("Set $HOME first.", "Set $HOME first."),
    ],
)
def test_maths_as_plain_text_keeps_its_meaning(written, plain):
    assert readable(written) == plain
