"""Which folders may be a root. A command can read and change all that the root holds."""

import os
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from platformdirs import user_config_path, user_state_path

from coursemake.adapters.folders import too_deep
from coursemake.adapters.sandbox import SYSTEM
from coursemake.core.errors import InputError
from coursemake.core.files import PACKAGE

WORKSPACE = "workspace"
SEARCHED_FOLDERS = 20_000
_ADVICE = "Give --root a folder of its own, or leave --root out to use state/workspace"


def prepared(root: Path, state: Path | None) -> Path:
    """The real path of a root that exposes nothing private. It is made if it is missing."""
    real = Path(os.path.realpath(root))
    try:
        if exposed := _exposed(real, state and Path(os.path.realpath(state))):
            raise InputError(f"--root {root}: code there could reach {exposed}. {_ADVICE}")
        real.mkdir(mode=0o700, parents=True, exist_ok=True)
    except FileExistsError:
        raise InputError(f"--root {root}: this is not a folder") from None
    except OSError as error:
        raise InputError(f"--root {root}: {error.strerror}") from None
    if not os.access(real, os.R_OK | os.W_OK | os.X_OK):
        raise InputError(f"--root {root}: you may not write to this folder")
    return real


def _exposed(root: Path, state: Path | None) -> str:
    if state and (shown := next(filter(state.is_relative_to, SYSTEM), None)):
        raise InputError(
            f"--host: the sandbox shows {shown} to every command, and the learner records in "
            f"{state} lie within it. Move the course elsewhere"
        )
    if Path.home().resolve().is_relative_to(root):
        return "your home folder"
    if Path(tempfile.gettempdir()).resolve().is_relative_to(root):
        return "the temporary files of other programs"
    own = {
        user_config_path("coursemake"): "Coursemake's settings and keys",
        user_state_path("coursemake"): "Coursemake's traces",
        Path(sys.prefix, "lib"): "the Python that Coursemake runs on",
        PACKAGE: "Coursemake's own code",
    }
    for folder, what in own.items():
        if _overlap(root, folder.resolve()):
            return what
    for private in _states(root, state):
        if _overlap(root, private) and not root.is_relative_to(private / WORKSPACE):
            return f"the learner records and the host's token in {private}"
    return ""


def _overlap(one: Path, other: Path) -> bool:
    return one.is_relative_to(other) or other.is_relative_to(one)


def _states(root: Path, state: Path | None) -> Iterator[Path]:
    """This course's folder of records, and those of other courses around or within the root."""
    yield from [state] if state else []
    yield from filter(_is_state, root.parents)
    if root.parts[-2:] == ("state", WORKSPACE):
        return  # What commands have made there must not keep the host from starting.
    for folder, inner, _ in islice(os.walk(root), SEARCHED_FOLDERS):
        if too_deep(folder):
            inner.clear()
        if _is_state(Path(folder)):
            yield Path(folder)


def _is_state(folder: Path) -> bool:
    """Whether it is some course's `state/`. A program's own folder may have that name too."""
    marks = ("../course.yaml", "../topics", "../.snakemake", "*.sqlite*", "*.db", "host.*")
    return folder.name == "state" and any(any(folder.glob(mark)) for mark in marks)
