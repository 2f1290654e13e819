"""The stuck detector."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from coursemake.core.governance import Stuck


@dataclass
class Turn:
    """What one reply did, and what came of it."""

    acts: list[str]
    results: list[str] = field(default_factory=list)
    statuses: list[str] = field(default_factory=list)


def stuck(turns: Sequence[Turn], limits: Stuck) -> str:
    """Why these turns are getting nowhere, or nothing."""

    def last(count: int) -> Sequence[Turn]:
        return turns[-count:] if len(turns) >= count else ()

    if (some := last(limits.malformed)) and all(set(t.statuses) == {"malformed"} for t in some):
        return f"{len(some)} replies in a row could not be used"
    if (some := last(limits.errors)) and all(
        turn.statuses and "ok" not in turn.statuses and turn.results == some[0].results
        for turn in some
    ):
        return f"the same error came {len(some)} times in a row"
    if (some := last(limits.repeats)) and all(turn == some[0] for turn in some):
        return f"the same action had the same result {len(some)} times in a row"
    if (some := last(limits.alternations)) and some[0] != some[1] and some[2:] == some[:-2]:
        return f"the last {len(some)} turns went back and forth between two actions"
    return ""
