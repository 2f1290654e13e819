"""`build` and `outputs`."""

import os
import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coursemake.cli.context import Json, NoSandbox, Profile, answer, from_here, tell
from coursemake.cli.release import gated
from coursemake.core.errors import InputError
from coursemake.core.text import counted

if TYPE_CHECKING:
    from coursemake.workflow.course import Course
    from coursemake.workflow.summary import Summary

_MOST_WARNINGS = 8
_OF_TOPIC = re.compile(r"build/(?:lessons/([^/]+)/|site/(?:lessons|animations)/([^/]+)\.html)")
_OF_TASK = re.compile(r"build/tasks/([^/]+)")
_RELEASE = re.compile(
    r"release|(?:\./)?build/release(?:/|/report\.md|/junit\.xml|/manifest\.json)?"
)
_ON_REQUEST = re.compile(r"build/(?:lab/(?:topics/([^/]+)/)?|exports/finetune/)")


def build(
    targets: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TARGET]...", help="Topics, tasks, files or `release`. Default: all."
        ),
    ] = None,
    no_sandbox: NoSandbox = False,
    profile: Profile = "",
    json: Json = False,
) -> None:
    """Make the lessons, the site and the tasks. Only what changed is made again."""
    from coursemake.cli.builder import exit_code, make, opened
    from coursemake.workflow.summary import Summary, summarise

    others = [name for name in targets or () if not _RELEASE.fullmatch(name)]
    if len(others) < len(targets or ()):
        gated(lambda course: [path for name in others for path in _resolve(course, name)])
    with opened() as course:
        wanted = [path for name in targets or () for path in _resolve(course, name)]
        matches = [_OF_TOPIC.match(path) for path in wanted]
        named = {match[1] for match in map(_OF_TASK.match, wanted) if match}
        whole = not wanted or not all(_OF_TOPIC.match(p) or _OF_TASK.match(p) for p in wanted)
        topics = course.topics if whole else {m[1] or m[2]: None for m in matches if m}
        every = not wanted or "build/summary.json" in wanted
        tasks = [
            job
            for job in course.tasks.jobs.values()
            if every or job.id in named or (job.exercise and job.topic in topics)
        ]
        # The summary is read from these, so they must be current whatever is asked for.
        read = [f"build/lessons/{topic}/checklist.json" for topic in topics]
        read += [target for job in tasks for target in job.targets]
        jobs = make(course, [*wanted, *read] if wanted else [])
        # A model's work may end a job with a verdict, and the summary's job then does not run.
        is_current = not wanted and not (jobs and (course.drafter or course.tasks))
        if is_current and (stored := course.root / "build/summary.json").exists():
            summary = Summary.load(stored)
        else:
            summary = summarise(course.root, topics, course.found.errors if whole else (), tasks)
        models = _models(course)
    warnings = [*course.found.warnings, *(w for topic in summary.topics for w in topic.warnings)]
    warnings += [task.warning for task in summary.tasks if task.warning]
    warnings.sort(key=lambda warning: warning.endswith(": missing"))
    for warning in warnings[:_MOST_WARNINGS]:
        tell(f"warning: {warning}")
    if len(warnings) > _MOST_WARNINGS:
        tell(
            f"… and {counted(len(warnings) - _MOST_WARNINGS, 'more warning')}; see the checklists."
        )
    for failure in summary.failures():
        tell(failure)
    site = course.root / "build/site/index.html"
    data = summary.model_dump(mode="json") | {
        "ok": not exit_code(course, summary),
        "jobs": jobs,
        "models": models,
        "site": str(site),
        "warnings": course.found.warnings,
        "skipped": [*course.found.skipped, *course.found.twins],
    }
    answer(data, _told(course, summary, jobs, whole=not wanted))
    raise typer.Exit(exit_code(course, summary))


def _models(course: "Course") -> dict[str, object] | None:
    if not course.drafter:
        return None
    from coursemake.workflow.account import account

    return account(course).model_dump(mode="json")


def _resolve(course: "Course", name: str) -> list[str]:
    from coursemake.core.typed import suggest
    from coursemake.workflow import targets
    from coursemake.workflow.tasks import task_id

    path = os.path.relpath(course.root / name, course.root)
    known = targets.targets(course)
    if under := [one for one in known if one == path or one.startswith(f"{path}/")]:
        return under
    if name == "all":
        return targets.by_default(course)
    if of_task := _OF_TASK.match(path):
        course.tasks.job(of_task[1])
    if task := course.tasks.named(name):
        same = targets.topic_targets(task) if task in course.topics and "/" not in path else []
        return [*course.tasks.job(task).targets, *same]
    if path.partition("/")[0] == "tasks" and (course.tasks or path != "tasks"):
        for task in course.tasks.broken if path == "tasks" else [task_id(Path(path))]:
            course.tasks.job(task)
        if path == "tasks":
            return targets.task_targets(course)
    if of_topic := _OF_TOPIC.match(path):
        course.inputs(of_topic[1] or of_topic[2])
    if on_request := _ON_REQUEST.match(path):
        _check_request(course, path, on_request[1])
        return [path]
    if not path.startswith("build/"):
        try:
            return targets.topic_targets(course.inputs(name).id)
        except InputError:
            if hint := not course.own_rules and suggest(name, course.tasks.jobs):
                raise InputError(f"there is no topic or task {name!r}.{hint}") from None
            if not course.own_rules:
                raise
    if not course.own_rules:
        raise InputError(f"there is no target {name!r}.{suggest(path, known)}")
    return [path]


def _check_request(course: "Course", path: str, topic: str | None) -> None:
    """Snakemake knows the lab's targets, but would tell their bad input as a fault of a rule."""
    if topic:
        course.inputs(topic)
    if path.startswith("build/lab/fit/"):
        from coursemake.workflow import fitting

        fitting.responses(course.root, fitting.Request())
    elif not course.topics:
        raise InputError(f"{course.root}: there are no lessons to make {path} from")


def _told(course: "Course", summary: "Summary", jobs: int, *, whole: bool) -> str:
    topics = summary.topics
    failed = [topic.id for topic in topics if topic.errors or topic.refuted]
    totals = (
        counted(sum(topic.verified for topic in topics), "verified claim"),
        counted(sum(topic.questions for topic in topics), "question"),
        counted(sum(topic.cards for topic in topics), "card"),
    )
    ran = f"Ran {counted(jobs, 'job')}." if jobs else "Up to date."
    lines = [f"{counted(len(topics), 'topic')}: {', '.join(totals)}. {ran}"]
    states = Counter(task.state.replace("_", " ") for task in summary.tasks)
    states.update("broken" for _ in course.tasks.broken if whole)
    if states:
        ended = ", ".join(f"{count} {state}" for state, count in states.items())
        told = f"{counted(states.total(), 'task')}: {ended}."
        lines = [*lines, told] if topics else [f"{told} {ran}"]
    if failed:
        lines.append(f"Failed, and shown as being revised: {', '.join(failed)}")
    if waiting := sum(topic.open for topic in topics):
        lines.append(f"Withheld: {counted(waiting, 'open claim')}. Run `coursemake signoff`.")
    if whole:
        if course.found.skipped:
            lines.append(f"Not lessons: {', '.join(course.found.skipped[:10])}")
        if course.found.twins:
            lines.append(f"Twins read once: {', '.join(course.found.twins[:5])}")
        lines.append(f"For learners: {from_here(course.root / 'build/site/index.html')}")
    folders = ["lessons"] * bool(topics) + ["tasks"] * bool(summary.tasks)
    if shown := ", ".join(from_here(course.root / "build" / name) for name in folders):
        lines.append(f"For you:      {shown}")
    return "\n".join(lines)


def outputs(json: Json = False) -> None:
    """List the topics, the tasks and every file that a build makes."""
    from coursemake.cli.builder import opened
    from coursemake.workflow import targets

    with opened() as course:
        groups = [("", course.outline.title, targets.course_targets(course))]
        groups += [
            (one.id, one.title, [*targets.topic_targets(one.id), *targets.drafts(course, one.id)])
            for one in course.outline.topics
        ]
        jobs = course.tasks.jobs.values()
        groups += [("", job.name, job.targets) for job in jobs]
        groups.append(("", "Exports, made by `coursemake export`", targets.exports()))
    listed, lines = [], []
    for topic, title, paths in groups:
        lines.append(f"{topic}: {title}" if topic else title)
        for path in paths:
            built = (course.root / path).exists()
            listed.append({"path": path, "topic": topic or None, "built": built})
            lines.append(f"  {path}{'' if built else '  (not built)'}")
    topics = [entry.model_dump(include={"id", "title", "unit"}) for entry in course.outline.topics]
    tasks = [{"id": job.id, "file": job.name, "topic": job.topic or None} for job in jobs]
    answer({"topics": topics, "tasks": tasks, "outputs": listed}, "\n".join(lines))
