"""`coursemake build` on a copy of a course, with no key and no model."""

import json
import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from subprocess import DEVNULL, Popen
from typing import NamedTuple

import yaml

from coursemake.adapters import sandbox
from coursemake.adapters.folders import remove, temporary
from coursemake.core import files
from coursemake.core.errors import GateError, InputError
from coursemake.core.ports import Limits
from coursemake.core.processes import leashed
from coursemake.core.typed import fold, load
from coursemake.lessons.checklist import Checklist
from coursemake.workflow.course import SETTINGS
from coursemake.workflow.settings import Settings, course_settings
from coursemake.workflow.summary import Summary

_LOOK = 0.05


class Built(NamedTuple):
    """How a build went."""

    summary: Summary
    checklists: dict[str, Checklist]
    failures: list[str]


def build(copy: Path, root: Path, limits: Limits, topics: Sequence[str] = ()) -> Built:
    """Build a disposable copy of the course at `root`. A GateError if no topic got a verdict."""
    _without_models(copy, root)
    code, printed, told = _run(["-C", str(copy), "build", "--json", "--", *topics], limits)
    try:
        data = json.loads(printed.replace(json.dumps(f"{copy}/")[1:-1], ""))
        summary = Summary(topics=data["topics"], errors=data["errors"])
    except (ValueError, KeyError):
        raise GateError(told.replace(str(copy), str(root)).strip() or f"exit {code}") from None
    lessons = copy / "build/lessons"
    checklists = {t.id: Checklist.load(lessons / t.id / "checklist.json") for t in summary.topics}
    return Built(summary, checklists, summary.failures() or [told.strip()] * bool(code))


def with_reference(written: str, entry: str) -> str:
    """The text of `course.yaml` with one more reference. Its comments stay."""
    bom, text = "\ufeff" * written.startswith("\ufeff"), written.removeprefix("\ufeff")
    before = load(Settings, files.decode(text.encode(), SETTINGS), SETTINGS).value
    if Path(entry) in map(Path, before.references):
        return written
    end = "\r\n" if "\r\n" in text else "\n"
    text += end * (text[-1:] not in "\r\n")
    top = yaml.compose(text, yaml.BaseLoader)
    pairs = top.value if isinstance(top, yaml.MappingNode) else ()
    node = next((value for key, value in pairs if fold(key.value) == "references"), None)
    if node is None:
        text += f"references:{end}  - {entry}{end}"
    elif isinstance(node, yaml.SequenceNode) and not node.flow_style:
        at = text.index("\n", node.value[-1].end_mark.index - 1) + 1
        text = f"{text[:at]}{' ' * node.start_mark.column}- {entry}{end}{text[at:]}"
    else:
        start, stop = node.start_mark.index, node.end_mark.index
        listed = json.dumps([*before.references, entry], ensure_ascii=False)
        text = text[:start] + " " * (start == stop) + listed + text[stop:]
    try:
        after = load(Settings, files.decode(text.encode(), SETTINGS), SETTINGS).value
    except InputError:
        after = before
    if after != before.replace(references=(*before.references, entry)):
        raise InputError(f"{SETTINGS}: a reference can't be added safely; write it a key to a line")
    return bom + text


def _without_models(copy: Path, root: Path) -> None:
    """Tasks and a course's own rules may call models. What the copy lacks is read in place."""
    settings = course_settings(copy)
    for name in ("tasks", "rules", SETTINGS):
        remove(copy / name)

    def placed(written: str) -> str:
        path = Path(written.replace("\\", "/")).expanduser()
        inside = Path(os.path.relpath(root / path, root))
        is_copied = inside.parts[:1] != ("..",) and (copy / inside).exists()
        return str(inside if is_copied else root / path)

    data = settings.model_dump(mode="json", exclude_defaults=True) | {
        "topics": list(map(placed, settings.topics)),
        "references": list(map(placed, settings.references)),
        "models": {"judge": "none"},
    }
    files.write(copy / SETTINGS, yaml.safe_dump(data, allow_unicode=True))


def _run(arguments: Sequence[str], limits: Limits) -> tuple[int, str, str]:
    """The exit status, and the two streams."""
    command = [sys.executable, "-P", "-m", "coursemake.cli", *arguments]
    deadline = time.monotonic() + limits.seconds
    with temporary() as own, (own / "out").open("w+b") as out, (own / "err").open("w+b") as err:
        process = Popen(
            command, stdin=DEVNULL, stdout=out, stderr=err, cwd=own,
            env=sandbox.environment(str(own)), start_new_session=True,
        )  # fmt: skip
        with leashed(process):
            while process.poll() is None:
                if limits.stopping and limits.stopping.is_set():
                    raise GateError("the build was interrupted")
                if time.monotonic() > deadline:
                    cure = "raise `command_seconds` in policies/governance.yaml"
                    raise GateError(f"the build took over {limits.seconds:g} s; {cure}")
                time.sleep(_LOOK)
        printed, told = ((own / name).read_text("utf-8", "replace") for name in ("out", "err"))
        return process.returncode, printed, told
