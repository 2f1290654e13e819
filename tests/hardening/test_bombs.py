"""Files that would exhaust memory or time are refused, under a cap on both."""

import resource
import zipfile
from functools import partial

import pytest
from bombs import (
    ALIASES,
    BODY,
    CNXML,
    ENTITIES,
    NESTED,
    SLIDE,
    SVG,
    WORD,
    blanks,
    deflated,
    elements,
    forms,
    office,
    parts,
    pdf,
    png,
)
from courses import TIDES, WAVES, Folder
from trials import forked

MEMORY, SECONDS = 1_000_000_000, 30
HUGE, DEEP = 500_000_000, 100_000
_docx, _pptx = partial(office, "docx", "word/document.xml"), partial(office, "pptx", SLIDE)
_SUFFIXES = ("md", "txt", "html", "ipynb", "cnxml", "docx", "pptx", "pdf", "yaml", "png", "svg")
_YAML = ("topics/bad.yaml", "course.yaml", "signoffs/waves.yaml", "tasks/bad.yaml")
BOMBS = {
    "zip topics/bad.docx": lambda: _docx(*blanks(1100)),
    "zip topics/bad.pptx": lambda: _pptx(*blanks(1100)),
    "zip-in-a-picture topics/bad.docx": lambda: office("docx", "word/media/a.png", *blanks(900)),
    "zip-in-a-picture topics/bad.pptx": lambda: office(
        "pptx", "docProps/thumbnail.jpeg", *blanks(900)
    ),
    "lying-zip topics/bad.docx": lambda: _docx(BODY.encode(), *blanks(1100), lying=True),
    "lying-zip topics/bad.pptx": lambda: _pptx(parts("pptx")[SLIDE], *blanks(1100), lying=True),
    "bzip2 topics/bad.docx": lambda: _docx(
        BODY.encode(), *blanks(50), lying=True, method=zipfile.ZIP_BZIP2
    ),
    "elements topics/bad.docx": lambda: elements("docx", "word/document.xml", b"<w:p/>"),
    "elements topics/bad.pptx": lambda: elements("pptx", SLIDE, b"<p:a/>"),
    "elements topics/bad.html": lambda: "<p>a" * 12_000_000,
    "elements topics/bad.svg": lambda: SVG.format("<g/>" * 12_000_000),
    "cells topics/bad.ipynb": lambda: (
        '{"cells": [' + '{"cell_type":"raw"},' * 2_400_000 + '{"cell_type":"raw"}]}'
    ),
    "entities topics/bad.cnxml": lambda: ENTITIES + CNXML.format("<para>A &e10;</para>"),
    "entities topics/bad.docx": lambda: _docx((ENTITIES + BODY.format("&e10;")).encode()),
    "entities-in-comments topics/bad.docx": lambda: office(
        "docx", "word/comments.xml", (ENTITIES + WORD.format("comments", "&e10;")).encode()
    ),
    "entities topics/bad.svg": lambda: ENTITIES + SVG.format("<text>&e10;</text>"),
    "entities-in-attribute topics/bad.svg": lambda: ENTITIES + SVG.format('<g id="&e10;"/>'),
    **{f"aliases {name}": lambda: ALIASES for name in _YAML},
    "long-aliases topics/bad.yaml": lambda: f"title: &a {'x' * 10**6}\nclaims: [{'*a, ' * 10**5}]",
    "aliases topics/bad.md": lambda: f"---\n{ALIASES}author: *a12\n---\n{WAVES}",
    **{f"nesting {name}": lambda: NESTED for name in _YAML},
    "nested-front-matter topics/bad.md": lambda: f"---\n{NESTED}---\n{WAVES}",
    "nested-quotes topics/bad.md": lambda: ">" * DEEP + " A wave.\n",
    "nested-lists topics/bad.md": lambda: "".join(f"{'  ' * n}- A wave.\n" for n in range(2000)),
    "nested-bullets topics/bad.md": lambda: "- " * DEEP + "A wave.\n",
    "nested-braces topics/bad.md": lambda: f"{WAVES}\n$${'{' * DEEP}x{'}' * DEEP}$$\n",
    "nested-fractions topics/bad.md": lambda: (
        WAVES + "\n$$" + r"\frac{1}{" * 500 + "x" + "}" * 500 + "$$\n"
    ),
    "nesting topics/bad.html": lambda: "<div>" * DEEP + "A wave.",
    "nesting topics/bad.cnxml": lambda: CNXML.format("<note>" * DEEP + "</note>" * DEEP),
    "nesting topics/bad.svg": lambda: SVG.format("<g>" * DEEP + "</g>" * DEEP),
    "nesting topics/bad.docx": lambda: _docx(
        BODY.format("<w:r>" * DEEP + "</w:r>" * DEEP).encode()
    ),
    "nesting topics/bad.ipynb": lambda: (
        '{"cells": [], "metadata": {"a": ' + "[" * DEEP + "]" * DEEP + "}}"
    ),
    "stream topics/bad.pdf": lambda: pdf(deflated(blanks(1500)), b"/FlateDecode"),
    "stream-twice topics/bad.pdf": lambda: pdf(
        deflated([deflated(blanks(1500))]), b"/FlateDecode/FlateDecode"
    ),
    "run-lengths topics/bad.pdf": lambda: pdf(
        deflated([b"\x81 " * 10**7]), b"/FlateDecode/RunLengthDecode"
    ),
    "drawing topics/bad.pdf": lambda: pdf(deflated([b"0 0 1 1 re f\n" * 10**6]), b"/FlateDecode"),
    "forms topics/bad.pdf": forms,
    "pixels topics/bad.png": lambda: png(40_000),
    **{f"500MB topics/bad.{suffix}": lambda: HUGE for suffix in _SUFFIXES},
    **{f"500MB {name}": lambda: HUGE for name in (*_YAML[1:], "books/bad.pdf", "log.csv")},
}


def cap():
    resource.prlimit(0, resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.prlimit(0, resource.RLIMIT_CPU, (SECONDS, SECONDS))


@pytest.mark.parametrize("bomb", BOMBS)
def test_it_is_refused_by_name_and_the_rest_is_built(bomb, tmp_path, figures):
    name, course = bomb.split()[1], Folder(tmp_path, {"topics/tides.md": TIDES})
    short = name.rpartition("/")[2]
    if name.endswith((".png", ".svg", "waves.yaml")):
        course.write("topics/waves.md", WAVES + f"\n![A wave]({short})\n" * ("bad" in short))
    if name.startswith("books/"):
        course.write("course.yaml", "references: books\n")
        course.write("books/good.md", WAVES)
    if (content := BOMBS[bomb]()) == HUGE:
        course.write(name, "")
        with (course / name).open("wb") as file:
            file.truncate(HUGE)
    else:
        course.write(name, content)
    del content
    command = ["fit", course / name] if name == "log.csv" else ["build"]
    ran = forked(course, *command, first=cap)
    said = next((line for line in ran.err.splitlines() if short in line), ran.err)
    figures.append(f"{ran.seconds:5.1f} s {ran.megabytes:5.0f} MB  {bomb}: {said[-110:]}")
    assert ran.code == 2 and short in ran.err, ran.err
    assert ran.megabytes < MEMORY / 2e6 and "Memory" not in ran.err
    if name not in ("course.yaml", "log.csv"):
        assert "spring tide" in course.page("tides") and (course / "build/site/index.html").exists()
