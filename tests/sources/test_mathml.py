import pytest

from coursemake.publish.maths import tree
from coursemake.sources.markup import parse_xml
from coursemake.sources.mathml import UnconvertibleError, latex

FORMULAS = {
    "<math><mi>x</mi><mspace/><mspace/></math>": "x",
    '<math><mn>2</mn><semantics><mi>α</mi><annotation encoding="TeX">\\alpha</annotation>'
    "</semantics><mi>y</mi></math>": r"2\alpha y",
    '<math><mfenced open="a" close="||"><mi>x</mi></mfenced></math>': "ax||",
    '<math><mfenced open="{" close="" separators=" % ;"><mn>1</mn><mn>2</mn><mn>3</mn><mn>4</mn>'
    "</mfenced></math>": r"\left\{1\%2;3;4\right.",
    "<math><mroot><mi>x</mi><mrow><mo>[</mo><mi>n</mi><mo>]</mo></mrow></mroot></math>":
        r"\sqrt[{[n]}]{x}",
    "<math><mtable><mtr><mtd><mn>1</mn></mtd><mtd><mi>a</mi></mtd></mtr><mtr><mtd><mn>2</mn></mtd>"
    "</mtr></mtable></math>": r"\begin{matrix}1 & a \\ 2\end{matrix}",
    "<math><mtable><mtr><mtd><mo>[</mo><mi>a</mi></mtd></mtr></mtable></math>":
        r"\begin{matrix}{}[a\end{matrix}",
    "<math><munderover><mo>∑</mo><mi>k</mi><mtext>a_b</mtext></munderover></math>":
        r"\sum _{k}^{\text{a}\_\text{b}}",
}  # fmt: skip


def converted(text):
    return latex(parse_xml(text.encode(), "m.cnxml"))


@pytest.mark.parametrize(("text", "expected"), FORMULAS.items())
def test_a_formula_is_whole_and_can_be_drawn(text, expected):
    assert converted(text) == expected
    assert tree(expected) is not None


def test_a_row_outside_a_table_is_left_out():
    with pytest.raises(UnconvertibleError, match="mtr"):
        converted("<math><mtr><mtd/><mtd/></mtr></math>")
