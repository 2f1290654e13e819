"""What a phone needs to install the site: a manifest and icons."""

from functools import cache
from io import BytesIO
from urllib.parse import urlencode

from PIL import Image, ImageDraw

from coursemake.host.access import Caller
from coursemake.publish import pages
from coursemake.publish.outline import Outline

SIZES = (180, 192, 512)
_BLUE, _PAPER, _MARK = "#1d5c8f", "#fcfbf8", "#fce9a6"
_DRAWN = 1000
_NODES = ((500, 310), (325, 630), (675, 630))
"""A small concept map, within the circle that every launcher's mask leaves."""


def manifest(outline: Outline, caller: Caller) -> dict[str, object]:
    """The manifest for one caller.

    An installed app on iOS has cookies of its own, so a learner's starts at their link. The
    teacher's token can do far more, and is never handed to a page or a launcher.
    """
    start = "/"
    if caller.role == "learner" and caller.learner:
        start = "/enter?" + urlencode({"token": caller.token, "learner": caller.learner.id})
    attributes = pages.attributes(outline.language)
    icons = [
        {"src": f"/app/icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png", "purpose": purpose}
        for n in SIZES[1:]
        for purpose in ("any", "maskable")
    ]
    return {
        "id": "/", "name": outline.title, "start_url": start, "scope": "/",
        "display": "standalone", "lang": attributes["language"], "dir": attributes["direction"],
        "background_color": _PAPER, "theme_color": _PAPER, "icons": icons,
    }  # fmt: skip


@cache
def icon(size: int) -> bytes:
    """The app's icon, as a PNG."""
    image, saved = Image.new("RGB", (_DRAWN, _DRAWN), _BLUE), BytesIO()
    pen = ImageDraw.Draw(image)
    pen.line([*_NODES, _NODES[0]], _PAPER, 34)
    for centre, colour in zip(_NODES, (_MARK, _PAPER, _PAPER), strict=True):
        pen.circle(centre, 112, colour, _BLUE, 22)
    image.resize((size, size), Image.Resampling.LANCZOS).save(saved, "PNG")
    return saved.getvalue()
