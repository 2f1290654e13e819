"""The program inside the sandbox: it runs cells and reports how each one ended.

Standard input brings the job as a JSON line, then an empty line to start each cell. Standard error
takes a JSON line `[error, limit]` once the driver is ready and after each cell. The cells have
neither stream, and standard output is theirs alone. Nothing of the package can be imported here.
"""

import ast
import errno
import json
import os
import resource
import sys
from contextlib import suppress
from types import ModuleType

LONGEST_ERROR = 2000


def execute(cell: str, module: ModuleType, *, echo: bool) -> None:
    """Run a cell. As in a notebook, a final semicolon turns the echo off."""
    tree = ast.parse(cell, "<cell>")
    parts: list[tuple[ast.Module | ast.Interactive, str]] = [(tree, "exec")]
    quiet = not echo or cell.rstrip().endswith(";")
    if not quiet and tree.body and isinstance(tree.body[-1], ast.Expr):
        parts.append((ast.Interactive([tree.body.pop()]), "single"))
    for code in [compile(part, "<cell>", mode) for part, mode in parts]:
        exec(code, vars(module))  # noqa: S102


def ending(error: BaseException) -> tuple[str, str]:
    """What an exception means: an error of the cell, a limit that it reached, or neither."""
    if isinstance(error, SystemExit) and error.code in (None, 0):
        return "", ""
    if isinstance(error, MemoryError):
        return "", "memory"
    if isinstance(error, OSError) and error.errno == errno.EFBIG:
        return "", "file"
    text = type(error).__name__
    with suppress(Exception):  # The cell may have written this exception's `__str__`.
        text += f": {error}" if str(error) else ""
    return text[:LONGEST_ERROR].encode(errors="backslashreplace").decode(), ""


def main() -> None:
    """Set the limits, then run each cell when told to."""
    orders, reports = os.fdopen(os.dup(0)), os.fdopen(os.dup(2), "w")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 2)
    job = json.loads(orders.readline())
    limits = {
        resource.RLIMIT_AS: job["memory"],
        resource.RLIMIT_FSIZE: job["file"],
        resource.RLIMIT_CORE: 0,
    }
    for kind, most in limits.items():
        with suppress(ValueError, OSError):  # A tighter limit is in force, or macOS refuses.
            resource.setrlimit(kind, (most, most))
    module = sys.modules["__main__"] = ModuleType("__main__")
    driver = os.getpid()
    reports.write(json.dumps(("", "")) + "\n")
    reports.flush()
    for cell in job["cells"]:
        orders.readline()
        report = "", ""
        try:
            execute(cell, module, echo=job["echo"])
        except BaseException as error:
            report = ending(error)
        with suppress(Exception):  # The cell may have closed or replaced the stream.
            sys.stdout.flush()
        if os.getpid() != driver:  # The cell forked, and this is the copy.
            os._exit(0)
        reports.write(json.dumps(report) + "\n")
        reports.flush()


if __name__ == "__main__":
    main()
