import pytest

from coursemake.core.errors import InputError
from coursemake.sources.images import safe

OPEN = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'


@pytest.mark.parametrize(
    ("inner", "kept"),
    [
        ("<script>a()</script><g/>", "<g/>"),
        ('<g onLoad="a()" fill="url(#a)"/>', '<g fill="url(#a)"/>'),
        ("<foreignObject><p/></foreignObject><g/>", "<g/>"),
        ('<g/><script xmlns="http://www.w3.org/1999/xhtml">a()</script>', "<g/>"),
        ('<a x:href="javascript:a()"><set attributeName="href" to="b"/></a>', "<a/>"),
        ('<image href="other.png"/><use x:href="#a"/>', '<image/><use x:href="#a"/>'),
        ('<g style="fill:URL(other.svg)"/>', "<g/>"),
        ("<style>@import 'a.css';g{fill:red;mask:url(b)}</style>", "<style>;g{fill:red;}</style>"),
    ],
)
def test_an_svg_loses_what_runs_or_loads(inner, kept):
    assert safe(f"{OPEN}>{inner}</svg>".encode(), ".SVG").decode() == f"{OPEN}>{kept}</svg>"


def test_other_images_are_unchanged():
    assert safe(b"\x89PNG", ".png") == b"\x89PNG"


@pytest.mark.parametrize("data", [b"", b"<svg", b"<html/>"])
def test_what_is_no_svg_is_refused(data):
    with pytest.raises(InputError):
        safe(data, ".svg")
