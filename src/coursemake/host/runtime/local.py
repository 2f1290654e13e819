"""`--host`: files under a root, and commands in this machine's sandbox."""

import base64
import threading
from collections.abc import Sequence

from fastapi.concurrency import run_in_threadpool

from coursemake.core.ports import Limits, Shell
from coursemake.host.runtime import requests, results
from coursemake.host.runtime.base import RefusedError, Slots
from coursemake.host.runtime.root import Root, steps
from coursemake.host.runtime.texts import difference, edited

LIMITS = results.RuntimeLimits(
    file_bytes=requests.FILE_BYTES,
    seconds=requests.LONGEST_SECONDS,
    output_characters=100_000,
    memory_mb=2048,
    commands_at_once=4,
)
FILES_AT_ONCE = 16
_WITHIN = ["/bin/sh", "-c", 'cd "./$1" && shift && exec "$@"', "sh"]


class Local:
    """Works in threads, and in so few that the host's other routes always find one."""

    config = results.RuntimeConfig(
        mode="host",
        runs_code=True,
        description="Code runs on this machine, in a sandbox with one folder and no network.",
        operations=requests.OPERATIONS,
        limits=LIMITS,
    )

    def __init__(self, root: Root, shell: Shell) -> None:
        self._root, self._shell = root, shell
        self._commands = Slots(LIMITS.commands_at_once, "commands")
        self._files = Slots(FILES_AT_ONCE, "file operations")
        self._writing = threading.Lock()

    async def execute(self, call: requests.Call, via: Sequence[str] = ()) -> results.Result:
        if call.operation == "runtime.ping":
            return results.PingResult(mode="host")
        with (self._commands if call.operation == "shell.exec" else self._files).taken():
            return await run_in_threadpool(self._carry_out, call.payload)

    def _carry_out(self, payload: object) -> results.Result:
        match payload:
            case requests.ExecPayload():
                return self._run(payload)
            case requests.ListPayload():
                return self._root.listing(payload.path)
            case requests.ReadPayload():
                return self._read(payload)
            case requests.WritePayload():
                return self._write(payload)
            case requests.EditPayload():
                return self._edit(payload)
        assert isinstance(payload, requests.DiffPayload)
        path = payload.path or "text"
        before = _text(path, self._root.read(path)) if payload.before is None else payload.before
        return difference(before, payload.after, "/".join(steps(path)))

    def _run(self, job: requests.ExecPayload) -> results.ExecResult:
        self._root.require_folder(job.cwd)
        argv = [*_WITHIN, job.cwd, *job.argv] if steps(job.cwd) else job.argv
        limits = Limits(job.timeout, LIMITS.output_characters, LIMITS.memory_mb)
        ran = self._shell(argv, self._root.folder, limits)
        stopped = f"The command was stopped: {ran.stopped}." if ran.stopped else None
        return results.ExecResult(exit_code=ran.code, output=ran.output, stopped=stopped)

    def _read(self, file: requests.ReadPayload) -> results.ReadResult:
        data = self._root.read(file.path)
        is_text = file.encoding == "utf-8"
        content = _text(file.path, data) if is_text else base64.b64encode(data).decode()
        return results.ReadResult(
            path=file.path, content=content, encoding=file.encoding, size=len(data)
        )

    def _write(self, file: requests.WritePayload) -> results.WriteResult:
        data = file.content.encode()
        if file.encoding == "base64":
            try:
                data = base64.b64decode(b"".join(data.split()), validate=True)
            except ValueError:
                raise RefusedError(422, "The content is not base64.") from None
        with self._writing:
            self._root.write(file.path, data)
        return results.WriteResult(path=file.path, size=len(data))

    def _edit(self, edit: requests.EditPayload) -> results.EditResult:
        with self._writing:
            before = _text(edit.path, self._root.read(edit.path))
            after = edited(before, edit)
            diff = difference(before, after, "/".join(steps(edit.path))).diff
            self._root.write(edit.path, data := after.encode())
        return results.EditResult(path=edit.path, size=len(data), diff=diff)


def _text(path: str, data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        advice = "fs.read and fs.write take it with the encoding base64"
        raise RefusedError(422, f"{path} is not UTF-8 text; {advice}.") from None
