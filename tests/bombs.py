"""Small files that stand for very much."""

import io
import struct
import zipfile
import zlib
from functools import cache

import pptx

ALIASES = "a0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)
)
NESTED = "title: " + "[" * 40_000 + "]" * 40_000 + "\n"
ENTITIES = '<!DOCTYPE x [<!ENTITY e0 "ha">{}]>'.format(
    "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
)
CNXML = (
    '<document xmlns="http://cnx.rice.edu/cnxml"><title>T</title><content>{}</content></document>'
)
SVG = '<svg xmlns="http://www.w3.org/2000/svg">{}</svg>'
WORD = '<w:{0} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">{1}</w:{0}>'
BODY = WORD.format("document", "<w:body><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:body>")
SLIDE = "ppt/slides/slide1.xml"


@cache
def parts(kind):
    if kind == "docx":
        return {"word/document.xml": BODY.format("The sea rises.")}
    deck, saved = pptx.Presentation(), io.BytesIO()
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = "The sea rises"
    deck.save(saved)
    with zipfile.ZipFile(saved) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def office(kind, name, *pieces, lying=False, method=zipfile.ZIP_DEFLATED):
    """A document with one part replaced. A lying one says that the part is its first piece."""
    with zipfile.ZipFile(saved := io.BytesIO(), "w", method, compresslevel=1) as archive:
        for path in parts(kind).keys() - {name}:
            archive.writestr(path, parts(kind)[path])
        with archive.open(name, "w") as part:
            for piece in pieces:
                part.write(piece)
        if lying:
            entry = archive.getinfo(name)
            entry.file_size, entry.CRC = len(pieces[0]), zlib.crc32(pieces[0])
    return saved.getvalue()


def blanks(megabytes):
    return [b" " * 10**6] * megabytes


def pdf(stream, filters, more=b"", after=b""):
    objects = (
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R%b>>" % more,
        b"<</Length %d/Filter[%b]>>\nstream\n%b\nendstream" % (len(stream), filters, stream),
    )
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % one for one in enumerate(objects, 1))
    return b"%%PDF-1.4\n%b%btrailer\n<</Root 1 0 R>>\n%%%%EOF" % (body, after)


def forms():
    """Each form draws the next ten times."""
    drawn, named = b"/F Do " * 10, b"/Resources<</XObject<</F %d 0 R>>>>"
    form = b"%d 0 obj\n<</Subtype/Form/BBox[0 0 9 9]/Length 60%b>>\nstream\n%b\nendstream\nendobj\n"
    chain = b"".join(form % (n, named % (n + 1), drawn) for n in range(5, 16))
    return pdf(drawn, b"", named % 5, chain)


def deflated(pieces):
    packer = zlib.compressobj(1)
    return b"".join(map(packer.compress, pieces)) + packer.flush()


def png(side):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    head = b"IHDR" + struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0)
    rows = b"IDAT" + deflated([bytes(1 + side // 8)] * side)
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, (head, rows, b"IEND")))


def elements(kind, name, tag):
    whole = parts(kind)[name]
    start, end, rest = (whole.encode() if kind == "docx" else whole).rpartition(b"</")
    return office(kind, name, start, *[tag * 100_000] * 75, end + rest)
