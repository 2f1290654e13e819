"""When it is worth asking the coach unbidden. All of it follows from the ledger and the time."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from coursemake.coach import modes
from coursemake.coach.focus.period import period
from coursemake.coach.ledger import Past
from coursemake.coach.notes import CoachLine, Note, ProposalMade
from coursemake.coach.settings import Coaching, ModeName
from coursemake.coach.trigger_settings import hours
from coursemake.core.coaching import Signal

PRESENCE = "activitywatch"
"""The source that knows whether the person is away."""
_MET = timedelta(hours=12)
"""For so long after a proposal, what it concerned is no news."""


class Kind(NamedTuple):
    """A trigger. Its name is that of its setting, and the kind of its signals."""

    name: str
    source: str
    mode: ModeName


KINDS = (
    Kind("deadline", "beeminder", "study"),
    Kind("switching", "activitywatch", "off_screen"),
    Kind("reviews", "course", "study"),
)
"""The most pressing first."""


class TriggerFired(Note):
    """The coach is about to be asked. It counts, whatever comes of that."""

    kind = "trigger_fired"
    trigger: str
    mode: ModeName
    refs: tuple[str, ...]
    """Pointers to its causes, none of which fires again."""


def silence(settings: Coaching, past: Past, now: datetime) -> str:
    """Why none can fire now, whatever the sources say; or nothing."""
    own, fired = settings.triggers, past.of(TriggerFired)
    if not own.daily or not any(getattr(own, one.name) for one in KINDS):
        return "Triggers are off."
    if period(past, now).phase != "locked":
        return "A focus period is under way."
    if quiet := hours(own.quiet):
        (start, end), time = quiet, now.time()
        if start <= time < end if start < end else not end <= time < start:
            return f"Quiet hours last until {end:%H:%M}."
    if sum(one.at.astimezone(now.tzinfo).date() == now.date() for one in fired) >= own.daily:
        return f"The daily cap of {own.daily} is reached."
    if until := _resting([*fired[-1:], *past.of(CoachLine)[-1:]], own.gap, now):
        return f"The coach has just run, and rests until {until:%H:%M}."
    return ""


def armed(settings: Coaching, past: Past, now: datetime) -> list[Kind]:
    """Those that a signal would fire now. One whose mode could not see it, or act, is not."""
    if silence(settings, past, now):
        return []
    fired = past.of(TriggerFired)
    return [
        kind
        for kind in KINDS
        if (own := getattr(settings.triggers, kind.name))
        and not _resting([one for one in fired if one.trigger == kind.name], own.cooldown, now)
        and kind.source in modes.mode(settings, kind.mode).collectors
        and modes.usable(settings, kind.mode)
    ]


def is_away(signals: Sequence[Signal]) -> bool:
    """Whether the person has left the computer."""
    return any(one.about.startswith(f"{PRESENCE}:away/") for one in signals)


def firing(
    settings: Coaching, signals: Sequence[Signal], past: Past, now: datetime
) -> TriggerFired | None:
    """The trigger that fires, if any. A cause is spent once it has fired."""
    if is_away(signals):
        return None
    spent = {ref for one in past.of(TriggerFired) for ref in one.refs}
    spent |= {one.about for one in past.of(ProposalMade) if now - one.at < _MET}
    for kind in armed(settings, past, now):
        bad = (one.about for one in signals if one.kind == kind.name and one.concern)
        if refs := tuple(ref for ref in bad if ref not in spent):
            return TriggerFired(at=now, trigger=kind.name, mode=kind.mode, refs=refs)
    return None


def _resting(notes: Sequence[Note], minutes: float, now: datetime) -> datetime | None:
    """When the rest ends. A note that a wrong clock put far ahead holds nothing up."""
    rest = timedelta(minutes=minutes)
    ends = (one.at.astimezone(now.tzinfo) + rest for one in notes if abs(now - one.at) < rest)
    return max(ends, default=None)
