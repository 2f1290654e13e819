"""The record of what was built, which keeps `build/` to exactly that.

Snakemake trusts an output that was edited by hand, or that it has no record of. So each build
ends by recording its outputs' digests, and the next begins by removing what does not match.

Snakemake takes milliseconds to find that one job is up to date. So a topic that it has found so is
recorded as settled, and is not put to it again until an input, an output or the code changes.
"""

import json
import os
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path

from coursemake.core import files
from coursemake.workflow import targets
from coursemake.workflow.course import Course
from coursemake.workflow.fingerprint import everything
from coursemake.workflow.library import STORE

_BUILT, _SETTLED = STORE / "built.json", STORE / "settled.json"
_ON_REQUEST = ("build/lab", "build/exports/finetune")
_TASK_FILES = ("result.json", "patch.diff", "proof.json", "proof.md", "audit.json", "story.md")


class Ledger:
    """That of one build."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.asked: Collection[str] = course.topics
        """The topics whose jobs Snakemake is to look at."""
        self.undone: set[str] | None = None
        """After a run that failed, the topics that have a job left."""
        self._digests: dict[str, str] = {}
        self._settled: dict[str, str] = {}
        self._exports: list[str] = []

    def pattern(self) -> str:
        """The wildcard of the topics asked about. Any other's files count as sources."""
        is_all = len(self.asked) == len(self.course.topics)
        return "[a-z0-9-]+" if is_all else "|".join(self.asked) or "(?!)"

    def wanted(self) -> list[str]:
        """The default targets, less those of topics that are not asked about."""
        return list(dict.fromkeys([*targets.by_default(self.course, self.asked), *self._exports]))

    def sweep(self) -> None:
        """Remove outputs that can't be trusted, and those whose sources are gone."""
        course, root = self.course, self.course.root
        recorded = self._read(_BUILT) if (root / ".snakemake/metadata").is_dir() else {}
        wanted = targets.targets(course)
        self._note([*wanted, *self._on_request()])
        for target, found in self._digests.items():
            if recorded.get(target) != found:
                (root / target).unlink()
        self._sweep_exports(recorded)
        for partial in root.glob(f"{STORE}/.*{files.PARTIAL}"):
            partial.unlink()
        for folder in (*root.glob("build/lessons/*/"), *root.glob(targets.lab("*"))):
            if folder.name not in course.topics:
                shutil.rmtree(folder)
            elif folder.parent.name == "lessons":
                _sweep_unfinished(course, folder.name)
        _sweep_tasks(course)
        left = _sweep_strays(root, {*wanted})
        self._digests = {name: one for name, one in self._digests.items() if name in left}
        for name in ("site/media", "exports/reports", *(() if self._exports else ["exports"])):
            with suppress(OSError):
                (root / "build" / name).rmdir()

    def unsettled(self) -> list[str]:
        """After a sweep, the topics that may have work to do."""
        recorded = self._read(_SETTLED)
        self._settled = {
            topic: recorded[topic]
            for topic in self.course.topics
            if topic in recorded and recorded[topic] == self._state(topic)
        }
        return [topic for topic in self.course.topics if topic not in self._settled]

    def seal(self) -> None:
        """Record the outputs as the build left them."""
        self._note([*targets.targets(self.course, self.asked), *self._on_request()])
        files.write(self.course.root / _BUILT, json.dumps(self._digests))

    def settle(self, topics: Iterable[str]) -> None:
        """Record that Snakemake has found or made all of these topics' targets up to date."""
        states = {topic: state for topic in topics if (state := self._state(topic))}
        if states:
            self._settled |= states
            files.write(self.course.root / _SETTLED, json.dumps(self._settled))

    def _sweep_exports(self, recorded: Collection[str]) -> None:
        """An export that a killed build was renewing is still wanted. No other leaves a report."""
        root = self.course.root
        for package, report in map(targets.export, targets.EXPORTS):
            if package in recorded and (root / package).parent.is_dir():
                self._exports += (package, report)
            elif not (root / package).exists():
                (root / report).unlink(missing_ok=True)

    def _state(self, topic: str) -> str:
        """A digest of all that a topic's rules read and wrote. A proof may change under its key."""
        course = self.course
        made = [*targets.topic_targets(topic), *targets.drafts(course, topic)]
        if course.topics[topic].exercises or not all(name in self._digests for name in made):
            return ""
        shown = vars(course.navigation(topic))
        planned = (vars(course.policy), course.settings.minutes)
        outputs = "".join(self._digests[name] for name in made)
        return files.digest([everything(), course.key(topic), shown, planned, outputs])

    def _note(self, names: Iterable[str]) -> None:
        for name in names:
            try:
                with open(f"{self.course.root}/{name}", "rb", buffering=0) as file:  # noqa: PTH123
                    self._digests[name] = files.digest(file.read())
            except FileNotFoundError:
                self._digests.pop(name, None)

    def _on_request(self) -> list[str]:
        root = self.course.root
        found = (path for name in _ON_REQUEST for path in (root / name).rglob("*"))
        return [path.relative_to(root).as_posix() for path in found if path.is_file()]

    def _read(self, name: Path) -> dict[str, str]:
        try:
            return dict(json.loads((self.course.root / name).read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return {}


def _sweep_strays(root: Path, wanted: set[str]) -> set[str]:
    """Remove half-written files, and pages and images that no topic has. Returns what is left."""
    left = set()
    linked = (path for path in root.glob("build/*") if path.is_symlink())
    for folder, _, names in chain.from_iterable(map(os.walk, [root / "build", *linked])):
        inside = folder[len(str(root)) + 1 :]
        for name in names:
            target = f"{inside}/{name}"
            is_page = inside in ("build/site/lessons", "build/site/animations")
            is_ours = (is_page and name.endswith(".html")) or inside == "build/site/media"
            is_partial = name.startswith(".") and name.endswith(files.PARTIAL)
            if is_partial or (is_ours and target not in wanted):
                (root / target).unlink()
            else:
                left.add(target)
    return left


def _sweep_unfinished(course: Course, topic: str) -> None:
    """What a model left undone is made again, with all that rests on it."""
    inputs, drafted = course.topics[topic], course.root / targets.draft(topic)
    if not inputs.draft or _is_unfinished(drafted):
        drafted.unlink(missing_ok=True)
    if inputs.draft and not drafted.exists():
        for target in targets.topic_targets(topic):
            (course.root / target).unlink(missing_ok=True)
    elif inputs.judge and _is_unfinished(checklist := drafted.with_name("checklist.json")):
        checklist.unlink()  # The rest stays for learners until a command remakes this topic.


def _is_unfinished(path: Path) -> bool:
    stored = json.loads(path.read_bytes()) if path.exists() else {}
    return bool(stored.get("unfinished") or stored.get("unjudged"))


def _sweep_tasks(course: Course) -> None:
    root, jobs = course.root, course.tasks.jobs
    for folder in root.glob("build/tasks/*/"):
        if folder.name not in jobs:
            shutil.rmtree(folder)
            continue
        for name in _TASK_FILES:
            if f"build/tasks/{folder.name}/{name}" not in jobs[folder.name].targets:
                (folder / name).unlink(missing_ok=True)
    with suppress(OSError):
        (root / "build/tasks").rmdir()
    if jobs:
        from coursemake.workflow.task_records import untrusted

        for target in list(untrusted(root, jobs.values())):
            (root / target).unlink(missing_ok=True)
