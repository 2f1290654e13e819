"""Walking, writing and removing in folders that untrusted code has written to."""

import errno
import os
import shutil
import stat
import subprocess
import tempfile
import weakref
from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path

MAX_DEPTH = 60
MAX_PATH = 700
LEAST_ROOM = 1_000_000


@contextmanager
def temporary() -> Iterator[Path]:
    """A private folder that is removed afterwards, whatever it then holds."""
    folder = Path(tempfile.mkdtemp(prefix="coursemake-")).resolve()
    cleanup = weakref.finalize(temporary, remove, folder)  # Ctrl-C can leave a thread behind.
    try:
        yield folder
    finally:
        cleanup()


def check_room(folder: Path | str) -> None:
    """After code has run here. On a full disk its failure says nothing of the code."""
    if shutil.disk_usage(folder).free < LEAST_ROOM:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), tempfile.gettempdir())


def remove(path: Path) -> None:
    """Remove a file, a link or a folder, if there is one."""
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    try:
        shutil.rmtree(path)
    except (OSError, RecursionError):  # It is locked, or nested deeper than Python can follow.
        for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
            subprocess.run([*command, str(path)], capture_output=True)


def walk(folder: Path, skipped: Container[str]) -> Iterator[tuple[str, os.stat_result]]:
    """Every file and link, and each folder that lies too deep to enter.

    What was made unreadable is unlocked. Pipes and sockets are removed: reading one would hang.
    """
    folder.chmod(0o700)
    waiting = [""]
    while waiting:
        within = waiting.pop()
        for entry in list(os.scandir(folder / within)):
            if entry.name.casefold() in skipped:
                continue
            path, status = within + entry.name, entry.stat(follow_symlinks=False)
            needed = {stat.S_IFDIR: 0o700, stat.S_IFREG: 0o600}.get(stat.S_IFMT(status.st_mode), 0)
            if status.st_mode & needed != needed:
                Path(entry).chmod(stat.S_IMODE(status.st_mode) | needed)
            if not needed and not entry.is_symlink():
                Path(entry).unlink()
            elif stat.S_ISDIR(status.st_mode) and not too_deep(path):
                waiting.append(f"{path}/")
            else:
                yield path, status


def too_deep(path: str) -> bool:
    """Whether a folder is past the limits on nesting."""
    return path.count("/") >= MAX_DEPTH or len(os.fsencode(path)) > MAX_PATH


def vacate(folder: Path, path: str, *, make: bool) -> Path | None:
    """Remove what is at a path, following no link. With `make`, real folders then lead to it."""
    *parents, name = path.split("/")
    if {"", ".", ".."} & {*parents, name}:
        raise ValueError(f"{path!r} is not a path within the folder")
    for part in parents:
        folder /= part
        if folder.is_symlink() or not folder.is_dir():
            if not make:
                return None
            remove(folder)
            folder.mkdir()
        elif not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
            folder.chmod(0o700)
    remove(folder / name)
    return folder / name
