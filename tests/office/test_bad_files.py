import io
import random
import zipfile
from contextlib import suppress

import pytest
from docx import Document
from office import samples
from pptx import Presentation

from coursemake.core.errors import InputError
from coursemake.sources.office import docx, opening, pdf, pptx

PAGE = samples.lines(50, 200, "Cells divide", "in two.")
LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -44/O<{'1' * 64}>/U<{'2' * 64}> >>"


def deck(slides):
    made = Presentation()
    for _ in range(slides):
        made.slides.add_slide(made.slide_layouts[0]).shapes.title.text = "Cells"
    return samples.saved(made)


@pytest.mark.parametrize(
    ("reader", "make", "cause"),
    [
        *((reader, lambda: b"", "empty") for reader in (docx, pptx, pdf)),
        *((reader, lambda: b"PK not really", "damaged") for reader in (docx, pptx, pdf)),
        *((reader, lambda: b"\xd0\xcf\x11\xe0" * 9, "encrypted") for reader in (docx, pptx)),
        (docx, lambda: deck(1), "not a Word file"),
        (docx, lambda: samples.saved(Document()), "no text"),
        (pptx, lambda: deck(0), "no text"),
        (pdf, lambda: samples.pdf(""), "no text"),
        (pdf, lambda: samples.pdf(samples.scan()), "scanned"),
        (pdf, lambda: samples.pdf(PAGE, trailer=LOCK), "encrypted"),
    ],
)
def test_the_cause_is_named(reader, make, cause):
    with pytest.raises(InputError, match=f"^file: .*{cause}"):
        reader.read(make(), "file")


@pytest.mark.parametrize("reader", [docx, pptx])
def test_a_zip_bomb_is_not_unpacked(reader, monkeypatch):
    monkeypatch.setattr(opening, "MAX_XML", 10**6)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as bomb:
        bomb.writestr("word/document.xml", bytes(2 * 10**6))
    with pytest.raises(InputError, match="unpacks to 2 MB"):
        reader.read(buffer.getvalue(), "file")


def test_too_many_pages_or_slides(monkeypatch):
    monkeypatch.setattr(opening, "MAX_PAGES", 2)
    with pytest.raises(InputError, match="more than 2 slides"):
        pptx.read(deck(3), "file")
    with pytest.raises(InputError, match="more than 2 pages"):
        pdf.read(samples.pdf(PAGE, PAGE, PAGE), "file")


def test_a_corrupt_pdf_is_read_or_refused_in_silence(capfd):
    chance = random.Random(0)
    for _ in range(150):
        data = bytearray(samples.pdf(PAGE, PAGE))
        for _ in range(3):
            data[chance.randrange(len(data))] = chance.choice(b"0 -/<(x9")
        with suppress(InputError):
            pdf.read(bytes(data), "file")
    assert capfd.readouterr().err == ""
