"""The completion gate: a tree is done when the task's command passes on a clean copy of it."""

import hashlib
import os
import posixpath
import re
import stat
from collections.abc import Sequence
from pathlib import Path

from coursemake.coding import paths, tricks, verify_command
from coursemake.coding.expected import expected, only_defines
from coursemake.coding.permissions import Permissions
from coursemake.coding.pytest_run import NO_TEST, Tested, witnessed
from coursemake.coding.task import Task
from coursemake.coding.unstartable import unstartable
from coursemake.core.errors import InputError
from coursemake.core.events import Verified
from coursemake.core.ports import Limits, Shell, Workspace
from coursemake.core.text import few

FAILURES_SHOWN = 3
OUTPUT_SHOWN = 3000
_STEERED = (
    ". A test that did not skip itself at first may not do so under a condition now, "
    "since the code could have led it there"
)
_SUMMARY = re.compile(
    r"(?m)^(?:Ran (\d+) tests?|((?:\d+ [a-z]+, )*\d+ (?:passed|failed|error).*))$"
)


class Completion:
    """Puts trees to a task's check."""

    def __init__(
        self,
        task: Task,
        permissions: Permissions,
        workspace: Workspace,
        shell: Shell,
        limits: Limits,
    ) -> None:
        self._task, self._permissions, self._workspace = task, permissions, workspace
        self._shell, self._limits = shell, limits
        self._command = verify_command.read(task.verify)
        self._initial = set(workspace.names(workspace.start))
        self._first: Tested | None = None
        self.tests: list[str] = []
        """The files that the baseline found to hold tests."""
        self._scratch: set[str] = set()
        """Files of data that the tests themselves write to."""

    def baseline(self) -> Verified:
        """Check the initial tree, and learn from it which tests must pass.

        An InputError if the command can't start, and no permitted change would let it.
        """
        start = self._workspace.start
        self._first, touched = self._run(start, self._limits, thorough=True)
        if cause := unstartable(self._command, self._first, self._permissions.refusal):
            raise InputError(f"verify: {cause}")
        self._scratch = {path for path in touched if not path.endswith(".py")}
        self.tests = sorted(self._initial.intersection(self._first.said("file")))
        self._permissions.protect(self.tests)
        return self._judge(start, self._first, touched, self._limits)

    def check(self, tree: str, limits: Limits) -> Verified:
        """Whether this tree completes the task, and if not, what the model is told."""
        if self._first is None:
            self.baseline()
        if over := self._permissions.overstepped(tree):
            text = f"These may not be changed: {few(over)}. Put them back as they were."
            gist = f"overstepped: {' '.join(over)}"
            return Verified(passed=False, text=text[: limits.output], gist=gist, digest=tree)
        # A new test could mend the code in memory for the others, so they first run without it.
        added = [
            path
            for path in self._workspace.names(tree)
            if path not in self._initial
            and paths.is_test(path)
            and (paths.is_test_module(path) or path not in self._task.write)
        ]
        if added:
            verdict = self._judge(tree, *self._run(tree, limits, without=added), limits)
            none = verdict.gist == NO_TEST and not (self._first and self._first.said("file"))
            if not verdict.passed and not none:
                return verdict
        tested, touched = self._run(tree, limits)
        verdict = self._judge(tree, tested, touched, limits)
        if verdict.passed and (trick := self._trick(tree, tested)):
            text = f"The check failed: {trick}. Make the code do the work instead."
            return Verified(passed=False, text=text[: limits.output], gist=trick, digest=tree)
        return verdict

    def _trick(self, tree: str, tested: Tested) -> str:
        """What the changed code does to pass unseen. A witness sees an exit for itself."""
        harmless = set() if self._command.kind == "other" or tested.left else {tricks.EXIT}
        for path in self._workspace.changed(self._workspace.start, tree):
            if path.endswith(".py") and not paths.is_test(path):
                found = tricks.added_tricks(self._source(path), self._workspace.read(tree, path))
                if found := found - harmless:
                    return f"{path} {min(found)}"
        return ""

    def _run(
        self, tree: str, limits: Limits, *, thorough: bool = False, without: Sequence[str] = ()
    ) -> tuple[Tested, list[str]]:
        """Run the command on a copy. The list is the tests and code that changed meanwhile."""
        permissions, names = self._permissions, self._workspace.names(tree)
        changed = set(self._workspace.changed(self._workspace.start, tree))
        watched = [n for n in names if n in changed or n.endswith(".py") or permissions.guarded(n)]
        suspects = [
            name
            for name in [*names, *(glob.removeprefix("./") for glob in self._task.write)]
            if not permissions.refusal(name) and not paths.is_test_module(name)
        ]
        with self._workspace.copy(tree) as folder:
            for path in without:
                if paths.is_test_module(path):  # The command may name it.
                    (folder / path).write_bytes(b"")
                else:
                    (folder / path).unlink()
            before = {name: _seal(folder, name) for name in watched}
            if self._command.kind == "other":
                tested = Tested(self._shell(self._task.verify, folder, limits))
            else:
                tested = witnessed(
                    self._command,
                    folder,
                    self._shell,
                    limits,
                    files=names,
                    suspects=suspects,
                    written=changed,
                    thorough=thorough,
                )
            return tested, [n for n in watched if _seal(folder, n, before[n]) != before[n]]

    def _source(self, file: str) -> bytes:
        return self._workspace.read(self._workspace.start, file)

    def _shortfall(self, tested: Tested) -> str:
        assert self._first
        if self._command.kind == "other":
            return _unwitnessed(self._first, tested)
        if self._command.framework or self._first.said("session") or tested.said("session"):
            if fault := tested.fault():
                return fault
            wanted = expected(self._command, self._first, tested, self._source)
            steered = not tested.said("excused").keys().isdisjoint(wanted)
            return tested.shortfall(wanted) + _STEERED * steered
        script = self._command.target if self._command.kind == "script" else ""
        if only_defines(self._source(posixpath.normpath(script))):
            return f"{script} defines tests but runs none; `verify` should give it to pytest"
        return tested.fault() or _unwitnessed(self._first, tested)

    def _judge(self, tree: str, tested: Tested, touched: list[str], limits: Limits) -> Verified:
        if rewritten := [path for path in touched if path not in self._scratch]:
            wrong = f"the code changed {few(rewritten)} while it was being checked"
        else:
            wrong = self._shortfall(tested)
        if not wrong:
            count = len(tested.passed)
            text = f"{count} test{'s' * (count != 1)} passed." if count else "The check passed."
            return Verified(passed=True, text=text, gist="passed", digest=tree)
        lines = [f"The check failed: {wrong}."]
        changed = self._workspace.changed(self._workspace.start, tree)
        litter = [path for path in rewritten if path in changed and not path.endswith(".py")]
        for path in litter[:FAILURES_SHOWN]:
            cure = "put it back as it was at first" if path in self._initial else "delete it"
            lines.append(f"If {path} is what a run left behind, {cure}.")
        failures = list(tested.failures.items())
        lines += [f"{name}\n{text}" for name, text in failures[:FAILURES_SHOWN]]
        lines += tested.said("exited", "raised").values()
        if tested.finished.stopped:
            done = tested.said("passed", "failed", "skipped", "excused")
            lines += [f"It was in {n}." for n in tested.said("test") if n not in done][:1]
        if not failures and (tested.finished.code or not tested.said("collected")):
            room = max(min(limits.output - len("\n\n".join(lines)) - 2, OUTPUT_SHOWN), 0)
            output = tested.finished.output.strip()
            lines.append(output[max(len(output) - room, 0) :])
        text = "\n\n".join(filter(None, lines))[: limits.output]
        gist = " ".join(sorted(tested.failures)) or re.sub(r" of [\d.]+ s$", "", wrong)
        return Verified(passed=False, text=text, gist=gist, digest=tree, score=len(tested.passed))


def _unwitnessed(first: Tested, last: Tested) -> str:
    """What is wrong with a command that can't be followed from within."""
    if last.finished.code != 0:
        return last.fault()
    before, now = _counted(first.finished.output), _counted(last.finished.output)
    if before is not None and (now or 0) < max(before, 1):
        return f"it reported {now or 0} tests as run, and at least {max(before, 1)} must be"
    return ""


def _counted(output: str) -> int | None:
    """How many tests ran, by the summaries of pytest and unittest. None if there is no summary."""
    counts = [
        int(ran or 0) + sum(map(int, re.findall(r"(\d{1,9}) (?:passed|failed)", line)))
        for ran, line in _SUMMARY.findall(output)
        if len(ran) < 10
    ]
    return sum(counts) if counts else None


def _seal(folder: Path, name: str, earlier: tuple[object, ...] = ()) -> tuple[object, ...]:
    """A file's hash, with the time of its last change, which shows one that was put back too."""
    try:
        status = (file := folder / name).lstat()
        marks = (status.st_ino, status.st_ctime_ns, status.st_mode, status.st_size)
        if not stat.S_ISREG(status.st_mode) or (earlier and earlier[:-1] != marks):
            return marks
        with os.fdopen(os.open(file, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as stream:
            return (*marks, hashlib.file_digest(stream, "sha256").digest())
    except OSError:
        return ()
