import pytest
from latex2mathml.converter import convert
from lxml import etree
from office.samples import STRANGE, equation, run

from coursemake.sources.office.office_math import latex


def node(name, options=(), **parts):
    settings = "".join(f'<m:{key} m:val="{value}"/>' for key, value in dict(options).items())
    inner = "".join(
        f"<m:{key}>{part if part.startswith('<') else run(part)}</m:{key}>"
        for key, given in parts.items()
        for part in ([given] if isinstance(given, str) else given)
    )
    return f"<m:{name}><m:{name}Pr>{settings}</m:{name}Pr>{inner}</m:{name}>"


CELLS = [f"<m:e>{run(a)}</m:e><m:e>{run(b)}</m:e>" for a, b in ("10", "01")]


@pytest.mark.parametrize(
    ("omml", "expected"),
    [
        (run("𝐸=𝑚") + node("sSup", e="𝑐", sup="2"), "E=mc^{2}"),
        (run("𝛼x≤5%"), r"\alpha x\le 5\%"),
        (node("f", num="a+b", den="2"), r"\frac{a+b}{2}"),
        (node("sSubSup", e="x", sub="i", sup="2"), "x_{i}^{2}"),
        (node("sPre", sub="6", sup="14", e="C"), "{}_{6}^{14}C"),
        (node("rad", deg="", e="x") + node("rad", deg="3", e="y"), r"\sqrt{x}\sqrt[3]{y}"),
        (node("nary", {"chr": "∑"}, sub="i=1", sup="n", e="i"), r"\sum_{i=1}^{n} i"),
        (node("nary", sub="", sup="", e="f"), r"\int f"),
        (node("d", {"begChr": "{", "endChr": ""}, e="x"), r"\left\{x\right."),
        (node("d", {"sepChr": ","}, e=["a", "b"]), r"\left(a,b\right)"),
        (node("d", e=node("f", {"type": "noBar"}, num="n", den="k")), r"\binom{n}{k}"),
        (node("func", fName="sin", e="θ"), r"\sin \theta"),
        (node("func", fName=node("limLow", e="lim", lim="h→0"), e="h"), r"\lim_{h\to 0} h"),
        (node("acc", e="x") + node("acc", {"chr": "\u20d7"}, e="v"), r"\hat{x}\vec{v}"),
        (node("bar", {"pos": "top"}, e="z"), r"\overline{z}"),
        (node("m", mr=CELLS), r"\begin{matrix}1 & 0 \\ 0 & 1\end{matrix}"),
        (node("eqArr", e=["x&amp;=1", "y&amp;=2"]), r"\begin{array}{rl}x&=1 \\ y&=2\end{array}"),
        ("<m:r><m:rPr><m:nor/></m:rPr><m:t>if so</m:t></m:r>", r"\text{if so}"),
    ],
)
def test_an_equation_becomes_latex_that_can_be_drawn(omml, expected):
    assert latex(etree.fromstring(equation(omml))) == (expected, True)
    assert "\\" not in convert(expected)


def test_an_unknown_structure_keeps_its_text_and_is_reported():
    assert latex(etree.fromstring(STRANGE)) == ("z", False)
