"""`references` in course.yaml."""

import pytest

from coursemake.core.errors import InputError
from coursemake.workflow import library
from coursemake.workflow.course import Course
from tests.courses import NOTES, TIDES, Folder

MOON = "# The Moon\n\nThe gravity of the Moon raises the tides of the sea.\n"
CLAIM = "Tides are raised by the Moon's gravity."


def course(tmp_path, references, files):
    settings = f"title: Sea\nreferences: {references}\n"
    return Folder(tmp_path, NOTES | {"course.yaml": settings} | files)


def sources(folder, claim=CLAIM, topic="waves"):
    return [one.source for one in Course(folder.root).excerpts(topic).best(claim)]


@pytest.mark.parametrize(
    ("written", "path", "name"),
    [
        ("book", "book/moon.md", "book/moon.md"),
        ("[./book/, book]", "book/part/moon.txt", "book/part/moon.txt"),
        ("..\\book", "../book/moon.md", "book/moon.md"),
        ("../moon.md", "../moon.md", "moon.md"),
        ("topics/book", "topics/book/moon.md", "book/moon.md"),
        ("topics/moon.md", "topics/moon.md", "moon.md"),
    ],
)
def test_a_reference_is_searched_and_gives_no_lesson(tmp_path, written, path, name):
    folder = course(tmp_path, written, {path: MOON})
    assert sources(folder) == [name]
    assert sorted(Course(folder.root).topics) == ["tides", "waves"]


def test_a_course_without_references_has_none(tmp_path):
    found = Course(Folder(tmp_path).root)
    assert (found.excerpts("tides"), found.inputs("tides").references) == (None, "")


@pytest.mark.parametrize(
    ("files", "second", "told"),
    [
        ({}, "lost", "there is no folder or file 'lost'"),
        ({"more/.moon.md": MOON}, "more", "no document to check against in 'more'"),
        ({"more.epub": "x"}, "more.epub", "epub files are not read"),
        ({"more/a.docx": "x"}, "more", "more/a.docx"),
        ({"more/a.md": f"---\ndrafted: some/model\n---\n{MOON}"}, "more", "a model drafted it"),
        ({"build/a.md": MOON}, "build", "keeps its own files in build/"),
    ],
)
def test_a_missing_or_empty_reference_is_told_with_its_line(tmp_path, files, second, told):
    folder = course(tmp_path, f"\n  - book\n  - {second}", {"book/moon.md": MOON} | files)
    with pytest.raises(InputError, match=f"^course.yaml:4: references: .*{told}"):
        Course(folder.root)


def test_the_rules_for_notes_hold(tmp_path):
    other = MOON.replace("sea", "ocean")
    files = {"book/moon.md": MOON, "book/moon.txt": other, "book/bad.docx": "x", "../far.md": other}
    folder = course(tmp_path, "book\nexclude: old", files | {"book/old/moon.md": other})
    (folder / "book/link.md").symlink_to(tmp_path / "far.md")
    found = Course(folder.root).found
    assert sources(folder) == ["book/moon.md"]
    assert found.twins == ["book/moon.txt is read from book/moon.md"]
    [warning], [error] = found.warnings, found.errors
    assert "book/link.md: this link is not followed" in warning
    assert error.startswith("course.yaml:2: references: book/bad.docx")


@pytest.mark.parametrize("written", ["topics", ".", "[topics/tides.txt, topics/waves.txt]"])
def test_notes_do_not_vouch_for_themselves(tmp_path, written):
    twins = {name.replace(".md", ".txt"): content for name, content in NOTES.items()}
    folder = course(tmp_path, written, twins)
    claim = "A neap tide has the narrowest range."
    assert sources(folder, claim, "waves")
    assert sources(folder, claim, "tides") == []


def test_references_are_cached_and_their_content_is_an_input(tmp_path, monkeypatch):
    folder = course(tmp_path, "book", {"book/moon.md": MOON})
    first = Course(folder.root).key("tides")
    with monkeypatch.context() as patched:
        patched.setattr(library, "read", lambda *_: pytest.fail("read again"))
        assert Course(folder.root).key("tides") == first
        assert sources(folder) == ["book/moon.md"]
    folder.write("book/moon.md", MOON + "\nThe Sun helps.\n")
    assert Course(folder.root).key("tides") != first


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("moon.md", "book/one/moon.md"),
        ("book/one/moon.md", "book/one/moon.md"),
        ("../../book/one/moon.md", "book/one/moon.md"),
        ("tides.md", "tides.md"),
        ("sun.md", "the source 'sun.md' could be book/one/sun.md or book/two/sun.md"),
        ("../../far.md", "the source '../../far.md' is outside the course's folders"),
    ],
)
def test_an_overlay_cites_a_reference(tmp_path, written, name):
    names = ("book/one/moon", "book/one/sun", "book/two/sun", "book/tides", "far")
    overlay = {"claims": [{"text": CLAIM, "cite": {"source": written}}]}
    files = {f"../{one}.md": MOON for one in names} | {"topics/waves.yaml": overlay}
    found, parts = Course(course(tmp_path, "../book", files).root).inputs("waves").sources[written]
    assert (found, bool(parts)) == (name, not name.startswith("the source"))


def test_references_are_credited(tmp_path):
    files = {
        "../book/moon.md": MOON,
        "../book/LICENSE": "Copyright 2020 Shore Press",
        "a.md": TIDES,
    }
    credits = Course(course(tmp_path, "[../book, a.md]", files).root).credits.credits
    assert [(one.source, one.attribution) for one in credits] == [
        ("Book", ("Copyright 2020 Shore Press",)),
        ("Tides", ()),
    ]


def test_a_book_in_another_language_is_not_used_and_the_teacher_is_told(tmp_path):
    spanish = "# La Luna\n\nLa gravedad de la Luna es la causa de las mareas en el mar.\n"
    found = Course(course(tmp_path, "libro", {"libro/luna.md": spanish}).root)
    assert found.excerpts("tides") is None
    assert "they are in es" in found.inputs("tides").warnings[0]


def test_init_takes_references(tmp_path):
    folder = Folder(tmp_path, NOTES | {"../book/moon.md": MOON})
    assert folder.run("init", "--references", "../lost").code == 2
    assert folder.run("init", "--references", "../book").code == 0
    assert sources(folder) == ["book/moon.md"]
