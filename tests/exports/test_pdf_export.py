"""The printed book, read back."""

import io
import re

import pytest
import typst
from export_samples import ITEMS, package, taught
from pdf_pages import body, headed, numbered, off_the_page, ranges, read, squeezed
from PIL import Image
from pypdf import PdfReader
from site_samples import HOSTILE, SLOPE, block, claim, item, para

from coursemake.lessons.items import Option, Variant
from coursemake.lessons.lesson import Entry, Material
from coursemake.publish.credits import Credit, Credits
from coursemake.publish.exports import pdf_binding
from coursemake.publish.exports.pdf import export
from coursemake.publish.exports.typst_text import BAD_FORMULA, BAD_IMAGE
from coursemake.sources.document import Span

NUMBER = {one.id: number for number, one in enumerate(ITEMS, 1)}


@pytest.fixture(scope="module")
def made():
    return export(package())


@pytest.fixture(scope="module")
def pages(made):
    return read(made.data)


def alone(*notes, items=(), media=None, **fields):
    """The pages and the remarks of a course of one topic."""
    made = export(package(taught(notes=notes, items=items, **fields), media=media or {}))
    return read(made.data), [remark.why for remark in made.report.remarks[1:]]


def image(form, size=(60, 40)):
    data = io.BytesIO()
    Image.linear_gradient("L").resize(size).convert("RGB").save(data, form)
    return data.getvalue()


def bookmarks(data):
    reader = PdfReader(io.BytesIO(data))

    def walked(entries):
        return [
            walked(e) if isinstance(e, list) else (e.title, reader.get_destination_page_number(e))
            for e in entries
        ]

    return walked(reader.outline)


def test_the_report_gives_the_pages_of_each_part(made, pages):
    parts = {name: pages[where] for name, where in ranges(made.report).items()}
    assert made.report.counts == {"page": len(pages), "handout": 2, "worksheet": 3, "question": 19}
    assert [pages[0], *(page for part in parts.values() for page in part)] == pages
    assert parts["handouts"] == headed(pages, "Handout")
    assert parts["worksheets"] == [page for page in pages if "Worksheet" in page.header]
    assert parts["answer key"] == headed(pages, "Answer key")
    assert list(parts)[-2:] == ["sources and licences", "answer key"]


def test_the_contents_and_the_bookmarks_lead_to_the_right_pages(made, pages):
    own = [n for n, page in enumerate(pages) if "Oncemore" in page.header]
    starts = [n for n in own if pages[n].header != pages[n - 1].header]
    assert len(starts) == 3
    assert pages[0].body.endswith("Oncemore" + "".join(str(n + 1) for n in starts))
    inner = [entry for part in bookmarks(made.data) if isinstance(part, list) for entry in part]
    assert [entry[1] for entry in inner if entry[0] == "Once more"] == starts


def test_a_worksheet_holds_its_questions_and_nothing_else(pages):
    sheet = headed(pages, "Version A")
    (asked,) = numbered(sheet)
    assert sheet[0].body.startswith("NameDate")
    assert list(asked) == list(NUMBER.values())
    exactly = {
        "power": "Differentiate x2 2. A. 2x B. x C. x3 6",
        "term": "A touches the curve at one point.",
        "prints": "What prints? print(True, {1: 2})",
        "gravity": "What is g? Give your answer in m/s². Answer",
        "fall": "A ball falls for 2 s. How far? Answer",
        "factor": "Factor x2 − 1. Answer",
        "phases": "Put the phases of mitosis in order. A. metaphase B. telophase C. prophase "
        "D. anaphase Write the letters in the right order.",
        "why": "Why is a constant's derivative zero?",
    }
    assert {id: asked[NUMBER[id]] for id in exactly} == {k: squeezed(v) for k, v in exactly.items()}


def test_the_right_option_is_set_like_the_others():
    options = [Option(text=word, correct=word == "xxx") for word in ("qqq", "xxx", "zzz")]
    pages, _ = alone(items=[item("a", "choice", "Which?", options=options)])
    (sheet,) = headed(pages, "Worksheet")
    looks = [(c.fontname, round(c.size)) for c in sheet.characters if c.get_text() in "qxz"]
    assert looks == looks[:1] * 9


@pytest.mark.parametrize(
    ("id", "key"),
    [
        ("power", "B. x"),
        ("ratio", "C. 4:6"),
        ("term", "tangent / tangent line"),
        ("prints", "True {1: 2}"),
        ("gravity", "9.81 m/s² ± 0.03 m/s² (9.78 m/s² … 9.84 m/s²)"),
        ("speed", "343 m/s ± 2% (336.14 m/s … 349.86 m/s)"),
        ("figures", "2.00 The"),
        ("third", "1/3 ≈ 0.333 The"),
        ("tiny", "1.6 × 10−19 ± 1% (1.584 × 10−19 … 1.616 × 10−19)"),
        ("fall", "19.62 m ± 1%"),
        ("factor", "(x − 1)(x + 1)"),
        ("phases", "C, A, D, B C. prophase A. metaphase D. anaphase B. telophase"),
        ("why", "Its graph is flat."),
    ],
)
def test_each_key_stands_under_its_questions_number(pages, id, key):
    first, *_ = numbered(headed(pages, "Answer key"))
    assert first[NUMBER[id]].startswith(squeezed(key))


@pytest.mark.parametrize(
    ("fields", "key"),
    [
        ({"answer": "-50", "tolerance": 0.1, "relative": 0.1}, "−50 ± 10% (−55 … −45)"),
        ({"answer": "0", "tolerance": 0.1, "relative": 0.1}, "0 ± 0.1 (−0.1 … 0.1)"),
        ({"answer": "1/3", "tolerance": 0.01}, "1/3 ± 0.01 (0.3234 … 0.3433)"),
        ({"answer": "1/3", "tolerance": 1e-40}, "1/3 ± 1 × 10−40 The"),
    ],
)
def test_the_key_gives_the_range_that_counts(fields, key):
    pages, _ = alone(items=[item("a", "numeric", "How much?", **fields)])
    assert numbered(headed(pages, "Answer key"))[0][1].startswith(squeezed(key))


def test_version_b_has_other_numbers_and_a_key_of_its_own(pages):
    (asked,) = numbered(headed(pages, "Version B"))
    _, second, _ = numbered(headed(pages, "Answer key"))
    assert asked[NUMBER["fall"]].startswith("Aballfallsfor3s.")
    assert second[NUMBER["fall"]].startswith("44.145m")
    assert "88.29m" in second[NUMBER["fall"]]
    assert list(second) == list(asked)


def test_version_b_passes_over_a_variant_with_the_same_answer():
    sums = [("3 + 1", "4"), ("3 + 4", "7")]
    variants = [Variant(prompt=asked, answer=key, feedback=key) for asked, key in sums]
    pages, _ = alone(items=[item("a", "numeric", "2 + 2", answer="4", variants=variants)])
    assert numbered(headed(pages, "Version B")) == [{1: "3+4Answer"}]


def test_hints_solutions_and_misconceptions_are_only_in_the_key(made, pages):
    key = ranges(made.report)["answer key"]
    for words in (
        "Keep the factor of one half.", "Halve it.", "A constant factor vanishes.",
        "The speed is constant.", "A falling ball speeds up.", "Inside the solution box.",
    ):  # fmt: skip
        assert squeezed(words) in body(pages[key])
        assert squeezed(words) not in body(pages[: key.start])
    assert "Insidetheteacherbox" not in body(pages)


def test_a_solution_in_the_notes_is_found_by_its_number_and_page():
    answered = Entry(text="", ask="Who ruled?", claim=claim("c", "Two consuls."))
    pages, _ = alone(
        block("list", block("item", para("What is six sevens? Answer: forty-two"))),
        block("heading", "Answers", level=2),
        para("Nine."),
        material=[Material(key="cases", label="Cases", entries=[answered])],
    )
    handout = body(headed(pages, "Handout"))
    assert "Whatissixsevens?" in handout and "Whoruled?" in handout
    references = re.findall(r"(Solution\d):Answerkey\(→(\d+)\)", handout)
    for (name, page), words in zip(references, ("forty-two", "Nine.", "Twoconsuls."), strict=True):
        assert words not in handout
        assert words in pages[int(page) - 1].body.split(name)[1].split("Solution")[0]


def test_a_handout_has_the_notes_and_what_the_overlay_adds():
    made = export(package(taught()._replace(lesson=SLOPE)))
    handout = body(headed(read(made.data), "Handout"))
    in_order = (
        "Builds on Limits", "Read a slope off a graph.", "Zoom in", "A speedometer",
        "Set $HOME first.", "From secant to tangent", "A curve.", "[Image: A far photograph]",
        "def slope(f, x, h=1e-6):", "Output 6.0", "x² 2x power", "A. First B. Second",
        "Secant A line", "Caution Inside the warning box.", "Supported by Spivak",
        "Derivatives multiply.", "(fg)′ = f′g + fg′", "print(6) Output 6", "marginal cost",
    )  # fmt: skip
    assert re.search(".*".join(re.escape(squeezed(words)) for words in in_order), handout)


def test_every_page_credits_the_sources_and_the_notices_are_whole(made, pages):
    where = ranges(made.report)["sources and licences"]
    for number, page in enumerate(pages, 1):
        assert "TheOpenCalculusproject·CCBY4.0" in page.footer
        assert page.footer.endswith(f"(→{where.start + 1}){number}")
    assert "LICENSE.txtShare&<credit>.Nowarranty." in body(pages[where])


def test_many_sources_do_not_overflow_the_foot_of_the_page():
    many = [Credit(source=f"BOOK {n}", attribution=["By " * 20], licence="MIT") for n in range(40)]
    pages = read(export(package(taught(items=()), credits=Credits(credits=many))).data)
    assert off_the_page(pages) == []
    assert "BOOK0·MIT" in pages[1].footer and "BOOK39" in body(pages)


@pytest.mark.parametrize(
    "bad", [HOSTILE, '")#panic("x") \\" #read("main.typ") ] *a* _b_ @c <d> -- ... // e \\u{41} \\']
)
def test_hostile_text_is_shown_as_typed(bad):
    notes = [
        block("heading", bad, level=2),
        para(Span(text=bad, href=f"https://example.org/{bad}")),
        para(Span(kind="code", text=bad)),
        block("code", text=bad, language=bad, output=bad),
        block("table", block("row", para(bad))),
        block("figure", Span(kind="image", text=bad, href=f"media:../{bad}")),
    ]
    asked = item("a", "explain", bad, answer=bad, source=bad, hints=[bad], feedback=bad)
    pages, _ = alone(*notes, items=[asked], title=bad)
    counts = {"Handout": 8, "Worksheet": 2, "Answer key": 4}
    assert {n: body(headed(pages, n)).count(squeezed(bad)) for n in counts} == counts


def test_control_characters_do_not_fail_the_export():
    pages, remarks = alone(para("a\x00b\x1b\r\x85\u2028\u202cc"), block("code", text=""))
    assert pages[1].body.startswith("CalculusThederivativeab") and remarks == []


def test_a_formula_is_laid_out_and_not_spelt_out():
    latex = r"\frac{7}{8} + 5^{6}_{9} + \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}"
    pages, remarks = alone(block("math", text=latex))
    at = {c.get_text(): c for c in pages[1].characters if "Math" in c.fontname}
    assert remarks == []
    assert at["7"].y0 > at["5"].y0 > at["8"].y0 and at["7"].x0 == pytest.approx(at["8"].x0, abs=0.5)
    assert at["6"].y0 > at["5"].y0 > at["9"].y0 and at["6"].size < at["5"].size
    assert at["1"].y0 == pytest.approx(at["2"].y0) and at["1"].y0 > at["3"].y0
    assert at["2"].x0 == pytest.approx(at["4"].x0) and at["2"].x0 > at["1"].x1


def test_aligned_lines_meet_at_their_signs():
    pages, _ = alone(block("math", text=r"\begin{aligned} a+b+c &= 1 \\ d &= 2+3 \end{aligned}"))
    first, second = (c for c in pages[1].characters if c.get_text() == "=")
    assert first.x0 == pytest.approx(second.x0) and first.y0 > second.y0


def test_every_kind_of_formula_is_typeset():
    formulas = (
        r"\sqrt[3]{x} \sqrt{y} \binom{n}{k} \left\{ a \middle| b \right. \Big( \boxed{z}",
        r"\hat x \bar x \vec v \overline{xy} \underbrace{a+b}_{c} \xrightarrow{d} \cancel{e}",
        r"\lim_{h \to 0} \sum_{\substack{i \\ j}} \int_0^1 \operatorname{foo} \mathbb{R} \!\quad",
        r"\begin{cases} \dfrac12 & \text{if } x \\ 0 \end{cases} \phantom{a} {}^{14}C 1{,}5",
        r"\frac{1}{_____} + \text{a _____} + \text{#panic()} + #",
    )
    inline = [para(Span(kind="math", text=latex)) for latex in formulas]
    pages, remarks = alone(*inline, *(block("math", text=latex) for latex in formulas))
    assert remarks == []
    assert not set(r"\_") & set(pages[1].body)
    assert pages[1].body.count("#panic()") == 2


def test_a_bad_formula_or_image_is_replaced_and_the_others_are_kept():
    media = {"a.png": image("PNG"), "b.bmp": image("BMP"), "c.png": image("PNG")[:60]}
    media |= {"d.svg": b"<svg", "e.jpg": b"no image"}
    pages, remarks = alone(
        *(block("figure", Span(kind="image", text=name, href=f"media:{name}")) for name in media),
        *(block("math", text=latex) for latex in (r"\nosuch{x}", "{" * 99 + "}" * 99, "y^2")),
        media=media,
    )
    assert sorted(remarks) == [BAD_FORMULA, BAD_IMAGE]
    assert r"[Image:c.png][Image:d.svg][Image:e.jpg]\nosuch{x}{{{" in pages[1].body
    assert "}y2" in pages[1].body
    assert sum(type(shape).__name__ == "LTImage" for shape in pages[1].shapes) == 2


def test_an_svg_cannot_bring_in_a_file_from_outside(tmp_path):
    (tmp_path / "private.png").write_bytes(image("PNG"))
    links = (tmp_path / "private.png", f"../../../..{tmp_path}/private.png")
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="40"><image href="{}"/></svg>'
    media = {f"{n}.svg": svg.format(link).encode() for n, link in enumerate(links)}
    pages, _ = alone(*(para(Span(kind="image", href=f"media:{n}")) for n in media), media=media)
    assert not any(type(shape).__name__ == "LTImage" for shape in pages[1].shapes)


@pytest.mark.parametrize("language", ["en", "he"])
def test_nothing_runs_off_the_page_or_is_lost(language):
    def nested(depth):
        return block("list", block("item", para("deep"), *([nested(depth - 1)] if depth else [])))

    def row(cells):
        return block("row", *map(para, cells))

    long = " + ".join(f"x_{{{n}}}" for n in range(70))
    wide = r"\begin{bmatrix}" + "&".join(["1234"] * 30) + r"\end{bmatrix}"
    tall = item("a", "explain", "```\n" + "step\n" * 150 + "```", answer="So.")
    pages, remarks = alone(
        para("Q" * 300, Span(kind="code", text="Z" * 300)),
        block("code", text="J" * 400, output="spaced " * 60),
        *(block("math", text=latex) for latex in (long, wide)),
        *(para(Span(kind="math", text=latex)) for latex in (long, wide)),
        block("table", *(row(f"Column{c}r{r}" for c in range(25)) for r in range(3))),
        block("table", row(["a", "b"]), row(["word " * 80, "V" * 90]), row(["ragged"])),
        nested(30),
        items=[tall],
        title="Long title " * 30,
        language=language,
    )
    assert (off_the_page(pages), remarks) == ([], [])
    counts = {"Q": 300, "Z": 300, "J": 400, "V": 90, "1234": 60, "deep": 31, "step": 150}
    assert {words: body(pages).count(words) for words in counts} == counts
    assert all(f"Column{c}r2" in body(pages) for c in range(25))


def test_a_right_to_left_lesson_starts_at_the_right_and_its_code_does_not():
    pages, _ = alone(para("שלום"), block("code", text="f(q)"), language="he")
    at = {c.get_text(): c.x0 for c in pages[1].characters if 100 < c.y0 < 750}
    assert at["ש"] > at["ם"] > 450 and at["("] < at["q"] < at[")"] < 150


def test_a_character_that_no_font_has_is_reported():
    _, (remark,) = alone(para("Ёлка λόγος función ǵ e\u0301 ≤ \U000f0a11"))
    assert "has \U000f0a11 (U+F0A11), so" in remark


def test_without_system_fonts_chinese_is_reported_and_the_rest_is_the_same(made, monkeypatch):
    real = typst.Fonts
    monkeypatch.setattr(typst, "Fonts", lambda **_: real(include_system_fonts=False))
    assert export(package()).data == made.data
    _, (remark,) = alone(para("导数 and Ёлка"))
    assert "has 导 (U+5BFC), 数 (U+6570), so" in remark


def test_two_exports_are_equal_and_hold_no_date(made):
    assert export(package()) == made
    assert not re.search(rb"CreationDate|ModDate|CreateDate|ModifyDate", made.data)


def test_a_book_set_in_batches_is_the_same_book(made, pages, monkeypatch):
    monkeypatch.setattr(pdf_binding, "BATCH", 25_000)
    joined = export(package())
    assert joined.data != made.data and joined == export(package())
    assert joined.report == made.report
    assert [page[:3] for page in read(joined.data)] == [page[:3] for page in pages]
    assert bookmarks(joined.data) == bookmarks(made.data)


def test_an_empty_course_and_a_topic_without_questions():
    empty = export(package(credits=Credits())._replace(topics=[]))
    assert [page.body for page in read(empty.data)] == ["Calculus"]
    pages, _ = alone(para("Only notes."), language="es")
    assert [page.header for page in pages[1:]] == [
        "Calculus·ThederivativeApuntes",
        "CalculusSourcesandlicences",
    ]
