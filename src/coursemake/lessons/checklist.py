"""The teacher's record of the gate: every claim beside its evidence."""

from typing import Literal, Self

from pydantic import model_validator

from coursemake.core.contract import Contract, Stored
from coursemake.lessons.drafting.draft import Dropped
from coursemake.lessons.entailment.excerpts import Excerpt
from coursemake.lessons.lesson import Kind, Method, Pointer
from coursemake.lessons.signoffs import Signoff

Status = Literal["verified", "unverified", "refuted"]


class Evidence(Contract):
    """What a claim was checked against."""

    source: str = ""
    quote: str = ""
    excerpt: Excerpt | None = None
    """The passage that a judge was shown, or the nearest one."""
    judge: str = ""
    score: float | None = None
    """How sure the judge is that the passage supports the claim."""
    disagrees: bool = False
    """Whether the judge finds that the passage goes against it."""
    equal: tuple[str, ...] = ()
    code: str = ""
    prints: str = ""
    proof: str = ""
    """What running a coding exercise showed."""
    signoff: Signoff | None = None


class Checked(Contract):
    """A claim and its verdict."""

    id: str
    hash: str
    """A digest of what the claim asserts. A sign-off is bound to it."""
    kind: Kind
    origin: Literal["notes", "overlay"]
    drafted: str = ""
    """The model that wrote it, if one did."""
    text: str
    key: str = ""
    """The option that a question gives as right."""
    wrong: tuple[str, ...] = ()
    """The options that a question gives as wrong, or the belief that a correction is to mend."""
    where: str
    status: Status
    method: Method
    """The check that was applied, or `signoff` for a claim that only a person can settle."""
    evidence: Evidence
    found: str = ""
    """What the check found, if the claim is not verified."""

    @property
    def open(self) -> bool:
        """Whether it still waits for evidence or a verdict."""
        return self.status == "unverified" and self.evidence.signoff is None

    def refutation(self) -> str:
        """Where it stands, what was claimed and what was found."""
        evidence = self.evidence
        claimed = " ".join(self.text.split())
        if evidence.equal:
            claimed += f" [{' = '.join(evidence.equal)}]"
        elif evidence.code:
            claimed += f" [prints {evidence.prints!r}]"
        return f"{self.where}: refuted ({self.id})\n  claimed: {claimed}\n  found: {self.found}"


class Comparison(Contract):
    """A sentence of the notes beside what a reference says."""

    text: str
    where: str
    verdict: Literal["agrees", "disagrees"]
    excerpt: Excerpt
    reason: str = ""
    """What differs."""


class Checklist(Stored):
    """A topic's claims, and what stands in its way."""

    topic: str
    title: str
    claims: tuple[Checked, ...]
    errors: tuple[str, ...] = ()
    """Input that could not be used. The topic fails."""
    warnings: tuple[str, ...] = ()
    asides: tuple[Pointer, ...] = ()
    """Notes for the teacher alone, such as speaker notes."""
    compared: tuple[Comparison, ...] = ()
    """The sentences of the notes on which the references have something to say."""
    unmatched: int = 0
    """How many others they are silent on."""
    dropped: tuple[Dropped, ...] = ()
    """What a model drafted in vain."""
    unfinished: str = ""
    """Why a judge or an author could not do its work. The next build tries again."""

    @model_validator(mode="after")
    def _gives_reasons(self) -> Self:
        if any(claim.status != "verified" and not claim.found for claim in self.claims):
            raise ValueError("a claim that is not verified says why")
        return self

    def having(self, status: Status) -> list[Checked]:
        """The claims with this status."""
        return [claim for claim in self.claims if claim.status == status]

    def failures(self) -> list[str]:
        """Why the topic fails, if it does."""
        return [*self.errors, *(claim.refutation() for claim in self.having("refuted"))]
