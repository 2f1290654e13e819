"""Small Office and PDF files, and an outline of what was read from them."""

import io

from PIL import Image

from coursemake.sources.document import line

MATHS = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
FONTS = ("Helvetica", "Helvetica-Bold", "Courier", "Symbol")
PLAIN, BOLD, MONO, SYMBOL = range(4)


def run(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def equation(inner):
    return f"<m:oMath {MATHS}>{inner}</m:oMath>"


HALF = equation(f"<m:f><m:num>{run('a')}</m:num><m:den>{run('2')}</m:den></m:f>")
STRANGE = equation(f"<m:novel><m:e>{run('z')}</m:e></m:novel>")


def picture(colour, kind="PNG"):
    buffer = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(buffer, kind)
    buffer.seek(0)
    return buffer


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def outline(blocks, indent=""):
    """A string for each passage, in a notation close to Markdown."""
    found = []
    for block in blocks:
        text = line(
            span.replace(text=f"*{span.text}*") if span.style == "strong" else span
            for span in block.spans
        )
        if block.kind == "list":
            for item in block.children:
                found += outline(item.children[:1], f"{indent}{block.ordered or '-'} ")
                found += outline(item.children[1:], indent + "  ")
        elif block.kind == "table":
            found += [" | ".join(outline(row.children)) for row in block.children]
        elif block.kind == "box":
            found += outline(block.children, f"{block.role}: ")
        else:
            shown = {
                "heading": f"{'#' * block.level} {text}",
                "code": f"[{block.language}] {block.text}",
                "math": f"$${block.text}$$",
                "figure": f"![{''.join(span.text for span in block.spans)}]",
            }
            found.append(indent + shown.get(block.kind, text))
    return found


def text(x, y, words, size=10, font=PLAIN, height=800):
    """The PDF operators for a line whose baseline is `y` points from the top."""
    return f"BT /F{font} {size} Tf {x} {height - y} Td <{words.encode('cp1252').hex()}> Tj ET\n"


def lines(x, y, *rows, size=10, **options):
    return "".join(text(x, y + 1.2 * size * n, row, size, **options) for n, row in enumerate(rows))


def scan(width=600, height=800):
    return f"q {width} 0 0 {height} 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x\nEI\nQ\n"


def pdf(*pages, size="600 800", trailer=""):
    fonts = "".join(
        f"/F{n} <</Type/Font/Subtype/Type1/BaseFont/{font}/Encoding/WinAnsiEncoding>>"
        for n, font in enumerate(FONTS)
    )
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/MediaBox[0 0 {size}]/Resources<</Font<<{fonts}>>>>>>",
    ]
    for page in pages:
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(page)}>>\nstream\n{page}\nendstream")
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    return f"{body}{table}trailer\n<</Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF".encode()
