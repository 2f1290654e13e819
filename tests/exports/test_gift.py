import pytest
from export_samples import options, package, taught
from hypothesis import given
from hypothesis import strategies as st
from lms_reading import decimal, literal, mark, moodle, said, versions, visible
from lms_samples import BY_ID, CODE_KEYS, awkward, cloze, holding, numeric, trap
from site_samples import claim, item

from coursemake.core.text import code, fenced
from coursemake.publish.credits import Credits
from coursemake.publish.exports import gift
from coursemake.publish.exports.html import html

SIGNS = st.lists(st.sampled_from([*"\\~=#{}:[]%*nT<&1 ", "->", "//", "[html]", "####"]), max_size=8)


def read(course):
    return moodle(gift.export(course).data.decode())


def exported(one):
    return read(holding(one))[1]


def test_moodle_reads_each_key_and_each_essay_is_reported():
    course = awkward()
    data, report = gift.export(course)
    entries = sorted(moodle(data.decode())[1:], key=lambda e: (e.category[1], e.title))
    by_hand = []
    for entry, one in zip(entries, versions(course.topics), strict=True):
        if entry.type == "essay":
            by_hand.append(one.id)
            assert html(one.key) in entry.feedback
        elif entry.type == "match":
            assert entry.pairs == {html(step): str(n) for n, step in enumerate(one.in_order, 1)}
        elif one.kind == "order":
            assert [visible(a) for a, weight, _ in entry.answers if weight] == ["egg↓hen"]
        elif one.kind == "choice":
            keys = [(html(option.text), 100 * option.correct) for option in one.options]
            assert [answer[:2] for answer in entry.answers] == keys
        else:
            typed = literal(one.answer) if one.kind == "cloze" else decimal(one, one.answer)
            assert (mark(entry, typed)[0], mark(entry, "987654")[0]) == (100, 0), one.id
    assert by_hand == ["control", "long", "fraction", "lines", "factor", "why", "code-leap"]
    assert by_hand == [remark.item for remark in report.remarks if "essay" in remark.why]


def test_gifts_signs_are_escaped_and_square_brackets_are_not():
    written = gift.export(holding(BY_ID["ratio"])).data.decode()
    assert r"[html]<p>ratio 2\:3 \= ? [\~ \# \{ \} \\n -&gt; ] costs $5</p>{" in written


@given(SIGNS.map("".join).map(str.strip).filter(bool))
def test_any_key_is_read_back_as_itself_and_matches_nothing_else(key):
    entry = exported(cloze(code(key)))
    assert entry.type == "shortanswer"
    assert (mark(entry, key)[0], mark(entry, f"{key}z")[0]) == (100, 0)


@given(st.lists(SIGNS.map("".join), min_size=1, max_size=4).map("\n".join))
def test_any_listing_is_read_back_line_for_line(source):
    listing = fenced(source)
    entry = exported(item("a", "choice", listing, options=options(listing, "no"), feedback=listing))
    (right,) = (answer for answer, weight, _ in entry.answers if weight)
    assert visible(entry.stem) == visible(right) == visible(entry.feedback) == source


def test_a_key_with_an_arrow_keeps_no_other_answer_and_says_so():
    course = holding(cloze(code(CODE_KEYS[0]), accept=["`(*p).next`"]))
    assert [answer for answer, _, _ in read(course)[1].answers] == ["p->next"]
    assert "only the key" in said(gift.export(course).report, "blank")


def test_a_key_that_has_one_of_moodles_own_placeholders_is_reported():
    course = holding(cloze("`a&&010`", "octal"), cloze("`b&&c`", "plain"))
    assert [r.item for r in gift.export(course).report.remarks if "&&" in r.why] == ["octal"]


def test_the_edge_of_a_tolerance_counts():
    entry = exported(BY_ID["gravity"])
    assert [mark(entry, typed)[0] for typed in ("9.78", "9.84", "9.7799")] == [100, 100, 0]


@pytest.mark.parametrize(
    ("one", "typed", "told"),
    [
        (BY_ID["fall"], "39.2", "The speed is constant."),
        (cloze("wall", traps=[trap("the membrane")]), "Membrane", "A slip."),
        (BY_ID["power"], r"\(2x\)", "A constant factor vanishes."),
    ],
)
def test_a_foreseen_mistake_earns_nothing_and_gets_its_feedback(one, typed, told):
    weight, feedback = mark(exported(one), typed)
    assert weight == 0 and told in feedback


def test_variants_have_a_category_to_themselves():
    entries = read(package())
    groups = {}
    for entry in entries:
        groups.setdefault(tuple(entry.category), []).append(entry)
    topic = ("Calculus", "Calculus", "The derivative")
    falls = (*topic, "14. A ball falls for 2 s. How far?")
    assert list(groups) == [("Calculus",), topic, falls, ("Calculus", "Once more")]
    assert [mark(entry, "44.145")[0] for entry in groups[falls]] == [0, 100, 0]
    assert len({entry.id for entry in entries}) == len(entries)


def test_a_slash_makes_no_category_and_topics_of_one_title_stay_apart():
    topics = (taught(id, "/usr/", [BY_ID["term"]], title="I/O") for id in "ab")
    paths = [entry.category[1:] for entry in read(package(*topics))[1:]]
    assert paths == [["/usr/", "I/O (a)"], ["/usr/", "I/O (b)"]]


def test_an_id_outlasts_an_edit():
    assert exported(cloze("wall")).id == read(holding(BY_ID["why"], cloze("membrane")))[2].id


def test_options_that_refer_to_each_other_are_reported():
    def remarks(place):
        topic = taught(items=[BY_ID["ratio"]], claims=[claim("d", "Both.", place=place)])
        return said(gift.export(package(topic)).report, "ratio")

    assert "Shuffle" in remarks(3) and not remarks(0)


def test_credits_are_comments_and_a_description_even_with_no_questions():
    written = gift.export(package()._replace(topics=[])).data.decode()
    (entry,) = moodle(written)
    assert entry.type == "description" and "Share & <credit>." in visible(entry.stem)
    assert written.startswith("// Open Calculus") and "// No warranty." in written
    bare = package(credits=Credits())._replace(topics=[])
    assert gift.export(bare).data == b"$CATEGORY: Calculus\n"


def test_a_fraction_that_is_asked_for_is_matched_as_one():
    entry = exported(numeric("7/4", notation="fraction"))
    marks = [mark(entry, typed)[0] for typed in ("7/4", "1 3/4", "1.75", "14/8")]
    assert marks == [100, 100, 0, 0]
