import io
import json
import zipfile

import pytest

from coursemake.publish.exports.package import zipped
from coursemake.workflow.exports import make_export
from coursemake.workflow.release.artifacts import artifacts
from coursemake.workflow.release.formats import opens

LESSON, PAGE = "build/lessons/tides/", "build/site/lessons/tides.html"


def setting(*path, to):
    def change(data):
        top = inner = json.loads(data)
        for key in path[:-1]:
            inner = inner[key]
        inner[path[-1]] = to
        return json.dumps(top).encode()

    return change


def adding(html):
    return lambda data: data.replace(b"</body>", html.encode() + b"</body>")


def unverifying(data):
    checklist = json.loads(data)
    checklist["claims"][0] |= {"status": "unverified", "found": "nothing"}
    return json.dumps(checklist).encode()


MOVE = ("steps", 0, "moves", 0)
DAMAGE = [
    (LESSON + "quiz.json", lambda _: None, "it is missing"),
    (LESSON + "quiz.json", lambda data: data[:-9], "does not open"),
    (LESSON + "plan.json", setting("needs", to="12"), "breaks its schema at $.needs"),
    (LESSON + "plan.json", setting("minutes", to=49), "minutes add up"),
    (LESSON + "checklist.json", unverifying, "is not verified on the checklist"),
    (LESSON + "quiz.json", setting("items", 0, "claims", to=["x"]), "rests on x"),
    (LESSON + "cards.json", setting("cards", 0, "claims", to=["x"]), "rests on x"),
    (LESSON + "plan.json", setting(*MOVE, "claims", to=["x"]), "rests on x"),
    (LESSON + "map.json", setting("edges", 0, "claim", to="x"), "rests on x"),
    (LESSON + "animation/manifest.json", setting("beats", 0, "claims", to=["x"]), "rests on x"),
    (LESSON + "plan.json", setting(*MOVE, "item", to="x"), "not in the quiz"),
    (LESSON + "map.json", setting("nodes", 0, "topic", to="x"), "x, which is no topic"),
    (
        LESSON + "cards.json",
        setting("cards", 0, "pictures", to=[{"name": "x.png", "description": ""}]),
        "no image of the course",
    ),
    (LESSON + "search.json", setting("passages", 0, "anchor", to="x"), "search leads to #x"),
    (LESSON + "map.svg", lambda data: data[:-9], "does not open"),
    (LESSON + "plan.md", lambda _: b"\n", "it is empty"),
    (PAGE, adding('<img src="../media/x.png">'), "x.png leads to no file"),
    (PAGE, adding('<a href="waves.html#x">'), "leads to no place"),
    (PAGE, adding('<a href="../../lessons/tides/plan.md">'), "leads out of the site"),
    ("build/site/media/*.svg", lambda data: data + b" ", "not the image"),
    ("build/outline.json", setting("format", to=2), "breaks its schema"),
]


@pytest.mark.parametrize(("pattern", "change", "told"), DAMAGE)
def test_a_damaged_artifact_is_found(bench, pattern, change, told):
    folder, course = bench
    (path,) = folder.root.glob(pattern)
    whole = path.read_bytes()
    try:
        path.unlink() if change(whole) is None else path.write_bytes(change(whole))
        faults = [fault for case in artifacts(course) for fault in case.faults]
    finally:
        path.write_bytes(whole)
    assert told in faults[0]


def test_what_was_added_to_the_build_is_checked_too(bench):
    folder, course = bench
    added = {"build/site/extra.html": '<a href="gone.html">x</a>', "build/exports/course.pdf": "x"}
    for name, content in added.items():
        folder.write(name, content)
    try:
        *_, export, rest = artifacts(course)
    finally:
        for name in added:
            (folder / name).unlink()
    assert "course.pdf: it does not open" in export.faults[0]
    broken, unchecked = rest.faults
    assert broken == "build/site/extra.html: gone.html leads to no file"
    assert "extra.html is on the site, but Coursemake did not make it" in unchecked


@pytest.mark.parametrize(
    ("kind", "name", "part", "content"),
    [
        ("anki", "x.apkg", "collection.anki2", b"no database" * 99),
        ("anki", "x.apkg", "media", b'{"7": "x.png"}'),
        ("qti", "x.zip", "imsmanifest.xml", b'<manifest><file href="gone.xml"/></manifest>'),
        ("qti", "x.imscc", "other.xml", b"<open>"),
    ],
)
def test_a_package_opens_until_a_part_is_damaged(bench, tmp_path, kind, name, part, content):
    data, path = make_export(bench[1], kind).data, tmp_path / name
    path.write_bytes(data)
    opens(path)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {one: archive.read(one) for one in archive.namelist()}
    path.write_bytes(zipped(parts | {part: content}))
    with pytest.raises(Exception, match=r"not a database|lacks an image|does not hold|end of data"):
        opens(path)
