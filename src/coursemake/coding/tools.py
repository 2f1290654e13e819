"""The four tools of a code task, and the gate that each call passes first."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field

from coursemake.coding import verify_command
from coursemake.coding.patches.apply import PatchError, plan
from coursemake.coding.permissions import Permissions
from coursemake.core.brief import Decision, Observation, Tool
from coursemake.core.contract import Contract
from coursemake.core.ports import MOUNT, Limits, Shell, Workspace
from coursemake.core.text import few

LARGEST_FILE = 8_000_000


def _relative(path: str) -> str:
    """A model may copy a path from a command's output."""
    return "." if path.rstrip("/") == MOUNT else path.removeprefix(f"{MOUNT}/")


class ReadFile(Contract):
    """Read a text file of the repository, or list a folder."""

    path: Annotated[str, Field(min_length=1, max_length=1000), AfterValidator(_relative)]
    """From the repository's root."""
    start: int = Field(default=1, ge=1)
    """The first line to show, for a file too long to show at once."""


class ApplyPatch(Contract):
    """Change, add or delete files. A patch applies whole or not at all."""

    patch: str
    """A unified diff, a `*** Begin Patch` envelope, SEARCH/REPLACE blocks under a file's path, or
    a path followed by the whole file in a code fence."""


class RunCommand(Contract):
    """Run a program at the repository's root, with no shell, and see its output."""

    argv: list[str] = Field(min_length=1)
    """The program and its arguments."""


class GitDiff(Contract):
    """Show all that has changed since the start."""


class _DeniedError(Exception):
    pass


@dataclass
class Bench:
    """A workspace, as a model may use it."""

    workspace: Workspace
    permissions: Permissions
    shell: Shell
    verify: Sequence[str]
    only: str = ""
    """The one file that may be written, if there is just one: a patch need not name it."""
    since: str = ""
    """The tree that this conversation began with, if that is not the workspace's start."""

    def tools(self) -> list[Tool[Any]]:
        """What the model can call."""
        return [
            Tool("read_file", ReadFile, self._read),
            Tool("apply_patch", ApplyPatch, self._apply),
            Tool("run_command", RunCommand, self._run),
            Tool("git_diff", GitDiff, self._diff),
        ]

    def gate(self, call: BaseModel) -> Decision:
        """Whether the task and the policy allow a call."""
        reason = ""
        match call:
            case ReadFile():
                reason = "" if call.path in (".", "./") else self.permissions.read(call.path)
            case RunCommand():
                reason = self.permissions.run(call.argv)
            case ApplyPatch():
                try:
                    self._planned(call.patch)
                except _DeniedError as denial:
                    reason = str(denial)
                except (PatchError, OSError):
                    pass  # It can't write anything, and using it says why.
        return Decision("deny" if reason else "allow", reason)

    def content(self, path: str) -> bytes | None:
        """The bytes of a file that was allowed, if there is one."""
        file = self.workspace.folder / path
        if not file.exists():
            return None
        if not file.is_file():
            raise PatchError(f"{path} is not a file")
        if file.stat().st_size > LARGEST_FILE:
            raise PatchError(f"{path} is larger than the limit of {LARGEST_FILE:,} bytes")
        return file.read_bytes()

    def _read(self, call: ReadFile, limits: Limits) -> Observation:
        place = self.workspace.folder / call.path
        try:
            if place.is_dir():
                names = (one.name + "/" * one.is_dir() for one in place.iterdir())
                return Observation("\n".join(sorted(names)) or "The folder is empty.")
            data = self.content(call.path)
        except (PatchError, OSError) as error:
            return Observation(_told(error, call.path), "failed")
        if data is None or b"\0" in data:
            why = "does not exist" if data is None else "is not text"
            return Observation(f"{call.path} {why}.", "failed")
        lines = data.splitlines(keepends=True)
        if call.start > max(len(lines), 1):
            return Observation(f"{call.path} has only {len(lines)} lines.", "failed")
        end, size = call.start - 1, 0
        while end < len(lines) and (not size or size + len(lines[end]) <= limits.output - 100):
            end, size = end + 1, size + len(lines[end])
        text = b"".join(lines[call.start - 1 : end]).decode("utf-8-sig", errors="replace")
        if end < len(lines):
            text += f"[Lines {call.start} to {end} of {len(lines)}. Go on with start={end + 1}.]"
        return Observation(text.replace("\r\n", "\n") or "The file is empty.")

    def _planned(self, patch: str) -> dict[str, bytes | None]:
        def read(path: str) -> bytes | None:
            if reason := self.permissions.write(_relative(path)):
                raise _DeniedError(reason)
            return self.content(_relative(path))

        planned = plan(patch, read, self.only)
        if len({(self.workspace.folder / _relative(p)).resolve() for p in planned}) < len(planned):
            raise PatchError("The patch names one file by two paths. Use one of them.")
        return {_relative(path): data for path, data in planned.items()}

    def _apply(self, call: ApplyPatch, limits: Limits) -> Observation:
        before = self.workspace.snapshot()
        planned: dict[str, bytes | None] = {}
        try:
            planned = self._planned(call.patch)
            for path, data in planned.items():
                _put(self.workspace.folder / path, data)
        except (PatchError, OSError) as error:
            self.workspace.restore(
                before, self.workspace.changed(before, self.workspace.snapshot())
            )
            return Observation(f"Nothing was changed. {_told(error, 'A file')}", "failed")
        told = (f"{'Deleted' if planned[p] is None else 'Wrote'} {p}." for p in planned)
        return Observation("\n".join(told))

    def _run(self, call: RunCommand, limits: Limits) -> Observation:
        before = self.workspace.snapshot()
        ran = self.shell(call.argv, self.workspace.folder, limits)
        code, output, stopped = ran.code, ran.output, ran.stopped
        gist = "It was stopped" if stopped else f"Exit status {code}"
        told = f"{gist}: {stopped}." if stopped else f"{gist}."
        after = self.workspace.snapshot()
        if tuple(call.argv) == self.verify or verify_command.read(call.argv).framework:
            # What the tests leave behind is no part of the work.
            self.workspace.restore(before, self.workspace.changed(before, after))
            after = before
        if undone := self.permissions.overstepped(after):
            self.workspace.restore(before, undone)
            told += f" It may not change {few(undone, 10)}, so that was undone."
        # A stray new file, such as a log, is no attempt on what is protected.
        is_denied = bool(undone) and not set(undone).isdisjoint(self.workspace.names(before))
        text = f"{told}\n{output}".rstrip()
        return Observation(text, "denied" if is_denied else "ok" if code == 0 else "failed", gist)

    def _diff(self, call: GitDiff, limits: Limits) -> Observation:
        patch = self.workspace.patch(self.workspace.snapshot(), self.since)
        return Observation(patch.decode(errors="replace") or "Nothing has changed.")


def _put(file: Path, data: bytes | None) -> None:
    if data is None:
        file.unlink()
    else:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)


def _told(error: Exception, path: str) -> str:
    """An error without this machine's paths."""
    return f"{path} can't be used: {error.strerror}" if isinstance(error, OSError) else str(error)
