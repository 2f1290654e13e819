"""What must hold for any CNXML module, and for any MathML in it."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile

from fuzz_inputs import Fields, vectors
from lxml import etree

from coursemake.core.errors import InputError
from coursemake.lessons.extract.extract import extract
from coursemake.lessons.language import language
from coursemake.lessons.lesson import Lesson
from coursemake.publish import site, site_content
from coursemake.publish.maths import tree
from coursemake.sources import markup, mathml
from coursemake.sources.document import Document
from coursemake.sources.read import read

MODULE = """<document xmlns="http://cnx.rice.edu/cnxml" xmlns:md="http://cnx.rice.edu/mdml"
 xmlns:m="http://www.w3.org/1998/Math/MathML"><title>Tides</title>
<content>{}</content></document>"""
_TESTS = ("sources/test_cnxml.py", "sources/test_html.py", "sources/test_mathml.py")
_PLACED = re.compile(r"m\.cnxml(:[1-9]\d*: \S|: the file (is empty|has no text))")
_SMALL = 3000


def seeds(data: Path | None) -> Iterator[Fields]:
    """Modules: the tests' own, and one for each kind of small element in real ones."""
    for text in vectors(*_TESTS, "workflow/test_credits.py"):
        if "<" in text:
            yield [text if "<document" in text else MODULE.format(text)]
    kinds = {}
    for file in sorted(data.rglob("*.cnxml")) if data else ():
        for element in markup.parse_xml(file.read_bytes(), file.name).iterfind(".//*"):
            if len(text := etree.tostring(element, encoding="unicode", with_tail=False)) < _SMALL:
                kinds[element.tag, frozenset(one.tag for one in element.iter())] = text
    yield from ([MODULE.format(text)] for text in kinds.values())


def math_seeds(data: Path | None) -> Iterator[Fields]:
    """The formulas in those."""
    for [text] in seeds(data):
        for found in re.finditer(r"<(m:)?math\b.*?</(m:)?math>", text, re.DOTALL):
            yield [found[0].replace("m:", "")]


def check_module(text: str) -> None:
    """It is refused at a line, or else is stored, has its claims drawn and makes a page."""
    with NamedTemporaryFile(suffix=".cnxml") as file:
        Path(file.name).write_bytes(text.encode(errors="surrogatepass"))
        try:
            [document] = read(Path(file.name), "m.cnxml").documents
        except InputError as error:
            assert _PLACED.match(str(error)), f"a refusal has no place: {error}"
            return
    assert Document.model_validate_json(document.model_dump_json()) == document
    assert all(map(_PLACED.match, document.warnings)), "a warning has no place"
    extract(document, language("en"))
    lesson = Lesson(id="m", title="M", language="en", status="ready", notes=document.blocks)
    notes = site._environment("en").get_template("notes.html").module
    page = notes.written(site_content.parts(lesson))
    assert not re.search(r"<script|<\w[^<>\"]* on\w+=", page), "text became markup"


def check_formula(text: str) -> None:
    """It is left out with a warning, or else can be drawn with all its letters and digits."""
    try:
        root = markup.parse_xml(text.encode(errors="surrogatepass"), "m.cnxml")
        latex = mathml.latex(root)
    except (InputError, mathml.UnconvertibleError):
        return
    for token in root.iter("mi", "mn"):
        if {one.tag for one in token.iterancestors()} <= {"math", "mrow", "mfrac", "msup"}:
            own = any(one.find("annotation") is not None for one in token.iterancestors())
            assert own or set(re.findall(r"\w", token.text or "")) <= set(latex), "text is lost"
    if latex and "annotation" not in text:  # An author's own LaTeX is taken as it is.
        bare = re.sub(r"\\.", "", latex)
        assert bare.count("{") == bare.count("}"), "its braces don't match"
        assert not re.search(r"[$%#\\]", bare), "a sign of TeX's is not escaped"
        assert tree(latex) is not None, "it can't be drawn"
