"""A course with a coach, and stand-ins for its sources."""

import json
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from coursemake.adapters.scripted import Scripted
from coursemake.coach.deciding import Adviser
from coursemake.core.coaching import ServiceError
from coursemake.core.governance import governance
from coursemake.workflow.coaching import coach

GOALS = "# Goals\n\n- Finish the problem set on limits\n- Read chapter 3\n- Read chapter 4\n"


class Clock:
    def __init__(self, now=datetime(2026, 3, 10, 14, 0, tzinfo=UTC)):
        self.now = now

    def __call__(self):
        return self.now

    def pass_(self, **time):
        self.now += timedelta(**time)


@dataclass
class Source:
    signals: list = field(default_factory=list)
    down: str = ""

    def read(self, window):
        if self.down:
            raise ServiceError(self.down)
        return self.signals


def course(root, goals=GOALS, **settings):
    """A course that is not built, whose `coach:` has these settings."""
    (root / "topics").mkdir(parents=True, exist_ok=True)
    (root / "frame").mkdir(exist_ok=True)
    (root / "frame/goals.md").write_text(goals)
    (root / "course.yaml").write_text(f"coach: {json.dumps(settings)}\n")
    return root


def opened(root, clock=None, replies=None, **sources):
    """Its coach. With `replies` it has a model, as `.model`; `sources` replace its collectors."""
    made = coach(root, "none", clock or Clock())
    made.collectors = {**made.collectors, **sources}
    if replies is not None:
        made.model = Scripted(json.dumps(one) if isinstance(one, dict) else one for one in replies)
        made.adviser = lambda: Adviser(made.model, governance(), root / "state/traces")
    return made
