"""The phases of a run, which the governance policy's transitions are written in."""

from coursemake.core.events import Asked, Event, Observed, Ruled, Started, Verified
from coursemake.core.governance import Phase


def phases(event: Event) -> tuple[Phase, ...]:
    """The phases that an event enters. A call that is allowed always has its observation."""
    match event:
        case Started():
            return ("context",)
        case Asked():
            return ("model",)
        case Ruled():
            return ("tool", "observation") if event.ruling == "allow" else ("denial",)
        case Observed(status="malformed"):
            return ("malformed",)
        case Verified():
            return ("verification",)
    return ()
