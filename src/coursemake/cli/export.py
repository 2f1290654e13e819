"""`export`: the course as a package for another program, or on paper."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from coursemake.cli.context import Json, answer, from_here, tell
from coursemake.core.text import counted

if TYPE_CHECKING:
    from coursemake.publish.exports.package import Report

_MOST_NAMED = 6
Format = StrEnum("Format", ["anki", "qti", "cartridge", "gift", "scorm", "pdf"])


def export(
    kind: Annotated[Format, typer.Argument(case_sensitive=False, help="What to make.")],
    json: Json = False,
) -> None:
    """Make one export, and say what it could not hold."""
    from coursemake.cli.builder import exit_code, make, opened
    from coursemake.publish.exports.package import Report
    from coursemake.workflow import targets
    from coursemake.workflow.summary import summarise

    path, stored = targets.export(kind)
    with opened() as course:
        checklists = [f"build/lessons/{topic}/checklist.json" for topic in course.topics]
        make(course, [path, stored, *checklists])
        summary = summarise(course.root, course.topics, course.found.errors)
        report = Report.load(course.root / stored)
    for failure in summary.failures():
        tell(failure)
    if not course.settings.id:
        tell(
            "warning: course.yaml gives no `id`, so the title stands for it. If that changes, "
            "a new import will add copies and update nothing."
        )
    data = {"ok": not exit_code(course, summary), "path": str(course.root / path)}
    holds = ", ".join(counted(number, noun) for noun, number in report.counts.items())
    lines = [f"{from_here(course.root / path)}: {holds}"]
    lines += _remarks(report, from_here(course.root / stored))
    answer(data | report.model_dump(mode="json"), "\n".join(lines))
    raise typer.Exit(exit_code(course, summary))


def _remarks(report: "Report", stored: str) -> list[str]:
    """The remarks, grouped by what they say."""
    groups: dict[tuple[str, str], list[str]] = {}
    for remark in report.remarks:
        named = "/".join(filter(None, (remark.topic, remark.item)))
        groups.setdefault((remark.effect, remark.why), []).extend(filter(None, [named]))
    lines = []
    for (effect, why), names in groups.items():
        lines.append(f"{effect.capitalize()}: {why}")
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        lines += [f"  {', '.join(names[:_MOST_NAMED])}{more}"] * bool(names)
    return [*lines, f"The whole list is in {stored}"] if lines else []
