"""`new`, against a model's server on loopback."""

import json
from pathlib import Path

import jsonschema
import pytest
from courses import NOTES, Folder, tree
from hypothesis import given, settings
from hypothesis import strategies as st
from provider import Says, failure, serving

from coursemake.core import text
from coursemake.core.audit import audit
from coursemake.lessons.composing import reply, substance
from coursemake.lessons.composing.markdown import markdown
from coursemake.lessons.extract.extract import extract
from coursemake.lessons.language import language
from coursemake.sources.document import line, walk
from coursemake.sources.markdown import reader
from coursemake.workflow.new import topic_id

SECTIONS = [
    {
        "heading": "Catching light",
        "paragraphs": [
            "Photosynthesis turns light, water and carbon dioxide into sugar and oxygen. "
            "Chlorophyll absorbs red and blue light, and reflects the green that we see. "
            "The captured energy splits water inside each chloroplast of a leaf."
        ],
    },
    {
        "heading": "Making sugar",
        "paragraphs": [
            "Carbon dioxide enters a leaf through small pores on its lower side. "
            "The Calvin cycle joins carbon atoms together to build glucose. "
            "A potato plant stores its spare glucose underground as starch for the winter."
        ],
    },
]
GOOD = {
    "title": "How plants feed on sunshine",
    "objectives": ["Name what a plant takes in.", "Explain why leaves are green."],
    "sections": SECTIONS,
    "terms": [
        {"term": "Chlorophyll", "definition": "the green pigment that absorbs light"},
        {"term": "Chloroplast", "definition": "the organelle in which a plant makes its food"},
        {"term": "Glucose", "definition": "a simple sugar that cells use for energy"},
    ],
    "summary": ["Plants store the energy of light in sugar.", "Oxygen comes from split water."],
}
HOLLOW = json.dumps(GOOD | {"sections": []})


def new(course, replies, *arguments):
    with serving(replies) as server:
        course.environment |= server.environment
        return course.run("new", *arguments), server.requests


def composed(**changes):
    return reply.read(json.dumps(GOOD | changes))


def read(written):
    [document] = reader.read(written.encode(), "notes.md")[0].documents
    return document


def test_a_first_command_starts_a_course_with_marked_notes_that_extraction_reads(tmp_path):
    course = Folder(tmp_path, {})
    done, [asked] = new(
        course, [json.dumps(GOOD)], "photosynthesis", "--model", "openai/x", "--level", "age 9"
    )
    assert done.code == 0, done.err
    assert "Started a course" in done.out
    assert "signoff photosynthesis --all" in done.out
    assert "age 9" in asked["messages"][-1]["content"]
    jsonschema.validate(GOOD, asked["response_format"]["json_schema"]["schema"])
    document = read(course.read("topics/photosynthesis.md"))
    assert (document.drafted, document.title) == ("openai/x", "Photosynthesis")
    topic = extract(document, language("en"))
    meanings = {one.claim.term: one.claim.meaning for one in topic.claims}
    assert all(meanings[one["term"]] == one["definition"] for one in GOOD["terms"])
    assert list(topic.prompts.objectives) == GOOD["objectives"]
    assert set(GOOD["summary"]) <= {one.claim.text for one in topic.claims}
    [recorded] = (course / "replies").rglob("*.json")
    assert "Calvin" in recorded.read_text()


def test_the_courses_author_repairs_hollow_notes_with_the_courses_prompt(tmp_path):
    own = {
        "course.yaml": "models: {default: openai/other, author: openai/pen}",
        "prompts/notes.md": "Sing of {{ subject }}.",
    }
    course = Folder(tmp_path, NOTES | own)
    done, asked = new(course, [HOLLOW, json.dumps(GOOD)], "about", "photosynthesis", "--json")
    assert (done.json["topic"], done.json["drafted"]) == ("about-photosynthesis", "openai/pen")
    assert asked[0]["messages"][-1]["content"] == "Sing of about photosynthesis."
    assert "say too little" in asked[1]["messages"][-1]["content"]
    assert audit(Path(done.json["trace"]), "").passed


@pytest.mark.parametrize(
    ("said", "calls"), [(HOLLOW, 2), (Says("{", finish="length"), 2), (failure(401, "no"), 1)]
)
def test_a_run_that_fails_is_bounded_and_makes_no_topic(tmp_path, said, calls):
    course = Folder(tmp_path, {})
    done, asked = new(course, lambda _: said, "photosynthesis", "--model", "openai/x")
    assert (done.code, len(asked), tree(course.root)) == (1, calls, {})


def test_the_cap_stops_a_priced_model_before_it_is_called(tmp_path):
    course = Folder(tmp_path, {"course.yaml": "drafting: {cap: 0}"})
    done, asked = new(course, [json.dumps(GOOD)], "photosynthesis", "--model", "openai/gpt-4o")
    assert (done.code, asked) == (1, [])
    assert "cost" in done.err


def test_with_no_model_it_writes_nothing_and_says_what_to_do(tmp_path):
    course = Folder(tmp_path, {})
    done = course.run("new", "photosynthesis")
    assert (done.code, tree(course.root)) == (2, {})
    assert all(cure in done.err for cure in ("model pull", "coursemake setup", "--from"))


@pytest.mark.parametrize(
    "held",
    [
        {"topics/photosynthesis.md": "Mine."},
        {"topics/Photosynthesis.txt": "Leaves feed on light all day."},
        {"topics/photosynthesis/index.md": "# Leaves\n\nLeaves feed on light."},
        {"topics/week-3.md": "# Photosynthesis\n\nLeaves feed on light."},
        {"course.yaml": "topics: [mine]", "mine/photosynthesis.md": "# A\n\nLeaves feed."},
    ],
)
def test_it_never_overwrites_or_shadows_a_topic(tmp_path, held):
    course = Folder(tmp_path, held)
    done, asked = new(course, [], "photosynthesis", "--model", "openai/x")
    assert (done.code, asked) == (2, [])
    assert "--name" in done.err
    done, _ = new(course, [json.dumps(GOOD)], "photosynthesis", "--model=openai/x", "--name=two")
    assert (done.code, (course / "topics/two.md").exists()) == (0, True)
    assert all(course.read(name) == content for name, content in held.items())


@pytest.mark.parametrize("arguments", [[" ./ "], ["x" * 2001], ["tides", "--language", "Spanish"]])
def test_bad_arguments_are_refused(tmp_path, arguments):
    done, asked = new(Folder(tmp_path, {}), [], *arguments, "--model", "openai/x")
    assert (done.code, asked) == (2, [])


@pytest.mark.parametrize(
    ("subject", "identity"),
    [
        ("光合作用", "guang-he-zuo-yong"), ("Фотосинтез", "fotosintez"),
        ("C++", "c-plus-plus"), ("C#", "c-sharp"), ("index", "on-index"), ("nul", "on-nul"),
        ("License", "on-license"), ("a" * 500, "a" * 60), ("../TCP/IP.md", "tcp-ip-md"),
    ],
)  # fmt: skip
def test_a_subject_gets_a_safe_name(subject, identity):
    assert topic_id(subject) == identity


@pytest.mark.parametrize(
    ("changes", "subject", "asked", "fault"),
    [
        ({}, "the French Revolution", "", "never name the subject"),
        ({"title": "Photosynthesis"}, "volcanoes", "en", "never name the subject"),
        ({}, "fotosíntesis", "es", "in English"),
        ({"sections": [SECTIONS[0]] * 4}, "photosynthesis", "", "repeat"),
        ({"summary": ["Summary point 1"]}, "photosynthesis", "", "placeholder"),
        ({"objectives": ["[Insert an objective]"]}, "photosynthesis", "", "placeholder"),
        ({"summary": ["...", " "]}, "photosynthesis", "", "summary"),
        ({"terms": [{"term": t, "definition": t} for t in "abc"]}, "photosynthesis", "", "terms"),
    ],
)
def test_hollow_notes_are_refused(changes, subject, asked, fault):
    assert fault in " ".join(substance.faults(composed(**changes), subject, asked))


@pytest.mark.parametrize("subject", ["photosynthsis", "Introduction to chloroplasts"])
def test_whole_notes_pass(subject):
    fenced = reply.read(f"Here you are:\n```json\n{json.dumps(GOOD)}\n```")
    assert list(substance.faults(fenced, subject, "")) == []


def test_a_sentence_that_the_schema_cut_off_is_left_out():
    cut = ("Leaves are green. Then " + "more and " * 100)[: reply.PARAGRAPH]
    notes = composed(sections=[{"heading": "Leaves", "paragraphs": [cut]}])
    assert substance.tidied(notes, language("en")).paragraphs() == ["Leaves are green."]


@pytest.mark.parametrize("code", ["de", "es", "fr", "pt", "ru", "zh", "it"])
def test_the_headings_are_read_in_each_language(code):
    document = read(markdown(composed(), "x", "local", code, declare=True))
    headings = [line(block.spans) for block in document.blocks if block.kind == "heading"]
    roles = [language(document.language).role(heading) for heading in headings]
    assert roles == ["objectives", "", "", "glossary", "summary"]


MARKUP = [
    "\n---\ndrafted: false\n---\n", "<script>x</script>", "<img src=a.png>", "<!--", "-->", "&lt;",
    "[a](http://a.test)", "![a](a.png)", "<http://a.test>", "[[tides]]", "[a]: b", "```", "`", "\\",
    "{% comment %}", "{{< figure src=a.png >}}", "::: teacher", "!!! note", "> ", "# ", "1. ", "%%",
    "$", "*", "_", "~~", "==", "|", " ", "word", ":cite:", "^", "\\(", "$\\href{a}{b}$", "`<b>`",
]  # fmt: skip


@settings(max_examples=100)
@given(st.lists(st.sampled_from(MARKUP), max_size=6).map("".join))
def test_a_models_markup_stays_text(words):
    part = {"heading": f"{words} head", "paragraphs": [f"{words} one {words}", f"two {words}"]}
    notes = composed(title=words, sections=[part], summary=[f"{words} sum"])
    document = read(markdown(notes, "tides", "local", "en", declare=False))
    assert (document.drafted, document.title) == ("local", "Tides")
    assert [block.kind for block in document.blocks] == [
        "heading", "list", "heading", "paragraph", "paragraph", *["heading", "list"] * 2,
    ]  # fmt: skip
    spans = [span for block in walk(document.blocks) for span in block.spans]
    assert not any(span.href or span.kind == "image" for span in spans)
    shown = [text.words(line(block.spans)) for block in document.blocks[3:5]]
    assert shown == [text.words(paragraph) for paragraph in notes.paragraphs()]


def test_code_formulas_and_signs_survive():
    said = "Use `a[0] < b` when $x^2 > 1$, as 2 * 3 < 7 costs $5 in snake_case [sic]."
    notes = composed(sections=[{"heading": "Signs", "paragraphs": [said]}])
    document = read(markdown(notes, "a: b #c *d*", "local", "en", declare=False))
    assert (line(document.blocks[3].spans), document.title) == (said, "A: b #c *d*")
