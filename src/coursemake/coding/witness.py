"""Runs a Python command inside the sandbox, and reports how its tests and the command ended.

Each report is a line on the socket that standard input was: the job's key, then a tuple of a kind,
a name and a text. Nothing of the package can be imported here, and Python may be as old as 3.8.
"""

from __future__ import annotations

import builtins
import linecache
import os
import re
import runpy
import sys
import traceback
from importlib.machinery import PathFinder
from types import FunctionType, ModuleType
from typing import Any

WATCHED = re.compile(
    r"pytest|unittest(\.(case|result|runner|suite|loader|main))?|pluggy\._(callers|hooks|manager)"
    r"|_pytest\.(runner|reports|python|python_api|approx|raises|outcomes|nodes|main|skipping"
    r"|unittest|assertion\.rewrite)"
)
EXCUSES = ("Skipped", "XFailed", "SkipTest", "ModuleNotFoundError")
LONGEST = 600


class Witness:
    """The channel, and what is known of the code under test."""

    def __init__(self, job: dict[str, Any]) -> None:
        channel, write, pid, key = os.dup(0), os.write, os.getpid, job.pop("key")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        first = pid()

        def say(kind: str, name: str = "", text: str = "") -> None:
            if self.depth > 1 and kind != "skipped":
                return
            line = f"\n{key}{(kind, name, text)!a}\n".encode()
            while line and pid() == first:
                line = line[write(channel, line) :]

        self.say = say
        self.depth = 0
        """How many runners are at work. An inner one's results are for its test to judge."""
        self.root = os.path.realpath(".") + "/"
        self.suspects, self.modules = set(job["suspects"]), set(job["modules"])
        self.files, self.written = set(job["files"]), set(job["written"])
        self.installed = tuple(os.path.realpath(folder) + "/" for folder in sys.path if folder)
        self.before: list[tuple[str, Any, str, Any, Any]] = []
        self.basics = self.before.copy()

    def within(self, runner: Any, *arguments: Any) -> Any:
        """Call a runner of tests."""
        self.depth += 1
        try:
            return runner(*arguments)
        finally:
            self.depth -= 1

    def relative(self, file: object) -> str:
        """A file's path in the repository, or nothing."""
        real = os.path.realpath(str(file))
        return real[len(self.root) :] if real.startswith(self.root) else ""

    def collecting(self, file: str) -> None:
        """Report a file of tests. Whatever its name, it is no code under test if it was given."""
        self.say("file", file)
        self.suspects -= {file} - self.written

    def trusted(self, function: Any) -> bool:
        """Whether a function is installed, or lies in a file that is as it was given."""
        code = getattr(function, "__code__", None)
        if code is None:
            return False
        name = self.relative(code.co_filename)
        if name:
            return name in self.files and name not in self.written
        return os.path.realpath(str(code.co_filename)).startswith(self.installed)

    def remember(self) -> None:
        """Note the frameworks' functions, before any code under test has run."""
        for name, value in vars(builtins).items():
            if callable(value) and name not in ("input", "open", "print", "__import__"):
                self.basics.append(("builtins", builtins, name, value, None))
        self.basics.append(("sys", sys, "exit", sys.exit, None))
        for name in filter(re.compile(r"_exit|exec[lv]").match, vars(os)):
            self.basics.append(("os", os, name, vars(os)[name], None))
        for title, module in list(sys.modules.items()):
            if WATCHED.fullmatch(title):
                classes = [one for one in vars(module).values() if isinstance(one, type)]
                owners: list[Any] = [module, *(one for one in classes if one.__module__ == title)]
                for owner in owners:
                    for name, value in list(vars(owner).items()):
                        if isinstance(value, (FunctionType, type, property, classmethod)):
                            code = value.__code__ if isinstance(value, FunctionType) else None
                            self.before.append((owner.__name__, owner, name, value, code))

    def compare(self, *, in_test: bool = False) -> None:
        """Report those that were replaced, unless by the tests or by an installed library.

        While a test runs, it may have mocked Python's own.
        """
        for title, owner, name, value, code in self.before + ([] if in_test else self.basics):
            now = vars(owner).get(name)
            if now is not value or (code and now.__code__ is not code):
                borrowed = WATCHED.fullmatch(str(getattr(now, "__module__", "")))
                if borrowed or not self.trusted(getattr(now, "__func__", now)):
                    self.say("tampered", f"{title}.{name}")

    def frames(self, error: BaseException) -> list[tuple[str, int]]:
        """The places in the repository that an exception passed through."""
        steps = traceback.walk_tb(error.__traceback__)
        places = [(self.relative(frame.f_code.co_filename), line) for frame, line in steps]
        return [place for place in places if place[0] and not place[0].startswith("<frozen ")]

    def skipped(self, name: str, error: BaseException | None, reason: str) -> None:
        """Report a skip, as `excused` if the code under test had no part in it."""
        files: set[str] = set()
        lacking = re.findall(r"could not import '([\w.]+)'", reason)
        own, places = True, self.frames(error) if error else []
        while error and own:
            files.update(file for file, _ in self.frames(error))
            lacking.append(getattr(error, "name", None) or "")
            own = type(error).__name__ in EXCUSES
            error = error.__context__
        own = own and not self.modules.intersection(".".join(lacking).split("."))
        own = own and bool(files) and files <= self.files - self.suspects
        if self.depth < 2 or files & self.suspects:
            self.say("excused" if own else "skipped", name, reason[:LONGEST])
        if own and len(places) == 1 and not any(map(self.exists, filter(None, lacking))):
            self.say("skipped at", name, f"{places[0][0]}:{places[0][1]}")

    def exists(self, module: str) -> bool:
        """Whether a module is there, even if the code under test has hidden it."""
        top = module.partition(".")[0]
        given = any(top in re.split(r"[/.]", file) for file in self.files)
        built_in = top in sys.builtin_module_names
        return given or built_in or bool(PathFinder.find_spec(top, self.installed))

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
