import pytest
from reading import documents, shown

from coursemake.core.errors import InputError

MODULE = """<document xmlns="http://cnx.rice.edu/cnxml" xmlns:md="http://cnx.rice.edu/mdml"
 xmlns:m="http://www.w3.org/1998/Math/MathML"><title>Tides</title>
<metadata><md:title>Tides</md:title><md:uuid>1</md:uuid>{abstract}</metadata>
<content>{content}</content></document>"""
CONTENT = {
    '<para>A <term>tide</term>, said <term class="no-emphasis">Newton</term>.</para>':
        "A <term tide>, said Newton.",
    '<para>It rises (<link target-id="a"/>), as in <link target-id="a"/>.</para>'
    '<figure id="a"><media alt="Sea"><image src="a.png"/></media><caption>Cap</caption></figure>':
        "It rises, as in <@# the figure>. | figure(<image @a.png Sea>)[Cap]",
    "<section><title>A</title><section><title>B</title><para>c</para></section></section>":
        "heading2(A) | heading3(B) | c",
    '<section class="summary"><title>Sum</title><para>c</para></section>': "summary(Sum)[c]",
    "<note><label>Dig Deeper</label><title>Moon</title><para>c</para></note>": "note(Moon)[c]",
    '<note><label>A</label><label>B</label><para><media alt="c"><image for="pdf" src="a.eps"/>'
    '<image src="a.png"/></media>d</para></note>': "note(B)[<image @a.png c>d]",
    '<exercise><problem><para>Why?<list list-type="enumerated" number-style="lower-alpha">'
    "<item>a</item></list></para></problem><solution><para>A</para></solution></exercise>":
        "exercise[Why? | lista[• a] | solution[A]]",
    "<glossary><definition><term>ebb</term><meaning>a fall</meaning></definition></glossary>":
        "glossary[definition(ebb)[a fall]]",
    "<equation><m:math><m:msub><m:mi>h</m:mi><m:mn>0</m:mn></m:msub></m:math></equation>":
        "math(h_{0})",
    '<table><tgroup><thead><row><entry namest="c1" nameend="c2">Cap</entry></row></thead>'
    "<tbody><row><entry>a</entry><entry>b</entry></row></tbody></tgroup></table>":
        "table(Cap)[row[a | b]]",
    "<para>One<footnote>Aside.</footnote> two.<!-- no --></para>": "One two. | note[Aside.]",
    '<para>a</para><note class="os-teacher"><para>Ask.</para></note>': "a | teacher[Ask.]",
}  # fmt: skip


@pytest.mark.parametrize(("content", "expected"), CONTENT.items())
def test_content(tmp_path, content, expected):
    [document] = documents(tmp_path, MODULE.format(abstract="", content=content), "index.cnxml")
    assert (document.title, shown(document.blocks)) == ("Tides", expected)


def test_the_abstract_holds_the_objectives(tmp_path):
    abstract = "<md:abstract><list><item>Explain</item></list></md:abstract>"
    text = MODULE.format(abstract=abstract, content="<para>a</para>")
    [document] = documents(tmp_path, text, "index.cnxml")
    assert shown(document.blocks) == "objectives[list[• Explain]] | a"
    assert [block.place.number for block in document.blocks] == [3, 4]


def test_entities_are_not_expanded(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    head = f'<!DOCTYPE document [<!ENTITY a SYSTEM "{tmp_path}/other.txt"><!ENTITY b "more">]>'
    text = head + MODULE.format(abstract="", content="<para>one &a;&b; &amp; two</para>")
    assert shown(documents(tmp_path, text, "index.cnxml")[0].blocks) == "one & two"


def test_broken_xml_names_its_line(tmp_path):
    with pytest.raises(InputError, match=r"index\.cnxml:4: this is not well-formed XML"):
        documents(tmp_path, MODULE.format(abstract="", content="<para>"), "index.cnxml")
