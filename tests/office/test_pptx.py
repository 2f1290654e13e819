import pytest
from lxml import etree
from office.samples import HALF, STRANGE, outline, picture, saved
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.util import Inches, Pt

from coursemake.sources.office import pptx
from coursemake.sources.office.pptx_text import RELATION

COVER, CONTENT, TITLE_ONLY, BLANK = 0, 1, 5, 6
LOOP = "for i in [2, 1]:\n    print(i)\nprint('Go')"


@pytest.fixture
def deck():
    deck = Presentation()
    add(deck, "Cells", "Week 3", COVER)
    return deck


def add(deck, title, body=None, layout=None):
    layout = layout if layout is not None else CONTENT if body else TITLE_ONLY if title else BLANK
    slide = deck.slides.add_slide(deck.slide_layouts[layout])
    if title:
        slide.shapes.title.text = title
    if body:
        slide.placeholders[1].text = body
    return slide


def box(holder, text, x=1, y=2, font=None, size=18):
    shape = holder.shapes.add_textbox(Inches(x), Inches(y), Inches(3), Inches(0.5))
    shape.text_frame.text = text
    for paragraph in shape.text_frame.paragraphs:
        for run in paragraph.runs:
            run.font.name, run.font.size = font, Pt(size)
    return shape


def read(deck):
    return pptx.read(saved(deck), "deck.pptx").documents[0]


def body(deck):
    return outline(read(deck).blocks[:-1])


def test_titles_bullets_notes_and_credits(deck):
    slide = add(deck, "Parts", "Nucleus\nHolds DNA\n- Has pores\nRibosome")
    slide.placeholders[1].text_frame.paragraphs[1].level = 1
    slide.placeholders[1].text_frame.paragraphs[2].level = 1
    slide.notes_slide.notes_text_frame.text = "Ask first."
    add(deck, "Answers", "Hidden").element.set("show", "0")
    add(deck, "Acknowledgements", "Drawn by Ada")
    document = read(deck)
    assert document.title == "Cells"
    assert document.blocks[0].place.within("d") == "d, slide 2"
    assert outline(document.blocks) == [
        "## Parts", "- Nucleus", "  - Holds DNA", "  - Has pores", "- Ribosome",
        "teacher: Ask first.", "credits: Week 3", "credits: - Drawn by Ada",
    ]  # fmt: skip


def test_a_first_slide_that_teaches_is_no_cover():
    deck = Presentation()
    add(deck, "Copyright", "It protects works")
    assert (read(deck).title, outline(read(deck).blocks)) == (
        "",
        ["## Copyright", "- It protects works"],
    )


def test_a_build_up_is_kept_once_under_its_section(deck):
    add(deck, "Division")
    for title, text in (("Steps", "One"), ("Steps", "One\nTwo"), ("Steps (cont.)", "Three")):
        add(deck, title, text)
    assert body(deck) == ["## Division", "### Steps", "- One", "- Two", "- Three"]


def test_text_boxes_are_read_by_position(deck):
    slide = add(deck, "")
    box(slide, "The right column comes last.", x=6, y=2)
    box(slide.shapes.add_group_shape(), "The left column goes on.", y=4)
    box(slide, "1. Stain the sample\n2. Look at it\n7. Out of turn", y=2)
    box(slide, "Method", y=0.3, size=36)
    assert body(deck) == [
        "## Method", "1 Stain the sample", "1 Look at it", "7. Out of turn",
        "The left column goes on.", "The right column comes last.",
    ]  # fmt: skip


def test_a_few_coloured_words_are_strong(deck):
    paragraph = add(deck, "Terms", "The ").placeholders[1].text_frame.paragraphs[0]
    for text, colour in (("cell wall ", "FF0000"), ("is rigid", "222222")):
        run = paragraph.add_run()
        run.text, run.font.color.rgb = text, RGBColor.from_string(colour)
    assert body(deck)[1] == "- The *cell wall* is rigid"


def test_labels_of_a_drawing_are_left_out_with_a_warning(deck):
    slide = add(deck, "Flow")
    for n, label in enumerate(("Yes", "No", "x > 2 ?")):
        box(slide, label, x=1 + n, y=2 + n)
    box(slide, "Each test has two exits.", x=6, y=6)
    assert body(deck) == ["## Flow", "Each test has two exits."]
    assert read(deck).warnings == ("deck.pptx, slide 2: a drawing and its labels were left out",)


def test_a_transcript_stays_whole(deck):
    box(add(deck, "Try"), ">>> if 1:\n...     print(2)\n\n2", font="Consolas")
    assert body(deck)[1] == "[pycon] >>> if 1:\n...     print(2)\n\n2"


@pytest.mark.parametrize(
    ("programs", "output", "attached"),
    [
        ([LOOP], "2\n1\nGo", True),
        ([LOOP], "Output:\n2\n1\nGo", True),
        ([LOOP], "2\n1", False),
        ([LOOP], "Output:\n2\n...\nGo", False),
        ([LOOP, "print(2)\nprint(1)"], "2\n1\nGo", False),
        (["print(total)\nprint('Go')"], "7\nGo", False),
        (["name = input('Name?')\nprint('Go')"], "Name? Al\nGo", False),
    ],
)
def test_output_is_attached_only_when_it_is_whole_and_has_one_program(
    deck, programs, output, attached
):
    slide = add(deck, "Run")
    for n, program in enumerate(programs):
        box(slide, program, y=2 + 2 * n, font="Courier New")
    box(slide, output, x=6)
    shown = output.removeprefix("Output:\n")
    expected = [("python", program, shown if attached else None) for program in programs]
    expected += [] if attached else [("output", shown, None)]
    assert [(b.language, b.text, b.output) for b in read(deck).blocks[1:-1]] == expected


def test_pictures_and_tables_are_kept_but_logos_and_footers_are_not(deck):
    for n in range(3):
        slide = add(deck, "Sizes")
        slide.shapes.add_picture(picture("red"), 0, 0)
        box(slide, f"Biology for beginners, page {n}", y=7)
    photo = slide.shapes.add_picture(picture("blue"), Inches(1), Inches(2))
    photo.element.nvPicPr.cNvPr.set("descr", "A leaf")
    table = slide.shapes.add_table(2, 2, Inches(1), Inches(4), Inches(4), Inches(1)).table
    for cell, text in zip(table.iter_cells(), ("Part", "µm", "Nucleus", "6"), strict=True):
        cell.text = text
    assert body(deck) == ["## Sizes", "![A leaf]", "Part | µm", "Nucleus | 6"]
    assert list(pptx.read(saved(deck), "d").media.values()) == [picture("blue").getvalue()]


def test_a_box_with_equations_is_read_in_full(deck):
    slide = add(deck, "Area")
    shape = box(slide, "Half is \nAnd ").element
    for paragraph, omml in zip(shape.iterfind(".//{*}p"), (HALF, STRANGE), strict=True):
        paragraph.append(etree.fromstring(f'<m xmlns="urn:a14">{omml}</m>'))
    choices = etree.fromstring(
        '<AlternateContent xmlns="urn:mc"><Choice/><Fallback/></AlternateContent>'
    )
    shape.addprevious(choices)
    choices[0].append(shape)
    assert body(deck) == ["## Area", r"Half is $\frac{a}{2}$", "And $z$"]
    assert read(deck).warnings == (
        "deck.pptx, slide 2: an equation could not be converted in full",
    )


def test_smartart_keeps_its_text_and_a_chart_is_reported(deck):
    slide = add(deck, "Cycle")
    data = CategoryChartData()
    data.categories = ["a"]
    data.add_series("s", [1])
    slide.shapes.element.append(
        etree.fromstring('<graphicFrame xmlns="urn:p"><graphic><relIds/></graphic></graphicFrame>')
    )
    points = b"<model><pt><t><p><r><t>Rain</t></r></p></t></pt><pt><t><p/></t></pt></model>"
    part = Part(PackURI("/ppt/diagrams/data1.xml"), "application/xml", slide.part.package, points)
    slide.element.find(".//{*}relIds").set(RELATION + "dm", slide.part.relate_to(part, "urn:data"))
    add(deck, "Cycle").shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 9, 9, data)
    assert body(deck) == ["## Cycle", "- Rain"]
    assert read(deck).warnings[1] == "deck.pptx, slide 3: a chart was left out"
