"""The passages of some documents, and finding those that bear on a claim."""

from collections.abc import Iterable

from coursemake.core.contract import Contract
from coursemake.lessons.extract.notes import Notes
from coursemake.lessons.language import Language
from coursemake.sources.document import Document


class Excerpt(Contract):
    """A stretch of a document that a judge can be shown, in its paragraph."""

    source: str
    where: str
    quote: str
    before: str = ""
    after: str = ""


class Excerpts:
    """What some documents assert in their own voice. The index is made at the first search."""

    def __init__(self, documents: Iterable[Document], language: Language) -> None:
        self._documents, self._language = list(documents), language

    def best(self, claim: str, most: int = 3) -> list[Excerpt]:
        """The likeliest first. Nothing if no passage is on the claim's subject."""
        content = self._language.content
        found = [
            Excerpt(source=one.source, where=notes.where(said.block), quote=said.text)
            for one in self._documents
            for notes in [Notes(one, self._language)]
            for said in notes.sentences
            if said.meant and content(said.text) & content(claim)
        ]
        return sorted(found, key=lambda one: -len(content(one.quote) & content(claim)))[:most]

    def cited(self, quote: str) -> Excerpt | None:
        """A quote, widened to whole sentences. None if it is absent, or may not be meant."""
        return next((one.replace(quote=quote) for one in self.best(quote, 1)), None)
