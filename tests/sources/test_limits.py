"""Each kind of bomb, at a small size. `nox -s hardening` has them at full size."""

import zipfile

import bombs
import pytest
from bombs import ALIASES, BODY, ENTITIES, SVG, blanks, deflated, office, pdf

from coursemake.core.errors import InputError, LimitError
from coursemake.core.typed import load
from coursemake.lessons.overlay import Overlay
from coursemake.sources import formats, images, notebook
from coursemake.sources.office import pdf_limits
from coursemake.sources.read import read


def docx(*pieces, **how):
    return office("docx", "word/document.xml", *pieces, **how)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.docx", lambda: docx(BODY.encode(), b"  ", lying=True), "damaged"),
        ("a.docx", lambda: docx(BODY.encode(), method=zipfile.ZIP_BZIP2), "damaged"),
        ("a.docx", lambda: docx((ENTITIES + BODY).encode("utf-16")), "declares XML entities"),
        ("a.docx", lambda: docx(BODY.format("<w:br/>" * 101).encode()), "over 100 elements"),
        ("a.html", lambda: b"<p>a" * 101, "over 100 elements"),
        ("a.ipynb", lambda: b'{"cell_type": "raw"},' * 101, "over 100 cells"),
        ("a.md", lambda: f"---\n{ALIASES}---\nA wave.".encode(), "its aliases repeat"),
        ("a.md", lambda: b"A $" + b"{" * 200 + b"x" + b"}" * 200 + b"$.", "braces are nested"),
        ("a.pdf", lambda: pdf(deflated([deflated(blanks(1))]), b"/Fl/Fl"), "too large"),
        ("a.pdf", lambda: pdf(deflated([b"\x81 " * 9000]), b"/Fl/RL"), "too large"),
        ("a.pdf", bombs.forms, "too large"),
    ],
)
def test_a_document_past_a_limit_is_refused(name, make, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "MAX_ELEMENTS", 100)
    monkeypatch.setattr(notebook, "MAX_CELLS", 100)
    monkeypatch.setattr(pdf_limits, "LEAST", 0)
    (tmp_path / name).write_bytes(make())
    with pytest.raises(InputError, match=f"^{name}.*{cause}"):
        read(tmp_path / name, name)


def test_an_image_past_a_limit_is_refused(monkeypatch):
    monkeypatch.setattr(images, "MAX_PIXELS", 64)
    assert images.safe(bombs.png(8), ".png") == bombs.png(8)
    with pytest.raises(LimitError, match="64 pixels"):
        images.safe(bombs.png(9), ".jpg")
    with pytest.raises(LimitError, match="entities"):
        images.safe((ENTITIES + SVG.format("&e10;")).encode(), ".svg")


def test_an_alias_may_repeat_a_text_but_not_without_end():
    def overlay(times):
        return load(Overlay, f"title: &a {'x' * 100_000}\nobjectives: [{'*a, ' * times}]", "a")

    assert len(overlay(2).value.objectives) == 2
    with pytest.raises(InputError, match="a: its aliases repeat"):
        overlay(30)
