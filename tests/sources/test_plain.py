from reading import documents, shown

NOTES = """The Water Cycle

Water moves *all* the time, for $0 or $x$, and
it <never> stops.

KEY TERMS
Evaporation: liquid turns to vapour
Condensation: vapour turns to
liquid again

Stages
------
1. It rises
   and cools.
2. Which falls?
a) rain
b) steam

- Snow
    - Sleet

The end
"""


def test_headings_lists_and_definitions_are_found_and_nothing_else_is_markup(tmp_path):
    [document] = documents(tmp_path, NOTES, "a.txt")
    assert document.title == "The Water Cycle"
    assert shown(document.blocks).split(" | ") == [
        "Water moves *all* the time, for $0 or $x$, and it <never> stops.",
        "heading3(KEY TERMS)",
        "Evaporation: liquid turns to vapour",
        "Condensation: vapour turns to liquid again",
        "heading2(Stages)",
        "list1[• It rises and cools.",
        "• Which falls?",
        "lista[• rain",
        "• steam]]",
        "list[• Snow",
        "list[• Sleet]]",
        "The end",
    ]
    assert [block.place.number for block in document.blocks] == [3, 6, 7, 8, 11, 13, 19, 22]


def test_a_wrapped_line_that_starts_with_a_number_is_no_list(tmp_path):
    [document] = documents(tmp_path, "The count came to\n12. That was all.", "a.txt")
    assert shown(document.blocks) == "The count came to 12. That was all."


def test_a_book_splits_at_its_chapters(tmp_path):
    text = "Chapter 1: Rain\n\nIt falls.\n\nClouds\n\nThey form.\n\nChapter 2: Snow\n\nIt drifts.\n"
    parts = documents(tmp_path, text, "a.txt")
    assert [part.title for part in parts] == ["Chapter 1: Rain", "Chapter 2: Snow"]
