"""Runs commands under limits, inside bubblewrap."""

import json
import os
import selectors
import shlex
import signal
import socket
import subprocess
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT, Popen

from coursemake.adapters import sandbox
from coursemake.adapters.capture import Capture, steadied
from coursemake.adapters.folders import check_room, temporary
from coursemake.adapters.sandbox import MEGABYTE, OWN, Python
from coursemake.core.errors import InputError
from coursemake.core.ports import MOUNT, Finished, Limits, Shell
from coursemake.core.processes import leashed

OPT_IN = "COURSEMAKE_NO_SANDBOX"
SHIMS = "/shims"
FILE_BYTES = 128 * MEGABYTE
OUTPUT_BYTES = 64 * MEGABYTE
REPORT_BYTES = 32 * MEGABYTE
_ETC = {
    "passwd": "sandbox:x:{0}:{1}::/tmp:/bin/sh",
    "group": "sandbox:x:{1}:",
    "hosts": "127.0.0.1 localhost sandbox\n::1 localhost",
    "nsswitch.conf": "passwd: files\ngroup: files\nhosts: files",
}
"""Made-up files, so that code can look up its user and its host."""
_WHERE = "import json, sys; print(json.dumps([sys.executable, sys.prefix, sys.base_prefix]))"


def shell(python: str = "", *, trusted: bool = False) -> Shell:
    """A shell in which `python` is this interpreter, by default Coursemake's own.

    Where bubblewrap does not work, only `trusted` code runs, unless the user has opted in.
    """
    lack = sandbox.confinement()
    if lack and not trusted and os.environ.get(OPT_IN) != "1":
        raise InputError(
            f"there is no sandbox to run this code in: {lack}. Install bubblewrap 0.7 or later, "
            f"or pass --no-sandbox (or set {OPT_IN}=1) to let the code reach your files and network"
        )
    return _Shell(_locate(python) if python else OWN, confined=not lack)


def _locate(python: str) -> Python:
    try:
        asked = subprocess.run(
            [python, "-I", "-c", _WHERE],
            stdin=DEVNULL,
            capture_output=True,
            timeout=sandbox.START_SECONDS,
        )
        return Python(*json.loads(asked.stdout))
    except (OSError, ValueError, TypeError, subprocess.TimeoutExpired):
        raise InputError(f"python: {python} is not a Python interpreter that runs") from None


@dataclass(frozen=True)
class _Shell:
    python: Python
    confined: bool

    def __call__(
        self, argv: Sequence[str], folder: Path, limits: Limits, *, told: str = ""
    ) -> Finished:
        if not argv or not argv[0]:
            return Finished(None, "", "it names no program")
        folder = folder.resolve()
        with temporary() as own, ExitStack() as stack:
            ours, theirs = map(stack.enter_context, socket.socketpair())
            command, variables = self._prepare(argv, folder, own, limits)
            try:
                process = Popen(
                    command,
                    stdin=theirs.fileno() if told else DEVNULL,
                    stdout=PIPE,
                    stderr=STDOUT,
                    cwd=folder,
                    env=variables,
                    start_new_session=True,
                )
            except (OSError, ValueError) as error:
                why = getattr(error, "strerror", "an argument holds a character that none can")
                return Finished(None, "", f"it could not start: {why}")
            theirs.close()
            output, report = Capture(limits.output), bytearray()
            with leashed(process):
                try:
                    stopped = _follow(process, ours, told.encode(), output, report, limits)
                finally:
                    if not self.confined:
                        _end_strays(variables["HOME"])
            check_room(own)
        places = {str(folder): MOUNT, str(own / "tmp"): "/tmp", str(own / "bin"): SHIMS}
        for prefix in {self.python.prefix, self.python.base} - {"/"}:
            places |= {f"{prefix}/lib": "<python>/lib", f"{prefix}/bin/python": "<python>/python"}
        code = process.returncode
        return Finished(
            None if stopped else 128 - code if code < 0 else code,
            output.text(places, ended=output.size <= OUTPUT_BYTES),
            stopped,
            steadied(bytes(report), places),
        )

    def _prepare(
        self, argv: Sequence[str], folder: Path, own: Path, limits: Limits
    ) -> tuple[list[str], dict[str, str]]:
        """The whole command line and its environment."""
        shims, home = own / "bin", own / "tmp"
        shims.mkdir()
        home.mkdir()
        for name, flags in {"python": "", "python3": "", "pytest": "-m pytest"}.items():
            line = f'exec {shlex.quote(self.python.executable)} {flags} "$@"'
            (shims / name).write_text(f"#!/bin/sh\n{line}\n", "utf-8")
            (shims / name).chmod(0o755)
        variables = sandbox.environment("/tmp" if self.confined else str(home), self.python)
        variables |= {
            "PATH": f"{SHIMS if self.confined else shims}:{variables['PATH']}",
            "COLUMNS": "80",
            "NO_COLOR": "1",
            "TERM": "dumb",
            "PYTHONUNBUFFERED": "1",
            "PYTHONDONTWRITEBYTECODE": "1",
            "SOURCE_DATE_EPOCH": "315532800",  # What `compileall` writes is then checked by hash.
        }
        if self.python == OWN:
            variables["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        if os.path.lexists(folder / "src") and not os.path.lexists(folder / "src/__init__.py"):
            # An editable install leads to the user's files, not to this copy of them.
            variables["PYTHONPATH"] = f"{MOUNT if self.confined else folder}/src"
        # Node and Java reserve far more addresses than they use, so only their data is bounded.
        memory = "v" if argv[0] in ("python", "python3", "pytest") else "d"
        bounds = ["c 0", f"f {FILE_BYTES // 512}", f"{memory} {limits.memory_mb * 1024}"]
        script = "".join(f"ulimit -{bound} 2>/dev/null; " for bound in bounds) + 'exec "$@"'
        named = {"python": [], "python3": [], "pytest": ["-m", "pytest"]}.get(argv[0])
        program = [argv[0]] if named is None else [self.python.executable, *named]
        command = ["/bin/sh", "-c", script, "sh", *program, *argv[1:]]
        if self.confined:
            more = ["--ro-bind", str(shims), SHIMS]
            for name, text in _ETC.items():
                (own / name).write_text(f"{text}\n".format(os.getuid(), os.getgid()), "utf-8")
                more += ["--ro-bind", str(own / name), f"/etc/{name}"]
            command = [*sandbox.bubblewrap(str(folder), MOUNT, self.python, more), *command]
        return command, variables


def _follow(
    process: Popen[bytes],
    channel: socket.socket,
    unsent: bytes,
    output: Capture,
    report: bytearray,
    limits: Limits,
) -> str:
    """Collect what a process writes until it ends. The result is the limit that it reached."""
    assert process.stdout
    deadline = time.monotonic() + limits.seconds
    channel.setblocking(False)
    with selectors.DefaultSelector() as selector:
        selector.register(process.stdout, selectors.EVENT_READ, output.add)
        selector.register(channel, selectors.EVENT_READ, report.extend)
        while True:
            if unsent:
                with suppress(BlockingIOError, ConnectionError):
                    unsent = unsent[channel.send(unsent) :]
            # A child may hold the pipe open, so its closing is not what is waited for.
            over = process.poll() is not None
            ready = selector.select(0 if over else 0.05 if selector.get_map() else 0.001)
            for key, _ in ready:
                chunk = b""
                with suppress(ConnectionError):
                    chunk = os.read(key.fd, 1 << 16)
                key.data(chunk)
                if not chunk:
                    selector.unregister(key.fileobj)
            if output.size > OUTPUT_BYTES or len(report) > REPORT_BYTES:
                return f"it reached the output limit of {OUTPUT_BYTES // MEGABYTE} MB"
            if over and not ready:
                return ""
            if time.monotonic() > deadline:
                return "" if over else f"it reached the time limit of {limits.seconds:g} s"
            if limits.stopping and limits.stopping.is_set():
                return "it was interrupted"


def _end_strays(home: str) -> None:
    """Kill the children that left the process group. They are known by the command's own home."""
    mark = os.fsencode(f"HOME={home}")
    for variables in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if mark in (variables / "environ").read_bytes().split(b"\0"):
                os.kill(int(variables.name), signal.SIGKILL)
