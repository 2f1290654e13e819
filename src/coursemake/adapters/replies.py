"""Replies kept by the address of their request, so that a rebuild calls nothing."""

import threading
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from coursemake.core import faults, files
from coursemake.core.contract import Stored
from coursemake.core.errors import InputError
from coursemake.core.model import Model, ProviderError, Reply, Request, Traits
from coursemake.core.redaction import hide_own, throughout

MAX_BYTES = 20_000_000
_writing = threading.Lock()


class Addressed(Stored):
    """A file whose name is its address."""

    is_kept = True

    address: str


Kept = TypeVar("Kept", bound=Addressed)


class Recording(Addressed):
    """One reply of a model. The request is not kept."""

    address: str
    """A digest of the model's name, its effort and the request. It is also the file's name."""
    model: str
    effort: str = ""
    reply: Reply
    refusal: str = ""
    """Why no reply came, where the rest of a cascade was built on that failure."""


class Recorded:
    """A model whose replies are kept in a folder.

    With `replay` it answers from the folder when it can, and writes each new reply at once.
    Without, it always asks, and holds the replies until `keep`.
    """

    def __init__(self, model: Model, folder: Path, *, replay: bool = True) -> None:
        self.effort: str = getattr(model, "effort", "")
        self.clock = getattr(model, "clock", None)
        self._model, self._folder, self._replay = model, folder, replay
        self._held: dict[Path, Recording] = {}

    @property
    def name(self) -> str:
        """The model's."""
        return self._model.name

    @property
    def traits(self) -> Traits:
        """The model's."""
        return self._model.traits

    def __call__(self, request: Request, seconds: float) -> Reply:
        """Answer. A new reply is given as it is stored, so that a replay takes the same course."""
        path = self._path(request.address, request.shape)
        if self._replay and path.exists():
            return self._read(path).replace(recorded=True)
        try:
            said = self._model(request, seconds)
        except ProviderError as error:
            if error.passing or not self._replay:
                raise
            missed = f"{self._folder.name}/ has no recorded reply to this request"
            raise ProviderError(f"{missed}, and {error}") from None
        reply = Reply.model_validate(throughout(said.model_dump(mode="json"), hide_own))
        recording = Recording(address=path.stem, model=self.name, effort=self.effort, reply=reply)
        with _writing:
            if not self._replay:
                self._held[path] = recording
            elif path.exists():  # Another job asked the same, and its reply stands.
                return self._read(path).replace(usage=reply.usage)
            else:
                recording.save(path)
        return reply

    def refused(self, address: str, reason: str) -> None:
        """Hold, until `keep`, that the request with this address failed."""
        path = self._path(address, None)
        self._held[path] = Recording(
            address=path.stem, model=self.name, effort=self.effort, reply=Reply(), refusal=reason
        )

    def keep(self) -> None:
        """Write the replies that are held, over any older ones."""
        with _writing:
            for path, recording in self._held.items():
                recording.save(path)
            self._held.clear()

    def _path(self, address: str, shape: object) -> Path:
        name = files.digest(self.name, self.effort, address, shape)
        return self._folder / name[:2] / f"{name}.json"

    def _read(self, path: Path) -> Reply:
        recording = read_recorded(Recording, "reply", path, self._folder)
        if recording.refusal:
            raise ProviderError(recording.refusal)
        return recording.reply


def read_recorded(kind: type[Kept], noun: str, path: Path, folder: Path) -> Kept:
    """A file in the folder of replies, whose name is its address."""
    name = path.relative_to(folder.parent).as_posix()
    cure = "Restore it from version control, or delete it to ask the model again."
    if not path.is_file() or path.stat().st_size > MAX_BYTES:
        raise InputError(f"{name}: not a file of at most {MAX_BYTES:,} bytes. {cure}")
    try:
        recorded = kind.model_validate_json(files.decode(path.read_bytes(), name))
    except ValidationError as error:
        if error.errors()[0]["loc"] == ("format",):
            raise InputError(f"{name}: its format needs a newer Coursemake") from None
        fault = faults.first(error)
        raise InputError(f"{name}: this recorded {noun} is damaged ({fault}). {cure}") from None
    if recorded.address != path.stem:
        raise InputError(f"{name}: this {noun} belongs to another request. {cure}")
    return recorded
