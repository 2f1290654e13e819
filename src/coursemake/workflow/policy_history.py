"""The changes made to the policy in force, with a copy of its file before and after each."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal, Self

from filelock import FileLock, Timeout
from pydantic import AwareDatetime, Field, ValidationError, model_validator

from coursemake.core import files
from coursemake.core.contract import Contract, Stored
from coursemake.core.errors import GateError, InputError
from coursemake.lab.scoring import Estimate

FOLDER = "state/policy"
HISTORY = f"{FOLDER}/history.json"
_LOCK_SECONDS = 10

Version = Annotated[str, Field(pattern=r"^([0-9a-f]{12}\.yaml)?$")]
"""The name of a copy of the file, or nothing for no file."""


class Measured(Contract):
    """What an evolution found for its winner, with simulated learners."""

    winner: str
    topic: str
    """The topic that it gained on, or nothing for the course."""
    seed: int
    gain: Estimate
    lessons_changed: bool = False
    """Whether the lessons had changed between the evolution and the adoption."""


class Step(Contract):
    """One change of `policies/teaching.yaml`."""

    at: AwareDatetime = Field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))
    action: Literal["adopt", "set", "rollback"]
    source: str = ""
    """The file that was adopted."""
    measured: Measured | None = None
    """Without it the change is untested."""
    changes: dict[str, tuple[float, float]]
    before: Version
    after: Version


class History(Stored):
    """Steps are only ever added. A rollback undoes the last one that still stands."""

    in_full = is_kept = True

    steps: tuple[Step, ...] = ()
    pending: Step | None = None
    """Noted before the policy is written. After a crash the policy tells whether it happened."""

    @model_validator(mode="after")
    def _undoes_only_what_was_done(self) -> Self:
        self.settled(None).standing()
        return self

    def standing(self) -> list[int]:
        """The places in `steps` of the changes that were not rolled back."""
        places: list[int] = []
        for place, step in enumerate(self.steps):
            if step.action != "rollback":
                places.append(place)
            elif not places:
                raise ValueError("a rollback has nothing to undo")
            else:
                places.pop()
        return places

    def settled(self, version: str | None) -> "History":
        """With the pending step taken, unless the file is still as it was before it."""
        taken = [self.pending] if self.pending and self.pending.before != version else []
        return self.replace(steps=(*self.steps, *taken), pending=None)


def version(content: bytes | None) -> str:
    """The name under which this content of the file is kept."""
    return "" if content is None else f"{files.digest(content)[:12]}.yaml"


def read(root: Path, content: bytes | None) -> History:
    """The history, given what the policy's file now holds."""
    try:
        return History.load(root / HISTORY).settled(version(content))
    except FileNotFoundError:
        return History()
    except ValidationError:
        raise InputError(
            f"{HISTORY}: it is damaged, or from a newer Coursemake. "
            "Move it away to start a new history."
        ) from None


def keep(root: Path, content: bytes | None) -> None:
    """Keep a copy of the file."""
    if content is not None:
        files.keep(root / FOLDER / version(content), content)


def kept(root: Path, name: str) -> bytes | None:
    """The content that has this name."""
    if not name:
        return None
    path = root / FOLDER / name
    if not path.is_file() or version(content := path.read_bytes()) != name:
        raise GateError(f"{FOLDER}/{name}: this copy is gone or was changed, so it isn't restored")
    return content


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """One change at a time."""
    (root / FOLDER).mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(root / FOLDER / "lock", timeout=_LOCK_SECONDS):
            yield
    except Timeout:
        raise GateError("Another command is changing the policy. Try again.") from None
