"""Edits to the frame: one line is added or replaced, and every other byte stays."""

import difflib
import os
import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple, get_args

from coursemake.coach.capturing import one_line
from coursemake.coach.frame import POINTER, folder
from coursemake.coach.frame.markup import BOX, BULLET, MARGIN, lead
from coursemake.coach.frame.note import Note, Slot
from coursemake.coach.frame.outline import STOPS
from coursemake.coach.settings import Part
from coursemake.core.coaching import Action, Done, ServiceError
from coursemake.core.files import keep
from coursemake.core.text import words


class _Edit(NamedTuple):
    """Lines that take the place of those from `start` up to `stop`."""

    start: int
    stop: int
    lines: list[str]

    def of(self, note: Note) -> str:
        lines = _lines(note)
        lines[self.start : self.stop] = self.lines
        return "\n".join([*lines, ""])


class FrameEditor:
    """The effector `frame`. A target is a note's path, perhaps with a part: `me.md#habits`."""

    def __init__(self, place: Path, inbox: Path | None = None) -> None:
        self._place, self._inbox = place, inbox

    def describe(self, action: Action) -> str:
        """A sentence, and the diff against the note as it is now."""
        note, _, edit = self._plan(action, again=False)
        if not edit:
            return f"{note.name} has this line already, so nothing would change."
        after = edit.of(note).split("\n")[:-1]
        diff = difflib.unified_diff(_lines(note), after, note.name, note.name, n=2, lineterm="")
        told = f"Replace line {edit.stop} of" if action.old else "Add a line to"
        told = f"Tick off line {edit.stop} of" if action.old.startswith(POINTER) else told
        shown = "\n".join([f"{told} {note.name}.", *diff])
        return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", shown)

    def perform(self, action: Action, key: str, *, again: bool) -> Done:
        """Make the change. The note itself shows whether an earlier try did."""
        note, file, edit = self._plan(action, again=again)
        ticked = f"Ticked off “{action.text}” in {note.name}." * action.old.startswith(POINTER)
        if not edit:
            return Done(ticked or f"{note.name} has the line.", note.name)
        try:
            _write(file, note, edit)
        except OSError as error:
            raise ServiceError(f"{note.name} was not changed: {error.strerror}") from None
        told = "Replaced a line of" if action.old else "Added a line to"
        return Done(ticked or f"{told} {note.name}.", f"{note.name}:{edit.start + 1}")

    def _plan(self, action: Action, *, again: bool) -> tuple[Note, Path, _Edit | None]:
        text = one_line(action.text)
        text = one_line(re.sub(r"^(?:[-*+•] )?(?:\[ \] )?", "", text))
        name, _, part = action.target.rpartition("#")
        if part not in get_args(Part):
            name, part = action.target, ""
        note = self._note(name)
        file = self._file(note.name)
        if action.old.startswith(POINTER):
            return note, file, _tick(note, action.old, again=again)
        lines = _lines(note)
        has_it = any(
            text in (one.text, _words(lines[one.line - 1]))
            for one in note.entries
            if action.old or (not one.under and part in ("", one.part))
        )
        if not action.old:
            return note, file, None if has_it else _addition(note, part, text)
        at = next((one.line - 1 for one in note.entries if one.old == action.old), None)
        if at is None:
            if again and has_it:
                return note, file, None
            raise ServiceError(f"that line of {note.name} was changed or removed since")
        if text == _words(lines[at]):
            return note, file, None
        edit = _Edit(at, at + 1, [lead(lines[at]) + text])
        others = Counter(one.text for one in note.entries if one.line != at + 1)
        if others - Counter(one.text for one in note.rewritten(edit.of(note)).entries):
            raise ServiceError(f"those words would change how the rest of {note.name} is read")
        return note, file, edit

    def _note(self, name: str) -> Note:
        """Only a note that the frame is read from, or a new one for the goals."""
        notes, notices = folder.notes(self._place, date.today(), self._inbox)
        if name:
            found = [one for one in notes if one.name == name]
        else:
            found = [one for one in notes if any(slot.part == "goals" for slot in one.slots)]
            found += [one for one in notes if one.given == "goals" or self._is_one_file()]
            found.sort(key=lambda one: one.name.lower() != "goals.md")
        if found:
            return found[0]
        new = self._place.name if self._is_one_file() else "goals.md"
        if name or os.path.lexists(self._file(new)):
            told = next((one for one in notices if one.startswith(name or new)), "")
            raise ServiceError(told or f"the frame has no note {(name or new)[:80]!r}")
        return Note(new, "", date.today(), "goals", "goals")

    def _is_one_file(self) -> bool:
        return self._place.suffix.lower() in folder.SUFFIXES and not self._place.is_dir()

    def _file(self, name: str) -> Path:
        top = folder.real(self._place)
        file = top if self._is_one_file() else folder.real(top / name)
        if not file.is_relative_to(top):
            raise ServiceError(f"{name} is a link that leads out of the frame, so it is only read")
        if not folder.is_note(file) or any(p.startswith(".") for p in file.relative_to(top).parts):
            raise ServiceError(f"{name} does not lead to a note")
        return file


def _lines(note: Note) -> list[str]:
    return note.text.removesuffix("\n").split("\n") if note.text else []


def _words(line: str) -> str:
    return line.removeprefix(lead(line)).strip()


def _tick(note: Note, about: str, *, again: bool) -> _Edit | None:
    """`[x]` in a list, and otherwise a stroke through the line. Only its steps go with it."""
    if not (entry := next((one for one in note.entries if one.about == about), None)):
        if again:
            return None
        raise ServiceError(f"that line of {note.name} was changed or ticked off since")
    line = _lines(note)[entry.line - 1].rstrip()
    marks = BOX.sub("", lead(line))
    is_listed = marks != lead(line) or BULLET.match(MARGIN.sub("", line, count=1))
    ticked = f"{marks}[x] {_words(line)}" if is_listed else f"{marks}~~{_words(line)}~~"
    edit, own = _Edit(entry.line - 1, entry.line, [ticked]), {entry.text}
    others = Counter[tuple[str, str]]()
    for one in note.entries:
        if one.line > entry.line and one.under in own:
            own.add(one.text)
        elif one is not entry:
            others[one.part, one.text] += 1
    after = note.rewritten(edit.of(note)).entries
    is_row = "|" in line and not is_listed
    stays = any(one.line == entry.line for one in after)
    if is_row or stays or others - Counter((one.part, one.text) for one in after):
        raise ServiceError(f"line {entry.line} of {note.name} can only be ticked off by hand")
    return edit


def _addition(note: Note, part: str, text: str) -> _Edit:
    """The first way to add it that reads back as a new entry, and disturbs no other."""
    parts = [one.part for one in note.slots]
    part = part or ("goals" if "goals" in parts else note.given or "goals")
    before = Counter((one.part, one.under, one.text) for one in note.entries)
    for edit in _ways(note, part, text):
        if len(edit.of(note).encode()) > folder.LARGEST:
            raise ServiceError(f"{note.name} is at the limit of {folder.LARGEST // 1000} kB")
        after = Counter((e.part, e.under, e.text) for e in note.rewritten(edit.of(note)).entries)
        new = (said for own, under, said in after - before if own == part and not under)
        if not before - after and any({*words(said)} <= {*words(text)} for said in new):
            return edit
    raise ServiceError(f"those words would not be read as a line of their own in {note.name}")


def _ways(note: Note, part: str, text: str) -> Iterator[_Edit]:
    lines = _lines(note)
    slots = sorted((one for one in note.slots if one.part == part), key=lambda one: one.is_empty)
    for slot in slots[:3]:
        at = slot.node.stop if slot.is_empty else slot.node.end
        for added in _styled(slot, lines[slot.node.start], text):
            is_crowded = not added[0] and any(line.strip() for line in lines[at : at + 1])
            yield _Edit(at, at, added + [""] * is_crowded)
    gap = [""] * any(line.strip() for line in lines[-1:])
    heading = f"# {part.replace('_', '-').capitalize()}"
    if lines:
        yield _Edit(len(lines), len(lines), [*gap, f"- {text}"])
    yield _Edit(len(lines), len(lines), [*gap, "#" * bool(lines) + heading, "", f"- {text}"])


def _styled(slot: Slot, line: str, text: str) -> Iterator[list[str]]:
    """The text in the style of the line that it follows."""
    kind, marks = slot.node.kind, lead(line)
    if slot.is_empty:
        yield ["", f"- {text}"] if slot.node.is_title else [f"  {marks}{text}"]
    elif kind == "row":
        cells = [""] * len(re.split(r"(?<!\\)\|", line.strip().strip("|")))
        cells += [""] * (slot.node.level + 1 - len(cells))
        cells[slot.node.level] = text.replace("|", "\\|")
        yield [f"| {' | '.join(cells)} |"]
    elif slot.node.is_title:
        yield ["", f"{marks}{text}" if "#" in marks else f"**{text}**"]
    else:
        marks = re.sub(r"\d+(?=\D*$)", lambda found: str(int(found[0]) + 1), marks)
        marks = re.sub(r"[a-y](?=\))", lambda found: chr(ord(found[0]) + 1), marks)
        marks = BOX.sub(lambda box: box[0] if box["mark"] is None else "[ ] ", marks)
        marks += "☐ " * line.removeprefix(lead(line)).startswith(("☑", "☒"))
        if kind == "item" or not slot.node.text.endswith(STOPS):
            yield [marks + text]
        yield ["", marks + text]


def _write(file: Path, note: Note, edit: _Edit) -> None:
    """The new bytes are on the disk before they take the note's name."""
    data = file.read_bytes() if file.exists() else b""
    lines = data.removeprefix(b"\xef\xbb\xbf").splitlines(keepends=True)
    mark = data[: len(data) - sum(map(len, lines))]
    if [one.rstrip(b"\r\n") for one in lines] != [one.encode() for one in _lines(note)]:
        raise ServiceError(f"{note.name} was changed just now; try again")
    if file.exists() and not os.access(file, os.W_OK):
        raise ServiceError(f"{note.name} is read-only")
    ends = [one[len(one.rstrip(b"\r\n")) :] for one in lines]
    end = next(filter(None, [*ends[edit.start : edit.stop], *ends]), b"\n")
    new = b"".join(one.encode() + end for one in edit.lines)
    if lines and not ends[-1] and edit.stop == len(lines):
        new = end * (edit.start == edit.stop) + new.removesuffix(end)
    keep(file, b"".join([mark, *lines[: edit.start], new, *lines[edit.stop :]]))
