"""Changes the `models:` of a settings file, and leaves every other byte as it was typed."""

import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from coursemake.core import files
from coursemake.core.errors import InputError
from coursemake.core.typed import fold, load
from coursemake.workflow.settings import Models, Personal, Role, Settings, typed_text

BOM = "\ufeff"
_Splice = tuple[int, int, str]


def set_role(path: Path, kind: type[Settings | Personal], role: str, given: Role) -> None:
    """Give a role its model. The file is written only if it then reads as it should."""
    before: Any = load(kind, typed_text(path, path.name), path.name).value
    after = before.replace(models=before.models.replace(**{role: given}))
    whole = path.read_bytes().decode() if path.exists() else "format: 1\n"
    text = whole.removeprefix(BOM)
    edited = _edited(text, _plain(before.models), _plain(after.models))
    with suppress(InputError):
        if load(kind, files.decode(edited.encode(), ""), "").value == after:
            replace(path.resolve(), BOM * whole.startswith(BOM) + edited)
            return
    entry = _flow({role: _plain(after.models)[role]})[1:-1]
    raise InputError(f"{path.name}: can't be changed safely; under `models:`, write `{entry}`")


def replace(path: Path, text: str) -> None:
    """Write a user's file atomically, and keep its permissions."""
    mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else None
    files.write(path, text)
    if mode is not None:
        path.chmod(mode)


def _plain(models: Models) -> dict[str, Any]:
    given = models.model_dump(exclude_none=True)
    return {role: one["model"] if len(one) == 1 else one for role, one in given.items()}


def _edited(text: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    end = "\r\n" if "\r\n" in text else "\n"
    if text and not text.endswith(("\n", "\r")):
        text += end
    root = yaml.compose(text, yaml.CBaseLoader)
    if not isinstance(root, yaml.MappingNode):
        return text + _block({"models": new}, 0).replace("\n", end)
    splices = _splices(text, root, {"models": old}, {"models": new})
    for start, stop, written in sorted(splices, reverse=True):
        if not re.search(r"\s#", text[start:stop]):  # A comment is never lost.
            text = text[:start] + written.replace("\n", end) + text[stop:]
    return text


def _splices(text: str, node: yaml.Node, old: Any, new: Any) -> Iterator[_Splice]:
    """The least changes that make a node, which reads as `old`, read as `new`."""
    if old == new:
        return
    if isinstance(node, yaml.MappingNode):
        was, now = ({"model": one} if isinstance(one, str) else one or {} for one in (old, new))
        if not node.flow_style or was.keys() <= now.keys():
            yield from _entries(text, node, was, now)
            return
    start, stop = node.start_mark.index, node.end_mark.index
    yield start, stop, " " * (start == stop) + _flow(new)


def _entries(
    text: str, node: yaml.MappingNode, old: dict[str, Any], new: dict[str, Any]
) -> Iterator[_Splice]:
    entries = {fold(key.value): (key, value) for key, value in node.value}
    for name, (key, value) in entries.items():
        if name in new:
            yield from _splices(text, value, old.get(name), new[name])
        elif name in old:
            start, stop = key.start_mark.index, value.end_mark.index
            if blank := re.compile(r"[ \t]*\r?\n").match(text, stop):
                start, stop = start - key.start_mark.column, blank.end()
            yield start, stop, ""
    added = {name: value for name, value in new.items() if name not in entries}
    if added and node.flow_style:
        inside = node.start_mark.index + 1
        yield inside, inside, _flow(added)[1:-1] + ", " * bool(entries)
    elif added:
        last: yaml.Node = node
        while isinstance(last, yaml.CollectionNode) and not last.flow_style:
            last = last.value[-1][1] if isinstance(last, yaml.MappingNode) else last.value[-1]
        after = text.find("\n", last.end_mark.index - 1) + 1 or len(text)
        yield after, after, _block(added, node.start_mark.column)


def _block(entries: dict[str, Any], indent: int) -> str:
    return "".join(
        f"{' ' * indent}{name}:"
        + (f"\n{_block(value, indent + 2)}" if name == "models" else f" {_flow(value)}\n")
        for name, value in entries.items()
    )


def _flow(value: object) -> str:
    options: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "width": 10_000}
    return str(yaml.safe_dump([value], default_flow_style=True, **options)).strip()[1:-1]
