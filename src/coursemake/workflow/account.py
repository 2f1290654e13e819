"""What the author and the judge did in one build. It differs by run, so it is in no output."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from coursemake.core.contract import Contract
from coursemake.core.text import counted
from coursemake.lessons.checklist import Checklist
from coursemake.workflow.course import Course
from coursemake.workflow.drafts import Drafter
from coursemake.workflow.purse import dollars


class Account(Contract):
    """The calls of one build, and where the drafts stand after it."""

    model: str
    """The author, if there is one."""
    judge: str
    calls: int
    """Those that a chat model answered."""
    replayed: int
    """The author's replies that were read from `replies/`."""
    cost: float | None
    """US dollars, over the calls whose price is known. None if no call's is."""
    unpriced: int
    kept: int
    """Drafted entries that passed the gate."""
    waiting: int
    dropped: int
    """Pieces that never passed their check."""
    error: str
    """Bad input."""
    unfinished: str
    """Why a chat model's work is not done, and the cure."""
    warning: str

    @classmethod
    def of(cls, drafter: Drafter, checklists: Sequence[Checklist], *, drafts: bool) -> Self:
        """The account of a build that left these checklists."""
        bill = drafter.purse.bill
        claims = (claim for one in checklists for claim in one.claims)
        drafted = [claim for claim in claims if claim.drafted and claim.origin == "overlay"]
        error = min(drafter.errors, default="")
        unfinished = drafter.failure
        unjudged = next((one.unfinished for one in checklists if one.unfinished), "")
        return cls(
            model=drafter.author if drafts else "",
            judge=drafter.judge_name,
            calls=bill.calls,
            replayed=drafter.replayed,
            cost=None if bill.unpriced and not bill.cost else round(bill.cost, 6),
            unpriced=bill.unpriced,
            kept=sum(claim.status == "verified" for claim in drafted),
            waiting=sum(claim.open for claim in drafted),
            dropped=sum(len(one.dropped) for one in checklists),
            error=error,
            unfinished=unfinished,
            warning="" if error or unfinished or drafter.is_warned else unjudged,
        )

    def ran(self) -> str:
        """What ran, what it cost and what came of it."""
        cost = (
            "unknown"
            if self.cost is None
            else dollars(self.cost) + " or more" * bool(self.unpriced)
        )
        calls = f"{counted(self.calls, 'call')} made"
        if not self.model:
            return f"Judge {self.judge}" + (f": {calls}, cost {cost}." if self.calls else ".")
        return (
            f"Author {self.model}, judge {self.judge}: {calls}, {self.replayed:,} replayed, cost "
            f"{cost}. Drafted: {self.kept:,} kept, {self.waiting:,} waiting, "
            f"{self.dropped:,} dropped."
        )

    def troubles(self) -> list[str]:
        """Each is told once, however many topics it touches."""
        waits = (
            "Unfinished, as {}\nWhat was answered is kept in replies/, and is not paid for again."
        )
        told = (
            self.warning and f"warning: some claims wait unverified, as {self.warning}",
            self.error,
            self.unfinished and waits.format(self.unfinished),
        )
        return list(filter(None, told))


def account(course: Course) -> Account:
    """The account of this build, with the drafts of the whole course."""
    assert course.drafter
    checklists = []
    for topic in course.topics:
        with suppress(FileNotFoundError, ValueError):  # This build may not have made it.
            checklists.append(Checklist.load(course.root / f"build/lessons/{topic}/checklist.json"))
    return Account.of(course.drafter, checklists, drafts=bool(course.settings.models.author))
