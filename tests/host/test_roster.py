"""Class lists as people save them, and the addresses of a class."""

import socket
from types import SimpleNamespace

import pytest

from coursemake.core.errors import InputError
from coursemake.host import place
from coursemake.host.roster import names

BOTH = ["Emmy Noether", "Kurt Gödel"]


def read(tmp_path, content):
    path = tmp_path / "class.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return names(path)


@pytest.mark.parametrize(
    "content",
    [
        "Emmy Noether\nKurt Gödel",
        "\ufeff Emmy  Noether \r\n\r\n# away until May\r\nKurt\u00a0Gödel\r\n",
        "Name\nEmmy Noether\nKurt Gödel\n",
        'ID,"Student Name",Group\n1,"Emmy Noether",a\n,,\n2,Kurt Gödel,b\n',
        "sep=;\nClass 7b;;\n\nNr;NAME;Note\n1;Emmy Noether;1,5\n2;Kurt Gödel;2,0\n",
        "Last name\tFirst name\tUsername\nNoether\tEmmy\ten\nGödel\tKurt\tkg\n",
        "Name,Surname\nEmmy,Noether\nKurt,Gödel\n",
        "Student,Section\nEmmy Noether,1\nStudent,Section\nKurt Gödel,1\n",
    ],
)
def test_the_names_are_found(tmp_path, content):
    assert read(tmp_path, content) == BOTH


@pytest.mark.parametrize("head", ["", "Name\n"])
def test_a_name_may_have_a_comma(tmp_path, head):
    found = read(tmp_path, head + 'Noether, Emmy\n"Gödel, Kurt"\n')
    assert found == ["Noether, Emmy", "Gödel, Kurt"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Emmy\nKurt\nemmy\n", ":3: emmy is on line 1 too"),
        ("id,who\n1,Emmy\n", "looks like a table"),
        ("Emmy\temmy@example.org\n", ":1: this looks like a table"),
        ("id,name\n1,Emmy\n2,\n", ":3: this row has no name"),
        ("name,id\nNoether, Emmy,1\n", ":2: this row has more cells"),
        ("name\n", "no names"),
        ("", "from 1 to"),
        ("x" * 101, ":1: a name has up to"),
        ("Gödel".encode("cp1252"), "UTF-8"),
        (b"PK\3\4", "as CSV"),
    ],
)
def test_what_is_unclear_is_refused_with_its_line(tmp_path, content, words):
    with pytest.raises(InputError, match=words):
        read(tmp_path, content)


def test_a_class_is_linked_by_the_address_that_others_can_reach(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.0.2.7"}
    entries = {
        k: [SimpleNamespace(family=socket.AF_INET, address=v)] for k, v in interfaces.items()
    }
    states = dict.fromkeys(interfaces, SimpleNamespace(isup=True))
    monkeypatch.setattr(place.psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(place.psutil, "net_if_stats", lambda: states)
    where = place.placed("0.0.0.0", 8642, is_class=True)
    assert (where.url, where.near) == ("http://192.0.2.7:8642", "http://127.0.0.1:8642")
    assert where.is_named("198.51.100.2:8642", "198.51.100.2")
    assert not where.is_named("elsewhere.example:8642", "192.0.2.7")
    del entries["wlan0"]
    with pytest.raises(InputError, match="--url"):
        place.placed("0.0.0.0", 8642, is_class=True)
