"""Files under one folder, which a command may be changing at the same moment.

Each step of a path is opened from the one before it and follows no link, so a link that is swapped
in after a check is still not followed.
"""

import errno
import os
import re
import stat
import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from coursemake.adapters.folders import too_deep
from coursemake.core.files import PARTIAL
from coursemake.host.runtime.base import RefusedError
from coursemake.host.runtime.requests import FILE_BYTES
from coursemake.host.runtime.results import FolderEntry, ListResult

MAX_ENTRIES = 5000
_STATUS = {errno.ENOENT: 404, errno.EACCES: 403, errno.ENOSPC: 507, errno.EDQUOT: 507}


def steps(path: str) -> list[str]:
    """The names that lead from the root to a path."""
    if re.search(r"[\x00-\x1f\x7f]", path):
        raise RefusedError(422, "A path can't hold a NUL or another control character.")
    names = [name for name in path.split("/") if name not in ("", ".")]
    if path.startswith("/") or ".." in names:
        advice = "Give a path from the root, with no `..` and no `/` at its start."
        raise RefusedError(403, f"{path} may lead outside the root. {advice}")
    if too_deep("/".join(names)):
        raise RefusedError(422, "The path is too long, or nested too deep.")
    return names


@dataclass(frozen=True)
class Root:
    """The one folder that requests can reach."""

    folder: Path

    def require_folder(self, path: str) -> None:
        """Refuse what is not a real folder of the root."""
        with self._entered(path, steps(path)):
            pass

    def listing(self, path: str) -> ListResult:
        """What a folder holds."""
        entries = []
        with self._entered(path, steps(path)) as folder, os.scandir(folder) as found:
            for one in islice(found, MAX_ENTRIES):
                with suppress(FileNotFoundError):
                    entries.append(_entry(one.name, one.stat(follow_symlinks=False)))
            more = next(found, None) is not None
        entries.sort(key=lambda one: one.name)
        return ListResult(path=path or ".", entries=entries, truncated=more)

    def read(self, path: str) -> bytes:
        """The bytes of an ordinary file."""
        *parents, name = steps(path) or ["."]
        with self._entered(path, parents) as folder:
            _require_file(path, os.lstat(name, dir_fd=folder))
            # It may have become a pipe since, and opening one would wait for a writer.
            flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
            with ExitStack() as stack:
                stack.callback(os.close, opened := os.open(name, flags, dir_fd=folder))
                _require_file(path, os.fstat(opened))
                file = stack.enter_context(os.fdopen(opened, "rb", closefd=False))
                return _fitting(path, file.read(FILE_BYTES + 1))

    def write(self, path: str, data: bytes) -> None:
        """Replace a file atomically. It keeps its permissions."""
        *parents, name = steps(path) or ["."]
        if path.endswith("/"):
            raise RefusedError(422, f"{path} names a folder, not a file.")
        _fitting(path, data)
        with self._entered(path, parents, make=True) as folder:
            mode = 0o644
            with suppress(FileNotFoundError):
                _require_file(path, old := os.lstat(name, dir_fd=folder))
                mode = old.st_mode & 0o777
            partial = f".{uuid.uuid4().hex}{PARTIAL}"
            opened = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, dir_fd=folder)
            try:
                with os.fdopen(opened, "wb") as file:
                    os.fchmod(opened, mode)
                    file.write(data)
                os.replace(partial, name, src_dir_fd=folder, dst_dir_fd=folder)
            finally:
                with suppress(FileNotFoundError):
                    os.unlink(partial, dir_fd=folder)

    @contextmanager
    def _entered(self, path: str, names: Sequence[str], *, make: bool = False) -> Iterator[int]:
        """An open folder. An error of the system is told without this machine's paths."""
        flags = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW
        try:
            if not os.access(self.folder, os.R_OK | os.X_OK):
                self.folder.chmod(0o700)  # A command locked it, and none could start to undo that.
            with ExitStack() as stack:
                stack.callback(os.close, folder := os.open(self.folder, flags))
                for name in names:
                    if make:
                        with suppress(FileExistsError):
                            os.mkdir(name, dir_fd=folder)
                    _refuse_link(path, os.lstat(name, dir_fd=folder))
                    stack.callback(os.close, folder := os.open(name, flags, dir_fd=folder))
                yield folder
        except OSError as error:
            status = _STATUS.get(error.errno or 0, 422)
            raise RefusedError(status, f"{path} can't be used: {error.strerror}.") from None


def _entry(name: str, status: os.stat_result) -> FolderEntry:
    name = os.fsencode(name).decode(errors="replace")
    match stat.S_IFMT(status.st_mode):
        case stat.S_IFREG:
            return FolderEntry(name=name, kind="file", size=status.st_size)
        case stat.S_IFDIR:
            return FolderEntry(name=name, kind="folder", size=None)
    return FolderEntry(
        name=name, kind="link" if stat.S_ISLNK(status.st_mode) else "other", size=None
    )


def _refuse_link(path: str, status: os.stat_result) -> None:
    if stat.S_ISLNK(status.st_mode):
        raise RefusedError(403, f"{path} goes through a link, which may lead outside the root.")


def _require_file(path: str, status: os.stat_result) -> None:
    _refuse_link(path, status)
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe, a socket or a device"
        raise RefusedError(422, f"{path} is {kind}, not a file.")


def _fitting(path: str, data: bytes) -> bytes:
    if len(data) > FILE_BYTES:
        raise RefusedError(413, f"{path} is over the limit of {FILE_BYTES:,} bytes for a file.")
    return data
