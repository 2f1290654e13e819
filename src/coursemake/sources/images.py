"""The images that a site can show, made safe to serve."""

import io
import re
import warnings

from coursemake.core.errors import InputError, LimitError

SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".svg")
MAX_PIXELS = 100_000_000

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "AVIF")
_SVG = "http://www.w3.org/2000/svg"
_ACTIVE = (
    "script", "foreignobject", "handler", "listener", "set", "animate", "iframe", "embed", "object",
)  # fmt: skip
_INSIDE = re.compile(r"\s*(?:#|data:image/(?:png|jpeg|gif|webp)[;,])")
_OUTSIDE_STYLE = re.compile(
    r"\\|@import|image-set\(|src\(|url\((?![\s\"']*(?:#|data:(?:image/(?!svg)|font/)))",
    re.IGNORECASE,
)


def safe(data: bytes, suffix: str) -> bytes:
    """An image's bytes. An SVG loses whatever could run or load something."""
    if suffix.lower() != ".svg":
        _check_pixels(data)
        return data
    from lxml import etree

    from coursemake.sources import markup

    root = markup.parse_xml(data, "SVG")
    if markup.tag(root) != "svg":
        raise InputError("SVG: the file has no <svg> element")
    etree.strip_elements(root, etree.Comment, with_tail=False)
    for element in root.iter("*"):
        name = etree.QName(element)
        if name.namespace not in (_SVG, None) or name.localname.lower() in _ACTIVE:
            element.tag = "removed"
        elif name.localname == "style":
            element.text = _style(markup.content(element))
            del element[:]
        for attribute, value in element.items():
            if _is_inert(attribute.rpartition("}")[2].lower(), value):
                element.set(attribute, value)  # As text, where it was one of the file's entities.
            else:
                del element.attrib[attribute]
    if root.tag == "removed":
        raise InputError("SVG: the file has no <svg> element")
    etree.strip_elements(root, "removed", with_tail=False)
    return etree.tostring(root, encoding="utf-8")


def _check_pixels(data: bytes) -> None:
    """Only the header is read. A small file can unpack to gigabytes in a browser or an export."""
    from PIL import Image

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height <= MAX_PIXELS:
                return
    except Image.DecompressionBombError:
        pass
    except Exception:  # The decoders' errors have no common base, and a browser may forgive more.
        return
    raise LimitError(f"larger than {MAX_PIXELS:,} pixels; scale it down")


def _is_inert(attribute: str, value: str) -> bool:
    if attribute in ("href", "src"):
        return bool(_INSIDE.match(value))
    return not (attribute.startswith("on") or attribute == "base" or _OUTSIDE_STYLE.search(value))


def _style(sheet: str) -> str:
    """A style sheet without the declarations that reach outside the image."""
    parts = re.split(r"([{}]|;(?!base64))", sheet)
    return "".join(part for part in parts if not _OUTSIDE_STYLE.search(part))
