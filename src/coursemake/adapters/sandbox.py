"""Runs Python cells under limits, inside bubblewrap where that works."""

import json
import os
import selectors
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import NamedTuple

from coursemake.adapters.folders import check_room
from coursemake.core.files import resource
from coursemake.core.ports import Ran
from coursemake.core.processes import leashed

MEGABYTE = 1 << 20
LIMITS = {"memory": 2048 * MEGABYTE, "file": 64 * MEGABYTE, "output": MEGABYTE}
START_SECONDS = 60
SCRATCH = "/scratch"
DIED = "the interpreter stopped before the code had finished"
TMP_BYTES = 256 * MEGABYTE
SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")
PYTHON_PARTS = ("bin", "lib", "lib64", "pyvenv.cfg")


class Python(NamedTuple):
    """Where an interpreter lies."""

    executable: str
    prefix: str
    base: str


OWN = Python(sys.executable, sys.prefix, sys.base_prefix)


def run_python(cells: Sequence[str], *, echo: bool, seconds: float) -> list[Ran]:
    """Run the cells in order in one fresh interpreter, each for at most `seconds`."""
    results: list[Ran] = []
    job = json.dumps({"cells": list(cells), "echo": echo, **LIMITS})
    with (
        tempfile.TemporaryDirectory(prefix="coursemake-", ignore_cleanup_errors=True) as folder,
        _interpreter(scratch := os.path.realpath(folder)) as process,
    ):
        if _step(process, job, START_SECONDS).undecided:
            return [Ran("", undecided="the interpreter did not start")] * len(cells)
        for _ in cells:
            ran = Ran(*(text.replace(scratch, SCRATCH) for text in _step(process, "", seconds)))
            check_room(scratch)
            results.append(ran)
            if ran.undecided:
                skipped = Ran("", undecided=f"an earlier cell was cut short: {ran.undecided}")
                return results + [skipped] * (len(cells) - len(results))
    return results


@cache
def confinement() -> str | None:
    """None if code runs inside bubblewrap here, or else the reason why it doesn't."""
    if sys.platform != "linux":
        return "bubblewrap needs Linux"
    if shutil.which("bwrap") is None:
        return "bubblewrap (bwrap) is not installed"
    with tempfile.TemporaryDirectory(prefix="coursemake-") as scratch:
        command = [*bubblewrap(scratch, SCRATCH), sys.executable, "-I", "-c", ""]
        try:
            tried = subprocess.run(
                command, stdin=DEVNULL, capture_output=True, env={}, timeout=START_SECONDS
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            return f"bubblewrap does not start: {type(error).__name__}"
    said = tried.stderr.decode(errors="replace").strip().partition("\n")[0]
    return f"bubblewrap does not work here: {said}" if tried.returncode else None


def bubblewrap(folder: str, at: str, python: Python = OWN, more: Sequence[str] = ()) -> list[str]:
    """The start of a command that sees only the system's programs, a Python and one folder."""
    command = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--die-with-parent"]
    command += ["--cap-drop", "ALL", "--hostname", "sandbox", "--proc", "/proc", "--dev", "/dev"]
    for memory in ("/tmp", "/dev/shm"):
        command += ["--size", str(TMP_BYTES), "--tmpfs", memory]
    # A prefix may be a checkout or a home folder, so only Python's own parts of it are shown.
    prefixes = {python.prefix, python.base, os.path.realpath(python.base)}
    parts = {str(Path(prefix, part)) for prefix in prefixes for part in PYTHON_PARTS}
    visible = sorted({*SYSTEM, *(part for part in parts if not part.startswith("/usr/"))})
    for shown in visible:
        command += ["--ro-bind-try", shown, shown]
    link = Path(python.executable)
    while True:  # A venv may reach its interpreter through links that lie elsewhere.
        if not any(map(link.is_relative_to, visible)):
            command += ["--symlink" if link.is_symlink() else "--ro-bind"]
            command += [str(link.resolve()), str(link)]
        if not link.is_symlink():
            break
        link = Path(os.path.normpath(link.parent / link.readlink()))
    command += [*more, "--bind", folder, at, "--chdir", at]
    return [*command, "--remount-ro", "/dev", "--remount-ro", "/"]


def environment(home: str, python: Python = OWN) -> dict[str, str]:
    """All the variables that code is given."""
    return {
        "PATH": f"{Path(python.executable).parent}:/usr/local/bin:/usr/bin:/bin",
        "HOME": home,
        "TMPDIR": home,
        "LC_ALL": "C.UTF-8",
        "TZ": "UTC",
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "OMP_NUM_THREADS": "1",  # NumPy would reserve memory for a thread on every core.
    }


@contextmanager
def _interpreter(scratch: str) -> Iterator[Popen[bytes]]:
    """The driver, in a process group that ends with this block or with this process."""
    wrapper = [] if confinement() else bubblewrap(scratch, SCRATCH)
    driver = resource("adapters/sandbox_driver.py").read_text(encoding="utf-8")
    # `-I` would ignore the hash seed. With this environment, `-s -P` isolates as much.
    command = [*wrapper, sys.executable, "-s", "-P", "-B", "-u", "-c", driver]
    with ExitStack() as stack:
        process = Popen(
            command,
            bufsize=0,
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            cwd=scratch,
            env=environment(SCRATCH if wrapper else scratch),
            start_new_session=True,
        )
        yield stack.enter_context(leashed(process))


def _step(process: Popen[bytes], order: str, seconds: float) -> Ran:
    """Send the driver a line, and collect the output until it reports or a limit is reached."""
    assert process.stdin and process.stdout and process.stderr
    output, report = bytearray(), bytearray()

    def ran(error: str = "", undecided: str = "") -> Ran:
        return Ran(output[: LIMITS["output"]].decode(errors="replace"), error, undecided)

    unsent = f"{order}\n".encode()
    with suppress(BrokenPipeError):  # Reading then finds that it has died.
        while unsent:
            unsent = unsent[process.stdin.write(unsent) :]
    deadline = time.monotonic() + seconds
    with selectors.DefaultSelector() as selector:
        selector.register(process.stdout, selectors.EVENT_READ, output)
        selector.register(process.stderr, selectors.EVENT_READ, report)
        # The report comes last, so by then the rest of the output is waiting in its pipe.
        while ready := selector.select(0 if b"\n" in report else deadline - time.monotonic()):
            for key, _ in ready:
                chunk = os.read(key.fd, 1 << 16)
                key.data.extend(chunk)
                if not chunk:
                    selector.unregister(key.fileobj)
            if max(len(output), len(report)) > LIMITS["output"]:
                return ran(undecided=_reached("output"))
            if not selector.get_map() or time.monotonic() > deadline:
                break
        if not report and process.stderr in selector.get_map():
            return ran(undecided=f"the code reached the time limit of {seconds:g} s")
    try:
        error, limit = json.loads(report)
    except ValueError:
        return ran(undecided=DIED)
    return ran(error, limit and _reached(limit))


def _reached(limit: str) -> str:
    return f"the code reached the {limit} limit of {LIMITS[limit] // MEGABYTE} MB"
