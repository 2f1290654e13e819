from office.samples import BOLD, MONO, SYMBOL, lines, outline, pdf, scan, text

from coursemake.sources.office import pdf as reader

LONG = "Every living thing is made of cells, and each of them comes from"


def read(*pages, **options):
    return reader.read(pdf(*pages, **options), "notes.pdf").documents[0]


def test_headings_come_from_sizes_and_lines_are_joined():
    document = read(
        text(50, 100, "Cells", 24)
        + text(50, 140, "Origins", 16)
        + lines(50, 170, f"{LONG} an-", "other cell. This is a well-", "known fact.")
        + text(50, 230, "Size", font=BOLD)
        + text(50, 255, "Most are small.")
    )
    assert document.title == "Cells"
    assert outline(document.blocks) == [
        "## Origins", f"{LONG} another cell. This is a well-known fact.", "### Size",
        "Most are small.",
    ]  # fmt: skip


def test_a_paragraph_runs_on_past_footers_and_headers():
    bodies = (LONG, "another cell.", "That is the theory.")
    document = read(
        *(
            text(50, 50, "Biology notes") + text(50, 300, body) + text(300, 750, f"Cells | {n + 7}")
            for n, body in enumerate(bodies)
        )
    )
    assert outline(document.blocks) == [f"{LONG} another cell.", "That is the theory."]
    assert [block.place.within("n") for block in document.blocks] == ["n, page 1", "n, page 3"]


def test_two_columns_are_read_in_turn():
    left = lines(50, 200, "The left column starts here", "and ends.") + lines(
        50, 250, "Its second paragraph runs on", "from the foot of one column"
    )
    right = text(320, 200, "to the head of the next.") + text(320, 250, "Last of all.")
    assert outline(read(right + left).blocks) == [
        "The left column starts here and ends.",
        "Its second paragraph runs on from the foot of one column to the head of the next.",
        "Last of all.",
    ]


def test_bullets_typed_or_drawn_nest():
    page = text(50, 200, "• Plants") + "70 589 3 3 re f\n" + text(80, 212, "Ferns")
    page += text(50, 224, "• Animals that live") + text(57, 236, "in water")
    assert outline(read(page).blocks) == ["- Plants", "  - Ferns", "- Animals that live in water"]


def test_bold_terms_and_subscripts():
    page = "BT /F1 10 Tf 50 600 Td (Water) Tj /F0 10 Tf ( is H) Tj /F0 7 Tf -2 Ts (2) Tj"
    assert outline(read(page + " /F0 10 Tf 0 Ts (O.) Tj ET").blocks) == ["*Water* is H₂O."]


def test_code_keeps_indentation_and_blank_lines():
    rows = ((50, 200, "def f():"), (74, 212, "return 1"), (50, 236, "print(f())"))
    page = text(50, 170, "A function:") + "".join(text(*row, font=MONO) for row in rows)
    assert outline(read(page).blocks)[1] == "[python] def f():\n    return 1\n\nprint(f())"


def test_a_table_is_read_across():
    rows = (("Part", "Role", "Size"), ("Nucleus", "Genes", "6"), ("Wall", "", "1"))
    page = "".join(
        text(50 + 100 * x, 200 + 16 * y, cell)
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
    )
    assert outline(read(page).blocks) == [" | ".join(row) for row in rows]


def test_ligatures_and_chinese():
    def spelt(y, words):
        actual = words.encode("utf-16-be").hex()
        return f"/Span <</ActualText <feff{actual}>>> BDC {text(50, y, 'x')} EMC\n"

    page = (
        spelt(200, "细胞是生物体结构和功能的基本") + spelt(212, "单位。") + spelt(300, "ﬁrst ﬂoor.")
    )
    assert outline(read(page).blocks) == ["细胞是生物体结构和功能的基本单位。", "first floor."]


def test_losses_are_named_by_page():
    fraction = text(50, 240, "a", font=SYMBOL) + text(50, 250, "b", font=SYMBOL)
    document = read(
        text(50, 200, "Consider this.") + fraction,
        scan(),
        scan(),
        text(50, 200, "Look.") + scan(99, 99),
    )
    assert outline(document.blocks) == ["Consider this.", "Look."]
    assert [warning.split(" ", 1)[1][:25] for warning in document.warnings] == [
        "page 1: formulas can't be", "pages 2–3: the page is sc", "page 4: a picture was lef",
    ]  # fmt: skip


def test_slides_are_read_as_a_deck():
    slide = {"height": 540}
    program = ("for i in [2, 1]:", "    print('at', i)", "print('Go')", "print(0)")
    document = read(
        text(300, 250, "Loops", 48, **slide),
        text(300, 80, "Counting", 40, **slide)
        + lines(60, 410, *program, size=20, font=MONO, **slide)
        + lines(600, 410, "at 2", "at 1", "Go", "0", size=20, **slide),
        size="960 540",
    )
    assert document.title == "Loops"
    assert outline(document.blocks) == ["## Counting", "[python] " + "\n".join(program)]
    assert document.blocks[1].output == "at 2\nat 1\nGo\n0"
