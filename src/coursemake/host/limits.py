"""The host's limits. Each lies well above what a class brings."""

import time
from collections.abc import Callable

BODY_BYTES = 1_000_000
EXECUTE_BYTES = 2_500_000
BODY_SECONDS = 30
BURST = 3000
"""Requests at once for one token: a device fetches a whole course, or syncs weeks of answers."""
PER_SECOND = 50
STREAMS_EACH = 20
STREAMS = 2000
GRADING = 2
"""Learners' programs that are tested at once."""
GRADING_EACH = 10
GRADING_QUEUE = 200
LEARNERS = 2000
"""In one roster."""
CASCADES = 4
"""That the host runs at once."""
PROPOSALS = 20
"""That wait for approval."""
QUESTIONS = 4
"""That people put to one cascade at once."""
DIFF_BYTES = 200_000
COACH_ASKS, COACH_MINUTES = 30, 5
"""Requests to the coach that may call a model, and the time in which they are counted."""
COACH_AT_ONCE = 8
"""Requests that change something of the coach's."""


class Allowance:
    """A token bucket for each holder."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._left: dict[str, tuple[float, float]] = {}

    def takes(self, holder: str) -> bool:
        """Count a request, unless the holder has made too many."""
        now = self._clock()
        left, then = self._left.get(holder, (BURST, now))
        left = min(BURST, left + (now - then) * PER_SECOND)
        self._left[holder] = (left - (left >= 1), now)
        return left >= 1
