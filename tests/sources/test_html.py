import base64

import pytest
from reading import documents, shown

from coursemake.sources import html

FRAGMENTS = {
    "<p>A <dfn><b>cell</b></dfn>\n is <q>small</q>.</p>": "A <term cell> is “small”.",
    "loose<div>text</div><script>x</script><style>y</style>": "loose | text",
    r'<p><span class="math inline">\(a\)</span> so <span class="math display">\[b\]</span></p>':
        "<math a> so | math(b)",
    '<p><script type="math/tex">a<b</script></p>': "<math a<b>",
    '<span class="katex"><math><semantics><mi>x</mi><annotation encoding="application/x-tex">'
    r'\alpha</annotation></semantics></math><span class="katex-html">x</span></span>':
        r"<math \alpha>",
    "<math><mfrac><msup><mi>x</mi><mn>2</mn></msup><msqrt><mi>sin</mi><mi>y</mi></msqrt></mfrac>"
    "<mo>≤</mo><mover><mi>v</mi><mo>→</mo></mover><mtext>5%</mtext></math>":
        r"<math \frac{x^{2}}{\sqrt{\sin y}}\le \vec{v}\text{5}\%>",
    "<dl><dt>a</dt><dt>b</dt><dd>one</dd><div><dt>c</dt><dd>two</dd></div></dl>":
        "definition(a)[one] | definition(b)[one] | definition(c)[two]",
    '<pre class="sourceCode r"><code>x<br>  y</code></pre><pre><code>## 1</code></pre>':
        "code:r(x\n  y)=>## 1",
    '<div class="highlight-python"><div class="highlight"><pre><span class="linenos">1</span>'
    "x</pre></div></div>": "code:python(x)",
    '<ol type="A"><li>a</li><ul><li>b</li></ul><li></li></ol>': "lista[• a | list[• b] | • ]",
    '<figure><img src="embedded:k.png" alt="A"><figcaption>Cap</figcaption></figure>':
        "figure(<image @embedded:k.png A>)[Cap]",
    '<table><tr><th colspan="2">Cap</th></tr><tr><td rowspan="2">a</td><td><p>b</p><p>c</p>'
    "</td></tr><tr><td>d</td></tr></table>": "table(Cap)[row[a | b<break>c] | row[a | d]]",
    '<div class="admonition warning"><p class="admonition-title">Hot</p><p>Care.</p></div>':
        "warning(Hot)[Care.]",
}  # fmt: skip
PAGE = """<!DOCTYPE html>
<html lang="en"><head><title>Chapter 2 Cells | Site</title><script src="mathjax.js"></script></head>
<body><header><h1>Site</h1></header>
<nav><a href="a.html">Home</a></nav>
<div class="with-sidebar"><div id="sidebar">Menu</div>
<h1><span class="header-section-number">Chapter 2</span> Cells<a class="headerlink">¶</a></h1>
<html><body></body></html>
<p>Area is $r^2$ or <b>so</b> \\(x\\), for $5.</p>
<section id="navigation"><h2>Navigation</h2>
Birds do it.</section>
</div><footer>Site</footer></body></html>
"""


@pytest.mark.parametrize(("fragment", "expected"), FRAGMENTS.items())
def test_fragment(fragment, expected):
    assert shown(html.blocks(fragment, "a.html")) == expected


def test_a_page_gives_its_content_alone(tmp_path):
    [document] = documents(tmp_path, PAGE, "a.HTML")
    assert (document.title, document.language) == ("Cells", "en")
    assert shown(document.blocks) == (
        "Area is <math r^2> or <strong so> <math x>, for $5. | heading2(Navigation) | Birds do it."
    )
    assert [block.place.number for block in document.blocks] == [8, 9, 10]


def test_the_main_element_is_the_content(tmp_path):
    page = "<title>Cells | Site</title><div>Advert</div><main><p>Cells é.</p></main>"
    [document] = documents(tmp_path, page, "a.htm")
    assert (document.title, shown(document.blocks)) == ("Cells", "Cells é.")


def test_a_formula_that_cannot_be_converted_gives_a_warning(tmp_path):
    [document] = documents(tmp_path, "<p>One\n<math><apply/></math> two</p>", "a.html")
    assert shown(document.blocks) == "One two"
    assert document.warnings == ("a.html:2: a formula was left out: its MathML has <apply>",)


def test_a_data_url_becomes_an_embedded_image():
    page = b'<img src="data:image/png;base64,%s">' % base64.b64encode(b"pixels")
    [document], media = html.read(page, "a.html")
    assert media[document.blocks[0].spans[0].href.removeprefix("embedded:")] == b"pixels"
