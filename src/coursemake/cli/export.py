"""`export`: the course as a package for another program, on paper, or as training data."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from coursemake.cli.context import Json, answer, from_here, tell
from coursemake.core.errors import InputError
from coursemake.core.text import counted, few

if TYPE_CHECKING:
    from coursemake.publish.exports.package import Report

_MOST_NAMED = 6
Format = StrEnum("Format", ["anki", "qti", "cartridge", "gift", "scorm", "pdf", "finetune"])
Source = StrEnum("Source", ["all", "artifacts", "sessions"])
Layout = StrEnum("Layout", ["chatml", "alpaca", "both"])


def export(
    kind: Annotated[Format, typer.Argument(case_sensitive=False, help="What to make.")],
    source: Annotated[
        Source | None, typer.Option(help="For finetune: lessons, dialogues or, by default, all.")
    ] = None,
    format: Annotated[Layout | None, typer.Option(help="For finetune. By default, both.")] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="For finetune: chooses the validation topics.")
    ] = None,
    json: Json = False,
) -> None:
    """Make one export, and say what it could not hold."""
    flags = {"source": source, "format": format, "seed": seed}
    given = {name: value for name, value in flags.items() if value is not None}
    if kind == "finetune":
        _finetune(given)
    elif given:
        raise InputError(f"--{next(iter(given))} goes with `export finetune`, and not with {kind}")
    else:
        _package(kind)


def _finetune(given: Mapping[str, object]) -> None:
    from coursemake.cli.builder import exit_code, make, opened
    from coursemake.lab.finetune.manifest import DataManifest
    from coursemake.tutor.privacy import FINETUNE
    from coursemake.workflow import finetune
    from coursemake.workflow.summary import summarise

    request = finetune.requested(given)
    with opened() as course:
        finetune.check(course.root, request)
        make(course, ["finetune"], {"finetune": request.model_dump()})
        summary = summarise(course.root, course.topics, course.found.errors)
        folder = course.root / FINETUNE
        made = DataManifest.load(folder / finetune.MANIFEST)
    for line in (*summary.failures(), *(f"warning: {one}" for one in made.warnings)):
        tell(line)
    held_out = [one.id for one in made.topics if one.split == "validation"]
    lines = [
        f"{from_here(folder)}: {counted(made.sources['artifacts'], 'example')} from the lessons, "
        f"{counted(made.sources['sessions'], 'dialogue')}",
        *(f"  {one.name}: {counted(one.rows, 'row')}" for one in made.files),
        *[f"Validation topics: {few(held_out, _MOST_NAMED)}"] * bool(held_out),
        *["Left out:"] * bool(made.left_out),
        *(f"  {counted(one.count, one.what)}: {one.why}" for one in made.left_out),
    ]
    data = {"ok": not exit_code(course, summary), "path": str(folder)}
    answer(data | made.model_dump(mode="json"), "\n".join(lines))
    raise typer.Exit(exit_code(course, summary))


def _package(kind: str) -> None:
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
        lines += [f"  {few(names, _MOST_NAMED)}"] * bool(names)
    return [*lines, f"The whole list is in {stored}"] if lines else []
