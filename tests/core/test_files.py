from pathlib import Path

import jsonschema
import pytest

from coursemake.core import files
from coursemake.lessons.lesson import Claim, Lesson


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    files.write(tmp_path / "a", "old")

    def half(path, data):
        with path.open("wb") as file:
            file.write(data[:1])
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_bytes", half)
    with pytest.raises(OSError, match="No space"):
        files.write(tmp_path / "a", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_digest_tells_where_values_part_and_ignores_the_order_of_keys():
    assert files.digest(b"ab", b"c") != files.digest(b"a", b"bc")
    assert files.digest({"a": 1, "b": 2}) == files.digest({"b": 2, "a": 1})


def test_an_artifact_that_breaks_its_schema_or_its_meaning_is_not_written(tmp_path):
    lesson, path = Lesson(id="a", title="Été", language="fr", status="ready"), tmp_path / "a.json"
    lesson.save(path)
    unchecked = Claim(id="c", kind="statement", text="Eels fly.", origin="overlay", where="a:1")
    with pytest.raises(ValueError, match="verified"):
        lesson.replace(claims=(unchecked,)).save(path)
    with pytest.raises(jsonschema.ValidationError):
        lesson.replace(status="nearly").save(path)
    assert Lesson.load(path) == lesson
