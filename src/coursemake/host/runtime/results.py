"""What a runtime answers."""

from typing import Literal

from coursemake.core.contract import Contract
from coursemake.host.runtime.requests import Encoding

Mode = Literal["browser", "host", "remote", "cloud"]


class RuntimeLimits(Contract):
    """What `--host` allows."""

    file_bytes: int
    seconds: int
    output_characters: int
    memory_mb: int
    commands_at_once: int


class RuntimeConfig(Contract):
    """Where a learner's code runs."""

    mode: Mode
    runs_code: bool
    """Whether this server runs it or passes it on."""
    description: str
    """The mode, in a sentence to show."""
    operations: tuple[str, ...]
    """Those that this mode takes."""
    url: str | None = None
    """The server that requests are passed to."""
    limits: RuntimeLimits | None = None


class PingResult(Contract):
    """The runtime is there."""

    mode: Mode
    upstream: Mode | None = None
    """The mode of the server that the ping was passed to."""


class ExecResult(Contract):
    """What a command did."""

    exit_code: int | None
    """Null if a limit stopped it."""
    output: str
    """Both streams. A long output keeps its start and its end."""
    stopped: str | None
    """Why there is no exit code."""


class FolderEntry(Contract):
    """One name in a folder."""

    name: str
    kind: Literal["file", "folder", "link", "other"]
    size: int | None
    """The bytes of a file."""


class ListResult(Contract):
    """A folder's entries, by name."""

    path: str
    entries: list[FolderEntry]
    truncated: bool


class ReadResult(Contract):
    """A whole file."""

    path: str
    content: str
    encoding: Encoding
    size: int


class WriteResult(Contract):
    """The file as it now is."""

    path: str
    size: int


class EditResult(WriteResult):
    """The file as it now is, and what changed."""

    diff: str


class DiffResult(Contract):
    """A unified diff, which is empty if the two sides are the same."""

    diff: str
    added: int
    removed: int


class Refusal(Contract):
    """Why a request was not carried out."""

    detail: str


Result = PingResult | ExecResult | ListResult | ReadResult | WriteResult | EditResult | DiffResult
