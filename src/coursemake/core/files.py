"""Digests, packaged resources, and reading and writing files."""

import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from coursemake.core.errors import InputError

PACKAGE = Path(__file__).parent.parent
PARTIAL = ".partial"


def digest(*values: object) -> str:
    """A hash of bytes, or of anything that JSON can hold."""
    hashed = hashlib.sha256()
    for value in values:
        data = value if isinstance(value, bytes) else json.dumps(value, sort_keys=True).encode()
        hashed.update(b"%d:" % len(data))
        hashed.update(data)
    return hashed.hexdigest()[:32]


def resource(name: str) -> Path:
    """A file or folder of the package. Pass a literal: fingerprints find resources by this call."""
    return PACKAGE / name


def shipped(name: str) -> Path:
    """A file of the workflow: inside the package in a wheel, at the root in a checkout."""
    bundled = PACKAGE / "bundle"
    return (bundled if bundled.is_dir() else PACKAGE.parent.parent) / name


def decode(data: bytes, name: str) -> str:
    """The text of a user's file, with Unix line ends."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name}:{line}: this is not UTF-8 text; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write(path: Path | str, content: str | bytes) -> None:
    """Replace a file atomically: a reader sees the old bytes or the new ones."""
    with _replacing(Path(path)) as partial:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)


def keep(path: Path | str, content: str | bytes) -> None:
    """The same for a file that no build can make again, so it is on the disk before it counts.

    A link to it and its permissions stay.
    """
    path = Path(os.path.realpath(path))
    with _replacing(path) as partial, partial.open("wb") as file:
        with suppress(FileNotFoundError):
            shutil.copymode(path, partial)
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}{PARTIAL}")
    try:
        yield partial
        partial.replace(path)
    except OSError as error:
        if error.errno:
            error.filename = str(path)
        raise
    finally:
        partial.unlink(missing_ok=True)
