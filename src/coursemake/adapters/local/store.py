"""The names of local models, and the folder that holds the pulled ones."""

import os
import shlex
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import ValidationError

from coursemake.core import files
from coursemake.core.contract import Stored

DEFAULT = "ibm-granite/granite-3.3-2b-instruct"
"""What `local` means. Recorded replies are addressed by name, so this never changes."""
WEIGHTS = "model.gguf"
RECORD = "record.json"


class Pulled(Stored):
    """A local model that is ready to serve."""

    name: str
    """As `--model` takes it."""
    source: str
    """The hub's repository that it came from, or the user's file."""
    revision: str = ""
    """The repository's commit."""
    how: Literal["downloaded", "converted", "file"]
    quantisation: str
    size: int
    """In bytes."""

    @property
    def path(self) -> Path:
        """The GGUF file."""
        return Path(self.source) if self.how == "file" else place(self.name) / WEIGHTS


def missing_extra() -> str | None:
    """What to do, if the libraries that a local model needs are not installed."""
    if all(map(find_spec, ("xllamacpp", "gguf", "huggingface_hub"))):
        return None
    return "a local model needs the `local` extra: run `pip install '.[local]'` in the clone"


def source_of(name: str) -> str | Path:
    """The repository or the file that a name stands for. The prefix `local/` is optional."""
    source = DEFAULT if name == "local" else name.removeprefix("local/")
    if source.lower().endswith(".gguf"):
        return Path(os.path.expanduser(source)).absolute()  # noqa: PTH111 (which can raise)
    return source


def canonical(name: str) -> str:
    """The one name of a model, however it was written."""
    source = source_of(name)
    return "local" if str(source).lower() == DEFAULT else f"local/{source}"


def pull_command(name: str) -> str:
    """The command that fetches a model."""
    argument = "" if canonical(name) == "local" else f" {shlex.quote(str(source_of(name)))}"
    return f"coursemake model pull{argument}"


def folder() -> Path:
    """Where all pulled models lie."""
    return platformdirs.user_data_path("coursemake") / "models"


def place(name: str) -> Path:
    """The folder of one model. The hub ignores the case of names, and file systems may not."""
    source = source_of(name)
    key = source.lower() if isinstance(source, str) else str(source)
    label = "".join(c if c.isascii() and c.isalnum() else "-" for c in Path(key).name)
    return folder() / f"{label[:60]}-{files.digest(key)[:8]}"


def find(name: str) -> Pulled | None:
    """A model's record, if it is pulled and whole."""
    return _whole(place(name) / RECORD)


def pulled() -> list[Pulled]:
    """Every model that is pulled and whole, by name."""
    records = (path for path in folder().glob(f"*/{RECORD}") if path.parent.name[0] != ".")
    return sorted(filter(None, map(_whole, records)), key=lambda model: model.name)


def _whole(record: Path) -> Pulled | None:
    try:
        model = Pulled.load(record)
        return model if model.path.stat().st_size == model.size else None
    except (OSError, ValidationError):
        return None
