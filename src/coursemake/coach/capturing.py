"""The capture file: the person's inbox, which only ever gains a line at its end.

A line that the person deletes or rewords between a crash and its retry is added again.
"""

import os
import re
from pathlib import Path

from coursemake.core.coaching import Action, Done, ServiceError
from coursemake.core.contract import Contract, Stored
from coursemake.core.files import digest

TRIES = "state/coach/capture-tries.json"
LARGEST = 20_000_000
_REMEMBERED = 200
_BULLETS = {".md": "- ", ".markdown": "- ", ".txt": "", ".org": "* "}
_MARKS = re.compile(r"\A\s*(?:(?:[-+]|\*+|\d+[.)])\s+(?:\[.\]\s+|TODO\s+|DONE\s+)?)*")


class Try(Contract):
    """How the file stood before a line was added."""

    key: str
    words: str
    """A digest of the file's path and the line's words."""
    size: int
    copies: int
    """How many lines had these words already."""


class Tries(Stored):
    """The latest tries. With them the line itself needs no marker."""

    is_kept = True

    tries: tuple[Try, ...] = ()


class CaptureFile:
    """The effector `capture`. Its caller holds the ledger, so two never run at once."""

    def __init__(self, root: Path, path: str) -> None:
        self._name, self._path, self._tries = path, located(root, path), root / TRIES

    def describe(self, action: Action) -> str:
        """What would be added, and where."""
        self._file()
        return f"Add “{one_line(action.text)}” to {self._name}."

    def perform(self, action: Action, key: str, *, again: bool) -> Done:
        """Add the line, or what an earlier try left unwritten of it."""
        file, text = self._file(), one_line(action.text)
        try:
            data = file.read_bytes() if file.exists() else b""
            now = Try(
                key=key, words=digest(str(file), _bare(text)), size=len(data),
                copies=_copies(data, text),
            )  # fmt: skip
            tries = self._earlier()
            tried = next((one for one in tries if again and one.key == key), None)
            rest = _unwritten(data, tried.size, text, file) if tried else b""
            if not rest and not (tried and now.copies > tried.copies):
                if b"\0" in data or data.decode(errors="ignore").encode() != data:
                    raise ServiceError(f"{self._name} is not UTF-8 text; save the file as UTF-8")
                self._note(now, tries)
                rest = _addition(data, text, file)
            if rest:
                _append(file, rest)
        except OSError as error:
            raise ServiceError(f"nothing was added to {self._name}: {error.strerror}") from None
        return Done(f"Added to {self._name}.", self._name)

    def _file(self) -> Path:
        try:
            file = Path(os.path.realpath(self._path))
            size = file.stat().st_size if file.exists() else 0
        except (OSError, ValueError) as error:
            raise ServiceError(f"{self._name} can't be opened: {error}") from None
        if file.suffix.lower() not in _BULLETS or (file.exists() and not file.is_file()):
            raise ServiceError(f"{self._name} does not lead to a .md, .txt or .org file")
        if size > LARGEST:
            raise ServiceError(f"{self._name} is larger than the limit of {LARGEST // 10**6} MB")
        return file

    def _earlier(self) -> tuple[Try, ...]:
        try:
            return Tries.load(self._tries).tries if self._tries.exists() else ()
        except ValueError:
            raise ServiceError(f"{TRIES} is damaged or from a newer version; delete it") from None

    def _note(self, now: Try, tries: tuple[Try, ...]) -> None:
        """A try that left no line is forgotten, or it would take this one's line for its own."""
        kept = [
            one for one in tries
            if one.key != now.key and (one.words != now.words or one.copies < now.copies)
        ]  # fmt: skip
        Tries(tries=(*kept[-_REMEMBERED:], now)).save(self._tries)


def located(root: Path, given: str) -> Path:
    """A path of the settings. `Path.expanduser` would raise for `~nobody`."""
    return root / os.path.expanduser(given)  # noqa: PTH111


def one_line(text: str) -> str:
    """Words for a line of a file. Raises ServiceError if there are none."""
    if line := " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split()):
        return line
    raise ServiceError("there is no text to write")


def _bare(line: str) -> str:
    return _MARKS.sub("", line).strip()


def _copies(data: bytes, text: str) -> int:
    """One that was ticked off meanwhile counts too."""
    lines, bare = data.decode("utf-8-sig", "replace").splitlines(), _bare(text)
    return sum(_bare(line) == bare for line in lines if bare in line)


def _addition(data: bytes, text: str, file: Path) -> bytes:
    """The line, with the file's own line end and the bullet or box of its last line."""
    end = "\r\n" if b"\r\n" in data else "\n"
    before = data.decode("utf-8-sig", "replace")
    bullet = _BULLETS[file.suffix.lower()]
    if last := re.match(r"([-*+] )(\[.\] )?", before.rstrip().rpartition("\n")[2]):
        bullet = last[1] + "[ ] " * bool(last[2])
    start = end if before and not before.endswith("\n") else ""
    return f"{start}{bullet}{text.removeprefix(bullet)}{end}".encode()


def _unwritten(data: bytes, size: int, text: str, file: Path) -> bytes:
    """The rest of the line, if the file ends in the middle of it."""
    whole, begun = _addition(data[:size], text, file), data[size:]
    return whole[len(begun) :] if begun and whole.startswith(begun) else b""


def _append(file: Path, line: bytes) -> None:
    """In place, so that links, mode and another program's lines all stay."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("ab", buffering=0) as opened:
        size, written = os.fstat(opened.fileno()).st_size, 0
        try:
            while written < len(line):
                written += opened.write(line[written:])
        except OSError:
            if os.fstat(opened.fileno()).st_size == size + written:
                opened.truncate(size)
            raise
        os.fsync(opened.fileno())
