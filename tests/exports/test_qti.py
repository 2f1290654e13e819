from decimal import Decimal

import pytest
from export_samples import package, taught
from hypothesis import given
from hypothesis import strategies as st
from lms_reading import (
    check_qti,
    content,
    field,
    items,
    labels,
    placing,
    play,
    said,
    score,
    unzipped,
    versions,
    visible,
    xml,
)
from lms_samples import BY_ID, awkward, cloze, holding, numeric, trap
from site_samples import HOSTILE

from coursemake.lessons.grading.grade import grade
from coursemake.lessons.items import Variant
from coursemake.publish.credits import Credit, Credits
from coursemake.publish.exports import qti
from coursemake.publish.exports.html import html


def exported(item):
    """The first version of a question, and what the report says of it."""
    data, report = qti.export(holding(item))
    return items(unzipped(data), ".xml")[0], said(report, item.id)


def test_keys_score_100_and_distractors_0_and_each_essay_is_reported():
    course = awkward()
    data, report = qti.export(course)
    pairs = zip(items(unzipped(data), ".xml"), versions(course.topics), strict=True)
    by_hand = [item.id for element, item in pairs if not check_qti(element, item)]
    assert by_hand == ["control", "long", "fraction", "lines", "factor", "why", "code-leap"]
    assert by_hand == [remark.item for remark in report.remarks if "essay" in remark.why]


@pytest.mark.parametrize(
    ("id", "kind", "right", "wrong"),
    [
        ("gravity", "numerical", ["9.78", "9.84", "9.810"], ["9.7799", "9.8401"]),
        ("speed", "numerical", ["336.14", "349.86"], ["336.13", "349.87"]),
        ("figures", "numerical", ["2.00"], ["1.99", "2.01"]),
        ("third", "numerical", ["0.333", "0.33333"], ["0.33", "0.334"]),
        ("term", "short_answer", ["Tangent", "tangent line"], ["secant"]),
    ],
)
def test_the_edges_of_a_key(id, kind, right, wrong):
    element, _ = exported(BY_ID[id])
    assert field(element, "question_type") == f"{kind}_question"
    assert [typed for typed in right + wrong if score(element, typed) == 100] == right


@given(
    key=st.decimals(-1000, 1000, places=3),
    margin=st.decimals(0, 1, places=3),
    name=st.sampled_from(["tolerance", "relative"]),
    side=st.sampled_from([-1, 1]),
    beyond=st.sampled_from(["-0.00001", "0", "0.00001"]),
)
def test_bounds_give_the_graders_verdicts(key, margin, name, side, beyond):
    item = numeric(str(key), **{name: float(margin)})
    typed = f"{key + side * (margin * (abs(key) if name == 'relative' else 1) + Decimal(beyond)):f}"
    assert (score(exported(item)[0], typed) == 100) == (grade(item, typed).verdict == "correct")


def test_significant_figures_are_written_as_canvas_detects_a_precision():
    element, remarks = exported(numeric("0.00123456", figures=3))
    bounds = [element.findtext(f".//or//{test}") for test in ("vargt", "varequal", "varlte")]
    assert bounds == ["0.001225", "0.00123", "0.001235"]
    assert "does not count" in remarks and "rounds" not in remarks


@pytest.mark.parametrize(
    ("answer", "fields", "warning"),
    [
        ("1.6e-19", {"relative": 0.01}, "below 0.0001 to zero"),
        ("-0.00009", {}, "below 0.0001 to zero"),
        ("0.00125", {"relative": 0.01}, "mark the key itself wrong"),
        ("0.00125", {}, "answer with precision"),
        ("1/300", {}, "answer with precision"),
        ("44.145", {"relative": 0.01}, "edge"),
        ("0.0001", {}, ""),
        ("0", {}, ""),
        ("1/30", {}, ""),
        ("9.81", {"tolerance": 0.03}, ""),
    ],
)
def test_canvas_rounding_is_reported_where_it_changes_a_verdict(answer, fields, warning):
    _, remarks = exported(numeric(answer, **fields))
    assert warning in remarks and ("Canvas rounds" in remarks) == bool(warning)


def test_a_key_with_a_unit_asks_for_the_number_alone_in_the_lessons_language():
    asked = numeric("3 m/s^2", unit="m/s^2", language="es-MX")
    element, remarks = exported(asked.replace(prompt="¿Cuánto?\n\nIndica también la unidad."))
    assert "Indica" not in content(element)
    assert "Escribe solo el número, en m/s²." in content(element) and "no unit" in remarks


@pytest.mark.parametrize(
    "item", [cloze("wall", traps=[trap("9")]), numeric("1", traps=[trap("9")])]
)
def test_a_trap_is_in_no_condition_since_canvas_would_import_it_as_a_key(item):
    element, _ = exported(item)
    assert not element.xpath(".//conditionvar//*[starts-with(text(), '9')]")
    assert "A slip." in play(element, response1="9")[1]
    assert "A slip." not in play(element, response1=item.answer)[1]


def test_a_choice_has_its_maths_hints_misconception_and_solution():
    element, _ = exported(BY_ID["power"])
    assert r"Differentiate \(\frac{x^{2}}{2}\)." in content(element)
    assert "<details><summary>Hint 2</summary><p>Keep the factor" in content(element)
    wrong, right = (play(element, response1=labels(element)[x])[1] for x in (r"\(2x\)", r"\(x\)"))
    assert "A constant factor vanishes." in wrong and "vanishes" not in right
    assert r"\[\frac{2x}{2} = x\]" in right


def test_every_version_asks_for_a_decimal_if_one_has_a_fraction_and_no_working_is_repeated():
    other = Variant(prompt="And?", answer="1.4", feedback="$7/5$", solution=["Divide: $7/5$"])
    data, _ = qti.export(holding(numeric("1/3", variants=[other])))
    _, second = items(unzipped(data), ".xml")
    assert "Type a decimal" in content(second)
    assert play(second, response1="1.4")[1].count("7/5") == 1


def test_a_partly_right_order_earns_a_part():
    element, remarks = exported(BY_ID["phases"])
    swapped = placing(element, ["prophase", "metaphase", "telophase", "anaphase"])
    assert play(element, **swapped)[0] == 50 and "partly right" in remarks


def test_variants_are_a_group_that_gives_one_question_for_one_point():
    files = unzipped(qti.export(holding(BY_ID["fall"], BY_ID["term"])).data)
    _, quiz, meta = map(xml, files.values())
    (group,) = quiz.xpath("//section/section")
    assert group.findtext(".//selection_number") == group.findtext(".//points_per_item") == "1"
    assert [score(one, "44.145") for one in group.iter("item")] == [0, 100, 0]
    assert meta.findtext("points_possible") == "2"


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("the Krebs cycle", "krebs cycle", "cycle"),
        ("Boyle’s law", "Boyle's law", "law"),
        ("CO₂", "CO2", "CO"),
        ("10³", "10³", "103"),
        ("log-likelihood", "log likelihood", "log"),
        ("adenosine triphosphate (ATP)", "ATP", "ADP"),
        ("`a-bc de-fg`", "a-bc de-fg", "a-bc de fg"),
        ("$-4$", "-4", "4"),
    ],
)
def test_a_blank_takes_the_key_as_a_keyboard_gives_it(answer, right, wrong):
    element, _ = exported(cloze(answer))
    assert (score(element, right), score(element, wrong)) == (100, 0)


def test_only_code_with_letters_is_reported_as_losing_its_case():
    cased = ["letter case" in exported(cloze(key))[1] for key in ("`ls -F`", "`>=`", "Paris")]
    assert cased == [True, False, False]


def test_identifiers_agree_across_the_package():
    files = unzipped(qti.export(package()).data)
    manifest = xml(files.pop("imsmanifest.xml"))
    assert sorted(manifest.xpath("//file/@href")) == sorted(files)
    titles, idents = [], manifest.xpath("//@identifier")
    for resource in manifest.xpath("//resource[@type='imsqti_xmlv1p2']"):
        quiz = xml(files[resource.find("file").get("href")]).find("assessment")
        ident, needed = quiz.get("ident"), resource.find("dependency").get("identifierref")
        beside = manifest.find(f".//resource[@identifier='{needed}']")
        assert beside.get("type").endswith("learning-application-resource")
        assert beside.find("file").get("href") == f"{ident}/assessment_meta.xml"
        meta = xml(files[beside.get("href")])
        assert meta.get("identifier") == resource.get("identifier") == ident
        assert meta.findtext("shuffle_answers") == "false"
        titles.append(meta.findtext("title"))
        idents += quiz.xpath(".//item/@ident | .//section/section/@ident")
    assert titles == ["Quiz: The derivative", "Quiz: Once more"]
    assert len(set(idents)) == len(idents)


def test_identifiers_outlast_an_edit_and_differ_between_courses():
    def ident(course):
        return items(unzipped(qti.export(course).data), ".xml")[-1].get("ident")

    first = ident(holding(cloze("wall")))
    assert first == ident(holding(BY_ID["why"], cloze("membrane")))
    assert first != ident(holding(cloze("wall"))._replace(id="other"))


def descriptions(course):
    files = unzipped(qti.export(course).data)
    return [xml(data).findtext("description") for name, data in files.items() if "meta" in name]


def test_every_quiz_credits_its_sources_and_the_first_has_the_licences():
    first, second = map(visible, descriptions(package()))
    assert "CC BY 4.0" in first and "CC BY 4.0" in second and "Share & <credit>." in first
    many = Credits(credits=[Credit(source=f"Book {n}", covers=[f"Part {n}"]) for n in range(99)])
    first, second = descriptions(package(credits=many))
    assert "Part 98" in first and "Book 98" not in second and "Quiz: The derivative" in second


@pytest.mark.parametrize("topics", [[], [taught(items=[])]])
def test_a_course_with_no_questions_still_carries_its_credits(topics):
    data, report = qti.export(package()._replace(topics=topics))
    (text,) = items(unzipped(data), ".xml")
    assert "CC BY 4.0" in content(text) and report.counts["question"] == 0


def test_users_text_stays_text():
    element, _ = exported(BY_ID["hostile"])
    assert visible(content(element)) == HOSTILE and "<script" not in element.get("title")


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (r"Type \( or \$$5", r"Type <span>\</span>( or <span>$</span>$5"),
        (r"$a < \R$", r"\(a &lt; \mathbb{R}\)"),
        ("$_____^2$", r"\({\boxed{\;?\;}}^2\)"),
        (r"$\text{a _____}$", r"\(\text{a }{\boxed{\;?\;}}\text{}\)"),
        ("$$a % why\n+ 5%$$", r"\[a + 5\%\]"),
        (r"$$a &= 1 \\ b &= 2$$", r"\[\begin{aligned}a &amp;= 1 \\ b &amp;= 2\end{aligned}\]"),
        ("a\n\n```\nb\n\n c\n```", "<p>a</p><pre><code>b\n\n c</code></pre>"),
        ("\x1b\ufffe", "␛\ufffd"),
    ],
)
def test_lesson_text_as_html_for_mathjax(value, shown):
    assert html(value) == shown
