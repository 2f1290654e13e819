import pytest
from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from office.samples import HALF, MATHS, STRANGE, outline, picture, saved

from coursemake.sources.document import walk
from coursemake.sources.office import docx

WORD = nsdecls("w")


@pytest.fixture
def notes():
    return Document()


def read(notes):
    return docx.read(saved(notes), "notes.docx").documents[0]


def test_title_headings_and_places(notes):
    notes.add_heading("Cells", 0)
    notes.add_heading("Parts", 1)
    notes.add_paragraph("")
    notes.add_paragraph().add_run("The nucleus").bold = True
    notes.add_paragraph("It holds ").add_run("DNA", style="Strong")
    notes.add_paragraph().add_run("Never skip this step.").bold = True
    notes.add_paragraph("Set $HOME first.").add_run(" The answer is 4.").font.hidden = True
    document = read(notes)
    assert document.title == "Cells"
    assert outline(document.blocks) == [
        "# Parts", "## The nucleus", "It holds *DNA*", "*Never skip this step.*",
        "Set $HOME first.",
    ]  # fmt: skip
    assert [block.place.within("n") for block in document.blocks] == [
        f"n, paragraph {number}" for number in range(2, 7)
    ]


@pytest.mark.parametrize(("second", "title"), [(2, "Cells"), (1, "")])
def test_a_lone_top_heading_is_the_title(notes, second, title):
    notes.add_heading("Cells", 1)
    notes.add_heading("Parts", second)
    assert read(notes).title == title


def test_lists_nest_and_keep_their_letters(notes):
    numbering = notes.part.numbering_part.element
    level = '<w:lvl w:ilvl="0"><w:numFmt w:val="lowerLetter"/></w:lvl>'
    numbering.insert(
        0, parse_xml(f'<w:abstractNum {WORD} w:abstractNumId="90">{level}</w:abstractNum>')
    )
    letters = numbering.add_num(90).numId
    notes.add_paragraph("Which is alive?", style="List Number")
    for option in ("Rock", "Moss"):
        looks = notes.add_paragraph(option)._p.get_or_add_pPr()
        looks.get_or_add_numPr().get_or_add_numId().val = letters
    notes.add_paragraph("Why?", style="List Number")
    notes.add_paragraph("Then:")
    notes.add_paragraph("Plants", style="List Bullet")
    notes.add_paragraph("Ferns", style="List Bullet 2")
    assert outline(read(notes).blocks) == [
        "1 Which is alive?", "  a Rock", "  a Moss", "1 Why?", "Then:", "- Plants", "  - Ferns",
    ]  # fmt: skip


def test_typed_markers_make_lists(notes):
    for text in ("1. Which?", "A) Rock", "B) Moss", "2.\tWhy?", "9. Out of turn", "- Last"):
        notes.add_paragraph(text)
    assert outline(read(notes).blocks) == [
        "1 Which?", "  a Rock", "  a Moss", "1 Why?", "9. Out of turn", "- Last",
    ]  # fmt: skip


def test_code_by_style_and_by_font(notes):
    notes.styles.add_style("Snippet", WD_STYLE_TYPE.PARAGRAPH).font.name = "Consolas"
    for text in ("def f():", "    return 1 < 2", "", "print(\nf())"):
        notes.add_paragraph(text, style="Snippet")
    notes.add_paragraph("Call ").add_run("f").font.name = "Courier New"
    blocks = read(notes).blocks
    assert outline(blocks) == ["[python] def f():\n    return 1 < 2\n\nprint(\nf())", "Call `f`"]
    assert blocks[1].place.number == 4


def test_typewritten_prose_is_not_code(notes):
    notes.add_paragraph().add_run("The war ended in the spring.").font.name = "Courier New"
    assert outline(read(notes).blocks) == ["The war ended in the spring."]


def test_tables_and_pictures(notes):
    table = notes.add_table(2, 2)
    for n, text in enumerate(("Part", "Size", "Nucleus", "6")):
        table.cell(*divmod(n, 2)).text = text
    notes.add_picture(picture("blue"))._inline.docPr.set("descr", "A leaf")
    notes.add_picture(picture("red", "TIFF"))
    (document,), media = docx.read(saved(notes), "notes.docx")
    assert outline(document.blocks) == ["Part | Size", "Nucleus | 6", "![A leaf]"]
    key = document.blocks[1].spans[0].href.removeprefix("embedded:")
    assert media == {key: picture("blue").getvalue()}
    assert document.warnings[0].startswith("notes.docx, paragraph 6: a picture was left out")


def test_equations_are_converted_or_reported_and_the_rest_stays(notes):
    for inner in (HALF, STRANGE, f"<w:r {WORD}><w:object/></w:r>"):
        paragraph = notes.add_paragraph("Take ")
        paragraph._p.append(parse_xml(inner))
        paragraph.add_run(" here.")
    notes.add_paragraph()._p.append(parse_xml(f"<m:oMathPara {MATHS}>{HALF}</m:oMathPara>"))
    document = read(notes)
    assert outline(document.blocks) == [
        r"Take $\frac{a}{2}$ here.", "Take $z$ here.", "Take here.", r"$$\frac{a}{2}$$",
    ]  # fmt: skip
    places = [warning.partition(":")[0] for warning in document.warnings]
    assert places == ["notes.docx, paragraph 2", "notes.docx, paragraph 3"]


def test_a_text_box_is_read_once_and_footnotes_follow_the_text(notes):
    inside = (
        "<w:pict><w:txbxContent><w:p><w:r><w:t>Boxed.</w:t></w:r></w:p></w:txbxContent></w:pict>"
    )
    choices = f"<mc:Choice>{inside}</mc:Choice><mc:Fallback>{inside}</mc:Fallback>"
    mc = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    paragraph = notes.add_paragraph("Cited.")._p
    paragraph.append(parse_xml(f'<w:r {WORD}><w:footnoteReference w:id="2"/></w:r>'))
    paragraph.append(
        parse_xml(f"<w:r {WORD} {mc}><mc:AlternateContent>{choices}</mc:AlternateContent></w:r>")
    )
    note = '<w:footnote w:id="2"><w:p><w:r><w:t>Hooke, 1665.</w:t></w:r></w:p></w:footnote>'
    content = f"<w:footnotes {WORD}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", content, notes.part.package)
    notes.part.relate_to(
        part, "http://schemas.openxmlformats.org/officeDocument/2006/relationships/footnotes"
    )
    blocks = read(notes).blocks
    assert outline(blocks) == ["Cited.[1]", "Boxed.", "1 Hooke, 1665."]
    assert not any(span.href for block in walk(blocks) for span in block.spans)
