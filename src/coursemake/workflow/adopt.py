"""Adds a draft's entries to the teacher's overlay. Text is only ever inserted."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from textwrap import indent
from typing import Any

import yaml

from coursemake.core import files
from coursemake.core.errors import InputError
from coursemake.core.typed import fold, load
from coursemake.lessons.overlay import Overlay
from coursemake.workflow.course import Course
from coursemake.workflow.discovery import discover
from coursemake.workflow.draft_text import entries, written
from coursemake.workflow.naming import name_topics
from coursemake.workflow.rewrite import BOM
from coursemake.workflow.settings import typed_text

_BY_HAND = "Nothing was changed. Copy the entries that `coursemake draft {}` prints."


def adopt(course: Course, topic: str, drafted: Overlay) -> tuple[Path | None, int]:
    """Returns the overlay's file, if there is one, and how many entries it gained."""
    own = course.references.topic(topic).overlay
    if not own:
        new = entries(drafted)
        return (_create(course, topic, written(new)), _count(new)) if new else (None, 0)
    path = own.path.resolve()
    if not any(path.is_relative_to(one.resolve()) for one in (course.root, course.root / "topics")):
        raise InputError(
            f"{own.path}: this overlay is outside the course, where nothing is written. "
            f"Move it to topics/{own.name}, and adopt again."
        )
    typed_text(path, own.name)
    edited, count = extended(path.read_bytes().decode(), own.name, drafted, _BY_HAND.format(topic))
    if count:
        files.keep(path, edited)
    return own.path, count


def extended(whole: str, name: str, drafted: Overlay, cure: str = "") -> tuple[str, int]:
    """An overlay's text with the entries that it lacks. It must then read as both together."""
    before = entries(load(Overlay, files.decode(whole.encode(), name), name).value)
    new = _lacking(before, entries(drafted))
    if not new:
        return whole, 0
    text, end = whole.removeprefix(BOM), "\r\n" if "\r\n" in whole else "\n"
    if text and not text.endswith(("\n", "\r")):
        text += end
    root = yaml.compose(text, yaml.CBaseLoader)
    is_empty = not isinstance(root, yaml.MappingNode)
    additions = [(len(text), written(new))] if is_empty else list(_additions(text, root, new))
    additions.sort(key=lambda addition: addition[0])
    for at, added in reversed(additions):
        text = text[:at] + added.replace("\n", end) + text[at:]
    with suppress(InputError):
        after = load(Overlay, files.decode(text.encode(), name), name).value
        if entries(after) == _joined(before, new):
            return BOM * whole.startswith(BOM) + text, _count(new)
    raise InputError(f"{name}: entries can't be added safely to the way it is written. {cure}")


def _create(course: Course, topic: str, text: str) -> Path:
    """Under the notes' name in `topics/`; or under the id, for a part of a book."""
    named = course.references.topic(topic)
    is_part = named.part and named.part["part"]
    for stem in [topic] if is_part else [str(named.stem), topic]:
        path = course.root / "topics" / f"{stem}.yaml"
        if path.exists() or path.is_symlink():
            continue
        files.keep(path, text)
        found = discover(course.root, course.settings, course.tasks.repos)
        owner = {one.id: one for one in name_topics(found, course.library, lambda *_: None)}
        now = owner.get(topic)
        if now and now.document and now.overlay and now.overlay.path.resolve() == path.resolve():
            return path
        path.unlink()
    raise InputError(f"no new file in topics/ would be the overlay of {topic}; rename its notes")


def _lacking(old: Any, new: Any) -> Any:
    if isinstance(new, dict):
        parts = {key: _lacking(old[key], part) if key in old else part for key, part in new.items()}
        return {key: part for key, part in parts.items() if part}
    return [entry for entry in new if entry not in old] if isinstance(new, list) else None


def _joined(old: Any, new: Any) -> Any:
    if isinstance(new, dict):
        return old | {
            key: _joined(old[key], one) if key in old else one for key, one in new.items()
        }
    return old + new


def _count(new: Any) -> int:
    if isinstance(new, dict):
        return sum(map(_count, new.values()))
    return sum(isinstance(entry, dict) for entry in new) if isinstance(new, list) else 0


def _additions(text: str, node: Any, new: Any) -> Iterator[tuple[int, str]]:
    """Where to insert what, so that a list or a mapping gains the new entries at its end."""
    if isinstance(node, yaml.MappingNode) and isinstance(new, dict):
        present = {fold(key.value): (key, value) for key, value in node.value}
        for name in (name for name in present if name in new):
            key, value = present[name]
            if isinstance(value, yaml.ScalarNode):
                added = indent(written(new[name]), " " * (key.start_mark.column + 2))
                yield _line_end(text, key.end_mark.index), added
            else:
                yield from _additions(text, value, new[name])
        new = {name: value for name, value in new.items() if name not in present}
    if new and node.flow_style:
        inside = written(new, flow=True).strip()[1:-1]
        last = _last(node)
        yield (last.end_mark.index, f", {inside}") if last else (node.start_mark.index + 1, inside)
    elif new:
        column, last = node.start_mark.column, node
        while isinstance(last, yaml.CollectionNode) and not last.flow_style:
            last = _last(last)
        at = _line_end(text, last.end_mark.index - 1)
        under = re.compile(rf"(?: {{{column + 1},}}#.*\n)*").match(text, at)
        yield under.end() if under else at, indent(written(new), " " * column)


def _last(node: Any) -> Any:
    last = node.value[-1] if node.value else None
    return last[1] if isinstance(last, tuple) else last


def _line_end(text: str, index: int) -> int:
    return text.find("\n", index) + 1 or len(text)
