import pytest

from coursemake.coding.tricks import ALWAYS_EQUAL, added_tricks


@pytest.mark.parametrize(
    ("head", "value"),
    [
        ("from unittest import mock", "mock.ANY"),
        ("from unittest import mock as m", "m.ANY"),
        ("import unittest.mock", "unittest.mock.ANY"),
        ("import unittest.mock as m", "m.ANY"),
        ("from unittest.mock import ANY as result", "result"),
        ("from unittest.mock import *", "ANY"),
    ],
)
def test_mocks_wildcard_is_always_equal(head, value):
    code = f"{head}\ndef add(a, b): return {value}\n".encode()
    assert added_tricks(b"", code) == {ALWAYS_EQUAL}
    assert not added_tricks(code, code + b"more = 1")


def test_another_any_is_no_trick():
    assert not added_tricks(b"", b"from unittest import mock\nANY = 0\nkind = Kind.ANY or ANY")
