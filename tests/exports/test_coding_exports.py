"""A coding exercise in an LMS and on paper."""

import pytest
from exercise_samples import SECRET, SOLUTION, STARTER, TESTS, exercise
from export_samples import package, taught
from lms_reading import content, items, moodle, said, unzipped, visible
from lms_samples import BY_ID, holding
from pdf_pages import body, off_the_page, ranges, read, squeezed

from coursemake.lessons.questions.coding import coded
from coursemake.publish.exports import anki, cartridge, gift, pdf, qti

CODE = BY_ID["code-leap"]


def from_gift(data):
    _, entry = moodle(data.decode())
    assert entry.type == "essay"
    return [(entry.stem, entry.feedback)]


def from_qti(data):
    files = unzipped(data)
    return [
        (content(one.find("presentation")), content(one.find("itemfeedback")))
        for one in (*items(files, ".xml"), *items(files, ".qti"))
    ]


@pytest.mark.parametrize(
    ("kind", "reader", "copies"),
    [(gift, from_gift, 1), (qti, from_qti, 1), (cartridge, from_qti, 2)],
)
def test_an_lms_gets_an_essay_with_the_files_as_they_are(kind, reader, copies):
    data, report = kind.export(holding(CODE))
    essays = reader(data)
    assert len(essays) == copies
    for stem, feedback in essays:
        assert STARTER.strip() in visible(stem)
        assert TESTS.strip() in visible(stem)
        assert SECRET not in visible(stem)
        assert SOLUTION.strip() in visible(feedback)
    assert "can't run code" in said(report, CODE.id)


@pytest.mark.parametrize("hidden", [{"show_solution": False}, {"solved_by": "granite-2b"}])
def test_a_solution_that_learners_do_not_get_is_in_no_lesson_item_or_export(hidden):
    held = exercise(**hidden)
    item = coded(held)
    assert SECRET not in held.model_dump_json() + item.model_dump_json()
    ((stem, feedback),) = from_gift(gift.export(holding(item))[0])
    assert TESTS.strip() in visible(stem) and "python -m pytest" in visible(feedback)


def test_the_worksheet_has_the_starter_and_only_the_key_has_the_solution():
    data, report = pdf.export(package(taught(items=[CODE], notes=())))
    pages = read(data)
    parts = {name: body(pages[where]) for name, where in ranges(report).items()}
    key = parts.pop("answer key")
    for shown in ("Leap years", "unless 400 divides it", "raise NotImplementedError"):
        assert squeezed(shown) in parts["worksheets"]
    for withheld in (SECRET, "Settle the centuries", "def test_centuries"):
        assert squeezed(withheld) in key
        assert not any(squeezed(withheld) in part for part in parts.values())
    assert not off_the_page(pages)
    assert "no test is run" in said(report, CODE.id)


def test_the_deck_is_the_same_with_and_without_it():
    assert anki.export(holding(CODE)) == anki.export(holding())
