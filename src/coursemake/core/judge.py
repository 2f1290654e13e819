"""The port of a judge: does a passage support a claim, or go against it?"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, Protocol

from pydantic import Field

from coursemake.core.contract import Contract

Share = Annotated[float, Field(ge=0, le=1)]


class Pair(NamedTuple):
    """What a judge is shown."""

    evidence: str
    claim: str


class Score(Contract):
    """How sure a judge is, to three decimals."""

    supports: Share
    contradicts: Share


class Judge(Protocol):
    """Scores pairs. It needs no key, extra or download until it is called."""

    @property
    def name(self) -> str:
        """The model, as a checklist shows it."""

    @property
    def threshold(self) -> float:
        """The score from which its word is taken."""

    def __call__(self, pairs: Sequence[Pair]) -> list[Score]:
        """A score for each pair. Raises ProviderError."""
