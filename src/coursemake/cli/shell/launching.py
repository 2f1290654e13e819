"""Runs `coursemake` from the shell: a command in the foreground, or a host that outlives it."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from threading import Thread

from filelock import FileLock, Timeout

from coursemake.cli.shell.screen import Screen
from coursemake.core.errors import GateError, InputError
from coursemake.host.address import LOCK, Address, running
from coursemake.host.tokens import Tokens

LOG = "state/host.log"
_STARTING = "state/host.starting.lock"
_START_SECONDS = 600
_CLASS_STOPPED = (
    "The class's host has stopped. Start it again with `coursemake serve --class` and the options "
    "that it had, and then go on here."
)
_NOT_FOR_CLASS = (
    "The last host served a class, but this one is for this machine alone. End it with /stop-host "
    "before you run `coursemake serve --class`."
)


def _program(root: Path) -> list[str]:
    return [sys.executable, "-P", "-m", "coursemake.cli", "-C", str(root)]


def run(root: Path, words: list[str], stdout: int | None = None) -> int:
    """Run a command on the course. Ctrl-C reaches it through the terminal, and it is waited for."""
    stdin = None if sys.stdin.isatty() else subprocess.DEVNULL  # Piped lines are the shell's.
    with subprocess.Popen([*_program(root), *words], stdin=stdin, stdout=stdout) as child:
        try:
            return child.wait()
        finally:
            child.wait()


def ensure(
    root: Path, flags: list[str], screen: Screen, *, build: bool, asked: bool = True
) -> tuple[Address, bool]:
    """The course's host, and whether it had to be started. Unasked, it replaces no class's."""
    if found := running(root):
        return found, False
    from coursemake.workflow.settings import is_course

    if not is_course(root):
        raise InputError(
            f"{root} is not a course. Make one with `coursemake init`, or join a class with --link."
        )
    with ExitStack() as stack:
        with screen.waiting("Waiting for the host"):
            stack.enter_context(FileLock(root / _STARTING))
            waited(lambda: running(root) or _is_free(root), _START_SECONDS)
        if found := running(root):
            return found, False
        if Tokens(root).keys.is_class:
            if not asked:
                raise GateError(_CLASS_STOPPED)
            screen.say(_NOT_FOR_CLASS, "yellow")
        if build:  # Here and not in the host, so that its progress and its faults are seen.
            run(root, ["build"], subprocess.DEVNULL)
        with screen.waiting("Starting the host"):
            return _start(root, flags)


def _start(root: Path, flags: list[str]) -> tuple[Address, bool]:
    (root / LOG).touch(0o600)
    with (root / LOG).open("ab+") as log:
        before = log.seek(0, os.SEEK_END)
        # Its standard output is the links, which hold tokens.
        child = subprocess.Popen(
            [*_program(root), "serve", "--no-build", *flags], stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL, stderr=log, start_new_session=True,
        )  # fmt: skip
        Thread(target=child.wait, daemon=True).start()
        waited(lambda: running(root) or child.returncode is not None, _START_SECONDS)
        if found := running(root):
            return found, found.pid == child.pid
        log.seek(before)
        why = log.read().decode(errors="replace").strip()[-2000:] or f"{LOG} says nothing"
    raise (InputError if child.returncode == 2 else GateError)(f"The host did not start: {why}")


def _is_free(root: Path) -> bool:
    """Whether no host is starting, running or ending."""
    try:
        with FileLock(root / LOCK, blocking=False):
            return True
    except Timeout:
        return False


def waited(condition: Callable[[], object], seconds: float) -> bool:
    """Whether a condition came to hold in time."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.03)
    return True
