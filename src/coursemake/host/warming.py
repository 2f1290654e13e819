"""Work that the first learners would otherwise wait for."""

import time
from contextlib import suppress

from coursemake.core.errors import InputError
from coursemake.host.views import html
from coursemake.lessons.grading.grade import grade
from coursemake.tutor.service import Tutor

SECONDS = 2
"""What a large course leaves undone by then is done when it is first needed."""


def warm(tutor: Tutor) -> None:
    """Read the lessons, and load the grader of each kind of item."""
    catalogue, end, kinds = tutor.catalogue, time.monotonic() + SECONDS, {"code"}
    for material in filter(None, (catalogue.ready(one.id) for one in catalogue.outline.topics)):
        for item in material.items.values():
            html(item.prompt)
            if item.kind not in kinds:
                kinds.add(item.kind)
                with suppress(InputError):
                    grade(item, "2 x + 1")
        if time.monotonic() > end:
            return
