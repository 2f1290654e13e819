"""What a model's reply is read with, and how a part of it is refused."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from coursemake.lessons.drafting import wording
from coursemake.lessons.drafting.passages import Passage
from coursemake.lessons.language import Language
from coursemake.lessons.overlay import Overlay

Json = dict[str, Any]


class RejectedError(Exception):
    """A reply of which nothing can be kept. Each argument is a reason."""


@dataclass(frozen=True)
class Work:
    """One piece's passage, its author, and the gate."""

    passage: Passage
    source: str
    model: str
    language: Language
    about: str
    """The term of a card, or the key of the material."""
    trial: Callable[[Overlay], list[str]]
    """The gate's reasons against some entries."""
    whole: bool = False
    """Whether the evidence is the whole passage, whatever was cited."""

    def cited(self, said: Json) -> Json:
        """The evidence and the mark of an entry. The quote is the program's."""
        quote = self.passage.quote(self.passage.ids if self.whole else said["cites"])
        return {"cite": {"source": self.source, "quote": quote}, "drafted": self.model}

    def against(self, entries: Json) -> list[str]:
        """Why these entries don't pass."""
        return self.trial(Overlay.model_validate(entries))

    def passed(self, entries: Json) -> Json:
        """The entries, if they pass."""
        refuse(self.against(entries))
        return entries

    def fit(self, *texts: str) -> None:
        """Refuse what is empty, or can't be shown."""
        refuse(wording.unfit(one, self.language) if one else "a field is empty" for one in texts)

    def each(self, said: list[Json], made: Callable[[Json], Json]) -> list[Json]:
        """What passes of several entries, if any does."""
        kept: list[Json] = []
        reasons: list[str] = []
        for one in said:
            try:
                kept.append(made(one))
            except RejectedError as error:
                reasons += error.args
        refuse(() if kept else reasons)
        return [one for at, one in enumerate(kept) if one not in kept[:at]]


def refuse(reasons: Iterable[str]) -> None:
    """Reject the reply, if there is a reason to."""
    if found := dict.fromkeys(filter(None, reasons)):
        raise RejectedError(*found)
