"""One repository of the Hugging Face hub, at one commit."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import httpx2
import huggingface_hub as hub
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from tqdm import tqdm  # type: ignore[import-untyped]

from coursemake.core.errors import GateError, InputError

Bar: Any = partial(tqdm, unit="B", unit_scale=True, mininterval=1)
"""Unlike the hub's own, it shows in a log too."""


class RefusedError(InputError):
    """The hub answered that a repository or a file is not there, or not for this user."""


class Repository:
    """Its list of files is fetched at once, and the files on demand."""

    def __init__(self, name: str) -> None:
        self.name = name
        with self._asking():
            info = hub.model_info(name, files_metadata=True, timeout=30)
        self.revision = info.sha or "main"
        self.sizes = {file.rfilename: file.size for file in info.siblings or ()}

    def missing(self, file: str) -> int:
        """The bytes that a download of this file would add to the hub's cache."""
        if isinstance(hub.try_to_load_from_cache(self.name, file, revision=self.revision), str):
            return 0
        return self.size(file)

    def size(self, file: str) -> int:
        """In bytes. A mirror may leave sizes out of its list."""
        with self._asking():
            url = hub.hf_hub_url(self.name, file, revision=self.revision)
            return self.sizes[file] or hub.get_hf_file_metadata(url).size or 0

    def download(self, file: str, into: Path | None = None) -> Path:
        """Fetch a file with a progress bar, into a folder or else the hub's cache."""
        with self._asking():
            path = hub.hf_hub_download(
                self.name, file, revision=self.revision, local_dir=into, tqdm_class=Bar
            )
        return Path(path)

    def settings(self, file: str) -> dict[str, Any]:
        """The content of a JSON file."""
        if file not in self.sizes:
            raise InputError(f"it has no {file}")
        return dict(json.loads(self.download(file).read_bytes()))

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except HFValidationError:
            message = f"{self.name}: this is neither a hub's name (owner/model) nor a .gguf file"
            raise InputError(message) from None
        except HfHubHTTPError as error:
            status = error.response.status_code
            if status in (401, 403, 404):
                raise RefusedError(f"the hub does not serve {self.name} (HTTP {status})") from None
            raise GateError(f"the hub failed on {self.name} (HTTP {status}); try again") from None
        except (httpx2.HTTPError, ConnectionError, hub.errors.LocalEntryNotFoundError) as error:
            raise GateError(f"the hub can't be reached for {self.name}: {error}") from None
