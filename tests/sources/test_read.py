import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import documents, shown

from coursemake.core.errors import InputError
from coursemake.sources import formats
from coursemake.sources.document import walk
from coursemake.sources.read import read

LONG = "Cells divide in two. " * 30
SIGNS = [
    "$", "$$", "\\(", "\\[", "\\]", "`", "```", "**", "*", "[", "]", "[[", "]]", "(", ")", "{", "}",
    "{: ", "{{< ", "{% ", "<", ">", "<div>", "</div>", "<b ", "<!--", ":::", "::: note", "|", "|-",
    "\n", "\n\n", "- ", "> ", "# ", ": ", "    ", "a", " ", "%%", "&#1;", "⸂", "---", "[^a]", "==",
    "<table><tr><td>", "<math>", "<dl><dt>", "![a](b)", ":ref:`a`", "\\begin{align}", "a. ", "\x0c",
]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "text", "title", "rest"),
    [
        ("a.md", "# Cells\n\nText.", "Cells", "Text."),
        ("a.md", "---\ntitle: Cells\n---\n# cells\nText.", "Cells", "Text."),
        ("a.md", "---\ntitle: Cells\n---\n# Walls\nText.", "Cells", "heading1(Walls) | Text."),
        ("02-cell_walls.md", "---\ntitle: FIXME\n---\nText.", "Cell walls", "Text."),
        ("cell-walls/README.md", "Text.", "Cell walls", "Text."),
        ("клетка.MD", "# A\nb\n# C\nd", "Клетка", "heading1(A) | b | heading1(C) | d"),
    ],
)
def test_title(tmp_path, name, text, title, rest):
    [document] = documents(tmp_path, text, name)
    assert (document.title, shown(document.blocks)) == (title, rest)


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("# Chapter 1\na\n# Chapter 2\nb", ["Chapter 1", "Chapter 2"]),
        (f"# Book\n{LONG}\n## Unit I\na\n## Unit II\nb", ["Book", "Unit I", "Unit II"]),
        ("# 第一章 细胞\n甲\n# 第二章 组织\n乙", ["第一章 细胞", "第二章 组织"]),
        (f"# A\n{LONG}\n# B\n{LONG}", ["A", "B"]),
        (f"# Book\n# A\n{LONG}\n# B\n{LONG}", ["Book"]),
        ("---\nsplit: true\n---\n## A\na\n## B\nb", ["A", "B"]),
        (f"---\ntitle: T\n---\n# A\n{LONG * 60}\n# B\n{LONG * 60}", ["A", "B"]),
        (f"---\ntitle: T\n---\n# A\n{LONG}\n# B\n{LONG}", ["T"]),
        (f"# A\n{LONG}\n# Summary\n{LONG}", ["Notes"]),
        ("---\nsplit: false\n---\n# Chapter 1\na\n# Chapter 2\nb", ["Notes"]),
    ],
    ids=range(10),
)
def test_a_book_splits_and_notes_do_not(tmp_path, text, titles):
    parts = documents(tmp_path, text)
    assert [part.title for part in parts] == titles
    assert all(part.part == (len(titles) > 1) for part in parts)


@pytest.mark.parametrize(
    ("name", "text", "navigation"),
    [
        ("a.md", "# Course\n- [[Cells]]\n- [Walls](b.md)", True),
        ("_index.md", "---\ntitle: Course\n---\n", True),
        ("LICENSE.txt", "Do as you please.", True),
        ("a.txt", "Permission is hereby granted, free of charge, to any person.", True),
        ("index.md", "A [cell](a.md) is the smallest unit of life.", False),
        ("a.md", "- [Cell](a.md): the smallest unit of life", False),
    ],
)
def test_navigation(tmp_path, name, text, navigation):
    assert documents(tmp_path, text, name)[0].navigation is navigation


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.md", b" \n", "a.md: the file is empty"),
        ("a.md", b"<!-- later -->", "a.md: the file has no text"),
        ("a.txt", b"a\n\0\0", "a.txt:2: this is binary data"),
        ("a.html", b"a\n\xe9", "a.html:2: this is not UTF-8"),
        ("a.md", b"a" * (formats.MAX_TEXT_BYTES + 1), "a.md: the file is too large"),
        ("a.md", b"a\n" * 70_000, "a.md: the file has over 65,000 lines"),
        ("a.md", b"a\n\n" + b"> " * 500 + b"b", "a.md:3: the markup is nested too deeply"),
        ("a.md", b"::: note\na\n" * 60, r"a.md:\d+: the markup is nested too deeply"),
        ("a.html", b"<div>" * 5000 + b"a", "a.html:1: the markup is nested too deeply"),
        ("a.md", b"---\na: " + b"[" * 5000 + b"\n---\nb", "a.md: the markup is nested too deeply"),
        ("a.odt", b"a", "a.odt: this kind of file can't be read"),
    ],
    ids=range(11),
)
def test_bad_input_gets_a_message(tmp_path, name, data, message):
    with pytest.raises(InputError, match=message):
        documents(tmp_path, data, name)


def test_a_missing_file_gets_a_message(tmp_path):
    with pytest.raises(InputError, match=r"a\.md: the file can't be read"):
        read(tmp_path / "a.md", "a.md")


@pytest.mark.parametrize(
    "opener", ["$a ", "\\(", "\\[", "[[", "{{< ", "{: ", "<!--", "<a ", "**a "]
)
def test_openers_that_never_close_take_linear_time(tmp_path, opener):
    start = time.process_time()
    documents(tmp_path, "a " + opener * 10_000)
    assert time.process_time() - start < 5


@given(st.lists(st.sampled_from(SIGNS), max_size=40), st.sampled_from([".md", ".html", ".txt"]))
def test_any_text_is_read_or_refused(tmp_path_factory, signs, suffix):
    text = "".join(signs)
    folder = tmp_path_factory.mktemp("any")
    try:
        found = documents(folder, text, f"a{suffix}")
    except InputError:
        return
    for block in walk(found[0].blocks):
        assert 1 <= block.place.number <= text.count("\n") + 1
        assert not any("\n" in span.text for span in block.spans)
