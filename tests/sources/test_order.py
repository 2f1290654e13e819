from pathlib import Path

import pytest

from coursemake.core.errors import InputError
from coursemake.sources.order import Listed, contents, is_contents

SUMMARY = """# Summary

[Preface](./preface.md)

1.  {: .chapter} [Cells](a/intro.md)
    1.  [The *wall*](a/the%20wall.md#top)
2.  [Draft]()
    - [Roots](../b.md)

# Extras

- [Web](https://example.org) and [Again](a/intro.md)
- [Index](index.md)
"""
COLLECTION = """<c:collection xmlns:c="urn:c" xmlns:md="urn:m">
<metadata><md:title>Plants</md:title></metadata><c:content><c:module document="m1"/>
<c:subcollection><md:title>Cells</md:title><c:content><c:module document="m2"/></c:content>
</c:subcollection></c:content></c:collection>"""


def test_names():
    names = ["SUMMARY.md", "a.collection.xml", "collection.xml", "summary.md", "recollection.xml"]
    assert [is_contents(Path(name)) for name in names] == [True, True, True, False, False]


def test_summary(tmp_path):
    (tmp_path / "SUMMARY.md").write_text(SUMMARY)
    assert contents(tmp_path / "SUMMARY.md", "SUMMARY.md") == (
        "",
        [
            Listed(tmp_path / "preface.md", "Preface", ""),
            Listed(tmp_path / "a/intro.md", "Cells", "Cells"),
            Listed(tmp_path / "a/the wall.md", "The wall", "Cells"),
            Listed(tmp_path.parent / "b.md", "Roots", "Draft"),
            Listed(tmp_path / "index.md", "Index", "Extras"),
        ],
    )


def test_collection(tmp_path):
    path = tmp_path / "collections/a.collection.xml"
    path.parent.mkdir()
    path.write_text(COLLECTION)
    assert contents(path, "a") == (
        "Plants",
        [
            Listed(tmp_path / "modules/m1/index.cnxml", "", ""),
            Listed(tmp_path / "modules/m2/index.cnxml", "", "Cells"),
        ],
    )


def test_other_xml_is_refused(tmp_path):
    (tmp_path / "collection.xml").write_text("<stamps/>")
    with pytest.raises(InputError, match="a:1: this file has no <collection>"):
        contents(tmp_path / "collection.xml", "a")
