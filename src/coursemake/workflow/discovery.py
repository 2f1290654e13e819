"""Which files of a course's folders are notes, overlays, tables of contents, images and notices."""

import os
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from coursemake.core.errors import InputError
from coursemake.sources import formats, images, notices, order
from coursemake.workflow.settings import Settings

OVERLAYS = (".yaml", ".yml")
_HOUSEKEEPING = re.compile(
    r"(?:LICEN[CS]E|COPYING|COPYRIGHT|NOTICE|ORIGIN|AUTHORS|CONTRIBUT(?:ING|ORS)|CITATION|CHANGELOG"
    r"|CODE_OF_CONDUCT)(?:[-_.].*)?|(?i:licen[cs]e(?:\.\w+)?|requirements\.txt|robots\.txt"
    r"|(?:_.*|config|mkdocs|environment|course)\.ya?ml)"
)
_GENERATED = {"node_modules", "__pycache__", "__MACOSX", "_site", "_build", "_book"}
_OWN = {
    "build", "state", "signoffs", "policies", "domains", "schemas", "rules", "profiles", "tasks",
    "prompts", "replies",
}  # fmt: skip
_OTHER_NOTES = (".doc", ".ppt", ".odt", ".odp", ".rtf", ".pages", ".key", ".tex", ".rst", ".epub")


class File(NamedTuple):
    """A file, and its path from the folder of notes that it is in."""

    path: Path
    name: str


@dataclass
class Group:
    """The files that share a folder and a stem."""

    documents: list[File] = field(default_factory=list)
    """The richest format first."""
    overlays: list[File] = field(default_factory=list)


class Reference(NamedTuple):
    """An entry of `references`, and what it holds."""

    path: Path
    written: str
    where: str
    found: "Found"


@dataclass
class Found:
    """What a course's folders hold."""

    root: Path
    folders: list[Path]
    repos: Collection[Path] = ()
    """The tasks' repositories, which hold no notes."""
    apart: Collection[Path] = ()
    """The folders and files under `references`, which a walk passes by."""
    key: str = "topics"
    """The key of course.yaml that lists these folders."""
    references: list[Reference] = field(default_factory=list)
    groups: dict[PurePosixPath, Group] = field(default_factory=dict)
    contents: list[File] = field(default_factory=list)
    notices: list[File] = field(default_factory=list)
    """Licences and the like."""
    images: dict[str, Path] = field(default_factory=dict)
    """By lower-case file name, which is how a wikilink names one."""
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """Bad input that belongs to no one topic."""
    skipped: list[str] = field(default_factory=list)
    """The documents that are navigation, and no lesson."""
    twins: list[str] = field(default_factory=list)
    excluding: set[str] = field(default_factory=set)
    """The patterns of `exclude` that left something out."""

    def allows(self, path: Path) -> bool:
        """Whether a path, with its links followed, is among the course's own material."""
        real = Path(os.path.realpath(path))
        if any(
            real.is_relative_to(one) for one in self.folders if not self.root.is_relative_to(one)
        ):
            return True
        if real.is_relative_to(self.root) and real != self.root:
            first = real.relative_to(self.root).parts[0]
            return first not in ("build", "state") and not first.startswith(".")
        return any(real.is_relative_to(folder) for folder in self.folders)

    def name(self, path: Path) -> str:
        """A file's path from the folder of notes, or else from the course."""
        base = next((one for one in self.folders if path.is_relative_to(one)), self.root)
        return Path(os.path.relpath(path, base)).as_posix()


def discover(
    root: Path,
    settings: Settings,
    repos: Collection[Path] = (),
    where: Callable[[str, int], str] = lambda *_: "course.yaml",
) -> Found:
    """Walk the course's folders of notes, and its references."""
    named = [notes_folder(root, root, name, "course.yaml: topics") for name in settings.topics]
    own = [(root / "topics").resolve()] if (root / "topics").is_dir() else []
    if not (own or named or any(root.glob("tasks/*.[yY]*[lL]"))):
        raise InputError(
            f"{root} is not a course: it has no topics folder. "
            "Make one with `coursemake init DIR --from NOTES`."
        )
    places: dict[Path, tuple[str, str]] = {}
    for index, written in enumerate(settings.references):
        at = f"{where('references', index)}: references"
        places.setdefault(reference_path(root, root, written, at), (written, at))
    found = Found(root, list(dict.fromkeys([*own, *named])), repos, places)
    if root not in found.folders:
        beside = sorted(path for path in root.glob("*") if notices.is_notice(path.name))
        _visit(found, root, [path for path in beside if not path.is_dir()], settings)
    for folder in found.folders:
        _walk(found, folder, folder, settings)
    for path, (written, at) in places.items():
        found.references.append(Reference(path, written, at, _shelved(found, path, settings)))
    for pattern in settings.exclude:
        if pattern not in found.excluding:
            found.warnings.append(f"course.yaml: exclude: nothing matches {pattern!r}")
    return found


def _shelved(course: Found, place: Path, settings: Settings) -> Found:
    """What a reference holds. Its files' names start with its own, to tell them from the notes."""
    folders = [path for path in course.apart if path.is_dir()]
    found = Found(course.root, folders, course.repos, course.apart, "references")
    twice = sum(path.name == place.name for path in course.apart) > 1
    around = (one for one in (*course.folders, course.root) if place.is_relative_to(one))
    top = next(around, place.parent.parent if twice else place.parent)
    if place.is_dir():
        _walk(found, top, place, settings)
    elif place.is_file():
        _sort(found, File(place, place.relative_to(top).as_posix()))
    course.excluding |= found.excluding
    course.warnings += (one for one in found.warnings if one not in course.warnings)
    course.errors += (one for one in found.errors if one not in course.errors)
    return found


def notes_folder(root: Path, base: Path, written: str, where: str) -> Path:
    """The folder that a teacher names. It can't be one that the course at `root` writes to."""
    folder = _named(root, base, written, where)
    if not folder or not folder.is_dir():
        raise InputError(f"{where}: there is no folder {written!r}")
    return folder


def reference_path(root: Path, base: Path, written: str, where: str) -> Path:
    """The same for a reference, which may be one file."""
    path = _named(root, base, written, where)
    if not path:
        raise InputError(f"{where}: there is no folder or file {written!r}")
    return path


def _named(root: Path, base: Path, written: str, where: str) -> Path | None:
    try:
        path = (base / Path(written.replace("\\", "/")).expanduser()).resolve(strict=True)
    except (OSError, RuntimeError, ValueError):
        return None
    for own in (*_OWN, ".snakemake", ".vscode"):
        if path.is_relative_to(root / own):
            raise InputError(f"{where}: a course keeps its own files in {own}/; move the notes")
    return path


def _walk(found: Found, top: Path, folder: Path, settings: Settings) -> None:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        found.errors.append(f"{folder}: can't be read: {error.strerror}")
        return
    _visit(found, top, paths, settings)


def _visit(found: Found, top: Path, paths: list[Path], settings: Settings) -> None:
    for path in paths:
        file = File(path, path.relative_to(top).as_posix())
        excluding = {pattern for pattern in settings.exclude if _matches(file, pattern)}
        found.excluding |= excluding
        if excluding or path.name.startswith((".", "~$")) or path in found.apart:
            continue
        if not file.name.isprintable() and re.search("[\x00-\x1f\ud800-\udfff]", file.name):
            found.warnings.append(f"{file.name!a}: left out, as its name is not plain text")
        elif not os.path.exists(path):  # noqa: PTH110 (never raises)
            found.warnings.append(f"{file.name}: left out, as it leads to no file")
        elif path.is_symlink() and (path.is_dir() or not found.allows(path)):
            found.warnings.append(
                f"{file.name}: this link is not followed; list its folder under `{found.key}` in "
                "course.yaml"
            )
        elif path.is_dir():
            ours = path in found.repos or (path.parent == found.root and path.name in _OWN)
            if not (ours or path.name in _GENERATED or path in (found.root, *found.folders)):
                _walk(found, top, path, settings)
        elif path.is_file():
            _sort(found, file)


def _matches(file: File, written: str) -> bool:
    pattern = written.replace("\\", "/").removeprefix("./").removeprefix("topics/").strip("/")
    return fnmatch(file.name, pattern) or fnmatch(file.path.name, pattern)


def _sort(found: Found, file: File) -> None:
    suffix = file.path.suffix.lower()
    if order.is_contents(file.path):
        found.contents.append(file)
    elif suffix in images.SUFFIXES:
        found.images.setdefault(file.path.name.lower(), file.path)
    elif notices.is_notice(file.path.name):
        found.notices.append(file)
    elif suffix in _OTHER_NOTES:
        found.warnings.append(f"{file.name}: {suffix} files are not read; save it as docx or md")
    elif suffix in (*formats.SUFFIXES, *OVERLAYS) and not _HOUSEKEEPING.fullmatch(file.path.name):
        stem = PurePosixPath(file.name).with_suffix("")
        group = found.groups.setdefault(stem, Group())
        if any(other.name == file.name for other in group.documents):
            apart = PurePosixPath(file.path.parents[len(stem.parts) - 1].name) / stem
            group = found.groups.setdefault(apart, Group())
        (group.overlays if suffix in OVERLAYS else group.documents).append(file)
        group.documents.sort(key=lambda one: formats.SUFFIXES.index(one.path.suffix.lower()))
