"""The `entailment` check of one topic's claims."""

from collections.abc import Mapping
from dataclasses import dataclass

from coursemake.core.judge import Judge
from coursemake.lessons.entailment.excerpts import Excerpts


@dataclass
class Judging:
    """A judge, and where it may look."""

    judge: Judge
    notes: Excerpts | None
    """The topic's own notes, unless a model drafted them."""
    cited: Mapping[str, Excerpts]
    """Each source as the overlay names it."""
    references: Excerpts | None
    unfinished: str = ""
    """Why the judge could not be asked."""
