"""`release`: the gate that a course passes before it is published."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NoReturn

import typer

from coursemake.cli.context import Json, NoSandbox, Profile, answer, from_here, options, tell
from coursemake.core.errors import GateError, InputError
from coursemake.core.text import counted

if TYPE_CHECKING:
    from coursemake.workflow.course import Course
    from coursemake.workflow.release.verdict import Verdict

_MOST_FAULTS, _MOST_NOTES = 20, 8


def release(no_sandbox: NoSandbox = False, profile: Profile = "", json: Json = False) -> None:
    """Build the course, and pass it only if every check holds. Reports go to build/release/."""
    gated()


def gated(also: Callable[["Course"], Sequence[str]] = lambda _: ()) -> NoReturn:
    """Make the default targets and any others, and then do what the rule `release` does.

    Asking Snakemake for the rule would put every topic into one graph, and not in batches.
    """
    from coursemake.cli.builder import make, opened
    from coursemake.workflow.release import gate, standing
    from coursemake.workflow.settings import is_course

    try:
        with opened() as course:
            standing.clear(course.root)
            others = also(course)
            make(course, ["all", *others] if others else [])
            verdict = gate.release(course)
    except (InputError, GateError) as error:
        if not is_course(options.root):
            raise
        verdict = gate.refuse(options.root, error)
    _show(verdict)
    raise typer.Exit(verdict.exit_code())


def _show(verdict: "Verdict") -> None:
    from coursemake.workflow.release.standing import JUNIT, MANIFEST, REPORT
    from coursemake.workflow.release.verdict import CHECKS

    root, faults = options.root, list(verdict.faults())
    for fault in faults[:_MOST_FAULTS]:
        tell(fault)
    if faults[_MOST_FAULTS:]:
        tell(f"… and {counted(len(faults) - _MOST_FAULTS, 'more fault')}; see the report.")
    notes = [note for case in verdict.cases if case.check != "benchmark" for note in case.notes]
    for note in notes[:_MOST_NOTES]:
        tell(f"warning: {note}")
    if notes[_MOST_NOTES:]:
        tell(f"… and {counted(len(notes) - _MOST_NOTES, 'more warning')}; see the report.")
    data = {
        "ok": verdict.passed,
        "checks": {check: verdict.status(check) for check in CHECKS},
        "faults": faults,
        "cases": [case.model_dump(mode="json") for case in verdict.cases],
        "report": str(root / REPORT),
        "junit": str(root / JUNIT),
        "manifest": str(root / MANIFEST) if verdict.passed else None,
    }
    if verdict.exit_code() == 2:
        data["error"] = faults[0]
    lines = []
    for check in CHECKS:
        cases = verdict.of(check)
        failed, seen = (sum(bool(case.faults) for case in cases), len(cases))
        told = (
            f"{failed} of {seen} checked" if failed else f"{seen} checked" if seen else "none here"
        )
        is_left = bool(cases) and verdict.status(check) == "skipped"
        lines.append(f"{verdict.status(check):9}{check}" + f": {told}" * (not is_left))
    for case in verdict.of("benchmark"):
        lines += (f"{'':9}{line}" for line in (case.skipped, *case.notes) if line)
    passed = f"Passed: {from_here(root / 'build/site')} is ready to publish."
    lines.append(passed if verdict.passed else f"Not released: {counted(len(faults), 'fault')}.")
    answer(data, "\n".join([*lines, f"The report is {from_here(root / REPORT)}"]))
