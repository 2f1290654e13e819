"""The one release gate, behind the command and the rule alike."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from coursemake.core.errors import GateError, InputError
from coursemake.core.files import write
from coursemake.core.text import shorten
from coursemake.lessons.checklist import Checklist
from coursemake.lessons.lesson import Lesson
from coursemake.workflow import targets
from coursemake.workflow.course import Course
from coursemake.workflow.release import report, standing
from coursemake.workflow.release.artifacts import artifacts
from coursemake.workflow.release.baseline import benchmark
from coursemake.workflow.release.manifest import manifest
from coursemake.workflow.release.sources import places
from coursemake.workflow.release.traces import traces
from coursemake.workflow.release.verdict import CHECKS, Case, Verdict
from coursemake.workflow.summary import summarise

_SUMMARY = "build/summary.json"


def release(course: Course, *, failed: bool = False) -> Verdict:
    """Judge a course that was just built, write the reports, and the manifest if it passes.

    `failed` says that a job of the build failed, which a topic or a task may account for.
    """
    standing.clear(course.root)
    cases = [*_read(course), *(_claims(course, topic) for topic in course.topics), *_tasks(course)]
    unmade = [name for topic in course.topics for name in _plans(course, topic)]
    is_explained = bool(unmade) or any(one.faults and one.check != "claims" for one in cases)
    if failed and not is_explained:
        cases.append(Case(check="build", subject="jobs", faults=("A job of the build failed.",)))
    made = list(artifacts(course, {*unmade, *[_SUMMARY] * (failed or is_explained)}))
    is_whole = not (failed or is_explained or any(case.faults for case in made))
    cases += [*made, *traces(course.root), benchmark(course, is_whole=is_whole)]
    verdict = _reported(course.root, course.outline.title, cases, places(course))
    if verdict.passed:
        standing.stamp(course)
        manifest(course).save(course.root / standing.MANIFEST)
    return verdict


def enforce(course: Course) -> None:
    """The body of the rule, which fails its job unless the course passes."""
    if not (verdict := release(course)).passed:
        raise GateError("\n".join([*verdict.faults(), f"The report is {standing.REPORT}"]))


def stand_in(course: Course) -> None:
    """Write the reports for the rule, if an earlier job's failure kept it from running."""
    if not ((course.root / standing.REPORT).exists() or course.tasks.stopping.is_set()):
        release(course, failed=True)
        course.tasks.tell(f"Not released. The report is {standing.REPORT}")


def refuse(root: Path, error: InputError | GateError) -> Verdict:
    """The verdict on a course that could not be read, or whose build broke off."""
    standing.clear(root)
    is_bad = isinstance(error, InputError)
    cases = [Case(check="build", subject="the course", faults=(str(error),), bad_input=is_bad)]
    why = "The course was not built."
    cases += (Case(check=one, subject="the course", skipped=why) for one in list(CHECKS)[1:])
    return _reported(root, "The course", cases, {})


def _read(course: Course) -> Iterator[Case]:
    broken = set(course.tasks.broken.values())
    errors = tuple(error for error in course.found.errors if error not in broken)
    notes = tuple(course.found.warnings)
    yield Case(check="build", subject="the course", faults=errors, bad_input=True, notes=notes)
    if course.drafter and (code := course.drafter.exit_code()):
        from coursemake.workflow.account import account

        troubles = ("A model's work is unfinished.", *account(course).troubles())
        yield Case(check="build", subject="models", faults=troubles, bad_input=code == 2)


def _claims(course: Course, topic: str) -> Case:
    """A model's open drafts are withheld from learners, and fail nothing."""
    case, folder = Case(check="claims", subject=topic), course.root / "build/lessons" / topic
    try:
        checklist = Checklist.load(folder / "checklist.json")
        is_withheld = Lesson.load(folder / "lesson.json").notes_withheld
    except (OSError, ValueError):
        return case.replace(faults=(f"{topic}: the build left no checklist or no lesson",))
    waiting = [claim for claim in checklist.claims if claim.open]
    own = [
        f"{claim.where}: open ({claim.id})\n"
        f"  claimed: {shorten(' '.join(claim.text.split()), 300)}\n  found: {claim.found}\n"
        f"  Give it evidence, or settle it with `coursemake signoff {topic}`."
        for claim in waiting
        if not claim.drafted
    ]
    notes = list(checklist.warnings)
    if drafts := len(waiting) - len(own):
        notes.append(f"Open drafts of a model, which learners don't see: {drafts}.")
    if is_withheld:
        notes.append("A model drafted its notes. They are withheld until they are signed off.")
    return case.replace(
        faults=(*checklist.failures(), *own),
        bad_input=bool(checklist.errors) and not checklist.having("refuted"),
        notes=tuple(notes),
    )


def _plans(course: Course, topic: str) -> list[str]:
    """The files that a topic lacks because it failed."""
    plans = [name for name in targets.topic_targets(topic) if Path(name).stem == "plan"]
    if all((course.root / name).exists() for name in plans):
        return []
    try:
        failures = Checklist.load(course.root / f"build/lessons/{topic}/checklist.json").failures()
    except (OSError, ValueError):
        return []
    return plans if failures else []


def _tasks(course: Course) -> Iterator[Case]:
    for task, error in course.tasks.broken.items():
        yield Case(check="tasks", subject=task, faults=(error,), bad_input=True)
    for job in course.tasks.jobs.values():
        try:
            (tally,) = summarise(course.root, (), (), [job]).tasks
        except (OSError, ValueError):
            fault = f"{job.name}: the build left no result"
            yield Case(check="tasks", subject=job.id, faults=(fault,))
            continue
        yield Case(
            check="tasks",
            subject=job.id,
            faults=(tally.failure,) * bool(tally.failure),
            bad_input=tally.state == "refused",
            notes=(tally.warning,) * bool(tally.warning),
        )


def _reported(
    root: Path, title: str, cases: Sequence[Case], outside: Mapping[Path, str]
) -> Verdict:
    names = {f"{root}/": "", str(root): ".", **{str(p): name for p, name in outside.items()}}
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    paths = re.compile(rf"(?<![\w./-])(?:{longest_first})")

    def placeless(texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(paths.sub(lambda found: names[found[0]], text) for text in texts)

    told = (one.replace(faults=placeless(one.faults), notes=placeless(one.notes)) for one in cases)
    verdict = Verdict(title=title, cases=tuple(told))
    write(root / standing.REPORT, report.markdown(verdict))
    write(root / standing.JUNIT, report.junit(verdict))
    return verdict
