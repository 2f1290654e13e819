"""How a build went, from its checklists."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from coursemake.core.contract import Contract, Stored
from coursemake.lessons.checklist import Checklist


class Tally(Contract):
    """One topic's figures, and what failed it."""

    id: str
    title: str
    verified: int
    open: int
    questions: int
    cards: int
    refuted: tuple[str, ...]
    errors: tuple[str, ...]
    warnings: tuple[str, ...]


class Summary(Stored):
    """The state of the topics that a build covered."""

    topics: tuple[Tally, ...]
    errors: tuple[str, ...]
    """Bad input that belongs to no one topic."""

    def failures(self) -> list[str]:
        """Every message that fails the build."""
        own = (message for topic in self.topics for message in (*topic.errors, *topic.refuted))
        return [*self.errors, *own]

    def exit_code(self) -> int:
        """1 if a claim was refuted, or else 2 for bad input, or else 0."""
        return 1 if any(topic.refuted for topic in self.topics) else 2 if self.failures() else 0


def summarise(root: Path, topics: Iterable[str], errors: Sequence[str]) -> Summary:
    """The summary of those of these topics that have a checklist."""
    folders = (root / "build/lessons" / topic for topic in topics)
    tallies = (_tally(folder) for folder in folders if (folder / "checklist.json").exists())
    return Summary(topics=tuple(tallies), errors=tuple(errors))


def _tally(folder: Path) -> Tally:
    checklist = Checklist.load(folder / "checklist.json")
    return Tally(
        id=checklist.topic,
        title=checklist.title,
        verified=len(checklist.having("verified")),
        open=sum(claim.open for claim in checklist.claims),
        questions=_count(folder / "quiz.json", "items"),
        cards=_count(folder / "cards.json", "cards"),
        refuted=tuple(claim.refutation() for claim in checklist.having("refuted")),
        errors=checklist.errors,
        warnings=checklist.warnings,
    )


def _count(path: Path, key: str) -> int:
    return len(json.loads(path.read_bytes())[key]) if path.exists() else 0
