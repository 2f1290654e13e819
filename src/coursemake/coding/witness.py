"""Runs a Python command inside the sandbox, and reports how its tests and the command ended.

Each report is a line on the socket that standard input was: the job's key, then a tuple of a kind,
a name and a text. Nothing of the package can be imported here, and Python may be as old as 3.8.
"""

from __future__ import annotations

import linecache
import os
import re
import runpy
import sys
import traceback
from types import FunctionType, ModuleType
from typing import Any

WATCHED = re.compile(
    r"pytest|unittest(\.(case|result|runner|suite|loader|main))?|pluggy\._(callers|hooks|manager)"
    r"|_pytest\.(runner|reports|python|python_api|approx|raises|outcomes|nodes|main|skipping"
    r"|unittest|assertion\.rewrite)"
)
LONGEST = 600


class Witness:
    """The channel, and what is known of the code under test."""

    def __init__(self, job: dict[str, Any]) -> None:
        channel, write, pid, key = os.dup(0), os.write, os.getpid, job.pop("key")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        first = pid()

        def say(kind: str, name: str = "", text: str = "") -> None:
            line = f"\n{key}{(kind, name, text)!a}\n".encode()
            while line and pid() == first:
                line = line[write(channel, line) :]

        self.say = say
        self.root = os.path.realpath(".") + "/"
        self.suspects, self.modules = set(job["suspects"]), set(job["modules"])
        self.files = set(job["files"])
        self.installed = tuple(os.path.realpath(folder) + "/" for folder in sys.path if folder)
        self.before: list[tuple[str, Any, str, Any, Any]] = []

    def relative(self, file: object) -> str:
        """A file's path in the repository, or nothing."""
        real = os.path.realpath(str(file))
        return real[len(self.root) :] if real.startswith(self.root) else ""

    def trusted(self, function: Any) -> bool:
        """Whether a function is installed, or lies in a file that is not under test."""
        code = getattr(function, "__code__", None)
        if code is None:
            return False
        name = self.relative(code.co_filename)
        if name:
            return name in self.files and name not in self.suspects
        return os.path.realpath(code.co_filename).startswith(self.installed)

    def remember(self) -> None:
        """Note the frameworks' functions, before any code under test has run."""
        self.before = [("sys", sys, "exit", sys.exit, None)]
        for title, module in list(sys.modules.items()):
            if WATCHED.fullmatch(title):
                classes = [one for one in vars(module).values() if isinstance(one, type)]
                for owner in [module, *(one for one in classes if one.__module__ == title)]:
                    for name, value in list(vars(owner).items()):
                        if isinstance(value, (FunctionType, type, property, classmethod)):
                            code = value.__code__ if isinstance(value, FunctionType) else None
                            self.before.append((owner.__name__, owner, name, value, code))

    def compare(self) -> None:
        """Report those that were replaced, unless by the tests or by an installed library."""
        for title, owner, name, value, code in self.before:
            now = vars(owner).get(name)
            if now is not value or (code and now.__code__ is not code):
                borrowed = WATCHED.fullmatch(str(getattr(now, "__module__", "")))
                if borrowed or not self.trusted(getattr(now, "__func__", now)):
                    self.say("tampered", f"{title}.{name}")

    def frames(self, error: BaseException) -> list[tuple[str, int]]:
        """The places in the repository that an exception passed through."""
        steps = traceback.walk_tb(error.__traceback__)
        places = [(self.relative(frame.f_code.co_filename), line) for frame, line in steps]
        return [place for place in places if place[0]]

    def skipped(self, name: str, error: BaseException | None, reason: str) -> None:
        """Report a skip, as `excused` if the code under test had no part in it."""
        own = error is not None and not self.modules.intersection(
            part for module in re.findall(r"(?:import|named) '([\w.]+)'", reason)
            for part in module.split(".")
        )  # fmt: skip
        cause = error
        while own and cause:
            files = {file for file, _ in self.frames(cause)}
            own = files <= self.files - self.suspects and (cause is error or _lacks(cause, self))
            cause = cause.__context__
        self.say("excused" if own else "skipped", name, reason[:LONGEST])

    def explain(self, error: BaseException) -> str:
        """The failing line of the test, the line that raised, and the error."""
        frames = [place for place in self.frames(error) if place[0] in self.files]
        tests = [place for place in frames if place[0] not in self.suspects]
        lines = [
            f"{file}:{line}: {linecache.getline(self.root + file, line).strip()[:200]}"
            for file, line in dict.fromkeys(tests[-1:] + frames[-1:])
        ]
        said = "".join(traceback.format_exception_only(type(error), error)).splitlines()
        said = [line for line in said if line.strip() and "Use -v" not in line]
        return "\n".join([*lines, "\n".join(said[:6])[:LONGEST]])


def _lacks(error: BaseException, witness: Witness) -> bool:
    """Whether an exception says that a module is missing which is not the one to be written."""
    missing = isinstance(error, ModuleNotFoundError) and error.name
    return bool(missing) and not witness.modules.intersection(str(missing).split("."))


def _part(source: str) -> Any:
    names: dict[str, Any] = {"__name__": "witness"}
    exec(compile(source, "<witness>", "exec"), names)  # noqa: S102
    return names["attach"]


def _run(kind: str, target: str) -> None:
    if kind == "module":
        runpy.run_module(target, run_name="__main__", alter_sys=True)
    elif kind == "script":
        runpy.run_path(os.path.abspath(target), run_name="__main__")  # noqa: PTH100
    else:
        module = sys.modules["__main__"] = ModuleType("__main__")
        exec(compile(target, "<string>", "exec"), vars(module))  # noqa: S102


def main(job: dict[str, Any], first: list[str]) -> None:
    """Run the command as Python would have. `first` is what Python put before its own path."""
    witness = Witness(job)
    kind, target, parts = job["kind"], job["target"], job.pop("parts")
    for source in parts:
        _part(source)(witness, job)
    witness.remember()
    folder = os.path.realpath(target).rpartition("/")[0] if kind == "script" else witness.root[:-1]
    sys.path[:0] = [folder for _ in first]
    sys.argv = ["-c" if kind == "code" else target, *job["arguments"]]
    witness.say("began")
    try:
        if (kind, target) == ("module", "pytest"):
            raise SystemExit(sys.modules["pytest"].main())
        _run(kind, target)
    except SystemExit as error:
        witness.compare()
        files = [file for file, _ in witness.frames(error) if file in witness.suspects]
        if files:
            witness.say("exited", files[-1], witness.explain(error))
        else:
            witness.say("ended", "" if error.code in (None, 0) else "failing")
        raise
    except BaseException as error:
        witness.say("raised", "", witness.explain(error))
        raise SystemExit(1) from None
    witness.compare()
    witness.say("ended")
