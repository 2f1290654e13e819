"""A llama.cpp server in a child process."""

import json
import os
import secrets
import selectors
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired

from coursemake.core.model import ProviderError
from coursemake.core.processes import leashed

WINDOW = 8192
LOAD_SECONDS = 300


class Server:
    """It starts loading at once, and lives until `stop` or the end of this process."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.key = secrets.token_urlsafe(24)
        self._url = ""
        with ExitStack() as stack:
            self._log = stack.enter_context(tempfile.TemporaryFile())
            self.process = Popen(
                [sys.executable, "-P", "-m", "coursemake.adapters.local.serve"],
                stdin=PIPE,
                stdout=PIPE,
                stderr=self._log,
                bufsize=0,
                env=_threading() | os.environ,
                start_new_session=True,
            )
            stack.enter_context(leashed(self.process))
            assert self.process.stdin
            orders = {"path": str(path), "key": self.key, "window": WINDOW}
            with suppress(BrokenPipeError):
                self.process.stdin.write(json.dumps(orders).encode() + b"\n")
            self._stack = stack.pop_all()

    def ended(self, seconds: float = 0) -> bool:
        """Whether it is dead, or dies within `seconds`."""
        with suppress(TimeoutExpired):
            self.process.wait(seconds)
        return self.process.returncode is not None

    def url(self, seconds: float = LOAD_SECONDS) -> str:
        """Its OpenAI-style base URL, once the model is loaded. One thread at a time may wait."""
        if not self._url:
            assert self.process.stdout
            with selectors.DefaultSelector() as selector:
                selector.register(self.process.stdout, selectors.EVENT_READ)
                if not selector.select(seconds):
                    raise ProviderError("the local model is still loading", passing=True)
            address = self.process.stdout.readline().decode().strip()
            if not address:
                raise ProviderError(f"llama.cpp can't load {self.path}: {self._cause()}")
            self._url = f"{address}/v1"
        return self._url

    def stop(self) -> None:
        """Kill it and wait for its end."""
        self._stack.close()

    def _cause(self) -> str:
        code = self.process.wait()
        self._log.seek(0)
        lines = self._log.read(1 << 16).decode(errors="replace").strip().splitlines()
        errors = [line.partition(" E ")[2] for line in lines if " E " in line]
        told = errors[:1] or lines[-1:] or [f"it ended with code {code}"]
        return told[0].strip()[:300]


def _threading() -> dict[str, str]:
    """Threads that wait soon sleep, since on a busy machine their spinning starves the others.

    llama.cpp counts the machine's cores, even those that this process may not use.
    """
    settings = {"GOMP_SPINCOUNT": "1000"}
    if sys.platform == "linux":
        settings["OMP_THREAD_LIMIT"] = str(len(os.sched_getaffinity(0)))
    return settings
