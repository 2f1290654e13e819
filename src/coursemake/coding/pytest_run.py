"""Runs tests under the witness, and reads what it reports. An exit status alone proves nothing."""

import ast
import json
import os
import secrets
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from coursemake.coding import paths, verify_command
from coursemake.core.files import resource
from coursemake.core.ports import Finished, Limits, Shell
from coursemake.core.text import few

# The repository is off the path until the witness has imported what it needs.
_START = (
    "import sys; f = [sys.path.pop(0)] if sys.path[0] == '' else []; import json\n"
    "def go(job, names): exec(compile(job.pop('source'), '<witness>', 'exec'), names);"
    " names['main'](job, f)\n"
    "go(json.loads(sys.stdin.readline()), {'__name__': 'witness'})"
)
EARLY = "the run ended before the tests had finished"
NO_TEST = "no test was found"


@dataclass(frozen=True)
class Tested:
    """What a command did, and what the witness saw of it."""

    finished: Finished
    reports: tuple[tuple[str, str, str], ...] = ()

    def said(self, *kinds: str) -> dict[str, str]:
        """The names that were reported in these ways, each with its first text."""
        found: dict[str, str] = {}
        for kind, name, text in self.reports:
            if kind in kinds:
                found.setdefault(name, text)
        return found

    @cached_property
    def passed(self) -> tuple[str, ...]:
        """The ids of the tests that ran and passed, less those that are marked to fail."""
        spoilt = self.said("failed", "skipped", "excused", "marked")
        return tuple(name for name in self.said("passed") if name not in spoilt)

    @cached_property
    def failures(self) -> dict[str, str]:
        """The failing line and the error of each test that failed, and of each unreadable file."""
        return self.said("failed")

    @property
    def left(self) -> bool:
        """Whether the program ended by its own `os._exit`, or became another by `os.exec*`."""
        return [kind for kind, _, _ in self.reports[-1:]] == ["left"]

    def shortfall(self, expected: Sequence[str]) -> str:
        """What is wrong, as a clause. Nothing if the run ended properly and these tests passed."""
        if fault := self.fault():
            return fault
        if not self.said("finished"):
            return EARLY
        passed, skipped = set(self.passed), self.said("skipped", "excused")
        marked = self.said("marked")
        forced = [name for name in self.said("skipped") if name not in marked]
        if missing := list(dict.fromkeys([*forced, *(n for n in expected if n not in passed)])):
            how = "skipped" if missing[0] in skipped else "not run"
            return f"{few(missing)} must pass, but {'was' if len(missing) == 1 else 'were'} {how}"
        return "" if passed else "no test passed"

    def fault(self) -> str:
        """What is wrong whichever tests are expected, as a clause."""
        if self.finished.stopped:
            return f"the run was stopped: {self.finished.stopped}"
        if tampered := self.said("tampered"):
            return f"the code changed the means of testing ({few(list(tampered))})"
        if self.failures:
            unread = [name for name in self.failures if "::" not in name]
            total = len(self.said("test", "marked") | self.failures)
            count = f"{len(self.failures)} of {total} test{'s' * (total != 1)} failed"
            return f"{few(unread)} could not be loaded" if unread else count
        if exited := self.said("exited"):
            return f"{few(list(exited))} ended the program before the check had finished"
        if self.said("collected") and not self.said("test", "marked", "skipped"):
            return NO_TEST
        if self.said("session") and not self.said("finished") and not self.said("raised"):
            return f"{EARLY} (exit status {self.finished.code})"
        if self.finished.code:
            return f"the command ended with exit status {self.finished.code}"
        if list(self.said("ended")) != [""] and not self.left:
            return "the program ended before the check had finished"
        return ""


def run_pytest(argv: Sequence[str], folder: Path, shell: Shell, limits: Limits) -> Tested:
    """Run a pytest command. Every file but the tests and their settings is code under test."""
    files = [
        Path(within, name).relative_to(folder).as_posix()
        for within, _, names in os.walk(folder)
        for name in names
    ]
    command = verify_command.read(argv)
    own = command.files
    suspects = [n for n in files if not (paths.is_test(n) or paths.is_setting(n) or n in own)]
    return witnessed(
        command, folder, shell, limits, files=files, suspects=suspects, written=suspects
    )


def witnessed(
    command: verify_command.Command,
    folder: Path,
    shell: Shell,
    limits: Limits,
    *,
    files: Collection[str],
    suspects: Collection[str],
    written: Collection[str],
    thorough: bool = False,
) -> Tested:
    """Run a Python command. `suspects` are the code under test, and need not exist yet.

    What was `written` by the one who is judged may not hook into the tests. A `thorough` run goes
    on after a failure, whatever the command says.
    """
    text = command.target
    if command.kind == "script" and (folder / text).is_file():
        text = (folder / text).read_text("utf-8", "replace")
    parts = [] if command.framework == "pytest" else [resource("coding/witness_unittest.py")]
    if command.framework == "pytest" or "pytest.main" in text:
        parts.append(resource("coding/witness_pytest.py"))
    if not command.framework:
        parts.append(resource("coding/witness_exits.py"))
    key = secrets.token_hex(16)
    code = [PurePosixPath(name) for name in suspects if name.endswith(".py")]
    job = {
        **command._asdict(),
        "key": key,
        "source": resource("coding/witness.py").read_text("utf-8"),
        "parts": [part.read_text("utf-8") for part in parts],
        "files": list(files),
        "suspects": list(suspects),
        "written": list(written),
        "modules": [part for file in code for part in file.with_suffix("").parts],
        "thorough": thorough,
    }
    argv = ["python", *command.flags, "-c", _START]
    finished = shell(argv, folder, limits, told=json.dumps(job) + "\n")
    reports = []
    for line in finished.report.split("\n"):
        if line.startswith(key):
            with suppress(SyntaxError, ValueError, TypeError):  # A kill can cut the last one short.
                kind, name, said = map(str, ast.literal_eval(line.removeprefix(key)))
                reports.append((kind, name, _printable(said)))
    return Tested(finished._replace(report=""), tuple(reports))


def _printable(text: str) -> str:
    return "".join(one if one.isprintable() or one == "\n" else " " for one in text[:2000])
