"""Changes one section of a settings file, and leaves every other byte as it was typed."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from coursemake.core import files
from coursemake.core.errors import InputError
from coursemake.core.typed import fold, load
from coursemake.workflow.settings import Models, Personal, Role, Settings, typed_text

BOM = "\ufeff"
_Splice = tuple[int, int, str]


class Section(NamedTuple):
    """A mapping in a settings file."""

    keys: tuple[str, ...]
    """Those that lead to it."""
    short: str
    """The key that an entry's value stands for, where that is a text."""


def set_role(path: Path, kind: type[Settings | Personal], role: str, given: Role) -> None:
    """Give a role its model."""
    before: Any = load(kind, typed_text(path, path.name), path.name).value
    after = before.replace(models=before.models.replace(**{role: given}))
    change(
        path, Section(("models",), "model"), _plain(before.models), _plain(after.models),
        lambda text: load(kind, text, "").value == after,
    )  # fmt: skip


def change(
    path: Path, section: Section, old: dict[str, Any], new: dict[str, Any],
    is_right: Callable[[str], bool],
) -> None:  # fmt: skip
    """Make a section that reads as `old` read as `new`. Only a text that is right is written."""
    whole = path.read_bytes().decode() if path.exists() else "format: 1\n"
    with suppress(InputError, yaml.YAMLError):
        edited = _edited(whole.removeprefix(BOM), section, old, new)
        if is_right(files.decode(edited.encode(), "")):
            files.keep(path, BOM * whole.startswith(BOM) + edited)
            return
    entry = _flow({name: one for name, one in new.items() if one != old.get(name)} or new)[1:-1]
    where = ".".join(section.keys)
    raise InputError(f"{path.name}: can't be changed safely; under `{where}:`, write `{entry}`")


def _plain(models: Models) -> dict[str, Any]:
    given = models.model_dump(exclude_none=True)
    return {role: one["model"] if len(one) == 1 else one for role, one in given.items()}


def _edited(text: str, section: Section, old: dict[str, Any], new: dict[str, Any]) -> str:
    end = "\r\n" if "\r\n" in text else "\n"
    text = _spliced(text, _unlisted(text, section, old), end)
    for key in reversed(section.keys):
        old, new = {key: old}, {key: new}
    root = yaml.compose(text, yaml.CBaseLoader)
    if not isinstance(root, yaml.MappingNode):
        return _spliced(text, [_appended(text, len(text), _block(new, 0, section))], end)
    return _spliced(text, _splices(text, root, old, new, section), end)


def _spliced(text: str, splices: Iterable[_Splice], end: str) -> str:
    for start, stop, written in sorted(splices, reverse=True):
        if not re.search(r"\s#", text[start:stop]):  # A comment is never lost.
            text = text[:start] + written.replace("\n", end) + text[stop:]
    return text


def _unlisted(text: str, section: Section, old: dict[str, Any]) -> Iterator[_Splice]:
    """Turns a section that is a list of names into a mapping, with each name in its place."""
    node = yaml.compose(text, yaml.CBaseLoader)
    for name in section.keys:
        entries = node.value if isinstance(node, yaml.MappingNode) else ()
        node = next((value for key, value in entries if fold(key.value) == name), None)
    if not isinstance(node, yaml.SequenceNode):
        return
    if node.flow_style:
        yield node.start_mark.index, node.start_mark.index + 1, "{"
        yield node.end_mark.index - 1, node.end_mark.index, "}"
    for item in node.value:
        start, stop = item.start_mark.index, item.end_mark.index
        if not node.flow_style:
            yield text.rfind("-", 0, start), start, "  "
        if item.value:
            yield stop, stop, f": {_flow(old.get(fold(item.value)))}"


def _splices(text: str, node: yaml.Node, old: Any, new: Any, section: Section) -> Iterator[_Splice]:
    """The least changes that make a node, which reads as `old`, read as `new`."""
    if old == new:
        return
    if isinstance(node, yaml.MappingNode):
        was, now = ({section.short: x} if isinstance(x, str) else x or {} for x in (old, new))
        if not node.flow_style or was.keys() <= now.keys():
            yield from _entries(text, node, was, now, section)
            return
    start, stop = node.start_mark.index, node.end_mark.index
    yield start, stop, " " * (start == stop and text[start - 1] != " ") + _flow(new)


def _entries(
    text: str, node: yaml.MappingNode, old: dict[str, Any], new: dict[str, Any], section: Section
) -> Iterator[_Splice]:
    entries = {fold(key.value): (key, value) for key, value in node.value}
    for name, (key, value) in entries.items():
        is_bare = not text[key.end_mark.index : value.end_mark.index].strip()  # As in `{a, b}`.
        if name in new and is_bare and new[name] != old.get(name):
            yield key.end_mark.index, key.end_mark.index, f": {_flow(new[name])}"
        elif name in new:
            yield from _splices(text, value, old.get(name), new[name], section)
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
        yield _appended(text, after, _block(added, node.start_mark.column, section))


def _appended(text: str, at: int, lines: str) -> _Splice:
    """The file's last line may lack its end."""
    return at, at, "\n" * (text[at - 1 : at] not in "\r\n") + lines


def _block(entries: dict[str, Any], indent: int, section: Section) -> str:
    return "".join(
        f"{' ' * indent}{name}:"
        + (f"\n{_block(one, indent + 2, section)}" if name in section.keys else f" {_flow(one)}\n")
        for name, one in entries.items()
    )


def _flow(value: object) -> str:
    options: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "width": 10_000}
    return str(yaml.safe_dump([value], default_flow_style=True, **options)).strip()[1:-1]
