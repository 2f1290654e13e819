"""All that the coach knows at one moment, gathered from its sources."""

import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from coursemake.coach.frame import Entry
from coursemake.coach.patterns import Pattern
from coursemake.coach.privacy import scrubbed
from coursemake.coach.proposals import Proposal
from coursemake.coach.settings import ModeName
from coursemake.core.coaching import Collector, ServiceError, Signal, Window
from coursemake.core.errors import GateError, InputError, fault

WINDOW = timedelta(hours=24)
SECONDS = 30.0
MOST_SIGNALS = 500
"""Of one source."""


@dataclass(frozen=True)
class Situation:
    """What the rules decide from, and what a brief is made of."""

    now: datetime
    """In the person's own time zone."""
    mode: ModeName
    effectors: Sequence[str]
    """Those that may be proposed through, the most fitting first."""
    signals: Sequence[Signal]
    frame: Sequence[Entry]
    proposals: Sequence[Proposal]
    resting: Mapping[str, Proposal]
    pattern: Pattern | None = None
    omitted: Sequence[str] = ()
    """The default effectors that are off only since the settings name others."""
    whole: Sequence[str] = ()
    """The names of the sources that were read to their end."""
    down: Sequence[str] = ()
    """The names of the sources that could not be read."""
    notices: Sequence[str] = ()
    """The sources that are down, and the notes that could not be read."""
    thought: str = ""
    """What is to be routed, in the capture mode."""
    periods: Sequence[str] = ()
    """How the latest focus periods went, a sentence each."""


def gather(
    collectors: Mapping[str, Collector], now: datetime
) -> tuple[list[Signal], dict[str, str]]:
    """Read the sources side by side. One that is down or slow gives a notice."""
    window, found = Window(now - WINDOW, now), dict[str, Sequence[Signal] | str]()

    def collect(name: str) -> None:
        try:
            found[name] = collectors[name].read(window)[:MOST_SIGNALS]
        except (ServiceError, InputError, GateError, OSError) as error:
            found[name] = str(error)
        except Exception as error:
            found[name] = fault(error)

    threads = [threading.Thread(target=collect, args=[name], daemon=True) for name in collectors]
    for thread in threads:
        thread.start()
    deadline = time.monotonic() + SECONDS
    for thread in threads:
        thread.join(max(deadline - time.monotonic(), 0))
    signals, notices = list[Signal](), {}
    for name in collectors:
        given = found.get(name, f"it gave no answer in {SECONDS:g} seconds")
        if isinstance(given, str):
            notices[name] = f"{name} is left out: {scrubbed(given)[:400]}"
        else:
            signals += [one.replace(source=name) for one in given]
    return signals, notices
