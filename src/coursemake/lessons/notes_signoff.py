"""The one sign-off that covers the whole of some notes that a model drafted."""

from collections.abc import Iterable

from coursemake.core.files import digest
from coursemake.lessons.signoffs import Signoff
from coursemake.sources.document import Document, walk

NOTES = "notes"
"""The id of the claim that stands for the text."""


def notes_hash(document: Document) -> str:
    """A digest of all that the notes say and point to, and not of where."""
    blocks = [
        (
            block.model_dump(exclude={"place", "children"}, exclude_defaults=True),
            len(block.children),
        )
        for block in walk(document.blocks)
    ]
    return digest(document.title, blocks)[:16]


def in_force(document: Document, signoffs: Iterable[Signoff]) -> Signoff | None:
    """The last verdict on this very text. A correction is none: only an edit can mend it."""
    hashed = notes_hash(document)
    given = [one for one in signoffs if one.hash == hashed and one.verdict != "corrected"]
    return given[-1] if given else None
