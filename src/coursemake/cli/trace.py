"""`trace`: list the runs of models, tell one as a story, or verify one."""

import os
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Annotated, Any

import typer

from coursemake.cli.context import Json, aligned, answer, from_here, options, tell
from coursemake.core.errors import InputError
from coursemake.core.text import counted

if TYPE_CHECKING:
    from coursemake.core.audit import Audit
    from coursemake.core.traces import Run

_AUDITED = 100


def trace(
    first: Annotated[
        str, typer.Argument(metavar="[TOPIC|show|verify]", help="A topic or a task's id, to list.")
    ] = "",
    second: Annotated[
        str, typer.Argument(metavar="[TRACE]", help="A path, a trace's name, or an id.")
    ] = "",
    every: Annotated[
        bool, typer.Option("--audit", help=f"Audit all that are listed, not the last {_AUDITED}.")
    ] = False,
    json: Json = False,
) -> None:
    """List the runs of models. `trace show TRACE` tells one, and `trace verify TRACE` checks it."""
    if first in ("show", "verify"):
        if not second:
            raise InputError(f"trace {first}: give a path, a trace's name or a task's id")
        (_show if first == "show" else _verify)(_find(second))
    elif second and first != "list":
        raise InputError(f"trace: {first!r} is not `list`, `show` or `verify`")
    else:
        _list(second if first == "list" else first, every)


def _list(wanted: str, every: bool) -> None:
    from coursemake.core.story import price

    folder = _folder()
    runs = _runs(folder)
    if wanted:
        runs = [run for run in runs if _slug(wanted) in map(_slug, _labels(run))]
    unaudited = 0 if every else max(0, len(runs) - _AUDITED)
    listed, rows = [], [("Time (UTC)", "Subject", "Model", "State", "Turns", "Cost", "Trace")]
    for index, run in enumerate(runs):
        is_audited = index >= unaudited
        if is_audited and _is_damaged(run):
            run = run._replace(state="damaged", spent=None)
        used = run.spent
        listed.append(
            {key: getattr(run, key) for key in ("time", "subject", "topic", "model", "state")}
            | {"turns": used and used.turns, "audited": is_audited, "path": str(run.path)}
            | {"checked": run.checked}
            | {"cost": None if not used or (used.unpriced and not used.cost) else used.cost}
        )
        figures = (str(used.turns), price(used)) if used else ("", "")
        state = run.state + ", unchecked" * (run.state == "completed" and not run.checked)
        cells = (run.time[:19].replace("T", " "), run.subject, run.model, state)
        rows.append((*cells, *figures, _name(run.path)))
    if unaudited:
        tell(f"Only the last {_AUDITED} were audited. `--audit` checks them all.")
    nothing = f"There are no traces{f' of {wanted!r}' if wanted else ''} in {from_here(folder)}."
    answer({"folder": str(folder), "traces": listed}, _table(rows) if runs else nothing)


def _labels(run: "Run") -> tuple[str, ...]:
    cascade = _name(run.path).rpartition("/")[0]
    return run.subject, run.topic, cascade, cascade[-6:]


def _name(path: Path) -> str:
    """A conversation's trace is named after its cascade too."""
    return f"{path.parent.name}/" * (path.parent.parent.name == "cascades") + path.stem


def _is_damaged(run: "Run") -> bool:
    from coursemake.core.audit import intact
    from coursemake.core.traces import beside
    from coursemake.workflow.audits import audited

    if run.state == "unfinished":
        return beside(run.path).exists() or bool(intact(run.path)[1])
    return run.state == "damaged" or not audited(run.path).passed


def _table(rows: list[Any]) -> str:
    return "\n".join(aligned([[" ".join(cell.split())[:120] for cell in row] for row in rows]))


def _show(path: Path) -> None:
    from coursemake.core.audit import intact
    from coursemake.core.story import story
    from coursemake.workflow import cascade_audit
    from coursemake.workflow.audits import audited

    found = audited(path)
    if path.is_dir():
        lines = [line for one in cascade_audit.traces(path) for line in intact(one)[0]]
        told = cascade_audit.story(path, found)
    else:
        lines = intact(path)[0]
        told = story(lines, found)
    events = [line.event.model_dump(mode="json") for line in lines]
    answer(_data(path, found) | {"story": told, "events": events}, told)
    raise typer.Exit(0 if found.passed else 1)


def _verify(path: Path) -> None:
    from coursemake.core.traces import beside, glance
    from coursemake.workflow import cascade_audit
    from coursemake.workflow.audits import audited

    found = audited(path)
    for fault in found.faults:
        tell(f"{from_here(path)}: {fault}")
    stored = path / cascade_audit.RESULT if path.is_dir() else beside(path)
    result = "is its result's" if stored.exists() else "has no result beside it to match"
    checked = cascade_audit.is_checked(path) if path.is_dir() else glance(path).checked
    state = f"{found.state}{', unchecked,' * (found.state == 'completed' and not checked)}"
    told = (
        f"{from_here(path)} is whole and kept to its policy: {state} after "
        f"{counted(found.spent.turns, 'turn')}.\nIts head, {found.head}, {result}."
    )
    if found.state is None:
        told = f"{from_here(path)} is a whole ledger. Its head is {found.head}."
    answer(_data(path, found), told if found.passed else "")
    raise typer.Exit(0 if found.passed else 1)


def _data(path: Path, found: "Audit") -> dict[str, Any]:
    return {"ok": found.passed, "path": str(path)} | found.model_dump(mode="json")


def _find(wanted: str) -> Path:
    from coursemake.cascade.ledger import ORDER
    from coursemake.core.traces import by_subject, glance
    from coursemake.core.typed import suggest
    from coursemake.workflow.cascade_places import every

    is_task = wanted.lower().endswith((".yaml", ".yml"))
    for path in () if is_task else (Path(wanted).absolute(), options.root / wanted):
        if os.path.isfile(path) or os.path.isfile(path / ORDER):  # noqa: PTH113 (never raises)
            return path
    folder = _folder()
    found = by_subject(folder)
    for cascade in every(options.root):
        for path in (cascade, *cascade.glob("*.jsonl")):
            if wanted in (name := _name(path), name.partition("-")[2]):
                return path
        found.setdefault(glance(cascade / "root.jsonl").subject, []).append(cascade)
    for subject, paths in found.items():
        if named := [path for path in paths if wanted in (path.name, path.stem)]:
            return named[0]
        if _slug(subject) == _slug(wanted) and (is_task or "/" not in wanted):
            # A name gives the time only to the second.
            second = max(path.name[:15] for path in paths)
            last = (path for path in paths if path.name[:15] == second)
            return max(last, key=lambda at: glance(at / "root.jsonl" if at.is_dir() else at).time)
    hint = suggest(wanted, found) or " `coursemake trace` lists them."
    raise InputError(
        f"there is no file {wanted!r}, and no such trace in {from_here(folder)}.{hint}"
    )


def _runs(folder: Path) -> list["Run"]:
    from coursemake.core.traces import by_subject, glance
    from coursemake.workflow.cascade_places import every

    paths = [path for paths in by_subject(folder).values() for path in paths]
    paths += [path for cascade in every(options.root) for path in cascade.glob("*.jsonl")]
    return sorted(map(glance, paths), key=lambda run: (_name(run.path)[:15], run.time))


def _folder() -> Path:
    from coursemake.workflow.coding import traces_folder

    return traces_folder(options.root)


def _slug(name: str) -> str:
    """One spelling for an id and for the name of its file."""
    from slugify import slugify

    path = PurePath(name.lower().removeprefix("topics/").removeprefix("tasks/"))
    return slugify(str(path).removesuffix(path.suffix if path.suffix[1:].isalpha() else "")) or name
