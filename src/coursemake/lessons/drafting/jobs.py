"""The pieces to ask a model for."""

from dataclasses import dataclass

from coursemake.core.brief import Brief
from coursemake.core.governance import Governance
from coursemake.core.judge import Judge
from coursemake.core.model import Model
from coursemake.core.prompts import Prompts
from coursemake.core.trace import Trace
from coursemake.lessons.domain import Domain
from coursemake.lessons.drafting.draft import Draft, Piece
from coursemake.lessons.language import Language
from coursemake.lessons.overlay import Overlay
from coursemake.sources.document import Document


@dataclass(frozen=True)
class Job:
    """One piece to draft from one passage."""

    kind: str
    where: str
    brief: Brief

    def run(
        self, model: Model, judge: Judge, policy: Governance, trace: Trace, repairs: int
    ) -> Piece:
        """Draft the piece on the governed loop."""
        raise NotImplementedError


def jobs(
    topic: str, document: Document, overlay: Overlay, domain: Domain, language: Language,
    prompts: Prompts, passages: int,
) -> list[Job]:  # fmt: skip
    """What the topic lacks, in a fixed order. It calls nothing."""
    raise NotImplementedError


def gathered(topic: str, model: str, pieces: list[Piece]) -> Draft:
    """The pieces, in the order of their jobs, as one draft."""
    raise NotImplementedError
