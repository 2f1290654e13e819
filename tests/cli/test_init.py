import json

import jsonschema
import pytest
import yaml
from courses import TIDES, Folder, picture, tree


def test_the_notes_are_read_where_they_are_and_never_written_to(tmp_path):
    files = {"tides.md": TIDES + "\n![A chart](chart.svg)\n", "chart.svg": picture("chart")}
    notes = Folder(tmp_path / "my notes", files)

    def state():
        return tree(notes.root), [p.stat().st_mtime_ns for p in (notes.root, *notes.root.iterdir())]

    before = state()
    course = Folder(tmp_path, {})
    assert course.run("init", "--from", notes.root, "--json").json["course"] == str(course.root)
    course.write("topics/tides.yaml", "claims: [Gulls follow the ebb.]")
    assert course.run("signoff", "tides", "--all", "--yes", "--source", "Atlas").code == 0
    course.build()
    assert all(words in course.page("tides") for words in ("neap tide", "Gulls", "media/"))
    assert state() == before
    notes.write("tides.md", TIDES.replace("neap", "slack"))
    course.build()
    assert "slack tide" in course.page("tides")


@pytest.mark.parametrize(
    ("directory", "notes", "message"),
    [
        ("notes", "notes", "never written to"),
        ("notes/course", "notes", "never written to"),
        ("link/course", "notes", "never written to"),
        (".", "build", "its own files"),
        (".", "policies", "its own files"),
        ("new", "nowhere", "no folder"),
        ("new", "notes/tides.md", "no folder"),
        ("old", "notes", "already a course"),
        ("build/tides.md", "notes", "already a file"),
    ],
)
def test_a_refusal_changes_nothing(tmp_path, directory, notes, message):
    files = {f"{name}/tides.md": TIDES for name in ("notes", "build", "policies")}
    home = Folder(tmp_path, files | {"old/course.yaml": "title: Old"})
    (home / "link").symlink_to("notes")
    before = tree(home.root)
    done = home.run("init", directory, "--from", notes, "--json")
    assert done.code == 2 and message in done.json["error"]
    assert tree(home.root) == before


def test_a_new_course_keeps_what_is_there_and_its_schemas_fit_its_files(tmp_path):
    course = Folder(tmp_path, {".gitignore": "mine\n"})
    assert course.run("init").code == 0
    assert course.read(".gitignore") == "mine\n"
    assert "there are no notes" in course.build(code=2).err
    settings = yaml.safe_load(course.read("course.yaml"))
    schema = json.loads(course.read("schemas/course.schema.json"))
    jsonschema.validate(settings, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(settings | {"minuets": 5}, schema)
    course.write("topics/tides.md", TIDES)
    assert [topic["id"] for topic in course.build().json["topics"]] == ["tides"]
