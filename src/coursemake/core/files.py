"""Digests, packaged resources, and reading and writing files."""

import hashlib
import json
import uuid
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
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}{PARTIAL}")
    try:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
