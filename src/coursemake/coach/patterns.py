"""Bad signs that show in several sources at once, and have done so before."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from coursemake.coach.ledger import Past
from coursemake.coach.notes import ConcernsSeen, Note, SpiralFlagged
from coursemake.core.coaching import Signal
from coursemake.core.text import counted

_APART = timedelta(hours=18)
"""Signs that are closer than this are one sighting, even over midnight."""
_FLAGGED = timedelta(days=3)


class Pattern(NamedTuple):
    """Signs from two sources or more."""

    concerns: tuple[str, ...]
    refs: tuple[str, ...]
    text: str


def pattern(signals: Sequence[Signal], past: Past, now: datetime) -> Pattern | None:
    """The most of today's signs that showed together on an earlier day."""
    present, seen = _concerns(signals), past.of(ConcernsSeen)
    earlier = [one for one in seen if now - one.at >= _APART]
    shared = ([name for name in present if name in one.concerns] for one in reversed(earlier))
    best = max((one for one in shared if len({present[c] for c in one}) > 1), key=len, default=[])
    if not best:
        return None
    together = (one for one in earlier if one.concerns.keys() >= {*best})
    days = sorted({one.at.astimezone(now.tzinfo).date() for one in together})
    signs = f"{', '.join(best[:-1])} and {best[-1]}"
    return Pattern(
        tuple(best),
        tuple(next(one.about for one in signals if one.concern == name) for name in best),
        f"Seen together again: {signs}. That was so on {counted(len(days), 'earlier day')}, "
        f"last on {days[-1]}.",
    )


def noted(signals: Sequence[Signal], past: Past, now: datetime) -> list[Note]:
    """What is new to the ledger: today's signs, and a pattern that was not flagged lately."""
    present, notes = _concerns(signals), list[Note]()
    today = (
        one for one in past.of(ConcernsSeen) if one.at.astimezone(now.tzinfo).date() == now.date()
    )
    is_known = any(one.concerns.keys() >= present.keys() for one in today)
    if len({*present.values()}) > 1 and not is_known:
        notes.append(ConcernsSeen(at=now, concerns=present))
    lately = (one for one in past.of(SpiralFlagged) if now - one.at < _FLAGGED)
    found = pattern(signals, past, now)
    if found and not any({*one.concerns} >= {*found.concerns} for one in lately):
        notes.append(SpiralFlagged(at=now, **found._asdict()))
    return notes


def _concerns(signals: Sequence[Signal]) -> dict[str, str]:
    return dict(sorted((one.concern, one.source) for one in signals if one.concern))
