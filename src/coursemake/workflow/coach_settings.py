"""Reads the coach's part of `course.yaml`."""

from pathlib import Path
from typing import TypeVar

from coursemake.coach.settings import Coaching
from coursemake.core.errors import InputError
from coursemake.core.typed import Loaded, Typed, load, suggest
from coursemake.workflow.settings import FILE, Settings, is_course, typed_text

Tools = TypeVar("Tools", bound=Typed)


def coaching(root: Path) -> Coaching:
    """The coach's settings, checked."""
    if not is_course(root):
        raise InputError(f"{root} is not a course: it has no topics/ and no {FILE}")
    return read(typed_text(root / FILE, FILE))


def read(text: str) -> Coaching:
    """The same, from the file's text."""
    loaded = load(Settings, text, FILE)
    given = loaded.value.coach
    given = given.replace(
        collectors=_with_bare(given.collectors, "collectors", loaded),
        effectors=_with_bare(given.effectors, "effectors", loaded),
    )
    own = ("course", *type(given.collectors).model_fields)
    for name in given.collectors.logs:
        if name in (*own, "frame", "words", "thought"):
            raise loaded.error(("coach", "collectors", "logs", name), "give the log another name")
    known = (*own, *given.collectors.logs)
    for name, mode in given.modes.items():
        for source in mode.collectors:
            if source not in known:
                told = f"there is no source {source!r}.{suggest(source, known)}"
                raise loaded.error(("coach", "modes", name, "collectors"), told)
    return given


def _with_bare(tools: Tools, key: str, loaded: Loaded[Settings]) -> Tools:
    """`taskwarrior:` with nothing after it names the tool, with no settings."""
    written = [path[2] for path in loaded.lines if path[:-1] == ("coach", key)]
    bare: dict[str, object] = {name: {} for name in written if isinstance(name, str)}
    for name in bare:
        if name not in type(tools).model_fields:
            told = f"there is no such tool.{suggest(name, type(tools).model_fields)}"
            raise loaded.error(("coach", key, name), told)
    named = {name: getattr(tools, name) for name in tools.model_fields_set}
    return type(tools).model_validate(bare | named)
