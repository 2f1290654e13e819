"""Notices a change to anything that a build reads.

Each folder is watched on its own. A recursive watch would also cover `build/` and `.git/`.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from threading import Event, Thread

from watchfiles import watch

from coursemake.core.errors import InputError
from coursemake.sources import formats, images, notices, order
from coursemake.workflow.discovery import OVERLAYS
from coursemake.workflow.models import personal_settings
from coursemake.workflow.settings import course_settings
from coursemake.workflow.tasks import Tasks

STILL_MS = 25
"""How long files must lie still. One save can be a rename, a write and a removal."""
_WRITTEN = ("build", "state", "replies")
_READ = ("policies", "prompts", "domains", "signoffs", "tasks", "rules")
_NOTES = (*formats.SUFFIXES, *OVERLAYS)
_NO_SOURCES = re.compile(r"\..*|node_modules|__pycache__|site-packages")
_SCRATCH = re.compile(r"[.#].*|~\$.*|4913|.*(?:~|___|\.(?:sw.|tmp|bak|crswap)(?:\..*)?)")
"""What editors keep beside a file."""


class Saves:
    """Calls `saved`, from a thread of its own, with the paths of each change."""

    def __init__(self, root: Path, saved: Callable[[set[Path]], None]) -> None:
        self.cited: set[str] = set()
        """The names of the files that overlays cite, which may lie anywhere in the course."""
        self._root, self._saved = root, saved
        self._notes = [root / "topics"]
        self._whole = [root / name for name in _READ]
        """The folders in which a file of any kind counts."""
        self._folders: set[Path] = set()
        self._is_stale, self._stop = True, Event()

    def follow(self) -> None:
        """Watch the folders as they are now. No change that comes after this call is missed."""
        root = self._root
        with suppress(InputError, ValueError):  # The build tells it, and the last places stay.
            settings = course_settings(root)
            written = ("topics", *settings.topics, *settings.references)
            self._notes = [_real(root, name) for name in written]
            self._whole = [*(_real(root, name) for name in _READ), *Tasks(root).repos]
        while (found := set(self._walk())) != self._folders or self._is_stale:
            self._is_stale = False
            try:
                self._start(found)
            except FileNotFoundError:
                self._is_stale = True

    def close(self) -> None:
        """Watch no more."""
        self._stop.set()

    def _walk(self) -> Iterator[Path]:
        written = [self._root / name for name in _WRITTEN]
        tops = {self._root, *self._notes, *self._whole}
        for top in tops:
            # A file is replaced when it is saved, and a folder may come later.
            if top != self._root:
                yield from islice(filter(os.path.isdir, top.parents), 1)
            for folder, inner, _ in os.walk(top):
                yield (here := Path(folder))
                plain = (here / name for name in inner if not _NO_SOURCES.fullmatch(name))
                inner[:] = [one.name for one in plain if one not in tops and one not in written]
        if personal_settings().parent.is_dir():
            yield personal_settings().parent

    def _start(self, folders: set[Path]) -> None:
        stop = Event()
        changes = watch(
            *folders, watch_filter=None, recursive=False, ignore_permission_denied=True,
            step=STILL_MS, debounce=500, rust_timeout=STILL_MS, yield_on_timeout=True,
            stop_event=stop,
        )  # fmt: skip
        first = next(changes)  # Only this begins the watch.
        self._stop.set()
        self._folders, self._stop = folders, stop

        def listen() -> None:
            for batch in chain([first], changes):
                if paths := set(filter(self._counts, (Path(name) for _, name in batch))):
                    self._is_stale |= not paths.isdisjoint(folders)
                    self._saved(paths)

        Thread(target=listen, daemon=True).start()

    def _counts(self, path: Path) -> bool:
        """A stray file does not, so a log of this command's output starts no rebuild."""
        root, suffix = self._root, path.suffix.lower()
        places = (root, *self._notes, *self._whole)
        if path == personal_settings() or any(place.is_relative_to(path) for place in places):
            return True
        is_written = any(path.is_relative_to(root / name) for name in _WRITTEN)
        if is_written or _SCRATCH.fullmatch(path.name) or _NO_SOURCES.fullmatch(path.name):
            return False
        if any(map(path.is_relative_to, self._whole)):
            return True
        is_among_notes = any(map(path.is_relative_to, self._notes))
        if is_among_notes and (suffix in _NOTES or order.is_contents(path)):
            return True
        return (is_among_notes or path.is_relative_to(root)) and (
            suffix in images.SUFFIXES
            or path.name in ("course.yaml", "course.yml", *self.cited)
            or notices.is_notice(path.name)
            or path in self._folders
            or os.path.isdir(path)  # noqa: PTH112 (never raises)
        )


def _real(root: Path, written: str) -> Path:
    return Path(os.path.realpath(root / os.path.expanduser(written.replace("\\", "/"))))  # noqa: PTH111
