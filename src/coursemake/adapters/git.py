"""A disposable copy of a repository, whose states are Git trees.

Git is never pointed at the working folder. Files are read here and stored as Git's objects, so
nothing that a command leaves there is taken for a setting.
"""

import hashlib
import os
import re
import stat
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from coursemake.adapters.folders import temporary, too_deep, vacate, walk
from coursemake.adapters.git_files import NEVER, Ignoring, git, make_store, working_files
from coursemake.core.errors import GateError, InputError
from coursemake.core.ports import Workspace

MAX_FILES = 50_000
MAX_FILE_MB = 50
MAX_TOTAL_MB = 500
FILE, PROGRAM, LINK, TREE = "100644", "100755", "120000", "40000"
_GIT_HEADER = re.compile(rb"(?m)^(?:diff --git |index |(?:new|deleted) file mode 100644).*\n")


class _Entry(NamedTuple):
    mode: str
    id: str
    whole: bool = True
    """False if it is past a limit, and a note stands for it."""


@contextmanager
def workspace(repo: Path, left_out: Sequence[str] = ()) -> Iterator[Workspace]:
    """A copy of the working files as they are now, less the ignored and the `left_out` folders."""
    with temporary() as own:
        yield _Workspace(repo.resolve(), left_out, own)


def repo_digest(repo: Path, left_out: Sequence[str] = ()) -> str:
    """The id of the tree that a workspace would start from."""
    with temporary() as own:
        objects = _Objects(None)
        return objects.tree(_original(repo.resolve(), left_out, make_store(own), objects))


class _Objects(NamedTuple):
    """Git's loose objects. With no store, only their ids are computed."""

    store: Path | None

    def put(self, kind: bytes, data: bytes) -> str:
        whole = b"%b %d\0%b" % (kind, len(data), data)
        name = hashlib.sha1(whole, usedforsecurity=False).hexdigest()
        if self.store and not (file := self._file(name)).exists():
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(zlib.compress(whole, 1))
        return name

    def get(self, name: str) -> bytes:
        return zlib.decompress(self._file(name).read_bytes()).partition(b"\0")[2]

    def blob(self, file: Path, status: os.stat_result) -> _Entry:
        if stat.S_ISLNK(status.st_mode):
            target = os.readlink(bytes(file))  # noqa: PTH115  A Path would respell it.
            return _Entry(LINK, self.put(b"blob", target))
        mode = PROGRAM if status.st_mode & stat.S_IXUSR else FILE
        return _Entry(mode, self.put(b"blob", file.read_bytes()))

    def tree(self, entries: dict[str, _Entry]) -> str:
        rows: dict[bytes, _Entry] = {}
        folders: dict[str, dict[str, _Entry]] = {}
        for path, entry in entries.items():
            name, _, rest = path.partition("/")
            if rest:
                folders.setdefault(name, {})[rest] = entry
            else:
                rows[os.fsencode(name)] = entry
        for name, inner in folders.items():  # Git sorts a folder as if its name ended in a slash.
            rows[os.fsencode(f"{name}/")] = _Entry(TREE, self.tree(inner))
        lines = (
            b"%b %b\0%b" % (row.mode.encode(), name.rstrip(b"/"), bytes.fromhex(row.id))
            for name, row in sorted(rows.items())
        )
        return self.put(b"tree", b"".join(lines))

    def _file(self, name: str) -> Path:
        assert self.store
        return self.store / "objects" / name[:2] / name[2:]


def _original(
    repo: Path, left_out: Sequence[str], store: Path, objects: _Objects
) -> dict[str, _Entry]:
    if not repo.is_dir():
        raise InputError(f"{repo}: there is no such folder")
    advice = "name what the task does not need in .gitignore"
    try:
        files, total = {}, 0
        for path, status in working_files(repo, store, left_out):
            files[path] = status
            total += status.st_size
            if status.st_size > MAX_FILE_MB << 20:
                raise InputError(f"{repo / path}: it is over {MAX_FILE_MB} MB; {advice}")
            if too_deep(path):
                raise InputError(f"{repo / path}: it is nested too deep; {advice}")
            if len(files) > MAX_FILES or total > MAX_TOTAL_MB << 20:
                raise InputError(f"{repo}: over {MAX_FILES:,} files or {MAX_TOTAL_MB} MB; {advice}")
        return {path: objects.blob(repo / path, status) for path, status in files.items()}
    except OSError as error:
        raise InputError(f"{error.filename or repo}: {error.strerror}") from None


class _Workspace:
    def __init__(self, repo: Path, left_out: Sequence[str], own: Path) -> None:
        self._store = make_store(own / "store")
        self._objects = _Objects(self._store)
        self._trees: dict[str, dict[str, _Entry]] = {}
        self._out = tuple(f"{folder.strip('/')}/" for folder in left_out)
        self.start = self._keep(_original(repo, left_out, self._store, self._objects))
        self._ignoring = Ignoring(repo, self.names(self.start), self._store, own / "rules")
        self.folder = self._fill(own / "repo", self.start)

    def names(self, tree: str) -> list[str]:
        return sorted(self._trees[tree])

    def read(self, tree: str, path: str) -> bytes:
        entry = self._trees[tree].get(path)
        return self._objects.get(entry.id) if entry else b""

    def snapshot(self) -> str:
        first = self._trees[self.start]
        found = dict(walk(self.folder, NEVER))
        ignored = self._ignored([path for path in found if path not in first])
        entries: dict[str, _Entry] = {}
        room = MAX_TOTAL_MB << 20
        for path in sorted(found.keys() - ignored, key=lambda path: (path not in first, path)):
            status = found[path]
            large = status.st_size > min(room, MAX_FILE_MB << 20) or len(entries) >= MAX_FILES
            if large or stat.S_ISDIR(status.st_mode):
                note = self._objects.put(b"blob", b"This is past the limits on size.\n")
                entries[path] = _Entry(FILE, note, whole=False)
            else:
                room -= status.st_size
                entries[path] = self._objects.blob(self.folder / path, status)
        return self._keep(entries)

    def changed(self, old: str, new: str) -> list[str]:
        return sorted({path for path, _ in self._trees[old].items() ^ self._trees[new].items()})

    def unfit(self, tree: str) -> list[str]:
        return sorted(
            p for p, one in self._trees[tree].items() if one.mode == LINK or not one.whole
        )

    def ignored(self, path: str) -> bool:
        cache = bool(NEVER & set(path.casefold().split("/")))
        return cache or (path not in self._trees[self.start] and bool(self._ignored([path])))

    def patch(self, tree: str) -> bytes:
        prefix = self._ignoring.prefix
        patch = self._difference(tree, "")
        if not prefix:
            return patch
        # Within a larger repository, `git apply` takes the paths under Git's own headers from the
        # top, and passes over them in silence. A plain diff's paths are taken from where it runs.
        plain = _GIT_HEADER.sub(b"", patch)
        parts = re.split(rb"(?m)^diff --git .*\n", patch)[1:]
        if all(_GIT_HEADER.sub(b"", part).startswith(b"--- ") for part in parts):
            return plain
        return self._difference(tree, prefix)

    def restore(self, tree: str, paths: Sequence[str]) -> None:
        entries = self._trees[tree]
        for path in sorted(paths, key=entries.__contains__):
            if path in entries:
                self._write(vacate(self.folder, path, make=True), entries[path])
            elif vacate(self.folder, path, make=False):
                with suppress(OSError):  # An empty folder would still be a package to Python.
                    for parent in Path(path).parents[:-1]:
                        (self.folder / parent).rmdir()

    @contextmanager
    def copy(self, tree: str) -> Iterator[Path]:
        with temporary() as own:
            yield self._fill(own / "repo", tree)

    def _difference(self, tree: str, prefix: str) -> bytes:
        command = ["--git-dir=.", "-c", "core.bare=true", "diff-tree", "-p", "--binary"]
        command += [f"--src-prefix=a/{prefix}", f"--dst-prefix=b/{prefix}", "--full-index"]
        patch = git(self._store, *command, self.start, tree, own=True)
        if patch is None:
            raise GateError("Git could not compute the patch")
        return patch

    def _ignored(self, paths: Sequence[str]) -> set[str]:
        return self._ignoring(paths) | {path for path in paths if path.startswith(self._out)}

    def _keep(self, entries: dict[str, _Entry]) -> str:
        tree = self._objects.tree(entries)
        self._trees[tree] = entries
        return tree

    def _fill(self, folder: Path, tree: str) -> Path:
        folder.mkdir()
        for path, entry in self._trees[tree].items():
            self._write(vacate(folder, path, make=True), entry)
        return folder

    def _write(self, file: Path | None, entry: _Entry) -> None:
        assert file
        data = self._objects.get(entry.id)
        if entry.mode == LINK:
            file.symlink_to(os.fsdecode(data))
        else:
            file.write_bytes(data)
            file.chmod(0o755 if entry.mode == PROGRAM else 0o644)
