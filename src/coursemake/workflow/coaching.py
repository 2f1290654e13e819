"""Puts a coach together from a course's settings: its sources, its effectors and its model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from coursemake.coach import frame
from coursemake.coach.deciding import Adviser
from coursemake.coach.ledger import Ledger
from coursemake.coach.service import Coach
from coursemake.coach.settings import Capture, Coaching
from coursemake.core.coaching import Collector, Effector, Memory, Signal, Window
from coursemake.core.files import digest
from coursemake.core.governance import POLICY, governance
from coursemake.workflow.coach_settings import coaching
from coursemake.workflow.settings import typed_text

Clock = Callable[[], datetime]


def local_now() -> datetime:
    """The time in this machine's zone."""
    return datetime.now().astimezone()


def coach(root: Path, model: str = "", clock: Clock = local_now) -> Coach:
    """The coach as `course.yaml` now has it. `model` is a name, `none`, or the role's if set."""
    settings, ledger = coaching(root), Ledger(root)
    given = settings.collectors
    tools = [name for name, one in given if one and name != "logs"]
    return Coach(
        root, settings, ledger,
        {n: _Late(partial(_collector, root, settings, n)) for n in ("course", *tools, *given.logs)},
        partial(_effector, root, settings, ledger, clock),
        clock,
        _memory(root, settings),
        partial(_adviser, root, model),
    )  # fmt: skip


@dataclass(frozen=True)
class _Late:
    """A collector that is imported only if it is read."""

    make: Callable[[], Collector]

    def read(self, window: Window) -> Sequence[Signal]:
        return self.make().read(window)


def _collector(root: Path, settings: Coaching, name: str) -> Collector:
    given = settings.collectors
    if name == "course":
        from coursemake.workflow.coach_course import Learning

        return Learning(root, settings.learner)
    if name == "activitywatch" and given.activitywatch:
        from coursemake.adapters.services.activitywatch import Activity

        return Activity(given.activitywatch.url, titles=given.activitywatch.titles)
    if name == "taskwarrior" and given.taskwarrior:
        from coursemake.adapters.services.taskwarrior import Taskwarrior

        return Taskwarrior(filter=given.taskwarrior.filter)
    if name == "marvin":
        from coursemake.adapters.services.marvin import Marvin

        return Marvin()
    if name == "beeminder" and given.beeminder:
        from coursemake.adapters.services.beeminder import Beeminder

        return Beeminder(goals=given.beeminder.goals)
    from coursemake.workflow.coach_logs import collector

    return collector(root, name, given.logs[name])


def _effector(root: Path, settings: Coaching, ledger: Ledger, clock: Clock, name: str) -> Effector:
    match name:
        case "capture":
            from coursemake.coach.capturing import CaptureFile

            return CaptureFile(root, (settings.effectors.capture or Capture()).path)
        case "frame":
            from coursemake.coach.editing import FrameEditor

            return FrameEditor(frame.place(root, settings.frame), frame.inbox(root, settings))
        case "taskwarrior":
            from coursemake.adapters.services.taskwarrior import Taskwarrior

            own = settings.effectors.taskwarrior
            return Taskwarrior(project=own.project if own else None)
        case "marvin":
            from coursemake.adapters.services.marvin import Marvin

            return Marvin()
        case "beeminder":
            from coursemake.adapters.services.beeminder import Beeminder

            return Beeminder()
        case "review" | "lesson":
            from coursemake.workflow.coach_course import Learning

            return Learning(root, settings.learner, clock)
        case "focus":
            from coursemake.coach.focus.starting import Starter

            return Starter(ledger, settings.focus, clock)
    from coursemake.adapters.services.x11 import Desktop

    return Desktop()


def _memory(root: Path, settings: Coaching) -> Memory | None:
    if not (given := settings.collectors.activitywatch):
        return None
    from coursemake.adapters.services.buckets import Buckets

    return Buckets(given.url, digest(str(root.resolve()))[:8])


def _adviser(root: Path, name: str) -> Adviser | None:
    from coursemake.workflow import models

    if name.strip().lower() == "none":
        return None
    choice = models.named(root, "coach", name) if name else models.chosen(root, "coach")
    if not (name or choice.configured):
        return None
    policy = governance(typed_text(root / POLICY, POLICY))
    return Adviser(models.adapter(choice), policy, root / "state/traces")
