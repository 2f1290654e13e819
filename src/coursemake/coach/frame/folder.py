"""The frame's files: where they are, and which of them are read."""

import os
import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import islice
from pathlib import Path, PurePosixPath

from coursemake.coach.capturing import located
from coursemake.coach.frame.entry import Frame
from coursemake.coach.frame.names import Name, as_part, named
from coursemake.coach.frame.note import Note
from coursemake.coach.settings import Capture, Coaching, Part
from coursemake.core.errors import InputError
from coursemake.core.files import decode
from coursemake.core.text import encodable

SUFFIXES = (".md", ".markdown", ".txt")
LARGEST, IN_ALL = 100_000, 300_000
"""Bytes of one note, and of all."""
MOST_NOTES, MOST_PATHS = 200, 5000
_MOST_NOTICES = 8
_note = lru_cache(maxsize=2 * MOST_NOTES)(Note)
"""An open page has the frame read every few seconds."""


def place(root: Path, given: str | None) -> Path:
    """The frame's folder, or its one file."""
    if given:
        return located(root, given)
    there = {one.name.lower(): one for one in sorted(root.glob("[fFgG]*"))}
    folder = there.get("frame", root / "frame")
    files = [there[name] for suffix in SUFFIXES if (name := f"goals{suffix}") in there]
    return (
        files[0] if files and not any(map(is_note, islice(_walk(folder), MOST_PATHS))) else folder
    )


def inbox(root: Path, settings: Coaching) -> Path:
    """The capture file, which may lie in the frame."""
    return located(root, (settings.effectors.capture or Capture()).path)


def configured(root: Path, settings: Coaching, today: date) -> Frame:
    """A course's frame. Only one that the settings name is missed if it is not there."""
    path = place(root, settings.frame)
    if settings.frame and not os.path.exists(path):  # noqa: PTH110
        return Frame(notices=(f"The frame {settings.frame} is not there.",), is_whole=False)
    return read(path, today, inbox(root, settings))


def read(path: Path, today: date, inbox: Path | None = None) -> Frame:
    """The frame at a place."""
    found, unread = notes(path, today, inbox)
    notices = list(dict.fromkeys([*unread, *(told for one in found for told in one.notices)]))
    if more := notices[_MOST_NOTICES:]:
        notices[_MOST_NOTICES:] = [f"Further notices about the frame: {len(more)}."]
    shown = (re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "?", one) for one in notices)
    return Frame(tuple(entry for one in found for entry in one.entries), tuple(shown), not unread)


def notes(path: Path, today: date, inbox: Path | None) -> tuple[list[Note], list[str]]:
    """The notes that can be read, and why others can't."""
    files, notices = _files(path, inbox)
    found, left = list[Note](), IN_ALL
    for name, (file, part) in files.items():
        try:
            text = _text(file, name)
        except InputError as error:
            notices.append(str(error))
            continue
        if (left := left - len(text.encode())) < 0 or len(found) == MOST_NOTES:
            limit = f"{MOST_NOTES} notes or {IN_ALL // 1000} kB"
            notices.append(f"{name} and the notes after it are left out: the limit is {limit}")
            break
        found.append(_note(name, text, today, part, "goals"))
    if any(one.names_goals for one in found):
        found = [
            one if one.given else _note(one.name, one.text, today, None, "notes") for one in found
        ]
    return found, notices


def is_note(file: Path) -> bool:
    """A link is one only if it leads to one."""
    return all(one.suffix.lower() in SUFFIXES for one in (file, real(file)))


def real(path: Path) -> Path:
    """Where links lead. `Path.resolve` would raise for a loop."""
    return Path(os.path.realpath(path))


def _files(path: Path, inbox: Path | None) -> tuple[dict[str, tuple[Path, Part | None]], list[str]]:
    """Each note by its name, with the part that its path names. Named ones come first."""
    if not os.path.isdir(path):  # noqa: PTH112
        if not os.path.exists(path):  # noqa: PTH110
            return {}, []
        if not is_note(path):
            return {}, [f"The frame {path.name} is no folder, and no .md or .txt file."]
        name = _named(path.stem)
        return {path.name: (path, as_part(name) if name != "notes" else None)}, []
    notices: list[str] = []
    paths = list(islice(_walk(path, notices), MOST_PATHS + 1))
    if paths[MOST_PATHS:]:
        notices.append(f"Only the frame's first {MOST_PATHS:,} files and folders are looked at.")
    found: dict[Path, tuple[str, Path, Part | None]] = {}
    files = [one for one in paths if is_note(one) and not one.is_dir()]
    for file in files:
        relative = PurePosixPath(file.relative_to(path).as_posix())
        names = [_named(one) for one in (*relative.parent.parts, relative.stem)]
        # A folder of notes may hold anything, and a lone note is the goals whatever its name.
        folders = [one for one in (_named(path.name), *names[:-1]) if one != "notes"]
        own = names[-1:] if files[1:] or names[-1] != "notes" else []
        part = next(filter(None, map(as_part, reversed([*folders, *own]))), None)
        is_inbox = inbox and real(file) == real(inbox) and as_part(names[-1]) in (None, "notes")
        if not (is_inbox or {"done", "inbox"} & {*names}):
            shown = encodable(str(relative))
            found.setdefault(real(file), (shown, file, part))
    ordered = sorted(found.values(), key=lambda one: (one[2] != "goals", one[2] in (None, "notes")))
    return {name: (file, part) for name, file, part in ordered}, notices


def _named(stem: str) -> Name:
    return named(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", stem), loosely=True)


def _walk(top: Path, notices: list[str] | None = None) -> Iterator[Path]:
    """All that is not hidden, the shallowest first. A folder that links lead to is seen once."""
    folders, seen = [top], {real(top)}
    for folder in folders:
        try:
            paths = sorted(folder.iterdir(), key=lambda one: one.name.casefold())
        except OSError as error:
            if notices is not None:
                notices.append(f"{folder.name}/ is left out: {error.strerror}")
            continue
        for path in paths:
            if not path.name.startswith((".", "~$", "node_modules")):
                yield path
                if os.path.isdir(path) and real(path) not in seen:  # noqa: PTH112
                    seen.add(real(path))
                    folders.append(path)


def _text(file: Path, name: str) -> str:
    try:
        if not file.is_file():
            raise InputError(f"{name} is left out: it does not lead to a file")
        if file.stat().st_size > LARGEST:
            raise InputError(f"{name} is left out: the limit for a note is {LARGEST // 1000} kB")
        data = file.read_bytes()
    except OSError as error:
        raise InputError(f"{name} is left out: {error.strerror}") from None
    # UTF-16 with no mark at its start would pass for UTF-8.
    return decode(data.replace(b"\0", b"\xff"), name)
