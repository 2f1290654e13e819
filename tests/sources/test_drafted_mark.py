"""The `drafted` key of front matter, as people type it."""

import json

import pytest

from coursemake.core.errors import InputError
from coursemake.sources.read import read

BODY = "Leaves feed on light.\n"


def documents(tmp_path, content, name="leaves.md"):
    (tmp_path / name).write_bytes(content.encode())
    return read(tmp_path / name, name).documents


@pytest.mark.parametrize(
    ("matter", "drafted"),
    [
        ("---\ndrafted: openai/x\n---\n", "openai/x"),
        ("\ufeff\r\n---\r\n# Beware.\r\nDrafted : 'local'  # so\r\n---\r\n", "local"),
        ("---\nDRAFTED: True\n---\n", "a model"),
        ("+++\ndrafted = true\n+++\n", "a model"),
        ("---\ndrafted: false\n---\n", ""),
        ("---\ndrafted: No\n---\n", ""),
        ("---\ndrafted: 2024-05-01\n---\n", ""),
        ("---\ndraft: true\n---\n", ""),
    ],
)
def test_the_mark_is_read(tmp_path, matter, drafted):
    assert [one.drafted for one in documents(tmp_path, matter + BODY)] == [drafted]


@pytest.mark.parametrize("matter", ["---\n# So.\ndrafted: local\n\n", "---\ndrafted: [a]\n---\n"])
def test_a_damaged_mark_is_an_error_and_not_the_lack_of_one(tmp_path, matter):
    with pytest.raises(InputError, match=r"leaves.md:\d: "):
        documents(tmp_path, matter + BODY)


def test_every_part_of_a_split_file_is_marked(tmp_path):
    book = f"---\ndrafted: local\nsplit: true\n---\n# One\n\n{BODY}\n# Two\n\n{BODY}"
    assert [one.drafted for one in documents(tmp_path, book)] == ["local", "local"]


def test_a_notebook_is_marked_in_its_first_cell(tmp_path):
    cells = [{"cell_type": "markdown", "source": f"---\ndrafted: local\n---\n{BODY}"}]
    assert documents(tmp_path, json.dumps({"cells": cells}), "a.ipynb")[0].drafted == "local"


def test_drafted_notes_on_copyright_are_a_lesson_and_no_credit(tmp_path):
    notes = f"---\ndrafted: local\ntitle: Copyright\n---\n{BODY}\nAll rights reserved is a phrase."
    [document] = documents(tmp_path, notes)
    assert (document.navigation, any(document.rights)) == (False, False)
