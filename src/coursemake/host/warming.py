"""Work that the first learners would otherwise wait for."""

import time
from contextlib import suppress
from threading import Thread

from coursemake.core.errors import InputError
from coursemake.host.views import html
from coursemake.lessons.algebra.compare import compare
from coursemake.lessons.grading.grade import grade
from coursemake.lessons.items import Item
from coursemake.publish.outline import Outline
from coursemake.tutor.catalogue import Catalogue, Material
from coursemake.tutor.speakable import speakable

SECONDS = 5
"""What a large course leaves undone by then is done when it is first needed."""


def warm(catalogue: Catalogue, outline: Outline) -> None:
    """Read the lessons and their keys, and start SymPy if an item may need it."""
    end, has_algebra = time.monotonic() + SECONDS, False
    for material in filter(None, (catalogue.ready(one.id) for one in outline.topics)):
        for item in material.items.values():
            has_algebra |= item.kind == "algebra"
            if item.kind != "code":
                _read(material, item)
        if time.monotonic() > end:
            break
    if has_algebra:
        Thread(target=start_sympy, daemon=True).start()


def start_sympy() -> None:
    """Nobody waits for this, and a lasting fault shows at the first answer that needs SymPy."""
    with suppress(Exception):  # A host that ends meanwhile closes the worker's pipes under it.
        compare("x", "x", seconds=10)


def _read(material: Material, item: Item) -> None:
    for shown in (item.prompt, *item.hints, *(one.text for one in item.options), item.feedback):
        html(shown)
        speakable(shown, material.lesson.language)
    with suppress(InputError):
        grade(item, "2 x + 1")
        material.gives_away(item.id, 0, material.claims[item.claims[0]].text)
